"""The thread as last read. Every tab shares it, so the forum is asked no more often for ten tabs than for one."""

import threading
import time
from dataclasses import dataclass
from pathlib import Path

from votecount.counting.count import Count
from votecount.errors import Refusal
from votecount.files.document import Document
from votecount.files.game_file import SECRETS_FILE, GameFile
from votecount.files.save import last_change
from votecount.scraper.post import ReadError
from votecount.scraper.source import is_link
from votecount.session import Session
from votecount.sources import GAME_FILE, Request
from votecount.watch import wait_after

FORUM_WAIT = 60  # seconds between two reads of somebody else's forum
SHORT_WAIT = 3  # of one's own server or of files, and between two presses of "Check now"


class _Session(Session):
    """The desk shows what holds now, not what is news, so nothing is left out for having been told before."""

    def tell(self, note: str) -> None:
        self.request.tell(note)


@dataclass(frozen=True)
class Reading:
    session: Session  # it never reaches the forum, so any page may count with it
    count: Count | None  # the current day's; None in a game where nobody votes
    notes: tuple[str, ...]
    read_at: float  # by this computer's clock
    outage: str  # why this is not the thread as it is now

    @property
    def live(self) -> bool:
        return bool(self.session.timeline.threads[-1].passes)


class Desk:
    def __init__(self, request: Request, *, demo: bool = False) -> None:
        self.request, self.demo = request._replace(tell=lambda note: None, progress=self._note_progress), demo
        self.path: Path = request.game or GAME_FILE
        self.progress = (0, 0)  # pages read, of how many
        self.writing = threading.Lock()
        self._reading = threading.Lock()
        self._session: Session | None = None
        self._result: Reading | str = ""  # or why there is none
        self._made_from: bytes | None = None
        self._origin: object = None
        self._tried_at, self._read_at, self._failures, self._outage = 0.0, 0.0, 0, ""

    def _note_progress(self, done: int, pages: int) -> None:
        self.progress = (done, pages) if done < pages else (0, 0)

    def file(self) -> GameFile:
        return self.request.existing_game_file()

    def last_change(self) -> tuple[str, str] | None:
        return last_change(Document.read(self.path), Document.read(self.path.with_name(SECRETS_FILE)))

    @property
    def latest(self) -> Reading | None:
        return self._result if isinstance(self._result, Reading) else None

    def reading(self, *, look: bool = True) -> Reading:
        """The game under the file as it is now. With `look`, the forum is asked for news if it is time to."""
        file = self.file()
        if file.document.raw != self._made_from or not self._tried_at or (look and self._due(file)):
            with self._reading:
                file = self.file()
                fetch = self._origin != _origin(file) or not self._tried_at or (look and self._due(file))
                if fetch or file.document.raw != self._made_from:
                    self._renew(file, fetch)
        result = self._result
        if isinstance(result, str):
            raise Refusal(result)
        return result

    def expire(self) -> None:
        """Something has read the thread past what is held here."""
        self._tried_at = 0

    def check_now(self, *, fresh: bool = False) -> Reading:
        with self._reading:
            if fresh or time.monotonic() - self._tried_at >= SHORT_WAIT:
                self.request = self.request._replace(fresh=fresh and not self.request.offline)
                self._renew(self.file(), fetch=True)
        return self.reading(look=False)

    def _due(self, file: GameFile) -> bool:
        foreign = self.request.delay != 0 and any(map(is_link, [*file.threads, *self.request.sources]))
        return time.monotonic() - self._tried_at >= wait_after(self._failures, FORUM_WAIT if foreign else SHORT_WAIT)

    def _renew(self, file: GameFile, fetch: bool) -> None:
        if self._origin != _origin(file):
            self._session = None
        try:
            self._result = self._fetched() if fetch else self._counted_again()
        except (Refusal, ReadError) as error:
            self._result = str(error)
        self._made_from, self._origin = file.document.raw, _origin(file)

    def _fetched(self) -> Reading:
        request, self.request = self.request, self.request._replace(fresh=False)
        notes: list[str] = []
        try:
            session: Session = _Session(request._replace(tell=notes.append))
            self._read_at = time.time()
            reading = self._counted(session, notes, outage="")
            self._failures, self._outage = 0, ""
            return reading
        except ReadError as error:
            self._failures, self._outage = self._failures + 1, str(error)
            try:
                session = self._session.again() if self._session else _Session(self.request._replace(offline=True))
            except ReadError:
                raise error from None
            return self._counted(session, [], self._outage)
        finally:
            self._tried_at, self.progress = time.monotonic(), (0, 0)

    def _counted_again(self) -> Reading:
        if self._session is None:
            return self._fetched()
        try:
            return self._counted(self._session.again(), [], self._outage)
        except (Refusal, ReadError):  # the file may name a post that was made since the last read
            return self._fetched()

    def _counted(self, session: Session, notes: list[str], outage: str) -> Reading:
        if session.sources.passed_over:
            raise Refusal(f"{self.path} is another game's. Start the desk with no link, or in a folder of its own.")
        session.request = self.request._replace(offline=self.request.offline or bool(outage), tell=notes.append)
        count = session.count() if session.game.rules.vote_forms else None
        session.request = self.request._replace(offline=True)
        self._session = session
        return Reading(session, count, tuple(dict.fromkeys(notes)), self._read_at, outage)


def _origin(file: GameFile) -> object:
    """What decides which posts there are."""
    return file.threads, file.data.get("forum"), file.document.data.get("timezone"), file.rules.name
