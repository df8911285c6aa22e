"""Mistakes in the two files, as data: the application finds each one's line, and reports them all in one run."""

from typing import Literal, NamedTuple

Path = tuple[str | int, ...]  # the keys that lead to a value in a TOML file


class Problem(NamedTuple):
    path: Path
    message: str  # the cause and the cure
    file: Literal["secrets", "game"] = "secrets"


class Invalid(Exception):
    """Nothing can be worked out until these are mended."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("; ".join(problem.message for problem in problems))
        self.problems = problems
