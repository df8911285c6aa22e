"""The only code that touches the network: one polite request, within its limits."""

import threading
import time
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from votecount import __version__
from votecount.scraper.post import ReadError
from votecount.scraper.settings import Settings
from votecount.scraper.web.answer import Answer, explained, read_answer
from votecount.scraper.web.cookies import CookieFile

# phpBB serves other markup, and ignores logins, when the name is on its list of crawlers.
USER_AGENT = f"votecount/{__version__} (vote counter for forum games)"
DELAY = 0.15  # seconds from the start of one request to the start of the next
MAX_DELAY = 2.0  # as far as a 429 stretches that
SILENCE = 15.0  # seconds without a byte before a connection counts as stalled
MAX_REDIRECTS = 10
MAX_WAIT = 120  # the longest Retry-After that is sat out

_last_request: dict[str, float] = {}  # by site; shared, so that the gap also holds from one read to the next
_turns = threading.Lock()


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Left to itself, requests reads a redirect's body without limit and goes to any host."""


def site_of(url: str) -> str:
    """What counts as one forum: the host, with or without "www.", over HTTP or HTTPS."""
    return urlsplit(url).netloc.lower().removeprefix("www.").removesuffix(":80").removesuffix(":443")


class Fetcher:
    """May be used from several threads. `link` names the one site that is sent the login."""

    def __init__(self, link: str, settings: Settings) -> None:
        self._agent = (settings.user_agent or USER_AGENT).strip()
        if not (self._agent.isascii() and self._agent.isprintable()):
            raise ReadError("The User-Agent holds a character that cannot be sent. Copy it from the browser again.")
        self._delay = DELAY if settings.delay is None else settings.delay
        self._site = site_of(link)
        self._login = CookieFile(settings.cookies, urlsplit(link).hostname or "") if settings.cookies else None
        self._sessions: dict[str, tuple[_Session, Any]] = {}
        self._not_before, self._reached = 0.0, False
        self._lock = threading.Lock()
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            for session, _ in self._sessions.values():
                session.close()

    def hold(self, seconds: float) -> None:
        """Send nothing, from any thread, for this long."""
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def refuse_a_long_wait(self) -> None:
        if (wait := self._not_before - time.monotonic()) > MAX_WAIT:
            raise ReadError(f"The forum asks us to stay away for {wait / 60:.0f} minutes. Try again after that.")

    def get(self, url: str, *, may_leave: bool = False) -> Answer:
        """One try. Only with `may_leave` is a redirect to another site followed."""
        self._wait_turn(site_of(url))
        try:
            for _ in range(MAX_REDIRECTS + 1):
                with self._send(url) as response:
                    if not response.is_redirect:
                        return self._heed(read_answer(url, response))
                target = urljoin(
                    url, requests.utils.requote_uri(response.headers["Location"].encode("latin-1").decode())
                )
                if site_of(target) != site_of(url) and not may_leave:
                    raise ReadError(
                        f"The forum redirects to another site, {site_of(target)}. If that is its login page, "
                        "use --cookies. If the forum has moved, give the thread's new link."
                    )
                url = target
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            raise explained(error, site_of(url), self._reached) from None
        raise ReadError(
            "The forum redirects in a loop. If the thread opens in your browser, "
            "pass the browser's cookies.txt with --cookies, or save the pages and give their folder."
        )

    def _heed(self, answer: Answer) -> Answer:
        """At once, as other requests are waiting their turn."""
        self._reached = True
        if answer.status == 429:
            self._delay = max(self._delay, min(self._delay * 2, MAX_DELAY))
        if answer.status >= 400 and answer.retry_after:
            self.hold(answer.retry_after)
        return answer

    def _wait_turn(self, site: str) -> None:
        while not self._closed.is_set():
            self.refuse_a_long_wait()
            with _turns:
                now = time.monotonic()
                wait = max(self._not_before, _last_request.get(site, -self._delay) + self._delay) - now
                if wait <= 0:
                    _last_request[site] = now
                    return
            self._closed.wait(min(wait, 0.5))  # in short steps, as Windows holds Ctrl-C back meanwhile
        raise ReadError("The read was stopped.")

    def _send(self, url: str) -> requests.Response:
        with self._lock:
            session, options = self._session(url)
            request = session.prepare_request(requests.Request("GET", url))
        response = session.send(request, allow_redirects=False, timeout=SILENCE, **options)
        if self._login and "Set-Cookie" in response.headers:
            with self._lock:
                self._login.save()  # at once: phpBB accepts each remember-me cookie only one time
        return response

    def _session(self, url: str) -> tuple[_Session, Any]:
        """Each site has a jar of its own, so that no cookie can travel."""
        site = site_of(url)
        if site not in self._sessions:
            session = _Session()
            session.headers.update({"User-Agent": self._agent, "Cache-Control": "no-cache"})
            if self._login and site == self._site:
                session.cookies = self._login.jar
            options = session.merge_environment_settings(url, {}, True, None, None)
            session.trust_env = False  # the proxies are now known, and ~/.netrc is not ours to send
            self._sessions[site] = session, options
        return self._sessions[site]
