"""The steps that stop or move other players' acts: jails, controls, roleblocks and switches."""

from collections import defaultdict
from dataclasses import replace

from votecount.resolvers.power_gain import wording
from votecount.resolvers.power_gain.endings import lynched
from votecount.resolvers.power_gain.night import Act, Night


def jail(night: Night) -> None:
    """Every jail holds before any prisoner is blocked, so jailers can jail each other."""
    lynch_today = any(fallen.day == night.table.number for fallen in lynched(night.table))
    for act in night.waiting("jail", "execute"):
        del night.pending[act.player]
        role = night.role(act.player).name
        if role == "Jailor" and lynch_today:
            night.note("{} does not jail {}, since the day ended in a lynch.", act.player, act.target)
            continue
        night.prisoners[act.player] = act.target
        if act.action == "execute":
            night.executioners.add(act.player)
        if role == "Kidnapper" and night.options["kidnapper_seen"]:
            night.visits[act.player] = act.target
        night.note("{} jails {}.", act.player, act.target)
    for prisoner in night.prisoners.values():
        night.block(prisoner)


def control(night: Night) -> None:
    controls: dict[str, dict[str, str]] = defaultdict(dict)  # puppet -> controller -> new target
    for act in night.carry_out("control"):
        if night.role(act.target).action in ("control", "switch"):
            night.note("{} cannot control {}, who is immune.", act.player, act.target)
        elif act.target in night.blocked:
            night.note("{} cannot control {}, who is in jail.", act.player, act.target)
        else:
            controls[act.target][act.player] = act.targets[1]
    for puppet, rivals in controls.items():
        controller, *others = rivals
        if others:
            controller = night.dice.choose(f"control of {puppet}", list(rivals))
            night.note("{} wins the draw for control of {}.", controller, puppet)
        night.note("{} forces {} to target {}.", controller, puppet, rivals[controller])
        night.tell(puppet, wording.FORCED)
        _force(night, puppet, rivals[controller])


def _force(night: Night, puppet: str, target: str) -> None:
    role, act = night.role(puppet), night.pending.get(puppet)
    if act and act.targets:
        night.pending[puppet] = replace(act, targets=(target,))
    elif role.action == "jail":
        if role.name == "Jailor" and puppet in night.prisoners and target in (puppet, night.prisoners[puppet]):
            night.executioners.add(puppet)
            night.note("That sets off the execution.")
        else:
            night.note("Jails were settled at dusk, so that changes nothing.")
    elif role.action == "vest":
        night.pending[puppet] = Act(puppet, "vest" if act else "visit", (target,))
    else:
        night.pending[puppet] = Act(puppet, role.action, (target,))


def visit(night: Night) -> None:
    for act in night.carry_out("visit", by=["Jester"]):
        night.note("{} visits {}.", act.player, act.target)


def roleblock(night: Night) -> None:
    """A blocker whom nobody is left to block goes first. The rest then block each other in rings, all at once."""
    while blocks := night.waiting("block"):
        threatened = {act.target for act in blocks}
        ready = [night.commit(act) for act in [act for act in blocks if act.player not in threatened] or blocks]
        for act in ready:
            night.note("{} roleblocks {}.", act.player, act.target)
            night.block(act.target)


def switch(night: Night, driver: str) -> None:
    for act in night.carry_out("switch", by=[driver]):
        one, other = act.targets
        night.note("{} switches {} and {}.", act.player, one, other)
        night.tell(one, wording.DRIVEN)
        night.tell(other, wording.DRIVEN)
        swap = {one: other, other: one}
        for later in list(night.pending.values()):
            moved = tuple(swap.get(target, target) for target in later.targets)
            night.pending[later.player] = replace(later, targets=moved)
            for before in filter(swap.__contains__, later.targets):
                night.note("{} aimed at {}, and now reaches {}.", later.player, before, swap[before])
