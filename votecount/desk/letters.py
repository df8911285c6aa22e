"""Private messages to send, each with its tick."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from votecount import orders
from votecount.books import Books


class Letter(NamedTuple):
    slot: str
    player: str
    text: str
    sent: bool


class Letters(NamedTuple):
    keys: str  # of the list of ticks in secrets.toml, dotted
    letters: Sequence[Letter]

    def __bool__(self) -> bool:
        return bool(self.letters)


def letters(books: Books, messages: Mapping[str, Sequence[str]], *keys: str) -> Letters:
    """`messages` are by slot."""
    sent, name = orders.ticked(books, keys), books.game.roster.holder
    found = [Letter(slot, name(slot), "\n".join(lines), slot in sent) for slot, lines in messages.items() if lines]
    return Letters(".".join(keys), found)
