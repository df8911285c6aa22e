"""The village's powers by night."""

import pytest

from tests.resolvers.play import deaths, public, told
from tests.resolvers.werewolf.village import announced, game, order, refused

LOVERS = 'lovers = [["Dee", "Eve"]]'
QUESTION = {"question": "Is Ann a wolf?", "answer": "yes"}


def test_a_villager_has_no_action():
    night = game(Ann="Wolf").night({"Ann": "none", "Bob": "Ann"})
    assert "no action tonight" in refused(night)
    assert (night.messages, night.missing) == ({}, ())


def test_masons_know_each_other():
    play = game(Ann="Wolf", Bob="Mason", Cy="Mason")
    assert "among the Masons: Cy." in play.letter("Bob")
    assert "Cy" not in play.letter("Ann") + play.letter("Dee")


def test_the_seer_learns_race_and_role_even_on_the_night_of_their_death():
    night = game(Ann="Gluttonous Wolf", Bob="Seer").night({"Ann": "Bob", "Bob": "Ann"})
    assert deaths(night) == ["Bob"]
    assert told(night, "Bob") == ["You find out: Ann is a wolf. Role: Gluttonous Wolf."]


def test_the_seer_sees_a_convert_from_the_next_night():
    play = game(Ann="Wolf with Conversion", Bob="Seer")
    assert "Cy is human" in told(play.night({"Ann": order("convert", "Cy"), "Bob": "Cy"}), "Bob")[0]
    assert "Cy is a wolf" in told(play.night({"Bob": "Cy"}), "Bob")[0]


def test_the_angel_may_protect_one_player_again_and_again_but_must_say_so():
    play = game(Ann="Wolf", Bob="Guardian Angel")
    for _ in range(2):
        night = play.night({"Ann": "Cy", "Bob": "Cy"})
        assert (night.deaths, night.messages) == ((), {})
    night = play.night({"Ann": "Cy"})
    assert (deaths(night), night.missing) == (["Cy"], ("Bob",))


def test_the_angel_cannot_protect_themselves():
    night = game(Ann="Wolf", Bob="GA").night({"Ann": "Bob", "Bob": "Bob"}, draws={"kill by wolves: luck": False})
    assert deaths(night) == ["Bob"] and "cannot be aimed at Bob" in refused(night)


def test_the_angel_survives_one_attack_in_ten():
    saved = sum(not game(Ann="Wolf", Bob="GA", seed=str(seed)).night({"Ann": "Bob"}).deaths for seed in range(300))
    assert 18 < saved < 45


@pytest.mark.parametrize(("second", "dead"), [(True, []), (False, ["Bob"])])
def test_the_angels_luck_is_rolled_for_each_attack(second, dead):
    draws = {"kill by wolves: luck": True, "extra-kill by Ann: luck": second}
    night = game(Ann="Gluttonous Wolf", Bob="GA").night({"Ann": ["Bob", order("extra-kill", "Bob")]}, draws=draws)
    assert deaths(night) == dead


def test_protection_lasts_the_whole_night():
    night = game(Ann="Gluttonous Wolf", Bob="GA").night({"Ann": ["Cy", order("extra-kill", "Cy")], "Bob": "Cy"})
    assert deaths(night) == []


def test_a_lover_follows_whoever_protects_them():
    night = game(Ann="Wolf", Bob="GA", secrets=LOVERS).night({"Ann": "Eve", "Bob": "Dee"})
    assert announced(night) == [
        "Eve (Villager, human) was killed in the night.",
        "Dee (Villager, human) died of a broken heart.",
    ]


def test_two_lovers_by_role_are_a_couple_and_know_only_each_others_names():
    play = game(Ann="Wolf", Bob="Lover", Cy="Lover")
    assert "in love with Cy." in play.letter("Bob")
    assert deaths(play.night({"Ann": "Cy"})) == ["Cy", "Bob"]


def test_grief_passes_from_couple_to_couple():
    play = game(Ann="Wolf", secrets='lovers = [["Bob", "Cy"], ["Cy", "Dee"]]')
    assert deaths(play.night({"Ann": "Bob"})) == ["Bob", "Cy", "Dee"]


def test_with_an_undertaker_the_dead_are_not_identified_and_he_learns_their_race():
    play = game(Ann="Gluttonous Wolf", Bob="Wolf", Cy="Undertaker")
    dusk = play.dusk("Ann")
    assert (announced(dusk), dusk.deaths[0].role) == (["Ann was lynched."], "")
    assert told(play.night({"Cy": "Ann"}), "Cy") == ["You examine the body: Ann was a wolf."]
    assert "cannot be aimed at Bob" in refused(play.night({"Cy": "Bob"}))


def test_the_undertaker_owes_nothing_until_there_is_a_body():
    assert game(Ann="Wolf", Cy="Undertaker").night({"Ann": "Dee"}).missing == ()


def test_the_undertaker_sees_through_a_disguise():
    play = game(Ann="Wolf", Bob="Vampire", Cy="Undertaker", options={"reveal_night": "role"})
    assert play.night({"Ann": "Bob"}, draws={"kill by wolves: surprise": True}).deaths[0].role == "Villager"
    assert "Bob was a vampire" in told(play.night({"Cy": "Bob"}), "Cy")[0]


