"""Posts that the moderator should know of, apart from votes: questions in green, and posts out of turn."""

import colorsys
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from votecount.counting.count import Count
from votecount.counting.game import Death, Game
from votecount.counting.life import IN_DAY, fates, living_before
from votecount.counting.roster import account
from votecount.scraper.post import NOT_OWN, QUOTED, Post

COMMON = {"the", "and", "for", "you", "are", "can", "does", "mod", "what", "when", "how", "who", "why", "this", "that"}


class Stray(NamedTuple):
    at: int
    reason: Literal["dead", "outsider", "night"]


class Question(NamedTuple):
    at: int
    text: str
    answer: int | None


def with_its_night(game: Game, count: Count, posts: int) -> range:
    """The day's places, and those after it up to the next day."""
    later = [day.start for day in game.days if day.number > count.day and day.start is not None]
    return range(posts if count.start is None else count.start, min([*later, posts]))


def strays(game: Game, posts: Sequence[Post], count: Count) -> list[Stray]:
    """Posts by the dead, by outsiders and at night, in this day and the night after it."""
    moderators = set(map(account, game.moderators))
    living = {*living_before(game, count.day), *game.ghosts}
    changes: dict[int, list[tuple[str, bool]]] = {}
    for fate in fates(game):
        if fate[:2] == (count.day, IN_DAY):
            changes.setdefault(fate.at, []).append((fate.change.player, isinstance(fate.change, Death)))
    found = []
    places = with_its_night(game, count, len(posts))
    # Most posts are by those who play all day long, and need no second look.
    replaced = {change.slot for change in game.replacements if change.at is not None and change.at in places}
    steady = living - replaced - {player for fated in changes.values() for player, _ in fated}
    authors = {posts[at].author for at in places}
    regulars = {author for author in authors if game.roster.seat(author, places.start) in steady}
    suspects = {at for at in places if posts[at].author not in regulars}.union(range(count.through + 1, places.stop))
    for at in sorted(suspects | changes.keys()):
        if at in suspects and account(posts[at].author) not in moderators:
            slot = game.roster.seat(posts[at].author, at)
            if slot not in living:
                found.append(Stray(at, "outsider" if slot is None else "dead"))
            elif at > count.through:
                found.append(Stray(at, "night"))
        for player, dies in changes.get(at, ()):
            living = living - {player} if dies and player not in game.ghosts else living | {player}
    return found


def is_green(colour: str) -> bool:
    """Any shade that a palette would call green: from olive and lime to sea green and teal's edge."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        return False
    hue, saturation, value = colorsys.rgb_to_hsv(*(int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)))
    return 70 <= hue * 360 <= 170 and saturation >= 0.2 and value >= 0.15


def questions(game: Game, posts: Sequence[Post], places: range) -> list[Question]:
    """Each player's post with green text, and the first post by a moderator that answers it.

    An answer quotes the question, links to it or speaks to the asker by name. Failing that, it is a moderator's
    next post if that is neither a count nor an announcement, and repeats the question's own words.
    """
    moderators = set(map(account, game.moderators))
    replies = [at for at in range(places.start, len(posts)) if account(posts[at].author) in moderators]
    found = []
    for at in places:
        if account(posts[at].author) in moderators:
            continue
        green = " ".join(run.text for run in posts[at].body.runs if is_green(run.colour) and not run.marks & NOT_OWN)
        if re.search(r"\w", text := " ".join(green.split())):
            later = [reply for reply in replies if reply > at]
            answer = next((one for one in later if _answers(posts[one], posts[at], text, one == later[0])), None)
            found.append(Question(at, text, answer))
    return found


def _answers(reply: Post, asked: Post, question: str, is_next: bool) -> bool:
    quoted = [run for run in reply.body.runs if run.marks & QUOTED]
    words, seen = _words(question), _words(" ".join(run.text for run in quoted))
    if words and len(words & seen) >= min(len(words), len(seen) or 1) * 0.7:
        return True
    if asked.url and any(run.link == asked.url for run in reply.body.runs):
        return True
    name = re.escape(asked.author)
    if re.search(rf"(?im)@{name}(?!\w)|^\W*(to )?{name} ?[:,](?! ?\(?\d)(?=.*[.!?]\s*$)", reply.body.text):
        return True
    telling = {word for word in words if len(word) > 2} - COMMON
    brief = len(reply.body.text) < 400 and not re.search(r"(?i)vote ?count|not voting|\balive\b", reply.body.text)
    return is_next and brief and len(telling & _words(reply.body.text)) >= max(1, len(telling) / 2)


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") if word not in COMMON else word for word in re.findall(r"\w+", text.casefold())}
