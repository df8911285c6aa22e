"""The command line: a thin face on the functions in `votecount`. A command's module is imported when it is run."""

import sys
from importlib import import_module
from typing import Any

import click

from votecount import __version__

COMMANDS = {  # name: module, in the order of --help
    "count": "reading",
    "demo": "reading",
    "history": "reading",
    "lurkers": "reading",
    "questions": "reading",
    "edits": "reading",
    "audit": "reading",
    "export": "reading",
    "init": "setup",
    "add-thread": "setup",
    "templates": "setup",
    "review": "review",
    "rule": "rulings",
    "replace": "rulings",
    "kill": "rulings",
    "revive": "rulings",
    "undo": "rulings",
    "deal": "phases",
    "close-day": "phases",
    "night": "phases",
    "day-open": "phases",
    "ledger": "phases",
    "postgame": "phases",
    "turn": "turn",
    "watch": "watch",
    "desk": "desk",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{COMMANDS[cmd_name]}"), cmd_name.replace("-", "_"))
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Whatever names no command is a count. Options may come before the command's name."""
        if args[:1] in (["--help"], ["-h"], ["--version"]):
            return super().parse_args(ctx, args)
        from votecount.cli.options import first_word

        at = first_word(args)
        if at is not None and args[at] in COMMANDS:
            return super().parse_args(ctx, [args[at], *args[:at], *args[at + 1 :]])
        if at is not None:
            _refuse_a_misspelt_command(args[at], ctx)
        return super().parse_args(ctx, ["count", *args])

    def invoke(self, ctx: click.Context) -> Any:
        from votecount.cli.output import say
        from votecount.errors import Refusal
        from votecount.scraper.post import ReadError

        try:
            return super().invoke(ctx)
        except (Refusal, ReadError) as error:
            say(f"Error: {error}")
        except KeyboardInterrupt:
            say("Stopped. Nothing is lost: run the command again to carry on.")
        except BrokenPipeError:
            raise
        except OSError as error:
            say(f"Error: {error.filename or 'A file'} cannot be used: {error.strerror}.")
        raise click.exceptions.Exit(1)


def _refuse_a_misspelt_command(word: str, ctx: click.Context) -> None:
    from pathlib import Path

    if word.replace("-", "").replace("_", "").isalpha() and len(word) < 30 and not Path(word).exists():
        from difflib import get_close_matches

        if near := get_close_matches(word.lower(), COMMANDS, n=1):
            raise click.UsageError(f'"{word}" is neither a command nor a file. Did you mean "{near[0]}"?', ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="votecount")
def main() -> None:
    """Count the votes in a Mafia or Werewolf thread, and run the game around them.

    \b
      votecount LINK     today's vote count, ready to paste
      votecount demo     the same, on a bundled game
      votecount desk     the whole game in your browser
    """
    for stream in (sys.stdout, sys.stderr):  # Windows would otherwise write a redirected stream in its legacy code page
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
