"""What the tests of reading share."""

import os
from pathlib import Path

from votecount.scraper import source

PLAYERS = ["Ann", "Bob", "Zoë", "Cy Young"]


def chatter(count):
    return [(PLAYERS[n % len(PLAYERS)], f"Post {n + 1}") for n in range(count)]


def home():
    return Path(os.environ["VOTECOUNT_HOME"])


def settings(**changes):
    return source.Settings(**{"home": home(), "delay": 0, **changes})


def read(*sources, since=None, reread_from=None, **changes):
    return source.read([str(one) for one in sources], settings(**changes), since=since, reread_from=reread_from)


def ids(thread):
    return [post.id for post in thread.posts]


def facts(posts):
    """Posts in a form that compares equal whichever way their bodies are held."""
    return [post._replace(body=(post.body.text, post.body.marks, post.body.runs, post.body.html)) for post in posts]


def once(action, when):
    """A fault that strikes at the first request for which `when` holds."""
    pending = [action]
    return lambda request: pending.pop()(request) if pending and when(request) else None


def on_page(number):
    return lambda request: request.page == number
