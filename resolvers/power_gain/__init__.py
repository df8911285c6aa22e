"""Power Gain: players draft their roles, and each night follows a fixed order of operations (see `steps`)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from votecount.resolvers.dice import Dice
from votecount.resolvers.orders import require_roles
from votecount.resolvers.power_gain import draft, endings, steps, typed, wording
from votecount.resolvers.power_gain.actions import open_actions
from votecount.resolvers.power_gain.blank import blank_secrets
from votecount.resolvers.power_gain.roles import OTHER_NAMES, ROLES, role_of
from votecount.resolvers.power_gain.state import Carried
from votecount.resolvers.records import Action, Deal, Killed, Result, Table, Verdict, Win
from votecount.resolvers.resolver import Resolver


class PowerGain(Resolver):
    first_night = 0
    secret_keys = ("draft", "wills")

    def options(self, rules: str) -> Mapping[str, Any]:
        return {
            "benigns_delay_duel": False,
            "doctor_self_heal": False,
            "heal_stops_serial_murder": True,
            "jail_protects": False,
            "kidnapper_seen": True,
            "pyro_nights": 3,
            "reveal_roles": True,
        }

    def roles(self, rules: str) -> Mapping[str, str]:
        return {**{name: name for name in ROLES}, **OTHER_NAMES}

    def blank_secrets(self, rules: str, players: Sequence[str]) -> str:
        return blank_secrets(players)

    def deal(self, table: Table, dice: Dice) -> Deal:
        return draft.deal(table, dice)

    def actions(self, table: Table) -> Mapping[str, tuple[Action, ...]]:
        if table.number == 0:
            return {}
        require_roles(table)
        return open_actions(table)

    def briefing(self, table: Table, dice: Dice) -> Mapping[str, tuple[str, ...]]:
        return draft.briefing(table, dice) if table.number == 0 else {}

    def night(self, table: Table, dice: Dice) -> Result:
        if table.number == 0:
            return draft.night_zero(table, dice)
        require_roles(table)
        typed.wills(table)  # a faulty will is better found now than when somebody dies
        return steps.resolve(table, dice)

    def dusk(self, table: Table, verdict: Verdict, dice: Dice) -> Result:
        result = super().dusk(table, verdict, dice)
        left = set(table.living) - {death.player for death in result.deaths}
        jailers = ("Kidnapper",) if verdict.lynched else ("Kidnapper", "Jailor")
        jail = any(table.roles.get(player) in jailers for player in left)
        return replace(
            result,
            announcements=() if verdict.lynched else (wording.SKIPPED,),
            checklist=("Type tonight's jail orders now: `votecount night` then lists the chats.",) if jail else (),
        )

    def kill(self, table: Table, player: str, how: str, when: Literal["day", "night"] = "day") -> Killed:
        return endings.death(table, player, how)

    def ledger(self, table: Table) -> Sequence[Mapping[str, str | int | float]]:
        carried = Carried.into(table)
        burns = {fuse.victim: f"yes (burns on night {fuse.night})" for fuse in carried.fuses}
        return [
            {
                "player": table.name(player),
                "role": role_of(table, player).name,
                "vests": carried.vests_left(table, player),
                "doused": burns.get(player, "yes" if player in carried.doused else "no"),
            }
            for player in table.living
            if player in table.roles
        ]

    def winner(self, table: Table) -> Win | None:
        return endings.winner(table)


RESOLVER = PowerGain()
