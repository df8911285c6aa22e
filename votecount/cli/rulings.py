"""The commands that write the moderator's word into the game file."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from votecount.cli.options import with_game, with_output, with_sources
from votecount.cli.output import Output, say

if TYPE_CHECKING:
    from votecount.rulings import Answer
    from votecount.sources import Request

UNDO = "`votecount undo` takes it back."
at_post = click.option("--post", metavar="POST", help="From which post it holds.")


@click.command()
@click.argument("post")
@with_sources
@click.option(
    "--vote", multiple=True, metavar="NAME", help="It is a vote for this player. Repeat it for several ballots."
)
@click.option("--no-lynch", is_flag=True, help="It is a vote to lynch nobody.")
@click.option("--unvote", is_flag=True, help="It is an unvote.")
@click.option("--abstain", is_flag=True, help="It is an abstention.")
@click.option("--ignore", is_flag=True, help="It holds no vote.")
@click.option("--accept", is_flag=True, help="It was read rightly: do not ask again.")
@click.option("--once", is_flag=True, help="Do not make its nickname an alias.")
@click.option("--day", type=click.IntRange(1), metavar="N", help="Which day's thread the number belongs to.")
@with_output
def rule(
    post: str, request: Request, vote: tuple[str, ...], once: bool, day: int | None, output: Output, **flags: bool
) -> None:
    """Settle what a post means.

    POST is its number, a link to it, or id:98765.
    """
    from votecount import rulings
    from votecount.session import Session

    answers: dict[Answer, bool] = {"vote": bool(vote), "no-lynch": flags["no_lynch"], "unvote": flags["unvote"]}
    answers |= {"abstain": flags["abstain"], "ignore": flags["ignore"], "accept": flags["accept"]}
    given = [answer for answer, chosen in answers.items() if chosen]
    if len(given) != 1:
        raise click.UsageError("Give one of --vote NAME, --no-lynch, --unvote, --abstain, --ignore and --accept.")
    if "://" in post and not request.sources and not request.game_file().threads:
        request = request._replace(sources=[post])
    session = Session(request)
    said = rulings.rule(session, session.place_of(post, day), given[0], vote, alias=not once)
    say(f"{said} {UNDO}")
    output.done(recorded=said)


@click.command()
@click.argument("player")
@click.argument("newcomer")
@with_sources
@at_post
def replace(player: str, newcomer: str, request: Request, post: str | None) -> None:
    """Record that NEWCOMER takes over PLAYER's slot."""
    from votecount import rulings
    from votecount.session import Session

    session = Session(request)
    say(f"{rulings.replace_player(session, player, newcomer, session.place_of(post) if post else None)} {UNDO}")


@click.command()
@click.argument("player")
@with_sources
@at_post
@click.option("--how", default="killed", show_default=True, help="One word: shot, modkilled, ...")
@with_output
def kill(player: str, request: Request, post: str | None, how: str, output: Output) -> None:
    """Record a death in mid-day, and print its announcement."""
    from votecount import rulings
    from votecount.session import Session

    session = Session(request)
    report = rulings.kill(session, player, how, session.place_of(post) if post else None)
    say(f"Recorded in {session.file.path}. {UNDO}")
    output.show(report)


@click.command()
@click.argument("player")
@with_sources
@at_post
@with_output
def revive(player: str, request: Request, post: str | None, output: Output) -> None:
    """Record a Healer's rescue, and print its announcement."""
    from votecount import rulings
    from votecount.session import Session

    session = Session(request)
    report = rulings.revive(session, player, session.place_of(post) if post else None)
    say(f"Recorded in {session.file.path}. {UNDO}")
    output.show(report)


@click.command()
@with_game
@with_output
def undo(request: Request, output: Output) -> None:
    """Take back the last thing recorded."""
    from votecount import recording

    did = recording.undo(request)
    say(f"Taken back: {did}.")
    output.done(undone=did)
