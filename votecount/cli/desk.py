"""`desk`: the whole game in a browser."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from votecount.cli.options import with_sources
from votecount.cli.output import say

if TYPE_CHECKING:
    from votecount.sources import Request


@click.command()
@with_sources
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--demo", is_flag=True, help="Open a scratch copy of the bundled game.")
def desk(request: Request, port: int, no_browser: bool, demo: bool) -> None:
    """Run the whole game from a page in your browser.

    It works on the game in this folder, or starts one. Only this computer can reach the page.
    """
    import webbrowser

    from votecount.desk.server import Server, demo_game

    if demo and (request.game or request.sources):
        raise click.UsageError("--demo opens the bundled game: leave out the link and -g.")
    with ExitStack() as stack:
        if demo:
            request = stack.enter_context(demo_game(request))
        server = Server(request, port, demo=demo)
        click.echo(server.address)
        say("The desk is open at that address, which holds its key: do not share it. Ctrl+C closes the desk.")
        if not no_browser:
            webbrowser.open(server.address)
        server.run()
