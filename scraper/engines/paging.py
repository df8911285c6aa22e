"""Which page of which thread this is, read from the links that every engine's pager has."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit, urlunsplit

from votecount.scraper.engines.engine import Engine, Find
from votecount.scraper.engines.links import Link, clean_url, parse_link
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
_POST_OPTION = re.compile(
    r"(?<=[?&;])(?:p|pid|post|msg|f|fid|viewfull|goto|action|view|do|comment|prev_next|topicseen)(?:=[^&;]*)?(?:[&;]|$)"
)
_POST_ID = re.compile(r"(?<=[?&])post=\d+&?")
_SIZE_OPTION = re.compile(r"(?<=[?&])(?:pp|ppp|perpage)=\d+&?")
_ROOT = re.compile(
    r"(?<=/)(?:(?:viewtopic|showthread)\.php|index\.php(?!\??/?(?:threads|topic)/))|(?<=[/?])(?:threads|topic)/"
)


class Paging(NamedTuple):
    number: int
    last: int | None
    size: int | None
    total: int | None
    partial: bool
    key: str
    url: str | None = None
    pager: str | None = None
    larger: str | None = None
    post_url: str | None = None  # with {id} in it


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
    own = [address for address in (_CANONICAL.text(root), url or _saved_from(root)) if address]
    names = [*own, *engine.thread_link.texts(root)]
    named = next((name for name in names if _thread(name)), None) if engine.addresses.has_ids else None
    links = _page_links(engine, root, _thread(named) if named else None, own)
    by_offset = "{offset}" in engine.addresses.page
    own_place = next((_figure(found) for name in names if (found := engine.addresses.place.search(name))), None)

    stated = figures(engine.page_of.text(root))
    size = next(iter(figures(engine.size.text(root))), None) or (_step(links) if by_offset else None)
    number = (stated[0] if stated else None) or _unlinked_figure(links)
    if not number:
        number = (own_place or 0) // (size or own_place or 1) + 1 if by_offset else own_place or 1
    total = _total(engine, root)
    if by_offset and not size and number > 1:
        size = ((total - places if total else own_place or 0) // (number - 1)) or None
    reached = [link.label or (link.figure // (size or places or 1) + 1 if by_offset else link.figure) for link in links]
    last = max(number, *stated[1:2], *reached, 1)
    if last == 1 and total and total > places > 0:  # a pager in a form that was not understood
        last = -(-total // places)
    if size and number == 1 and places > size + 1:  # all of the thread on one page
        last, size = 1, None
    size = size or (places if number < last else None)
    open_ended = last > number and len(stated) < 2 and not total and not any(link.label for link in links)
    odd = bool(by_offset and size and own_place and own_place % size and own_place // size + 1 == number)
    around = bool(url and engine.addresses.around_post and engine.addresses.around_post.search(url))
    paging = Paging(number, None if open_ended else last, size, total, odd or around, key="")

    model = min((link for link in links if link.place), key=lambda link: link.label is None, default=None)
    if model and model.label is None and "next" not in model.element.get("rel", ""):
        model = None
    base = urljoin(url or next((name for name in own if "://" in name), ""), _BASE.text(root))
    return _with_addresses(paging, engine, root, model, named or next(iter(own), ""), base, url)


def _saved_from(root: Element) -> str:
    """Browsers note a saved page's address in a comment."""
    comment = _SAVED_FROM.first(root)
    return (comment.text or "").partition(")")[2].strip() if comment is not None else ""


def _thread(href: str) -> str | None:
    return parse_link(href if "://" in href else f"/{href.lstrip('./')}").thread


def _total(engine: Engine, root: Element) -> int | None:
    found = re.search(r"(?:^|• )(\d[\d,.]*) [^\W\d]", engine.total.text(root))
    return figures(found[1])[0] if found else None


def _page_links(engine: Engine, root: Element, thread: str | None, own: list[str]) -> list[_PageLink]:
    """The links to this thread's pages. Links to other threads and to the forum's own pages look much the same."""
    # A rewritten address may hold no id that can be picked out, but its pages all share its wording.
    slugs = [found[-1] for address in own if (found := _SLUG.findall(address.partition("//")[2].partition("/")[2]))]
    links: dict[tuple[str, str], _PageLink] = {}
    for element in root.iter("a", "link"):
        href = element.get("href", "")
        here = href.startswith("?page=")
        if thread and thread not in href and not here:
            continue
        text = words(element).replace(",", "")
        label = int(text) if text.isdecimal() and len(text) < 7 else None
        place = engine.addresses.place.search(href)
        same_slug = label and any(slug in href for slug in slugs)
        if label and not place and (thread or same_slug):
            rewritten = [found for found in _REWRITTEN_PLACE.finditer(href) if found[1] == text != "1"]
            place = rewritten[-1] if rewritten else None
        if (href, text) in links or not (place or (label == 1 and (thread or same_slug))) or _is_disabled(element):
            continue
        if here or same_slug or (_thread(href) == thread if thread else label and "forumdisplay" not in href):
            links[href, text] = _PageLink(element, href, place, label)
    found = list(links.values())
    if not thread and found:  # the thread's own pager comes before any list of similar threads
        return [link for link in found if _thread(link.href) in (None, _thread(found[0].href))]
    return found


