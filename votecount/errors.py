"""The one error that reaches the moderator."""


class Refusal(Exception):
    """The command cannot be carried out. The message names the cause and the cure."""
