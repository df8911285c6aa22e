"""A post's HTML or BBCode becomes runs of marked text, the same way for every forum."""

from votecount.scraper.post import QUOTED, Body, Run

__all__ = ["from_bbcode", "from_html"]


def from_html(html: str, *, text: str | None = None, marks: int = 0, runs: tuple[Run, ...] | None = None) -> Body:
    """Nothing is parsed until it is asked for. Pass whatever an earlier reading of it gave."""
    return _Markup(html, None if text is None else (text, marks), runs)


def from_bbcode(text: str) -> Body:
    """BBCode as typed reads like a post on a forum that rendered none of its tags."""
    from html import escape

    return from_html("<br>".join(escape(text, quote=False).splitlines()))


def summarise(runs: tuple[Run, ...]) -> tuple[str, int]:
    """A body's `text` and `marks`."""
    words, marks = [], 0
    for run in runs:
        if not run.marks & QUOTED:
            words.append(run.text)
            marks |= 0 if run.text.isspace() else run.marks
    return "".join(words).strip(), marks


class _Markup:
    __slots__ = ("_runs", "_summary", "html")

    def __init__(self, html: str, summary: tuple[str, int] | None, runs: tuple[Run, ...] | None) -> None:
        self.html = html
        self._summary = summary
        self._runs = runs

    @property
    def runs(self) -> tuple[Run, ...]:
        if self._runs is None:
            from votecount.scraper.markup.walk import read_html  # a recount from the archive may never need lxml

            self._runs = read_html(self.html)
        return self._runs

    @property
    def text(self) -> str:
        return (self._summary or self._summarise())[0]

    @property
    def marks(self) -> int:
        return (self._summary or self._summarise())[1]

    def _summarise(self) -> tuple[str, int]:
        self._summary = summarise(self.runs)
        return self._summary

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Markup) and self.html == other.html

    def __hash__(self) -> int:
        return hash(self.html)

    def __repr__(self) -> str:
        return f"from_html({self.html!r})"
