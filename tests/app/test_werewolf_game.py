"""Werewolf through the command line: one whole game over HTTP, and the day's powers one at a time."""

import re
import tomllib
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

import pytest

from tests.board import Board
from tests.cli import data, game, run, votes

PLAYERS = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")
CAST = """
"Wolf with Conversion" = 1
Wolf = 1
Seer = 1
"Guardian Angel" = 1
Vigilante = 1
Healer = 1
Lover = 2
Mayor = 1
Judge = 1
"""
AT_ONCE = ("--delay", "0")


def add_to(name, text, under=None):
    """Type into one of the two files, at its end or under a table's heading."""
    old = Path(name).read_text("utf-8")
    assert under is None or f"\n{under}\n" in old
    Path(name).write_text(old.replace(f"\n{under}\n", f"\n{under}\n{text}\n") if under else f"{old}\n{text}\n", "utf-8")


class Forum:
    """A thread for the sign-ups, and one for each day. `posted` is everything that the moderator pasted."""

    def __init__(self, stack):
        self.stack, self.posted = stack, []
        names = "<br>".join(f"{seat}. {player}" for seat, player in enumerate(PLAYERS, 1))
        self.thread = stack.enter_context(Board(posts=[("Warden", f"Players:<br>{names}")], per_page=5))

    def paste(self, *command):
        post = run(*command, *AT_ONCE).stdout
        self.show(post)
        return post

    def show(self, post):
        self.posted.append(post)
        self.thread.add("Warden", re.sub(r"\[(/?b)\]", r"<\1>", post).replace("\n", "<br>"))

    def open_day(self, night, orders):
        add_to(
            "secrets.toml", f"[night.{night}.orders]\n" + "\n".join(f"{who} = {what}" for who, what in orders.items())
        )
        preview = data("night")
        post = run("day-open", *AT_ONCE).stdout
        yesterday, self.thread = self.thread, self.stack.enter_context(Board(per_page=5, title=f"Day {night + 1}"))
        self.thread.now = yesterday.now + timedelta(hours=12)
        self.show(post)
        run("add-thread", self.thread.url, *AT_ONCE)
        return preview, post

    def vote(self, target, *voters):
        return [self.thread.add(voter, f"<b>{target}</b>") for voter in voters]

    def wait(self, hours):
        self.thread.now += timedelta(hours=hours)

    def count(self):
        return data("count", *AT_ONCE)


@pytest.fixture
def forum():
    with ExitStack() as stack:
        yield Forum(stack)


def test_a_whole_game(forum):
    run("init", forum.thread.url, "--rules", "werewolf", *AT_ONCE)
    secrets = Path("secrets.toml")
    secrets.write_text(re.sub(r'seed = "\w+"', 'seed = "moon"', secrets.read_text("utf-8")), "utf-8")
    add_to("secrets.toml", CAST, under="[cast]")
    dealt = data("deal")
    seats = sorted(dealt["roles"], key=dealt["roles"].get)
    angel, healer, judge, lover, beloved, mayor, seer, vigilante, baker, smith, wolf, converter = seats
    assert converter in " ".join(dealt["messages"][wolf]) and beloved in " ".join(dealt["messages"][lover])

    # Night 0: the pack's first victim, and the Seer's first wolf.
    night, post = forum.open_day(
        0, {wolf: f'"{baker}"', converter: f'"{baker}"', seer: f'"{wolf}"', angel: f'"{seer}"'}
    )
    assert night["messages"][seer] == [f"You find out: {wolf} is a wolf. Role: Wolf."]
    assert f"{baker} (Villager, human) was killed in the night." in post

    # Day 1: a vote retracted by an edit on an earlier page, a run-off, an abstention and a missed vote.
    (first,) = forum.vote(smith, seer)
    forum.vote(seer, wolf, converter)
    forum.vote(wolf, healer)
    forum.vote(judge, lover)
    forum.thread.add(angel, "I choose not to vote")
    assert f"{seer} > {smith}" in votes(forum.count())
    forum.thread.edit(first.id, "<b>Retracted</b>")
    assert seer in forum.count()["not_voting"]
    forum.vote(wolf, seer, vigilante)
    forum.wait(25)
    forum.vote(seer, healer)
    count = forum.count()
    assert (count["outcome"]["state"], set(count["outcome"]["candidates"])) == ("run-off", {wolf, seer})
    assert lover in count["not_voting"] and "locked" in count["review"][0]["reason"]
    forum.vote(wolf, lover, beloved)
    forum.vote(seer, mayor, judge)
    forum.wait(25)
    post = forum.paste("close-day")
    assert f"{wolf} (Wolf) was lynched." in post and f"{smith} missed the vote" in post
    assert run("close-day", *AT_ONCE).stdout == post

    # Night 1 takes two lovers. On day 2 the Healer brings both back, and the Judge stays a majority.
    night, _ = forum.open_day(1, {converter: f'"{lover}"', seer: f'"{smith}"', angel: f'"{seer}"'})
    assert [death["player"] for death in night["deaths"]] == [lover, beloved]
    assert forum.count()["needed"] == 5
    forum.thread.add(healer, f"I am the Healer, and I heal {lover}.")
    assert beloved in forum.paste("revive", lover)
    assert forum.count()["needed"] == 6
    forum.vote(mayor, converter, smith, lover, beloved, angel, vigilante)
    assert "nobody is lynched" in forum.paste("close-day", "--stay")

    # Night 2 is a conversion. On day 3 the Vigilante shoots the convert, and the Mayor's ballot makes the majority.
    convert = f'{{ action = "convert", target = "{smith}" }}'
    night, post = forum.open_day(2, {converter: convert, seer: f'"{converter}"', angel: f'"{seer}"'})
    assert "You have been converted" in night["messages"][smith][0] and "Nobody died" in post
    forum.vote(seer, smith)
    forum.thread.add(vigilante, f"I am the Vigilante, and I lynch <b>{smith}</b>.")
    assert votes(forum.count()) == [f"{smith} > {seer}"]
    assert f"{smith} (Wolf) was killed." in forum.paste("kill", smith)
    add_to("game.toml", f'ballots = ["{converter}"]', under="[day.3]")
    forum.vote(converter, seer, angel, healer, mayor)
    count = forum.count()
    assert (count["totals"], count["outcome"]["eliminated"], count["review"]) == ({converter: 5}, [converter], [])
    closed = run("close-day", *AT_ONCE)
    assert "The villagers win" in closed.stderr and "villagers win" not in closed.stdout

    for secret in ("Seer", "Guardian Angel", "Mayor", "convert", "PRIVATE"):
        assert secret not in "".join(forum.posted)
    ending = run("postgame", *AT_ONCE).stdout
    winners = re.search(r"Winners.*", ending)[0]
    assert {player for player in PLAYERS if player in winners} == set(PLAYERS) - {wolf, converter, smith}
    assert all(heading in ending for heading in ("Night 0", "Day 1", "Night 1", "Day 2", "Night 2", "Day 3"))
    assert tomllib.loads(secrets.read_text("utf-8"))["day"]["3"]["record"]["state"] == {
        "used": {converter: {"convert": 1}},
        "used_by_day": {"rescue": 1, "stay": 1, "shoot": 1, "ballots": 1},
        "converted": {smith: "wolves"},
    }


