"""Finds what a moderator declares in the course of a day: a run-off, or a reset of the votes."""

from collections.abc import Iterator
from dataclasses import replace

from votecount.counting.game import Day, Game, Reset
from votecount.counting.survey.dossier import Dossier


def with_declarations(dossier: Dossier, game: Game) -> Game:
    days = tuple(_with_run_off(dossier, game, day) for day in game.days)
    resets = tuple(reset for day in game.days for reset in _resets(dossier, game, day))
    return replace(game, days=days, resets=game.resets + resets)


def _with_run_off(dossier: Dossier, game: Game, day: Day) -> Day:
    if not game.rules.run_off_after_hours or day.run_off is not None:
        return day
    for bulletin in dossier.in_play(game, day):
        # A count that runs through an earlier post only reports a run-off that was on by then.
        if bulletin.run_off is not None and bulletin.through is None:
            named = tuple(filter(None, (game.roster.slot_of(name, bulletin.at) for name in bulletin.run_off)))
            return day._replace(run_off=bulletin.at, candidates=day.candidates or (named if len(named) > 1 else ()))
    return day


def _resets(dossier: Dossier, game: Game, day: Day) -> Iterator[Reset]:
    for bulletin in dossier.in_play(game, day):
        if bulletin.reset is None or any(reset.at == bulletin.at for reset in game.resets):
            continue
        if not bulletin.reset and not dossier.votes_stand(bulletin.at):
            yield Reset(bulletin.at)
        for name in bulletin.reset:
            if slot := game.roster.slot_of(name, bulletin.at):
                yield Reset(bulletin.at, slot)
