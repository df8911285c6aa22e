"""Finds where each day opens and closes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import zip_longest

from votecount.counting.game import Day, Reset
from votecount.counting.survey.bulletins import Bulletin
from votecount.counting.survey.dossier import Dossier
from votecount.counting.survey.phases import UNNUMBERED
from votecount.counting.survey.weights import ENOUGH, Dawn, Dusk

_BEFORE_PLAY = Day(0)
_NIGHT = timedelta(hours=20)
_LONGEST_WAIT = 200  # posts of confirmations and chat before the first day


@dataclass(frozen=True)
class Calendar:
    days: tuple[Day, ...]
    guessed: frozenset[int]  # the days whose opening no post announces
    over: int | None  # the post that ends the game


@dataclass
class _Today:
    """The day that the walk through the thread is in."""

    day: Day
    since: int
    closings: dict[int, int] = field(default_factory=dict)  # place: weight
    alive: int | None = None
    best: tuple[int, int] | None = None  # the weight and place of the likeliest opening for tomorrow so far

    @property
    def closed(self) -> bool:
        return bool(self.closings) or self.day.end is not None or self.day.record is not None


def find_days(dossier: Dossier) -> Calendar:
    days = {day.number: day for day in dossier.stated.days}
    guessed: set[int] = set()
    today = _first_day(dossier, guessed)
    if not dossier.stated.rules.vote_forms:  # a game without votes is one long day
        return Calendar(dossier.stated.days or (today.day,), frozenset(), None)
    over = None
    while True:
        opening = _next_opening(dossier, today, guessed)
        start = opening.start if opening else None
        end = today.day.end if today.day.end is not None else _closing(dossier, today, start)
        if today.day is not _BEFORE_PLAY:
            days[today.day.number] = replace(today.day, end=end)
        if opening is None or start is None:
            break
        today = _Today(opening, start)
    if end is not None:
        over = next((bulletin.at for bulletin in dossier.between(end) if bulletin.game_over), None)
    found = (_with_run_off(dossier, days[number], days.get(number + 1)) for number in sorted(days))
    return Calendar(tuple(found), frozenset(guessed), over)


def _first_day(dossier: Dossier, guessed: set[int]) -> _Today:
    stated = dossier.stated
    recorded = [day for day in stated.days if day.record and day.start is None and not day.end]
    if recorded and (recorded[-1].end == 0 or recorded[-1].record.nicknames is not None):  # type: ignore[union-attr]
        return _Today(recorded[-1], 0)  # the posts begin in mid-thread
    fixed = next((day for day in stated.days if day.start is not None), None)
    if fixed and fixed.start is not None and (fixed.number <= 1 or fixed.start <= dossier.play_resumes(0)):
        return _Today(fixed, fixed.start)
    number = _first_number(dossier)
    day = stated.day(number) or Day(number)
    start = _first_opening(dossier, number, fixed.start if fixed else None)
    if number == 1 and day.after is not None and (start is None or not dossier.voting(start, day.after + 1, 1)):
        return _Today(_BEFORE_PLAY, day.after)
    if start is None:
        guessed.add(number)
        start = max(min(dossier.play_resumes(0), len(dossier.posts)) - 1, 0)
    return _Today(replace(day, start=start), start)


def _first_number(dossier: Dossier) -> int:
    """1, unless this is a later day's own thread. A first post that was edited since may name any day."""
    front = dossier.between(0, dossier.play_resumes(0))
    opened = {day for bulletin in front for day in bulletin.days("opens") or bulletin.days("during")} - {UNNUMBERED}
    if len(opened) != 1 or any(bulletin.game_over for bulletin in front):
        return 1
    later = (sign.day for bulletin in dossier.between(dossier.play_resumes(0)) for sign in bulletin.signs)
    following = next((day for day in later if day > 0), None)
    number = opened.pop()
    announced = any(number in bulletin.days("opens") for bulletin in front)
    return max(number, 1) if (announced if following is None else following >= number) else 1


def _first_opening(dossier: Dossier, number: int, stop: int | None) -> int | None:
    """The announcement that follows the rules and the confirmations, if it comes before any count of votes."""
    found = None
    for bulletin in dossier.between(0, stop):
        opens = bool(bulletin.days("opens") & {number, UNNUMBERED})
        if bulletin.at > dossier.play_resumes(0):
            over = any(sign.day > number or sign.says == "closes" for sign in bulletin.signs if sign.day)
            if bulletin.has_votes or over or bulletin.at > _LONGEST_WAIT:
                break
            plain = number in bulletin.days("opens") or bool(bulletin.roll)
            if _votes_stand(dossier, bulletin.at) or (not plain and dossier.voting(found or 0, bulletin.at)):
                continue
        if opens or bulletin.tally or (found is None and bulletin.days("during") == {number}):
            found = (
                found if found is not None and not opens and dossier.play_paused(bulletin.at) < found else bulletin.at
            )
    return found


