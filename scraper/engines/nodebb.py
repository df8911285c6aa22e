"""NodeBB."""

import re

from votecount.scraper.engines.engine import Addresses, Engine, Find
from votecount.scraper.markup.tree import Element, blank

_POSTS = Find("//*[@component='post'][@data-pid]")
_REPEATED = Find("//*[@component='post/parent']")  # the whole text of the post that is replied to


def _number_from_one(root: Element) -> None:
    for parent in _REPEATED.all(root):
        blank(parent)
    for post in _POSTS.all(root):
        if (index := post.get("data-index", "")).isdecimal():
            post.set("data-number", str(int(index[:9]) + 1))


ENGINE = Engine(
    name="nodebb",
    signs=(b"post/content",),
    addresses=Addresses(
        place=re.compile(r"[?&]page=(\d+)"), page="{root}topic/{t}?page={page}", post="{root}post/{id}"
    ),
    prepare=_number_from_one,
    posts=_POSTS,
    title=Find("(//*[@component='topic/title'])[1]"),
    id=Find("@data-pid"),
    body=Find("~*[@component='post/content'][1]"),
    author=Find("@data-username", "~*[@data-username][1]/@data-username"),
    time=Find("@data-timestamp", "~meta[@itemprop='datePublished'][1]/@content", "~*.timeago[1]/@title"),
    number=Find("@data-number"),
    edit=Find(
        "meta[@itemprop='dateModified']/@content",
        "~*[@component='post/editor'][not(contains(@class, 'hidden'))]/~*.timeago/@title",
    ),
    deleted=Find("self::*.deleted"),
    page_of=Find("(//*[@component='pagination']//li.active)[1]"),
)
