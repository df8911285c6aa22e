"""Works out the slots: who began the game, and who took over from whom."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from votecount.counting.roster import Replacement, seat_newcomers
from votecount.counting.survey.bulletins import Bulletin
from votecount.counting.survey.days import Calendar
from votecount.counting.survey.dossier import Dossier
from votecount.counting.survey.handovers import succeeds
from votecount.counting.survey.lines import Directory
from votecount.counting.survey.lists import Entry, Listing
from votecount.counting.survey.weights import ENOUGH, Handover, Player, fit

_FAREWELL = 2  # posts that someone who has left may still make


class Cast(NamedTuple):
    players: tuple[str, ...]
    replacements: tuple[Replacement, ...]
    accounts: Mapping[str, tuple[str, ...]]
    source: Bulletin | None  # the list or count that the players were read from


@dataclass
class _Slot:
    holders: list[str]
    dates: list[int | None] = field(default_factory=list)  # of each change of hands


class _Slots:
    def __init__(self) -> None:
        self.of: dict[str, _Slot] = {}

    def open(self, name: str) -> _Slot:
        return self.of.setdefault(name, _Slot([name]))

    def hand_over(self, leaver: str, newcomer: str, at: int | None) -> None:
        slot = self.open(leaver)
        theirs = self.of.get(newcomer, _Slot([newcomer]))
        joining = _Slot([newcomer]) if theirs is slot else theirs  # someone who comes back, or a line of heirs
        slot.holders += joining.holders
        slot.dates += [at, *joining.dates]
        self.of.update(dict.fromkeys(joining.holders, slot))

    def began(self, name: str) -> bool:
        """Whether nobody is known to have held the slot before them."""
        return name not in self.of or self.of[name].holders[0] == name

    def holds(self, name: str) -> bool:
        return name not in self.of or self.of[name].holders[-1] == name

    def __iter__(self) -> Iterator[_Slot]:
        return iter({id(slot): slot for slot in self.of.values()}.values())


def find_cast(dossier: Dossier, calendar: Calendar) -> Cast:
    stated = dossier.stated
    dated = seat_newcomers(stated.replacements, dossier.posts)
    slots = _Slots()
    for name in stated.players:
        slots.open(name)
    for change in dated:
        slots.hand_over(change.slot, change.newcomer, change.at)
    evidence = _Evidence(dossier, calendar)
    _follow_announcements(evidence, slots)
    _infer_handovers(evidence, slots)
    players = stated.players or _founders(evidence, slots)
    found = []
    for player in players:
        slot = slots.of[player]
        changes = [Replacement(player, name, at) for name, at in zip(slot.holders[1:], slot.dates, strict=True)]
        changes = changes[sum(change.slot == player for change in dated) :] if slot.holders[0] == player else []
        while changes and changes[-1].at is None:  # a first post, edited, may tell of people yet to arrive
            changes.pop()
        found += changes
    replacements = (*dated, *_in_order(found))
    accounts = {**_accounts(evidence, slots, players), **stated.accounts}
    return Cast(
        players, seat_newcomers(replacements, dossier.posts), accounts, None if stated.players else evidence.source
    )


def _accounts(evidence: "_Evidence", slots: _Slots, players: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Those who share a player's account sometimes post from their own."""
    taken = {name for player in players for name in slots.of[player].holders}
    return {
        slots.of[entry.name].holders[0]: heads
        for entry in evidence.entries
        if entry.name in taken and (heads := tuple(name for name in entry.heads if name not in taken))
    }


def _in_order(changes: Sequence[Replacement]) -> list[Replacement]:
    """By date, with each slot's changes kept in their order: none is later than the one after it."""
    latest: dict[str, int] = {}
    dated = []
    for change in reversed(changes):
        latest[change.slot] = min(at for at in (change.at, latest.get(change.slot)) if at is not None)
        dated.append(Replacement(change.slot, change.newcomer, latest[change.slot]))
    return sorted(reversed(dated), key=lambda change: change.at or 0)


class _Evidence:
    def __init__(self, dossier: Dossier, calendar: Calendar) -> None:
        self.dossier, self.activity = dossier, dossier.activity
        self.stop = len(dossier.posts) if calendar.over is None else calendar.over
        starts = [day.start for day in calendar.days if day.start is not None]
        first = next((day for day in calendar.days if day.start is not None), None)
        self.first_day_ends = first.end if first and first.end is not None else starts[1] if starts[1:] else self.stop
        self.front = dossier.play_resumes(0)  # the posts before this are kept up to date by editing
        self.bulletins = dossier.between(0, self.stop)
        self.rolls = [
            one for one in self.bulletins if one.roll and (one.at >= self.front or one.tally and not one.has_votes)
        ]
        opening = dossier.between(0, dossier.play_resumes(starts[0] if starts else 0))
        listed = [
            (one, listing) for one in opening for listing in one.lists if listing.kind != "other" and listing.entries
        ]
        self.entries = [entry for _, listing in listed for entry in listing.entries]
        self.sign_ups = _sign_ups([listing for _, listing in listed])
        self.first_rolls = [one for one in self.rolls if one.at < self.first_day_ends] or self.rolls[:1] * (not listed)
        self.source = self.first_rolls[0] if self.first_rolls else listed[0][0] if listed else None

    def arrival(self, name: str, start: int = 0) -> int | None:
        """Their first post or place on a roll."""
        on_roll = next((one.at for one in self.rolls if one.at >= start and name in one.roll), None)
        return min((at for at in (self.activity.first(name, start), on_roll) if at is not None), default=None)


