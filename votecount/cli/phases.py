"""The commands that move the game on: the deal, the day's end, the night, the dawn and the end of it all."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from votecount.cli.options import with_game, with_output, with_sources
from votecount.cli.output import Output, interactive, say

if TYPE_CHECKING:
    from votecount.sources import Request

PRIVATE = "PRIVATE: this is for your eyes alone. Do not post it."
which_day = click.option("--day", type=click.IntRange(1, 999), metavar="N", help="Which day.")
which_night = click.option(
    "--night", "number", type=click.IntRange(0, 999), metavar="N", help="[default: the current one]"
)


@click.command()
@with_game
@with_output
def deal(request: Request, output: Output) -> None:
    """Hand out the roles, and write each player's role message."""
    from votecount import nights

    output.show(nights.deal(request))


@click.command("close-day")
@with_sources
@which_day
@click.option("--as-of", metavar="POST|TIME", help="End the day just after that post, or at that time.")
@click.option("--force", is_flag=True, help="Close it as counted, though a doubt could change the result.")
@click.option("--lynch", multiple=True, metavar="NAME", help="Overrule the vote: this player is lynched.")
@click.option("--no-lynch", is_flag=True, help="Overrule the vote: nobody is lynched.")
@click.option("--stay", is_flag=True, help="A Judge cancels today's lynch.")
@click.option("--tie-break", metavar="NAME", help="If the vote is tied, this player is lynched.")
@click.option("--excuse", multiple=True, metavar="NAME", help="No penalty for this player today.")
@with_output
def close_day(request: Request, output: Output, **wishes: Any) -> None:
    """Read the day again, decide it, record it, and print its closing post."""
    from votecount import closing

    if wishes["lynch"] and wishes["no_lynch"]:
        raise click.UsageError("--lynch and --no-lynch contradict each other: give one.")
    output.show(closing.close_day(request, closing.Closing(**wishes)))


@click.command()
@with_game
@which_night
@with_output
def night(request: Request, number: int | None, output: Output) -> None:
    """Show what tonight's orders would do. Records nothing."""
    from votecount import nights

    report = nights.night(request, number)
    output.show(report)
    if output.strict and (report.view.illegal or report.view.missing):
        raise click.exceptions.Exit(3)


@click.command("day-open")
@with_sources
@which_day
@click.option("--died", multiple=True, metavar="NAME[=HOW]", help="A death in the night, by your word. Repeat it.")
@click.option("--by-hand", is_flag=True, help="Do not resolve the orders in secrets.toml.")
@click.option("--deadline", metavar="TIME", help='The day\'s end, such as "2027-01-09 20:00 UTC".')
@click.option(
    "--hours",
    type=click.FloatRange(0, 9999, min_open=True),
    metavar="N",
    help="The day's length, from its opening post.",
)
@click.option("--flavour", metavar="TEXT", help="Your own story, to head the post.")
@click.option(
    "--flavour-file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="The same, from a file."
)
@with_output
def day_open(request: Request, flavour_file: Path | None, output: Output, **wishes: Any) -> None:
    """Record the night, open the next day, and print its opening post."""
    from votecount import opening
    from votecount.files.document import decode

    if flavour_file:
        wishes["flavour"] = decode(flavour_file.read_bytes(), flavour_file)

    def confirm() -> bool:
        return not interactive() or click.confirm("Record the night all the same?", err=True)

    output.show(opening.open_day(request, opening.Opening(**wishes), confirm))


@click.command()
@with_game
@which_night
@click.option("--format", "form", type=click.Choice(["text", "csv", "json"], case_sensitive=False), default="text")
def ledger(request: Request, number: int | None, form: str) -> None:
    """Ether Crests: every player's balances."""
    from votecount import nights
    from votecount.templates.plain import as_json, printable

    rows = nights.ledger(request, number)
    say(PRIVATE)
    write = {"text": nights.ledger_text, "csv": nights.ledger_csv, "json": as_json}[form]
    click.echo(printable(write(rows)), nl=False)


@click.command()
@with_sources
@click.option("--winner", multiple=True, metavar="NAME", help="A winner, by your word. Repeat it.")
@click.option("--force", is_flag=True, help="Reveal everything, though the game is not decided.")
@with_output
def postgame(request: Request, winner: tuple[str, ...], force: bool, output: Output) -> None:
    """The winners, the roles, the nights and each day's final count."""
    from votecount.reports.postgame import postgame_report

    output.show(postgame_report(request, winner, force))
