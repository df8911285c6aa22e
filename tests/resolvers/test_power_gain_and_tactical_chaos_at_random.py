"""Seeded games of random orders, played to their end. `Play` checks each phase for what holds in every game."""

import random
import re
from collections import Counter

import pytest

from tests.resolvers.play import Play, deaths, public, random_orders, sentences
from votecount.counting.terms import Terms

# Abe is replaced, and the braces must survive the formatting of the log.
NAMES = ["Abe", "Bea{0}", "Cal", "Dot", "Eli", "Flo", "Gil", "Hap", "Ivy", "Jem", "Kay", "Lux", "Moe"]
SIZES = {"power-gain": 11, "tactical-chaos": 13}
PUBLIC = {
    "power-gain": r"(\S+ has (been shot( multiple times)?|become (burned|lynched))\. ?)+|The Day has been skipped\.",
    "tactical-chaos": r"\S+ (was lynched|was killed in the night|is cursed instead of lynched\. A curse [a-z ]+)\.",
}


def new_game(rules, seed, rng):
    """An even seed plays the game as written. An odd one takes any cast, repeats and all, and other options."""
    g = Play(
        rules,
        players=NAMES[: rng.randint(3, 13) if seed % 2 else SIZES[rules]],
        replaced={"Abe": "Zed"},
        seed=str(seed),
    )
    if seed % 2:
        pool = rng.sample(sorted(set(g.resolver.roles(rules).values())), 8)
        g.roles = {player: rng.choice(pool) for player in g.living}
        g.options |= {key: rng.random() < 0.5 for key, value in g.options.items() if isinstance(value, bool)}
        g.options["announce_curses"] = False
    dealt = g.deal()
    assert "Abe" not in str([*dealt.messages.values(), dealt.log, dealt.checklist, dealt.warnings])
    return g


def check(g, living, result):
    assert not [line for line in sentences(result) if "Abe" in line]
    assert set(result.messages) <= set(living)
    assert deaths(result) == [player for player in living if player in deaths(result)]
    assert result.public_terms == Terms()
    for line in (*(killed.announcement for killed in result.deaths), *result.announcements):
        assert re.fullmatch(PUBLIC[g.rules.name], line)
    assert all(killed.role in ("", g.roles[killed.player]) for killed in result.deaths)
    terms = result.terms
    assert {*terms.adjust, *terms.weights, *terms.redirect, *terms.redirect.values()} <= set(g.living)


def play_out(rules, seed, the_dead_send_orders=False):
    rng, story, last_orders = random.Random(seed), [], {}
    g = new_game(rules, seed, rng)
    while not ((win := g.winner()) and (win.over or not win.winners)):
        living = g.living
        if g.phase == "day":
            ballots = {player: rng.choice(living) for player in living}
            result = g.dusk(
                *([Counter(ballots.values()).most_common(1)[0][0]] if rng.random() < 0.6 else []), ballots=ballots
            )
        else:
            orders = random_orders(g, rng)
            dead = {g.roster.holder(fallen.player) for fallen in g.dead if the_dead_send_orders}
            result = g.night(orders | {name: order for name, order in last_orders.items() if name in dead})
            last_orders |= orders
        check(g, living, result)
        story.append((public(result), result.messages, result.terms, result.state))
        assert g.number < 100
    assert "Abe" not in win.announcement
    return story, win


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rules", SIZES)
def test_a_random_game_ends_and_orders_from_the_dead_change_nothing(rules, seed):
    assert play_out(rules, seed) == play_out(rules, seed, the_dead_send_orders=True)
