"""Standard output holds only what may be pasted. Everything else goes to standard error."""

import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import click

if TYPE_CHECKING:
    from votecount.reports.report import Report
    from votecount.templates.views import ReviewItem

STYLES = {"Error": "red", "CHECK": "red", "Warning": "yellow", "Review": "yellow", "PRIVATE": "magenta"}
MOST_SHOWN = 8


def say(note: str) -> None:
    from votecount.templates.plain import printable

    label = re.match(r"\w*", note)
    click.secho(printable(note), err=True, fg=STYLES.get(label[0] if label else ""))


def interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


class Progress:
    """A bar for long reads, in a terminal only."""

    def __call__(self, done: int, pages: int) -> None:
        if pages > 3 and sys.stderr.isatty():
            filled = 30 * min(done, pages) // pages
            line = f"Reading [{'#' * filled:-<30}] page {done} of {pages}"
            click.echo(f"\r{' ' * len(line)}\r" if done >= pages else f"\r{line}", err=True, nl=False)


class Output(NamedTuple):
    format: str | None = None
    copy: bool = False
    strict: bool = False

    def show(self, report: "Report") -> None:
        """Print a report, then whatever in it awaits review: the last thing on the screen is what is noticed."""
        self.write(report.render(self.format))
        waiting = [item for item in getattr(report.view, "review", ()) if not getattr(item, "moot", False)]
        if report.template in ("count", "mod-count"):
            tell_doubts(waiting)
        if waiting and self.strict:
            raise click.exceptions.Exit(3)

    def done(self, **facts: object) -> None:
        """A command that has nothing to paste still answers a script that asks for JSON."""
        if self.format == "json":
            from votecount.templates.plain import as_json

            self.write(as_json(facts))

    def write(self, text: str) -> None:
        if self.copy:
            import pyperclip

            try:
                pyperclip.copy(text)
                say("Copied to the clipboard.")
            except pyperclip.PyperclipException:
                say("Warning: there is no clipboard to copy to. On Linux, install xclip or wl-clipboard.")
        click.echo(text, nl=False)


def tell_doubts(items: Sequence["ReviewItem"]) -> None:
    if not items:
        return
    say("")
    for item in items[:MOST_SHOWN]:
        words = f' "{item.text}"' if item.text else ""
        taken = "counted, but " if item.counted else "not counted: " if item.kind != "run-off" else ""
        link = f" {item.post.url}" if item.post.url else ""
        say(f"Review: post {item.post.number}, {item.voter}{words} — {taken}{item.reason}.{link}")
    if len(items) > MOST_SHOWN:
        say(f"Review: and {len(items) - MOST_SHOWN} more.")
    if decisive := list(dict.fromkeys(str(item.post.number) for item in items if item.decisive)):
        which = f"post{'s' * (len(decisive) > 1)} {', '.join(decisive)}"
        say(f"CHECK BEFORE POSTING: {which} could change the result of the day. `votecount review` settles it.")
    else:
        say("`votecount review` settles these, one key each.")
