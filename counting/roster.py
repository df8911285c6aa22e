"""Who holds which slot at each post."""

import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from votecount.scraper.post import Post

LATEST = sys.maxsize  # the place after every post, at which even a newcomer who has not posted holds the slot


@dataclass(frozen=True)
class Replacement:
    slot: str
    newcomer: str
    at: int | None = None  # None until the newcomer's first post is known
    by_first_post: bool = field(default=False, compare=False)  # nobody said when: `at` is that first post


@cache
def account(name: str) -> str:
    """The form in which two spellings of one forum account are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("\u2060", "").casefold().split())


def listed(names: Iterable[str], last: str = "and") -> str:
    """Names in a sentence: "Ann, Bob and Cy"."""
    *most, final = [*names] or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


class Roster:
    def __init__(
        self,
        players: Sequence[str],
        replacements: Sequence[Replacement] = (),
        aliases: Mapping[str, Sequence[str]] | None = None,
        accounts: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.slots = tuple(players)
        self.aliases = {slot: tuple((aliases or {}).get(slot, ())) for slot in players}
        self._tenures: dict[str, list[tuple[int, str]]] = {slot: [(-1, slot)] for slot in players}
        for change in replacements:
            self._tenures[change.slot].append((LATEST if change.at is None else change.at, change.newcomer))
        self._held: dict[str, list[tuple[int, int, str]]] = {}  # account -> (from, until, slot), earliest first
        for slot, tenures in self._tenures.items():
            ends = [start for start, _ in tenures[1:]] + [LATEST + 1]
            for (start, name), end in zip(tenures, ends, strict=True):
                self._held.setdefault(account(name), []).append((start, end, slot))
            for name in (accounts or {}).get(slot, ()):
                self._held.setdefault(account(name), []).append((-1, LATEST + 1, slot))
        for spans in self._held.values():
            spans.sort()

    def holder(self, slot: str, at: int = LATEST) -> str:
        """The name that the slot goes by. An outsider, whose vote a ruling has let in, goes by their own."""
        return self.holders(slot, at)[-1] if slot in self._tenures else slot

    def holders(self, slot: str, at: int = LATEST) -> list[str]:
        """Everyone who has held the slot by then, in order."""
        return [name for start, name in self._tenures[slot] if start <= at]

    def label(self, slot: str) -> str:
        """The name under which a file records the slot: its latest holder's that no other slot has had."""
        return next((name for name in reversed(self.holders(slot)) if len(self.slots_of(name)) == 1), slot)

    def slots_of(self, name: str) -> set[str]:
        return {slot for _, _, slot in self._held.get(account(name), ())}

    def since(self, slot: str, at: int = LATEST) -> int:
        """The post at which the slot's holder took it; -1 for its first holder."""
        return max(start for start, _ in self._tenures[slot] if start <= at)

    def seat(self, author: str, at: int) -> str | None:
        """The slot that this account plays at that post, if any."""
        for start, end, slot in reversed(self._held.get(account(author), ())):
            if start <= at < end:
                return slot
        return None

    def slot_of(self, name: str, at: int = LATEST) -> str | None:
        """The slot that a past, present or future holder's name means. Of several, the last one taken by then."""
        spans = self._held.get(account(name))
        if not spans:
            return None
        return next((slot for start, _, slot in reversed(spans) if start <= at), spans[0][2])


def seat_newcomers(replacements: Sequence[Replacement], posts: Sequence[Post]) -> tuple[Replacement, ...]:
    """Date each undated replacement by the newcomer's first post since the slot last changed hands."""
    seated: list[Replacement] = []
    taken: dict[str, int] = {}
    for change in replacements:
        at = change.at
        if at is None:
            later = range(taken.get(change.slot, -1) + 1, len(posts))
            at = next((place for place in later if account(posts[place].author) == account(change.newcomer)), None)
        if at is not None:
            taken[change.slot] = at
            # A newcomer who left without posting held the slot for no time at all.
            seated = [replace(old, at=at) if old.slot == change.slot and old.at is None else old for old in seated]
        seated.append(replace(change, at=at, by_first_post=change.by_first_post or change.at is None))
    return tuple(seated)
