"""What the night shows to those who look. Everyone is seen as they were when it fell."""

from dataclasses import replace

from votecount.resolvers.werewolf.choices import MAYBE, NO, UNKNOWN, YES
from votecount.resolvers.werewolf.theme import VILLAGE
from votecount.resolvers.werewolf.tonight import Night

LIES = {YES: (NO, MAYBE), NO: (YES, MAYBE), MAYBE: (YES, NO), UNKNOWN: (YES, NO)}


def _show(night: Night, looker: str, subject: str, opening: str, *, role: bool) -> None:
    village = night.village
    sight = f"{night.name(subject)} {'is' if subject in village.table.living else 'was'} {village.race(subject).one}."
    if role:
        sight += f" Role: {village.role(subject).name}."
    night.tell(looker, f"{opening}: {sight}")
    night.log.append(f"{night.who(looker)} learns: {sight}")


def seers_look(night: Night) -> None:
    village = night.village
    for order in night.ordered("see"):
        if village.blind_tonight:
            night.tell(order.player, "You see nothing tonight.")
            night.log.append(f"{night.who(order.player)} sees nothing: it is a blind night.")
        else:
            _show(night, order.player, order.targets[0], "You find out", role=village.options.seer_sees == "role")
    for order in night.ordered("spy"):
        night.memory = replace(night.memory, spied={**night.memory.spied, order.player: village.table.number})
        _show(night, order.player, order.targets[0], "You find out", role=True)


def visions_fall(night: Night) -> None:
    """For a game with no Seer: the visions go to players drawn at random, and never show what they already know."""
    village, options = night.village, night.village.options
    if not options.random_visions:
        return
    dreamers = village.table.living if options.monster_visions else village.members(VILLAGE)
    for dreamer in night.dice.shuffle("dreamers", dreamers)[: options.random_visions]:
        known = (dreamer, *village.group(dreamer))
        if strangers := [player for player in village.table.living if player not in known]:
            subject = night.dice.choose(f"vision of {dreamer}", strangers)
            _show(night, dreamer, subject, "A vision comes to you", role=options.seer_sees == "role")


def undertakers_examine(night: Night) -> None:
    for order in night.ordered("examine"):
        with_role = night.village.options.undertaker == "lynched"
        _show(night, order.player, order.targets[0], "You examine the body", role=with_role)


def clairvoyants_ask(night: Night) -> None:
    options = night.village.options
    for order in night.ordered("ask"):
        answer = truth = order.fields["answer"]
        failed = night.dice.chance(f"failure of {order.player}", options.clairvoyant_failure)
        if failed:
            lies = options.clairvoyant_lies
            answer = night.dice.choose(f"lie to {order.player}", LIES[truth]) if lies else UNKNOWN
        question = f'"{order.fields["question"]}"' if order.fields.get("question") else "your question"
        night.tell(order.player, f"The answer to {question} is: {answer}.")
        upshot = f'The gift fails: the truth is "{truth}", but they are told' if failed else "They are told the truth,"
        night.log.append(f'{night.who(order.player)} asks a question. {upshot} "{answer}".')


def drunks_wander(night: Night) -> None:
    for player in night.village.awake:
        if "wander" in night.village.powers(player):
            night.chores.append(f"Write {night.who(player)} a hazy recollection of the night, from the log.")
