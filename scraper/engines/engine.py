"""How an engine is declared: where its pages keep each thing, and how it writes addresses."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from lxml import etree

from votecount.scraper.markup.tree import Element, words

_CLASS = re.compile(r"(?<=[\w*])((?:\.[a-zA-Z][\w-]*)+)(?=(?:[^']*'[^']*')*[^']*$)")


@cache
def _compile(path: str) -> Callable[[Element], Any]:
    if re.fullmatch(r"@[\w-]+", path):
        return lambda element: element.get(path[1:], "")

    def tests(found: re.Match[str]) -> str:
        names = found[1].split(".")[1:]
        # The plain `contains` goes first because it is far cheaper, and nearly always says no.
        return "".join(
            f"[contains(@class, '{name}')][contains(concat(' ', normalize-space(@class), ' '), ' {name} ')]"
            for name in names
        )

    return etree.XPath(_CLASS.sub(tests, path).replace("~", "descendant::"), smart_strings=False, regexp=False)


class Find:
    """XPaths to try in turn: first what the stock skin emits, then what other skins do.

    There are two short forms: `div.post` tests for a class, as in CSS, and `~div` is `descendant::div`.
    `only_with` saves time on what is seldom there: a page whose source has none of those is not searched.
    """

    def __init__(self, *paths: str, only_with: tuple[bytes, ...] = ()) -> None:
        self._paths = paths
        self._signs = only_with

    def on(self, html: bytes) -> "Find":
        return NOWHERE if self._signs and not any(sign in html for sign in self._signs) else self

    def all(self, within: Element) -> list[Element]:
        for path in self._paths:
            if found := _compile(path)(within):
                return list(found)
        return []

    def first(self, within: Element) -> Element | None:
        found = self.all(within)
        return found[0] if found else None

    def texts(self, within: Element) -> Iterator[str]:
        """For each path that finds any text, all of it."""
        for path in self._paths:
            if text := _text(_compile(path)(within)):
                yield text

    def text(self, within: Element) -> str:
        for path in self._paths:
            if text := _text(_compile(path)(within)):
                return text
        return ""


def _text(found: str | list[str | Element]) -> str:
    if not isinstance(found, str):
        found = " ".join([part if isinstance(part, str) else words(part) for part in found])
    return " ".join(found.split())


NOWHERE = Find()


class Addresses(NamedTuple):
    """In the templates, {thread} is the first page, {root} the forum's folder and {?} is ? or & as needed."""

    place: re.Pattern[str]  # the part of an address that says which page; its last group is the figure
    page: str  # for a thread whose pager shows no link to copy. {offset} counts in posts, {page} in pages
    post: str
    larger: str = ""  # the option that asks for more posts on a page
    around_post: re.Pattern[str] | None = None  # an address that shows the posts around one, and not a whole page
    has_ids: bool = True  # whether `parse_link` can be trusted with them


class Engine(NamedTuple):
    name: str
    signs: tuple[bytes, ...]  # a page with none of these is not worth searching for this engine's posts
    addresses: Addresses

    # Within the page:
    posts: Find
    title: Find
    # Within a post. The body is emptied once read, so that nothing in it is taken for the author, time or number.
    id: Find  # the last figure in it, unless `whole_ids`
    body: Find
    author: Find
    time: Find  # the first that can be read
    number: Find = NOWHERE
    edit: Find = NOWHERE  # the notice, with its time where it has one
    furniture: Find = NOWHERE  # whatever the forum put in the body that the author did not write there
    deleted: Find = NOWHERE  # finds something in a stub that only holds a deleted post's place
    first_number: int = 1
    whole_ids: bool = False

    # Within the page, once the posts are emptied:
    missed: Find = NOWHERE  # the words of any post that `posts` has overlooked, with its id
    thread_link: Find = NOWHERE  # an address that names the thread, where the page's own may name only a post
    page_of: Find = NOWHERE  # "Page 2 of 9", in any language; or the page's number alone
    total: Find = NOWHERE  # the largest figure in it: "71 posts", "Results 1 to 25 of 71"
    size: Find = NOWHERE
    zone: Find = NOWHERE  # "All times are GMT -5"
    clock: Find = NOWHERE  # the forum's time when it made the page
    part_view: Find = NOWHERE  # finds something where the page shows only some of its posts
    offers_larger: Find = Find("self::*")

    prepare: Callable[[Element], None] | None = None  # evens out the page before anything is looked for

    def on(self, html: bytes) -> "Engine":
        """Without the searches that cannot find anything on this page."""
        return Engine._make(field.on(html) if isinstance(field, Find) else field for field in self)
