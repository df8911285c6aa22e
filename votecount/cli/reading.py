"""The commands that read the thread and change nothing."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from votecount.cli.options import with_game, with_output, with_scope, with_sources
from votecount.cli.output import Output, say

if TYPE_CHECKING:
    from votecount.session import Scope
    from votecount.sources import Request


@click.command()
@with_sources
@with_scope
@click.option("--mod", is_flag=True, help="Your private view, with the secrets applied. Not for posting.")
@with_output
def count(request: Request, scope: Scope, mod: bool, output: Output) -> None:
    """The vote count, ready to paste (the default).

    SOURCE is a link to any page or post of the thread, saved pages, or an export. With none, the threads in
    game.toml are read.
    """
    from votecount.reports.count import count_report
    from votecount.session import Session

    session = Session(request, current_day_only=scope.day is None and scope.as_of is None and not mod)
    if mod:
        from votecount.reports.private import mod_count_report

        say("PRIVATE: this view holds secrets. Do not post it.")
        output.show(mod_count_report(session, scope))
    else:
        output.show(count_report(session, scope))


@click.command()
@with_game
@with_scope
@with_output
def demo(request: Request, scope: Scope, output: Output) -> None:
    """Count a bundled game, with no network."""
    from votecount.files.document import Document
    from votecount.reports.count import count_report
    from votecount.session import Session
    from votecount.sources import DEMO_PAGES, GAME_FILE

    say("This is an invented game, read from saved forum pages. For your own, run `votecount LINK`.")
    request = request._replace(sources=[str(DEMO_PAGES)], document=None if request.game else Document(GAME_FILE))
    output.show(count_report(Session(request), scope))


@click.command()
@with_sources
@with_scope
@click.option("--by", type=click.Choice(["day", "voter", "target"]), default="day", help="How to group the votes.")
@click.option("--voter", metavar="NAME", help="Only this player's votes.")
@click.option("--target", metavar="NAME", help="Only the votes on this player.")
@click.option("--svg", type=click.Path(dir_okay=False, path_type=Path), help="Also write the day's chart to this file.")
@with_output
def history(
    request: Request, scope: Scope, by: str, voter: str | None, target: str | None, svg: Path | None, output: Output
) -> None:
    """Every vote, in order."""
    from votecount.reports.count import history_report
    from votecount.session import Session

    session = Session(request)
    report = history_report(session, scope, by, voter, target)
    if svg:
        from votecount.reports.chart import chart_svg

        svg.write_text(chart_svg(session, session.count(scope)), "utf-8")
        say(f"Wrote {svg}.")
    output.show(report)


@click.command()
@with_sources
@with_scope
@click.option("--prods", is_flag=True, help="Print a message to send to each lurker.")
@with_output
def lurkers(request: Request, scope: Scope, prods: bool, output: Output) -> None:
    """Who has posted too little today."""
    from votecount.reports.conduct import lurkers_report
    from votecount.session import Session

    report = lurkers_report(Session(request), scope, prods)
    output.show(report)
    if report.view.lurkers and not prods:
        say("Add --prods for a message to send to each.")


@click.command()
@with_sources
@with_scope
@with_output
def questions(request: Request, scope: Scope, output: Output) -> None:
    """Questions in green, and which await your answer."""
    from votecount.reports.conduct import questions_report
    from votecount.session import Session

    output.show(questions_report(Session(request), scope))


@click.command()
@with_sources
@with_scope
@with_output
def edits(request: Request, scope: Scope, output: Output) -> None:
    """Edited and deleted posts, and whether a vote changed."""
    from votecount.reports.conduct import edits_report
    from votecount.session import Session

    output.show(edits_report(Session(request), scope))


@click.command()
@with_sources
@with_scope
@with_output
def audit(request: Request, scope: Scope, output: Output) -> None:
    """Check the counts that you posted against the thread."""
    from votecount.reports.conduct import audit_report
    from votecount.session import Session

    report = audit_report(Session(request), scope)
    output.show(report)
    if output.strict and report.view.slips:
        raise click.exceptions.Exit(3)


@click.command()
@with_sources
@with_output
def export(request: Request, output: Output) -> None:
    """The posts, as JSON Lines."""
    from votecount.coverage import missing_pages
    from votecount.scraper.source import export_lines
    from votecount.sources import Sources

    threads = Sources(request).read()
    for thread in threads:
        for note in [*thread.notes, *(f"Warning: {missing_pages(gap)}." for gap in thread.gaps)]:
            say(note)
    output.write("".join(f"{line.rstrip()}\n" for thread in threads for line in export_lines(thread)))
