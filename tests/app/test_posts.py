"""What is printed: dialects, escaping, and the moderator's own templates."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cli import game, refused, run
from votecount.scraper.markup import from_bbcode
from votecount.scraper.post import SPILLED
from votecount.templates.dialects import DIALECTS, JOINER
from votecount.templates.plain import printable


def test_the_count():
    day = "[options]\npost_minimum = 2\n[day.1]\nfirst_post = 1\ndeadline = 2026-03-02T00:05:00Z"
    game("Ann: [b]Vote: Cy[/b]", "Bob: [b]Vote: Dee[/b]", "Cy: [b]Vote: Dee[/b]", "Ann: Hm.", toml=day)
    assert run("--format", "text").stdout == (
        "Day 1 vote count\n"
        "With 5 alive, it takes 3 to lynch.\n"
        "\n"
        "●●○ Dee (2): Bob (#3), Cy (#4) — 1 more needed\n"
        "●○○ Cy (1): Ann (#2) — 2 more needed\n"
        "\n"
        "Not voting (2): Dee, Eve\n"
        "\n"
        "Deadline: Mon 2 Mar 2026, 00:05 UTC (24 hours left)\n"
        "Needs to post: Dee (no posts), Eve (no posts), Bob (1 of 2 posts), Cy (1 of 2 posts)\n"
        "Through post #5.\n"
    )
    assert "Bob ([url=https://forum.example/post/9003]#3[/url])" in run().stdout
    assert "Bob ([#3](https://forum.example/post/9003))" in run("--format", "markdown").stdout


@pytest.mark.parametrize(
    ("dialect", "heading"),
    [
        ("phpbb2", "[size=18][b]Day"),
        ("phpbb3", "[size=150][b]Day"),
        ("vbulletin4", "[size=4][b]Day"),
        ("discourse", "**Day"),
    ],
)
def test_each_forum_gets_its_own_dialect(dialect, heading):
    game(toml=f'[forum]\ndialect = "{dialect}"')
    assert run().stdout.startswith(heading)


def test_every_engine_has_a_dialect():
    from votecount.scraper.engines import ENGINES

    assert set(ENGINES) - {"selectors"} <= set(DIALECTS)


@pytest.mark.parametrize(
    ("name", "form", "shown"),
    [
        ("[b]x[/url]", "bbcode", f"[{JOINER}b]x[{JOINER}/url]"),
        ("Grin:D", "bbcode", f"Grin:{JOINER}D"),
        ("@all", "markdown", f"@{JOINER}all"),
        ("*x*_y_", "markdown", r"\*x\*\_y\_"),
        ("[b]x[/b] & {{ 7 }}", "text", "[b]x[/b] & {{ 7 }}"),
    ],
)
def test_a_name_stays_text(name, form, shown):
    game(f"{name}: [b]Vote: Ann[/b]", players=("Ann", name, "Cy"))
    assert shown in run("--format", form).stdout
    assert shown in run("history", "--format", form).stdout


@given(
    st.lists(st.sampled_from(["[b]", "[/b]", "[quote]", "[/quote]", "[vote]", "[/vote]", "[", "]", "x", ":D"])).map(
        "".join
    )
)
def test_escaped_text_reads_back_as_itself(text):
    body = from_bbcode(DIALECTS["phpbb3"].escape(text))
    assert (body.text.strip(), body.marks & ~SPILLED) == (text, 0)


@pytest.mark.parametrize("command", ["count", "history", "review", "lurkers", "questions", "export"])
def test_control_characters_never_reach_the_terminal(command):
    nasty = "\x1b[2J\x07\x9b\u202e"
    thread = game(f"Ann: [b]Vote: {nasty}rain[/b] [color=green]{nasty}why?[/color]", f"Zed{nasty}: [b]Vote: Ann[/b]")
    thread.add("Bob: [b]Vote: Ann[/b]", url=f"https://forum.example/{nasty}", id=nasty)
    for form in ("bbcode", "json"):
        result = run(command, "--format", form)
        assert printable(result.stdout + result.stderr) == result.stdout + result.stderr


def test_a_link_in_an_export_cannot_break_out_of_its_tag():
    game().add("Bob: [b]Vote: Ann[/b]", url="https://forum.example/][img]x").add(
        "Cy: [b]Vote: Ann[/b]", url="javascript:x"
    )
    post = run().stdout
    assert "[img]" not in post
    assert "javascript" not in post


def test_a_moderators_own_template():
    game("Ann: [b]Vote: Bob[/b]")
    run("templates")
    own = Path("templates/count.j2")
    assert own.read_text("utf-8").startswith("{#")
    own.write_text("[area=Day {{ day }}]{% for vote in votes %}[b]{{ vote.voter }}[/b]{% endfor %}[/area]", "utf-8-sig")
    run("templates")
    assert run().stdout == "[area=Day 1][b]Ann[/b][/area]\n"


@pytest.mark.parametrize(
    "fault", ["{{ wagon }}", "{% for %}", "{{ 1 / 0 }}", "{{ view.__class__.__mro__ }}", '{% include "../game.toml" %}']
)
def test_a_fault_in_it_is_named_and_the_sandbox_holds(fault):
    game()
    Path("templates").mkdir()
    Path("templates/count.j2").write_text(f"Day {{{{ day }}}}\n{fault}")
    assert "count.j2, line 2" in refused()


def test_json_is_the_only_thing_on_standard_output():
    game("Ann: [b]Vote: rain[/b]")
    result = run("--format", "json")
    assert json.loads(result.stdout)["review"][0]["post_id"] == "9002"
    assert "https://forum.example/post/9002" in result.stderr


def test_copy(monkeypatch):
    copied = []
    monkeypatch.setattr("pyperclip.copy", copied.append)
    game()
    assert [run("--copy").stdout] == copied
