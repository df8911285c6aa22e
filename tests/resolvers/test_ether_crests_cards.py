"""Every Feat and every Ritual. In each scenario the players act in the order written."""

import pytest

from tests.resolvers.crests import Crests, held, news, refusals
from tests.resolvers.play import deaths, public, told
from votecount.resolvers.ether_crests.feats import FEATS
from votecount.resolvers.ether_crests.rituals import RITUALS

FRUIT = "You were given a piece of fruit."


def test_the_decks_have_the_rules_costs_and_copies():
    assert [card.cost for card in FEATS] == [1, 2, 2, 3, 3, 4, 4, 5, 7, 6, 6, 8, 9, 14, 15, 10, 18, 25]
    assert [card.copies for card in FEATS] == [2, 3, 1, 2, 2, 2, 1, 2, 3, 2, 3, 2, 2, 2, 1, 3, 1, 1]
    assert [card.copies for card in RITUALS] == [4, 4, 2, 2, 2, 5, 5, 5, 2, 2, 2]


def test_a_message_and_fruit_arrive_unsigned():
    night = Crests().play("""Ann.cards = [
        { card = "message", target = "Bob", text = "Trust Cy" }, { card = "fruit", target = "Bob" }]""")
    assert news(night, "Bob") == ["You received a message: Trust Cy", FRUIT]
    assert held(night, "tokens")["Ann"] == 118 - 1 - 2


def test_an_early_theft_leaves_the_victim_unable_to_pay_but_able_to_spend_crests():
    night = Crests().play("""
        Ann.cards = [{ card = "steal-tokens", target = "Bob" }]
        Bob = { crests = 2, talents = ["skill"], cards = [{ card = "fruit", target = "Cy" }] }""")
    assert held(night, "tokens") == {"Ann": 234, "Bob": 0, "Cy": 118, "Dee": 118}
    assert "Fruit (Cy): you could no longer pay for it." in news(night, "Bob")
    assert (held(night, "skill")["Bob"], night.terms.thresholds["Bob"], news(night, "Cy")) == (2, 2, [])


def test_a_late_theft_takes_only_what_is_left():
    night = Crests().play('Bob.talents = ["skill"]\nAnn.cards = [{ card = "steal-tokens", target = "Bob" }]')
    assert news(night, "Ann") == ["Steal Tokens (Bob): Power Tokens stolen: 98."]


def test_feat_and_ritual_checks_see_what_a_later_player_uses():
    night = Crests().play("""
        Ann.cards = [{ card = "feat-check", target = "Bob" }, { card = "ritual-check", target = "Bob" }]
        Dee.cards = [{ card = "feat-check", target = "Cy" }, { card = "ritual-check", target = "Cy" }]
        Bob.cards = [{ card = "watch" }]
        Cy.cards = [{ card = "gain-credits", x = 7 }]""")
    assert news(night, "Ann") == ["Feat Check (Bob): they used a Feat.", "Ritual Check (Bob): they used no Ritual."]
    assert news(night, "Dee") == ["Feat Check (Cy): they used no Feat.", "Ritual Check (Cy): they used a Ritual."]


@pytest.mark.parametrize(
    ("card", "cost"), [("feat-check", 3), ("ritual-check", 3), ("track", 5), ("block", 7), ("redirect", 10)]
)
def test_a_card_that_needs_priority_fails_without_it_and_is_paid_for(card, cost):
    targets = '["Bob", "Dee"]' if card == "redirect" else '"Bob"'
    night = Crests().play(f"""
        Bob.cards = [{{ card = "fruit", target = "Cy" }}]
        Ann.cards = [{{ card = "{card}", target = {targets} }}]""")
    assert news(night, "Ann")[0].endswith(": it failed.")
    assert (news(night, "Cy"), held(night, "tokens")["Ann"]) == ([FRUIT], 118 - cost)


def test_neighbors_learn_each_other_and_the_moderator_opens_their_chat():
    night = Crests().play('Ann.cards = [{ card = "neighborize", target = "Cy" }]')
    assert news(night, "Cy") == ["You and Ann are now neighbors, and may talk in private."]
    assert night.checklist == ("Open a neighbors' chat for Ann, Cy.",)


def test_a_priority_check_works_on_an_earlier_player():
    night = Crests().play('Bob = {}\nAnn.cards = [{ card = "priority-check", target = "Bob" }]')
    assert news(night, "Ann") == ["Priority Check (Bob): they are number 1 of 4 in tonight's turn order."]


