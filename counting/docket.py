"""A day's doubts as they arise: one question a post, and none that the voter has answered already."""

from collections.abc import Collection
from typing import NamedTuple

from votecount.counting.count import Doubt

AT_ONCE = 5  # posts within which a clear vote mends the voter's own botched one


class _Entry(NamedTuple):
    doubt: Doubt
    would_lynch: frozenset[str | None]
    mended: bool = False


class Docket:
    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self._live: dict[str, list[int]] = {}  # each voter's doubts that a later vote would overtake

    def add(self, doubt: Doubt, would_lynch: Collection[str | None] = ()) -> None:
        """`would_lynch` are those whom the doubt, read as a vote for them, would have lynched on the spot."""
        entry = _Entry(doubt, frozenset(would_lynch))
        if self._entries and _question(self._entries[-1].doubt) == _question(doubt):
            entry = _joined(self._entries.pop(), entry)
        if doubt.kind not in ("declaration", "run-off"):
            self._live.setdefault(doubt.voter, []).append(len(self._entries))
        self._entries.append(entry)

    def overtake(self, voter: str | None, by: int | None = None) -> None:
        """Make this voter's doubts moot; with None, everybody's. `by` is the post of their own that does it."""
        for one in list(self._live) if voter is None else [voter]:
            for index in self._live.pop(one, ()):
                doubt, would_lynch, _ = self._entries[index]
                botched = doubt.kind == "reading" and not doubt.counted
                mended = botched and by is not None and by - doubt.at <= AT_ONCE
                self._entries[index] = _Entry(doubt._replace(moot=True), would_lynch, mended)

    def doubts(self, eliminated: Collection[str]) -> list[Doubt]:
        """No later vote overtakes a doubt that may have ended the day already, and with another result."""
        kept = []
        for doubt, would_lynch, mended in self._entries:
            if would_lynch and would_lynch.isdisjoint(eliminated):
                kept.append(doubt._replace(moot=False))
            elif not mended:
                kept.append(doubt)
        return kept


def _question(doubt: Doubt) -> tuple[object, ...]:
    return doubt.at, doubt.voter, doubt.kind, doubt.reason, doubt.counted


def _joined(first: _Entry, second: _Entry) -> _Entry:
    """One ruling settles a whole post. Its last command is the one that would stand, so that one's answer leads."""
    one, other = first.doubt, second.doubt
    text = other.text if one.text.endswith(other.text) else f"{one.text} / {other.text}"
    candidates = tuple(dict.fromkeys((*other.candidates, *one.candidates)))
    joined = other._replace(text=text, candidates=candidates, anybody=one.anybody or other.anybody)
    return _Entry(joined, first.would_lynch | second.would_lynch)
