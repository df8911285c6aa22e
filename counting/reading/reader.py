"""A day's posts become intents."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from votecount.counting.intent import Intent
from votecount.counting.reading import bold_names
from votecount.counting.reading.commands import Command, commands
from votecount.counting.reading.intents import intents_of, with_doubt
from votecount.counting.reading.likeness import LONGEST_NAME
from votecount.counting.reading.names import names_of
from votecount.counting.reading.phrases import spells_no_lynch
from votecount.counting.reading.scene import Scene
from votecount.counting.reading.spans import Span, spans
from votecount.counting.reading.words import could_be_nickname, letters
from votecount.counting.roster import Roster
from votecount.counting.rules import Rules
from votecount.scraper.post import BOLD, UNVOTE, VOTE, Body, Post

MOST_COMMANDS = 100  # in one post; the last ones are those that could stand
_MOST_BOLD = 200  # in a post with more bold spans, only an exact name is looked for in them

# "vote" as no prose has it. The one literal comes first, so the search is about as quick as `in`.
_UNFORMATTED = re.compile(r"vote(?: ?[:\]]|(?<![a-z ]vote)(?![ds])|(?<=[#,\n] vote)|(?<=unvote)(?<![a-z] unvote))")
_IN_BOLD = re.compile(r"v(?:ot|to|oe|te|ite|pte)|lynch|elim|hammer")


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
        self.nicknames = dict(nicknames)  # to hand to the next day: a name's letters -> its slot
        self._posts, self._rules = posts, rules
        self._names_vote = "name" in rules.vote_forms
        self._may_abstain = rules.null_vote != "none"
        self._last_vote: dict[str, str | None] = {}
        spellings = {letters(name) for slot in roster.slots for name in names_of(slot, roster)}
        self._scene = Scene(posts, start, start, None, (), roster, spellings, moderators, rules.word, self.nicknames)

    def read(self, at: int, voter: str | None, living: Collection[str]) -> Sequence[Intent]:
        """The post's commands, in order. `voter` is its author's slot, or None for an outsider."""
        body = self._posts[at].body
        if not self._worth_reading(body):
            return ()
        scene = self._scene._replace(at=at, voter=voter, living=living)
        latest = list(islice(self._commands_backwards(list(spans(body.runs)), scene), MOST_COMMANDS + 1))
        intents = []
        for command in reversed(latest[:MOST_COMMANDS]):
            for intent, taught in intents_of(command, scene, self._rules):
                self._learn(intent, taught, command, scene)
                intents.append(intent)
        if len(latest) > MOST_COMMANDS:
            reason = f"only the last {MOST_COMMANDS} commands in the post were read"
            return [*intents, Intent("vote", "", certainty="unclear", reason=reason)]
        return self._unless_a_list(intents)

    def _worth_reading(self, body: Body) -> bool:
        marks = body.marks
        if marks & (VOTE | UNVOTE):
            return True
        text = body.text.lower()
        if marks & BOLD and (self._names_vote or _IN_BOLD.search(text) or self._ends_in_a_name(text)):
            return True
        if self._may_abstain and ("abstain" in text or "to vote" in text or "not vote" in text or "null vote" in text):
            return True
        if self._names_vote and ("vig" in text or "retract" in text):
            return True
        return _UNFORMATTED.search(text) is not None

    def _ends_in_a_name(self, text: str) -> bool:
        return self._scene.is_name(text[-LONGEST_NAME:].rpartition("\n")[2])

    def _commands_backwards(self, own: Sequence[Span], scene: Scene) -> Iterator[Command]:
        bold = [span for span in own if span.style == "bold"]
        fit = scene.best_fit if len(bold) <= _MOST_BOLD else scene.exact_fit
        declared = bold_names.declaration(own, fit) if self._names_vote else None
        names = self._may_be_names(own, bold, declared, scene)
        for span in reversed(own):
            found = [] if span in names and scene.is_name(span.text) else self._with_a_keyword(span, scene)
            if not found and span in names and (vote := bold_names.bold_name(span, fit, len(bold) == 1)):
                found = [vote]
            yield from reversed(found)
        if declared:
            yield declared

    def _may_be_names(
        self, own: Sequence[Span], bold: Sequence[Span], declared: Command | None, scene: Scene
    ) -> Collection[Span]:
        """The bold spans that vote, or try to, if they are somebody's name."""
        if not self._names_vote:
            signs_off = len(bold) == 1 and bold[0] is own[-1] and bold[0].alone and len(bold[0].text) < LONGEST_NAME
            return (
                bold if signs_off and (scene.is_name(bold[0].text) or spells_no_lynch(bold[0].text, scene.word)) else ()
            )
        victim = letters(declared.typed) if declared else None
        return {
            span
            for span in bold_names.without_pasted_count(bold)
            if len(span.text) <= LONGEST_NAME and (letters(span.text) != victim or bold_names.is_called_a_vote(span))
        }

    def _with_a_keyword(self, span: Span, scene: Scene) -> list[Command]:
        if self._may_abstain and (abstention := bold_names.abstention(span)):
            others = [command for command in commands(span, scene.is_name) if command.action == "unvote"]
            return [*others, abstention]
        if (self._names_vote or self._rules.retract_by_edit) and (retraction := bold_names.retraction(span)):
            return [retraction]
        found = list(commands(span, scene.is_name))
        if self._names_vote and span.style == "plain":
            # In "Vote: [b]Ann[/b]" the bold name is the vote.
            return [command for command in found if not (command.outside and command.action == "vote")]
        return found

    def _learn(self, intent: Intent, taught: str, command: Command, scene: Scene) -> None:
        if scene.voter is None or intent.certainty == "unclear":
            return
        meant = intent.target
        if intent.action == "unvote" and meant is None and not command.outside and not self._rules.several_ballots:
            taught, meant = command.typed, self._last_vote.get(scene.voter)  # "Unvote: Lampy" names the last vote
        if meant is not None and could_be_nickname(taught) and not spells_no_lynch(taught, scene.word):
            self.nicknames[letters(taught)] = meant
        if intent.action != "declare":
            self._last_vote[scene.voter] = intent.target if intent.action == "vote" else None

    def _unless_a_list(self, intents: list[Intent]) -> list[Intent]:
        """Two votes in a post are a change of mind. More may be notes on other people's, as may two bold names."""
        votes = [intent for intent in intents if intent.action == "vote" and intent.certainty == "sure"]
        if self._rules.several_ballots or len({vote.target for vote in votes}) < (2 if self._names_vote else 3):
            return intents
        reason = "the post votes for several players, and the last was counted"
        others = tuple(dict.fromkeys(vote.target for vote in reversed(votes) if vote.target))
        last = with_doubt(replace(votes[-1], candidates=others), "likely", reason)
        return [last if intent is votes[-1] else intent for intent in intents]