def test_a_tracker_sees_cards_and_the_kill():
    night = Crests().play("""
        Ann.cards = [{ card = "track", target = "Cy" }]
        Bob.cards = [{ card = "track", target = "Dee" }]
        Cy = { kill = "Bob", cards = [{ card = "fruit", target = "Dee" }] }""")
    assert news(night, "Ann") == ["Track (Cy): they targeted Bob, Dee."]
    assert news(night, "Bob") == ["Track (Dee): they targeted nobody."]


def test_a_block_stops_cards_which_are_paid_for_and_never_purchases():
    night = Crests().play("""
        Ann.cards = [{ card = "block", target = "Bob" }]
        [Bob]
        crests = 3
        markers = 2
        buy_medallions = 1
        talents = ["skill"]
        cards = [{ card = "fruit", target = "Cy" }, { card = "gain-sigils", x = 18 }]""")
    bob = night.extra["balances"]["Bob"]
    assert (bob["tokens"], bob["sigils"], bob["skill"], bob["medallions"]) == (118 - 1 - 20 - 2 - 18, 0, 3, 10_999)
    assert (news(night, "Cy"), night.terms.thresholds["Bob"], night.public_terms.votes["Bob"]) == ([], 3, 2)


def test_a_bus_moves_only_later_actions_and_nobody_is_told():
    night = Crests().play("""
        Ann.cards = [{ card = "message", target = "Cy", text = "early" }]
        Bob.cards = [{ card = "bus", targets = ["Cy", "Ann"] }]
        Dee.cards = [{ card = "message", target = "Cy", text = "late" }]""")
    assert news(night, "Cy") == ["You received a message: early"]
    assert "You received a message: late" in news(night, "Ann")
    assert news(night, "Dee") == ["Message (Cy): sent."]


def test_two_buses_move_an_action_in_the_order_played():
    night = Crests().play("""
        Ann.cards = [{ card = "bus", targets = ["Ann", "Bob"] }]
        Bob.cards = [{ card = "bus", targets = ["Bob", "Cy"] }]
        Dee.cards = [{ card = "fruit", target = "Ann" }]""")
    assert news(night, "Cy") == [FRUIT]


def test_a_watcher_sees_only_later_visitors():
    night = Crests().play("""
        Bob.cards = [{ card = "fruit", target = "Ann" }]
        Ann.cards = [{ card = "watch" }]
        Cy.cards = [{ card = "track", target = "Ann" }]""")
    assert news(night, "Ann")[-1] == "Watch: you saw Cy target you."


def test_which_side_is_apples_is_drawn_once_a_game():
    game = Crests()
    first = game.play('Ann.cards = [{ card = "alignment-check", target = "Cy" }]', draws={"apples": "Mafia"})
    second = game.play('Ann.cards = [{ card = "alignment-check", target = "Bob" }]')
    assert news(first, "Ann") == ["Alignment Check (Cy): their alignment is Apples."]
    assert news(second, "Ann") == ["Alignment Check (Bob): their alignment is Oranges."]
    assert "apples" not in game.drawn


def test_a_ratings_check_sees_none_of_tonights_gains():
    night = Crests(start={"income": 10.5}).play("""
        Bob.talents = ["income"]
        Ann.cards = [{ card = "ratings-check", target = "Bob" }]""")
    assert news(night, "Ann") == [
        "Ratings Check (Bob): Income Rating 10.5, Athleticism 2, Studiousness 2, Skill Gauge 2."
    ]


def test_sigils_are_given_got_and_stolen():
    night = Crests().play("""
        Ann.cards = [{ card = "give-sigil", target = "Bob" }, { card = "get-sigil" }]
        Cy.cards = [{ card = "steal-sigil", target = "Bob" }]
        Dee.cards = [{ card = "steal-sigil", target = "Bob" }]""")
    assert held(night, "sigils") == {"Ann": 1, "Bob": 0, "Cy": 1, "Dee": 0}
    assert news(night, "Dee") == ["Steal Sigil (Bob): it failed."]


def test_a_redirect_turns_every_card_of_a_later_player_even_on_themselves():
    night = Crests().play("""
        Ann.cards = [{ card = "redirect", targets = ["Bob", "Bob"] }]
        Cy.cards = [{ card = "redirect", targets = ["Dee", "Cy"] }]
        Bob.cards = [{ card = "fruit", target = "Dee" }, { card = "steal-tokens", target = "Dee" }]
        Dee.cards = [{ card = "give-sigil", target = "Ann" }]""")
    assert FRUIT in news(night, "Bob")
    assert held(night, "tokens")["Bob"] == 114
    assert held(night, "sigils") == {"Ann": 0, "Bob": 0, "Cy": 1, "Dee": 0}


