"""A page's bytes become a `Page`: the engine is recognised, and its declaration does the rest."""

from collections.abc import Iterator
from datetime import datetime
from importlib import import_module
from itertools import pairwise
from urllib.parse import quote

from votecount.scraper.engines import HTML_ENGINES
from votecount.scraper.engines.clock import Clock, Stamp
from votecount.scraper.engines.encoding import as_utf8
from votecount.scraper.engines.engine import Engine, Find
from votecount.scraper.engines.page import Context, Page, UnreadablePage
from votecount.scraper.engines.paging import Paging, read_paging
from votecount.scraper.engines.posts import Found, best_stamp, find_posts, id_in, page_clock, reveal_addresses
from votecount.scraper.engines.selectors import is_described
from votecount.scraper.markup.tree import Element, parse
from votecount.scraper.markup.walk import visible
from votecount.scraper.post import Post

NO_AUTHOR = "(no name)"
_TITLE = Find("head/meta[@property='og:title'][1]/@content", "(//title)[1]")
_SKIN_CURE = (
    "choose the forum's default style, or describe this one with CSS selectors under [forum] in game.toml "
    "(see docs/forums.md)."
)
_ENDS = (b"</html", b"</body", b"</HTML", b"</BODY")


def read(content: bytes, url: str | None, content_type: str, context: Context) -> Page:
    html = as_utf8(content, content_type)
    if html[:100].lstrip()[:1] == b"{":
        return _read_other(html, url, context)
    if is_described(context.forum):
        from votecount.scraper.engines import described

        return described.read(html, url, context)
    return read_html(html, url, context)


def read_html(html: bytes, url: str | None, context: Context) -> Page:
    root = parse(html)
    for engine in _engines():
        if any(sign in html for sign in engine.signs) and (page := read_as(engine, root, html, url, context)):
            return page
    return _read_other(html, url, context)


def _read_other(content: bytes, url: str | None, context: Context) -> Page:
    """Discourse's JSON, or else no thread at all."""
    from votecount.scraper.engines import discourse, refusals

    if page := discourse.read(content, url, context):
        return page
    raise refusals.diagnose(parse(content), content, url)


def _engines() -> Iterator[Engine]:
    return (import_module(f"{__package__}.{name}").ENGINE for name in HTML_ENGINES)


def read_as(engine: Engine, root: Element, html: bytes, url: str | None, context: Context) -> Page | None:
    """None where the page holds none of this engine's posts."""
    engine = engine.on(html)
    if engine.prepare:
        engine.prepare(root)
    elements = engine.posts.all(root)
    if not elements:
        return None
    if b"data-cfemail" in html:
        reveal_addresses(root)
    tangled = _tangled(elements)
    shown = list(find_posts(engine, elements))
    truncated = is_truncated(html)
    if truncated and shown and shown[-1].body is None:
        shown.pop()
    found = _real(shown)
    _require_whole(found or shown)
    if not truncated:
        _require_none_missed(engine, root, found)

    places = len(found) + len(elements) - len(shown) - _repeats_opening(engine, found)
    try:
        paging = read_paging(engine, root, url, places)
    except ValueError as error:
        raise UnreadablePage(f"This page's links to the rest of its thread cannot be read: {error}.") from error
    clock = page_clock(engine, root, context)
    posts, day_first = _posts(engine, found, paging, clock)
    backwards = _newest_first(posts)
    return Page(
        posts=tuple(reversed(posts) if backwards else posts),
        engine=engine.name,
        title=visible(engine.title.text(root) or _TITLE.text(root)),
        url=paging.where.url,
        key=paging.where.key,
        number=paging.number,
        last=paging.last,
        size=paging.size,
        total=paging.total,
        pager=paging.where.pager,
        larger=paging.where.larger,
        numbered=any(post.number is not None for post in found),
        partial=paging.partial or bool(engine.part_view.all(root)) or (backwards and paging.last != 1),
        truncated=truncated,
        date_order=clock.proven,
        day_first=day_first,
        notes=(*_notes(posts, paging, places, backwards), *(tangled if len(found) == len(shown) else ())),
    )


