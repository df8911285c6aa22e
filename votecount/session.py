"""One reading of a game: its file, its threads, and what the two make of it together. It knows no secret."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from votecount.counting.count import Count
from votecount.counting.game import Day, Game
from votecount.counting.replay import View, last_place, replay
from votecount.counting.survey import Finding, SurveyError, survey
from votecount.errors import Refusal, listed
from votecount.files.checks import parse_post
from votecount.files.game_file import GameFile
from votecount.files.places import InThreads
from votecount.files.stated import Stated
from votecount.moments import parse_time, show_time
from votecount.resolvers.records import Invalid
from votecount.scraper.post import Pass, Thread
from votecount.sources import Request, Sources, missing_pages
from votecount.timeline import Timeline


@dataclass(frozen=True)
class Scope:
    """Which moment of the game is asked about."""

    day: int | None = None
    as_of: str | None = None
    final: bool = False


# Given the session, each day's secret terms. Only the moderator's own views pass one.
Secrets = Callable[["Session"], Mapping[int, Day]]


class Session:
    def __init__(self, request: Request, *, current_day_only: bool = False) -> None:
        """With `current_day_only`, pages that hold nothing but recorded days need not be fetched."""
        self.request, self.sources = request, Sources(request)
        self.file = self.sources.file
        self._told: set[str] = set()
        self._since = self._last_recorded_post() if current_day_only else None
        self._settle(self.sources.read(self._since))

    def again(self) -> "Session":
        """The same posts under the game file as it is now. Nothing is fetched, and nothing told twice."""
        session = copy(self)
        session.sources = copy(self.sources)
        if not self.sources.passed_over:
            session.file = session.sources.file = GameFile.read(self.file.path, self.request.rules)
        session._settle(list(self.timeline.threads))
        return session

    def _settle(self, threads: list[Thread]) -> None:
        self.timeline = timeline = Timeline(threads)
        if not timeline.posts:
            raise Refusal("The thread has no posts. Check the link or the file.")
        self.places = InThreads(self.file, timeline)
        if timeline.gaps and timeline.gaps[0][1].before == 0 and not {"players", "moderators"} <= self.file.data.keys():
            cure = "Save it too, or name the players and moderators in game.toml."
            raise Refusal(f"The players are not known, as {missing_pages(timeline.gaps[0][1])}. {cure}")
        try:
            starts = sorted(set(timeline.starts))
            self.stated = Stated(
                self.file, self.places, lambda bare: survey(bare, timeline.posts, starts).game, self.zone
            )
            self.survey = survey(self.stated.game, timeline.posts, starts)
        except SurveyError as error:
            raise Refusal(str(error)) from None
        self.game: Game = self.survey.game

    def _last_recorded_post(self) -> tuple[int, str] | None:
        """The closing post of the last recorded day, if the file holds all that the posts before it could say."""
        data, days = self.file.data, self.file.days
        recorded = [number for number, day in days.items() if {"closed", "eliminated", "last_post"} <= day.keys()]
        if len(recorded) == len(days) or recorded != list(range(1, len(recorded) + 1)) or not recorded:
            return None
        dated = all("post" in entry for entry in data.get("replacements", ()))
        last = days[recorded[-1]]
        if not dated or "revivals" in data or not {"players", "moderators"} <= data.keys() or not last["last_post"].id:
            return None
        if len(self.sources.groups) == 1:
            return 0, last["last_post"].id
        in_step = "thread" in last and len(self.sources.groups) == len(self.file.threads)
        return (self.file.threads.index(last["thread"]), last["last_post"].id) if in_step else None

    # Telling the moderator

    def tell(self, note: str) -> None:
        if note not in self._told:
            self._told.add(note)
            self.request.tell(note)

    def report_assumptions(self) -> None:
        def cited(finding: Finding) -> str:
            return finding.text + ("" if finding.at is None else f" See {self.timeline.cite(finding.at)}.")

        for note in [note for thread in self.timeline.threads for note in thread.notes]:
            self.tell(note)
        for note in self.file.document.describe(self.stated.notes):
            self.tell(note)
        for finding in self.survey.assumed:
            self.tell(f"Assumed: {cited(finding)}")
        for finding in self.survey.warnings:
            self.tell(f"Warning: {cited(finding)}")

    @property
    def zone(self) -> tzinfo:
        """The forum's own, in which times are shown and a time with no zone is read."""
        last = self.timeline.posts[-1].time
        return self.file.zone or (last.tzinfo if last else None) or UTC

    @property
    def engine(self) -> str:
        return str(self.file.data.get("forum", {}).get("dialect") or self.timeline.threads[-1].engine)

    @property
    def title(self) -> str:
        return self.game.title or self.timeline.threads[-1].title

    # Finding things

    def place_of(self, typed: str, day: int | None = None) -> int:
        """The place of a post as typed on the command line. A number belongs to that day's thread, or the last."""
        ref = parse_post(typed)
        if ref is None:
            raise Refusal(f'"{typed}" is not a post. Give its number (412), a link to it, or its id (id:98765).')
        known = self.game.day(day) if day else None
        thread = self.timeline.thread_at(known.start) if known and known.start is not None else -1
        holding = self.timeline.threads_with(ref)
        thread = holding[-1] if holding and thread not in holding else thread % len(self.timeline.threads)
        found = self.timeline.find(ref, thread)
        if found.state != "here":
            last = self.timeline.posts[max(self.timeline.places_of(thread).stop - 1, 0)].number
            why = "It is on a page that is missing." if found.state == "unread" else f"The last is post {last}."
            raise Refusal(f"There is no post {ref} in the thread. {why}")
        return found.place

    def day_at(self, place: int) -> Day:
        begun = [day for day in self.game.days if day.start is not None and day.start <= place]
        return begun[-1] if begun else self.game.days[0]

    def slot_named(self, typed: str) -> str:
        """A name from the command line: matched as in a vote, but a doubtful one is refused."""
        from votecount.resolvers.orders import player_named
        from votecount.resolvers.records import Table

        try:
            return player_named(Table("", self.game.roster, self.game.players), typed, ())
        except Invalid as error:
            raise Refusal(str(error)) from None

    def moment(self, scope: Scope) -> tuple[int | None, datetime | None]:
        """The last post to look at, and the time to take for now."""
        if scope.as_of is None:
            return None, self.timeline.now
        if parse_post(scope.as_of):
            return self.place_of(scope.as_of, scope.day), None
        try:
            moment = parse_time(scope.as_of)
        except ValueError as error:
            raise Refusal(f"--as-of takes a post or a time. {error}") from None
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=self.zone)
            self.tell(f"Assumed: --as-of means {show_time(moment)}.")
        until = self.timeline.last_before(moment)
        if until is None:
            raise Refusal(f"No post is stamped before {show_time(moment)}. Give a later time, or a post's number.")
        if self.timeline.now and moment > self.timeline.now and self.timeline.threads[-1].passes:
            self.tell(f"That time has not come yet: this is as of {show_time(self.timeline.now, self.zone)}.")
            moment = self.timeline.now
        return until, moment

    # Counting

    def count(self, scope: Scope | None = None, *, secrets: Secrets | None = None, recording: bool = False) -> Count:
        """One day's count, from pages fresh enough for what is to be done with it."""
        scope = scope or Scope()
        count = self.counts(scope, secrets=secrets, every_day=False)[-1]
        if self._reread(count, recording):
            count = self.counts(scope, secrets=secrets, every_day=False)[-1]
        self.report_assumptions()
        self._report_on(count)
        return count

    def counts(
        self, scope: Scope | None = None, *, secrets: Secrets | None = None, every_day: bool = True
    ) -> list[Count]:
        """Each day's count up to the one asked about. Refuses when a page of one that is wanted is missing."""
        scope, game = scope or Scope(), self.game
        if not game.rules.vote_forms:
            raise Refusal(f"Nobody votes under the {game.rules.name} rules. `votecount turn` shows the table.")
        until, now = self.moment(scope)
        begun = [day for day in game.days if until is None or (day.start is not None and day.start <= until)]
        if not begun:
            raise Refusal("No day had begun by then. Give a later post or time.")
        last = begun[-1] if scope.day is None else next((day for day in begun if day.number == scope.day), None)
        if last is None:
            found = listed([str(day.number) for day in begun])
            raise Refusal(f"Day {scope.day} was not found; the days are {found}. Give its first_post in game.toml.")
        for day in [day for day in begun if day.number <= last.number] if every_day and not scope.day else [last]:
            self._refuse_if_incomplete(day, until)
        skip = () if every_day else range(last.number)
        terms = secrets(self) if secrets else None
        view = View(until, now, last.number, scope.final, terms, self.timeline.versions, (last.number,), skip)
        return replay(game, self.timeline.posts, view)

    def _refuse_if_incomplete(self, day: Day, until: int | None) -> None:
        timeline, end = self.timeline, last_place(self.game, day)
        closed = day.end is not None or "last_post" in self.file.days.get(day.number, {})
        ends = [place for place in (until, end) if place is not None]
        # Unless the day is known to stop at a certain post, it may run on into pages that come right after it.
        through = min(ends, default=len(timeline.posts)) + (end is not None and not closed and min(ends) == end)
        stated_start = (stated := self.stated.game.day(day.number)) is not None and stated.start is not None
        for _, gap in timeline.gaps:
            start = len(timeline.posts) if day.start is None else day.start
            inside = start + stated_start <= gap.before <= through and not (self._since and gap.before == 0)
            if inside or (day.number in self.stated.unread and (day.start is None or until is None)):
                cure = "Save it too, and give all the pages or their folder."
                raise Refusal(f"Day {day.number} cannot be counted whole, as {missing_pages(gap)}. {cure}")
            if gap.before <= start and not self._since:
                self.tell(f"Warning: {missing_pages(gap)}. A death or replacement announced there is not known.")

    def _pass_over(self, place: int) -> tuple[int, Pass | None]:
        """The thread of this post, and the read in which the post was last seen."""
        index = self.timeline.thread_at(place)
        earlier = [one for one in self.timeline.threads[index].passes if self.timeline.place(index, one.start) <= place]
        return index, earlier[-1] if earlier else None

    def _reread(self, count: Count, recording: bool) -> bool:
        """Read the day again where an edit or a deletion on its earlier pages would matter."""
        day = self.game.day(count.day)
        if count.start is None or day is None or day.record is not None or self.request.offline:
            return False
        index, seen = self._pass_over(count.start)
        threads = list(self.timeline.threads)
        if seen is None or len({one.at for one in threads[index].passes if one.start >= seen.start}) == 1:
            return False
        deciding = count.through if count.outcome.at is None else count.outcome.at
        unchecked = count.outcome.state in ("locked", "decided") and self.timeline.place(index, seen.through) < deciding
        if not (recording or unchecked or self.game.rules.retract_by_edit):
            return False
        first = next(at for at in range(count.start, len(self.timeline.posts)) if at not in self.timeline.deleted)
        threads[index] = self.sources.reread(index, self.timeline.posts[first].id, self._since)
        self._settle(threads)
        return True

    def _report_on(self, count: Count) -> None:
        if count.start is None:
            self.tell(f"Day {count.day}'s opening post is not in the thread yet, so it has no votes.")
            return
        index, seen = self._pass_over(count.start)
        passes = self.timeline.threads[index].passes
        if seen and self.request.offline:
            self.tell(f"Offline: the thread was last read {show_time(passes[-1].at, self.zone)}.")
        elif seen and seen.at != passes[-1].at:
            when = show_time(seen.at, self.zone)
            self.tell(f"The day's earlier pages were last read {when}; --fresh looks for edits made since.")
        day = self.game.day(count.day)
        if day and day.deadline and not self.timeline.posts[count.through].zone_known:
            cure = 'Add timezone = "..." to game.toml.'
            self.tell(f"Warning: the forum names no time zone, so votes near the deadline may be misjudged. {cure}")
