"""Werewolf and its themes. Start with `night.STEPS`; the roles are data, in `themes`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Literal

from votecount.resolvers.dice import Dice
from votecount.resolvers.orders import require_roles
from votecount.resolvers.records import Action, Deal, Killed, Result, Table, Verdict, Win
from votecount.resolvers.resolver import Resolver
from votecount.resolvers.werewolf import blank, choices, deal, deaths, dusk, endings, night
from votecount.resolvers.werewolf.options import Options
from votecount.resolvers.werewolf.theme import theme_of
from votecount.resolvers.werewolf.village import Village


class Werewolf(Resolver):
    first_night = 0
    secret_keys = ("lovers", "cast", "ghost_powers")

    def options(self, rules: str) -> Mapping[str, Any]:
        return {**asdict(Options()), **theme_of(rules).options}

    def roles(self, rules: str) -> Mapping[str, str]:
        return theme_of(rules).spellings()

    def blank_secrets(self, rules: str, players: Sequence[str]) -> str:
        return blank.blank_secrets(theme_of(rules), players)

    def deal(self, table: Table, dice: Dice) -> Deal:
        return deal.deal(Village.at(table), dice)

    def actions(self, table: Table) -> Mapping[str, tuple[Action, ...]]:
        return choices.actions(Village.at(table))

    def night(self, table: Table, dice: Dice) -> Result:
        if table.number == 0 and not table.section("night"):
            return Result(warnings=("There is no [night.0.orders] in secrets.toml, so the game opens with day 1.",))
        if table.roles:
            return night.resolve(Village.at(table), dice)
        if table.section("night").get("orders"):
            require_roles(table)
        return super().night(table, dice)

    def dusk(self, table: Table, verdict: Verdict, dice: Dice) -> Result:
        return dusk.resolve(Village.at(table), verdict)

    def kill(self, table: Table, player: str, how: str, when: Literal["day", "night"] = "day") -> Killed:
        return deaths.death(Village.at(table), player, how, when)

    def followers(self, table: Table, player: str) -> tuple[str, ...]:
        """The living for a living player, and the dead for a dead one."""
        alive = player in table.living
        return tuple(lover for lover in Village.at(table).bound(player) if (lover in table.living) == alive)

    def current_roles(self, table: Table) -> Mapping[str, str]:
        village = Village.at(table)
        return {
            player: village.role(player).name for player in village.seated([*table.roles, *village.memory.converted])
        }

    def winner(self, table: Table) -> Win | None:
        return endings.winner(Village.at(table))


RESOLVER = Werewolf()
