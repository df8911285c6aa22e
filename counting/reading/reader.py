"""A day's posts become intents."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from votecount.counting.intent import Certainty, Intent
from votecount.counting.reading import bold_names, phrases
from votecount.counting.reading.commands import Command, commands
from votecount.counting.reading.spans import Span, spans
from votecount.counting.reading.targets import Scene, Target
from votecount.counting.reading.words import shown
from votecount.counting.roster import Roster
from votecount.counting.rules import Rules
from votecount.scraper.post import BOLD, SPILLED, SPOILER, UNVOTE, VOTE, Body, Post

MOST_COMMANDS = 100  # in one post; the last ones are those that could stand
_ORDER: tuple[Certainty, ...] = ("sure", "likely", "unclear")
_FORM_NAMES = {"tag": "in vote code", "bold": "in bold", "hash": "written ##vote", "name": "in bold", "plain": "plain"}

# Each branch follows the one literal, which the regex engine finds at the speed of a plain search.
_UNFORMATTED = re.compile(r"vote(?: ?[:\]]|(?<![a-z ]vote)|(?<=[#,] vote)|(?<=^ vote)|(?<=unvote)(?<![a-z] unvote))")
_IN_BOLD = ("vot", "vtoe", "voet", "unv", "unov", "lynch", "elim", "hammer")


class Reader:
    """Reads one day's posts, in order. It looks at no post before `start`, and at none after the one being read."""

    def __init__(
        self,
        posts: Sequence[Post],
        roster: Roster,
        rules: Rules,
        moderators: Sequence[str],
        start: int,
        nicknames: Mapping[str, str],
    ) -> None:
        self._posts, self._roster, self._rules, self._moderators, self._start = posts, roster, rules, moderators, start
        self._names_vote = "name" in rules.vote_forms
        self._may_abstain = rules.null_vote != "none"
        self.nicknames = dict(nicknames)

    def read(self, at: int, voter: str | None, living: Collection[str]) -> Sequence[Intent]:
        """The post's commands, in order. `voter` is its author's slot, or None for an outsider."""
        body = self._posts[at].body
        if not self._worth_reading(body):
            return ()
        scene = Scene(
            self._posts,
            self._start,
            at,
            voter,
            living,
            self._roster,
            self._moderators,
            self._rules.word,
            self.nicknames,
        )
        found = deque(self._commands(list(spans(body.runs)), scene), maxlen=MOST_COMMANDS)
        intents = [intent for command in found if (intent := self._intent(command, scene))]
        return intents

    def _worth_reading(self, body: Body) -> bool:
        marks = body.marks
        if marks & (VOTE | UNVOTE):
            return True
        text = body.text.lower()
        if marks & BOLD and (self._names_vote or any(word in text for word in _IN_BOLD)):
            return True
        if self._may_abstain and ("abstain" in text or "to vote" in text or "not vote" in text or "null vote" in text):
            return True
        if self._names_vote and ("vig" in text or "retract" in text):
            return True
        return _UNFORMATTED.search(text) is not None

    def _commands(self, own: Sequence[Span], scene: Scene) -> Iterator[Command]:
        declared = bold_names.declaration(own, scene.fit) if self._names_vote else None
        if declared:
            yield declared
        only_bold = sum(span.style == "bold" for span in own) == 1
        taken = False  # the last span's keyword has taken this span for its name
        for span in own:
            found = [] if taken and span.before else list(self._in_span(span, scene, only_bold, declared))
            taken = any(command.action == "vote" and command.text.endswith(span.after) for command in found) and bool(
                span.after.strip()
            )
            yield from found

    def _in_span(self, span: Span, scene: Scene, only_bold: bool, declared: Command | None) -> Iterator[Command]:
        named = span.style == "bold" and self._names_vote and len(span.text) < 100 and scene.is_name(span.text)
        special = (
            []
            if named
            else [
                *(bold_names.abstention(span) if self._may_abstain else ()),
                *(bold_names.retraction(span) if self._rules.retract_by_edit or self._names_vote else ()),
            ]
        )
        found = special or ([] if named else list(commands(span, scene.is_name)))
        yield from found
        if not found and span.style == "bold" and self._names_vote and not (declared and declared.typed == span.text):
            yield from bold_names.bold_name(span, scene.fit, only_bold)

    def _intent(self, command: Command, scene: Scene) -> Intent | None:
        typed, ballots = command.typed, 1
        if self._rules.several_ballots and not scene.is_name(typed):
            typed, ballots = phrases.split_ballots(typed)
        intent = Intent(command.action, shown(command.text), ballots=ballots)
        if command.action == "vote" or typed:
            target = scene.target(typed)
            if command.needs_name and not (target.whole and target.match.certainty == "sure"):
                return None
            intent = self._aimed(intent, target)
        return self._doubted(intent, command)

    def _aimed(self, intent: Intent, target: Target) -> Intent:
        match = target.match
        if intent.action == "declare" or (intent.action == "unvote" and not self._rules.several_ballots):
            return replace(intent, target=match.slot, candidates=match.candidates)
        return replace(
            intent,
            action="no-lynch" if target.no_lynch and intent.action == "vote" else intent.action,
            target=match.slot,
            certainty=match.certainty,
            reason=match.reason,
            candidates=match.candidates,
            nickname=target.nickname,
        )

    def _doubted(self, intent: Intent, command: Command) -> Intent:
        """With the gravest of the doubts about the way in which it is written."""
        doubts: list[tuple[Certainty, str]] = [(command.certainty, command.reason)]
        if command.marks & SPILLED:
            doubts.insert(0, ("unclear", "a broken quote may have spilled somebody else's vote"))
        if not set(command.forms).intersection(self._rules.vote_forms):
            forms = dict.fromkeys(_FORM_NAMES[form] for form in self._rules.vote_forms)
            doubts.append(("unclear", f"not {' or '.join(forms)}"))
        if command.marks & SPOILER:
            doubts.append(("likely", "it is inside a spoiler"))
        certainty, reason = max(doubts, key=lambda doubt: _ORDER.index(doubt[0]))
        if certainty == "sure" or _ORDER.index(certainty) < _ORDER.index(intent.certainty):
            return intent
        return replace(intent, certainty=certainty, reason=reason, nickname="")
