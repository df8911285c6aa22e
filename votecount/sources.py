"""Which game file and which threads a command is about, and the reading of those threads."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from votecount.errors import Refusal
from votecount.files.document import Document
from votecount.files.game_file import GameFile
from votecount.scraper import source
from votecount.scraper.post import Gap, Thread

GAME_FILE = Path("game.toml")
DEMO_PAGES = Path(__file__).parent / "demo"


class Request(NamedTuple):
    """What every command that reads a game is told."""

    sources: Sequence[str] = ()
    game: Path | None = None
    rules: str | None = None
    offline: bool = False
    fresh: bool = False
    delay: float | None = None
    cookies: Path | None = None
    user_agent: str | None = None
    document: Document | None = None  # stands in for the game file
    tell: Callable[[str], None] = lambda note: None  # gets each assumption and warning
    progress: Callable[[int, int], None] | None = None

    def game_file(self) -> GameFile:
        if self.document is not None:
            return GameFile.of(self.document, self.rules)
        file = GameFile.read(self.game or GAME_FILE, self.rules)
        if self.game and not file.document.exists:
            raise Refusal(f"There is no game file at {self.game}. `votecount init LINK -g {self.game}` writes one.")
        return file

    def existing_game_file(self) -> GameFile:
        file = self.game_file()
        if not file.document.exists:
            raise Refusal("There is no game.toml in this folder. `votecount init LINK` writes one from your thread.")
        return file

    def settings(self, file: GameFile) -> source.Settings:
        forum = {key: value for key, value in file.data.get("forum", {}).items() if key != "dialect"}
        home = os.environ.get("VOTECOUNT_HOME")
        return source.Settings(
            home=Path(home) if home else None,
            offline=self.offline,
            fresh=self.fresh,
            delay=self.delay,
            cookies=self.cookies,
            user_agent=self.user_agent or forum.pop("user_agent", None),
            timezone=file.zone,
            forum=forum,
            progress=self.progress,
            notify=self.tell,
        )


class Sources:
    """`groups` has the sources of each thread, in the game's order."""

    def __init__(self, request: Request) -> None:
        self.request, self.file = request, request.game_file()
        self.passed_over = False
        self._read: dict[tuple[str, ...], Thread] = {}
        self.groups = [[self.file.source(thread)] for thread in self.file.threads]
        if request.sources:
            self._choose(source.split(request.sources))
        elif not self.groups:
            where = f"{self.file.path} names no thread" if self.file.document.exists else "there is no game.toml here"
            raise Refusal(
                f"Which thread? No link was given, and {where}. Run `votecount LINK`, or try `votecount demo`."
            )

    def _choose(self, given: list[list[str]]) -> None:
        matches = [self._match(group) for group in given]
        if None not in matches:
            for index, group in zip(matches, given, strict=True):
                self.groups[index or 0] = group
            return
        self.groups = given
        if self.file.document.exists and not self.request.game:
            self.request.tell(
                f"{self.file.path} is not used: this is not one of its threads. If it is the same game, add "
                f"`-g {self.file.path}`, or run `votecount add-thread LINK`."
            )
            if self.file.zone or self.file.data.get("forum"):
                self._read.clear()
            self.passed_over, self.file = True, GameFile.of(Document(self.file.path), self.request.rules)

    def _match(self, group: list[str]) -> int | None:
        """Which of the game's threads this is. Saved pages, and links to posts, have to be read to tell."""
        settings = self.request.settings(self.file)

        def among_threads(address: str | None) -> int | None:
            same = (
                index for index, own in enumerate(self.groups) if source.same_thread(address or "", own[0], settings)
            )
            return next(same, None) if address else None

        found = among_threads(group[0])
        if found is None and any(source.is_link(own[0]) for own in self.groups):
            self._read[tuple(group)] = source.read(group, settings)
            found = among_threads(self._read[tuple(group)].url)
        return found

    def read(self, since: tuple[int, str] | None = None) -> list[Thread]:
        """Every thread. With `since`, a thread's index and a post's id in it, nothing before that post is needed."""
        settings = self.request.settings(self.file)
        threads = []
        for index, group in enumerate(self.groups):
            if since and index < since[0]:
                threads.append(Thread((), None, gaps=(Gap(0, 1, 1),)))
            else:
                first = since[1] if since and index == since[0] else None
                probed = self._read.get(tuple(group))
                threads.append(probed or source.read(group, settings, since=first))
        return threads

    def reread(self, index: int, post_id: str, since: tuple[int, str] | None) -> Thread:
        settings = self.request.settings(self.file)._replace(fresh=False)
        first = since[1] if since and index == since[0] else None
        return source.read(self.groups[index], settings, since=first, reread_from=post_id)
