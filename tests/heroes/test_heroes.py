"""The typical members of each class."""

from itertools import pairwise

import pytest

from hordekeeper.bestiary.heroes import CLASSES, hero


@pytest.mark.parametrize("class_name", CLASSES)
def test_no_level_makes_a_hero_weaker(class_name):
    for lower, higher in pairwise(hero(class_name, level) for level in range(1, 21)):
        assert higher.hp > lower.hp
        assert higher.ac >= lower.ac
        assert higher.attack.bonus >= lower.attack.bonus
        assert higher.attack.average * higher.attacks >= lower.attack.average * lower.attacks


def test_a_level_5_wizard():
    wizard = hero("wizard", 5)
    assert (wizard.hp, wizard.ac, wizard.dc, wizard.saves["int"], wizard.saves["str"]) == (32, 15, 15, 7, -1)
    assert (wizard.attack.bonus, str(wizard.attack.damage)) == (7, "2d10 fire magic")
    known = {spell.name for spell in wizard.spellcasting.spells}
    assert {"Shield", "Fireball"} <= known
    assert "Wall of Fire" not in known


@pytest.mark.parametrize(
    ("class_name", "level", "slots"),
    [
        ("cleric", 1, (2,)),
        ("wizard", 5, (4, 3, 2)),
        ("druid", 11, (4, 3, 3, 3, 2, 1)),
        ("bard", 20, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
        ("paladin", 5, (4, 2)),
        ("ranger", 17, (4, 3, 3, 3, 1)),
        ("warlock", 5, (0, 0, 2)),
        ("warlock", 13, (0, 0, 0, 0, 3, 1, 1)),
    ],
)
def test_spell_slots_are_those_of_the_class_tables(class_name, level, slots):
    assert hero(class_name, level).spellcasting.slots == slots


def test_features_come_at_their_levels():
    assert [hero("rogue", level).features.evasion for level in (6, 7)] == [False, True]
    assert [hero("paladin", level).features.aura for level in (5, 6)] == [0, 2]
    assert [hero("fighter", level).features.action_surges for level in (1, 2, 17)] == [0, 1, 2]
    assert str(hero("rogue", 9).attack.extras[0].damage) == "5d6 piercing magic"
