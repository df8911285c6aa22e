"""The steps that decide what players learn: frames, investigations, and shared and stolen feedback."""

from votecount.resolvers.power_gain import wording
from votecount.resolvers.power_gain.night import Act, Night
from votecount.resolvers.power_gain.roles import ROLES


def frame(night: Night) -> None:
    for act in night.carry_out("frame"):
        night.note("{} frames {}.", act.player, act.target)
        night.framed.add(act.target)


def investigate(night: Night) -> None:
    acts = list(night.carry_out(*FINDINGS))  # all set out before any looks, so they see each other's visits
    for act in acts:
        found = FINDINGS[act.action](night, act)
        night.note("{} investigates {}.", act.player, act.target, quote=" ".join(found))
        for line in found:
            night.tell(act.player, line)
    for act in acts:
        _share(night, act)


def _alignment(night: Night, act: Act) -> list[str]:
    if act.target in night.framed:
        night.note("{} is framed, and shows as Evil.", act.target)
    return [wording.EVIL if act.target in night.framed or night.role(act.target).evil else wording.GOOD]


def _power(night: Night, act: Act) -> list[str]:
    shown = night.role(act.target)
    if act.target in night.framed:
        evil = [role.name for role in map(night.role, night.table.living) if role.evil]
        shown = ROLES[night.dice.choose(f"frame of {act.target}", evil)]
        night.note(f"{{}} is framed, and by a draw shows the power of the {shown.name}.", act.target)
    return [wording.POWER.format(shown.power)]


def _destination(night: Night, act: Act) -> list[str]:
    return [wording.VISITED.format(night.table.name(_seen_visiting(night, act.target)))]


def _visitors(night: Night, act: Act) -> list[str]:
    others = [player for player in night.table.living if player != act.player]
    visitors = [player for player in others if _seen_visiting(night, player) == act.target]
    return [wording.VISITED_BY.format(night.table.name(player)) for player in visitors]


def _seen_visiting(night: Night, player: str) -> str:
    """The Thief's step is still to come, but nothing can move it any more."""
    act = night.pending.get(player)
    return act.target if act else night.visits.get(player, player)


FINDINGS = {"check": _alignment, "investigate": _power, "follow": _destination, "watch": _visitors}


def steal(night: Night) -> None:
    for act in night.carry_out("steal"):
        night.note("{} steals the feedback of {}.", act.player, act.target)
        stolen = night.feedback.pop(act.target, [])
        night.feedback[act.player] += stolen
        _share(night, act)


def _share(night: Night, act: Act) -> None:
    if act.share and act.share != act.player:
        night.note("{} shares their feedback with {}.", act.player, act.share)
        night.feedback[act.share] += night.feedback[act.player]
