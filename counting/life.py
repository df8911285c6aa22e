"""Who is alive when."""

from typing import NamedTuple

from votecount.counting.game import Death, Game, Revival

IN_DAY, DUSK, NIGHT = range(3)


class Fate(NamedTuple):
    day: int
    stage: int
    at: int  # -1 unless it happened at a post
    change: Death | Revival


def fates(game: Game) -> list[Fate]:
    """Every death and revival, in the order in which they happened."""
    changes: list[Death | Revival] = [*game.deaths, *game.revivals]
    return sorted((_fate(game, change) for change in changes), key=lambda fate: fate[:3])


def _fate(game: Game, change: Death | Revival) -> Fate:
    at = change.at
    if at is None:
        return (
            Fate(change.day or 0, DUSK, -1, change) if change.night is None else Fate(change.night, NIGHT, -1, change)
        )
    day = next((day for day in reversed(game.days) if day.start is not None and day.start <= at), None)
    if day is None:
        return Fate(0, DUSK, at, change)
    return Fate(day.number, IN_DAY if day.end is None or at <= day.end else DUSK, at, change)


def dead_before(game: Game, day: int, stage: int = IN_DAY) -> dict[str, Fate]:
    """The dead as that stage of that day begins, in the order of their deaths."""
    dead: dict[str, Fate] = {}
    for fate in fates(game):
        if (fate.day, fate.stage) >= (day, stage):
            break
        if isinstance(fate.change, Death):
            dead.setdefault(fate.change.player, fate)
        else:
            dead.pop(fate.change.player, None)
    return dead


def living_before(game: Game, day: int, stage: int = IN_DAY) -> tuple[str, ...]:
    dead = dead_before(game, day, stage)
    return tuple(player for player in game.players if player not in dead)
