"""A new game's secrets.toml."""

from collections.abc import Sequence

from votecount.resolvers.power_gain.roles import POWERS

TEXT = """\
# Each night's orders go at the end of this file, like this. Everyone owes one.
#
#   [night.1.orders]
#   Ann = "Bob"                                    # the role's usual action; for a jailer, the prisoner
#   Ann = ["Bob", "Cy"]                            # switch Bob and Cy; make Bob target Cy;
#                                                  # or spy on or steal from Bob, and share with Cy
#   Ann = "none"                                   # stay at home
#   Ann = {{ action = "execute", target = "Bob" }}   # jail and execute
#   Ann = {{ action = "kill", target = "Bob" }}      # one of the Mafia, while no Mafioso lives
#   Ann = {{ action = "undouse", target = "Bob" }}
#   Ann = {{ action = "burn" }}
#   Ann = {{ action = "vest" }}

[draft]
# 1. Run `votecount night --night 0`. It draws the factions and writes each player's message.
#    To choose a faction yourself, type it: Town, Mafia, Neutral Killer or Neutral Benign.
# 2. Type each player's vote as their power: {first_powers},
#    {other_powers}.
# 3. Run `votecount deal`. It settles the draft and fills in [roles].
{draft}

[wills]
# A last will is shown when its writer dies. To delete one, delete its line.
#   Ann = "I checked Bob on night 1: Good."

[roles]
# Left to `votecount deal`. A role that you type here stands.
#   Ann = "Sheriff"
"""


def blank_secrets(players: Sequence[str]) -> str:
    import tomlkit  # slow to import, and a night does not need it

    draft = "\n".join(f'{tomlkit.key(player).as_string()} = {{ faction = "", power = "" }}' for player in players)
    return TEXT.format(first_powers=", ".join(POWERS[:4]), other_powers=", ".join(POWERS[4:]), draft=draft)
