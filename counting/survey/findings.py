"""What a survey hands back."""

from typing import NamedTuple

from votecount.counting.game import Game


class Finding(NamedTuple):
    text: str  # a whole sentence for the moderator
    at: int | None = None  # the post to link


class Survey(NamedTuple):
    game: Game
    assumed: tuple[Finding, ...] = ()  # what was read from the thread rather than from the game file
    warnings: tuple[Finding, ...] = ()  # evidence that does not add up, and could make the current count wrong


class SurveyError(Exception):
    """There is no game to be found in the posts. The message names the cause and the cure."""
