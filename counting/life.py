"""Who is alive when."""

from typing import NamedTuple

from votecount.counting.game import Death, Game, Revival

IN_DAY, DUSK, NIGHT, DAWN = range(4)


class Fate(NamedTuple):
    day: int
    stage: int
    at: int  # -1 unless it happened at a post
    change: Death | Revival


def fates(game: Game) -> list[Fate]:
    """Every death and revival, in the order in which they happened."""
    found = []
    for death in game.deaths:
        if death.at is not None:
            found.append(_at_post(game, death.at, death, NIGHT))
        elif death.night is not None:
            found.append(Fate(death.night, NIGHT, -1, death))
        else:
            found.append(Fate(death.day or 0, DUSK, -1, death))
    for revival in game.revivals:
        if revival.at is not None:
            found.append(_at_post(game, revival.at, revival, DAWN))
        else:
            found.append(Fate((revival.day or 1) - 1, DAWN, -1, revival))
    return sorted(found, key=lambda fate: fate[:3])


def _at_post(game: Game, at: int, change: Death | Revival, out_of_hours: int) -> Fate:
    day = next((day for day in reversed(game.days) if day.start is not None and day.start <= at), None)
    if day is None:
        return Fate(0, out_of_hours, at, change)
    return Fate(day.number, IN_DAY if day.end is None or at <= day.end else out_of_hours, at, change)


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
