"""The one pager: it brings the archive's layout of a thread up to date, and proves that no post fell between pages.

A deletion pulls every later post forward. If it happens between two requests, one post slips from the page
not yet read to the page already read, and neither page shows it. One fact guards against that: while a page
still begins with the same posts, nothing before it has shifted. So

- a recount fetches the last known page, and keeps all the earlier ones if it still begins as it did;
- a long read fetches the last page first and again last, and starts over if its beginning has changed.
"""

from collections.abc import Callable

from votecount.scraper.archive.layout import Layout, Leaf, repeated_post
from votecount.scraper.archive.record import Record
from votecount.scraper.engines import Page
from votecount.scraper.engines.page import ForumIndex, MissingThread
from votecount.scraper.post import ReadError
from votecount.scraper.settings import MAX_PAGES
from votecount.scraper.web.fetcher import site_of
from votecount.scraper.web.forum import Fetched, Forum

ATTEMPTS = 3


class _Shifted(Exception):
    """The pages do not fit together. The message is a clause that says where."""


class Pager:
    def __init__(self, forum: Forum, record: Record, progress: Callable[[int, int], None] | None) -> None:
        self._forum, self._record = forum, record
        self._report = progress or (lambda done, total: None)
        self._layout: Layout = {}  # pages that are known to fit together
        self._tail: Fetched | None = None  # the highest of them, as just fetched
        self._just_read: set[int] = set()
        self._drafting = False

    def start_from_archive(self) -> None:
        """Go on with an interrupted read if it still holds, and otherwise with the last complete one."""
        if draft := self._record.draft():
            tail = self._probe(max(draft), draft)
            if tail and draft[max(draft)].begins_like(tail.page):
                self._layout = draft
                self._stand_on(tail)
                return
        self._layout = dict(self._record.layout)

    def start_from_page(self, fetched: Fetched) -> None:
        """Forget the archive's layout. A page that does not tell where it lies leaves the read to begin at page 1."""
        page = fetched.page
        if not page.partial and page.posts and self._record.paging.address(page.number):
            self._record.store(page, fetched.at)
            self._stand_on(fetched)

    def resume(self, tail: Fetched, just_read: set[int]) -> None:
        """Carry on from a read that this process finished a moment ago."""
        self._layout, self._tail, self._just_read = dict(self._record.layout), tail, just_read

    def update(self, since: str | None, reread_from: str | None) -> tuple[Fetched, set[int]]:
        """Read to the thread's end and commit. Returns what `resume` takes."""
        for _ in range(ATTEMPTS):
            try:
                tail = self._read_to_end(since, reread_from)
            except _Shifted as shifted:
                reason = str(shifted)
                self._tail, self._drafting = None, False
                self._just_read.clear()
                self._record.drop_draft()
            else:
                self._commit(tail)
                return tail, self._just_read
        raise ReadError(
            f"The thread's pages do not fit together: {reason}. Posts may be being deleted just now, so try again "
            "in a minute. If it goes on, save the pages from your browser and give their folder."
        )

    def _commit(self, tail: Fetched) -> None:
        through = tail.page.posts[-1].id
        serial = 1 + max((leaf.serial for leaf in self._record.layout.values()), default=0)
        for number in self._just_read & self._layout.keys():
            self._layout[number] = self._layout[number]._replace(read_at=tail.at, through=through, serial=serial)
        self._record.commit(self._layout)

    def _read_to_end(self, since: str | None, reread_from: str | None) -> Fetched:
        tail = self._tail or self._foothold()
        first = 1 if since is None or reread_from == "" else min(self._layout)
        again = tail.page.number if reread_from is None else self._page_of(reread_from) or 1
        wanted = [
            number
            for number in range(first, tail.page.number)
            if number not in self._layout or (number >= again and number not in self._just_read)
        ]
        while wanted or _last(tail.page) > tail.page.number:
            here = tail.page.number
            tail, wanted = self._stand_on(self._sweep(tail, wanted)), []
            if _last(tail.page) > tail.page.number:  # a forum that shows no last page is read a page at a time
                self._keep_for_resuming({number: self._layout[number] for number in (here, tail.page.number)})
                self._report(tail.page.number, _last(tail.page))
        if since is not None and first > 1 and not self._page_of(since):
            self._drafting = False
            return self._read_to_end(None, None)
        if repeat := repeated_post(self._layout):
            self._layout = {}
            raise _Shifted(f"page {repeat[1]} repeats posts of page {repeat[0]}")
        return tail

    def _foothold(self) -> Fetched:
        """Fetch the highest known page that has not shifted, stepping back ever faster, and forget those after it."""
        number, step = max(self._layout, default=1), 1
        while number > 1 and number >= min(self._layout):
            if number in self._layout:
                fetched = self._probe(number, self._layout)
                if fetched and self._layout[number].begins_like(fetched.page):
                    self._layout = {n: leaf for n, leaf in self._layout.items() if n < number}
                    return self._stand_on(fetched)
            number, step = number - step, step * 2
        self._layout = {}
        return self._stand_on(self._fetch(1))

    def _sweep(self, tail: Fetched, earlier: list[int]) -> Fetched:
        """Read the `earlier` pages and all those after `tail`. Returns the last one."""
        anchor = self._anchor(tail)
        here, last = tail.page.number, anchor.page.number
        if last > here and (repeated := self._page_of(anchor.page.posts[-1].id)):
            raise _Shifted(f"page {last} repeats posts of page {repeated}")
        if last == here + 1 and not earlier and tail.page.total is not None and tail.page.total == anchor.page.total:
            return anchor  # no post has gone between the two requests, so a recount needs no third
        # `here` was read before the anchor, so it is read again, and first: it ties the new pages to the old.
        wanted = [here, *earlier, *range(here + 1, last)] if last > here else earlier
        leaves = self._read_pages(wanted, anchor)
        if any(number not in self._layout or leaf.ids != self._layout[number].ids for number, leaf in leaves.items()):
            second_look = self._fetch(last)
            if not Leaf.of(anchor.page, anchor.at).begins_like(second_look.page):
                raise _Shifted(f"page {last} changed while the others were read")
            anchor = second_look
        if len(wanted) > 1:
            self._report(len(wanted) + 1, len(wanted) + 1)
        self._layout |= leaves
        self._just_read |= leaves.keys()
        return anchor

    def _anchor(self, tail: Fetched) -> Fetched:
        """The last page with a post on it. Later ones may hold only notices and the stubs of deleted posts."""
        here, last = tail.page.number, _last(tail.page)
        if last > MAX_PAGES:
            raise ReadError(f"The thread has {last:,} pages, and the limit is {MAX_PAGES:,}. Start a new thread.")
        for number in range(last, here, -1):
            fetched = self._fetch(number)
            if fetched.page.posts:
                return fetched
            if _last(fetched.page) > last:
                raise _Shifted(f"page {number} holds no posts")
        return tail._replace(page=tail.page._replace(last=here, next=None))

    def _read_pages(self, numbers: list[int], anchor: Fetched) -> Layout:
        leaves: Layout = {}
        here, last, anchor_leaf = max(self._layout), anchor.page.number, Leaf.of(anchor.page, anchor.at)
        arrivals = self._forum.pages((self._address(number, self._layout), number) for number in numbers)
        for number in numbers:
            fetched = self._accept(number, lambda: next(arrivals))
            if number == here and not self._layout[here].begins_like(fetched.page):
                raise _Shifted(f"page {here} changed while the others were read")
            leaves[number] = Leaf.of(fetched.page, fetched.at, anchor_leaf.through)
            if len(numbers) > 1:
                self._keep_for_resuming({number: leaves[number]} | ({last: anchor_leaf} if len(leaves) == 1 else {}))
                self._report(len(leaves), len(numbers) + 1)
        return leaves

    def _keep_for_resuming(self, leaves: Layout) -> None:
        """A draft is good for as long as its highest page begins as it did."""
        if self._drafting:
            self._record.add_to_draft(leaves)
        else:
            self._record.begin_draft(self._layout | leaves)
        self._drafting = True

    def _stand_on(self, fetched: Fetched) -> Fetched:
        self._layout[fetched.page.number] = Leaf.of(fetched.page, fetched.at)
        self._just_read.add(fetched.page.number)
        self._tail = fetched
        return fetched

    def _probe(self, number: int, layout: Layout) -> Fetched | None:
        """Fetch a page that may no longer exist."""
        try:
            return self._accept(number, lambda: self._forum.page(self._address(number, layout), number))
        except _Shifted:
            return None

    def _fetch(self, number: int) -> Fetched:
        return self._accept(number, lambda: self._forum.page(self._address(number, self._layout), number))

    def _accept(self, number: int, get: Callable[[], Fetched]) -> Fetched:
        """Check that the forum sent the page that was asked for, and keep its posts."""
        try:
            page, at = get()
        except (MissingThread, ForumIndex):
            if number == 1:
                raise
            raise _Shifted(f"the forum says that there is no page {number}") from None
        if page.key and page.key != self._record.key:
            raise ReadError(f"Page {number} belongs to another thread. If the thread was moved, give its new link.")
        if not self._record.paging.pager:
            page = page._replace(number=number)
        if page.number != number or page.partial:
            raise _Shifted(f"asked for page {number}, the forum sent {'part of ' * page.partial}page {page.number}")
        if number == 1 and not page.posts:
            raise ReadError("Page 1 of the thread shows no posts. If it needs a login, use --cookies.")
        if number == 1:
            self._record.learn_paging(page)
        self._record.store(page, at)
        return Fetched(page, at)

    def _address(self, number: int, layout: Layout) -> str:
        paging = self._record.paging
        if address := paging.address(number):
            return address
        link = layout[number - 1].next if number - 1 in layout else None
        if not link or site_of(link) != site_of(paging.url):
            raise ReadError(
                f"Page {number - 1} of the thread has no link to page {number} on this forum. "
                "Save the pages from your browser and give their folder."
            )
        return link

    def _page_of(self, post_id: str) -> int | None:
        return next((number for number, leaf in self._layout.items() if post_id in leaf.ids), None)


def _last(page: Page) -> int:
    if page.pager and page.last:
        return page.last
    return page.number + 1 if page.next or page.last is None or page.last > page.number else page.number
