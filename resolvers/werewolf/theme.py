"""A theme is data: names, wording, options and a suggested cast, laid over the plain game's."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

THEMES = Path(__file__).parent / "themes"
PLAIN = "werewolf"
VILLAGE, WOLVES, VAMPIRES = "village", "wolves", "vampires"
MONSTERS = (WOLVES, VAMPIRES)  # in the order in which they take turns to hunt
A_MONSTER = "a monster"


@dataclass(frozen=True)
class Role:
    """The keys are explained in themes/werewolf.toml."""

    name: str
    side: str = VILLAGE
    powers: Sequence[str] = ()
    uses: Mapping[str, int] = field(default_factory=dict)
    mason: bool = False
    lover: str = ""
    also: Sequence[str] = ()
    about: str = ""


@dataclass(frozen=True)
class Side:
    plain: str
    race: str
    one: str  # "Ann is ..."
    many: str  # "... win"


@dataclass(frozen=True)
class Theme:
    roles: Mapping[str, Role] = field(default_factory=dict)
    sides: Mapping[str, Side] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    cast: Mapping[str, Sequence[int]] = field(default_factory=dict)
    fewest_players: int = 3

    def plain(self, side: str) -> Role:
        return self.roles[self.sides[side].plain]

    def spellings(self) -> dict[str, str]:
        """Every accepted name of a role. A role's own name comes before another's old one."""
        names = {other: role.name for role in self.roles.values() for other in role.also}
        names |= {name: name for name in self.roles}
        return names | {f"The {other}": name for other, name in names.items()}


@cache
def theme_of(rules: str) -> Theme:
    """The theme for a rule set: the plain game, unless a file has its name."""
    plain = _lay_over(Theme(), THEMES / f"{PLAIN}.toml")
    own = THEMES / f"{rules}.toml"
    return _lay_over(plain, own) if rules != PLAIN and own.exists() else plain


def _lay_over(base: Theme, path: Path) -> Theme:
    data = tomllib.loads(path.read_text("utf-8"))
    roles: dict[str, Role] = {}
    for old, role in base.roles.items():
        new = data.get("rename", {}).get(old, old)
        roles[new] = role if new == old else replace(role, name=new, also=(old, *role.also))
    for name, keys in data.get("roles", {}).items():
        start = replace(roles[keys.pop("like")], name=name, also=()) if "like" in keys else roles.get(name, Role(name))
        roles[name] = replace(start, **{**keys, "also": (*start.also, *keys.get("also", ()))})
    return Theme(
        roles,
        {**base.sides, **{name: Side(**keys) for name, keys in data.get("sides", {}).items()}},
        {**base.words, **data.get("words", {})},
        data.get("options", {}),
        data["cast"],
        data.get("fewest_players", base.fewest_players),
    )
