"""What a post says that its author does. The table decides whether they may."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from votecount.resolvers.bang import phrases
from votecount.resolvers.bang.cards import AIMED, ATTACKS, BLUE, Card, plain
from votecount.resolvers.bang.phrases import CARD
from votecount.scraper.post import BOLD, NOT_OWN, SPILLED, Run

MOST_CARDS = 100  # a post that names more is a list or a joke, and would be slow to read


@dataclass(frozen=True)
class Said:
    # With a card: play, discard, take, wield ("I use my Barrel"), `mention` where it may be talk, `bare` for a name.
    # Without: start, end, wait, yield (to the damage), unknown (a card), discard, and the status lines.
    verb: str
    text: str
    card: Card | None = None
    aim: str = ""  # the words that should name its target
    prize: Card | None = None
    bold: bool = False
    number: int = 1  # copies, or a status line's figure
    cards: tuple[Card, ...] = ()  # a status line's
    first_person: bool = False


@dataclass(frozen=True)
class _Text:
    words: str
    masked: str  # of the same length, with each card as CARD, and with nothing in a name or an aside that could mislead
    bold: Sequence[bool]
    cards: dict[int, tuple[int, Card]]  # where each mention starts: where it ends, and the card


class Reader:
    def __init__(self, deck: Iterable[Card], names: Iterable[str]) -> None:
        cards = list(deck)
        self._by_name = {plain(name): card for card in cards for name in (card.name, *card.also)}
        self._bang = next((card for card in cards if card.effect == "bang"), None)
        attacks = _any_of(card for card in cards if card.effect in ATTACKS)
        shooting = rf"shoot(?:ing)?(?![^.,\n]{{0,60}}\b(?:with|using) (?:\w+ )?(?:{attacks}))"
        self._card = re.compile(rf"(?<!\w)(?:(?P<name>{_any_of(cards)})(?:e?s|ing)?|{shooting})(?!\w)!*", re.IGNORECASE)
        self._names = {plain(name) for name in names}
        misleading = [
            name
            for name in names
            if plain(name) not in self._by_name
            and (self._card.search(name) or phrases.BREAK.search(name) or re.search(r"[.!?()]", name))
        ]
        spelt = "|".join(map(re.escape, sorted(misleading, key=len, reverse=True))) or "(?!)"
        self._misleading = re.compile(rf"(?<!\w)(?:{spelt})(?!\w)", re.IGNORECASE)

    def read(self, runs: Sequence[Run]) -> list[Said]:
        """In the order written, except that ending the turn or waiting comes last: players tidy up after saying so."""
        own = [run if not run.marks & (NOT_OWN | SPILLED) else Run("\n" * ("\n" in run.text)) for run in runs]
        words = "".join(run.text for run in own).translate({0x2019: "'", 0xA0: " ", 0x2026: ".", 1: " "})
        masked, found = self._misleading.sub(lambda name: "x" * len(name[0]), words), []
        for kind, pattern in phrases.STATUS.items():
            found += [(line.start(), self._status(kind, line, words)) for line in pattern.finditer(masked)]
            masked = pattern.sub(lambda line: " " * len(line[0]), masked)
        masked = re.sub(r"\(([^()\n]*)\)", self._aside, masked)
        cards = {hit.start(): (hit.end(), card) for hit in self._card.finditer(masked) if (card := self._meant(hit))}
        if len(cards) > MOST_CARDS:
            return [Said("mention", " ".join(words.split())[:200], next(iter(cards.values()))[1], first_person=True)]
        masked = self._card.sub(self._mask, masked)
        text = _Text(words, masked, [bool(run.marks & BOLD) for run in own for _ in run.text], cards)
        for sentence in phrases.SENTENCE.finditer(masked):
            if phrases.WORTH_READING.search(sentence[0]):
                found += [*_markers(text, sentence), *_cards(text, sentence)]
        return _tidied([said for _, said in sorted(found, key=lambda item: item[0])])

    def _meant(self, hit: re.Match[str]) -> Card | None:
        return self._by_name.get(plain(hit["name"])) if hit["name"] else self._bang

    def _mask(self, hit: re.Match[str]) -> str:
        """A card's own "!" ends no sentence, unless a new one plainly follows."""
        card = self._meant(hit)
        if card is None:
            return hit[0]
        ends = hit[0].endswith("!") and card.effect not in AIMED and re.match(r"\s+[A-Z]", hit.string[hit.end() :])
        return CARD * (len(hit[0]) - 1) + ("!" if ends else CARD)

    def _aside(self, aside: re.Match[str]) -> str:
        """Brackets explain a card, and are passed over, unless they hold a target, a number or another play."""
        if plain(aside[1]) in self._names or re.fullmatch(r"x\s?\d|on .*", aside[1]):
            return f" {aside[1]} "
        return f",{aside[1]}," if re.match(r"(?:I|I'm|I'll|discard\w*) ", aside[1]) else " " * len(aside[0])

    def _status(self, kind: str, line: re.Match[str], words: str) -> Said:
        text, value = words[line.start() : line.end()].strip(), line["value"] or ""
        if kind == "blue":
            return Said(kind, text, cards=tuple(filter(None, map(self._meant, self._card.finditer(value)))))
        if kind == "hand" or line["number"]:
            return Said(kind, text, number=int(value or line["number"]))
        return Said(kind, text, number=len(re.sub(r"[\s\ufe0f]", "", value)))


