"""One thread's record in the archive, and everything that is written to it."""

import json
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from votecount.scraper.archive import bodies
from votecount.scraper.archive.database import Database
from votecount.scraper.archive.layout import Layout, Leaf, Paging, in_order
from votecount.scraper.archive.posts import PostWriter
from votecount.scraper.engines import Page, clean_url, parse_link
from votecount.scraper.settings import Settings


class About(NamedTuple):
    url: str
    engine: str = ""
    title: str = ""
    pager: str | None = None
    size: int | None = None
    numbered: bool = True
    date_order: str = ""
    has_day_first: bool = False  # some dates can be read in two ways
    reader: str = ""  # the markup reader that digested the bodies
    # What the pages were read with. When one of these changes, they are all read again.
    engines: str = ""
    timezone: str | None = None
    forum: dict[str, str] | None = None


class Record:
    def __init__(self, database: Database, settings: Settings, row: tuple[int, str, str]) -> None:
        self.database, self._settings = database, settings
        self.id, self.key, about = row
        try:
            self.about = self._saved_about = About(**json.loads(about))
        except (ValueError, TypeError):
            raise database.set_aside() from None
        self._same_forum_table = self.about.forum == dict(settings.forum)
        self.read_alike = self._same_forum_table and self.about.engines == bodies.engines_stamp() and self._same_zone()

    @classmethod
    def find(cls, database: Database, link: str, settings: Settings) -> "Record | None":
        """The thread that a link leads to, if the archive knows."""
        named = parse_link(link)
        with database.reading() as connection:
            row = connection.execute(
                """SELECT id, key, about FROM threads WHERE id = coalesce(
                    (SELECT thread FROM aliases WHERE link = :alias),
                    (SELECT id FROM threads WHERE key = :key),
                    (SELECT id FROM threads WHERE :key IS NULL AND forum = :forum
                     AND EXISTS (SELECT 1 FROM posts WHERE posts.thread = threads.id AND posts.id = :post)))""",
                {"alias": clean_url(link), "key": named.key, "forum": named.forum, "post": named.post},
            ).fetchone()
        return row and cls(database, settings, row)

    @classmethod
    def for_page(cls, database: Database, link: str, page: Page, settings: Settings) -> "Record":
        """The record of the thread that `link` led to; a new one if need be."""
        url = page.url or clean_url(link)
        key = page.key or url
        about = _read_with(About(url, reader=bodies.reader_stamp()), settings)
        with database.writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO threads (key, forum, about) VALUES (?, ?, ?)",
                (key, parse_link(url).forum, json.dumps(about._asdict())),
            )
            row = connection.execute("SELECT id, key, about FROM threads WHERE key = ?", (key,)).fetchone()
            connection.execute("INSERT OR REPLACE INTO aliases VALUES (?, ?)", (clean_url(link), row[0]))
        return cls(database, settings, row)

    def _same_zone(self) -> bool:
        """A zone that is newly named matters only where one had to be assumed."""
        if self.about.timezone is not None or self._settings.timezone is None:
            return self.about.timezone == _zone_name(self._settings)
        return not self._exists("posts WHERE thread = ? AND NOT zone_known")

    def has_pages(self) -> bool:
        return self._exists("pages WHERE thread = ?")

    def _exists(self, rows: str) -> bool:
        with self.database.reading() as connection:
            return connection.execute(f"SELECT 1 FROM {rows} LIMIT 1", (self.id,)).fetchone() is not None

    @property
    def paging(self) -> Paging:
        return Paging(self.about.url, self.about.pager, self.about.size)

    def learn_paging(self, page: Page) -> None:
        """A thread's last page may not show how long the others are, so a size once seen is kept."""
        size = page.size or (self.about.size if page.pager == self.about.pager else None)
        self.about = self.about._replace(url=page.url or self.about.url, pager=page.pager, size=size)

    @cached_property
    def layout(self) -> Layout:
        """As of the last complete read. Not to be changed in place."""
        return self._pages(draft=False)

    def draft(self) -> Layout:
        """The pages of a read that did not finish."""
        return self._pages(draft=True)

    def _pages(self, *, draft: bool) -> Layout:
        with self.database.reading() as connection:
            rows = connection.execute(
                "SELECT number, read_at, leaf FROM pages WHERE thread = ? AND draft = ?",
                (self.id, draft),
            ).fetchall()
        try:
            return {number: Leaf(datetime.fromisoformat(at), *json.loads(leaf)) for number, at, leaf in rows}
        except (ValueError, TypeError):
            raise self.database.set_aside() from None

    def store(self, page: Page, seen: datetime) -> None:
        """Keep a page's posts. Where they stand is a matter for `commit`."""
        self.about = self.about._replace(
            engine=page.engine,
            title=page.title if page.number == 1 or not self.about.title else self.about.title,
            numbered=page.numbered if page.posts else self.about.numbered,
            date_order=page.date_order or self.about.date_order,
            has_day_first=self.about.has_day_first or bool(page.day_first),
            # Until the commit, some posts are read the old way and some the new.
            engines=self.about.engines if self.read_alike else "",
        )
        with self.database.writing() as connection:
            PostWriter(connection, self.id, seen, self._same_forum_table).write(page)
            self.save_about()

    def begin_draft(self, layout: Layout) -> None:
        with self.database.writing():
            self.drop_draft()
            self._put(layout, draft=True)

    def add_to_draft(self, leaves: Layout) -> None:
        self._put(leaves, draft=True)

    def drop_draft(self) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM pages WHERE thread = ? AND draft", (self.id,))

    def commit(self, layout: Layout) -> None:
        """Make `layout` the thread, in one step, and note where the posts stood that are no longer in it."""
        if not self.read_alike:
            self.about = _read_with(self.about, self._settings)
        with self.database.writing() as connection:
            old = self.layout
            self.drop_draft()
            connection.executemany(
                "DELETE FROM pages WHERE thread = ? AND number = ?", [(self.id, n) for n in old.keys() - layout.keys()]
            )
            self._put({number: leaf for number, leaf in layout.items() if leaf != old.get(number)}, draft=False)
            connection.executemany(
                "UPDATE posts SET last_number = ?, last_after = ? WHERE thread = ? AND id = ?",
                [(number, after, self.id, post_id) for post_id, number, after in _departed(old, layout)],
            )
            self.save_about()
        self.layout = layout

    def save_about(self) -> None:
        if self.about == self._saved_about:
            return
        self._saved_about = self.about
        with self.database.writing() as connection:
            connection.execute("UPDATE threads SET about = ? WHERE id = ?", (json.dumps(self.about._asdict()), self.id))

    def _put(self, layout: Layout, *, draft: bool) -> None:
        rows = [(self.id, draft, n, leaf.read_at.isoformat(), json.dumps(leaf[1:])) for n, leaf in layout.items()]
        with self.database.writing() as connection:
            connection.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?, ?)", rows)


def _departed(old: Layout, new: Layout) -> list[tuple[str, int, str]]:
    """Each post that has left: its id, its number, and the id of the post before it ("" if there was none)."""
    if all(number in new and leaf.ids == new[number].ids[: len(leaf.ids)] for number, leaf in old.items()):
        return []
    kept = {post_id for leaf in new.values() for post_id in leaf.ids}
    posts = [post for _, leaf in in_order(old) for post in zip(leaf.ids, leaf.numbers, strict=True)]
    return [(*post, posts[index - 1][0] if index else "") for index, post in enumerate(posts) if post[0] not in kept]


def _read_with(about: About, settings: Settings) -> About:
    return about._replace(engines=bodies.engines_stamp(), timezone=_zone_name(settings), forum=dict(settings.forum))


def _zone_name(settings: Settings) -> str | None:
    return str(settings.timezone) if settings.timezone else None
