"""How well a typed name fits one player's name, from the spelling alone."""

from functools import lru_cache

from votecount.counting.reading.words import letters, words

SAME = 100
CLEAR = 80
FAIR = 60
FAINT = 40


@lru_cache(maxsize=16384)
def likeness(typed: str, name: str) -> int:
    short, whole, parts = letters(typed), letters(name), words(name)
    if not short:
        return 0
    if short == whole:
        return SAME
    if len(short) > 1 and (whole.startswith(short) or short in parts or short == "".join(part[0] for part in parts)):
        return CLEAR
    if len(short) > 3 and short in whole:
        return FAIR
    from rapidfuzz.distance import OSA

    return FAIR if OSA.distance(short, whole) <= len(whole) // 4 else 0
