"""The one error that reaches the moderator."""

from collections.abc import Collection


class Refusal(Exception):
    """The command cannot be carried out. The message names the cause and the cure."""


def listed(names: Collection[str], last: str = "and") -> str:
    *most, final = names or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final