def _votes_stand(dossier: Dossier, at: int) -> bool:
    """Whether the moderator's next count has votes from before that post, which then began nothing afresh."""
    count = next((bulletin for bulletin in dossier.between(at) if bulletin.has_votes), None)
    activity = dossier.activity
    return (
        count is not None
        and count.tally is not None
        and any(
            not any(activity.votes(activity.by([voter], at, count.at)))
            and any(activity.votes(activity.by([voter], 0, at)))
            for voter in count.tally.voters
        )
    )


def _next_opening(dossier: Dossier, today: _Today, guessed: set[int]) -> Day | None:
    """Walks today's bulletins, noting those that close it, as far as the one that opens another day."""
    stated, number = dossier.stated, today.day.number + 1
    fixed = next((day for day in stated.days if day.number >= number and day.start is not None), None)
    tomorrow = stated.day(number) or Day(number)

    for bulletin in dossier.between(today.since, fixed.start if fixed else None):
        too_early = (
            tomorrow.after is not None and bulletin.at <= tomorrow.after and number not in bulletin.days("opens")
        )
        if bulletin.at > max(today.since, today.day.end or 0) and not too_early and tomorrow is not fixed:
            weight = _dawn(dossier, today, bulletin, expected=tomorrow.after is not None)
            if weight >= ENOUGH:
                return _opened(dossier, today, tomorrow, bulletin, guessed)
            if today.day.number in bulletin.days("during") and bulletin.has_votes and not today.closed:
                today.best = None
            elif not bulletin.has_votes and weight >= (today.best or (1,))[0]:
                today.best = weight, bulletin.at
        if dossier.play_paused(bulletin.at) > today.since and (weight := _dusk(dossier, today, bulletin)) >= ENOUGH:
            today.closings[bulletin.at] = weight
        today.alive = bulletin.alive or len(bulletin.roll) or today.alive
    return fixed


def _opened(dossier: Dossier, today: _Today, tomorrow: Day, bulletin: Bulletin, guessed: set[int]) -> Day:
    """The day opens with this bulletin, or with a later one of its batch that says so in words."""
    batch = dossier.between(bulletin.at, dossier.play_resumes(bulletin.at))
    bulletin = next((one for one in batch if tomorrow.number in one.days("opens")), bulletin)
    start, announced = bulletin.at, bulletin.days("opens")
    new_thread = start in dossier.thread_starts
    if (number := _renumbered(dossier, today, bulletin)) is not None:
        tomorrow = dossier.stated.day(number) or Day(number)
    if not new_thread and not any(one.signs or one.roll or one.alive or one.obituaries for one in batch):
        guessed.add(tomorrow.number)
    if bulletin.has_votes and not announced and not new_thread:
        # It counts votes, so the day was open already.
        earlier = today.best[1] if today.best else max(today.closings) + 1 if today.closings else start
        if dossier.play_paused(start) >= earlier:
            start = earlier
            guessed.add(tomorrow.number)
    return replace(tomorrow, start=start)


def _renumbered(dossier: Dossier, today: _Today, opening: Bulletin) -> int | None:
    """A later number than the next, where a day was missed or its thread left out, if more than one post says so."""
    said = opening.days("opens") - {UNNUMBERED} or opening.days("during")
    if len(said) != 1 or (number := min(said)) <= today.day.number + 1:
        return None
    if any(day.start is not None and day.number > today.day.number for day in dossier.stated.days):
        return None
    return number if opening.at in dossier.thread_starts or _next_label(dossier, opening.at) == number else None


def _dawn(dossier: Dossier, today: _Today, bulletin: Bulletin, *, expected: bool) -> int:
    """`expected`: the game file has the day, and only its post is wanting."""
    number, at = today.day.number, bulletin.at
    opens, during = bulletin.days("opens"), bulletin.days("during")
    announced, new_thread = number + 1 in opens, at in dossier.thread_starts
    closed = today.closed or expected
    if dossier.play_paused(at) <= today.since and not closed:  # nobody has spoken, so this is more of today's opening
        return Dawn.ANNOUNCED * announced + Dawn.NEW_THREAD * new_thread
    # An opening may take several posts.
    batch = dossier.between(max(dossier.play_paused(at), *today.closings, today.day.end or 0) + 1, at + 1)
    alive = bulletin.alive or len(bulletin.roll)
    deaths = {found.when for one in batch for found in one.obituaries}
    night_report = "night" in deaths or any(one.nobody_died for one in batch)
    resumes = closed and dossier.voting(at + 1, dossier.next_official(at), 2 if expected else 3)
    closes = not announced and not new_thread and bool(bulletin.days("closes") & {number, UNNUMBERED})
    since_dusk = dossier.between(min(today.closings, default=at), at + 1)
    return sum((
        Dawn.ANNOUNCED * announced,
        Dawn.NEW_THREAD * new_thread,
        Dawn.LABELLED * (number + 1 in during),
        Dawn.LABEL_HOLDS * (number + 1 in during and _next_label(dossier, at) == number + 1),
        Dawn.SOME_DAY_BEGINS * (bool(opens) and not announced),
        Dawn.NIGHT_REPORT * night_report,
        Dawn.DEATH * (deaths == {""} and not night_report),
        Dawn.DAY_CLOSED * closed,
        Dawn.BLANK_COUNT * (bool(bulletin.roll) and not bulletin.has_votes),
        Dawn.FEWER_ALIVE * (0 < alive < (today.alive or 0)),
        Dawn.LULL * dossier.lull_before(at),
        Dawn.VOTING_RESUMES * resumes,
        Dawn.AWAITED * (resumes and (expected or bool(today.closings))),
        Dawn.ROLL_SHRINKS * (closed and 0 < len(bulletin.roll) < (today.alive or 0) and bulletin.has_votes),
        Dawn.FRESH_START * _starts_afresh(dossier, today, at),
        Dawn.NO_CHANGE * (not closed and alive == today.alive),
        Dawn.STILL_TODAY * (number in during and number + 1 not in during),
        Dawn.CLOSES_TODAY * (closes and not (closed and night_report)),
        Dawn.GAME_OVER * any(one.game_over for one in since_dusk),
    ))  # fmt: skip


