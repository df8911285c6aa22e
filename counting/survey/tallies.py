"""Reads a vote count that a moderator posted, whatever its layout."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from votecount.counting.survey.lines import NAME, Line, guess

HEADING = re.compile(r"(?i)\bvote?s?[ -]?(?:count|tall)|\bvc(?![a-z])|\btally|\b(?:current|final) (?:votes|count)")
_OTHER_HEADING = re.compile(r"(?i)suspicion|\bfos\b")
_IDLE = re.compile(
    r"(?i)\W*\d*\W*(?:players? |still |currently )?"
    r"(?:no[tn]?[ -]?(?:yet |currently )?vot(?:ing|e[sd]?|ers?)|yet to vote|(?:have not|haven.t) voted|unvot(?:ed|ing)"
    r"|(?P<abstaining>abstain\w*))\b"
)
_NOBODY = re.compile(r"(?i)\W*\d*\W*(?:no[ -]?(?:lynch|elim|exec|banish|jail)\w*|skip\w*(?: the day)?|sleep)\b")
_CELL = re.compile(r"[,;:()\[\]{}|<>\t•·→←]|\s[-–—]+|[-–—]+\s|[–—]|(?<=@)-|-$| and | & |\s{3,}")
_DISTANCE = re.compile(r"(?i)\b[le] ?[-–] ?\d+\b|#\d+|\b\d+ (?:more|to go)\b[^,;:)\]]*")
_SIZE = re.compile(r"(?i)[+=]?(\d{1,2})(?: ?(?:/|of) ?\d+)?(?: votes?)?")
_NUMBERING = re.compile(r"\d+[.)]\s")
_NOT_A_NAME = re.compile(
    r"(?i)\b(?:lynch\w*|hammer\w*|vot(?:e[sd]?|ing)|none|no ?one|nobody|everyone|everybody|all|else|n/a|v/?la|deadline"
    r"|alive|dead|prod\w*|replac\w*|notes?|is|was|has|are|will|day|night|players?|expired|majority)\b"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_ASIDE = 2  # words that may stand beside the names in a row


class Wagon(NamedTuple):
    target: str | None  # None for no lynch
    voters: tuple[str, ...]
    whole: bool  # every voter was recognised, and they come to the number that the row gives


@dataclass(frozen=True)
class Tally:
    wagons: tuple[Wagon, ...]
    idle: tuple[str, ...] | None  # those not voting; None where the count has no such row
    strangers: frozenset[str]  # the names in it that nobody has posted under

    @property
    def voters(self) -> list[str]:
        return [voter for wagon in self.wagons for voter in wagon.voters]

    @property
    def listed(self) -> tuple[str, ...]:
        targets = (wagon.target for wagon in self.wagons if wagon.target)
        return tuple(dict.fromkeys((*targets, *self.voters, *(self.idle or ()))))


@dataclass
class _Row:
    """A line in pieces. An entry is a known name, or text that may be a name."""

    kind: str  # "wagon", "nobody", "idle", or "names" for a line that is only a list
    entries: list[tuple[str, bool]] = field(default_factory=list)
    size: int | None = None


def could_be_name(text: str) -> bool:
    return len(text) <= 30 and len(text.split()) <= 5 and bool(_WORD.search(text)) and not _NOT_A_NAME.search(text)


def read_tally(lines: Sequence[Line], known: Collection[str]) -> tuple[Tally | None, set[int]]:
    """The post's first count, and which lines are its rows. `known` are the names that a misspelling may mean."""
    rows: list[_Row] = []
    used: set[int] = set()
    headed = False
    for index, line in enumerate(lines):
        heading = len(line.text) < 80 and not line.names and HEADING.search(line.text)
        if (heading or _OTHER_HEADING.search(line.text)) and any(len(row.entries) > 1 for row in rows):
            break
        headed |= bool(HEADING.search(line.text))
        if heading:
            rows.clear()
        elif row := _row(line):
            if index - 1 in used and rows and _continues(rows[-1], row):
                rows[-1].entries += row.entries
            elif row.kind != "names" or len(row.entries) == 1:
                rows.append(row)
            else:
                continue
            used.add(index)
    tally = _tally(rows, known)
    numbered = any(row.size and row.size == len(row.entries) - 1 for row in rows)
    wagons = sum(bool(wagon.voters) for wagon in tally.wagons)
    if tally.idle or (wagons and (headed or numbered or tally.idle is not None)) or (headed and tally.idle is not None):
        return tally, used
    return None, set()


def _row(line: Line) -> _Row | None:
    label = _IDLE.match(line.text) or _NOBODY.match(line.text)
    numbering = _NUMBERING.match(line.text)
    if not label and not line.names and not re.search(r"\d[)\]]|[-:] ?\d", line.text):
        return None
    rest = line.part((label or numbering).end()) if label or numbering else line  # type: ignore[union-attr]
    rest = Line(_DISTANCE.sub(lambda found: NAME * found[0].count(NAME), rest.text), rest.names)
    row = _Row("wagon" if not label else "idle" if label.re is _IDLE else "nobody")
    aside = 0
    for cell in rest.split(_CELL):
        size = _SIZE.fullmatch(cell.text.replace(NAME, "").strip())
        if size and row.size is None and len(row.entries) <= (row.kind == "wagon"):
            row.size = int(size[1])
        if cell.names:
            row.entries += [(name, True) for name in cell.names]
            aside += len(_WORD.findall(_NOT_A_NAME.sub("", cell.text))) + bool(_NOT_A_NAME.search(cell.text))
        elif could_be_name(cell.text):
            row.entries.append((cell.text.strip("*.!- "), False))
        elif not row.entries and not label and len(_WORD.findall(cell.text)) > 0 and not size:
            return None  # a label of some other kind: "V/LA: Ann"
    if aside > _ASIDE + len(row.entries) // 3 or (aside > 1 and len(row.entries) < 3):
        return None
    if not label and row.size is None and not re.match(r"[^,]*?(?:@|\w)\W*?[-–—:(\[\t←]", rest.text):
        row.kind = "names"
    return row if label or row.entries else None


def _continues(above: _Row, row: _Row) -> bool:
    """Whether a line of names belongs to the row above it, as where each voter has a line."""
    if row.kind != "names":
        return False
    have = len(above.entries) - (above.kind == "wagon")
    return have < above.size if above.size is not None else above.kind == "idle"


def _tally(rows: list[_Row], known: Collection[str]) -> Tally:
    placed = {name for row in rows for name, sure in row.entries[row.kind in ("wagon", "names") :] if sure}
    unplaced = [name for name in known if name not in placed]  # a count names each voter once
    wagons: list[Wagon] = []
    idle: list[str] | None = None
    strangers = set()
    for row in rows:
        entries, target = row.entries, None
        if row.kind in ("wagon", "names"):
            (typed, sure), *entries = entries
            target = typed if sure else guess(typed, known)
            if target is None and not (row.size == len(entries) and all(sure for _, sure in entries)):
                continue
            if target is None:
                strangers.add(target := typed)
        names = [name if sure else guess(name, unplaced) for name, sure in entries]
        if row.kind == "idle":
            strangers |= {typed for (typed, _), name in zip(entries, names, strict=True) if name is None}
            idle = [*(idle or ()), *(name or typed for (typed, _), name in zip(entries, names, strict=True))]
        else:
            voters = tuple(filter(None, names))
            wagons.append(Wagon(target, voters, len(voters) == (len(names) if row.size is None else row.size)))
    return Tally(tuple(wagons), None if idle is None else tuple(idle), frozenset(strangers))
