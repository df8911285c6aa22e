"""Writing a page's posts into the archive, with a new version for each that has changed."""

import sqlite3
from datetime import datetime
from typing import Any, NamedTuple

from votecount.scraper import markup
from votecount.scraper.archive import bodies
from votecount.scraper.engines import Page
from votecount.scraper.post import Post

_INSERT = """INSERT OR REPLACE INTO posts (
    thread, id, author, url, version, changed, time, day_first, time_slack, zone_known, edited, edited_at,
    text, marks, runs
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""


class _Known(NamedTuple):
    version: int
    changed: bool
    time: str | None
    day_first: str | None
    time_slack: int
    html: str


class PostWriter(NamedTuple):
    connection: sqlite3.Connection
    thread: int
    seen: datetime
    same_markup: bool  # False after a change to the [forum] table, when a body may differ with no edit

    def write(self, page: Page) -> None:
        rows = self.connection.execute(
            f"""SELECT posts.id, version, changed, time, day_first, time_slack, html
               FROM posts JOIN versions ON versions.id = version
               WHERE thread = ? AND posts.id IN ({", ".join("?" * len(page.posts))})""",
            (self.thread, *(post.id for post in page.posts)),
        )
        known = {row[0]: _Known(*row[1:]) for row in rows}
        self.connection.executemany(_INSERT, [self._row(post, page, known.get(post.id)) for post in page.posts])

    def _row(self, post: Post, page: Page, known: _Known | None) -> tuple[Any, ...]:
        time = _iso(post.time), _iso(page.day_first.get(post.id)), post.time_slack
        # "13 minutes ago" says more than the "2 days ago" that it will become.
        if known and known.time and (post.time is None or known.time_slack < post.time_slack):
            time = known.time, known.day_first, known.time_slack
        who = self.thread, post.id, _storable(post.author), post.url
        when = *time, post.zone_known, post.edited, _iso(post.edited_at)
        return *who, *self._version(post, known), *when, *bodies.digest(post.body)

    def _version(self, post: Post, known: _Known | None) -> tuple[int, bool]:
        """The post's version, added if it is new, and whether the post has ever been seen to change."""
        html, edit = _storable(post.body.html), False
        if known:
            old = markup.from_html(known.html)
            if html == known.html or bodies.reads_the_same(old, post.body):
                return known.version, known.changed
            edit = (self.same_markup or post.edited) and bodies.is_edit(old, post.body)
        added = self.connection.execute(
            "INSERT INTO versions (seen, previous, edit, html) VALUES (?, ?, ?, ?)",
            (self.seen.isoformat(), known and known.version, edit, html),
        )
        return added.lastrowid or 0, edit or bool(known and known.changed)


def _storable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which SQLite cannot."""
    return text.encode(errors="replace").decode()


def _iso(time: datetime | None) -> str | None:
    return time.isoformat() if time else None
