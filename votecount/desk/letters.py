"""Private messages to send, each with its tick."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from flask import g

from votecount import orders
from votecount.books import Books
from votecount.desk import web
from votecount.errors import Refusal

Messages = Mapping[str, Sequence[str]]  # by slot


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


def letters(books: Books, messages: Messages, *keys: str) -> Letters:
    sent, name = orders.ticked(books, keys), books.game.roster.holder
    found = [Letter(slot, name(slot), "\n".join(lines), slot in sent) for slot, lines in messages.items() if lines]
    return Letters(".".join(keys), found)


@contextmanager
def keeping_ticks_true(messages: Callable[[Books], Messages], *keys: str) -> Iterator[None]:
    """Around a change: a message that was ticked as sent, and is no longer the same, loses its tick."""

    def ticked() -> Messages:
        books = web.books()
        sent, written = orders.ticked(books, keys), dict[str, Sequence[str]]()
        with suppress(Refusal):
            written = dict(messages(books)) if sent else {}
        return {slot: written.get(slot, ()) for slot in sorted(sent)}

    before = ticked()
    yield
    for slot, lines in ticked().items():
        if lines != before.get(slot):
            books = web.books()
            orders.tick(books, keys, slot, sent=False)
            g.notes.append(f"Warning: {books.game.roster.holder(slot)}'s message has changed since you sent it.")
