"""Works out who died, and when."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from votecount.counting.game import Day, Death, Game, Revival
from votecount.counting.life import DUSK, IN_DAY, fates, living_before
from votecount.counting.replay import View, replay
from votecount.counting.survey import weights
from votecount.counting.survey.bulletins import Bulletin
from votecount.counting.survey.days import in_play
from votecount.counting.survey.dossier import Dossier
from votecount.counting.survey.obituaries import Obituary, past_tense
from votecount.counting.survey.weights import ENOUGH, fit

_FAREWELL = 2  # posts that the dead may still make
_STILL_PLAYING = 8
_ROLLS = 3  # the next few rolls say who is alive; later ones may reflect later deaths
_GOOD_STRETCH = 3  # posts for each living player, after which silence means something


def with_deaths(dossier: Dossier, game: Game) -> Game:
    """The game with the deaths that the thread tells of, from the last day that the game file opens."""
    opened = [day.number for day in dossier.stated.days if day.start is not None or day.after is not None or day.record]
    days = [day for day in game.days if day.start is not None or day.record]
    if days and not opened:
        game = _with(game, _before_play(dossier, game, days[0]))
    for day, following in zip_longest(days, days[1:]):
        if day.number < max(opened, default=0):
            continue
        for bulletin in () if day.record else in_play(dossier, day, following):
            game = _in_mid_day(dossier, game, day, bulletin)
        if day.end is not None or following or day.record:
            game = _with(game, _overnight(dossier, game, day, following))
            game = _with_returns(dossier, game, day, following)
    return game


def _with(game: Game, deaths: Iterable[Death]) -> Game:
    found = tuple(deaths)
    return replace(game, deaths=game.deaths + found) if found else game


class _Signs:
    """What some bulletins say of the dead, and what the play that follows them shows."""

    def __init__(self, dossier: Dossier, game: Game, news: Sequence[Bulletin], start: int, stop: int) -> None:
        self._dossier, self._game, self._start, self._stop = dossier, game, start, stop
        self.obituaries: dict[str, list[tuple[int, Obituary]]] = {}
        for bulletin in news:
            for found in bulletin.obituaries:
                if slot := game.roster.slot_of(found.name, bulletin.at):
                    self.obituaries.setdefault(slot, []).append((bulletin.at, found))
        self._mentioned = self._slots(name for bulletin in news for name in bulletin.mentioned)
        graves = (listing for bulletin in news for listing in bulletin.lists if listing.kind == "dead")
        self._listed_dead = self._slots(entry.name for listing in graves for entry in listing.entries)
        # A final count that shares a post with the next day's opening is from before the news.
        later = [one for one in dossier.between(start, stop) if not (one.at == start and one.majority)]
        self._rolls = [self._slots(bulletin.roll) for bulletin in later if bulletin.roll][:_ROLLS]
        figures = Counter([bulletin.alive for bulletin in later if bulletin.alive][:_ROLLS])
        self.alive = figures.most_common(1)[0][0] if figures else None

    def _slots(self, names: Iterable[str]) -> set[str | None]:
        return {self._game.roster.slot_of(name, self._start) for name in names}

    def weigh(self, slot: str, living: int) -> int:
        said = [found for _, found in self.obituaries.get(slot, ())]
        plain = any(found.plain for found in said)
        on_rolls = sum(slot in roll for roll in self._rolls)
        posts = len(self._dossier.activity.by(self._game.roster.holders(slot), self._start, self._stop))
        mortal = slot not in self._game.ghosts  # a ghost posts, votes and is counted like the living
        return sum((
            weights.Death.ANNOUNCED * plain,
            weights.Death.HINTED * (bool(said) and not plain),
            weights.Death.LISTED_DEAD * (slot in self._listed_dead),
            weights.Death.MENTIONED * (slot in self._mentioned),
            weights.Death.OFF_THE_ROLL * (2 * on_rolls < len(self._rolls)),
            weights.Death.ON_THE_ROLL * (2 * on_rolls > len(self._rolls) and mortal and (posts > 0 or not plain)),
            weights.Death.SILENT * (not posts and self._stop - self._start > _GOOD_STRETCH * living),
            weights.Death.STILL_POSTS * (posts > _FAREWELL and mortal),
            weights.Death.STILL_PLAYS * (posts > _STILL_PLAYING and mortal),
        ))  # fmt: skip


def _mortals(dossier: Dossier, game: Game, day: int, stage: int) -> list[str]:
    """The living, less those whose death the game file has yet to reach."""
    stated = {
        fate.change.player for fate in fates(replace(game, deaths=dossier.stated.deaths)) if fate[:2] >= (day, stage)
    }
    return [slot for slot in living_before(game, day, stage) if slot not in stated]


def _last_post(dossier: Dossier, game: Game, day: Day) -> int:
    """The place after the day's play."""
    following = (other.start for other in game.days if other.number > day.number and other.start is not None)
    end = day.end if day.end is not None else next(following, None)
    return (
        len(dossier.posts) if end is None else max(dossier.play_paused(end) + 1, dossier.play_resumes(day.start or 0))
    )