def village(*posts, rules="werewolf", toml="", lovers="[]", **roles):
    cast = "".join(f'{player} = "{roles.get(player, "Villager")}"\n' for player in PLAYERS[:7])
    return game(*posts, players=PLAYERS[:7], rules=rules, toml=toml, secrets=f"lovers = {lovers}\n[roles]\n{cast}")


def ballots(target, *voters):
    return [f"{voter}: [b]{target}[/b]" for voter in voters]


def test_missed_votes_warn_then_haunt_then_kill():
    thread = village(Ann="Wolf", Gus="Seer", lovers='[["Fay", "Gus"]]', toml='[options]\ntie = "none"')
    for penalty in ("this is a warning", "a phantom vote from now on", "Gus (Seer, human) missed too many votes"):
        thread.add(*ballots("Ann", "Bob", "Cy", "Dee"), *ballots("Bob", "Ann", "Eve", "Fay"), "+49h Ann: Time.")
        assert penalty in run("close-day").stdout
        thread.add(f"Warden: {run('day-open').stdout}")
    assert data("count")["alive"] == ["Ann", "Bob", "Cy", "Dee", "Eve"]


def test_a_leader_breaks_a_tie_and_the_moderator_hears_if_there_is_no_leader():
    village(*ballots("Ann", "Bob", "Cy"), *ballots("Bob", "Ann", "Eve"), "+49h Ann: Time.", Ann="Wolf")
    closed = run("close-day", "--tie-break", "Bob")
    assert "Bob (Villager, human) was lynched." in closed.stdout
    assert "no living player has that power" in closed.stderr


def test_a_game_may_open_with_a_day():
    village(Ann="Wolf", Bob="Seer")
    opened = run("day-open", "--day", "1")
    assert "night" not in opened.stdout and "No order" not in opened.stderr


@pytest.mark.parametrize("rules", ["werewolf", "salem", "revolting", "tombstone"])
def test_a_death_by_the_moderators_word_ends_a_quiet_night(rules):
    village(*ballots("Gus", "Ann", "Bob", "Cy", "Dee"), rules=rules, Ann="Wolf")
    run("close-day")
    add_to("secrets.toml", '[night.1.orders]\nAnn = "none"')
    quiet = data("night")
    post = run("day-open", "--died", "Bob").stdout
    assert quiet["deaths"] == [] and "Bob" in post and "Nobody" not in post


def test_salem_keeps_the_nights_dead_unknown_however_they_are_recorded():
    village(*ballots("Gus", "Ann", "Bob", "Cy", "Dee"), rules="salem", Ann="Witch", Bob="Constable", Cy="Priest")
    run("close-day")
    by_hand = run("kill", "Cy").stdout
    add_to("secrets.toml", '[night.1.orders]\nAnn = "Bob"')
    public = by_hand + run("day-open").stdout + Path("game.toml").read_text("utf-8")
    assert "Constable" not in public and "Priest" not in public


def test_the_revolt_jails():
    village(*ballots("Gus", "Ann", "Bob", "Cy", "Dee"), rules="revolting", Ann="Thomas Paine", Gus="Tory")
    assert "Gus (Tory, loyalist) was jailed." in run("close-day").stdout
