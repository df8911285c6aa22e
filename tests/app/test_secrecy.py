"""Public output cannot reach a secret."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.cli import game, refused, run

PLAYERS = ("Ann", "Bob", "Cy", "Dee", "Eve")
POSTS = ["Ann: [vote]Bob[/vote]", "Bob: [vote]Ann[/vote]", "Cy: [vote]rain[/vote]", "+49h Dee: Hm."]
PUBLIC = [
    ("count",),
    ("count", "--final"),
    ("count", "--final", "--format", "json"),
    ("history",),
    ("lurkers",),
    ("review",),
]

player = st.sampled_from(PLAYERS)
numbers = st.dictionaries(player, st.integers(0, 5))
terms = st.fixed_dictionaries(
    {},
    optional={
        "weights": numbers,
        "thresholds": numbers,
        "adjust": numbers,
        "redirect": st.dictionaries(player, player),
    },
)


@pytest.mark.parametrize("rules", ["plurality", "power-gain", "werewolf", "ether-crests", "tactical-chaos"])
def test_changing_only_the_secrets_changes_no_public_byte(rules):
    def public():
        return [(result.stdout, result.stderr) for result in (run(*command) for command in PUBLIC)]

    game(*POSTS, rules=rules)
    expected = public()

    @settings(max_examples=5, suppress_health_check=list(HealthCheck))
    @given(st.integers(), terms, player)
    def check(seed, terms, drawn):
        lines = [f"{key}.{name} = {json.dumps(value)}" for key, table in terms.items() for name, value in table.items()]
        Path("secrets.toml").write_text("\n".join([f'seed = "{seed}"', "[day.1]", f'draws.tie = "{drawn}"', *lines]))
        assert public() == expected

    check()


def test_a_count_does_not_even_open_the_secrets():
    game(*POSTS, secrets="this is not TOML")
    assert all(run(*command).stdout for command in PUBLIC)
    assert "secrets.toml, line 2" in refused("--mod")


@pytest.mark.parametrize("form", ["bbcode", "json"])
def test_a_closing_post_shows_the_result_and_not_the_true_totals(form):
    posts = set()
    for secrets in ("weights = { Ann = 3 }", "adjust = { Ann = -7 }", 'draws.tie = "Bob"'):
        game(*POSTS[:2], rules="tactical-chaos", secrets=f"[day.1]\n{secrets}")
        posts.add(run("close-day", "--format", form).stdout)
    assert len(posts) == 1
    assert "Bob" in posts.pop()


def test_postgame_keeps_the_secrets_of_a_game_that_is_not_over():
    game(*POSTS, secrets='[roles]\nAnn = "Godfather"')
    assert "Godfather" not in refused("postgame")
    assert "Godfather" in run("postgame", "--winner", "Ann").stdout
