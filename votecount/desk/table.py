"""Bang!: the table as everyone sees it, the rulings that change it, and the hands."""

from typing import Any

from flask import Blueprint, render_template

from votecount import bang, rulings
from votecount.desk.state import Reading
from votecount.desk.web import action, desk, session, text, whole
from votecount.errors import Refusal
from votecount.reports.report import Report

page = Blueprint("table", __name__)

# Each ruling's label, and which of the form's controls it takes.
RULINGS = {
    "life": ("Set a player's life", ("player", "number")),
    "draw": ("A player draws cards", ("player", "number")),
    "give": ("Put a card in a hand", ("player", "card")),
    "take": ("Discard a player's card", ("player", "card")),
    "equip": ("Put a blue card in front of a player", ("player", "card")),
    "cancel": ("Cancel the oldest attack on a player", ("player",)),
    "begin": ("Stop waiting for an answer", ()),
    "end": ("End the present turn", ()),
    "allow": ("Let a post's plays stand", ("post",)),
    "read": ("Read other words in place of a post", ("post", "words")),
    "check": ("Give the result of a check", ("player", "outcome")),
    "store": ("Dealing by hand: a General Store's cards", ("words",)),
    "hand": ("Dealing by hand: the size of a hand", ("player", "number")),
    "role": ("With no secrets: a dead player's role", ("player", "words")),
}


def table_of(reading: Reading, *, mod: bool = False) -> Report:
    with desk().writing:  # cards that the thread has caused to be drawn are written down
        return bang.turn_report(reading.session, mod=mod)


@page.get("/table")
def show() -> str:
    reading = desk().reading()
    report = table_of(reading)
    return render_template("table.html", reading=reading, report=report, rulings=RULINGS, outcomes=list(bang.OUTCOMES))


@page.get("/hands")
def hands() -> str:
    reading = desk().reading()
    return render_template("hands.html", reading=reading, view=table_of(reading, mod=True).view)


@action(page, "/table")
def rule() -> str:
    verb = text("verb")
    if verb not in RULINGS:
        raise Refusal("Choose what to rule.")
    takes = RULINGS[verb][1]
    for key in takes:
        if not text(key) or (key == "outcome" and text(key) not in bang.OUTCOMES):
            raise Refusal(f"This ruling needs its {key}.")
    given = tuple(whole(text(key), "The number") if key == "number" else text(key) for key in takes)
    value: Any = True if not given else given[0] if verb == "store" else [given if given[1:] else given[0]]
    bang.settle(session(), bang.Wishes(**{verb: value}, after=text("after") or None))
    return "The ruling is recorded."


@action(page, "/table/doubt")
def settle() -> str:
    game = session()
    if text("allow"):
        bang.settle(game, bang.Wishes(allow=[text("post")]))
        return "The play stands."
    return rulings.rule(game, game.place_of(text("post")), "accept")
