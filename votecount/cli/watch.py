"""`watch`: keep counting, and speak up when the moderator is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from votecount.cli.options import with_output, with_sources
from votecount.cli.output import Output, say

if TYPE_CHECKING:
    from votecount.sources import Request


@click.command()
@with_sources
@click.option(
    "--every",
    "--interval",
    type=click.FloatRange(0, 86400, min_open=True),
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="The wait between two looks at the thread.",
)
@click.option("--until-decided", is_flag=True, help="Stop once the day's vote is locked or decided.")
@with_output
def watch(request: Request, every: float, until_decided: bool, output: Output) -> None:
    """Keep counting; speak up at a majority, a run-off, a doubt, a question or the deadline.

    The count is printed again whenever it changes. Ctrl+C stops it.
    """
    import sys
    from contextlib import suppress

    from votecount.watch import looks

    with suppress(KeyboardInterrupt):
        for look in looks(request, every):
            if look.report:
                output.write(look.report.render(output.format))
            for alert in look.alerts:
                say(alert)
            if look.alerts and sys.stderr.isatty():
                click.echo("\a", err=True, nl=False)
            if until_decided and look.decided:
                return
