"""Addresses become pages: tried again while that may help, and a few at a time."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from votecount.scraper.engines import Context, Page, Refusal, read_page
from votecount.scraper.engines.page import BotChallenge, LoginWall, MissingThread, UnknownEngine
from votecount.scraper.post import ReadError
from votecount.scraper.settings import Settings
from votecount.scraper.web.answer import Answer, Hiccup
from votecount.scraper.web.fetcher import Fetcher

IN_FLIGHT = 3
WORTH_OVERLAPPING = 0.05  # seconds; a forum that answers sooner is read a page at a time, which costs less
PAUSES = (0.5, 1.0, 2.0)  # seconds before each further try


class Fetched(NamedTuple):
    page: Page
    at: datetime  # by the forum's clock


class Forum:
    def __init__(self, link: str, settings: Settings) -> None:
        self._fetcher = Fetcher(link, settings)
        self._settings = settings
        self._context = Context(timezone=settings.timezone, forum=settings.forum)
        self._last_wait = 0.0  # seconds, for the last request that was made alone

    def close(self) -> None:
        self._fetcher.close()

    def page(self, url: str, number: int | None = None) -> Fetched:
        """`number` is for the messages. It is None for a link that leads to who knows which page, or which site."""
        return self._page(url, number, None)

    def pages(self, addresses: Iterable[tuple[str, int]]) -> Iterator[Fetched]:
        """In the order asked for. Where there is a wait to hide, the next few are on their way while one is parsed."""
        pending: deque[tuple[str, int, Future[Answer]]] = deque()
        for url, number in addresses:
            if not pending and self._last_wait < WORTH_OVERLAPPING:
                yield self._page(url, number, None)
                continue
            pending.append((url, number, self._start(url)))
            if len(pending) == IN_FLIGHT:
                yield self._page(*pending.popleft())
        while pending:
            yield self._page(*pending.popleft())

    def _start(self, url: str) -> Future[Answer]:
        future: Future[Answer] = Future()

        def fetch() -> None:
            try:
                future.set_result(self._fetcher.get(url))
            except Exception as error:
                future.set_exception(error)

        # A daemon, unlike an executor's thread, does not hold up Ctrl-C while the forum stalls.
        threading.Thread(target=fetch, daemon=True).start()
        return future

    def _page(self, url: str, number: int | None, started: Future[Answer] | None) -> Fetched:
        try:
            return self._persist(url, number, started)
        except ReadError as error:
            what = "The link" if number is None else f"Page {number} of the thread"
            raise type(error)(f"{what} cannot be read. {error}") from None

    def _persist(self, url: str, number: int | None, started: Future[Answer] | None) -> Fetched:
        pauses = iter(PAUSES)
        while True:
            try:
                began = time.monotonic()
                answer = _result(started) if started else self._fetcher.get(url, may_leave=number is None)
                self._last_wait = self._last_wait if started else time.monotonic() - began
                return Fetched(self._read(answer, known_thread=number is not None), answer.date)
            except Hiccup as hiccup:
                started = None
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
        self._fetcher.refuse_a_long_wait()
        if pause is None:
            raise ReadError(
                f"After {len(PAUSES) + 1} tries, {hiccup}. Try again in a while: the read goes on where it stopped. "
                "If that never helps, save the pages from your browser and give their folder."
            )
        self._fetcher.hold(pause)
        asked = hiccup.retry_after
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
            return Hiccup("the forum says that it gets too many requests (a longer --delay helps)", answer.retry_after)
        if status >= 500 or status == 408:
            return Hiccup(f"the forum reports a fault of its own (HTTP {status})", answer.retry_after)
        return ReadError(f"The forum answered with HTTP {status}. Check that the link opens in your browser.")


def _result(future: Future[Answer]) -> Answer:
    while not future.done():
        wait([future], 0.5)  # in short steps, as Windows holds Ctrl-C back meanwhile
    return future.result()
