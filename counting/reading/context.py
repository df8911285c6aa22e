"""Whom a voter has in mind, as far as the day's posts show it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from votecount.counting.reading.likeness import STRONG, plain_likeness
from votecount.counting.reading.names import names_of
from votecount.counting.reading.scene import Scene
from votecount.counting.reading.words import letters
from votecount.scraper.post import Post

_READ = 3000  # characters at the end of a post
_POSTS_BACK = 60
_OWN_POSTS_BACK = 3


def in_mind(slots: Sequence[str], typed: str, scene: Scene) -> tuple[str, ...]:
    """Those of the slots that the post quotes or talks about, or else the latest of its author's posts that does."""
    for post in _own_posts(scene):
        if meant := _talked_about(slots, typed, post, scene):
            return meant
    return ()


def _own_posts(scene: Scene) -> Iterator[Post]:
    places = range(scene.at, max(scene.start, scene.at - _POSTS_BACK) - 1, -1)
    author = scene.posts[scene.at].author
    return islice((scene.posts[at] for at in places if scene.posts[at].author == author), 1 + _OWN_POSTS_BACK)


def _talked_about(slots: Sequence[str], typed: str, post: Post, scene: Scene) -> tuple[str, ...]:
    said = set(re.findall(r"\w{2,40}", post.body.text[-_READ:]))
    said.update(run.source for run in post.body.runs[-_READ:] if run.source)
    names = {slot: names_of(slot, scene.roster) for slot in slots}
    meant: set[str] = set()
    for word in said:
        if letters(word) != letters(typed):
            fitting = [slot for slot in slots if any(plain_likeness(word, name) >= STRONG for name in names[slot])]
            meant.update(fitting if len(fitting) == 1 else ())
    return tuple(slot for slot in slots if slot in meant)
