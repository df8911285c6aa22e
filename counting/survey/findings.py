"""What a survey hands back."""

from dataclasses import dataclass

from votecount.counting.game import Game


@dataclass(frozen=True)
class Finding:
    text: str  # a whole sentence for the moderator
    at: int | None = None  # the post to link


@dataclass(frozen=True)
class Survey:
    game: Game
    assumed: tuple[Finding, ...] = ()  # what was read from the thread rather than from the game file
    warnings: tuple[Finding, ...] = ()  # evidence that does not add up, and could make the current count wrong


class SurveyError(Exception):
    """There is no game to be found in the posts. The message names the cause and the cure."""
