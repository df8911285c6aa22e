"""The commands that set a game up."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from votecount.cli.options import with_game, with_output, with_sources
from votecount.cli.output import Output, say

if TYPE_CHECKING:
    from votecount.sources import Request


@click.command()
@with_sources
@click.option(
    "--player", multiple=True, metavar="NAME", help="A player, where the thread does not list them. Repeat it."
)
@click.option("--moderator", multiple=True, metavar="NAME", help="A moderator, if not the thread's first poster.")
@with_output
def init(request: Request, player: tuple[str, ...], moderator: tuple[str, ...], output: Output) -> None:
    """Write game.toml from the thread.

    With --rules, it also writes secrets.toml where the game has secrets.
    """
    from votecount import setup

    written = [str(path) for path in setup.init(request, player, moderator)]
    command = "votecount turn" if request.game_file().rules.resolver == "bang" else "votecount"
    say(f"Wrote {' and '.join(written)}. Look it over; from now on, `{command}` in this folder follows the game.")
    output.done(written=written)


@click.command("add-thread")
@click.argument("link")
@click.option(
    "--day", type=click.IntRange(1), metavar="N", help="The day that it opens. [default: the one just opened]"
)
@with_game
def add_thread(link: str, day: int | None, request: Request) -> None:
    """Add the game's next thread, where each day has its own."""
    from votecount import rulings

    say(rulings.add_thread(request, link, day))


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@with_game
def templates(names: tuple[str, ...], request: Request) -> None:
    """Copy a post's template beside the game file, to change it.

    NAME is count (the default), close-day, day-open, history, lurkers, postgame or another post's.
    """
    from votecount import setup

    for path in setup.copy_templates(request, names or ("count",)):
        say(f"{path} is yours to change. Delete it to go back to the bundled one.")