def _any_of(cards: Iterable[Card]) -> str:
    names = sorted({name for card in cards for name in (card.name, *card.also)}, key=len, reverse=True)
    return "|".join(r"[ .'-]{0,2}".join(re.findall(r"[^\W_]+", name)) for name in names) or "(?!)"


def _clauses(text: _Text, start: int, end: int) -> Iterator[tuple[int, int]]:
    for gap in phrases.BREAK.finditer(text.masked, start, end):
        yield start, gap.start()
        start = gap.end()
    yield start, end


def _quoted(text: _Text, sentence: re.Match[str]) -> str:
    return " ".join(text.words[sentence.start() : sentence.end()].split())[:200]


def _markers(text: _Text, sentence: re.Match[str]) -> Iterator[tuple[int, Said]]:
    """Whatever is said with no card."""
    for start, end in _clauses(text, *sentence.span()):
        clause, before = text.masked[start:end].strip(" \t.!*-=~_[]"), text.masked[sentence.start() : start]
        if sentence[0].endswith("?") or phrases.HEDGE.search(before) or before.rstrip().lower().endswith("before"):
            continue
        for verb, pattern in phrases.MARKERS.items():
            if pattern.match(clause):
                yield start, Said(verb, _quoted(text, sentence))
        if discard := phrases.UNNAMED_DISCARD.fullmatch(clause):
            yield start, Said("discard", _quoted(text, sentence), number=_number(discard["count"]))
        elif CARD not in clause and phrases.UNKNOWN_PLAY.fullmatch(clause):
            yield start, Said("unknown", _quoted(text, sentence))


def _cards(text: _Text, sentence: re.Match[str]) -> list[tuple[int, Said]]:
    starts = [start for start in text.cards if sentence.start() <= start < sentence.end()]
    found: list[tuple[int, Said]] = []
    since, talk = sentence.start(), False
    for start, until in zip(starts, [*starts[1:], sentence.end()], strict=False):
        end, card = text.cards[start]
        gap, previous = text.masked[since:start], found[-1][1] if found else None
        said = _mention(text, sentence, (since, start, end, until), card, previous)
        since = end
        if previous and _is_prize(previous, card, gap):
            found[-1] = (found[-1][0], replace(previous, prize=card))
            continue
        listed = talk and bool(phrases.ALSO.fullmatch(gap))  # "I drew a Beer and a Jail"
        talk = listed or (said.verb == "mention" and _is_talk(text.words[start:end], gap, said.bold))
        if not talk:
            found.append((start, said))
    return found


def _is_prize(previous: Said, card: Card, gap: str) -> bool:
    """In "Panic! on Bob, taking his Barrel", the Barrel belongs to the Panic!."""
    if not previous.card or previous.card.effect not in ("panic", "cat-balou") or card.effect not in BLUE:
        return False
    taken = re.search(r"\b(?:tak|steal|grab|destroy|discard|remov|target|for|on)\w*\s+(?:the|that|my)\s+$", gap)
    return not previous.prize and bool(phrases.OWNED.search(gap) or taken)


