"""vBulletin 4, as on sc2mafia and Mafia Universe."""

import re

from votecount.scraper.engines.engine import Addresses, Engine, Find
from votecount.scraper.markup.tree import Element

_INDENTS = Find(
    "//*[starts-with(@id, 'post_message_') or contains(@class, 'js-post__content-text')]"
    "//blockquote[not(@class or cite)][not(*[1][contains(., 'Originally Posted') or starts-with(., 'Quote')])]"
)


def unquote_indents(root: Element) -> None:
    """vBulletin renders [indent] as a bare <blockquote>. A vote in one is its author's own."""
    for indent in _INDENTS.all(root):
        indent.tag = "div"


ZONE = Find(
    "//*[@id='footer_time' or @id='footer-current-datetime']",
    "(//text()[contains(., 'GMT') or contains(., 'WEZ')]"
    "[not(ancestor::script or ancestor::title or ancestor::a)])[last()]",
)
THREAD_LINK = Find(
    "(//a[contains(@href, 'printthread.php?')])[1]/@href",
    "(//*.threadtitle/a)[1]/@href",
    "(//a[contains(@href, 'goto=nextnewest')])[1]/@href",
    "concat('showthread.php?t=', //input[@name='t' or @name='searchthreadid']/@value)",
)
PART_VIEW = Find("//*[@id='posttree']", "//script[contains(., 'writeLink(')]")

ENGINE = Engine(
    name="vbulletin4",
    signs=(b"postbit", b"postcontainer", b"postcontent"),
    addresses=Addresses(
        place=re.compile(r"[?&]page=(\d+)|/page(\d+)"),
        page="{root}showthread.php?t={t}&page={page}",
        post="{root}showthread.php?p={id}#post{id}",
        larger="pp=100",
    ),
    prepare=unquote_indents,
    posts=Find(
        "//*[starts-with(@id, 'post_')][number(substring(@id, 6)) > 0]"
        "[contains(@class, 'postbit') or contains(@class, 'postcontainer') or ~*.postcontent]"
        "[//*[starts-with(@id, 'post_message_')]]"
    ),
    title=Find("(//*.threadtitle)[1]", "(//li.lastnavbit)[1]"),
    id=Find("@id"),
    body=Find("~*[starts-with(@id, 'post_message_')][1]/~*.postcontent[1]", "~*[starts-with(@id, 'post_message_')][1]"),
    author=Find("~*.username[1]", "~*.username_container[1]", "~a[contains(@href, 'member')][normalize-space()][1]"),
    time=Find(
        "~*.postdate[1]",
        "~*.date[1]",
        "~*.posthead[1]",
        "~dl.userstats[1]/dd[1]",
        "~*.time[not(ancestor::*.lastedited)][1]/..",
    ),
    number=Find(
        "~a[starts-with(@id, 'postcount')][1]/@name",
        "~*.postcounter[1]",
        "@data-postnumber",
        "~*.nodecontrols[1][contains(., '#')]",
    ),
    edit=Find("~*.lastedited[1]"),
    furniture=Find("~*.signature | ~*.lastedited"),
    deleted=Find("self::*.postbitdeleted"),
    missed=Find("//*[starts-with(@id, 'post_message_')]"),
    thread_link=THREAD_LINK,
    page_of=Find("(//*[@id='pagination_top' or @id='pagination_bottom']//a.popupctrl)[1]"),
    total=Find("(//*.postpagestats)[1]"),
    zone=ZONE,
    part_view=PART_VIEW,
)