def test_a_game_may_reveal_the_race_alone():
    night = game(Ann="Wolf", Bob="Seer", options={"reveal_night": "race"}).night({"Ann": "Bob"})
    assert (announced(night), night.deaths[0].role) == (["Bob (Human) was killed in the night."], "Human")


@pytest.mark.parametrize(
    ("options", "draws", "answer"),
    [
        ({}, {"failure of Bob": False}, "yes"),
        ({}, {"failure of Bob": True, "lie to Bob": "no"}, "no"),
        ({}, {"failure of Bob": True, "lie to Bob": "maybe"}, "maybe"),
        ({"clairvoyant_lies": False}, {"failure of Bob": True}, "I don't know"),
    ],
)
def test_the_clairvoyant_is_answered(options, draws, answer):
    night = game(Ann="Wolf", Bob="Clairvoyant", options=options).night({"Bob": QUESTION}, draws=draws)
    assert told(night, "Bob") == [f'The answer to "Is Ann a wolf?" is: {answer}.']


def test_the_clairvoyant_is_misled_about_one_time_in_six():
    nights = (game(Ann="Wolf", Bob="Clairvoyant", seed=str(seed)).night({"Bob": QUESTION}) for seed in range(300))
    assert 35 < sum(not told(night, "Bob")[0].endswith("yes.") for night in nights) < 70


def test_a_question_needs_its_true_answer():
    night = game(Ann="Wolf", Bob="Clairvoyant").night({"Bob": "Is Ann a wolf?"})
    assert "give the true answer too" in refused(night) and not night.messages


def test_the_moderator_is_reminded_of_the_town_drunk():
    night = game(Ann="Wolf", Bob="Town Drunk").night({"Ann": "Cy"})
    assert "Write Bob (Town Drunk) a hazy recollection of the night, from the log." in night.checklist
    assert night.missing == ()


@pytest.mark.parametrize("word", ["poison", "kill"])
def test_the_witch_kills_once_and_no_angel_stops_her(word):
    play = game(Ann="Wolf", Bob="Witch", Cy="GA")
    assert deaths(play.night({"Bob": order(word, "Dee"), "Cy": "Dee"})) == ["Dee"]
    assert deaths(play.night({"Bob": order(word, "Eve")})) == []


def test_the_witchs_cure_is_spent_only_when_it_saves():
    play = game(Ann="Wolf", Bob="Witch")
    assert deaths(play.night({"Ann": "Cy", "Bob": order("heal", "Dee")})) == ["Cy"]
    saved = play.night({"Ann": "Dee", "Bob": order("heal", "Dee")})
    assert public(saved) == public(game(Ann="Wolf").night())
    assert deaths(play.night({"Ann": "Dee", "Bob": order("heal", "Dee")})) == ["Dee"]


def test_a_bare_name_never_spends_the_witchs_poison():
    play = game(Ann="Wolf", Bob="Witch")
    play.night({"Ann": "Dee", "Bob": order("heal", "Dee")})
    night = play.night({"Bob": "Dee"})
    assert deaths(night) == [] and "must be named" in refused(night)


@pytest.mark.parametrize("healed", ["Dee", "Eve"])
def test_healing_one_lover_saves_both(healed):
    assert (
        deaths(game(Ann="Wolf", Bob="Witch", secrets=LOVERS).night({"Ann": "Dee", "Bob": order("heal", healed)})) == []
    )


@pytest.mark.parametrize(("allowed", "dead"), [(True, []), (False, ["Bob"])])
def test_healing_oneself_is_the_moderators_choice(allowed, dead):
    play = game(Ann="Wolf", Bob="Witch", options={"self_heal": allowed})
    assert deaths(play.night({"Ann": "Bob", "Bob": order("heal", "Bob")})) == dead


def test_a_witch_may_run_with_the_wolves():
    play = game(Ann="Wolf Witch", Bob="Wolf", Cy="Witch")
    orders = {"Ann": ["Dee", order("poison", "Eve"), order("heal", "Bob")], "Cy": order("poison", "Bob")}
    assert deaths(play.night(orders)) == ["Dee", "Eve"]


def test_random_visions_go_to_anyone_and_tell_the_truth():
    dreamers = set()
    for seed in range(40):
        night = game(Ann="Wolf", Bob="Wolf", seed=str(seed), options={"random_visions": 2}).night()
        assert len(night.messages) == 2
        for dreamer, (vision,) in night.messages.items():
            dreamers.add(dreamer)
            assert dreamer not in vision
            assert ("is a wolf" in vision) == ("Ann" in vision or "Bob" in vision)
            assert not (dreamer in ("Ann", "Bob") and "wolf" in vision)
    assert len(dreamers) == 7


def test_the_monsters_may_be_left_out_of_the_visions():
    night = game(Ann="Wolf", options={"random_visions": 9, "monster_visions": False}).night()
    assert list(night.messages) == ["Bob", "Cy", "Dee", "Eve", "Fay", "Gus"]


def test_a_ghost_keeps_their_power_and_the_other_dead_do_not():
    play = game(Ann="Wolf", Bob="Seer", Cy="GA", secrets='ghost_powers = ["Bob"]')
    assert any("Bob" in line and "ghost" in line for line in play.dusk("Bob", "Cy").checklist)
    night = play.night({"Ann": "Dee", "Bob": "Ann", "Cy": "Dee"})
    assert deaths(night) == ["Dee"] and told(night, "Bob") and "They are dead" in refused(night)
