"""The CSS selectors that a game file may give under [forum]. `described` applies them."""

from collections.abc import Mapping

REQUIRED = ("post", "author", "body")
TAGS = ("vote_tag", "unvote_tag", "quote")  # these work on a known engine too
KEYS = (*REQUIRED, "time", "number", "edited", "signature", "next", "title", *TAGS)


def is_described(forum: Mapping[str, str]) -> bool:
    return any(forum.get(key) for key in KEYS)