def _is_disabled(link: Element) -> bool:
    """Some pagers keep a greyed-out link to the page after the last."""
    holder = link.getparent()
    classes = link.get("class", "") + ("" if holder is None else holder.get("class", ""))
    return "inactive" in classes or "disabled" in classes


def _step(links: list[_PageLink]) -> int | None:
    return next((link.figure // (link.label - 1) for link in links if link.label and link.label > 1), None)


def _unlinked_figure(links: list[_PageLink]) -> int | None:
    """A pager shows the current page as the one figure that is not a link."""
    labels = {link.label for link in links if link.label}
    for link in links:
        for _, holder in zip(range(3 if link.label else 0), link.element.iterancestors(), strict=False):
            for figure in figures(_BARE_FIGURES.text(holder)):
                if figure not in labels and (figure - 1 in labels or figure + 1 in labels):
                    return figure
    return None


def _with_addresses(
    paging: Paging, engine: Engine, root: Element, model: _PageLink | None, named: str, base: str, url: str | None
) -> Paging:
    addresses = engine.addresses
    slot = "{offset}" if "{offset}" in addresses.page else "{page}"
    if model and model.place:
        start, end = model.place.span(model.place.lastindex or 0)
        pager = _tidy(f"{model.href[:start]}{slot}{model.href[end:]}", base, url)
        first = _tidy(_without(model.place) or base.partition("?")[0], base, url)
    else:
        place = addresses.place.search(named)
        pager, first = "", _tidy(_without(place) if place else named, base, url)
    first = _SIZE_OPTION.sub("", first).rstrip("?&")
    link = parse_link(first if "://" in first else f"/{first.lstrip('./')}")
    if not addresses.has_ids:
        link = Link("")
    elif not link.thread and _thread(named):
        link = parse_link(urljoin(base or "/", named))
    if "://" not in first:
        return paging._replace(key=f"#{link.thread}" if link.thread else "")

    script = _ROOT.search(first)
    folder = first[: script.start()] if script else _tidy(urljoin(base if _BASE.text(root) else first, "."), base, url)

    def fill(template: str) -> str:
        filled = template.replace("{thread}", first).replace("{root}", folder).replace("{t}", link.thread or "")
        before, joint, after = filled.partition("{?}")
        return before + ("&" if "?" in before else "?") + after if joint else filled

    if not pager and not link.thread and "{t}" in addresses.page:
        return paging._replace(key=first, url=first, post_url=fill(addresses.post))
    pager = pager or fill(addresses.page)
    asked = _SIZE_OPTION.search(url or "")
    if asked and not _SIZE_OPTION.search(pager):
        pager = fill(f"{pager}{{?}}{asked[0].rstrip('&')}")
    worth_it = addresses.larger and not asked and (paging.last or 0) > 2 and engine.offers_larger.all(root)
    larger = fill(f"{{thread}}{{?}}{addresses.larger}") if worth_it else None
    return paging._replace(key=link.key or first, url=first, pager=pager, larger=larger, post_url=fill(addresses.post))


def _without(place: re.Match[str]) -> str:
    """The address of page 1, from that of any page."""
    before, after = place.string[: place.start()], place.string[place.end() :]
    return f"{before}?{after[1:]}" if place[0][0] == "?" and after[:1] == "&" else before + after


@lru_cache(maxsize=64)
def _tidy(href: str, base: str, url: str | None) -> str:
    """A whole address, on the host that served the page, that names no post and no session."""
    parts = urlsplit(clean_url(urljoin(base, href) if href else ""))._replace(fragment="")
    if url and href:
        served = urlsplit(url)
        parts = parts._replace(scheme=served.scheme, netloc=served.netloc)
    address = urlunsplit(parts)
    return (_POST_OPTION if _thread(address) else _POST_ID).sub("", address).rstrip("?&;")
