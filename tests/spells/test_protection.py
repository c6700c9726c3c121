"""What a spell does is applied, or else named when it counts."""

import pytest
from playing import Played

from hordekeeper.bestiary import bundled
from hordekeeper.errors import IllegalError
from hordekeeper.fight.spells.profile import effect_names
from hordekeeper.rules.effects import EFFECTS

PARTY = ("pc Ana hp 44 ac 10", "pc Ilya level 9 cleric", "pc Mira level 9 wizard")
DUEL = ("edition 2014", "pc Mira level 9 wizard", "add mage", "init mage 20, Mira 10", "next")
EDITIONS = ("2014", "2024")


def effects(one):
    return [effect.name for effect in one.effects]


def offers(fight):
    return {offer.label: offer.command for line in fight.reply.lines for offer in line.offers}


def test_shield_said_after_magic_missile_takes_it_back():
    fight = Played(*DUEL, "magic missile on Mira")
    fight.say(offers(fight)["Shield"])
    assert fight["mira"].hp == fight["mira"].max_hp
    assert fight["mira"].spent == fight["mage"].spent == ("Level 1 slots",)
    with pytest.raises(IllegalError, match="already shielded"):
        fight.say("shield Mira")


def test_shield_stops_only_its_casters_darts():
    fight = Played(*DUEL, "add ogre", "next", "magic missile 4 4 5 on mage x2, ogre by Mira", "shield mage")
    assert (fight["mage"].hp, fight["ogre"].hp) == (40, 54)
    assert fight.say("magic missile 4 on mage by Mira")["mage"].hp == 40


def test_a_save_after_magic_missile_is_for_concentration():
    fight = Played(*DUEL, "concentrate Mira", "magic missile on Mira", "save Mira failed")
    assert effects(fight["mira"]) == []


def test_death_ward_turns_one_drop():
    fight = Played(*PARTY, "death ward on Ana by Ilya", "hit Ana 200")
    assert (fight["ana"].hp, effects(fight["ana"])) == (1, [])
    assert "Death Ward" in fight.told
    assert fight.say("heal Ana 9", "death ward on Ana by Ilya", "hit Ana 10 10")["ana"].hp == 0
    assert (fight["ana"].dead, effects(fight["ana"])) == (False, [])


def test_death_ward_stops_a_power_word():
    fight = Played(*PARTY, "add lich", "death ward on Ana by Ilya", "lich: power word kill on Ana")
    assert (fight["ana"].hp, effects(fight["ana"])) == (44, [])


def test_death_ward_on_one_of_a_group_is_named_as_it_falls():
    fight = Played("add 3 ogres", "death ward on ogre 2", "hit ogre 2 99")
    assert "Death Ward on Ogre 2, not applied" in fight.told


@pytest.mark.parametrize(("horde", "hits"), [("zombies", "2 hit"), ("bandits", "4 hit")])
def test_protection_from_evil_and_good_hinders_only_the_otherworldly(horde, hits):
    fight = Played(*PARTY, f"add 20 {horde}", "protection from evil and good on Ana by Ilya", "attack Ana 20")
    assert hits in fight.told


@pytest.mark.parametrize(
    ("spell", "foe", "frightened"),
    [
        ("heroism", "mage", False),
        ("protection from evil and good", "lich", False),
        ("protection from evil and good", "mage", True),
    ],
)
def test_a_spell_keeps_a_condition_off(spell, foe, frightened):
    fight = Played(*PARTY, f"add {foe}", f"{spell} on Ana by Ilya", f"{foe}: fear on Ana")
    assert fight["ana"].has("frightened") == frightened


def test_protection_from_energy_takes_its_type():
    fight = Played(*PARTY, "protection from energy on Ana by Mira fire", "hit Ana 10 fire", "hit Ana 10 cold")
    assert fight["ana"].hp == 29
    assert "not applied" not in fight.told
    assert "none was named" in fight.say("protection from energy on Ana by Mira", "hit Ana 2 fire").told


def test_spare_the_dying_stabilizes():
    assert Played(*PARTY, "hit Ana 44", "spare the dying on Ana")["ana"].stable


@pytest.mark.parametrize("ending", ["long rest", "effect aided on Ana off"])
def test_aid_raises_the_maximum_until_it_ends(ending):
    fight = Played(*PARTY, "aid on Ana level 3 by Ilya", "aid on Ana level 2 by Ilya")
    assert (fight["ana"].hp, fight["ana"].max_hp) == (54, 54)
    assert (fight.say(ending)["ana"].hp, fight["ana"].max_hp) == (44, 44)


@pytest.mark.parametrize(
    ("edition", "spell", "left"),
    [
        ("2024", "cast heal on Ana", ["prone"]),
        ("2014", "cast heal on Ana", ["poisoned", "prone"]),
        ("2024", "lesser restoration on Ana blinded", ["poisoned", "prone"]),
        ("2024", "protection from poison on Ana", ["blinded", "prone", "protected from poison"]),
    ],
)
def test_a_cure_ends_its_conditions(edition, spell, left):
    fight = Played(f"edition {edition}", *PARTY, "poisoned Ana", "blinded Ana", "prone Ana", spell)
    assert effects(fight["ana"]) == left


