"""A new secrets.toml, whose comments are enough to run the game from."""

import json
import textwrap
from collections.abc import Sequence

from votecount.resolvers.werewolf.cast import suggested
from votecount.resolvers.werewolf.theme import Theme

TEXT = """\
# Lovers are paired by `votecount deal`. To choose them yourself, take the # off this line:
# lovers = [[{one}, {other}]]
# A ghost who keeps their power when dead:
# ghost_powers = [{one}]

# `votecount deal` hands out the cast at random. Everyone left over is a plain villager.
# With nothing under [cast], it picks one to suit the number of players. For {size}, that is:
[cast]
{cast}
# The roles:
{roles}

# `votecount deal` fills this in. A role that you type here yourself stands.
[roles]
# {one} = "{seer}"

# Type each night's orders as they come in; `votecount night` shows what they would do.
# Night 1 follows day 1. To open the game with a night, call it night 0.
#
# [night.1.orders]
# {one} = {other}
#     A name is the role's usual action: a vote for the victim, a vision, a protection or a body to examine.
#     Any other action is named, and several go in a list. "none" stays at home.
# {one} = {{ action = "convert", target = {other} }}
# {one} = [{other}, {{ action = "extra-kill", target = {other} }}]
#     The others with a target are spy, witness, heal and poison. Two have none:
# {one} = {{ action = "divorce" }}
# {one} = {{ question = "Is the Seer alive?", answer = "yes" }}
"""


def blank_secrets(theme: Theme, players: Sequence[str]) -> str:
    one, other = (_quoted(name) for name in [*players, "Ann", "Bob"][:2])
    size = max(len(players), theme.fewest_players)
    return TEXT.format(
        one=one,
        other=other,
        size=size,
        cast="".join(f"# {_quoted(role)} = {count}\n" for role, count in suggested(theme, size).items()),
        roles=textwrap.fill(", ".join(theme.roles), 110, initial_indent="#   ", subsequent_indent="#   "),
        seer=theme.spellings()["Seer"],
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
