"""Werewolf's ways, which need no keyword: a name in bold, "Retracted", abstaining, and the Vigilante's declaration."""

import re
from collections.abc import Callable, Iterator, Sequence

from votecount.counting.reading.commands import Command
from votecount.counting.reading.likeness import CLEAR, LONGEST_NAME, SAME, STRONG
from votecount.counting.reading.spans import Span
from votecount.counting.reading.words import letters, words
from votecount.counting.rules import VoteForm

ANY_FORM: tuple[VoteForm, ...] = ("tag", "bold", "hash", "name", "plain")

_SENTENCE_END = re.compile(r"[.!?…:]")
_ABSTAINS = re.compile(
    r"(?:^|[.!?,] )\W{0,3}(?:so |today )?(?:i (?:will |shall )?)?"
    r"(?:cho+se (?:not to|to not) vote|(?:choose to )?abstain(?:ing)?|null vote)"
    r"(?: today| for now| for today| this (?:time|round|day)| from voting)? ?(?:$|[.!,;]| because| as | since)",
    re.IGNORECASE,
)
_DECLARES = re.compile(r"\b(?:i am|i['’]?m|as|i,) (?:the|a|your) vig(?:ilante)?\b|\bmy vigilante", re.IGNORECASE)
_KILLING = frozenset({"execute", "hang", "kill", "killing", "lynch", "lynching", "power", "shoot", "shooting", "shot"})
_VOTING = frozenset({"choice", "choose", "hang", "lynch", "pick", "vote", "votes", "voting"})
_DENYING = frozenset({"cant", "could", "dont", "if", "may", "might", "never", "not", "why", "wont", "would"})
_RETRACTING = ("retracted", "retract", "voteretracted", "retractedvote", "retraction", "withdrawn")
_COUNT_ROW = re.compile(r"\W{0,4}\d{1,2}\b")


def abstention(span: Span) -> Iterator[Command]:
    if found := _ABSTAINS.search(span.text):
        yield Command("abstain", "", found[0].strip(".!?,; "), ANY_FORM, span.marks)


def retraction(span: Span) -> Iterator[Command]:
    if len(span.text) < LONGEST_NAME and letters(span.text) in _RETRACTING and (span.style != "plain" or span.alone):
        yield Command("retract", "", span.text, ANY_FORM, span.marks)


def declaration(own: Sequence[Span], fit: Callable[[str], int]) -> Command | None:
    """ "I am the Vigilante, and I shoot [b]Ann[/b]." A bare claim, with no victim, is only talk."""
    for index, span in enumerate(own):
        found = _DECLARES.search(span.before + span.text + span.after)
        if found is None or "if" in words(found.string[: found.start()][-20:])[-2:]:
            continue
        line = found.string[max(found.start() - LONGEST_NAME, 0) :]
        named = [each for each in own if each.style == "bold" and fit(each.text) >= CLEAR and not _voted(each)]
        if named:
            later = [each for each in own[index:] if each in named[:10]]
            return Command("declare", (later or named)[0].text, line, ANY_FORM, span.marks)
        said = words(f"{line[:300]} {span.below}")
        killing = [place for place, word in enumerate(said) if word in _KILLING]
        return (
            Command("declare", " ".join(said[killing[-1] + 1 :][:6]), line, ANY_FORM, span.marks) if killing else None
        )
    return None


def _voted(span: Span) -> bool:
    return "vote" in words(_SENTENCE_END.split(span.before.rstrip(": "))[-1])[-3:]


def bold_name(span: Span, fit: Callable[[str], int], only_bold: bool) -> Iterator[Command]:
    """A bold span that is a name. `fit` scores a text against the players; `only_bold` is true of a post's only one."""
    typed = span.text.strip()
    if len(typed) > LONGEST_NAME or _is_row_of_a_count(span):
        return
    vote = Command("vote", typed, typed, ("name",), span.marks)
    lead = words(_SENTENCE_END.split(span.before.rstrip(": "))[-1])
    ends_sentence = not words(_SENTENCE_END.split(span.after)[0]) and not span.after.lstrip().startswith(("?", ":"))
    announced = not _VOTING.isdisjoint(lead[-4:]) and _DENYING.isdisjoint(lead)
    score = fit(typed)
    if announced or (ends_sentence and not lead and not typed.endswith((":", "?"))):
        # Bold in a vote's place is shown even when it is nobody's name, unless it reads as an exclamation.
        tried = announced or (span.alone and only_bold and len(words(typed)) <= 3 and typed[-1] not in ".!")
        if score >= CLEAR or tried:
            yield vote
    elif score == SAME or (score >= STRONG - 2 and not typed.islower()):
        sentence = span.before + span.text + span.after
        yield vote._replace(text=sentence, certainty="likely", reason="the bold name is in the middle of a sentence")


def _is_row_of_a_count(span: Span) -> bool:
    """ "[b]Ann[/b] (2): Bob, Cy" """
    voters = _COUNT_ROW.match(span.after)
    return not words(span.before.lstrip("0123456789")) and voters is not None
