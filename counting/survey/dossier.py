"""All the evidence, gathered once: who the moderators are, what they posted, and who else posted where."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import islice

from votecount.counting.game import Game
from votecount.counting.survey.activity import Activity
from votecount.counting.survey.bulletins import Bulletin, BulletinReader
from votecount.counting.survey.lines import key, spellings_of
from votecount.counting.survey.phases import UNNUMBERED
from votecount.scraper.post import Post

_FIRST_POSTS = 6  # a helper shows their hand within so many posts
_LULL = timedelta(hours=8)
_CREDIT = re.compile(
    r"(?im)^\W*(?:(?:your|the|co|back[ -]?up|assistant)\W*)*(?:mod(?:erat(?:or|ed))?s?|gms?|hosts?|hosted|narrators?)"
    r"(?: by|\s*:|\s+-)(.*)"
)


@dataclass(frozen=True)
class Dossier:
    stated: Game
    posts: Sequence[Post]
    thread_starts: Sequence[int]
    activity: Activity
    moderators: tuple[str, ...]
    bulletins: tuple[Bulletin, ...]  # one for each of the moderators' posts, in order

    @cached_property
    def official(self) -> frozenset[int]:
        return frozenset(bulletin.at for bulletin in self.bulletins)

    @cached_property
    def _places(self) -> list[int]:
        return [bulletin.at for bulletin in self.bulletins]

    def between(self, start: int, stop: int | None = None) -> tuple[Bulletin, ...]:
        last = None if stop is None else bisect_left(self._places, stop)
        return self.bulletins[bisect_left(self._places, start) : last]

    def next_official(self, at: int) -> int:
        index = bisect_left(self._places, at + 1)
        return self._places[index] if index < len(self._places) else len(self.posts)

    def play_resumes(self, at: int) -> int:
        """The first post from `at` on that is not a moderator's."""
        while at in self.official:
            at += 1
        return at

    def play_paused(self, at: int) -> int:
        """The last post up to `at` that is not a moderator's; -1 if there is none."""
        while at in self.official:
            at -= 1
        return at

    def lull_before(self, at: int) -> bool:
        last = self.play_paused(at)
        return last >= 0 and self.activity.pause(last, at) >= _LULL

    def lull_after(self, at: int) -> bool:
        following = self.play_resumes(at)
        return self.activity.pause(at, min(following, len(self.posts) - 1)) >= _LULL

    def voting(self, start: int, stop: int, voters: int = 3) -> bool:
        return self.activity.voters(range(start, min(stop, len(self.posts))), voters, self.official)


def gather(stated: Game, posts: Sequence[Post], thread_starts: Sequence[int]) -> Dossier:
    activity = Activity(posts, stated.rules)
    playing = [*stated.players, *(change.newcomer for change in stated.replacements)]
    spellings = spellings_of([*stated.moderators, *playing, *activity.places])
    activity.merge(spellings)
    aliases = {alias: slot for slot, names in stated.aliases.items() for alias in names if slot in spellings}

    def reader(moderators: Collection[str]) -> BulletinReader:
        names = {spelling: name for spelling, name in spellings.items() if name not in moderators}
        return BulletinReader(posts, names | aliases, stated.rules.word)

    def read(moderators: Collection[str]) -> tuple[Bulletin, ...]:
        return tuple(map(reader(moderators).read, activity.by(moderators)))

    moderators = stated.moderators
    if not moderators:
        others = [name for name in activity.places if name not in playing and not _has_account(stated, name)]
        moderators = (spellings[posts[0].author],) if spellings[posts[0].author] in others else ()
    bulletins = read(moderators)
    if not stated.moderators and (
        helpers := tuple(_helpers(others, moderators, bulletins, activity, reader(moderators)))
    ):
        moderators += helpers
        bulletins = read(moderators)
    return Dossier(stated, posts, thread_starts, activity, moderators, bulletins)


def _has_account(stated: Game, name: str) -> bool:
    return any(name in names for names in stated.accounts.values())


def _helpers(
    authors: Sequence[str],
    moderators: Collection[str],
    bulletins: Sequence[Bulletin],
    activity: Activity,
    reader: BulletinReader,
) -> Iterator[str]:
    """Co-moderators and stand-ins: they do a moderator's work, or are credited with it, and nothing says they play."""
    playing = {name for bulletin in bulletins if bulletin.tally for name in (*bulletin.tally.voters, *bulletin.roll)}
    playing |= {name for bulletin in bulletins for pair in bulletin.handovers for name in pair}
    credits = key(" ".join(_CREDIT.findall(activity.posts[0].body.text)))
    listed = {entry.name for bulletin in bulletins[:3] for listing in bulletin.lists for entry in listing.entries}
    for name in authors:
        if name in moderators or name in playing:
            continue
        credited = len(key(name)) > 2 and key(name) in credits
        places = activity.places[name]
        if (name in listed and not credited) or (not bulletins and not places):
            continue
        work = [bulletin for at in places[:_FIRST_POSTS] if _is_official(bulletin := reader.read(at), name)]
        idle = any(
            bulletin.tally and name in (*bulletin.tally.voters, *(bulletin.tally.idle or ())) for bulletin in work
        )
        votes = activity.votes(at for at in places if all(bulletin.at != at for bulletin in work))
        if (
            (work or credited)
            and not idle
            and len(list(islice(votes, 1 + len(work) * 3))) <= len(places) // 2 * bool(work)
        ):
            yield name


def _is_official(bulletin: Bulletin, author: str) -> bool:
    announces = any(sign.says != "during" and sign.day != UNNUMBERED for sign in bulletin.signs)
    reports = any(found.plain for found in bulletin.obituaries) or bulletin.alive is not None
    seats_another = any(author not in pair for pair in bulletin.handovers)
    return bool(bulletin.roll) or (announces and reports) or (seats_another and len(bulletin.mentioned) <= 2)
