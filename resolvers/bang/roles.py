"""The four roles: how many of each, and how each fares at the end."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain, cycle, islice
from typing import Literal

SHERIFF, VICE, OUTLAW, RENEGADE = "Sheriff", "Vice", "Outlaw", "Renegade"
GOALS = {
    SHERIFF: "You win when every Outlaw and Renegade is dead. You go first, and have an extra life point.",
    VICE: "You win if the Sheriff does; if you are dead by then, it is half a win. Killing them is a double loss.",
    OUTLAW: "You win if the Sheriff dies while an Outlaw lives; if you are dead by then, it is half a win.",
    RENEGADE: "You win by being the last one alive. To be alive at any other ending is half a win.",
}
SPELLINGS = {role: role for role in GOALS} | {"Deputy": VICE, "Vice Sheriff": VICE}

Grade = Literal["win", "half win", "loss", "double loss"]


@dataclass(frozen=True)
class Ending:
    announcement: str
    roles: Mapping[str, str]  # all are public once the game is over; a role that nobody recorded is left out
    grades: Mapping[str, Grade]


def cast_for(players: int) -> list[str]:
    """Each further player adds the next role."""
    first_eight = (SHERIFF, OUTLAW, RENEGADE, OUTLAW, VICE, OUTLAW, VICE, RENEGADE)
    return list(islice(chain(first_eight, cycle((OUTLAW, VICE))), players))


def ending(roles: Mapping[str, str], living: Collection[str], sheriffs_killer: str | None = None) -> Ending | None:
    """None while the game goes on. `roles` names the Sheriff, and whoever else is known."""
    alive = [roles.get(player) for player in living]
    if SHERIFF in alive:
        if set(alive) - {SHERIFF, VICE}:
            return None
        side, announcement = {SHERIFF, VICE}, "Every Outlaw and Renegade is dead: the Sheriff wins."
    elif OUTLAW in alive:
        side, announcement = {OUTLAW}, "The Sheriff is dead: the Outlaws win."
    elif None in alive:
        return Ending("The Sheriff is dead, and the game is over.", roles, {})
    elif alive == [RENEGADE]:
        side, announcement = set(), "The Sheriff is dead: the Renegade, last alive, wins."
    else:
        side, announcement = set(), "The Sheriff is dead and no Outlaw is left: nobody wins outright."

    def grade(player: str) -> Grade:
        if roles[player] == RENEGADE and player in living:
            return "win" if len(living) == 1 else "half win"
        if roles[player] in side:
            return "win" if player in living else "half win"
        return "double loss" if (roles[player], player) == (VICE, sheriffs_killer) else "loss"

    return Ending(announcement, roles, {player: grade(player) for player in roles})
