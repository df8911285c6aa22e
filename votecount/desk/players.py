"""The players: where each stands, the moderator's notes, and replacing, killing and reviving."""

from flask import Blueprint, Response, render_template

from votecount import orders, rulings
from votecount.books import Books, Phase
from votecount.desk.state import Reading
from votecount.desk.table import table_of
from votecount.desk.web import Answer, action, desk, session, text
from votecount.reports.status import Status, status
from votecount.session import Session

page = Blueprint("players", __name__)


def _status(reading: Reading) -> Status:
    return status(reading.session, reading.count, () if reading.count else table_of(reading).view.seats)


@page.get("/players")
def show() -> str:
    reading = desk().reading()
    game = reading.session.game
    books = Books(reading.session.file, game)
    with books.located():
        voting = books.roles and game.rules.vote_forms
        roles = books.resolver.current_roles(books.table(Phase(game.days[-1].number, "day"))) if voting else books.roles
    return render_template(
        "players.html",
        reading=reading,
        status=_status(reading),
        aliases=game.roster.aliases,
        roles=roles,
        notes=orders.by_slot(books, ["notes"]),
        wills=orders.by_slot(books, ["wills"]) if "wills" in books.resolver.secret_keys else None,
    )


@page.get("/players/public")
def public() -> Response:
    """One file for the players, made from the public record alone."""
    reading = desk().reading()
    html = render_template("status.html", status=_status(reading))
    return Response(html, headers={"Content-Disposition": "attachment; filename=status.html"})


def _post(game: Session) -> int | None:
    return game.place_of(text("post")) if text("post") else None


@action(page, "/players/note")
def note() -> str:
    game = session()
    books = Books(game.file, game.game)
    tables = {"notes": text("note"), **({"wills": text("will")} if "wills" in books.resolver.secret_keys else {})}
    return "Saved." if orders.save_notes(books, game.slot_named(text("player")), **tables) else "Nothing has changed."


@action(page, "/players/alias")
def alias() -> str:
    return rulings.add_alias(session(), text("player"), text("alias"))


@action(page, "/players/replace")
def replace() -> str:
    game = session()
    return rulings.replace_player(game, text("player"), text("newcomer"), _post(game))


@action(page, "/players/kill")
def kill() -> Answer:
    game = session()
    return Answer("The death is recorded.", rulings.kill(game, text("player"), text("how") or "killed", _post(game)))


@action(page, "/players/revive")
def revive() -> Answer:
    game = session()
    return Answer("The rescue is recorded.", rulings.revive(game, text("player"), _post(game)))
