"""A page goes in; its posts and its paging come out. Nothing here touches the network or a clock."""

from votecount.scraper.engines.links import Link, clean_url, page_url, parse_link
from votecount.scraper.engines.page import Context, Page, Refusal

__all__ = ["Context", "Link", "Page", "Refusal", "clean_url", "page_url", "parse_link", "read_page"]

# Each is a module here that declares an ENGINE. They are tried in this order, and imported only when reached.
HTML_ENGINES = (
    "phpbb3",
    "xenforo2",
    "xenforo1",
    "vbulletin5",
    "vbulletin4",
    "vbulletin3",
    "mybb",
    "smf",
    "invision",
    "nodebb",
    "phpbb2",
)
ENGINES = (*HTML_ENGINES, "discourse", "selectors")


def read_page(content: bytes, url: str | None = None, content_type: str = "", context: Context | None = None) -> Page:
    """Read one page of a thread, or raise a `Refusal`. `url` is where it came from, after any redirects."""
    from votecount.scraper.engines.reader import read  # lxml is slow to import, and links need none of it

    return read(content, url, content_type, context or Context())
