"""Fights whose outcome any GM could tell, and what a result says of itself."""

from dataclasses import replace
from unittest.mock import patch

import pytest
from forecast.scenes import PARTY, PLAIN, party, said, set_up
from msgspec import structs

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.heroes import CLASSES, hero
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.fight import hooks
from hordekeeper.forecast import forecast
from hordekeeper.forecast.simulator.rulebook import RULES, unplayed_rules
from hordekeeper.forecast.tactics.preparation import prepared
from hordekeeper.forecast.tactics.repertoires import repertoire_of
from hordekeeper.table.examples import example


def outlook(*lines, **options):
    return forecast(set_up(*lines), fights=1_000, seed=1, only="table", **options).table


def told(*lines):
    result = forecast(set_up(*lines), fights=1, seed=1)
    return " ".join(result.tactics), " ".join(result.left_out)


def test_a_lich_casts_and_beats_four_of_level_5():
    assert outlook("edition 2014", *PARTY, "add lich").win < 0.1


def test_typical_damage_meets_defences():
    werewolves = ("edition 2014", *party(5, "fighter", "barbarian", "monk", "rogue"), "add 5 werewolves")
    assert outlook(*werewolves).win == 0
    assert outlook("edition 2014", *party(7, "fighter", "barbarian", "monk", "rogue"), "add 5 werewolves").win > 0.9


def test_spent_is_spent():
    caster = "pc Mira hp 38 ac 16 dc 15 attack +7 2d10 fire"
    spent = [f"{caster} casts fireball x2", "add 72 skeletons", "fireball 30 by Mira", "fireball 30 by Mira"]
    assert outlook(*PLAIN[:2], *spent) == outlook(*PLAIN[:2], caster, "add 40 skeletons")
    assert outlook(*PLAIN[:2], f"{caster} casts fireball x2", "add 40 skeletons").win > outlook(*PLAIN[:2], *spent).win


def test_rage_for_a_minute_is_rage():
    raging = [f"rage {line.split()[1]}" for line in PLAIN]
    always = outlook(*PLAIN, "add 40 skeletons", *raging)
    timed = outlook(*PLAIN, "add 40 skeletons", *(f"{line} for 1 minute" for line in raging))
    assert timed.win == pytest.approx(always.win, abs=0.02)
    assert timed.win > outlook(*PLAIN, "add 40 skeletons").win + 0.3


def test_the_focus_decides_nothing():
    fight = set_up(example("harrow").setup)
    results = [forecast(said(fight, f"{horde}:"), fights=200, seed=1) for horde in ("ghouls", "zombies")]
    assert results[0] == results[1]


def test_a_dangerous_leader_is_not_left_for_last_and_a_goal_comes_first():
    fight = (*PARTY, "add 30 zombies", "add mage", "add ogre")
    assert "hit points: Mage, " in told(*fight)[0]
    assert "hit points: Ogre, Mage" in told(*fight, "goal defeat ogre")[0]


def test_the_party_does_not_play_to_a_secret_goal():
    assert "hit points: Mage, " in told(*PARTY, "add 30 zombies", "add mage", "add ogre", "goal defeat ogre secret")[0]


def test_without_initiative_the_round_goes_on_with_the_foes_who_have_yet_to_attack():
    ana = "pc Ana hp 500 ac 16 attack +7 1"
    hordes = ("add 40 rats homebrew hp 50 ac 10 attack +4 5", "add 20 bats homebrew hp 50 ac 10 attack +4 2")
    assert outlook(ana, *hordes).hp_by_round[:2] == (500, 440)
    assert outlook(ana, *hordes, "rats: attack").hp_by_round[:3] == (450, 440, 380)


def test_without_initiative_a_dodge_lasts_to_the_end_of_the_round():
    fight = ("pc Ana hp 500 ac 16 attack +7 1", "add 40 rats homebrew hp 50 ac 10 attack +4 5", "dodge Ana")
    assert outlook(*fight).hp_by_round[:3] == (500, 480, 430)


def test_an_event_can_bring_one_of_the_gms_own_monsters(table):
    table.monsters.save(StatBlock("Bog Lord", 900, 10, attacks=bundled.monsters("2024")["Ogre"].attacks))
    table.run("\n".join([*PLAIN, "add 9 kobolds", "round 1: add bog lord"]))
    result = forecast(table.fight, fights=20, seed=1, only="table")
    assert "event" not in " ".join(result.left_out)
    assert result.table.rounds > 8


def test_goals_decide_the_win():
    swamped = (*PLAIN, "add 44 skeletons")
    assert outlook(*swamped).win < 0.1
    assert outlook(*swamped, "goal hold 1 round").win == 1
    assert (
        outlook(*PLAIN, "add 12 villagers ally", "add 20 skeletons", "front villagers", "goal protect 9 villagers").lose
        == 1
    )


def test_morale_is_checked_only_where_the_gm_asks():
    bandits = (*PLAIN, "add 48 bandits")
    assert outlook(*bandits, morale=True).win > outlook(*bandits).win + 0.3
    assert outlook(*bandits, "round 1: morale").foes_by_round[1] < 30


def test_the_fallen_are_healed():
    down = ("pc Ana level 5 fighter", "pc Bram level 5 cleric", "add 12 zombies", "hit Ana 44")
    assert outlook(*down).hp_by_round[1] > outlook(*down, "death Ana 1", "death Ana 1").hp_by_round[1]


