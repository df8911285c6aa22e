"""The scraper's front door: links, saved pages and exports go in, and threads come out.

Each kind of source imports what it needs when it is read, so that an export never pays for the network.
"""

import re
from collections.abc import Sequence
from datetime import tzinfo
from pathlib import Path

from votecount.scraper.jsonl import export_line, export_lines, read_export
from votecount.scraper.post import ReadError, Thread
from votecount.scraper.settings import Settings

__all__ = ["Settings", "export_line", "export_lines", "is_link", "post_id_in", "read", "same_thread", "split"]


def read(
    sources: Sequence[str], settings: Settings, *, since: str | None = None, reread_from: str | None = None
) -> Thread:
    """Read one thread: a link, saved pages (files or a folder) or an export.

    `since` is the id of a post before which nothing is needed; what is skipped comes back as a gap.
    `reread_from` is the id of a post ("" for the first) from whose page on everything is fetched again.
    """
    if len(sources) == 1 and _is_export(sources[0]):
        return read_export(Path(sources[0]), _zone(settings))
    raise ReadError("Only JSON Lines exports can be read so far.")


def split(sources: Sequence[str]) -> list[list[str]]:
    """Group sources into threads, in the order given."""
    return [[source] for source in sources]


def same_thread(a: str, b: str, settings: Settings) -> bool:
    """Whether two links or paths are known, without the network, to be the same thread."""
    return a == b or (not is_link(a) and not is_link(b) and Path(a).resolve() == Path(b).resolve())


def post_id_in(link: str) -> str | None:
    found = re.search(r"[?&;](?:p|pid|msg)=(\d+)", link)
    return found[1] if found else None


def is_link(source: str) -> bool:
    return source.strip().lower().startswith(("http://", "https://"))


def _is_export(source: str) -> bool:
    return not is_link(source) and source.lower().endswith((".jsonl", ".ndjson", ".gz"))


def _zone(settings: Settings) -> tzinfo | None:
    if not settings.timezone:
        return None
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(settings.timezone)
    except (KeyError, ValueError, OSError):
        raise ReadError(f'"{settings.timezone}" is not a time zone. Name one like "Europe/Oslo".') from None