def test_lesser_restoration_asks_only_when_there_is_a_choice():
    fight = Played(*PARTY, "poisoned Ana", "paralyzed Ana", "lesser restoration on Ana")
    assert effects(fight.say(offers(fight)["End paralyzed"])["ana"]) == ["poisoned"]
    assert effects(fight.say("lesser restoration on Ana")["ana"]) == []
    assert "nothing to end" in fight.say("lesser restoration on Ana").told


def test_dispel_magic_offers_the_spells_on_its_target():
    fight = Played(*PARTY, "haste on Ana by Mira", "prone Ana", "dispel magic on Ana by Ilya")
    assert list(offers(fight)) == ["End hasted"]


@pytest.mark.parametrize("spell", ["Mirror Image", "Sanctuary", "Fire Shield", "Warding Bond"])
def test_a_ward_is_named_to_the_gm_when_its_bearer_is_hit(spell):
    fight = Played(*PARTY, "add 20 zombies", f"{spell} on Ana by Ilya")
    assert spell not in fight.say("attack Mira 8").told
    assert f"{spell} on Ana, not applied" in fight.say("attack Ana 8").told
    assert "not applied" not in fight.overheard


def test_warding_bond_offers_the_casters_share():
    fight = Played(*PARTY, "warding bond on Ana by Ilya", "hit Ana 12 fire")
    fight.say(offers(fight)["Deal it"])
    assert fight["ilya"].max_hp - fight["ilya"].hp == 6
    assert not offers(fight.say("delete Ilya", "hit Ana 12 fire"))


def test_a_monsters_spell_attack_leaves_its_effect_and_names_it_once():
    fight = Played("edition 2014", "pc Ana hp 90 ac 5", "add lich", "lich: acid arrow on Ana", seed=1)
    assert "not applied" not in fight.told
    assert offers(fight.say("end round"))["Deal it"] == 'hit "Ana" 2d4 acid'


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_effect_of_a_spell_is_applied_or_named(edition):
    for spell in bundled.spells(edition).values():
        if spell.effect and spell.name not in ("Aid", "Fly"):  # one has its own rule, and the other changes no roll
            assert spell.effect in EFFECTS or spell.prompt, spell.name
        if spell.prompt and spell.prompt.at != ("cast",):
            assert effect_names(spell), spell.name


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_command_that_a_spell_offers_can_be_said(edition):
    fight = Played(f"edition {edition}", *PARTY, "add 20 zombies", "attack Ana 8")
    commands = {
        command
        for spell in bundled.spells(edition).values()
        for _, command in (spell.prompt.offers if spell.prompt else ())
    }
    for command in sorted(commands):
        fight.say("prone Ana", "attack Ana 4")
        fight.say(command.format(who="Ana", effect="prone", caster="Ilya", attacker="zombies", damage=3, fewer=0))
        assert fight.told
        fight.say("long rest")


def test_a_legendary_command_lasts_through_its_victims_turn():
    fight = Played(*PARTY[::2], "add adult red dragon", "init Mira 20, dragon 15, Ana 10", "next")
    fight.say("dragon: legendary commanding presence on Ana", "next", "next")
    assert "Command on Ana, not applied" in fight.told
    assert effects(fight.say("next")["ana"]) == []


@pytest.mark.parametrize(("result", "after"), [("saved", []), ("failed", ["unconscious"])])
def test_a_character_is_asked_for_the_second_save_against_sleep(result, after):
    fight = Played("pc Ana hp 9", "add mage", "init mage 20, Ana 10", "next", "mage: sleep on Ana", "next", "next")
    assert effects(fight.say(offers(fight)[result.capitalize()])["ana"]) == after


def test_a_monster_rolls_its_second_save_against_sleep_once():
    fight = Played(PARTY[2], "add 3 ogres", "init Mira 20, ogres 10", "next", "sleep on ogre 1 dc 25", "next", "next")
    assert effects(fight.horde.members[0]) == ["unconscious"]
    assert "save" not in fight.say("next", "next").told
    assert effects(fight.say("hit ogre 1 1").horde.members[0]) == []


@pytest.mark.parametrize(
    ("edition", "foe", "action", "kind"),
    [
        ("2014", "wight", "use life drain", "all"),
        ("2024", "wight", "use life drain", "all"),
        ("2024", "specter", "use life drain", "all"),
        ("2014", "vampire spawn", "use bite", "part"),
    ],
)
def test_a_drain_offers_the_lower_maximum(edition, foe, action, kind):
    fight = Played(f"edition {edition}", "pc Ana hp 90 ac 1", f"add {foe}", f"{foe}: {action} on Ana")
    ana = fight.say(offers(fight)["Lower the maximum"])["ana"]
    assert ana.hp == ana.max_hp < 90 if kind == "all" else ana.hp < ana.max_hp < 90


def test_aid_does_not_follow_the_party_into_the_next_fight():
    fight = Played(*PARTY, "add 20 zombies", "aid on Ana by Ilya", "hit Ana 2", "fight new Second", "add 3 ogres")
    assert (fight["ana"].hp, fight["ana"].max_hp) == (44, 44)
