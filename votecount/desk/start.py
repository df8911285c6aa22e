"""A new game: paste a link, pick the rules, confirm the roster."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from votecount import setup
from votecount.counting.rules import rule_names
from votecount.desk.web import Answer, action, desk, lines, text
from votecount.errors import Refusal
from votecount.files.document import Document
from votecount.scraper import source
from votecount.session import Session
from votecount.sources import Request

page = Blueprint("start", __name__)

RULES = {
    "majority": ("Majority", "The usual: a majority ends the day."),
    "plurality": ("Plurality", "The most votes at the deadline decide."),
    "power-gain": ("Power Gain", "Drafted roles; a majority locks the vote."),
    "werewolf": ("Werewolf", "Bold names, run-offs and a thread a day."),
    "salem": ("Salem", "Werewolf, among witches."),
    "revolting": ("The Americans Are Revolting", "Werewolf, in the Revolution."),
    "tombstone": ("Tombstone", "Werewolf, with a role for everyone."),
    "ether-crests": ("Ether Crests", "Tokens, cards and secret thresholds."),
    "tactical-chaos": ("Tactical Chaos", "Red and green targets, and curses."),
    "bang": ("Bang!", "The card game: turns, and no votes."),
}


def rule_choices() -> list[tuple[str, str, str]]:
    return [(name, *RULES.get(name, (name, ""))) for name in dict.fromkeys([*RULES, *rule_names()])]


@page.get("/")
def home() -> ResponseReturnValue:
    if desk().path.exists():
        return redirect(url_for("count.show" if desk().file().rules.vote_forms else "table.show"))
    given = desk().request
    link, rules = next(iter(given.sources), ""), given.rules or "majority"
    folder = desk().path.resolve().parent
    return render_template("start.html", choices=rule_choices(), link=link, rules=rules, folder=folder)


@page.get("/progress")
def progress() -> str:
    done, pages = desk().progress
    return f"Page {done} of {pages}…" if pages > 1 else ""


def _request() -> Request:
    if text("rules") not in rule_names():
        raise Refusal("Pick the rules that the game is played by.")
    link = text("link").strip('"')  # Windows copies a path in quotes
    return desk().request._replace(sources=[link] if link else [], rules=text("rules"))


@action(page, "/start/read")
def read() -> Answer:
    """Writes nothing: it fills in the roster for the moderator to confirm."""
    request, notes, links = _request(), list[str](), set[str | None]()
    found = MultiDict({"link": text("link"), "rules": text("rules")})
    if request.sources:
        request = request._replace(document=Document(desk().path), tell=notes.append)
        try:
            session = Session(request)
            session.report_assumptions()
            links = {post.url for post in session.timeline.posts}
            found.update({key: "\n".join(getattr(session.game, key)) for key in ("players", "moderators")})
        except Refusal:  # the thread was read, but holds no roster
            thread = source.read(request.sources, request._replace(offline=True).settings(request.game_file()))
            found["moderators"] = next((post.author for post in thread.posts), "")
            notes = ["Warning: no list of players was found in the thread. Type them in below."]
    return Answer(form="roster", typed=found, notes=notes, links=links, goto=url_for("start.home"))


@action(page, "/start/confirm")
def confirm() -> Answer:
    if len(lines("players")) < 2:
        raise Refusal("A game needs at least two players. Type one name on each line.")
    setup.init(_request(), lines("players"), lines("moderators"))
    desk().request = desk().request._replace(sources=(), rules=None)  # the file says both from now on
    rules = desk().file().rules
    under_way = desk().file().days and rules.vote_forms
    goto = "roles.show" if rules.resolver and not under_way else "count.show" if text("link") else "day.show"
    return Answer("The game is set up.", goto=url_for(goto))
