"""init, review, rule, history and --as-of."""

import tomllib
from pathlib import Path

import pytest

from tests.cli import Thread, data, game, refused, run, votes

OPENING = "Warden: Players:\n1. Ann\n2. Bob\n3. Cy\n4. Dee\n5. Eve\n[b]Day 1 begins.[/b]"


def on_file():
    return tomllib.loads(Path("game.toml").read_text("utf-8"))


def test_init_writes_what_the_thread_says():
    lynch = [f"{voter}: [b]Vote: Eve[/b]" for voter in ("Ann", "Bob", "Cy")]
    later = ["Warden: Zed replaces Bob.", "Zed: [b]Vote: Ann[/b]"]
    Thread(OPENING, *lynch, "Warden: Eve was lynched.", "+24h Warden: Dee was killed.\n[b]Day 2 begins.[/b]", *later)
    cold = data("thread.jsonl")
    run("init", "thread.jsonl")
    written = on_file()
    assert (written["moderators"], written["players"]) == (["Warden"], ["Ann", "Bob", "Cy", "Dee", "Eve"])
    assert [death["player"] for death in written["deaths"]] == ["Eve", "Dee"]
    assert [(one["out"], one["in"]) for one in written["replacements"]] == [("Bob", "Zed")]
    assert data() == cold
    assert "Assumed" not in run().stderr
    assert not Path("secrets.toml").exists()


def test_init_replaces_no_file():
    game()
    before = Path("game.toml").read_bytes()
    assert "exists already" in refused("init", "thread.jsonl")
    assert Path("game.toml").read_bytes() == before


def test_init_before_there_is_a_thread():
    run("init", "--rules", "werewolf", *(word for name in ("Ann", "Bob", "Cy") for word in ("--player", name)))
    assert data("day-open")["alive"] == ["Ann", "Bob", "Cy"]
    Thread("Warden: [b]Day 1 begins.[/b]", "Ann: [b]Bob[/b]")
    run("add-thread", "thread.jsonl")
    assert votes(data()) == ["Ann > Bob"]


def test_a_nickname_settled_once_becomes_an_alias():
    game("Ann: [b]Vote: Lampy[/b]", "Cy: [b]Vote: lampy[/b]")
    assert [item["post"] for item in data("review")["review"]] == [2, 3]
    run("rule", 2, "--vote", "bob")
    assert (on_file()["rulings"][0]["post"], on_file()["aliases"]) == ("id:9002", {"Bob": ["Lampy"]})
    assert (votes(data()), data()["review"]) == (["Ann > Bob", "Cy > Bob"], [])


def test_unless_it_is_meant_just_this_once():
    game("Ann: [b]Vote: Lampy[/b]", "Cy: [b]Vote: lampy[/b]")
    run("rule", 2, "--vote", "Bob", "--once")
    assert "aliases" not in on_file()


@pytest.mark.parametrize(
    ("answer", "standing"), [("--no-lynch", ["Ann > no lynch"]), ("--unvote", []), ("--ignore", ["Ann > Bob"])]
)
def test_the_other_answers(answer, standing):
    game("Ann: [b]Vote: Bob[/b]", "Ann: [b]Vote: rain[/b]")
    run("rule", "id:9003", answer)
    run("rule", "id:9003", answer)
    assert (votes(data()), data()["review"], len(on_file()["rulings"])) == (standing, [], 1)


def test_a_ruling_needs_no_game_file():
    Thread(OPENING, "Ann: [b]Vote: Lampy[/b]")
    run("rule", 2, "thread.jsonl", "--vote", "Bob")
    assert votes(data()) == ["Ann > Bob"]


@pytest.mark.parametrize(
    ("args", "words"),
    [((9, "--ignore"), "no post 9"), ((1, "--ignore"), "moderator"), ((2, "--vote", "Zork"), "not clearly a player")],
)
def test_a_ruling_that_makes_no_sense(args, words):
    game("Ann: [b]Vote: rain[/b]")
    assert words in refused("rule", *args)


