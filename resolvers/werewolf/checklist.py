"""What the moderator must do by hand after each phase. It is private: it names who is on which hidden board."""

from collections.abc import Iterator, Sequence

from votecount.resolvers.werewolf.choices import owing
from votecount.resolvers.werewolf.endings import winner
from votecount.resolvers.werewolf.village import Village


def after_deal(village: Village, cast: str) -> tuple[str, ...]:
    boards = {village.group_name(player): village.group(player) for player in village.table.living}
    return (
        f"Tell the players which roles are in the game: {cast}.",
        "Send every player their role message.",
        "Put every player in the Alive group.",
        *(f"Add {village.names(group)} to the hidden board of {name}." for name, group in boards.items() if group),
        *(f"If the game opens with a night: {line[0].lower()}{line[1:]}" for line in _collect(village)),
    )


def after_day(evening: Village, died: Sequence[str], healed: Sequence[str], told: Sequence[str]) -> tuple[str, ...]:
    going_on = () if winner(evening) else _collect(evening)
    back = [player for player in healed if player in evening.table.living]
    return (
        "Lock today's thread.",
        *_send(evening, told),
        *(f"See that {evening.name(player)} is back in their groups." for player in back),
        *_move(evening, died),
        *going_on,
    )


def after_night(dawn: Village, died: Sequence[str], told: Sequence[str], chores: Sequence[str]) -> tuple[str, ...]:
    going_on = () if winner(dawn) else (f"Open the thread for day {dawn.table.number + 1}.",)
    return (*_send(dawn, told), *chores, *_move(dawn, died), *going_on)


def undealt(village: Village) -> tuple[str, ...]:
    """A warning of players with no role."""
    left_out = [player for player in village.table.living if player not in village.table.roles]
    return (f"No role under [roles], so taken for a plain villager: {village.names(left_out)}.",) if left_out else ()


def _send(village: Village, told: Sequence[str]) -> Iterator[str]:
    if told:
        yield f"Send the private message to {village.names(told)}."


def _move(village: Village, died: Sequence[str]) -> Iterator[str]:
    for player in died:
        name = village.name(player)
        if player in village.awake:
            yield f"Add {name} to the Dead group, and leave them in their other groups: they are a ghost."
        else:
            board = f", and off the board of {village.group_name(player)}" if village.group(player) else ""
            yield f"Move {name} from the Alive group to the Dead group{board}."


def _collect(village: Village) -> Iterator[str]:
    if players := owing(village):
        yield f"Collect orders for night {village.table.number} from {village.names(players)}."
