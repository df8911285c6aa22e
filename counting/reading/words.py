"""Text as a reader compares it: without case, accents or punctuation, and split into words."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W\d_]+|\d+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """("mossy", "lantern", "42") for "MossyLantern_42"."""
    return tuple(_WORD.findall(_HUMP.sub(" ", unaccented(text).replace("'", "").replace("’", "")).casefold()))


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """The letters and digits alone. A name made of neither keeps its symbols."""
    return "".join(words(text)) or "".join(text.split())
