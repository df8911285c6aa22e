"""The program's entry point."""

import gc

from votecount.cli import main


def run() -> None:
    # A long thread is a great many small records with no cycles among them. Looking for cycles less often, and
    # not at all on the way out, saves a fifth of a recount.
    gc.set_threshold(100_000)
    try:
        main(prog_name="votecount")
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
