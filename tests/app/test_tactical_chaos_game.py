"""One game of Tactical Chaos through the command line, from `init` to `postgame`."""

import json
import re
from pathlib import Path

from tests.cli import Thread, data, refused, run

PLAYERS = ["Abe", "Bea", "Cal", "Dot", "Eli", "Flo", "Gil", "Hap", "Ivy", "Jem", "Kay", "Lux", "Moe"]
SECRETS = Path("secrets.toml")


class Game:
    """The script speaks of roles, and this class finds the players to whom they were dealt."""

    def __init__(self):
        self.thread = Thread("Warden: Players:\n" + "\n".join(f"{n}. {name}" for n, name in enumerate(PLAYERS, 1)))
        run("init", "thread.jsonl", "--rules", "tactical-chaos")
        SECRETS.write_text(re.sub(r'seed = "\w+"', 'seed = "test"', SECRETS.read_text("utf-8")), "utf-8")
        roles = data("deal")["roles"]
        assert data("deal")["roles"] == roles
        self.player = {role.split()[0]: player for player, role in roles.items()}
        self.living = list(self.player)

    def post(self, command, dead=""):
        """Run a command and paste what it prints: the roles of those who have just died, and of nobody living."""
        result = run(command)
        self.thread.add(f"Warden: {result.stdout}")
        self.living = [role for role in self.living if role not in dead.split()]
        assert all(role in result.stdout for role in dead.split())
        assert not [role for role in self.living if role in result.stdout]
        return result

    def vote(self, target, voters):
        self.thread.add(*(f"{self.player[voter]}: [b]Vote: {self.player[target]}[/b]" for voter in voters.split()))

    def night(self, number, **orders):
        """The powers resolve as written, then the others. Those with no orders aim at themselves."""
        order = [self.player[role] for role in dict.fromkeys([*orders, *self.living])]
        lines = [
            f"{self.player[role]} = {json.dumps([self.player[one] for one in pair.split()])}"
            for role, pair in orders.items()
        ]
        with SECRETS.open("a", encoding="utf-8") as file:
            print(
                f"\n[night.{number}]\norder = {json.dumps(order)}\n[night.{number}.orders]", *lines, sep="\n", file=file
            )
        return data("night")

    def by_player(self, **values):
        return {self.player[role]: value for role, value in values.items()}


def totals(*args):
    return {player: total for player, total in data("count", *args)["totals"].items() if total}


def test_a_whole_game():
    g = Game()

    # Day 1: the lynch is a curse, and a teammate who voted for it is told.
    g.post("day-open")
    g.vote("Tuna", "Haddock Right Level")
    closing = g.post("close-day")
    assert f"{g.player['Tuna']} is cursed instead of lynched." in closing.stdout
    assert "is your teammate" in closing.stderr
    assert "teammate" not in closing.stdout
    night = g.night(
        1,
        Queen="Level Right",
        Haddock="Queen Tuna",
        Scalene="Haddock Flounder",
        Wrench="Pliers Hammer",
        Hammer="Pliers Queen",
        Pirhana="Right Level",
    )
    assert night["deaths"] == []
    assert night["terms"]["adjust"] == g.by_player(Right=-5, Level=1, Pliers=1)

    # Day 2: the night's terms are in the true count and nowhere else.
    g.post("day-open")
    g.vote("Right", "Tuna Haddock Level Wrench")
    g.vote("Hammer", "Flounder")
    assert totals() == g.by_player(Right=4, Hammer=1)
    assert totals("--mod") == g.by_player(Right=-1, Level=1, Pliers=4)
    assert f"{g.player['Pliers']} is cursed" in g.post("close-day").stdout
    night = g.night(2, Hammer="Pirhana Queen", Pirhana="Right Level")
    assert night["terms"]["adjust"] == g.by_player(Tuna=1, Pliers=2)

    # From day 3 deaths are real. The curses alone outweigh one ballot.
    g.post("day-open")
    g.vote("Level", "Tuna")
    g.post("close-day", dead="Pliers")
    g.night(3, Hammer="Level Queen", Pirhana="Wrench Wrench")
    g.post("day-open", dead="Level Wrench")
    g.vote("Scalene", "Tuna Haddock Hammer")
    g.post("close-day", dead="Scalene")
    assert "not decided" in refused("postgame")

    # The Hammer sends no order, and the moderator is warned that it is fatal.
    g.night(4, Pirhana="Right Right")
    assert "that kills a Hammer" in run("night").stdout
    g.post("day-open", dead="Right Hammer")
    g.vote("Isosceles", "Tuna Haddock Queen")
    g.post("close-day", dead="Isosceles")
    g.night(5, Pirhana="Equilateral Equilateral")
    dawn = g.post("day-open", dead="Equilateral")

    victory = f"{g.player['Queen']}, the Queen of Hearts, wins"
    assert victory in dawn.stderr
    ending = run("postgame").stdout
    assert all(words in ending for words in (victory, "Flounder", "Day 5"))
