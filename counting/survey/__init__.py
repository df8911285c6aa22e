"""Reads from the thread whatever the game file leaves out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from votecount.counting.game import Day, Death, Game
from votecount.counting.roster import account, seat_newcomers
from votecount.counting.survey.findings import Finding, Survey, SurveyError
from votecount.scraper.post import Post

__all__ = ["Finding", "Survey", "SurveyError", "survey"]


def survey(stated: Game, posts: Sequence[Post], thread_starts: Sequence[int] = (0,)) -> Survey:
    if not posts:
        raise SurveyError("The thread has no posts. Check the link.")
    moderators = stated.moderators or (posts[0].author,)
    staff = {account(name) for name in moderators}
    players = stated.players or tuple(dict.fromkeys(p.author for p in posts if account(p.author) not in staff))
    days = {day.number: day for day in stated.days}
    deaths = list(stated.deaths)
    opened = [day for day in stated.days if day.start is not None]
    today, since = (opened[-1].number, opened[-1].start or 0) if opened else (0, -1)
    for at in range(since + 1, len(posts)):
        if account(posts[at].author) not in staff:
            continue
        text = posts[at].body.text
        for name in players if today else ():
            found = re.search(rf"{re.escape(name)} (?:was |has been )?(lynched|eliminated|killed|died)", text)
            if found and all(death.player != name for death in deaths):
                by_day = found[1] in ("lynched", "eliminated")
                deaths.append(Death(name, day=today) if by_day else Death(name, night=today))
        if re.search(rf"(?i)day {today + 1} (has )?(begins|begun|starts)", text):
            today += 1
            days[today] = replace(days.get(today, Day(today)), start=at)
    if not today:
        days[1] = replace(days.get(1, Day(1)), start=0)
    game = replace(
        stated,
        moderators=moderators,
        players=players,
        days=tuple(days[number] for number in sorted(days)),
        deaths=tuple(deaths),
        replacements=seat_newcomers(stated.replacements, posts),
    )
    return Survey(game)
