"""All the evidence, gathered once: who the moderators are, what they posted, and who else posted where."""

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
from votecount.counting.survey.patterns import pattern
from votecount.counting.survey.phases import UNNUMBERED
from votecount.scraper.post import Post

_FIRST_POSTS = 10  # a helper shows their hand within so many posts
_LULL = timedelta(hours=8)
_CREDIT = pattern(
    r"(?im)^\W*(?:(?:your|the|co|back[ -]?up|assistant)\W*)*(?:mod(?:erator)?s?|gms?|hosts?|narrators?)"
    r"(?:\s*:|\s+-).*|\b(?:moderated|modded|hosted|run) by .*"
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
    playing += [name for names in stated.accounts.values() for name in names]
    spellings = spellings_of([*stated.moderators, *playing, *activity.places])
    activity.merge(spellings)
    aliases = {alias: slot for slot, names in stated.aliases.items() for alias in names if slot in spellings}

    def reader(moderators: Collection[str]) -> BulletinReader:
        names = {spelling: name for spelling, name in spellings.items() if name not in moderators}
        return BulletinReader(posts, names | aliases, stated.rules.word)

    def read(moderators: tuple[str, ...]) -> Dossier:
        bulletins = tuple(map(reader(moderators).read, activity.by(moderators)))
        return Dossier(stated, posts, thread_starts, activity, moderators, bulletins)

    if stated.moderators:
        return read(stated.moderators)
    starter = spellings[posts[0].author]
    dossier = read(() if starter in playing else (starter,))
    others = [name for name in activity.places if name not in (starter, *playing)]
    helpers = tuple(_helpers(others, dossier.bulletins, activity, reader(dossier.moderators)))
    return read(dossier.moderators + helpers) if helpers else dossier


def _helpers(
    authors: Sequence[str], bulletins: Sequence[Bulletin], activity: Activity, reader: BulletinReader
) -> Iterator[str]:
    """Co-moderators and stand-ins: they do a moderator's work, or are credited with it, and nothing says they play."""
    playing = {name for bulletin in bulletins if bulletin.tally for name in (*bulletin.tally.voters, *bulletin.roll)}
    playing |= {name for bulletin in bulletins for pair in bulletin.handovers for name in pair}
    credits = key(" ".join(_CREDIT.findall(activity.posts[0].body.text)))
    lists = (listing for bulletin in bulletins[:_FIRST_POSTS] for listing in bulletin.lists if listing.kind != "other")
    listed = {entry.name for listing in lists for entry in listing.entries}
    for name in authors:
        credited = len(key(name)) > 2 and key(name) in credits
        if name in playing or (name in listed and not credited):
            continue
        places = activity.places[name]
        votes = list(islice(activity.votes(places), _FIRST_POSTS))
        sample = sorted({*places[:_FIRST_POSTS], *votes})
        theirs = [reader.read(at) for at in sample if _sounds_official(activity.posts[at].body.text.lower())]
        work = [bulletin.at for bulletin in theirs if _is_official(bulletin, name)]
        counted = any(name in (*one.tally.voters, *(one.tally.idle or ())) for one in theirs if one.tally)
        if (credited or work) and not counted and len(set(votes).difference(work)) <= len(work):
            yield name


def _sounds_official(text: str) -> bool:
    """A quick look that spares most posts a full reading."""
    return any(word in text for word in ("count", "tally", "voting", "alive", "replac", "begin", "start", "is now"))


def _is_official(bulletin: Bulletin, author: str) -> bool:
    announces = any(sign.says != "during" and sign.day != UNNUMBERED for sign in bulletin.signs)
    reports = bool(bulletin.obituaries) or bulletin.alive is not None
    seats_another = any(author not in pair for pair in bulletin.handovers)
    return (
        bool(bulletin.tally or bulletin.roll)
        or (announces and reports)
        or (seats_another and len(bulletin.mentioned) <= 2)
    )
