"""The mechanics and wording that the three themes bring."""

import pytest

from tests.resolvers.play import deaths, public, told
from tests.resolvers.werewolf.village import announced, game, order, refused

FAMILIAR = {"Ann": "Witch", "Bob": "Witch", "Cy": "Familiar", "secrets": 'lovers = [["Cy", "Ann"]]', "seats": 9}
DIVORCE = {"Cy": {"action": "divorce"}}
EARPS = {"Ann": "Virgil Earp", "Bob": "Wyatt Earp", "Cy": "Doc Holliday", "seats": 9}


def test_salems_witch_is_the_monster_and_the_nights_dead_are_not_identified():
    play = game("salem", Ann="Witch", Bob="Witch", Cy="Constable")
    night = play.night({"Ann": "Cy", "Cy": "Ann"})
    assert (announced(night), night.deaths[0].role) == (["Cy was found dead at daybreak."], "")
    assert told(night, "Cy") == ["You find out: Ann is a witch. Role: Witch."]
    assert announced(play.dusk("Ann")) == ["Ann (Witch) was lynched."]


def test_unidentified_lovers_do_not_show_who_was_attacked():
    nights = [game("salem", Ann="Witch", Cy="Lover", Dee="Lover").night({"Ann": victim}) for victim in ("Cy", "Dee")]
    assert public(nights[0]) == public(nights[1])


@pytest.mark.parametrize("unnoticed", [True, False])
def test_a_divorce_parts_the_lovers_and_the_monster_may_find_out(unnoticed):
    play = game("salem", **FAMILIAR)
    night = play.night(DIVORCE, draws={"divorce of Cy unnoticed": unnoticed})
    assert bool(told(night, "Ann")) != unnoticed
    assert deaths(play.dusk("Ann")) == ["Ann"]


def test_a_divorce_takes_hold_before_the_nights_deaths():
    assert deaths(game("salem", **FAMILIAR).night({**DIVORCE, "Bob": "Cy"})) == ["Cy"]


@pytest.mark.parametrize(("waited", "chance"), [(0, 15), (1, 30), (2, 45), (6, 100)])
def test_the_chance_of_a_secret_divorce_grows_each_night(waited, chance):
    play = game("salem", **FAMILIAR)
    for _ in range(waited):
        play.night()
    assert f"({chance}% " in play.night(DIVORCE).log[0]


def test_only_the_human_may_divorce_and_only_where_the_game_allows_it():
    assert game("salem", **FAMILIAR).night({"Ann": {"action": "divorce"}}).illegal
    plain = {**FAMILIAR, "Ann": "Wolf", "Bob": "Wolf"}
    assert game(**plain).night(DIVORCE).illegal
    assert not game(**plain, options={"divorce": True}).night(DIVORCE).illegal


def test_parted_lovers_do_not_win_together():
    play = game("salem", **FAMILIAR)
    play.night(DIVORCE)
    play.remove("Bob", *play.living[3:])
    assert play.winner().winners == ("Ann", "Bob")


@pytest.mark.parametrize("loss", ["night", "lynch", "mid-day", "conversion"])
def test_the_deputy_takes_over_from_the_constable_and_is_told_once(loss):
    play = game("salem", Ann="Wolf with Conversion", Bob="Constable", Cy="Deputy")
    assert "no action tonight" in refused(play.night({"Cy": "Ann"}))
    if loss == "mid-day":
        play.shoot("Bob")
    phase = {
        "night": lambda: play.night({"Ann": "Bob"}),
        "conversion": lambda: play.night({"Ann": order("convert", "Bob")}),
        "lynch": lambda: play.dusk("Bob"),
        "mid-day": play.dusk,
    }[loss]()
    assert "lost its Constable" in told(phase, "Cy")[0]
    assert told(play.night({"Cy": "Dee"}), "Cy") == ["You find out: Dee is human. Role: Villager."]


def test_the_deputy_steps_back_for_a_healed_constable():
    play = game("salem", Ann="Witch", Bob="Constable", Cy="Deputy")
    play.night({"Ann": "Bob"})
    play.rescue("Bob")
    assert set(play.actions()) == {"Ann", "Bob"}


def test_the_priest_sees_one_attacker_who_is_told():
    play = game("salem", Ann="Witch", Bob="Witch", Cy="Priest")
    night = play.night({"Ann": "Dee", "Cy": "Dee"}, draws={"kill by wolves: seen by Cy": "Bob"})
    assert deaths(night) == []
    assert night.messages == {
        "Bob": ("Cy saw you at the attack on Dee.",),
        "Cy": ("Dee was attacked, and is safe. You saw Bob there.",),
    }
    assert play.night({"Ann": "Eve", "Cy": "Dee"}).messages == {}


