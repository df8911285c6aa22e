"""The scraper's front door: links, saved pages and exports go in, and threads come out.

Each kind of source imports what it needs when it is read, so that an export never pays for the network.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from votecount.scraper.jsonl import export_line, export_lines, is_export, read_export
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
    for source in sources:
        _check(source)
    if sources and not any(_stands_alone(source) for source in sources):
        from votecount.scraper.saved import read_saved

        return read_saved(sources, settings)
    if len(sources) != 1:
        raise ReadError("A thread is one link, one export, or its saved pages. Give one of these.")
    if is_link(sources[0]):
        return _read_link(sources[0].strip(), settings, since, reread_from)
    return read_export(Path(sources[0]), settings.timezone)


def split(sources: Sequence[str]) -> list[list[str]]:
    """Group sources into threads, in the order given. Saved pages go by the thread that they came from."""
    files = [source for source in dict.fromkeys(sources) if not _stands_alone(source)]
    groups = [[source] for source in dict.fromkeys(sources) if source not in files] + _split_saved(files)
    places = {Path(source): index for index, source in reversed(list(enumerate(sources)))}
    return sorted(groups, key=lambda group: places.get(Path(group[0]), places.get(Path(group[0]).parent, 0)))


def same_thread(a: str, b: str, settings: Settings) -> bool:
    """Whether two links or paths are known, without the network, to be the same thread."""
    if not is_link(a) and not is_link(b) and Path(a).resolve() == Path(b).resolve():
        return True
    if a == b:
        return True
    one, other = sorted((_key(a, settings), _key(b, settings)), key=len)
    return bool(one) and (one == other or (one.startswith("#") and other.endswith(one)))


def post_id_in(link: str) -> str | None:
    from votecount.scraper.engines import parse_link

    return parse_link(link).post


def is_link(source: str) -> bool:
    return source.strip().lower().startswith(("http://", "https://"))


def _stands_alone(source: str) -> bool:
    return is_link(source) or is_export(Path(source))


def _check(source: str) -> None:
    if not is_link(source):
        if not os.path.exists(source):  # noqa: PTH110  Path.exists raises on a name that no file could have
            raise ReadError(f'There is no file or folder "{source}". If it is a link, begin it with https://.')
        return
    try:
        parts = urlsplit(source.strip())
        valid = bool(parts.hostname) and parts.port != 0 and source.strip().isprintable()
    except ValueError:
        valid = False
    if not valid:
        raise ReadError("This link is not a web address. Open the thread in your browser and copy its link again.")
    if parts.username is not None:  # it would end up in the link to every vote
        raise ReadError("The link holds a login. Take that out, and pass your browser's cookies.txt with --cookies.")


def _read_link(link: str, settings: Settings, since: str | None, reread_from: str | None) -> Thread:
    from votecount.scraper.archive.database import Damaged

    try:
        return _through_archive(link, settings, since, reread_from)
    except Damaged as damage:
        if settings.offline:
            raise
        thread = _through_archive(link, settings, since, reread_from)
        return thread._replace(notes=(damage.note, *thread.notes))


def _through_archive(link: str, settings: Settings, since: str | None, reread_from: str | None) -> Thread:
    from votecount.scraper.archive.database import Database
    from votecount.scraper.archive.recall import recall
    from votecount.scraper.archive.record import Record

    database = Database(settings.home)
    if settings.offline:
        record = Record.find(database, link, settings)
    else:
        from votecount.scraper.web.reading import bring_up_to_date

        record = bring_up_to_date(database, link, settings, since, reread_from)
    thread = recall(record) if record else None
    if record is None or thread is None:
        raise ReadError("The archive holds no complete read of this thread. Run the command once without --offline.")
    if settings.offline and not record.read_alike:
        note = (
            "The archive was read with other forum settings or by another release; run without --offline to renew it."
        )
        return thread._replace(notes=(note, *thread.notes))
    return thread


def _split_saved(sources: list[str]) -> list[list[str]]:
    if len(sources) < 2 and not any(os.path.isdir(source) for source in sources):  # noqa: PTH112
        return [sources] if sources else []
    from votecount.scraper import saved

    try:
        groups = saved.by_thread(saved.load(sources, Settings())[0])
    except ReadError:
        return [sources]  # `read` will say what is wrong, or make sense of them with the game's own selectors
    return [[str(page.path) for page in group] for group in groups] if len(groups) > 1 else [sources]


def _key(source: str, settings: Settings) -> str:
    """The thread's name in the archive: "#ID" alone for pages that do not name their forum, "" if unknown."""
    from votecount.scraper.archive.database import Damaged, Database, path_in
    from votecount.scraper.archive.record import Record
    from votecount.scraper.engines import clean_url, parse_link

    link = source if is_link(source) else _origin(source, settings)
    if not is_link(link):
        return link
    try:
        record = Record.find(Database(settings.home), link, settings) if path_in(settings.home).exists() else None
    except Damaged as damage:
        if not settings.notify:
            raise
        settings.notify(damage.note)
        record = None
    return record.key if record else parse_link(link).key or clean_url(link)


def _origin(path: str, settings: Settings) -> str:
    from votecount.scraper import saved

    try:
        if is_export(Path(path)):
            thread = read_export(Path(path), settings.timezone)
            return thread.url or thread.posts[0].url or ""
        page = saved.load([path], settings)[0][0].page
    except ReadError:
        return ""
    return page.url or page.key
