"""What the pages share: the desk behind them, and the way in which a form is carried out and answered."""

import re
import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import wraps
from urllib.parse import quote

from flask import Blueprint, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from votecount.books import Books
from votecount.desk.state import Desk
from votecount.desk.wording import in_desk_words
from votecount.errors import Refusal
from votecount.nights import open_books
from votecount.reports.report import Report
from votecount.scraper.post import ReadError
from votecount.session import Session
from votecount.sources import Request

MOST_REMEMBERED = 100


@dataclass(frozen=True)
class Answer:
    """What came of a form. It is shown on the page to which the browser is sent next, so a reload repeats nothing."""

    text: str = ""
    report: Report | None = None  # something to post
    goto: str = ""  # by default, the page that the form was on
    notes: Sequence[str] = ()
    links: Collection[str | None] = ()  # the posts' addresses, while there is no game to take them from
    error: str = ""
    form: str = ""
    typed: MultiDict[str, str] | None = None  # to put back into the form
    change: str = ""  # the time of what it recorded


@dataclass
class Form:
    """A form as a page draws it: with the page's values, or after a refusal with what was typed."""

    name: str
    error: str = ""
    typed: MultiDict[str, str] | None = field(default=None, repr=False)

    @classmethod
    def named(cls, name: str) -> "Form":
        answer: Answer = g.answer
        if answer.form != name:
            return cls(name)
        g.error_shown = True  # otherwise the frame shows it, as the form may be gone from the page
        return cls(name, answer.error, answer.typed)

    def values(self, key: str, default: Sequence[object] = ()) -> list[str]:
        return [str(value) for value in default] if self.typed is None else self.typed.getlist(key)

    def value(self, key: str, default: object = "") -> str:
        return next(iter(self.values(key, ["" if default is None else default])), "")


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def answers() -> dict[str, Answer]:
    found: dict[str, Answer] = current_app.extensions.setdefault("answers", {})
    return found


def telling() -> Request:
    """For a function that reads the game by itself. What it has to say is shown with the form's answer."""
    return desk().request._replace(tell=g.notes.append)


def session() -> Session:
    """The game as read, for a form that records something. What it has to say is shown with the answer."""
    own = copy(desk().reading().session)
    own.request = own.request._replace(tell=g.notes.append)
    return own


def books() -> Books:
    """They need no thread. But what a thread says of deaths and days counts here, as it will at dawn."""
    on_file = open_books(desk().request)
    with suppress(Refusal):
        return Books(on_file.file, desk().reading(look=False).session.game)
    return on_file


def text(key: str) -> str:
    return request.form.get(key, "").replace("\r\n", "\n").strip()


def lines(key: str) -> list[str]:
    return [line.strip() for line in text(key).split("\n") if line.strip()]


def whole(typed: str, label: str, least: int = 0) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", typed) or int(typed) < least:
        raise Refusal(f'{label}: "{typed}" is not a whole number' + (f", {least} or more." if least >= 0 else "."))
    return int(typed)


def amount(typed: str, label: str) -> float:
    if not re.fullmatch(r"[0-9]{1,5}([.,][0-9]{1,4})?", typed):
        raise Refusal(f'{label}: "{typed}" is not a number, such as 48 or 1.5.')
    return int(typed) if typed.isdecimal() else float(typed.replace(",", "."))


def asked(key: str) -> int | None:
    """A day or a night in the page's address."""
    return whole(request.args[key], key.title()) if request.args.get(key) else None


def action(page: Blueprint, rule: str) -> Callable[[Callable[..., str | Answer]], None]:
    """Register a form. Its function returns a sentence or an `Answer`, or raises `Refusal`."""

    def register(carry_out: Callable[..., str | Answer]) -> None:
        @page.post(rule)
        @wraps(carry_out)
        def posted(**parts: object) -> ResponseReturnValue:
            with desk().writing:
                answer = _answer(lambda: carry_out(**parts))
                if text("quietly"):  # the page's script sent it, and the page stays as it is
                    return (in_desk_words(answer.error), 409) if answer.error else ("", 204)
                return redirect(_remembered(answer), 303)

    return register


def _answer(carry_out: Callable[[], str | Answer]) -> Answer:
    g.notes = []
    try:
        before = desk().last_change()
        done = carry_out()
        after = desk().last_change()
    except (Refusal, ReadError) as error:
        return Answer(error=str(error), form=text("form"), typed=request.form.copy())
    except OSError as error:
        message = f"{error.filename or 'A file'} cannot be used: {error.strerror}."
        return Answer(error=message, form=text("form"), typed=request.form.copy())
    done = Answer(done) if isinstance(done, str) else done
    recorded = after is not None and (before is None or after > before)
    known = latest.notes if (latest := desk().latest) else ()
    notes = [note for note in dict.fromkeys(g.notes) if note not in known and not note.startswith("Recorded in ")]
    return replace(done, notes=[*done.notes, *notes], change=after[0] if after and recorded else "")


def _remembered(answer: Answer) -> str:
    """The address at which this answer is shown."""
    token, kept = secrets.token_hex(4), answers()
    kept[token] = answer
    if len(kept) > MOST_REMEMBERED:
        del kept[next(iter(kept))]
    back = text("back") if re.fullmatch(r"/[a-z/-]*\?[\w=&%:.+-]*", text("back"), re.ASCII) else ""
    if back.startswith("//") or not back:
        back = url_for("start.home")
    address, _, anchor = (answer.goto or back).partition("#")
    if not answer.goto and (answer.error or not (answer.notes or answer.report)):  # those two stand at the top
        anchor = text("form")
    return f"{address}&answer={token}" + (f"#{quote(anchor)}" if anchor else "")
