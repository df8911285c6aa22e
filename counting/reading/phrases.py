"""What is typed after "Vote:" besides a name: no lynch, a number of ballots, and words round the name."""

import re
from collections.abc import Iterator

from votecount.counting.reading.words import SMALL_WORDS, letters, words

_BROKEN_TAG = re.compile(r"\[ ?[/\\]|/(?:un)?vote\]|\[(?:b|v|vote|unvote)\]", re.IGNORECASE)
_BALLOTS = re.compile(
    r" ?(?:(?:(?<![^\W\d])x|[×*]) ?(\d{1,4})|\( ?x?(\d{1,4})x?(?: votes?)? ?\)| (\d{1,4}) ?x)\W{0,3}$", re.IGNORECASE
)
_ASIDE = re.compile(
    r"[,;:!?(…]|\.(?: |\.|$)| [-–—/]+ |\s(?:for|because|since|as|until|aka|again|now|please|btw|and|l-\d|x\d)\b",
    re.IGNORECASE,
)
_LYNCHING = (
    "lynch",
    "lynching",
    "elimination",
    "elim",
    "eliminate",
    "execution",
    "exe",
    "exec",
    "kill",
    "hang",
    "yeet",
)
_NOBODY = ("skip", "sleep", "nobody", "noone", "none", "nl", "skipday", "skiptheday", "skiptoday")
_DENIALS = frozenset({"anybody", "anyone", "but", "either", "everybody", "everyone", "except", "not", "or", "whoever"})
_LONGEST_PHRASE = 12


def tidy(typed: str) -> str:
    """Without the remains of a tag that was closed wrongly."""
    return _BROKEN_TAG.split(" ".join(typed.split()))[0].strip()


def without_preposition(typed: str) -> str:
    return re.sub(r"(?i)^\W{0,3}(?:for|to|on|against)(?: (?:lynch|eliminate|execute|hang|banish)(?= ))? ", "", typed)


def split_ballots(typed: str) -> tuple[str, int]:
    """("Ann", 3) for "Ann x3" or "Ann (3)"."""
    found = _BALLOTS.search(typed)
    return (typed[: found.start()], int(found[found.lastindex or 0])) if found and found.start() else (typed, 1)


def spells_no_lynch(typed: str, word: str) -> bool:
    """ "No lynch" in full, in any of the words that forums use for it."""
    said = letters(typed)
    if said.removesuffix("nobody").removesuffix("noone") in (*_LYNCHING, word) and said.endswith(("nobody", "noone")):
        return True
    rest = said.removeprefix("no").removesuffix("today")
    if not said.startswith("no") or not rest:
        return False
    if rest in _LYNCHING or (len(rest) > 2 and rest.startswith(letters(word).removesuffix("e")[:6])):
        return True
    return sorted(rest) == sorted("lynch") or rest in ("lych", "lnch", "lync", "linch")


def hints_no_lynch(typed: str, word: str) -> bool:
    """A short form, which may just as well be short for a player."""
    return letters(typed) in (*_NOBODY, "n" + letters(word)[:1])


def heads(typed: str) -> Iterator[str]:
    """The phrase up to each aside, longest first: "Pip" for "Pip, and hurry up"."""
    cuts = [found.start() for found in _ASIDE.finditer(typed) if found.start()]
    return (typed[:cut] for cut in reversed(cuts[:_LONGEST_PHRASE]))


def pieces(typed: str) -> Iterator[str]:
    """Each word, and each two or three in a row, that could be a name."""
    tokens = re.sub(r"['’]s\b", "", typed).replace("/", " ").split()[:_LONGEST_PHRASE]
    for size in (3, 2, 1):
        for first in range(len(tokens) - size + 1):
            piece = " ".join(tokens[first : first + size])
            if not SMALL_WORDS.issuperset(words(piece)):
                yield piece


def denies(typed: str) -> bool:
    """ "anyone but Ann", "Ann or Bob" """
    return not _DENIALS.isdisjoint(typed.lower().split())
