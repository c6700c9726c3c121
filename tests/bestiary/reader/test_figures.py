"""Defences, and the figures that stand on a line each."""

import pytest
from bestiary.gnashers import armed_with, melee

from hordekeeper.bestiary.reader.challenge import read_rating
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import WEAPON_TYPES

NIP = ("Nip", melee("1 cold damage."))
COLD = Defence(("cold",))
NONMAGICAL = Defence(WEAPON_TYPES, ("magic",))


@pytest.mark.parametrize(
    ("line", "defences"),
    [
        ("Poison, Cold; Charmed", [Defence(("cold", "poison"))]),
        ("nonmagical bludgeoning, piercing and slashing", [NONMAGICAL]),
        ("cold; nonmagic B/P/S attacks", [COLD, NONMAGICAL]),
        ("damage from non-magical, non-adamantine weapons", [Defence(WEAPON_TYPES, ("magic", "adamantine"))]),
        ("fire, piercing from magic weapons", [Defence(("fire",)), Defence(("piercing",), only=("magic",))]),
        ("—", []),
        ("False", []),
    ],
)
def test_defences(line, defences):
    monster = armed_with(NIP, resistances=line)
    assert (list(monster.block.defences.resistant), monster.doubts) == (defences, ())


@pytest.mark.parametrize(
    ("line", "defences", "unclear"),
    [
        ("cold, piercing, and slashing from wooden weapons", [COLD], None),
        ("acid, cold, fire while under water", [], None),
        ("bludgeoning, piercing, and slashing from nonmagical attacks not made with cold iron", [NONMAGICAL], None),
        ("bludgeoning,piercing,and slashing from nonmagical attacks,Reedy Hide", [NONMAGICAL], "Reedy Hide"),
        ("cold, lightening", [COLD], "lightening"),
    ],
)
def test_an_unclear_defence_keeps_its_clear_part_and_is_shown_as_a_trait(line, defences, unclear):
    monster = armed_with(NIP, resistances=line)
    assert list(monster.block.defences.resistant) == defences
    assert monster.doubts[0].startswith(f"Damage Resistances: “{unclear or line}”")
    assert (monster.block.passages[0].name, monster.block.passages[0].text) == ("Other Resistances", unclear or line)


@pytest.mark.parametrize(
    ("text", "rating"), [("0.125", "1/8"), ("1/2 (100 XP)", "1/2"), ("10.000", "10"), ("0.0", "0"), ("2.5", None)]
)
def test_ratings(text, rating):
    assert read_rating(text) == rating
