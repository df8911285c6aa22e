"""The monsters' part of the night, and the guards who stand in their way."""

from collections import Counter
from dataclasses import replace

from votecount.resolvers.werewolf.deaths import CAPTURED
from votecount.resolvers.werewolf.theme import VILLAGE
from votecount.resolvers.werewolf.tonight import Attack, Fate, Night
from votecount.resolvers.werewolf.village import capital


def pack_chooses(night: Night) -> None:
    village, side = night.village, night.village.hunters
    if side is None:
        night.log.append("Nobody hunts tonight.")
        return
    pack = capital(village.theme.sides[side].many)
    for order in night.ordered("convert"):
        night.spend(order)
        night.attacks.append(Attack(side, order.targets[0], order.player, order.action))
        night.log.append(f"{night.who(order.player)} tries to convert {night.name(order.targets[0])}.")
    if night.attacks:
        night.log.append(f"{pack} choose no victim: a conversion takes the place of the kill.")
    elif victim := _victim(night, pack):
        night.attacks.append(Attack(side, victim))
        night.log.append(f"{pack} attack {night.who(victim)}.")


def _victim(night: Night, pack: str) -> str | None:
    votes: Counter[str] = Counter()
    for order in night.ordered("kill"):
        double = "double-vote" in night.village.powers(order.player)
        votes[order.targets[0]] += 2 if double else 1
        night.log.append(f"{night.who(order.player)} votes {'twice ' * double}to kill {night.name(order.targets[0])}.")
    leading = night.village.seated(player for player in votes if votes[player] == max(votes.values()))
    if not leading:
        night.log.append(f"{pack} name no victim.")
        return None
    if len(leading) == 1:
        return leading[0]
    drawn = night.village.options.pack_tie == "random"
    upshot = "the victim is drawn" if drawn else "nobody is attacked"
    night.log.append(f"The vote is tied between {night.village.names(leading)}, so {upshot}.")
    return night.dice.choose("victim", leading) if drawn else None


def gluttons_strike(night: Night) -> None:
    orders = night.ordered("extra-kill")
    hungry = [order.player for order in orders]
    if night.village.options.one_extra_kill_a_night and len(hungry) > 1:
        hungry = [night.dice.choose("extra kill kept", hungry)]
    for order in orders:
        night.spend(order)
        glutton, target = order.player, order.targets[0]
        if glutton in hungry:
            night.attacks.append(Attack(night.village.side(glutton), target, glutton, order.action))
            night.log.append(f"{night.who(glutton)} spends an extra kill on {night.who(target)}.")
        else:
            night.tell(glutton, "Your extra kill is lost: another was ordered for the same night.")
            night.log.append(f"{night.who(glutton)} loses an extra kill: only one is made in a night.")


def angels_protect(night: Night) -> None:
    for order in night.ordered("protect", "witness"):
        night.log.append(f"{night.who(order.player)} protects {night.name(order.targets[0])}.")
    night.attacks = [attack for attack in night.attacks if not _guarded(night, attack) and not _lucky(night, attack)]


def _guarded(night: Night, attack: Attack) -> bool:
    guards = [order for order in night.ordered("protect", "witness") if order.targets[0] == attack.target]
    if guards:
        _fail(night, attack, "they are protected")
    for witness in (order.player for order in guards if order.action == "witness"):
        seen = attack.by or night.dice.choose(attack.draw(f"seen by {witness}"), night.village.members(attack.side))
        night.tell(witness, f"{night.name(attack.target)} was attacked, and is safe. You saw {night.name(seen)} there.")
        night.tell(seen, f"{night.name(witness)} saw you at the attack on {night.name(attack.target)}.")
        night.log.append(f"{night.who(witness)} sees {night.who(seen)}, who is told so.")
    return bool(guards)


def _lucky(night: Night, attack: Attack) -> bool:
    luck = night.village.options.angel_luck
    if "protect" not in night.village.powers(attack.target):
        return False
    if saved := night.dice.chance(attack.draw("luck"), luck):
        _fail(night, attack, f"their own {luck}% chance saves them")
    else:
        night.log.append(f"The {luck}% chance does not save {night.name(attack.target)}.")
    return saved


def _fail(night: Night, attack: Attack, why: str) -> None:
    """The log says why. A converter is told only that it failed, since the reason would be a vision."""
    target, converting = night.name(attack.target), attack.power == "convert"
    night.log.append(f"The {'conversion of' if converting else 'attack on'} {target} fails: {why}.")
    if converting and attack.by:
        night.tell(attack.by, f"You failed to convert {target}, and the attempt is spent.")


def converts_turn(night: Night) -> None:
    village = night.village
    for attack in night.attacks:
        if attack.power != "convert" or attack.by is None:
            continue
        if village.options.seer_captures and "see" in village.powers(attack.target):
            _fail(night, attack, f"they raise the alarm, and {night.name(attack.by)} is captured")
            night.doomed[attack.by] = Fate(CAPTURED)
        elif why := _immunity(night, attack.target):
            _fail(night, attack, why)
        elif attack.target not in night.memory.converted:
            _convert(night, attack.target, attack.side)


def _immunity(night: Night, player: str) -> str:
    village = night.now
    if night.village.side(player) != VILLAGE:
        return f"they are {village.race(player).one}"
    if village.role(player).mason:
        return f"they are one of {village.group_name(player)}"
    if any(village.dealt(lover).side != VILLAGE for lover in village.lovers(player)):
        return "they were dealt a monster as their lover"
    return ""


def _convert(night: Night, player: str, side: str) -> None:
    night.memory = replace(night.memory, converted={**night.memory.converted, player: side})
    pack, many, name = night.village.members(side), night.now.race(player).many, night.name(player)
    night.tell(
        player,
        f"You have been converted. Your role is now {night.now.role(player).name}, with none of your old powers. "
        f"You win with {many}, and have a vote on their victim. Your new company: {night.village.names(pack)}.",
    )
    for member in pack:
        night.tell(member, f"{name} has been converted, and is now one of you.")
    night.log.append(f"{night.who(player)} is converted.")
    night.chores.append(f"Add {name} to the hidden board of {many}.")


def attacks_land(night: Night) -> None:
    for attack in night.attacks:
        if attack.power == "convert":
            continue
        if night.village.side(attack.target) == VILLAGE:
            night.doomed.setdefault(attack.target, Fate())
            night.log.append(f"The attack on {night.name(attack.target)} lands.")
        else:
            _monsters_meet(night, attack)


def _monsters_meet(night: Night, attack: Attack) -> None:
    target = night.name(attack.target)
    if night.dice.chance(attack.draw("surprise"), 50):
        night.doomed.setdefault(attack.target, Fate(body="disguised"))
        night.log.append(f"{target} is taken by surprise, so the body looks like a plain villager's.")
        return
    won = night.dice.chance(attack.draw("attacker wins"), 50)
    loser = attack.target if won else night.dice.choose(attack.draw("who falls"), night.village.members(attack.side))
    night.doomed[loser] = Fate(body="transformed")
    night.log.append(f"{target} notices the attack and fights. {night.who(loser)} falls, in a monster's shape.")