def _is_talk(spelling: str, gap: str, bold: bool) -> bool:
    if bold and re.search(r"\bwith\s+(?:an?|my)\s+$", gap):
        return False
    everyday = re.fullmatch(r"(?i:miss|shoot)\w*", spelling) and not (bold and spelling[0] == "M")
    return bool(everyday or phrases.OWNED.search(gap) or phrases.SPOKEN_OF.search(gap))


def _mention(
    text: _Text, sentence: re.Match[str], span: tuple[int, int, int, int], card: Card, previous: Said | None
) -> Said:
    """`span` is where the last card ended, where this one starts and ends, and where the next one starts."""
    since, start, end, until = span
    *_, (lead_start, _) = _clauses(text, since, start)
    _, tail_end = next(_clauses(text, end, max(end, until)))
    lead = re.sub(
        r"^\W*(?:\d[.)]\s*)?(?:start\w* (?:my )?turn(?::| by)\s*)?", "", text.masked[lead_start:start], flags=re.I
    )
    tail = phrases.PREPOSITION.match(text.masked, end, tail_end)
    assert tail is not None  # every part of the pattern is optional
    aim = text.words[tail.end() : tail_end].strip(" .!()") if text.masked[tail.end() : tail_end].strip(" .!") else ""
    before = text.masked[sentence.start() : start]
    said = Said("mention", _quoted(text, sentence), card, aim, bold=text.bold[start])
    said = replace(said, first_person=bool(re.search(r"\b[Ii]m?\b", before)))
    if phrases.HEDGE.search(text.masked, sentence.start(), tail_end) or sentence[0].endswith("?"):
        return replace(said, bold=False)

    if card.effect in BLUE and card.effect not in AIMED and phrases.WIELDING.search(lead):
        return replace(said, verb="wield")
    if previous and previous.verb == "wield" and phrases.WIELDED_TO.fullmatch(text.masked, since, start):
        return replace(said, verb="play")
    words = phrases.LEAD.fullmatch(lead)
    if words is None:
        aimed = phrases.LEAD_WITH_TARGET.fullmatch(lead)
        if aimed and card.effect in (*AIMED, "tequila"):
            typed = text.words[start - len(lead) :][slice(*aimed.span("aim"))]
            return replace(said, verb="play", aim=typed)
        return replace(said, bold=said.bold and not re.search(r"n't\b|\bnot\b|\bnever\b", lead))
    said = replace(said, number=_number(words["count"] or tail["count"]))
    opens = not re.search(r"\w", text.masked[sentence.start() : lead_start]) or said.first_person or previous
    several_targets = (
        said.number > 1 and aim and card.effect in AIMED and re.match(r",|and", text.masked[tail_end:until])
    )
    if several_targets or not (opens or phrases.LEAD.fullmatch(re.sub(r"\W+", " ", before).lstrip())):
        return said
    if verb := next((verb for verb in phrases.VERBS if words[verb]), None):
        return replace(said, verb=verb)
    if words["subject"]:  # "I jail Bob", but not "I missed that"
        return replace(said, verb="play") if card.effect in AIMED and aim else said
    if previous:
        return replace(said, verb=previous.verb) if lead_start > since or not lead.strip() else said
    alone = not aim or tail["word"] or (card.effect in AIMED and len(aim.split()) <= 2 and aim[0].isupper())
    return replace(said, verb="bare") if alone and not (said.first_person or phrases.DEFINITE.search(lead)) else said


def _number(word: str | None) -> int:
    return 1 if not word else int(word) if word.isdigit() else phrases.NUMBERS[word.lower()]


def _tidied(said: list[Said]) -> list[Said]:
    if any(one.verb == "discard" and one.card for one in said):  # "I must discard one card, so I discard my Beer"
        said = [one for one in said if one.verb != "discard" or one.card]
    last = [one for one in said if one.verb in ("end", "wait")][-1:]
    return [one for one in said if one.verb not in ("end", "wait")] + last