def _before_play(dossier: Dossier, game: Game, day: Day) -> Iterator[Death]:
    """A game may open with a night, and a later day's own thread with the deaths so far."""
    start = day.start or 0
    news = [one for one in dossier.between(start, dossier.play_resumes(start)) if day.number in one.days("opens")]
    if not any(one.game_over or len(one.days("opens")) > 1 for one in news):
        signs = _Signs(dossier, game, news, start, _last_post(dossier, game, day))
        for slot in _mortals(dossier, game, 0, IN_DAY):
            tonight = any(found.when == "night" for _, found in signs.obituaries.get(slot, ()))
            if (tonight or day.number > 1) and signs.weigh(slot, len(game.players)) >= ENOUGH:
                yield Death(slot, night=day.number - 1, how=_how(signs.obituaries.get(slot, [])))


def _in_mid_day(dossier: Dossier, game: Game, day: Day, bulletin: Bulletin) -> Game:
    if bulletin.at < dossier.play_resumes(day.start or 0) or not (
        bulletin.obituaries or bulletin.revived or bulletin.roll
    ):
        return game
    mortals, alive = _mortals(dossier, game, day.number, IN_DAY), living_before(game, day.number, DUSK)
    named = {game.roster.slot_of(found.name, bulletin.at) for found in bulletin.obituaries if not found.when}
    unlisted = set(alive) - {game.roster.slot_of(name, bulletin.at) for name in bulletin.roll}
    suspects = named | (unlisted if bulletin.alive == len(alive) - len(unlisted) else set())
    if suspects := suspects.intersection(mortals, alive):
        stop = _last_post(dossier, game, day)
        rescues = [one.at for one in dossier.between(bulletin.at + 1, stop) if one.revived]
        signs = _Signs(dossier, game, [bulletin], bulletin.at, min([stop, *rescues]))
        bar = ENOUGH + _late(dossier, bulletin, stop)
        dead = (slot for slot in alive if slot in suspects and signs.weigh(slot, len(alive)) >= bar)
        game = _with(game, (Death(slot, at=bulletin.at, how=_how(signs.obituaries.get(slot, []))) for slot in dead))
    rescued = (game.roster.slot_of(name, bulletin.at) for name in bulletin.revived)
    revivals = [Revival(slot, at=bulletin.at) for slot in rescued if slot and slot in mortals and slot not in alive]
    return replace(game, revivals=(*game.revivals, *revivals)) if revivals else game


def _late(dossier: Dossier, bulletin: Bulletin, stop: int) -> int:
    """With no voting after it, this may be the lynch, which must not clear the votes: only plain words will do."""
    return 0 if dossier.voting(bulletin.at, stop, 1) else weights.Death.ANNOUNCED - ENOUGH


