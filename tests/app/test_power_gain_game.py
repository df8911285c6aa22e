"""One game of Power Gain through the command line, from `init` to `postgame`."""

import re
from pathlib import Path

from tests.cli import Thread, data, refused, run

DRAFT = {
    "Abe": ("Town", "Status", "Sheriff"),
    "Bea": ("Town", "Healing", "Doctor"),
    "Cal": ("Town", "Jailing", "Jailor"),
    "Dot": ("Town", "Lunatic", "Pyro"),
    "Eli": ("Town", "Support", "Escort"),
    "Flo": ("Town", "Stalking", "Detective"),
    "Gil": ("Town", "Confusion", "Bus Driver"),
    "Hap": ("Mafia", "Killing", "Mafioso"),
    "Ivy": ("Mafia", "Status", "Framer"),
    "Jem": ("Neutral Killer", "Killing", "Serial Murder"),
    "Kay": ("Neutral Benign", "Lunatic", "Jester"),
}
SECRETS = Path("secrets.toml")


def retype(old, new):
    text = SECRETS.read_text("utf-8")
    assert old in text
    SECRETS.write_text(text.replace(old, new), "utf-8")


def send(night, orders):
    SECRETS.write_text(f"{SECRETS.read_text('utf-8')}\n[night.{night}.orders]\n{orders}\n", "utf-8")


def post(thread, command):
    """Run a command and paste what it prints. No living player's role may be in it."""
    result = run(command)
    thread.add(f"Warden: {result.stdout}")
    dead = re.findall(r'player = "(\w+)"', Path("game.toml").read_text("utf-8"))
    assert not [role for player, (*_, role) in DRAFT.items() if role in result.stdout and player not in dead]
    return result


def vote(thread, target, voters):
    thread.add(*(f"{voter}: [vote]{target}[/vote]" for voter in voters.split()))


def test_a_whole_game():
    thread = Thread("Warden: Players:\n" + "\n".join(f"{n}. {name}" for n, name in enumerate(DRAFT, 1)))
    run("init", "thread.jsonl", "--rules", "power-gain")
    assert run("night", "--night", 0).stdout.count("Your faction is Town.") == 7
    for player, (faction, power, _) in DRAFT.items():
        retype(
            f'{player} = {{ faction = "", power = "" }}', f'{player} = {{ faction = "{faction}", power = "{power}" }}'
        )
    assert data("deal")["roles"] == {player: role for player, (*_, role) in DRAFT.items()}
    retype("[wills]\n", '[wills]\nAbe = "Hap is Evil."\n')

    # Day 1 is skipped, so the Jailor may jail.
    post(thread, "day-open")
    vote(thread, "Kay", "Abe Hap")
    thread.add("Bea: [b]Vote: Kay[/b]")
    assert data("count")["totals"]["Kay"] == 2
    assert "The Day has been skipped." in post(thread, "close-day").stdout
    send(1, 'Abe = "Hap"\nBea = "Bea"\nCal = "Ivy"\nDot = "Jem"\nHap = "Abe"\nIvy = "Bea"\nJem = "Hap"')
    assert re.search(r"line \d+: Bea: heal cannot be aimed at Bea", run("night").stdout)
    messages = data("night")["messages"]
    assert [messages[player] for player in ("Abe", "Hap", "Ivy", "Jem")] == [
        ["Your target is Evil."],
        ["You were attacked, but you're immune."],
        ["You were roleblocked."],
        ["You have become doused."],
    ]

    # Day 2: the majority locks, and the lynch cancels the jail and its execution.
    opening = post(thread, "day-open").stdout
    assert all(words in opening for words in ("Abe has been shot.", "Sheriff", "Hap is Evil."))
    vote(thread, "Hap", "Bea Cal Dot Eli Flo Gil")
    vote(thread, "Kay", "Gil")
    assert data("count")["outcome"]["state"] == "locked"
    assert "Hap has become lynched." in post(thread, "close-day").stdout
    send(
        2,
        'Cal = { action = "execute", target = "Jem" }\nIvy = { action = "kill", target = "Bea" }\n'
        'Gil = ["Bea", "Eli"]\nJem = "Eli"\nBea = "Eli"\nFlo = "Ivy"',
    )
    assert data("night")["messages"]["Flo"] == ["Your target has visited Eli."]
    assert [(death["player"], death["how"]) for death in data("night")["deaths"]] == [("Eli", "shot")]

    # Day 3: the Jester wins, which only the moderator hears, and the game goes on.
    post(thread, "day-open")
    vote(thread, "Kay", "Bea Cal Dot Flo Ivy")
    closing = post(thread, "close-day")
    assert "wins by being lynched" in closing.stderr
    assert "wins" not in closing.stdout
    assert "not decided" in refused("postgame")
    send(3, 'Jem = "Dot"')

    # Day 4 is skipped. That night the execution, and the dead Pyro's fire.
    assert "Dot has been shot." in post(thread, "day-open").stdout
    vote(thread, "no lynch", "Bea Cal Flo Gil")
    post(thread, "close-day")
    send(4, 'Cal = { action = "execute", target = "Ivy" }\nBea = "Jem"')
    dawn = post(thread, "day-open")
    assert all(words in dawn.stdout for words in ("Ivy has been shot.", "Jem has become burned."))
    assert "The Town wins." in dawn.stderr

    ending = run("postgame").stdout
    assert all(words in ending for words in ("The Town wins.", "Kay, the Jester, won", "Bus Driver", "Day 4"))
    assert data("night", "--night", 1)["messages"] == messages