def _starts_afresh(dossier: Dossier, today: _Today, at: int) -> bool:
    if dossier.activity.pause(dossier.play_paused(at), at) < _NIGHT or dossier.play_resumes(at) != at + 1:
        return False
    roll = next((bulletin for bulletin in dossier.between(at) if bulletin.roll or bulletin.alive), None)
    if roll is None or today.day.number in roll.days("during") or _votes_stand(dossier, at):
        return False
    return (roll.alive or len(roll.roll)) < (today.alive or 0)


def _next_label(dossier: Dossier, at: int) -> int | None:
    return next((min(days) for bulletin in dossier.between(at + 1) if (days := bulletin.days("during"))), None)


def _dusk(dossier: Dossier, today: _Today, bulletin: Bulletin) -> int:
    closes = bulletin.days("closes")
    lynch = any(
        found.when == "vote" and found.plain and _fresh(dossier, today, found.name) for found in bulletin.obituaries
    )
    weight = sum((
        Dusk.ANNOUNCED * (today.day.number in closes),
        Dusk.SOME_DAY_ENDS * (UNNUMBERED in closes),
        Dusk.LYNCH * lynch,
        Dusk.GAME_OVER * bulletin.game_over,
        Dusk.MAJORITY * (bulletin.majority is not None and dossier.stated.rules.at_majority == "end"),
        Dusk.DEATH * any(found.when != "night" for found in bulletin.obituaries),
    ))  # fmt: skip
    if not weight:
        return 0
    if dossier.lull_after(bulletin.at):
        return weight + Dusk.LULL
    return weight + Dusk.VOTING_GOES_ON * dossier.voting(bulletin.at + 1, dossier.next_official(bulletin.at), 2)


def _fresh(dossier: Dossier, today: _Today, name: str) -> bool:
    """Whether this death is news, and not a line from a standing list of the dead."""
    earlier = dossier.between(dossier.play_resumes(0), dossier.play_resumes(today.since))
    return not any(found.name == name and found.plain for bulletin in earlier for found in bulletin.obituaries)


def _closing(dossier: Dossier, today: _Today, following: int | None) -> int | None:
    """The plainest closing post of the last batch: players often talk on between the verdict and the night."""
    closings = [at for at in today.closings if following is None or at < following]
    batch = (at for at in closings if at > dossier.play_paused(closings[-1]))
    return max(batch, key=lambda at: today.closings[at], default=None)


def in_play(dossier: Dossier, day: Day, following: Day | None) -> Sequence[Bulletin]:
    """The bulletins of a day after its opening and before the posts that close it."""
    if day.start is None:
        return ()
    stop = day.end if day.end is not None else following.start if following else None
    return dossier.between(day.start + 1, None if stop is None else dossier.play_paused(stop))


def _with_run_off(dossier: Dossier, day: Day, following: Day | None) -> Day:
    if not dossier.stated.rules.run_off_after_hours or day.run_off is not None or day.record:
        return day
    for bulletin in in_play(dossier, day, following):
        # A count that runs through an earlier post only reports a run-off that was on by then.
        if (
            bulletin.run_off is not None
            and bulletin.through is None
            and dossier.play_paused(bulletin.at) > (day.start or 0)
        ):
            return replace(day, run_off=bulletin.at, candidates=day.candidates or bulletin.run_off)
    return day


def find_resets(dossier: Dossier, days: Sequence[Day]) -> Iterator[Reset]:
    """With names, the players go by their own here, and the caller knows their slots."""
    for day, following in zip_longest(days, days[1:]):
        for bulletin in () if day.record else in_play(dossier, day, following):
            if bulletin.reset is None or dossier.play_paused(bulletin.at) <= (day.start or 0):
                continue
            if bulletin.reset or not _votes_stand(dossier, bulletin.at):
                yield from (Reset(bulletin.at, name) for name in bulletin.reset or (None,))