def test_poison_is_secret_until_it_lands_after_the_banishments():
    game = Crests()
    night = game.play('Ann.cards = [{ card = "poison", target = "Cy" }]')
    assert (deaths(night), news(night, "Cy")) == ([], [])
    assert "oison" not in str(public(night))
    assert [(death.player, death.how) for death in game.dusk("Bob").deaths] == [("Bob", "lynched"), ("Cy", "poisoned")]


def test_a_sigil_stops_one_dose_of_poison_and_no_banishment():
    game = Crests(start={"sigils": 1})
    game.play("""
        Ann.cards = [{ card = "poison", target = "Cy" }]
        Bob.cards = [{ card = "poison", target = "Cy" }]
        Cy.cards = [{ card = "poison", target = "Ann" }]
        Dee.cards = [{ card = "poison", target = "Bob" }]""")
    dusk = game.dusk("Bob")
    assert [(death.player, death.how) for death in dusk.deaths] == [("Bob", "lynched"), ("Cy", "poisoned")]
    assert (told(dusk, "Ann"), told(dusk, "Cy")) == (["A Constitution Sigil was used up to save you from poison."], [])
    assert held(game.play(), "sigils")["Ann"] == 0
    assert deaths(game.dusk()) == []


@pytest.mark.parametrize(
    ("card", "x", "key", "after"),
    [
        ("gain-medallions", 2, "medallions", 999 + 30_000),
        ("raise-income", 2, "income", 10.5),
        ("gain-credits", 14, "credits", 52),
        ("raise-athleticism", 6, "athleticism", 1.5),
        ("raise-studiousness", 12, "studiousness", 2),
        ("gain-sigils", 36, "sigils", 2),
        ("gain-crests", 100, "crests", 22),
        ("gain-markers", 25, "markers", 10.5),
    ],
)
def test_a_ritual_gains_in_proportion_to_its_price(card, x, key, after):
    night = Crests(start={"athleticism": 1, "studiousness": 1}).play(f'Ann.cards = [{{ card = "{card}", x = {x} }}]')
    assert (held(night, key)["Ann"], held(night, "tokens")["Ann"]) == (after, 118 - x)


def test_fractions_add_up_exactly_and_are_rounded_down_when_used():
    game = Crests(start={"credits": 0})
    game.play('Ann.cards = [{ card = "gain-credits", x = 3 }]')
    assert game.state["accounts"]["Ann"]["credits"] == "3/7"
    short = game.play('Ann = { credits = 1, cards = [{ card = "gain-credits", x = 4 }] }')
    assert refusals(short) == ["Ann: credits = 1 is more than the 0 that they hold."]
    assert game.play("Ann.credits = 1").public_terms.hours == 4


def test_athleticism_never_exceeds_the_skill_gauge():
    night = Crests().play("""
        Ann.cards = [{ card = "raise-athleticism", x = 24 }]
        Bob = { cards = [{ card = "raise-athleticism", x = 24 }], talents = ["skill"] }""")
    assert (held(night, "athleticism")["Ann"], held(night, "athleticism")["Bob"]) == (2, 3)
    assert "Your Athleticism cannot exceed your Skill Gauge, so the rest of the gain is lost." in news(night, "Ann")


@pytest.mark.parametrize(("deck", "other"), [("feat", "ritual"), ("ritual", "feat")])
@pytest.mark.parametrize(("several", "most"), [(False, 1), (True, 2)])
def test_blanks_clog_one_deck_for_everyone_else(deck, other, several, most):
    game = Crests(options={"several_blanks": several})
    game.play(f'Ann.cards = [{{ card = "{deck}-blanks", x = 115 }}]')
    blanks = []
    for _ in range(8):
        game.play()
        assert "blank" not in game.hand("Ann", deck) + game.hand("Bob", other)
        blanks += [game.hand(player, deck).count("blank") for player in ("Bob", "Cy", "Dee")]
    assert max(blanks) == most


def test_extra_cards_let_more_be_played_that_night_only():
    game = Crests(start={"athleticism": 1, "studiousness": 1})
    feats = '{ card = "watch" }, { card = "fruit", target = "Bob" }'
    night = game.play(f'Ann.cards = [{{ card = "extra-cards", x = 11 }}, {feats}, {{ card = "gain-sigils", x = 18 }}]')
    assert news(night, "Bob") == [FRUIT]
    assert refusals(night) == [
        "Ann: gain-sigils is one Ritual too many for Studiousness 1 and any extra-cards before it."
    ]
    assert "fruit is one Feat too many" in refusals(game.play(f"Ann.cards = [{feats}]"))[0]
