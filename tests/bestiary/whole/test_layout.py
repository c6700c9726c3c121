"""A stat block as it is shown."""

from pathlib import Path

import pytest
from bestiary.gnashers import only
from msgspec import json

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.layout import SHORT_NOTE, lay_out
from hordekeeper.bestiary.quick import from_challenge
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.bestiary.xp import XP
from hordekeeper.errors import MalformedError


def entries(block):
    return {entry.name: entry for section in lay_out(block).sections for entry in section.entries}


def test_a_mage():
    assert "\n".join(lay_out(bundled.monsters("2024")["Mage"]).lines()) == (
        "Mage, medium humanoid\n"
        "AC 15   HP 81   Speed 30 ft.   Initiative +2\n"
        "Str 9   Dex 14   Con 11   Int 17   Wis 12   Cha 11\n"
        "Saves: Str -1, Dex +2, Con +0, Int +6, Wis +4, Cha +0\n"
        "Skills: Arcana +6, History +6, Perception +4\n"
        "Senses: Passive Perception 14\n"
        "CR: 6 (2,300 XP)\n"
        "Actions\n"
        "  Multiattack. Arcane Burst x3.\n"
        "  Arcane Burst. +6 to hit, reach 5 ft. or range 120 ft.: 16 (3d8+3) force.\n"
        "  Spellcasting. DC 14, +6 to hit.\n"
        "    At will: Detect Magic, Light, Mage Armor, Mage Hand, Prestidigitation\n"
        "    2/day each: Fireball (level 4), Invisibility\n"
        "    1/day each: Cone of Cold, Fly\n"
        "Bonus actions\n"
        "  Misty Step (3/day). Casts Misty Step.\n"
        "Reactions\n"
        "  Protective Magic (3/day). Casts Counterspell or Shield."
    )


@pytest.mark.parametrize(
    ("edition", "monster", "name", "expected"),
    [
        ("2014", "Adult Red Dragon", "Tail Attack", ("attack", "", ("Tail",))),
        ("2014", "Adult Red Dragon", "Wing Attack", ("save", "Costs 2", ("Wing Attack",))),
        ("2014", "Adult Gold Dragon", "Fire Breath", ("save", "Recharge 5-6, shared", ("Fire Breath",))),
        ("2024", "Adult Red Dragon", "Fiery Rays", ("spell", "1/round", ("Scorching Ray",))),
        ("2024", "Adult Red Dragon", "Multiattack", ("multiattack", "", ())),
        ("2024", "Lich", "Legendary Resistance", ("reminder", "4/day", ())),
    ],
)
def test_what_an_entry_does(edition, monster, name, expected):
    entry = entries(bundled.monsters(edition)[monster])[name]
    assert (entry.kind, entry.uses, entry.does) == expected


def test_an_imported_monster_shows_its_own_text():
    text = "Melee Weapon Attack: +4 to hit, with a grin. Hit: 4 (1d4 + 2) piercing damage."
    block = only(f"Peat Hound\nAC 12, HP 9\n\nActions\n\nBite (Recharge 6). {text}").block
    bite = entries(block)["Bite"]
    assert (bite.text, bite.kind, bite.uses, lay_out(block).note) == (text, "attack", "Recharge 6", "")


def test_no_line_of_an_imported_monsters_text_is_lost():
    lines = [
        "It uses one of these.",
        "Hot Breath. Dexterity Saving Throw: DC 12, each creature in a 15-foot cone. Failure: 2d6 fire damage.",
        "Sweet Breath. It smells of violets.",
        "Dull Breath. Wisdom Saving Throw: DC 12, each creature in a 15-foot cone. Failure: the stunned condition.",
    ]
    traits = "***Coat (Summer).*** It is brown.\n\n***Coat (Winter).*** It is white."
    breaths = "\\\n".join(lines)
    block = only(f"Peat Hound\nAC 12, HP 9\n\n{traits}\n\nActions\n\n***Breaths.*** {breaths}").block
    assert {name: entry.text for name, entry in entries(block).items()} == {
        "Coat": "It is brown.",
        "Coat (Winter)": "It is white.",
        "Hot Breath": "\n".join(lines[:3]),
        "Dull Breath": lines[3],
    }


STORED_BY_RELEASE_1 = (
    '{"name":"Peat Hound","hp":9,"ac":12,"size":"small","traits":["Sniff"],'
    '"save_actions":[{"name":"Howl","ability":"wis","dc":11,"size":"medium","recharge":6}],'
    '"attacks":[{"name":"Bite","bonus":4,"damage":[[[[2,[[1,4]]],"piercing"]],[]]}]%s}'
)


def test_a_short_stat_block_says_so_and_shows_what_it_has():
    block = json.decode(STORED_BY_RELEASE_1 % "", type=StatBlock)
    assert list(lay_out(block).lines())[-6:] == [
        "Traits",
        "  Sniff.",
        "Actions",
        "  Bite. +4 to hit: 4 (1d4+2) piercing.",
        "  Howl (Recharge 6). Medium area: DC 11 Wis save.",
        SHORT_NOTE,
    ]


def test_a_monster_that_release_1_imported_keeps_its_text():
    passages = ',"passages":[["Actions","Howl (Recharge 6)","It howls."]]'
    block = json.decode(STORED_BY_RELEASE_1 % passages, type=StatBlock)
    [howl] = entries(block).values()
    assert (howl.text, howl.kind, howl.does, lay_out(block).note) == ("It howls.", "save", ("Howl",), SHORT_NOTE)


def test_a_monster_typed_at_the_table_is_not_called_short():
    assert lay_out(StatBlock("Thing", 10)).note == ""


def test_a_monster_from_its_challenge_rating():
    block = from_challenge("Warlord", "5")
    assert (block.ac, block.hp, block.multiattack, lay_out(block).note) == (15, 95, (("Strike", 3),), "")
    assert entries(block)["Strike"].text == "+7 to hit: 12 (3d6+2) damage."
    assert "DC 15" in entries(block)["Improvised"].text


def test_every_rating_is_tougher_than_the_last():
    hit_points = [from_challenge("Thing", cr).hp for cr in XP]
    assert hit_points == sorted(set(hit_points))


def test_a_rating_that_does_not_exist():
    with pytest.raises(MalformedError, match="not a challenge rating"):
        from_challenge("Thing", "31")


def test_the_manual_shows_a_true_block_and_an_example_that_reads():
    page = (Path(__file__).parents[3] / "docs" / "monsters.md").read_text("utf-8")
    assert "\n".join(lay_out(bundled.monsters("2024")["Troll"]).lines()) in page
    hound = only(page.partition("```markdown")[2].partition("```")[0])
    assert (hound.doubts, hound.block.regeneration.amount, hound.block.features[1].moment) == ((), 2, "drops")
    assert [spell.level for spell in hound.block.spellcasting.spells] == [None, None, 2]