def _overnight(dossier: Dossier, game: Game, day: Day, following: Day | None) -> Iterator[Death]:
    """The deaths at the day's end and in the night after it."""
    if day.number <= game.rules.curse_days:
        return
    living = _mortals(dossier, game, day.number, DUSK)
    dusk = _last_post(dossier, game, day) if day.start is not None else 0
    if following and following.start is not None:
        dawn, stop = following.start, _last_post(dossier, game, following)
        late = [one for one in dossier.between(dossier.play_resumes(dawn), stop)[:2] if _reports_night(one)]
        news = [*dossier.between(dusk, dossier.play_resumes(dawn)), *late]
    else:
        dawn = stop = len(dossier.posts)
        news = [one for one in dossier.between(dusk) if not _after_the_game(dossier, dusk, one)]
    verdicts = [
        one for one in in_play(dossier, day, following)[-2:] if any(found.when == "vote" for found in one.obituaries)
    ]
    signs = _Signs(dossier, game, [*verdicts, *news], dawn, stop)
    weighed = {slot: signs.weigh(slot, len(living)) for slot in living}
    lynched = {slot for slot in living if weighed[slot] >= ENOUGH and _by_day(signs.obituaries.get(slot, []), day)}
    if any(one.game_over for one in news):  # the last post tells how everyone else ended up
        lynched = {slot for slot in lynched if any(found.when == "vote" for _, found in signs.obituaries[slot])}
    settled = day.record is not None or any(death.day == day.number for death in game.deaths)
    if not lynched and not settled:
        lynched = set(_voted_out(dossier, game, day)) & set(living)
        weighed.update({slot: weighed[slot] + weights.Death.VOTED_OUT for slot in lynched})
    wanted = None if signs.alive is None else len(living_before(game, day.number + 1)) - signs.alive
    dead = fit(weighed, wanted, weights.Death.TO_FIT, weights.Death.ANNOUNCED)
    for slot in sorted((slot for slot in living if slot in dead), key=lambda slot: slot not in lynched):
        how = _how(signs.obituaries.get(slot, []))
        if slot in lynched and day.record is None:
            yield Death(slot, day=day.number, how=how or past_tense(game.rules.word))
        elif slot not in lynched and (following or slot in signs.obituaries):
            yield Death(slot, night=day.number, how=how)


def _with_returns(dossier: Dossier, game: Game, day: Day, following: Day | None) -> Game:
    if following is None or following.start is None:
        return game
    opening = dossier.between(following.start, dossier.play_resumes(following.start))
    named = dict.fromkeys(game.roster.slot_of(name, one.at) for one in opening for name in one.revived)
    living = living_before(game, following.number)
    revivals = [Revival(slot, night=day.number) for slot in named if slot and slot not in living]
    return replace(game, revivals=(*game.revivals, *revivals)) if revivals else game


def _reports_night(bulletin: Bulletin) -> bool:
    return any(found.when == "night" for found in bulletin.obituaries)


def _after_the_game(dossier: Dossier, dusk: int, bulletin: Bulletin) -> bool:
    return any(one.game_over for one in dossier.between(dusk, bulletin.at))


def _by_day(said: Sequence[tuple[int, Obituary]], day: Day) -> bool:
    when = next((found.when for _, found in said if found.when), "")
    return when == "vote" or (not when and day.end is not None and any(at <= day.end for at, _ in said))


def _how(said: Sequence[tuple[int, Obituary]]) -> str:
    hows = [found.how for _, found in sorted(said, key=lambda each: not each[1].plain) if found.how]
    return {"dead": "died", "dies": "died"}.get(hows[0], hows[0]) if hows else ""


def _voted_out(dossier: Dossier, game: Game, day: Day) -> tuple[str, ...]:
    """Whom the day's votes fell on. Reading them is slow, so the moderator's own last count comes first."""
    counted = dossier.between(day.start or 0, dossier.play_resumes(_last_post(dossier, game, day)))
    last = next((one for one in reversed(counted) if one.has_votes), None)
    if last and last.majority and game.rules.at_majority != "nothing" and not game.rules.secret_totals:
        return tuple(filter(None, [game.roster.slot_of(last.majority.target or "", last.at)]))
    days = tuple(other if other.number >= day.number else replace(other, start=None, end=None) for other in game.days)
    earlier = replace(game, days=days, deaths=tuple(_undated(game, day)))
    counts = replay(earlier, dossier.posts, View(last_day=day.number, until=len(dossier.posts) - 1))
    return counts[-1].outcome.eliminated if counts and not counts[-1].outcome.candidates else ()


def _undated(game: Game, day: Day) -> Iterator[Death]:
    """The deaths so far, told so that the earlier days need no posts."""
    living = living_before(game, day.number)
    yield from (Death(slot, night=day.number - 1) for slot in game.players if slot not in living)
    yield from (death for death in game.deaths if death.at is not None and death.at >= (day.start or 0))
