"""What an engine is given beside a page's bytes, what it gives back, and how it refuses."""

from collections.abc import Mapping
from datetime import datetime, tzinfo
from types import MappingProxyType
from typing import NamedTuple

from votecount.scraper.post import Post, ReadError


class Context(NamedTuple):
    """What a page does not say of itself."""

    now: datetime | None = None  # the forum's clock when it served the page, for "Yesterday"; None for a file
    timezone: tzinfo | None = None  # of the printed times, where the page does not say
    forum: Mapping[str, str] = MappingProxyType({})  # the game file's [forum] table: date_order, vote_tag, selectors


class Page(NamedTuple):
    posts: tuple[Post, ...]  # in the page's order, each once
    engine: str  # the module's name in this package
    title: str = ""
    url: str | None = None  # the thread's first page; None for a saved page that does not name it
    key: str = ""  # the same on every page of a thread: `parse_link(url).key` where there is an address
    number: int = 1
    last: int | None = 1  # None where the pager shows only that there is a next page
    size: int | None = None  # posts on a full page; None where this page does not show it
    total: int | None = None  # posts in the thread
    pager: str | None = None  # for `page_url`; always on the host that served the page
    next: str | None = None  # the next page's address, only where there is no `pager`
    larger: str | None = None  # page 1 with more posts a page; the answer has its own `size`, `last` and `pager`
    numbered: bool = True  # False: the forum shows no numbers, and these are places worked out from the pager
    partial: bool = False  # a view of one post, of one author or from an odd offset: not page `number` as others see it
    truncated: bool = False  # the page breaks off before its end, so posts may be missing
    date_order: str = ""  # "dmy" or "mdy", where a date on this page can be read only that way
    day_first: Mapping[str, datetime] = MappingProxyType({})  # see `times.settle_dates`; by post id
    notes: tuple[str, ...] = ()  # whole sentences, worded alike on every page so that repeats can be dropped


class Refusal(ReadError):
    """A page that holds no thread. The message leaves out which page it was: the caller knows."""

    message = ""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or self.message)


class LoginWall(Refusal):
    message = (
        "The forum asks for a login before it shows this thread (some forums say the same of a thread that is gone). "
        "Log in with your browser, export its cookies.txt and pass that with --cookies, "
        "or save the thread's pages and give their folder."
    )


class MissingThread(Refusal):
    message = (
        "The forum says that there is no such thread or post. It may have been moved or deleted: "
        "open the thread in your browser and copy its link again."
    )


class ForumIndex(Refusal):
    message = "This is a forum page, but not a thread. Open the game's thread in your browser and copy that link."


class BotChallenge(Refusal):
    message = (
        "The forum answered with a bot challenge, which only a browser may pass. "
        "Save the thread's pages from your browser and give their folder instead of the link."
    )


class UnknownEngine(Refusal):
    message = (
        "No forum posts were found on this page. Check that the link opens the thread in your browser. "
        "If it does, this forum's software is not one that votecount knows: "
        "describe it with CSS selectors under [forum] in game.toml (see docs/forums.md)."
    )


class UnreadablePage(Refusal):
    """The engine is known, yet some post cannot be read. Counting the rest could be silently wrong."""
