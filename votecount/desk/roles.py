"""The deal: the choices before it, and the role messages after it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, g, render_template, request, url_for

from votecount import nights, orders
from votecount.books import Books, Phase
from votecount.desk.letters import keeping_ticks_true, letters
from votecount.desk.web import Answer, action, amount, books, telling, text, whole
from votecount.errors import Refusal
from votecount.resolvers.bang.setup import read_setup
from votecount.resolvers.ether_crests.start import SUGGESTED
from votecount.resolvers.power_gain.roles import FACTIONS, POWERS
from votecount.resolvers.records import Deal, Invalid, Table
from votecount.resolvers.werewolf.cast import suggested
from votecount.resolvers.werewolf.theme import theme_of

page = Blueprint("roles", __name__)

FIRST = Phase(0, "night")


def _columns(game: Books) -> dict[str, dict[str, Any]]:
    """What is chosen for each player: the choices on offer, and each slot's choice so far."""
    roles = list(dict.fromkeys(game.resolver.roles(game.file.rules.name).values()))
    columns = {"role": {"offered": roles, "chosen": game.roles, "blank": "Drawn in the deal"}}
    if "draft" in game.resolver.secret_keys and len(game.roles) < len(game.game.players):
        draft = orders.by_slot(game, ["draft"])
        draft = {slot: line if isinstance(line, dict) else {"power": line} for slot, line in draft.items()}
        for key, offered, blank in (("power", POWERS, "No vote yet"), ("faction", FACTIONS, "As drawn")):
            chosen = {slot: line.get(key, "") for slot, line in draft.items()}
            columns = {key: {"offered": offered, "chosen": chosen, "blank": blank}, **columns}
    if game.file.rules.resolver == "bang" and game.roles:
        with game.located():
            setup = read_setup(game.file.data, game.game.roster)
        chosen = {slot: character.name for slot, character in setup.characters.items()}
        columns["character"] = {"offered": list(setup.pool), "chosen": chosen, "blank": "Not chosen yet"}
    return columns


def _figures(game: Books) -> dict[str, dict[str, tuple[Any, Any, str]]]:
    """The game's tables of numbers: for each key, what is typed, what holds otherwise, and what it means."""
    typed = {key: orders.section_at(game, [key]) for key in ("cast", "start")}
    if "cast" in game.resolver.secret_keys and len(game.roles) < len(game.game.players):
        theme = theme_of(game.file.rules.name)
        usual = suggested(theme, len(game.game.players))
        cast = dict.fromkeys([*theme.roles, *typed["cast"]])
        return {"cast": {role: (typed["cast"].get(role, ""), usual[role], "") for role in cast}}
    if "start" in game.resolver.secret_keys and "record" not in game.secrets.section("night", 0):
        return {"start": {key: (typed["start"].get(key, ""), *usual) for key, usual in SUGGESTED.items()}}
    return {}


def _dealt(game: Books, table: Table) -> Deal:
    """The deal again, from the seed and the recorded draws. Nothing is written."""
    if "draft" in game.resolver.secret_keys:
        with suppress(Invalid):  # only a deal from the start says what became of each player's vote
            afresh = game.resolver.deal(replace(table, roles={}), game.dice("deal"))
            if afresh.roles == game.roles:
                return afresh
    with game.located():
        return game.resolver.deal(table, game.dice("deal"))


@page.get("/roles")
def show() -> str:
    game = books()
    table, complete = game.table(FIRST), len(game.roles) == len(game.game.players)
    deal, briefings, refusal = None, {}, ""
    try:
        if complete:
            deal = _dealt(game, table)
        elif "draft" in game.resolver.secret_keys:
            with game.located():
                briefings = dict(game.resolver.briefing(table, game.dice(*FIRST.keys)))
    except Refusal as error:
        refusal = str(error)
    return render_template(
        "roles.html",
        table=table,
        columns=_columns(game),
        figures=_figures(game),
        deal=deal,
        refusal=refusal,
        unfinished=not complete or (game.file.rules.resolver == "bang" and "cards" not in game.secrets.data),
        briefings=letters(game, briefings, *FIRST.keys, "briefed"),
        messages=letters(game, deal.messages if deal else {}, "deal", "sent"),
    )


def _changed(name: str) -> bool:
    """Only what was changed on the page is written, so that a stale page overwrites nothing."""
    return name in request.form and text(name) != text(f"was-{name}")


def _save_choices(game: Books) -> bool:
    columns = _columns(game)
    lines: dict[str, dict[str, Any]] = {"roles": {}, "draft": {}, "characters": {}}
    for index, slot in enumerate(game.game.players):
        changed = {key: text(f"{key}-{index}") for key in columns if _changed(f"{key}-{index}")}
        for key, choice in changed.items():
            if choice and choice not in columns[key]["offered"]:
                raise Refusal(f'"{choice}" is not a {key} in this game.')
            if key in ("faction", "power"):
                lines["draft"][slot] = {one: text(f"{one}-{index}") for one in ("faction", "power")}
            else:
                lines[f"{key}s"][slot] = choice
    values: dict[tuple[str, ...], Any] = {}
    for name, figures in _figures(game).items():
        for key in figures:
            if _changed(f"{name}-{key}"):
                typed, read = text(f"{name}-{key}"), whole if name == "cast" else amount
                values[name, key] = read(typed, key) if typed else None
    return orders.save_choices(game, lines, values)


@action(page, "/roles")
def save() -> Answer:
    with keeping_ticks_true(lambda game: _dealt(game, game.table(FIRST)).messages, "deal", "sent"):
        saved = _save_choices(books())
        if not text("deal"):
            return Answer("The choices are saved." if saved else "Nothing has changed.")
        g.notes += [f"Warning: {warning}" for warning in nights.deal(telling()).view.warnings]
    return Answer("Dealt.", goto=url_for("roles.show"))
