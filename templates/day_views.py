"""The records of the posts that mark the game's turns: a day's close, its opening, and the game's end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from votecount.templates.views import CountView, Death, Markup, Moment, Words


class Penalty(NamedTuple):
    player: str
    misses: int
    penalty: str  # "warning", "phantom" or "death"


@dataclass(frozen=True)
class ClosingView(CountView):
    deaths: Sequence[Death]
    announcements: Sequence[str]
    penalties: Sequence[Penalty]


@dataclass(frozen=True)
class OpeningView:
    title: str
    day: int
    words: Words
    flavour: Markup
    deaths: Sequence[Death]
    revived: Sequence[str]
    announcements: Sequence[str]
    alive: Sequence[str]
    dead: Sequence[Death]
    needed: int
    by_majority: bool
    votes: Mapping[str, int]  # each player's number of ballots, in games that have several
    penalties: Sequence[Penalty]
    lurkers: Sequence[str]  # the day before's
    post_minimum: int
    deadline: Moment | None
    length: str  # where the day is timed from its opening post
    run_off_after: str


@dataclass(frozen=True)
class AnnouncementView:
    deaths: Sequence[Death]
    revived: Sequence[str]


class Seat(NamedTuple):
    player: str
    replaced: Sequence[str]
    role: str
    fate: str
    won: bool


class Phase(NamedTuple):
    name: str  # "Day 1", "Night 1"
    tally: CountView | None
    deaths: Sequence[Death]
    log: Sequence[str]
    revived: Sequence[str] = ()


@dataclass(frozen=True)
class PostgameView:
    """Secrets become public here, once the game is over."""

    title: str
    result: str
    winners: Sequence[str]
    players: Sequence[Seat]
    phases: Sequence[Phase]
