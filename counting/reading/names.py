"""Whom a typed name means."""

from collections.abc import Collection

from votecount.counting.intent import Match
from votecount.counting.reading.likeness import SAME, likeness
from votecount.counting.roster import LATEST, Roster


def find_player(typed: str, roster: Roster, living: Collection[str], at: int = LATEST) -> Match:
    """An exact name or alias settles who is meant, living or dead. Anything less must fit one living player."""
    if slot := roster.slot_of(typed, at):
        return Match(slot, "sure")
    fits = {
        slot: max(likeness(typed, name) for name in (*roster.holders(slot, at), *roster.aliases[slot]))
        for slot in roster.slots
    }
    fits = {slot: fit for slot, fit in fits.items() if fit == SAME or (fit and slot in living)}
    best = tuple(slot for slot in fits if fits[slot] == max(fits.values()))
    if len(best) == 1:
        return Match(best[0], "sure")
    return Match(None, "unclear", best, f'"{typed}" fits {" and ".join(best) or "no player"}')