def test_the_walk_through_the_doubts(monkeypatch):
    monkeypatch.setattr("votecount.cli.review.interactive", lambda: True)
    posts = ["Ann: [b]Vote: Marl[/b]", "Marlin: [b]Vote: rain[/b]", "Dee: [b]Vote: Lampy[/b]", "Zed: [b]Vote: Ann[/b]"]
    game(*posts, players=("Ann", "Marlowe", "Marlin", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit"))
    first = data()["review"][0]["candidates"][0]
    result = run("review", input="1uzioGus\nrEve\n")
    assert "Nothing awaits review" in result.stdout
    assert votes(data()) == [f"Ann > {first}", "Dee > Gus", "Zed > Ann"]
    assert [set(ruling) - {"post", "written"} for ruling in on_file()["rulings"]] == [{"vote"}, {"ignore"}, {"vote"}]


def test_review_tells_of_posts_out_of_turn():
    toml = '[day.1]\nfirst_post = 1\nlast_post = 4\n[[deaths]]\nplayer = "Eve"\npost = 1'
    game("Eve: Boo.", "Stranger: Nice game!", "Warden: That is all.", "Ann: Still up?", toml=toml)
    assert [(one["post"], one["reason"]) for one in data("review")["notices"]] == [
        (2, "dead"),
        (3, "outsider"),
        (5, "night"),
    ]


def test_the_count_tells_of_them_too():
    game("Eve: Boo.", "Eve: Boo!", rules="power-gain", toml='[[deaths]]\nplayer = "Eve"\npost = 1').add(
        "Ann: Hm.", edited=True
    )
    told = run().stderr
    assert "a post by the dead: Eve's post 3 (https://forum.example/post/9003), and 1 before it" in told
    assert "against the rules: Ann's post 4" in told


def test_history_by_day_voter_and_target():
    game("Ann: [b]Vote: Bob[/b]", "Cy: [b]Vote: no lynch[/b]", "Ann: [b]Vote: Bob[/b]", "Ann: [b]Unvote[/b]")
    events = [(one["post"], one["voter"], one["action"]) for one in data("history")["events"]]
    assert events == [(2, "Ann", "vote"), (3, "Cy", "no-lynch"), (5, "Ann", "unvote")]
    assert [one["post"] for one in data("history", "--voter", "cy")["events"]] == [3]
    assert (
        "Votes by Ann\n#2 (day 1) Ann → Bob\n#5 (day 1) Ann off Bob"
        in run("history", "--by", "voter", "--format", "text").stdout
    )
    assert "Votes on nobody\n#3" in run("history", "--by", "target", "--format", "text").stdout


@pytest.mark.parametrize("moment", ["2", "#2", "id:9002", "2026-03-01T00:30Z", "1 March 2026 01:30 CET"])
def test_as_of(moment):
    game("Ann: [b]Vote: Bob[/b]", "+1h Ann: [b]Vote: Cy[/b]")
    assert votes(data("--as-of", moment)) == ["Ann > Bob"]


@pytest.mark.parametrize(
    ("args", "words"), [(("--as-of", "soon"), "a post or a time"), (("--day", 4), "Day 4 was not found")]
)
def test_a_moment_that_is_not_there(args, words):
    game()
    assert words in refused(*args)


def test_audit_shows_a_slip_with_its_link():
    count = "Warden: Vote count\nBob (1): Ann\nDee (1): Cy\nNot voting (3): Bob, Dee, Eve"
    game("Ann: [b]Vote: Bob[/b]", "Cy: [b]Vote: Dee[/b]", "Cy: [b]Vote: Bob[/b]", f"+2h {count}")
    (slip,) = data("audit")["slips"]
    assert (slip["post"], slip["voter"], slip["shown"], slip["actual"]) == (5, "Cy", "on Dee", "on Bob")
    assert "https://forum.example/post/9004" in run("audit").stdout
