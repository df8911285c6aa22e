"""Bodies in the archive: what the markup reader made of them is kept, and the rest is loaded when asked for."""

import json
import re
import zlib
from functools import cache
from pathlib import Path

from votecount import __version__
from votecount.scraper import engines, markup
from votecount.scraper.archive.database import Database
from votecount.scraper.post import BOLD, UNVOTE, VOTE, Body, Run

# What a forum writes into a post afresh each time that it is shown.
_PASSING = r"""(?ix)
    \b(?:\d+|an?|one|less\ than\ a|a\ few)\ (?:second|minute|hour|day|week|month|year|moment)s?\ ago\b
    | \bjust\ now\b | \b(?:today|yesterday)(?=,?\ (?:at\ )?\d\d?:\d\d)
    | \b\d+\ (?:day|hour|minute)s?(?:,\ \d+\ (?:hour|minute|second)s?)+  # a countdown
    | \b(?:viewed|downloaded)\ \d+\ times?\b | \b\d+\ (?:views?|downloads?)\b  # beside an attachment
    | \b(?:s|sid|PHPSESSID)=[0-9a-z]{16,}
"""


class ArchivedBody:
    __slots__ = ("_database", "_runs", "_version", "marks", "text")

    def __init__(self, database: Database, version: int, text: str, marks: int, runs: str | None) -> None:
        self._database, self._version, self.text, self.marks = database, version, text, marks
        self._runs: tuple[Run, ...] | str | None = runs

    @property
    def runs(self) -> tuple[Run, ...]:
        if self._runs is None:
            self._runs = markup.from_html(self.html).runs
        elif isinstance(self._runs, str):
            try:
                self._runs = tuple([Run(*run) for run in json.loads(self._runs)])
            except (ValueError, TypeError):
                raise self._database.set_aside() from None
        return self._runs

    @property
    def html(self) -> str:
        return html_of(self._database, self._version)


def html_of(database: Database, version: int) -> str:
    with database.reading() as connection:
        row = connection.execute("SELECT html FROM versions WHERE id = ?", (version,)).fetchone()
    if row is None:
        raise database.set_aside()
    return str(row[0])


def digest(body: Body) -> tuple[str, int, str | None]:
    """The columns text, marks and runs. Runs are worked out only for posts whose runs a count will want."""
    runs = json.dumps(body.runs, ensure_ascii=False) if body.marks & (BOLD | VOTE | UNVOTE) else None
    return body.text, body.marks, runs


def reader_stamp() -> str:
    """Changes whenever the markup reader does, which voids every digest."""
    return source_stamp(Path(markup.__file__).parent)


def engines_stamp() -> str:
    """Changes whenever an engine does, after which the pages themselves are read again."""
    return source_stamp(Path(engines.__file__).parent)


@cache
def source_stamp(folder: Path) -> str:
    checksum = 0
    for source in sorted(folder.glob("*.py")):
        checksum = zlib.crc32(source.read_bytes(), checksum)
    return f"{__version__}-{checksum:08x}"


def reads_the_same(old: Body, new: Body) -> bool:
    """True in spite of hidden markup, and of links that carry a session id."""
    return [run._replace(link="") for run in old.runs] == [run._replace(link="") for run in new.runs]


def is_edit(old: Body, new: Body) -> bool:
    """Whether the author, and not the passing of time, made the difference."""
    return _lasting(old) != _lasting(new)


def _lasting(body: Body) -> list[tuple[str, int, str]]:
    return [(re.sub(_PASSING, "", run.text), run.marks, run.colour) for run in body.runs]
