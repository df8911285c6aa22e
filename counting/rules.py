"""A rule set is data: each file in `rule_sets` sets some of these options, and a game file may set more."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

RULE_SETS = Path(__file__).parent / "rule_sets"

# [vote]Ann[/vote]; bold "Vote: Ann"; ##vote Ann; a bold name alone; a line "vote: Ann" with no formatting
VoteForm = Literal["tag", "bold", "hash", "name", "plain"]
Penalty = Literal["warning", "phantom", "death"]


@dataclass(frozen=True)
class Rules:
    name: str = "majority"
    resolver: str = ""  # the package in `resolvers` that knows this game's roles
    word: str = "lynch"

    # What is a vote
    vote_forms: tuple[VoteForm, ...] = ("tag", "bold", "hash")
    no_lynch: bool = True
    unvote_first: bool = False
    retract_by_edit: bool = False
    several_ballots: bool = False
    null_vote: Literal["none", "abstain", "no-lynch"] = "none"
    abstentions: int = 0

    # What ends a day
    at_majority: Literal["end", "lock", "nothing"] = "end"
    half_can_skip: bool = False
    extras_in_majority: bool = True
    day_hours: float = 0
    run_off_after_hours: float = 0
    run_off_hours: float = 24
    at_deadline: Literal["no-lynch", "plurality", "thresholds"] = "no-lynch"
    tie: Literal["random", "all", "none", "extend"] = "random"
    secret_totals: bool = False
    curse_days: int = 0

    # Conduct
    missed_votes: tuple[Penalty, ...] = ()
    post_minimum: int = 1
    prod_hours: float = 0
    newcomer_hours: float = 24
    edits_allowed: bool = True

    @property
    def word_past(self) -> str:
        """ "lynched", "eliminated", "voted out"."""
        verb, *rest = self.word.split() or ["lynch"]
        return " ".join([verb + ("d" if verb.endswith("e") else "ed"), *rest])

    @property
    def word_noun(self) -> str:
        """ "lynch", "elimination", "banishment"."""
        if self.word.endswith(("ate", "ute")):
            return self.word[:-1] + "ion"
        return {"banish": "banishment", "jail": "jailing", "hang": "hanging"}.get(self.word, self.word)


def rule_names() -> list[str]:
    return sorted(path.stem for path in RULE_SETS.glob("*.toml"))


@cache
def rule_set(name: str) -> Rules:
    """The bundled rule set of that name. A file may build on another with `extends`."""
    if name == Rules.name:  # its file sets nothing
        return Rules()
    import tomllib

    options = tomllib.loads((RULE_SETS / f"{name}.toml").read_text("utf-8"))
    base = rule_set(options.pop("extends")) if "extends" in options else Rules()
    options = {key: tuple(value) if isinstance(value, list) else value for key, value in options.items()}
    return replace(base, name=name, **options)
