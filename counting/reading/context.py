"""Whom a voter has in mind, as far as the day's posts show it."""

import re
from collections.abc import Iterator, Sequence

from votecount.counting.reading.likeness import STRONG, plain_likeness
from votecount.counting.reading.names import names_of
from votecount.counting.reading.words import letters
from votecount.counting.roster import Roster
from votecount.scraper.post import Post

_TOKEN = re.compile(r"\w{2,40}")
_READ = 5000  # characters of one post
_POSTS_BACK = 60
_OWN_POSTS_BACK = 3


def in_mind(
    slots: Sequence[str], typed: str, posts: Sequence[Post], start: int, at: int, roster: Roster
) -> tuple[str, ...]:
    """Those of the slots that the post quotes or talks about, or else the latest of its author's posts that does."""
    for post in _own_posts(posts, start, at):
        if meant := _talked_about(slots, typed, post, roster):
            return meant
    return ()


def _own_posts(posts: Sequence[Post], start: int, at: int) -> Iterator[Post]:
    recent = (posts[place] for place in range(at, max(start, at - _POSTS_BACK) - 1, -1))
    own = (post for post in recent if post.author == posts[at].author)
    return (post for post, _ in zip(own, range(1 + _OWN_POSTS_BACK), strict=False))


def _talked_about(slots: Sequence[str], typed: str, post: Post, roster: Roster) -> tuple[str, ...]:
    said = {*_TOKEN.findall(post.body.text[:_READ]), *(run.source for run in post.body.runs[:_READ] if run.source)}
    meant = set()
    for word in said:
        if letters(word) != letters(typed):
            fitting = [slot for slot in slots if _names(word, slot, roster)]
            meant.update(fitting if len(fitting) == 1 else ())
    return tuple(slot for slot in slots if slot in meant)


def _names(word: str, slot: str, roster: Roster) -> bool:
    return any(plain_likeness(word, name) >= STRONG for name in names_of(slot, roster))
