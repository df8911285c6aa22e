"""What is written with a keyword: "Vote: Ann", "unvote, vote Bob", "##vote Cy". Names are still as typed."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from votecount.counting.intent import Certainty
from votecount.counting.reading.spans import NEARBY, Span
from votecount.counting.reading.words import words
from votecount.counting.rules import VoteForm


class Command(NamedTuple):
    action: Literal["vote", "unvote", "abstain", "retract", "declare"]
    typed: str  # the target, with whatever words follow it
    text: str
    forms: tuple[VoteForm, ...]  # it counts where the rules allow any one of these
    marks: int = 0
    certainty: Certainty = "sure"  # that it was meant as a command, whomever it names
    reason: str = ""
    needs_name: bool = False  # it is only prose unless `typed` turns out to be somebody


_KEYWORD = re.compile(
    r"(?P<sign>##? ?|(?<![\w\[])[/!])?"
    r"(?:(?P<unvote>u[nm]?[- ]?v(?:ot(?:ing|e+)?|toe|oet|[ip]te)|unovte|nuvote)"
    r"|(?P<vote>(?:re-?)?v(?:ot(?:ing|e+)?|toe|oet))"
    r"|(?P<other>lynch|eliminate|hammer))"
    r"(?P<colon>[ \t\xa0]{0,3}[:;：=])?",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,.;:!?)(…—]| -+ ")
_FILLERS = frozenset({
    "actually", "ah", "alright", "also", "and", "anyway", "anyways", "but", "change", "confirm", "ebwop", "final",
    "fine", "first", "gonna", "hammer", "hence", "hereby", "i", "ill", "just", "meh", "my", "new", "now", "official",
    "oh", "ok", "okay", "omgus", "random", "re", "real", "serious", "so", "then", "therefore", "thus", "well", "yeah",
})  # fmt: skip
_NOT_YET = frozenset({
    "cant", "could", "didnt", "dont", "fake", "fos", "hos", "if", "intend", "intent", "intention", "may", "maybe",
    "might", "never", "not", "pretend", "pseudo", "should", "why", "wont", "would", "wouldnt",
})  # fmt: skip
_OF_THE_COUNT = frozenset({"analysis", "count", "counter", "counts", "history", "record", "summary", "tally", "totals"})


class _Keyword(NamedTuple):
    found: re.Match[str]
    action: Literal["vote", "unvote"]
    certainty: Certainty
    reason: str = ""


def commands(span: Span, is_name: Callable[[str], bool]) -> Iterator[Command]:
    text = _with_keyword(span, is_name)
    keywords = list(_keywords(text, span, is_name))
    for index, keyword in enumerate(keywords):
        last = index + 1 == len(keywords)
        end = len(text) if last else keywords[index + 1].found.start()
        typed = text[keyword.found.end() : min(end, keyword.found.end() + NEARBY)].strip()
        written = text[keyword.found.start() : min(end, keyword.found.start() + NEARBY)]
        forms = _forms(span, keyword.found)
        loose = keyword.certainty != "sure" or (span.style == "plain" and not _signed(keyword.found))
        command = Command(keyword.action, typed, written, forms, span.marks, keyword.certainty, keyword.reason, loose)
        if keyword.action == "unvote":
            yield command._replace(needs_name=loose and bool(words(typed)))
        elif words(typed) or is_name(typed):
            if not _about_the_count(typed) or is_name(typed):
                yield _in_its_sentence(command, span) if index == 0 else command
        elif last:
            yield from _without_target(command, span, keyword.found)


def _with_keyword(span: Span, is_name: Callable[[str], bool]) -> str:
    """A tag that the forum left as text holds no keyword, so give it the one that the forum would have shown."""
    if span.style in ("bold", "plain"):
        return span.text
    keyword = "Vote:" if span.style == "vote tag" else "Unvote:"
    rendered = span.text.lstrip().lower().startswith(keyword.lower()) and not is_name(span.text)
    return span.text if rendered else f"{keyword} {span.text}"


def _keywords(text: str, span: Span, is_name: Callable[[str], bool]) -> Iterator[_Keyword]:
    previous: _Keyword | None = None
    for found in _KEYWORD.finditer(text):
        since = previous.found.end() if previous else 0
        if previous and len(text) - since < NEARBY and is_name(text[since:]):
            return  # the keyword is part of somebody's name
        if keyword := _judged(found, text[max(since, found.start() - NEARBY) : found.start()], previous, span):
            previous = keyword
            yield keyword


def _judged(found: re.Match[str], lead: str, previous: _Keyword | None, span: Span) -> _Keyword | None:
    """The keyword as a command, or None where it is a word of prose. `lead` is the text since the last command."""
    action: Literal["vote", "unvote"] = "unvote" if found["unvote"] else "vote"
    word, rest = found[0].lower(), found.string[found.end() : found.end() + NEARBY]
    clause = words(_CLAUSE_END.split(lead)[-1])
    opens_clause = all(each in _FILLERS for each in clause)
    run_on = rest[:1].islower() and not found["colon"] and not rest.startswith("vote")
    if lead.endswith(("[", "[/", "[\\")) or not _NOT_YET.isdisjoint(clause):
        return None
    if run_on and (lead.strip() or previous or rest.split()[0] in ("d", "s", "r", "rs")):
        return None
    if span.style == "plain" and not _stands_out(found, lead, previous, span):
        return None
    if found["other"]:
        reason = f'it says "{found["other"]}", and not "vote"'
        return _Keyword(found, action, "unclear", reason) if not clause and not previous else None
    if run_on or "ing" in word:
        reason = "it is not written as a vote"
        certainty: Certainty = "likely" if not clause and not previous else "unclear"
        return _Keyword(found, action, certainty, reason) if opens_clause and not previous else None
    if previous and previous.action == "vote" and words(lead) and not _signed(found):
        return None if words(rest) or not opens_clause or action == "vote" else _Keyword(found, action, "sure")
    after_unvote = previous is not None and len(clause) <= 4 and span.style != "unvote tag"
    if opens_clause or after_unvote or (previous and _signed(found)):
        return _Keyword(found, action, "sure")
    return _Keyword(found, action, "likely" if _signed(found) else "unclear", "it may be talk, and not a vote")


def _signed(found: re.Match[str]) -> bool:
    return bool(found["colon"] or found["sign"])


def _stands_out(found: re.Match[str], lead: str, previous: _Keyword | None, span: Span) -> bool:
    """Without formatting, only its place in the line tells a command from prose."""
    if (found["sign"] or "").startswith("##"):
        return True
    if found["other"] or "ing" in found[0].lower():
        return False
    earlier = lead if previous else span.before + lead
    if previous or not words(earlier):
        return True
    return bool(found["colon"]) and earlier.rstrip().endswith((".", "!", "?", "]"))


def _forms(span: Span, found: re.Match[str]) -> tuple[VoteForm, ...]:
    hashed: tuple[VoteForm, ...] = ("hash",) if (found["sign"] or "").startswith("##") else ()
    if span.style == "plain":
        return (*hashed, "plain")
    return (*hashed, "bold", "name", "plain") if span.style == "bold" else ("tag", "bold", "name", "plain")


def _about_the_count(typed: str) -> bool:
    return not _OF_THE_COUNT.isdisjoint(words(typed)[:1])


def _in_its_sentence(command: Command, span: Span) -> Command:
    """ "I might [b]vote Ann[/b]" is no vote, though it looks like one."""
    clause = words(_CLAUSE_END.split(span.before)[-1])
    if span.style == "plain" or command.certainty != "sure" or _NOT_YET.isdisjoint(clause[-2:]):
        return command
    certainty: Certainty = "likely" if "tag" in command.forms or ":" in command.text else "unclear"
    return command._replace(certainty=certainty, reason="the sentence round it may take it back")


def _without_target(command: Command, span: Span, found: re.Match[str]) -> Iterator[Command]:
    """The name may stand outside the formatting, on the next line, or before the keyword."""
    deliberate = span.style != "plain" and (_signed(found) or span.alone) and command.certainty == "sure"
    earlier = found.string[: found.start()][-NEARBY:]
    if words(span.after) and not _about_the_count(span.after):
        typed = span.after.strip().lstrip(":").strip()
        moved = command._replace(typed=typed, text=span.text[-NEARBY:] + span.after, needs_name=not deliberate)
        if span.style == "plain" or _signed(found) or not words(span.before) or span.after.startswith(":"):
            yield moved
        else:
            yield moved._replace(certainty="unclear", reason="it may be talk, and not a vote")
    elif words(earlier) and span.style == "bold" and not _KEYWORD.search(earlier):
        reason = 'the name comes before the word "vote"'
        yield command._replace(typed=earlier, text=span.text, certainty="unclear", reason=reason, needs_name=True)
    elif deliberate and not words(span.after):
        yield command._replace(typed=span.below, certainty="unclear", reason="the vote names nobody")
