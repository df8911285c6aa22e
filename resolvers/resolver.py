"""What each game's package provides, as `RESOLVER`. The defaults suit a game whose roles the program does not know."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Literal

from votecount.resolvers.dice import Dice
from votecount.resolvers.records import Action, Deal, Invalid, Killed, Problem, Result, Table, Verdict, Win


class Resolver:
    first_night = 1
    secret_keys: tuple[str, ...] = ()  # top-level keys of secrets.toml, beyond those that every game has
    night_keys: tuple[str, ...] = ()  # the same for a [night.N] table
    day_keys: tuple[str, ...] = ()  # and for a [day.N] table

    def options(self, rules: str) -> Mapping[str, Any]:
        """The keys that this game adds to [options], with their defaults. A typed value must be of the same type."""
        return {}

    def roles(self, rules: str) -> Mapping[str, str]:
        """Every accepted name of a role, and the name that the resolver uses. Empty accepts any text."""
        return {}

    def blank_secrets(self, rules: str, players: Sequence[str]) -> str:
        """The part of a new secrets.toml that follows `format` and `seed`. Its comments explain it."""
        return ""

    def deal(self, table: Table, dice: Dice) -> Deal:
        """Hand out roles and write the role messages. Roles already in `table.roles` stand."""
        raise Invalid(Problem((), f"The {table.rules} rules have no roles to deal. Name the game with --rules."))

    def actions(self, table: Table) -> Mapping[str, tuple[Action, ...]]:
        """What each player may order tonight, the usual action first."""
        return {}

    def briefing(self, table: Table, dice: Dice) -> Mapping[str, tuple[str, ...]]:
        """What each player must be told before they can send tonight's order."""
        return {}

    def night(self, table: Table, dice: Dice) -> Result:
        return Result(state=table.state)

    def dusk(self, table: Table, verdict: Verdict, dice: Dice) -> Result:
        """The end of a day: who dies of the vote and after it. Works with no roles dealt, revealing none."""
        lynched = [self.kill(table, player, "lynched") for player in verdict.lynched]
        forfeits = [self.kill(table, player, "removed") for player in verdict.forfeits]
        return Result(deaths=(*lynched, *forfeits), state=table.state)

    def kill(self, table: Table, player: str, how: str, when: Literal["day", "night"] = "day") -> Killed:
        """A death by the moderator's word, with what the game reveals of it."""
        said = table.word if how == "lynched" else how
        sentence = f"{table.name(player)} {'died' if said == 'died' else f'was {said}'}."
        return Killed(player, how, sentence, table.roles.get(player, ""))

    def followers(self, table: Table, player: str) -> tuple[str, ...]:
        """Who dies when this player dies, and returns when they are healed."""
        return ()

    def current_roles(self, table: Table) -> Mapping[str, str]:
        """Each slot's role after conversions and promotions."""
        return table.roles

    def ledger(self, table: Table) -> Sequence[Mapping[str, str | int | float]]:
        """The game's private books, a row for each holder, for games that keep any."""
        return ()

    def winner(self, table: Table) -> Win | None:
        """Asked after each dusk and each dawn, with the table as that phase left it."""
        return None


def resolver_for(package: str) -> Resolver:
    found: Resolver = import_module(f"votecount.resolvers.{package}").RESOLVER if package else Resolver()
    return found