def test_in_the_revolt_people_are_kidnapped_and_jailed_and_the_busybody_learns_their_politics():
    play = game("revolting", Ann="Thomas Paine", Bob="Son of Liberty", Cy="Busybody", Dee="Tory")
    night = play.night({"Ann": "Dee", "Cy": "Ann"})
    assert announced(night) == ["Dee (Tory, loyalist) was kidnapped in the night."]
    assert told(night, "Cy") == ["You find out: Ann is a rebel."]
    assert announced(play.dusk("Ann", "Bob"))[0] == "Ann (Thomas Paine, rebel) was jailed."
    assert play.winner().announcement == "The loyalists win: the Sons of Liberty are all gone."


def test_paine_is_captured_at_the_cat_owners_door_and_she_is_not_named():
    play = game("revolting", Ann="Thomas Paine", Bob="Son of Liberty", Cy="Crazy Cat Owner")
    night = play.night({"Ann": order("convert", "Cy"), "Bob": "Dee"})
    assert [(body.player, body.how) for body in night.deaths] == [("Ann", "captured")]
    assert "Cy" not in str(public(night)) and "converted" not in play.state


@pytest.mark.parametrize(("role", "converted"), [("Tory", False), ("Villager", True)])
def test_paine_converts_a_villager_but_no_tory(role, converted):
    play = game("revolting", Ann="Thomas Paine", Cy=role)
    assert deaths(play.night({"Ann": order("convert", "Cy")})) == []
    assert play.resolver.current_roles(play.table)["Cy"] == ("Son of Liberty" if converted else role)


def test_virgil_has_two_votes():
    play = game("tombstone", **EARPS, options={"pack_tie": "none"})
    assert deaths(play.night({"Ann": "Dee", "Bob": "Eve", "Cy": "Fay"})) == ["Dee"]


def test_two_extra_kills_on_one_night_lose_one_of_them():
    play = game("tombstone", **EARPS)
    both = {"Bob": order("extra-kill", "Dee"), "Cy": order("extra-kill", "Eve")}
    night = play.night(both, draws={"extra kill kept": "Cy"})
    assert deaths(night) == ["Eve"] and "is lost" in told(night, "Bob")[0]
    assert deaths(play.night({"Bob": order("extra-kill", "Dee")})) == []


def test_extra_kills_on_different_nights_both_land():
    play = game("tombstone", **EARPS)
    assert deaths(play.night({"Bob": order("extra-kill", "Dee")})) == ["Dee"]
    assert deaths(play.night({"Cy": order("extra-kill", "Eve")})) == ["Eve"]


def test_tombstone_has_two_pairs_of_lovers():
    play = game("tombstone", **EARPS, Dee="Josephine Sarah Marcus", Eve="Big Nose Kate")
    assert deaths(play.dusk("Bob")) == ["Bob", "Dee"]
    assert deaths(play.night({"Ann": "Eve"})) == ["Eve", "Cy"]


def test_an_angel_in_tombstone_chooses_whether_to_witness_and_sees_the_glutton_himself():
    play = game("tombstone", **EARPS, Dee="Old Man Clanton")
    assert play.night({"Ann": "Eve", "Dee": "Eve"}).messages == {}
    night = play.night({"Ann": "Fay", "Cy": order("extra-kill", "Eve"), "Dee": order("witness", "Eve")})
    assert deaths(night) == ["Fay"] and list(night.messages) == ["Cy", "Dee"]
    assert "You saw Cy" in told(night, "Dee")[0]


def test_tombstones_undertaker_sees_race_and_role_of_the_lynched_only():
    play = game("tombstone", **EARPS, Dee="Undertaker")
    assert announced(play.dusk("Bob")) == ["Bob was lynched."]
    night = play.night({"Ann": "Eve", "Dee": "Bob"})
    assert told(night, "Dee") == ["You examine the body: Bob was a lawman. Role: Wyatt Earp."]
    assert announced(night) == ["Eve (Villager, townsfolk) was gunned down in the night."]
    assert "cannot be aimed at Eve" in refused(play.night({"Dee": "Eve"}))


@pytest.mark.parametrize(("other", "blind"), [("Undertaker", [3, 6, 9]), ("Villager", [])])
def test_an_undertaker_blinds_the_bartender_every_third_night(other, blind):
    play = game("tombstone", Ann="Morgan Earp", Bob="Bartender", Cy=other)
    seen = {number: told(play.night({"Bob": "Ann"}), "Bob") for number in range(1, 10)}
    assert [number for number in seen if seen[number] == ["You see nothing tonight."]] == blind


def test_the_town_doctor_may_heal_himself():
    play = game("tombstone", Ann="James Earp", Bob="Town Doctor")
    assert "Twice in the game" in play.letter("Bob") and "You may choose yourself." in play.letter("Bob")
    play.night({"Ann": "Bob"})
    play.rescue("Bob")
    assert play.dusk().warnings == ()
