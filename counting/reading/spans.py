"""A post's own words, cut wherever a line ends or the formatting that makes a vote begins or ends."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from votecount.scraper.post import BOLD, NOT_OWN, OPENS, SPILLED, SPOILER, STRUCK, UNVOTE, VOTE, Run

Style = Literal["vote tag", "unvote tag", "bold", "plain"]
NEARBY = 200  # characters of the line that are kept on either side


class Span(NamedTuple):
    text: str
    style: Style
    marks: int
    before: str  # on the same line
    after: str
    below: str  # the next line

    @property
    def alone(self) -> bool:
        return not any(char.isalnum() for char in self.before + self.after)


class _Stretch(NamedTuple):
    texts: list[str]
    style: Style
    marks: int


def spans(runs: Sequence[Run]) -> Iterator[Span]:
    stretches = _stretches(runs)
    whole = "".join(text for stretch in stretches for text in stretch.texts)
    start = 0
    for texts, style, marks in stretches:
        for line in "".join(texts).split("\n"):
            end = start + len(line)
            if line.strip() or style in ("vote tag", "unvote tag"):
                before = whole[max(start - NEARBY, 0) : start].rpartition("\n")[2]
                after, _, rest = whole[end : end + NEARBY].partition("\n")
                yield Span(line, style, marks, before, after, rest.partition("\n")[0])
            start = end + 1
            if style != "plain":
                style = "bold"  # a tag that was never closed runs on, and only its first line is the vote
        start -= 1


def _stretches(runs: Sequence[Run]) -> list[_Stretch]:
    stretches: list[_Stretch] = []
    for run in runs:
        if run.marks & NOT_OWN == STRUCK:
            continue  # "Vote: [s]Ann[/s] Bob" reads on past it
        if run.marks & NOT_OWN:
            run = Run("\n")
        style = _style(run.marks)
        if stretches and _continues(stretches[-1], run, style):
            stretches[-1].texts.append(run.text)
        else:
            stretches.append(_Stretch([run.text], style, run.marks))
    return stretches


def _style(marks: int) -> Style:
    return "unvote tag" if marks & UNVOTE else "vote tag" if marks & VOTE else "bold" if marks & BOLD else "plain"


def _continues(stretch: _Stretch, run: Run, style: Style) -> bool:
    if style != stretch.style or (run.marks ^ stretch.marks) & (SPOILER | SPILLED):
        return False
    # Bold inside a vote tag opens a span of its own, which is still the name that the keyword waits for.
    return not run.marks & OPENS or (stretch.texts[-1].rstrip().endswith(":") and "vote" not in run.text[:8].lower())
