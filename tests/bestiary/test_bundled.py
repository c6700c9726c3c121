"""The bundled SRD figures."""

import subprocess
import sys

import pytest

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Lingering
from hordekeeper.rules.areas import size_of
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import EDITIONS, WEAPON_TYPES


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_monster_is_whole_and_has_no_prose(edition):
    monsters = bundled.monsters(edition)
    assert len(monsters) > 300
    for name, block in monsters.items():
        assert (block.name, block.passages) == (name, ())
        assert None not in (block.ac, block.cr, block.type, block.size)
        assert {attack for attack, _ in block.multiattack} <= {attack.name for attack in block.attacks}


def test_a_wight():
    wight = bundled.monsters("2014")["Wight"]
    assert (wight.ac, wight.hp, wight.cr, wight.multiattack) == (14, 45, "3", (("Longsword", 2),))
    assert Defence(WEAPON_TYPES, unless=("magic", "silver")) in wight.defences.resistant


@pytest.mark.parametrize("edition", EDITIONS)
def test_shapechangers_go_by_their_plain_names(edition):
    assert {"Vampire", "Werewolf", "Wererat"} <= set(bundled.monsters(edition))


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_spell_does_something_and_its_damage_is_magical(edition):
    for name, spell in bundled.spells(edition).items():
        assert spell.name == name
        assert spell.damage or spell.condition or spell.removes
        assert spell.damage is None or spell.damage.qualities == ("magic",)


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