def _sign_ups(listings: Sequence[Listing]) -> list[Entry]:
    """One entry for each slot. A first post often lists everyone, and then the living and the dead again."""

    def longest(kind: str) -> tuple[Entry, ...]:
        return max((listing.entries for listing in listings if listing.kind == kind), key=len, default=())

    return list(
        max(
            longest("players"),
            longest("living") + longest("dead"),
            key=lambda entries: sum(entry.known for entry in entries),
        )
    )


def _follow_announcements(evidence: _Evidence, slots: _Slots) -> None:
    stated = evidence.dossier.stated
    seen = set()
    for bulletin in evidence.bulletins:
        for leaver, newcomer in bulletin.handovers:
            returning = newcomer in slots.of and slots.of.get(leaver) is slots.of[newcomer]
            if returning and (bulletin.at < evidence.front or not slots.holds(leaver) or slots.holds(newcomer)):
                continue
            if not returning and (not slots.began(newcomer) or newcomer in stated.players):
                continue
            if leaver == newcomer or (leaver, newcomer) in seen or _disproved(evidence, bulletin.at, leaver, newcomer):
                continue
            seen.add((leaver, newcomer))
            at = _date(evidence, bulletin.at, leaver, newcomer)
            if any(
                change.slot in slots.open(leaver).holders and _is_later(change, at) for change in stated.replacements
            ):
                continue
            slots.hand_over(leaver, newcomer, at)


def _is_later(change: Replacement, at: int | None) -> bool:
    return change.at is not None and at is not None and change.at > at


