"""A link becomes an up-to-date record in the archive."""

import time
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urldefrag

from votecount.scraper.archive.database import Database
from votecount.scraper.archive.record import Record
from votecount.scraper.engines import Page, Refusal, clean_url
from votecount.scraper.settings import Settings
from votecount.scraper.web.fetcher import site_of
from votecount.scraper.web.forum import Fetched, Forum
from votecount.scraper.web.pager import Pager

MOMENT = 15.0  # seconds for which a page that was just read need not be read again


class _LatestRead(NamedTuple):
    ended: float
    tail: Fetched
    pages: set[int]


_latest: dict[tuple[object, str], _LatestRead] = {}  # by archive and thread


def bring_up_to_date(
    database: Database, link: str, settings: Settings, since: str | None, reread_from: str | None
) -> Record:
    # The login is read under the lock too: the command ahead of us may renew it.
    with database.turn_at(site_of(link), settings.notify), closing(Forum(link, settings)) as forum:
        record, entry = Record.find(database, link, settings), None
        if record is None or not _is_usable(record, link, settings):
            entry = forum.page(urldefrag(clean_url(link)).url)
            record = Record.for_page(database, link, entry.page, settings)
        pager = Pager(forum, record, settings.progress)
        latest = _latest.pop((database.path, record.key), None)
        if reread_from is not None and latest and _is_current(latest, record):
            pager.resume(latest.tail, latest.pages)
        elif entry is None or _is_usable(record, link, settings):
            pager.start_from_archive()
        else:
            since = None if settings.fresh else since
            pager.start_from_page(_best_start(forum, record, entry, since))
        tail, pages = pager.update(since, reread_from)
        if reread_from is None:
            _latest[database.path, record.key] = _LatestRead(time.monotonic(), tail, pages)
        return record


def _is_usable(record: Record, link: str, settings: Settings) -> bool:
    """Whether the archive's pages can be built on. Its plain-HTTP addresses must not carry a login meant for HTTPS."""
    exposed = bool(settings.cookies) and link.lower().startswith("https:") and record.paging.url.startswith("http:")
    return not settings.fresh and not exposed and record.read_alike and record.has_pages()


def _is_current(latest: _LatestRead, record: Record) -> bool:
    """Whether that read was a moment ago, and no other command has read the thread since."""
    tail = latest.tail.page
    layout = record.layout
    same_end = max(layout, default=0) == tail.number and layout[tail.number].ids == [post.id for post in tail.posts]
    return same_end and record.read_alike and time.monotonic() - latest.ended < MOMENT


def _best_start(forum: Forum, record: Record, entry: Fetched, since: str | None) -> Fetched:
    """The page of the first post that is needed, or else page 1 in its largest size."""
    page = entry.page
    record.learn_paging(page)
    if since is not None and _holds(page, since):
        return entry
    if since is not None and (found := _short_cut(forum, record, _link_to(since, page))) and _holds(found.page, since):
        record.learn_paging(found.page)
        return found
    if (page.last or 1) > 2 and (larger := _short_cut(forum, record, page.larger)):
        record.learn_paging(larger.page)
        return larger
    return entry


def _short_cut(forum: Forum, record: Record, url: str | None) -> Fetched | None:
    if not url or site_of(url) != site_of(record.paging.url):
        return None
    try:
        fetched = forum.page(urldefrag(url).url)
    except Refusal:
        return None
    return fetched if fetched.page.key == record.key and not fetched.page.partial else None


def _link_to(post_id: str, page: Page) -> str | None:
    """Made after the pattern of a link on the page. The caller checks where it leads."""
    sample = page.posts[-1] if page.posts else None
    if not sample or not sample.url:
        return None
    before, found, after = urldefrag(sample.url).url.rpartition(sample.id)
    return before + post_id + after if found and post_id.isalnum() else None


def _holds(page: Page, post_id: str) -> bool:
    return any(post.id == post_id for post in page.posts)
