"""Whom a vote means, with all that a reader of the thread would bring to it."""

from collections.abc import Collection, MutableMapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from votecount.counting.intent import Match
from votecount.counting.reading import phrases
from votecount.counting.reading.context import in_mind
from votecount.counting.reading.likeness import CLEAR, FAIR, SAME, STRONG, likeness, plain_likeness
from votecount.counting.reading.names import LEAD, exact_slots, find_player, fits, names_of
from votecount.counting.reading.words import letters, listed, shown
from votecount.counting.roster import Roster
from votecount.scraper.post import Post

_THE_MODERATOR = ("mod", "themod", "moderator", "themoderator", "gm", "thegm", "host", "thehost")
_ONESELF = ("me", "myself", "self")


class Target(NamedTuple):
    match: Match
    no_lynch: bool = False
    nickname: str = ""  # the typed name, where an alias would settle the doubt
    whole: bool = True  # False where the name was picked out from among other words


NO_LYNCH = Target(Match(None, "sure"), no_lynch=True)


@dataclass(frozen=True)
class Scene:
    """One post, and what was known when it was written."""

    posts: Sequence[Post]
    start: int
    at: int
    voter: str | None
    living: Collection[str]
    roster: Roster
    moderators: Sequence[str]
    word: str
    nicknames: MutableMapping[str, str]

    def is_name(self, text: str) -> bool:
        return bool(exact_slots(text.strip(), self.roster, self.living, self.at))

    def fit(self, text: str) -> int:
        """How well the text fits the player whom it fits best."""
        if self.is_name(text) or letters(text) in self.nicknames:
            return SAME
        return max(fits(text, self.roster, self.living, self.at).values(), default=0)

    def target(self, typed: str) -> Target:
        if self.is_name(typed):
            return Target(self._player(typed))
        typed = phrases.tidy(typed)
        if not self.is_name(typed):
            typed = phrases.without_preposition(typed)
        entire = self._name(typed)
        if entire.match.certainty == "sure":
            return entire
        found = self._before_an_aside(typed) or self._among_words(typed)
        if found is None or (
            entire.match.slot is not None
            and entire.match.slot == found.match.slot != None
            and found.match.certainty != "sure"
        ):
            return entire
        return found

    def _player(self, typed: str) -> Match:
        return find_player(typed, self.roster, self.living, self.at)

    def _holder(self, slot: str) -> str:
        return self.roster.holder(slot, self.at)

    def _name(self, typed: str) -> Target:
        """The typed words, taken as one name."""
        if self.is_name(typed):
            return Target(self._player(typed))
        if phrases.spells_no_lynch(typed, self.word):
            return NO_LYNCH
        if letters(typed) in _ONESELF and self.voter:
            return Target(Match(self.voter, "sure"))
        fit = fits(typed, self.roster, self.living, self.at)
        best = max(fit.values(), default=0)
        if phrases.hints_no_lynch(typed, self.word):
            rivals = tuple(slot for slot in fit if fit[slot] >= STRONG and slot in self.living)
            reason = f'"{shown(typed)}" could be no {self.word} or {listed([self._holder(slot) for slot in rivals])}'
            return Target(Match(None, "unclear", rivals, reason), nickname=typed) if rivals else NO_LYNCH
        if self._fit_of_moderator(typed) >= max(best + LEAD, CLEAR):
            return Target(Match(None, "unclear", reason=f'"{shown(typed)}" seems to be the moderator'))
        match = self._player(typed)
        if match.certainty == "sure":
            return Target(match)
        return Target(self._from_context(typed, match, best), nickname=typed if len(typed) <= 30 else "")

    def _fit_of_moderator(self, typed: str) -> int:
        if letters(typed) in _THE_MODERATOR:
            return SAME
        return max((likeness(typed, name) for name in self.moderators), default=0)

    def _from_context(self, typed: str, match: Match, best: int) -> Match:
        """A name that the spelling leaves open."""
        said = f'"{shown(typed)}"'
        known = self.nicknames.get(letters(typed))
        if known is not None and known in self.living and match.certainty == "unclear":
            reason = f"{said} was taken to mean {self._holder(known)}, as it did earlier"
            return Match(known, "likely", match.candidates, reason)
        if match.certainty == "likely" or not match.candidates:
            return match
        others = [slot for slot in match.candidates if slot != self.voter and slot in self.living]
        if len(others) == 1 and self.voter in match.candidates and best >= FAIR:
            reason = f"{said} was taken to mean {self._holder(others[0])}, and not the voter"
            return Match(others[0], "likely", match.candidates, reason)
        meant = in_mind(others, typed, self.posts, self.start, self.at, self.roster)
        if len(meant) != 1:
            return match
        self.nicknames[letters(typed)] = meant[0]
        reason = f"{said} was taken to mean {self._holder(meant[0])}, whom the voter was talking about"
        return Match(meant[0], "likely", match.candidates, reason)

    def _before_an_aside(self, typed: str) -> Target | None:
        """ "Pip, and hurry up" """
        for head in phrases.heads(typed):
            found = self._name(head)
            if found.match.certainty == "sure":
                rest = typed[len(head) :].lstrip(" ,").removeprefix("and ").removeprefix("or ")
                second = self._player(rest) if self.fit(rest) >= STRONG else found.match
                if second.slot in (None, found.match.slot):
                    return found._replace(whole=False)
                return self._several(typed, [slot for slot in (found.match.slot, second.slot) if slot])
        return None

    def _among_words(self, typed: str) -> Target | None:
        """ "that rascal Pip" """
        if len(typed.replace("/", " ").split()) < 2 and "'" not in typed:
            return None
        scores = {
            slot: max(
                (
                    plain_likeness(piece, name)
                    for piece in phrases.pieces(typed)
                    for name in names_of(slot, self.roster)
                ),
                default=0,
            )
            for slot in self.roster.slots
        }
        named = [slot for slot in scores if scores[slot] == SAME or (scores[slot] >= STRONG and slot in self.living)]
        if not named:
            return None
        if len(named) > 1 or phrases.denies(typed):
            return self._several(typed, named)
        reason = f'"{shown(typed)}" was taken to mean {self._holder(named[0])}'
        return Target(Match(named[0], "likely", tuple(named), reason), whole=False)

    def _several(self, typed: str, slots: Sequence[str]) -> Target:
        reason = f'"{shown(typed)}" names {listed([self._holder(slot) for slot in slots])}, but is no plain vote'
        return Target(Match(None, "unclear", tuple(slots), reason), whole=False)