def test_one_of_a_group_keeps_its_own_condition():
    ogres = (*PLAIN, "add 2 hill giants")
    held = outlook(*ogres, "paralyzed hill giant 2")
    assert held.foes_by_round[0] == 2
    assert held.hp_left > outlook(*ogres).hp_left + 20


def test_with_only_levels_the_party_is_the_usual_four_and_the_result_says_so():
    usual = party(5, "fighter", "cleric", "wizard", "rogue")
    assert outlook(*PARTY, "add 90 skeletons") == outlook(*usual, "add 90 skeletons")
    assert "Ana is a fighter, Bram is a cleric, Mira is a wizard and Oswin is a rogue" in told(*PARTY, "add wight")[0]


def test_a_typed_attack_with_no_class_gains_nothing():
    typed = "pc Ana hp 60 ac 16 attack +7 1d8+4 x2"
    assert outlook(f"{typed} level 11", "add 12 skeletons") == outlook(typed, "add 12 skeletons")


def test_whatever_the_gm_types_wins():
    fight = prepared(set_up("pc Mira level 9 wizard hp 11 attack +1 1d4 casts shatter x3", "add 9 skeletons"))
    mira = fight.characters[0]
    assert (mira.hp, mira.attack.bonus) == (11, 1)
    assert {option.name for option in repertoire_of(fight, mira).options} == {"Shatter"}


@pytest.mark.parametrize("edition", ["2014", "2024"])
@pytest.mark.parametrize("class_name", CLASSES)
def test_every_spell_of_a_class_is_in_the_srd_and_is_played(class_name, edition):
    fight = prepared(set_up(f"edition {edition}", f"pc Ana level 20 {class_name}", "add 9 skeletons"))
    casting = hero(class_name, 20).spellcasting
    assert all(known.name in bundled.spells(edition) for known in (casting.spells if casting else ()))
    assert repertoire_of(fight, fight.characters[0]).unplayed == []


def test_what_is_left_out_is_named_in_full():
    _, left_out = told(
        "edition 2014",
        "pc Ana level 9 casts web, sleep",
        "add 9 magmins",
        "add lich lair",
        "add adult red dragon",
        "add Grukk hp 50 ac 12 attack +4 1d8 legendary 3",
        "effect hexed on Ana",
        "zone caltrops 3 x4",
        "round 2: rule pool off",
    )
    named = ("Web", "Sleep", "Death Burst", "Counterspell", "lair actions", "Frightful Presence", "hexed", "caltrops")
    assert [name for name in (*named, "`rule pool off`", "Grukk: legendary actions") if name not in left_out] == []
    assert "more" not in left_out


@pytest.mark.parametrize(
    ("edition", "monster", "words"),
    [
        ("2024", "30 shadows", "loses 1d4 Strength"),
        ("2024", "cockatrice", "petrifies"),
        ("2014", "cockatrice", "petrifies"),
        ("2014", "12 stirges", "drains"),
        ("2014", "specter", "hit point maximum"),
        ("2014", "mummy", "curse"),
        ("2014", "purple worm", "swallowed"),
    ],
)
def test_what_a_hit_does_beyond_its_figures_is_left_out(edition, monster, words):
    assert words in told(f"edition {edition}", *PARTY, f"add {monster}")[1]


def test_grips_and_sizes_are_not_worth_listing():
    assert "Hobgoblin" not in told("edition 2014", *PARTY, "add 12 hobgoblins")[1]


def test_effects_that_are_not_played_in_full_are_left_out():
    left_out = told(*PARTY, "add ogre", "haste on Ana", "exhaustion Bram")[1]
    assert "Ana: the extra action that Haste gives. Bram: the effect “exhaustion”." in left_out


@pytest.mark.parametrize(
    ("monster", "traits"), [("Troll", ("Regeneration",)), ("Lich", ("Legendary Resistance", "Spellcasting"))]
)
def test_a_short_stat_block_is_said_to_be_short(monster, traits):
    fight, whole = set_up(*PARTY, f"add {monster}"), bundled.monsters("2024")[monster]
    short = StatBlock(monster, whole.hp, whole.ac, size=whole.size, attacks=whole.attacks, traits=traits)
    fight = fight.put(structs.replace(fight.monsters[0], block=short))
    left_out = " ".join(forecast(fight, fights=1).left_out)
    assert [words for words in (*traits, "short stat block") if words not in left_out] == []


def test_a_rule_with_no_simulated_form_is_left_out_by_that_fact_alone():
    rules = hooks.rules()
    tides = hooks.Rule("Tides", in_play=lambda fight: True)
    with patch.object(
        hooks, "rules", lambda: [*rules, tides, replace(tides, name="Eclipses", in_play=lambda _: False)]
    ):
        assert told(*PARTY, "add wight")[1].endswith(" Tides.")


def test_each_simulated_rule_names_a_rule_of_the_engine():
    assert {name for rule in RULES for name in rule.plays} <= {rule.name for rule in hooks.rules()}
    assert unplayed_rules(set_up(example("harrow").setup)) == []


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_every_bundled_monster_can_be_forecast(edition):
    base = set_up(f"edition {edition}", *party(8)[:2])
    for place, name in enumerate(bundled.monsters(edition)):
        result = forecast(said(base, f'add {("", 3, 12)[place % 3]} "{name}"'), fights=2, seed=1, only="table")
        assert result.table.win + result.table.lose + result.table.unfinished == 1
