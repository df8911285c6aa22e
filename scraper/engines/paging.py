"""Which page of which thread this is, read from the links that every engine's pager has."""

import re
from typing import NamedTuple
from urllib.parse import urljoin

from votecount.scraper.engines.addresses import Where, locate, thread_in
from votecount.scraper.engines.engine import Engine, Find
from votecount.scraper.markup.tree import Element, words

_BASE = Find("head/base/@href")
_CANONICAL = Find("(//link[@rel='canonical'])[1]/@href", "head/meta[@property='og:url'][1]/@content")
_SAVED_FROM = Find("(/comment() | comment())[contains(., 'saved from url=')]")
_BARE_FIGURES = Find(
    "~text()[number(translate(., '[]', '')) > 0]"
    "[not(ancestor::a[@href][not(starts-with(@href, '#') or starts-with(@href, 'javascript'))])]"
)
_FIGURE = re.compile(r"\d+(?:[,.\u00a0]\d{3})*")
_REWRITTEN_PLACE = re.compile(r"(?:[-/_]|[-/]page-?|/index)(\d+)(?=\.html|/?$|/?\?)")
_SLUG = re.compile(r"(?:[^\W\d_]+-){2,}[^\W\d_]+")


class Paging(NamedTuple):
    number: int
    last: int | None
    size: int | None
    total: int | None
    partial: bool
    where: Where


class _PageLink(NamedTuple):
    element: Element
    href: str
    place: re.Match[str] | None  # None for a link to page 1 that names no page
    label: int | None

    @property
    def figure(self) -> int:
        return _figure(self.place) if self.place else 0


def figures(text: str) -> list[int]:
    return [int(re.sub(r"\D", "", found)[:12]) for found in _FIGURE.findall(text)]


def _figure(place: re.Match[str]) -> int:
    return int(place[place.lastindex or 0][:12])


def read_paging(engine: Engine, root: Element, url: str | None, places: int) -> Paging:
    """`places` is how many of the thread's posts the page holds. The posts themselves have been emptied."""
    forms = engine.addresses
    own = [address for address in (_CANONICAL.text(root), url or _saved_from(root)) if address]
    names = own if own and thread_in(own[0]) else [*own, *engine.thread_link.texts(root)]
    named = next((name for name in names if forms.has_ids and thread_in(name)), "")
    links = _page_links(engine, root, thread_in(named), own)
    own_place = next((_figure(found) for name in names if (found := forms.place.search(name))), 0)

    stated = figures(engine.page_of.text(root))
    total = max(figures(engine.total.text(root)), default=None)
    number = (stated[0] if stated else None) or _unlinked_figure(links)
    if "{offset}" in forms.page:
        number, last, size = _by_offset(links, number, own_place, places, total)
        partial = bool(size and own_place % size and own_place // size + 1 == number)
    else:
        number = number or own_place or 1
        last = max([number, *(link.label or link.figure for link in links)])
        size = next(iter(figures(engine.size.text(root))), None)
        partial = bool(url and forms.around_post and forms.around_post.search(url))
    last = max([last, *stated[1:2]])
    size = size or (places if number < last else None)
    open_ended = last > number and len(stated) < 2 and not total and not any(link.label for link in links)

    models = [link for link in links if link.label] + [link for link in links if "next" in link.element.get("rel", "")]
    model = next((link.place for link in models if link.place), None)
    stated_base = _BASE.text(root)
    base = urljoin(url or next((name for name in own if "://" in name), ""), stated_base)
    where = locate(forms, model, named or next(iter(own), ""), base, bool(stated_base), url)
    if last <= 2 or not engine.offers_larger.all(root):
        where = where._replace(larger=None)
    return Paging(number, None if open_ended else last, size, total, partial, where)


def _by_offset(
    links: list[_PageLink], number: int | None, offset: int, places: int, total: int | None
) -> tuple[int, int, int | None]:
    """The page's number, the last page and the size of a page, where addresses count in posts."""
    size = next((link.figure // (link.label - 1) for link in links if link.label and link.label > 1), None)
    number = number or offset // (size or offset or 1) + 1
    if not size and number > 1:
        size = max((total - places if total else offset) // (number - 1), 0)
    if size and number == 1 and places > size + 1:  # all of the thread on one page
        return 1, 1, None
    last = max([number, *(link.label or link.figure // (size or places or 1) + 1 for link in links)])
    if last == 1 and total and total > places > 0:  # a pager in a form that was not understood
        last = -(-total // places)
    return number, last, size or None


def _saved_from(root: Element) -> str:
    """Browsers note a saved page's address in a comment."""
    comment = _SAVED_FROM.first(root)
    return (comment.text or "").partition(")")[2].strip() if comment is not None else ""


def _page_links(engine: Engine, root: Element, thread: str | None, own: list[str]) -> list[_PageLink]:
    """The links to this thread's pages. Links to other threads and to the forum's own pages look much the same."""
    # A rewritten address may hold no id that can be picked out, but its pages all share its wording.
    paths = [address.partition("//")[2].partition("/")[2] for address in own]
    slugs = [worded[-1] for path in paths if (worded := _SLUG.findall(path))]
    found: list[_PageLink] = []
    seen: set[tuple[str, str]] = set()
    for element in root.iter("a", "link"):
        href = element.get("href", "")
        here = href.startswith("?page=")
        if thread and thread not in href and not here:
            continue
        if thread and not here and thread_in(href) != thread and not any(slug in href for slug in slugs):
            continue
        text = (element.text or "").strip().replace(",", "") or words(element)
        if (href, text) in seen:  # most pages have their pager twice
            continue
        seen.add((href, text))
        label = int(text) if text.isdecimal() and len(text) < 7 else None
        place = engine.addresses.place.search(href)
        same_slug = label and any(slug in href for slug in slugs)
        if label and not place and (thread or same_slug):
            rewritten = [figure for figure in _REWRITTEN_PLACE.finditer(href) if figure[1] == text != "1"]
            place = rewritten[-1] if rewritten else None
        if not (place or (label == 1 and (thread or same_slug))) or _is_disabled(element):
            continue
        if here or same_slug or (thread_in(href) == thread if thread else label and "forumdisplay" not in href):
            found.append(_PageLink(element, href, place, label))
    if not thread and found:  # the thread's own pager comes before any list of similar threads
        return [link for link in found if thread_in(link.href) in (None, thread_in(found[0].href))]
    return found


def _is_disabled(link: Element) -> bool:
    """Some pagers keep a greyed-out link to the page after the last."""
    holder = link.getparent()
    classes = link.get("class", "") + ("" if holder is None else holder.get("class", ""))
    return "inactive" in classes or "disabled" in classes


def _unlinked_figure(links: list[_PageLink]) -> int | None:
    """A pager shows the current page as the one figure that is not a link."""
    labels = {link.label for link in links if link.label}
    for link in links:
        for _, holder in zip(range(3 if link.label else 0), link.element.iterancestors(), strict=False):
            for figure in figures(_BARE_FIGURES.text(holder)):
                if figure not in labels and (figure - 1 in labels or figure + 1 in labels):
                    return figure
    return None
