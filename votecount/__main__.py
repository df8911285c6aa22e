"""The program's entry point."""

import atexit
import gc
import os
import sys

from votecount.cli import main


def run() -> None:
    # A long thread is a great many small records with no cycles among them. Looking for cycles less often, and
    # leaving without taking the interpreter apart, saves a fifth of a recount.
    gc.set_threshold(500_000)
    try:
        main(prog_name="votecount")
    except SystemExit as leaving:
        if not isinstance(leaving.code, int):
            raise
        atexit._run_exitfuncs()  # among them, closing the archive
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(leaving.code)


if __name__ == "__main__":
    run()
