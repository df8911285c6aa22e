"""Reads from the thread whatever the game file leaves out.

The readers (`tallies`, `lists`, `phases`, `obituaries`, `handovers`) each look for one thing in a moderator's post,
and `bulletins` puts every such post through them all. `days`, `cast` and `deaths` then settle one question each, by
adding up that evidence and the players' own `activity` with the figures in `weights`.
"""

from collections.abc import Sequence
from dataclasses import replace

from votecount.counting.game import Game
from votecount.counting.survey import report
from votecount.counting.survey.cast import find_cast
from votecount.counting.survey.days import find_days
from votecount.counting.survey.deaths import with_deaths
from votecount.counting.survey.declarations import with_declarations
from votecount.counting.survey.dossier import gather
from votecount.counting.survey.findings import Finding, Survey, SurveyError
from votecount.scraper.post import Post

__all__ = ["Finding", "Survey", "SurveyError", "survey"]


def survey(stated: Game, posts: Sequence[Post], thread_starts: Sequence[int] = (0,)) -> Survey:
    """Complete `stated` from the posts, changing nothing that it says.

    `thread_starts` are the places of each thread's first post. Where `stated` has the players and the moderators,
    the posts may begin at the closing post of the last recorded day.
    """
    if not posts:
        raise SurveyError("The thread has no posts. Check the link.")
    dossier = gather(stated, posts, thread_starts)
    calendar = find_days(dossier)
    cast = find_cast(dossier, calendar)
    if not stated.players and len(cast.players) < 2:
        raise SurveyError(
            "No game was found in this thread: it has no list of players, and nobody is playing yet. "
            'Check the link, or name the players in game.toml: players = ["Ann", "Bob", "Cy"]'
        )
    game = replace(stated, moderators=dossier.moderators, players=cast.players, replacements=cast.replacements)
    game = replace(game, accounts=cast.accounts, days=calendar.days)
    if stated.rules.vote_forms:
        game = with_deaths(dossier, with_declarations(dossier, game))
    assumed = report.assumptions(dossier, game, cast)
    return Survey(game, tuple(assumed), tuple(report.warnings(dossier, game, cast, calendar)))