def is_truncated(html: bytes) -> bool:
    return all(html.rfind(end, len(html) // 4) < 0 for end in _ENDS)


def _tangled(elements: list[Element]) -> list[str]:
    """A note, where a post's unclosed tag has made it swallow what follows."""
    if len(elements) < 2 or set(elements[-1].iterancestors()).isdisjoint(elements):
        return []
    return ["A post leaves an HTML tag open, so its signature may have been read as its own words. Check its votes."]


def _real(shown: list[Found]) -> list[Found]:
    """Each post once. Adverts come dressed as posts, sometimes with a real post's id, but never with a number."""
    numbered = {post.id for post in shown if post.number is not None}
    real: dict[str, Found] = {}
    for place, post in enumerate(shown):
        nameless = not post.id and (numbered or post.body is None)
        if post.number is not None or not (post.id in numbered or post.id == "0" or nameless):
            real.setdefault(post.id or f"at {place}", post)
    return list(real.values())


def _require_whole(found: list[Found]) -> None:
    for place, post in enumerate(found, 1):
        if not post.id or post.body is None:
            raise UnreadablePage(
                f"Post {place} of the {len(found)} on this page cannot be read. "
                f"If its author is on your ignore list, take them off it. Otherwise {_SKIN_CURE}"
            )
    if found and not any(post.author for post in found):
        raise UnreadablePage(f"The posts' authors cannot be found in this style of page: {_SKIN_CURE}")


def _require_none_missed(engine: Engine, root: Element, found: list[Found]) -> None:
    missed = {id_in(element.get("id", "")) for element in engine.missed.all(root)} - {post.id for post in found}
    if missed - {"", "0"}:
        raise UnreadablePage(f"A post on this page is laid out unlike the rest, and cannot be read: {_SKIN_CURE}")


def _all_quoted(posts: list[Post]) -> bool:
    return len(posts) > 2 and all(not p.body.text and any(run.text for run in p.body.runs) for p in posts)


def _repeats_opening(engine: Engine, found: list[Found]) -> bool:
    """Whether the thread's first post has been put at the top of a later page."""
    if len(found) < 2:
        return False
    return found[0].number in (None, engine.first_number) and (found[1].number or 0) > engine.first_number + 3


def _posts(engine: Engine, found: list[Found], paging: Paging, clock: Clock) -> tuple[list[Post], dict[str, datetime]]:

    def read_times() -> list[tuple[Stamp | None, Stamp | None]]:
        return [(best_stamp(clock, post.times), clock.read(post.edit) if post.edit else None) for post in found]

    stamps = read_times()
    if clock.proven and not clock.order:  # what one date has proved holds for those before it too
        clock.order = clock.proven
        stamps = read_times()
    posts, day_first, post_url = [], {}, paging.where.post_url
    number = (paging.number - 1) * (paging.size or 0)
    if any(post.number is not None for post in found):
        number = engine.first_number - 1
    for post, (stamp, edit) in zip(found, stamps, strict=True):
        assert post.body is not None
        number = number + 1 if post.number is None else post.number
        url = post_url and post_url.replace("{id}", post.id if post.id.isalnum() else quote(post.id, ""))
        edited_at = edit.time if edit and not edit.day_first and edit.slack < 3600 else None
        time, slack, zone_known, other = stamp or (None, 0, True, None)
        author = post.author or NO_AUTHOR
        posts.append(Post(post.id, number, author, time, post.body, url, bool(post.edit), edited_at, slack, zone_known))
        if other:
            day_first[post.id] = other
    return posts, day_first


def _newest_first(posts: list[Post]) -> bool:
    return len(posts) > 2 and all(
        later.number < earlier.number
        or (later.time and earlier.time and later.time < earlier.time and later.id.zfill(12) < earlier.id.zfill(12))
        for earlier, later in pairwise(posts)
    )


def _notes(posts: list[Post], paging: Paging, places: int, backwards: bool) -> Iterator[str]:
    if any(post.author == NO_AUTHOR for post in posts):
        yield f"The forum shows no author for some posts. They are listed under {NO_AUTHOR}, and cannot vote."
    if any(post.time is None for post in posts):
        yield (
            'The time of some posts could not be read (a saved page does not say when "Today" was), '
            "so no deadline can be applied to them."
        )
    if any(not post.zone_known for post in posts):
        yield (
            "The forum does not say which time zone it shows, so UTC was assumed. "
            'If that is wrong, name it in game.toml, as in timezone = "America/New_York".'
        )
    if _all_quoted(posts):
        yield "Every post on a page reads as a quote, so none of them can vote. Check that page in your browser."
    if backwards:
        yield "The forum lists the newest post first. Set it to show the oldest first, in your account's options."
    if paging.total and paging.size and not paging.partial:
        expected = min(paging.size, paging.total - (paging.number - 1) * paging.size)
        if places < expected:
            yield f"Page {paging.number} should hold {expected} posts by the forum's own count, but shows {places}."