def _disproved(evidence: _Evidence, at: int, leaver: str, newcomer: str) -> bool:
    """The two go on sharing the roll, or one of the names is only a scrap of the sentence."""
    later = [one.roll for one in evidence.rolls if one.at > at][:4]
    if sum(leaver in roll and newcomer in roll for roll in later) > max(len(later) // 2, at >= evidence.front):
        return True
    if at < evidence.front:
        return False
    others = [pair for one in evidence.bulletins for pair in one.handovers]
    if evidence.arrival(leaver) is None and all(leaver != pair[1] for pair in others):
        return any(one.at < at for one in evidence.rolls)
    if evidence.arrival(newcomer) is None and all(newcomer != pair[0] for pair in others):
        return len(later) > 1 or len(evidence.activity.by([leaver], at)) > _FAREWELL
    return False


def _date(evidence: _Evidence, announced: int, leaver: str, newcomer: str) -> int | None:
    """At the announcement, or earlier if the newcomer began posting ahead of it."""
    if announced < evidence.front:
        return evidence.arrival(newcomer)
    last = evidence.activity.by([leaver], 0, announced)[-1:]
    early = evidence.activity.first(newcomer, last[0] if last else 0)
    return announced if early is None else min(early, announced)


def _infer_handovers(evidence: _Evidence, slots: _Slots) -> None:
    stated = evidence.dossier.stated
    beside = [{entry.name, *entry.beside} for entry in evidence.entries if entry.beside]
    on_rolls = dict.fromkeys(name for one in evidence.rolls for name in sorted(one.roll))
    founders = set(stated.players) or (evidence.first_rolls[0].roll if evidence.first_rolls else set())
    seated = {
        *founders,
        *on_rolls,
        *slots.of,
        *(name for entry in evidence.entries for name in (entry.name, *entry.beside)),
    }
    listed_alone = {entry.name for entry in evidence.entries if not entry.beside and not founders}
    helpers = {name for names in stated.accounts.values() for name in names}
    others = {*evidence.activity.places, *on_rolls} - {*founders, *listed_alone, *helpers, *evidence.dossier.moderators}
    arrivals = sorted(
        (at, name) for name in others if (at := evidence.arrival(name)) is not None and at < evidence.stop
    )
    for at, newcomer in sorted(arrivals, key=lambda arrival: arrival[1] not in on_rolls):
        if not slots.began(newcomer) or (newcomer in slots.of and founders & {*slots.of[newcomer].holders}):
            continue
        says = _introduction(evidence, newcomer, seated)
        weights = Counter({
            leaver: _handover(evidence, leaver, newcomer, at, leaver in says, any({leaver, newcomer} <= line for line in beside))
            for leaver in sorted(seated)
            if slots.holds(leaver) and leaver != newcomer and slots.of.get(leaver, 0) is not slots.of.get(newcomer, 1)
        })  # fmt: skip
        best = weights.most_common(2)
        if best and best[0][1] >= ENOUGH and (len(best) == 1 or best[0][1] > best[1][1] or newcomer in on_rolls):
            slots.hand_over(best[0][0], newcomer, at)
            seated.add(newcomer)


def _introduction(evidence: _Evidence, newcomer: str, seated: set[str]) -> set[str]:
    """Whom the newcomer's first post says they replace."""
    first = evidence.activity.first(newcomer)
    text = "" if first is None else evidence.dossier.posts[first].body.text
    if not any(word in text.lower() for word in ("replac", "sub", "taking over")):
        return set()
    return set(succeeds(Directory({name: name for name in seated}).read(text)))


def _handover(evidence: _Evidence, leaver: str, newcomer: str, at: int, says_so: bool, same_line: bool) -> int:
    activity, rolls = evidence.activity, evidence.rolls
    joined = next((index for index, one in enumerate(rolls) if newcomer in one.roll), None)
    left = rolls[joined - 1].roll - rolls[joined].roll if joined else frozenset()
    swapped = leaver in left
    earlier = [one for one in evidence.bulletins if evidence.front <= one.at <= (rolls[joined].at if joined else at)]
    was_leaving = any(leaver in one.leaving for one in earlier[-8:])
    if not (swapped or same_line or says_so or was_leaving):
        return 0
    later_posts = len(activity.by([leaver], at, evidence.stop))
    own = activity.by([newcomer], at, evidence.stop)
    came_first = (evidence.arrival(leaver) or 0) <= at and (evidence.arrival(leaver) is not None or joined is None)
    return sum((
        Handover.SWAPPED_ON_ROLL * swapped,
        Handover.ONLY_ONE_LEFT * (left == {leaver} and all(leaver not in one.roll for one in rolls[joined:])),
        Handover.SAME_LINE * (same_line and came_first),
        Handover.NEWCOMER_SAYS_SO * says_so,
        Handover.WAS_LEAVING * was_leaving,
        Handover.FELL_SILENT * (not later_posts),
        Handover.NEWCOMER_PLAYS * (len(own) > _FAREWELL or joined is not None) + Handover.NEWCOMER_PLAYS * any(activity.votes(own)),
        Handover.SAID_DEAD * any(found.name == leaver for one in earlier for found in one.obituaries),
        Handover.STILL_PLAYS * (later_posts > 3 * _FAREWELL),
    ))  # fmt: skip


def _founders(evidence: _Evidence, slots: _Slots) -> tuple[str, ...]:
    dossier, activity, rolls = evidence.dossier, evidence.activity, evidence.first_rolls
    first_day = dossier.between(0, evidence.first_day_ends)
    counted = [name for one in first_day if one.tally and one.at >= evidence.front for name in one.tally.listed]
    listed = [entry.name for entry in (*evidence.sign_ups, *(entry for entry in evidence.entries if entry.known))]
    # Two thirds of those who ever post on the first day have done so by here.
    arrivals = sorted(places[0] for places in activity.places.values() if places[0] < evidence.first_day_ends)
    early = 3 * arrivals[2 * len(arrivals) // 3] if arrivals else 0
    names = [*listed, *(name for one in rolls for name in sorted(one.roll)), *counted, *activity.places]
    candidates = {slots.open(name).holders[0]: slots.of[name] for name in names if name not in dossier.moderators}
    weights = {}
    for player, slot in candidates.items():
        on_rolls = sum(not one.roll.isdisjoint(slot.holders) for one in rolls)
        own = activity.by(slot.holders, 0, evidence.first_day_ends if rolls or listed else evidence.stop)
        weights[player] = sum((
            Player.ON_MOST_ROLLS * (2 * on_rolls > len(rolls)),
            Player.SELDOM_ON_ROLLS * (2 * on_rolls < len(rolls)),
            Player.LISTED * any(name in listed for name in slot.holders),
            Player.NO_LIST * (not rolls and not listed and bool(own)),
            Player.IN_A_COUNT * any(name in counted for name in slot.holders),
            Player.POSTED * bool(own),
            Player.VOTED * any(activity.votes(own)),
        Player.REGULAR * (len(own) > 2 * _FAREWELL and own[0] <= early),
        ))  # fmt: skip
    figures = Counter(one.alive for one in first_day if one.alive and (one.at >= evidence.front or not one.lists))
    size = max((alive for alive, times in figures.items() if 3 * times >= figures.total()), default=None)
    chosen = fit(weights, size, Player.POSTED + Player.VOTED, Player.ON_MOST_ROLLS)
    return tuple(player for player in candidates if player in chosen)
