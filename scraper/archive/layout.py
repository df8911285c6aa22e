"""Which posts stand on which page, and how to ask for that page."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from votecount.scraper.engines import Page, page_url


class Paging(NamedTuple):
    url: str  # the first page
    pager: str | None = None
    size: int | None = None

    def address(self, number: int) -> str | None:
        """None where only the page before can tell."""
        if self.pager and (number == 1 or self.size or "{offset}" not in self.pager):
            return page_url(self.pager, number, self.size)
        return self.url if number == 1 else None


class Leaf(NamedTuple):
    """A page as it was last read."""

    read_at: datetime
    ids: list[str]
    numbers: list[int]
    through: str  # the id of the thread's last post at that time
    next: str | None
    notes: list[str]
    serial: int = 0  # counts complete reads, as the forum's clock cannot tell apart two in one second

    @classmethod
    def of(cls, page: Page, at: datetime, through: str | None = None) -> "Leaf":
        ids = [post.id for post in page.posts]
        return cls(
            at,
            ids,
            [post.number for post in page.posts],
            through or (ids[-1] if ids else ""),
            page.next,
            list(page.notes),
        )

    def begins_like(self, page: Page) -> bool:
        """Two posts are compared, as some forums put the thread's first post at the top of every page."""
        start = self.ids[:2]
        return bool(start) and start == [post.id for post in page.posts[: len(start)]]


Layout = dict[int, Leaf]  # by page number


def in_order(layout: Layout) -> Iterator[tuple[int, Leaf]]:
    """The pages, without the first post where it is repeated at the top of later ones."""
    pages = sorted(layout.items())
    pinned = pages[0][1].ids[:1] if len(pages) > 1 and pages[0][1].ids[:1] == pages[1][1].ids[:1] else None
    for number, leaf in pages:
        if number > 1 and leaf.ids[:1] == pinned:
            leaf = leaf._replace(ids=leaf.ids[1:], numbers=leaf.numbers[1:])
        yield number, leaf


def repeated_post(layout: Layout) -> tuple[int, int] | None:
    """Two pages that hold the same post, if there are any."""
    seen: dict[str, int] = {}
    for number, leaf in in_order(layout):
        if not seen.keys().isdisjoint(leaf.ids):
            return next(seen[post_id] for post_id in leaf.ids if post_id in seen), number
        seen.update(dict.fromkeys(leaf.ids, number))
    return None
