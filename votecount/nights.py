"""The deal, the preview of a night and the ledger. They need the two files, and no thread."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from votecount.books import Books, Phase
from votecount.errors import Refusal
from votecount.reports.private import night_view
from votecount.reports.report import Report
from votecount.sources import Request
from votecount.templates.private_views import DealView

Rows = Sequence[Mapping[str, str | int | float]]
NOT_TAKEN_FOR_TEXT = re.compile(
    r"(?i)[\W\d].*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]*\d"
)


def open_books(request: Request) -> Books:
    """The books of a game that has a resolver, with its seed on file, so that what is shown now is what stands."""
    file = request.existing_game_file()
    if not file.rules.resolver:
        cure = (
            "Set rules in game.toml to the game that you run, or give the deaths with `votecount day-open --died NAME`."
        )
        raise Refusal(f"The {file.rules.name} rules have no roles or nights. {cure}")
    books = Books(file)
    if "seed" not in books.secrets.data:
        recording = books.recording()
        books.keep_seed(recording)
        recording.commit("made the seed")
        books = Books(file)
    return books


def deal(request: Request) -> Report:
    books = open_books(request)
    table, dice = books.table(Phase(0, "night")), books.dice("deal")
    with books.located():
        dealt = books.resolver.deal(table, dice)
    recording = books.recording()
    for player, role in dealt.roles.items():
        if books.roles.get(player) != role:
            recording.secrets.set(["roles", table.roster.label(player)], role)
    for name, drawn in dice.drawn.items():
        recording.secrets.set(["deal", "draws", name], drawn)
    for edit, keys in ((recording.secrets, dealt.secrets), (recording.game, dealt.public)):
        for key, value in keys.items():
            edit.set([key], value, table=isinstance(value, Mapping))
    if recording.commit("dealt the roles"):
        request.tell(f"Recorded in {books.secrets.document.path}. `votecount undo` takes it back.")
    roles = {table.name(player): role for player, role in dealt.roles.items()}
    messages = {table.name(player): lines for player, lines in dealt.messages.items()}
    view = DealView(roles, messages, dealt.log, dealt.warnings, dealt.checklist)
    return Report("deal", view, books.file, for_posting=False)


def night(request: Request, number: int | None = None) -> Report:
    books = open_books(request)
    phase = Phase(books.current_night if number is None else number, "night")
    worked = books.work(phase, books.table(phase))
    return Report("night", night_view(books, worked), books.file, for_posting=False)


def ledger(request: Request, number: int | None = None) -> Rows:
    """The books as a night begins; or, for a recorded one, as it ended."""
    books = open_books(request)
    phase = Phase(books.current_night if number is None else number, "night")
    table = books.table(phase)
    if "record" in books.secrets.section("night", phase.number):
        table = books.after(books.work(phase, table))
    with books.located():
        rows = books.resolver.ledger(table)
    if not rows:
        raise Refusal(f"The {books.file.rules.name} rules keep no ledger.")
    return rows


def ledger_csv(rows: Rows) -> str:
    """A spreadsheet would take a name like "=1+1" for a formula and "007" for a number, unless told that it is text."""

    def cell(key: str, value: str | int | float) -> str | int | float:
        is_name = key == columns[0] and isinstance(value, str)
        risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if risky or (is_name and NOT_TAKEN_FOR_TEXT.fullmatch(str(value))) else value

    columns = list(dict.fromkeys(key for row in rows for key in row))
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: cell(key, value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def ledger_text(rows: Rows) -> str:
    """A column for each holder would not fit a terminal, and nor would one for each balance: so, a line each."""
    lines = []
    for row in rows:
        (_, holder), *balances = row.items()
        held = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in balances if value != "")
        lines.append(f"{holder}\n    {held}\n")
    return "".join(lines)
