"""One whole game of Ether Crests, through the command line."""

import csv
import re
from pathlib import Path

from tests.cli import Thread, data, refused, run

SIGN_UP = "Warden: Welcome!\nPlayers:\n1. Ann\n2. Bob\n3. Cy Young\n4. Dee\n5. =Eve"
ROLES = 'Ann = "Town"\nBob = "Town"\n"Cy Young" = "Town"\nDee = "Mafia"\n"=Eve" = "Town"'


def begin():
    thread = Thread(SIGN_UP, *(f"{player}: In." for player in ("Ann", "Bob", "Cy Young", "Dee", "=Eve")))
    run("init", "thread.jsonl", "--rules", "ether-crests")
    edit('seed = ".*"', 'seed = "crests"')
    edit(r"\[roles\]", f"[roles]\n{ROLES}")
    edit(r"\[night.0.orders\]", "")
    run("deal")
    return thread


def edit(pattern, text):
    secrets = Path("secrets.toml")
    secrets.write_text(re.sub(pattern, text, secrets.read_text("utf-8"), count=1), "utf-8")


def send(night, orders, draws=""):
    with Path("secrets.toml").open("a", encoding="utf-8") as secrets:
        secrets.write(f"\n[night.{night}.draws]\n{draws}\n[night.{night}.orders]\n{orders}\n")


def tokens():
    return {row["holder"]: row["tokens"] for row in data("ledger")}


def test_a_whole_game():
    thread = begin()
    statements = data("night")["briefings"]
    assert "Power Tokens 86" in statements["Ann"][1]
    assert [player for player, lines in statements.items() if "Mafia" in str(lines)] == ["Dee"]

    send(
        0,
        """Ann = { crests = 4, markers = 2, credits = 20, talents = ["markers"] }
        Bob = { crests = 2, markers = 1, credits = 16 }
        Cy = { crests = 4, markers = 2, cards = [{ card = "alignment-check", target = "Dee" }] }
        Dee = { crests = 3, markers = 2, fund = 40, mafia_talents = ["kill"] }
        "=Eve" = { crests = 40, markers = 1 }""",
        'apples = "Town"\n"Cy Young feat 1" = "alignment-check"',
    )
    preview = run("night", "--strict", code=3).stdout
    assert re.search(r"line \d+: =Eve: crests = 40 is more than the 12", preview)
    assert "=Eve WILL BE BANISHED" in preview
    edit("crests = 40", "crests = 4")
    assert "Alignment Check (Dee): their alignment is Oranges." in data("night")["messages"]["Cy Young"]

    # Day 1: two votes are enough for Bob, and three are not for Ann.
    opening = run("day-open").stdout
    assert "24 hours" in opening
    assert not re.search("hreshold|Mafia|Oranges", opening + Path("game.toml").read_text("utf-8"))
    thread.add(
        f"Warden: {opening}", "Dee: [b]Vote: Bob x2[/b]", "Bob: [b]Vote: Ann[/b]", "Cy Young: [b]Vote: Ann (2)[/b]"
    )
    count = data("count")
    assert (count["totals"], count["outcome"]["eliminated"]) == ({"Ann": 3, "Bob": 2}, [])
    thread.add("+25h Ann: [b]Vote: Dee x2[/b]")
    closing = run("close-day").stdout
    assert ("Bob was banished." in closing, "Ann was" in closing) == (True, False)
    thread.add(f"Warden: {closing}")
    assert (tokens()["Bob"], sum(tokens().values())) == (0, 472)

    # Night 1: the Mafia kill Cy, and Ann poisons Dee, who has bought a Sigil.
    send(
        1,
        """Ann = { crests = 4, markers = 1, credits = 1, cards = [{ card = "poison", target = "Dee" }] }
        Cy = { crests = 4, markers = 3 }
        Dee = { crests = 5, markers = 2, kill = "Cy", cards = [{ card = "gain-sigils", x = 18 }] }
        "=Eve" = { crests = 4, markers = 1, credits = 1 }""",
        '"Ann feat 1" = "poison"\n"Dee ritual 1" = "gain-sigils"',
    )
    opening = data("day-open")
    assert [(death["player"], death["role"]) for death in opening["deaths"]] == [("Cy Young", "Town")]
    assert (opening["votes"], opening["length"]) == ({"Ann": 1, "Dee": 2, "=Eve": 1}, "5 hours 39 minutes")
    thread.add(f"Warden: {run('day-open').stdout}", "Ann: [b]Vote: Dee[/b]", "=Eve: [b]Vote: Dee[/b]", "+6h Dee: Ha.")
    closing = run("close-day")
    assert "oison" not in closing.stdout
    assert "Sigil" in closing.stderr
    thread.add(f"Warden: {closing.stdout}")

    # Night 2: Ann blocks the kill. Day 3: Dee, who held crests back, falls with one vote to spare.
    send(
        2,
        """Ann = { crests = 4, markers = 3, medallions = 1, cards = [{ card = "block", target = "Dee" }] }
        Dee = { crests = 3, markers = 2, kill = "Ann" }
        "=Eve" = { crests = 4, markers = 1 }""",
        '"Ann feat 1" = "block"',
    )
    assert "Nobody spent a Solar Credit" in run("night").stdout
    thread.add(f"Warden: {run('day-open', '--hours', 12).stdout}")
    thread.add("Ann: [b]Vote: Dee x3[/b]", "=Eve: [b]Vote: Dee[/b]", "Dee: [b]Vote: Ann x2[/b]", "+13h Ann: Well?")
    assert "not decided" in refused("postgame")
    closing = run("close-day")
    assert ("Dee was banished." in closing.stdout, "The Town wins." in closing.stderr) == (True, True)

    postgame = data("postgame")
    assert postgame["winners"] == ["Ann", "Bob", "Cy Young", "=Eve"]
    assert [phase["name"] for phase in postgame["phases"]] == [
        "Night 0",
        "Day 1",
        "Night 1",
        "Day 2",
        "Night 2",
        "Day 3",
    ]
    rows = list(csv.DictReader(run("ledger", "--format", "csv").stdout.splitlines()))
    assert (rows[4]["holder"], sum(int(row["tokens"]) for row in rows)) == ("'=Eve", 472)


def test_undo_takes_back_a_nights_spending_and_keeps_the_hands():
    begin()
    hands = data("night")["briefings"]
    send(0, 'Ann = { crests = 1, talents = ["skill"] }')
    run("day-open")
    assert tokens()["spent"] == 20
    run("undo")
    assert (tokens()["spent"], data("night")["briefings"]) == (472, hands)
