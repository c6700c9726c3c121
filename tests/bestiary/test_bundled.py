"""The bundled SRD figures."""

import re
import subprocess
import sys

import pytest
from bestiary.gnashers import damage

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.layout import lay_out
from hordekeeper.bestiary.spell import Lingering, Upcast
from hordekeeper.bestiary.statblock import ExtraDamage, Regeneration
from hordekeeper.rules.areas import size_of
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import EDITIONS, WEAPON_TYPES


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_monster_is_whole_and_has_no_prose(edition):
    monsters = bundled.monsters(edition)
    assert len(monsters) > 300
    for name, block in monsters.items():
        assert (block.name, block.passages) == (name, ())
        assert None not in (block.ac, block.cr, block.type, block.size, block.scores)
        assert re.fullmatch(r"(\w+ )?[0-9]+ ft\..*", block.speed)
        assert "SAVE" not in block.speed
        assert block.senses
        assert {attack for attack, _ in block.multiattack} <= {attack.name for attack in block.attacks}


def test_a_wight():
    wight = bundled.monsters("2014")["Wight"]
    assert (wight.ac, wight.hp, wight.cr, wight.multiattack) == (14, 45, "3", (("Longsword", 2),))
    assert Defence(WEAPON_TYPES, unless=("magic", "silver")) in wight.defences.resistant


@pytest.mark.parametrize("edition", EDITIONS)
def test_shapechangers_go_by_their_plain_names(edition):
    assert {"Vampire", "Werewolf", "Wererat"} <= set(bundled.monsters(edition))


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_feature_is_a_bare_name_and_every_figure_has_its_feature(edition):
    spells = bundled.spells(edition)
    for name, block in bundled.monsters(edition).items():
        entries = [entry for section in lay_out(block).sections for entry in section.entries]
        assert len(entries) == len(block.features)
        assert [entry.name for entry in entries if len(entry.text.split()) < 2] == [], name
        assert [entry.name for entry in entries if "{" in entry.text or "\n" in entry.text] == [], name
        known = {spell.name for spell in block.spellcasting.spells} if block.spellcasting else set()
        figures = {each.name for each in (*block.attacks, *block.save_actions)}
        assert {used for entry in entries for used in entry.does} == figures | known, name
        assert known <= set(spells), name
        assert all(attack.distance for attack in block.attacks), name


@pytest.mark.parametrize("edition", EDITIONS)
def test_traits_that_the_fight_applies_have_their_figures_and_no_reminder_moment(edition):
    for block in bundled.monsters(edition).values():
        assert bool(block.regeneration) == ("Regeneration" in block.traits)
        assert bool(block.legendary_resistances) == ("Legendary Resistance" in block.traits)
        assert bool(block.legendary_actions) == any(each.section == "legendary action" for each in block.features)
        applied = ("Regeneration", "Legendary Resistance", "Evasion", "Pack Tactics", "Undead Fortitude")
        assert not any(each.moment for each in block.features if each.name in applied)


def test_extra_damage():
    old, new = map(bundled.monsters, EDITIONS)
    assert new["Goblin Warrior"].attacks[0].extras == (ExtraDamage(damage("1d4 slashing"), "advantage"),)
    assert old["Hobgoblin"].attacks[0].extras == (
        ExtraDamage(damage("2d6 slashing"), "ally", "Martial Advantage", once_a_turn=True),
    )
    [tusk] = old["Boar"].attacks
    assert (tusk.extras[0].needs, tusk.rider.needs, tusk.rider.condition) == ("charge", "charge", "prone")


def test_a_troll_and_a_lich():
    old, new = map(bundled.monsters, EDITIONS)
    assert new["Troll"].regeneration == Regeneration(15, ("acid", "fire"), from_zero=True)
    assert (old["Lich"].legendary_resistances, new["Lich"].legendary_resistances) == (3, 4)
    casting = old["Lich"].spellcasting
    assert (casting.dc, casting.attack, casting.level, casting.slots) == (20, 12, 18, (4, 3, 3, 3, 3, 1, 1, 1, 1))


@pytest.mark.parametrize(("edition", "count"), [("2014", 319), ("2024", 339)])
def test_every_spell_has_its_level_and_its_damage_is_magical(edition, count):
    spells = [spell for spell in bundled.spells(edition).values() if spell.is_spell]
    assert len(spells) == count
    for spell in spells:
        assert spell.level in range(10)
        assert spell.damage is None or spell.damage.qualities == ("magic",)
        assert not spell.save or spell.damage or spell.condition or spell.effect or spell.reminder


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_area_spells_are_those_that_harm_an_area(edition):
    spells = bundled.spells(edition)
    harmful = [name for name, each in spells.items() if each.damage or each.condition or each.effect or each.removes]
    assert bundled.area_spells(edition) == [name for name in harmful if spells[name].shape]
    assert {"Color Spray", "Stinking Cloud"} <= set(bundled.area_spells(edition))
    assert (spells["Chain Lightning"].targets, spells["Chain Lightning"].upcast) == (4, Upcast(targets=1))


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_spells_that_the_horde_rules_name_have_their_sizes(edition):
    sizes = {
        "Thunderwave": "medium",
        "Burning Hands": "medium",
        "Fireball": "large",
        "Hypnotic Pattern": "large",
        "Circle of Death": "huge",
        "Turn Undead": "huge",
        "Lightning Bolt": "long line",
        "Wall of Fire": "long line",
    }
    spells = bundled.spells(edition)
    assert {name: size_of(spells[name].shape, spells[name].feet) for name in sizes} == sizes


def test_the_editions_differ_on_spirit_guardians_and_sleep():
    old, new = map(bundled.spells, EDITIONS)
    assert (old["Spirit Guardians"].lingers, new["Spirit Guardians"].lingers) == (Lingering("start"), Lingering("end"))
    assert (old["Sleep"].hit_point_pool, new["Sleep"].save) == (True, "wis")


def test_the_bundled_figures_load_no_importer():
    code = "import sys, hordekeeper.bestiary.bundled, hordekeeper.bestiary.decoding; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"yaml", "bs4", "hordekeeper.bestiary.reader", "hordekeeper.bestiary.importers"} & set(loaded)
