"""Addresses become pages: tried again while that may help, and a few at a time."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from queue import SimpleQueue
from typing import NamedTuple

from votecount.scraper.engines import Context, Page, Refusal, read_page
from votecount.scraper.engines.page import BotChallenge, LoginWall, MissingThread, UnknownEngine
from votecount.scraper.post import ReadError
from votecount.scraper.settings import Settings
from votecount.scraper.web.fetcher import Answer, Fetcher, Hiccup

IN_FLIGHT = 3
PAUSES = (0.5, 1.0, 2.0)  # seconds before each further try
MAX_WAIT = 120  # the longest Retry-After that is sat out


class Fetched(NamedTuple):
    page: Page
    at: datetime  # by the forum's clock


class Forum:
    def __init__(self, link: str, settings: Settings) -> None:
        self._fetcher = Fetcher(link, settings)
        self._settings = settings
        self._context = Context(timezone=settings.timezone, forum=settings.forum)

    def close(self) -> None:
        self._fetcher.close()

    def page(self, url: str, number: int | None = None) -> Fetched:
        """`number` is for the messages. It is None for a link that leads to who knows which page, or which site."""
        try:
            return self._persist(url, number)
        except ReadError as error:
            what = "The link" if number is None else f"Page {number} of the thread"
            raise type(error)(f"{what} cannot be read. {error}") from None

    def pages(self, addresses: Iterable[tuple[str, int]]) -> Iterator[Fetched]:
        """In the order asked for. The next few are on their way while the caller deals with this one."""
        pending: deque[SimpleQueue[Fetched | Exception]] = deque()
        for address in addresses:
            pending.append(SimpleQueue())
            # Daemons, unlike an executor's threads, do not hold up Ctrl-C while the forum stalls.
            threading.Thread(target=self._deliver, args=(pending[-1], *address), daemon=True).start()
            if len(pending) == IN_FLIGHT:
                yield _collect(pending.popleft())
        while pending:
            yield _collect(pending.popleft())

    def _deliver(self, box: SimpleQueue[Fetched | Exception], url: str, number: int) -> None:
        try:
            box.put(self.page(url, number))
        except Exception as error:
            box.put(error)

    def _persist(self, url: str, number: int | None) -> Fetched:
        pauses = iter(PAUSES)
        while True:
            try:
                answer = self._fetcher.get(url, may_leave=number is None)
                return Fetched(self._read(answer, known_thread=number is not None), answer.date)
            except Hiccup as hiccup:
                self._back_off(hiccup, next(pauses, None))
            except LoginWall:
                if not self._settings.cookies:
                    raise
                raise LoginWall(
                    "The forum asks for a login in spite of the cookies. Log in again with your browser and export "
                    "a new file for --cookies. If that fails, the login is tied to the browser: "
                    "pass the browser's User-Agent with --user-agent."
                ) from None

    def _back_off(self, hiccup: Hiccup, pause: float | None) -> None:
        asked = hiccup.retry_after or 0
        if asked > MAX_WAIT:
            raise ReadError(f"The forum asks us to stay away for {asked / 60:.0f} minutes. Try again after that.")
        if pause is None:
            raise ReadError(
                f"After {len(PAUSES) + 1} tries, {hiccup}. Try again in a while: the read goes on where it stopped."
            )
        self._fetcher.hold(max(asked, pause))
        if notify := self._settings.notify:
            notify(f"The forum asks us to wait {asked:.0f} s." if asked else f"Trying again, as {hiccup}.")

    def _read(self, answer: Answer, known_thread: bool) -> Page:
        if answer.challenged:
            raise BotChallenge
        if answer.status != 200:
            raise self._failure(answer)
        try:
            page = self._parse(answer)
        except UnknownEngine:
            if known_thread:
                raise Hiccup("the forum sent a page with no posts on it") from None
            raise
        if page.truncated:
            raise Hiccup("the page broke off before its end")
        return page

    def _parse(self, answer: Answer) -> Page:
        return read_page(answer.content, answer.url, answer.content_type, self._context._replace(now=answer.date))

    def _failure(self, answer: Answer) -> ReadError:
        status = answer.status
        with suppress(Refusal):
            try:
                self._parse(answer)
            except BotChallenge as challenge:
                return challenge
            except (LoginWall, MissingThread) as refusal:
                if status in (401, 403):
                    return refusal
        if status in (404, 410):
            return MissingThread()
        if status in (401, 403):
            return LoginWall(
                f"The forum refuses to show it (HTTP {status}). If the thread needs a login, pass your browser's "
                "cookies.txt with --cookies. Otherwise save its pages from your browser and give their folder."
            )
        if status == 429:
            self._fetcher.slow_down()
            return Hiccup("the forum says that it gets too many requests (a longer --delay helps)", answer.retry_after)
        if status >= 500 or status == 408:
            return Hiccup(f"the forum reports a fault of its own (HTTP {status})", answer.retry_after)
        return ReadError(f"The forum answered with HTTP {status}. Check that the link opens in your browser.")


def _collect(box: SimpleQueue[Fetched | Exception]) -> Fetched:
    result = box.get()
    if isinstance(result, Exception):
        raise result
    return result
