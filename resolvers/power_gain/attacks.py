"""The steps that kill and save: gunshots, heals, vests, fire and the execution."""

from collections.abc import Sequence

from votecount.resolvers.power_gain import wording
from votecount.resolvers.power_gain.night import Act, Night
from votecount.resolvers.power_gain.roles import MAFIA
from votecount.resolvers.power_gain.state import Fuse


def douse(night: Night) -> None:
    for act in night.carry_out("douse"):
        _douse(night, act)
    for act in night.carry_out("undouse"):
        _undouse(night, act)


def _douse(night: Night, act: Act) -> None:
    carried = night.carried
    if night.role(act.player).name == "Arsonist":
        if act.target not in carried.doused:
            carried.doused.append(act.target)
        night.note("{} douses {}.", act.player, act.target)
    elif victim := carried.victim_of(act.player):
        night.note("{} does nothing to {}, since {} is still doused.", act.player, act.target, victim)
        return
    else:
        due = night.table.number + night.options["pyro_nights"]
        carried.fuses.append(Fuse(act.player, act.target, due))
        night.note(f"{{}} douses {{}}, who will burn on night {due}.", act.player, act.target)
    night.tell(act.target, wording.DOUSED)


def _undouse(night: Night, act: Act) -> None:
    if night.role(act.player).name == "Pyro" and act.target not in (act.player, night.carried.victim_of(act.player)):
        night.note("{} cannot undouse {}, who is not their victim.", act.player, act.target)
    elif act.target not in night.carried.everyone_doused():
        night.note("{} finds that {} is not doused.", act.player, act.target)
    else:
        night.carried.undouse(act.target)
        night.note("{} undouses {}.", act.player, act.target)
        night.tell(act.target, wording.UNDOUSED)


def wear_vests(night: Night) -> None:
    for act in night.carry_out("vest", "visit", by=["Survivor"]):  # a controlled Survivor visits, to no effect
        if act.action == "vest":
            night.vested.add(act.player)
            night.carried.spend_vest(act.player)
            night.note(
                f"{{}} wears a vest, and has {night.carried.vests_left(night.table, act.player)} left.", act.player
            )


def serial_shots(night: Night) -> None:
    """These wait to land until after the heals, which cover the whole night."""
    _fire(night, by=["Serial Murder"])
    if not night.options["heal_stops_serial_murder"]:
        _land(night)


def heal(night: Night) -> None:
    for act in night.carry_out("heal"):
        if night.role(act.player).name == "Surgeon" and night.role(act.target).faction != MAFIA:
            night.note("{} only pretends to heal {}, who is not Mafia.", act.player, act.target)
            night.tell(act.target, wording.HEALED)
        else:
            night.note("{} heals {}.", act.player, act.target)
            night.healed.add(act.target)


def other_shots(night: Night) -> None:
    _fire(night)
    _land(night)


def _fire(night: Night, by: Sequence[str] = ()) -> None:
    for act in night.carry_out("kill", by=by):
        night.note("{} shoots {}.", act.player, act.target)
        night.shots.append(act)


def _land(night: Night) -> None:
    while night.shots:
        shot = night.shots.pop(0)
        victim = shot.target
        if night.options["jail_protects"] and victim in night.prisoners.values():
            night.note("{} is in jail, out of reach of {}.", victim, shot.player)
        elif victim in night.healed:
            night.note("{} is healed of the shot by {}.", victim, shot.player)
            night.tell(victim, wording.HEALED)
        elif victim in night.vested or _automatic_vest(night, victim):
            night.note("The vest of {} stops the shot by {}.", victim, shot.player)
            night.tell(victim, wording.IMMUNE)
        else:
            night.note("{} has no heal or vest, and dies of the shot by {}.", victim, shot.player)
            night.wounds[victim] += 1


def _automatic_vest(night: Night, player: str) -> bool:
    """Put one on, if the player has one."""
    left = night.carried.vests_left(night.table, player)
    if left <= 0 or night.role(player).action == "vest":
        return False
    night.vested.add(player)
    night.carried.spend_vest(player)
    night.note(f"{{}} uses up a vest, and has {left - 1} left.", player)
    return True


def arsonist_burns(night: Night) -> None:
    for act in night.carry_out("burn"):
        victims = night.carried.everyone_doused()
        if not victims:
            night.note("{} has nobody to burn.", act.player)
        for victim in victims:
            _burn(night, act.player, victim)


def pyro_burns(night: Night) -> None:
    for fuse in [fuse for fuse in night.carried.fuses if fuse.night <= night.table.number]:
        _burn(night, fuse.pyro, fuse.victim)


def _burn(night: Night, burner: str, victim: str) -> None:
    night.note("The fire of {} burns {}.", burner, victim)
    night.burned.add(victim)
    night.carried.undouse(victim)


def execute(night: Night) -> None:
    for caller, prisoner in night.prisoners.items():
        if caller not in night.executioners:
            continue
        holders = [jailer for jailer, held in night.prisoners.items() if held == prisoner]
        jailors = [jailer for jailer in holders if night.role(jailer).name == "Jailor"]
        if night.carried.executed:
            night.note("{} cannot have {} executed: the one execution is spent.", caller, prisoner)
        elif not jailors:
            night.note("{} cannot have {} executed: the Jailor does not hold them.", caller, prisoner)
        elif caller in night.blocked:
            night.note("{} is roleblocked, and cannot have {} executed.", caller, prisoner)
        elif night.blocked.issuperset(jailors):
            night.note("{} cannot have {} executed: the Jailor is roleblocked.", caller, prisoner)
        else:
            night.note("{} has {} executed, which no heal or vest stops.", caller, prisoner)
            night.carried.executed = True
            night.wounds[prisoner] += 1
