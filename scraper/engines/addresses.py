"""The addresses of a thread, of its pages and of its posts, made from the links on one of its pages."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit, urlunsplit

from votecount.scraper.engines.engine import Addresses
from votecount.scraper.engines.links import Link, clean_url, parse_link

_POST_OPTION = re.compile(
    r"(?<=[?&;])(?:p|pid|post|msg|f|fid|viewfull|goto|action|view|do|comment|prev_next|topicseen)(?:=[^&;]*)?(?:[&;]|$)"
)
_POST_ID = re.compile(r"(?<=[?&])post=\d+&?")
_SIZE_OPTION = re.compile(r"(?<=[?&])(?:pp|ppp|perpage)=\d+&?")
_ROOT = re.compile(
    r"(?<=/)(?:(?:viewtopic|showthread)\.php|index\.php(?!\??/?(?:threads|topic)/))|(?<=[/?])(?:threads|topic)/"
)


class Where(NamedTuple):
    """All but the key are None for a saved page that does not say where it came from."""

    key: str
    url: str | None = None
    pager: str | None = None
    larger: str | None = None
    post_url: str | None = None  # with {id} in it


@lru_cache(maxsize=1024)  # most of a page's links are on the next page too
def thread_in(href: str) -> str | None:
    return _link(href).thread


def _link(href: str) -> Link:
    return parse_link(href if "://" in href else f"/{href.lstrip('./')}")


def locate(
    forms: Addresses, model: re.Match[str] | None, named: str, base: str, stated_base: bool, url: str | None
) -> Where:
    """`model` is the figure in one of the pager's links, and `named` is any address that names the thread."""
    pager = ""
    if model:
        start, end = model.span(model.lastindex or 0)
        slot = "{offset}" if "{offset}" in forms.page else "{page}"
        pager = _tidy(f"{model.string[:start]}{slot}{model.string[end:]}", base, url)
        first = _without(model) or base.partition("?")[0]
    else:
        first = _without(place) if (place := forms.place.search(named)) else named
    first = _SIZE_OPTION.sub("", _tidy(first, base, url)).rstrip("?&")

    link = _link(first) if forms.has_ids else Link("")
    if forms.has_ids and not link.thread and thread_in(named):
        link = parse_link(urljoin(base or "/", named))
    if "://" not in first:
        return Where(f"#{link.thread}" if link.thread else "")

    script = _ROOT.search(first)
    root = first[: script.start()] if script else _tidy(urljoin(base if stated_base else first, "."), base, url)

    def fill(template: str) -> str:
        filled = template.replace("{thread}", first).replace("{root}", root).replace("{t}", link.thread or "")
        before, joint, after = filled.partition("{?}")
        return before + ("&" if "?" in before else "?") + after if joint else filled

    if not pager and (link.thread or "{t}" not in forms.page):
        pager = fill(forms.page)
    asked = _SIZE_OPTION.search(url or "")
    if asked and pager and not _SIZE_OPTION.search(pager):
        pager = fill(f"{pager}{{?}}{asked[0].rstrip('&')}")
    larger = fill(f"{{thread}}{{?}}{forms.larger}") if forms.larger and not asked else None
    return Where(link.key or first, first, pager or None, larger, fill(forms.post))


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
    return (_POST_OPTION if thread_in(address) else _POST_ID).sub("", address).rstrip("?&;")
