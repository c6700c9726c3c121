"""An exported stat block reads back unchanged, and takes edits."""

import pytest
from bestiary.gnashers import FILES, GNASHER, only
from msgspec.structs import replace

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.export import to_markdown
from hordekeeper.bestiary.importers import read_text
from hordekeeper.bestiary.quick import from_challenge
from hordekeeper.bestiary.reader.draft import NO_ATTACK
from hordekeeper.bestiary.statblock import Feature, Passage, StatBlock
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.vocabulary import EDITIONS


def assert_reads_back(block):
    monster = only(to_markdown(block))
    assert monster.block == block
    assert set(monster.doubts) <= {NO_ATTACK}


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_bundled_monster(edition):
    for block in bundled.monsters(edition).values():
        assert_reads_back(block)


def test_many_monsters_in_one_file():
    blocks = [StatBlock("Thing", 1), StatBlock("Other Thing", 2), *bundled.monsters("2024").values()]
    assert [monster.block for monster in read_text("\n".join(map(to_markdown, blocks))).monsters] == blocks


@pytest.mark.parametrize("file", FILES)
def test_an_imported_monster_with_its_text(file):
    assert_reads_back(only(FILES[file]).block)


@pytest.mark.parametrize(
    "block",
    [
        StatBlock("Thing", 1),
        StatBlock("HUGE GIANT, ANGRY", 1, type="bog spirit", defences=Defences(reduce=2), lair=True),
        StatBlock("Zoë's 2nd Hound", 1, legendary_actions=2),
        StatBlock(
            "Thing",
            1,
            features=(Feature("Shed", "reaction"),),
            passages=(Passage("Reactions", "Shed", "It sheds.\nActions\nArmor Class 3\nHP 1"),),
        ),
        from_challenge("Warlord", "5"),
    ],
    ids=["bare", "odd name and type", "legendary", "text like headings", "from its rating"],
)
def test_unusual_monsters(block):
    assert_reads_back(block)


@pytest.mark.parametrize(
    ("old", "new", "figure", "value"),
    [
        ("Points** 39", "Points** 50", lambda block: block.hp, 50),
        ("Class** 14", "Class** 9", lambda block: block.ac, 9),
        ("Con +4", "Con -1", lambda block: block.saves.con, -1),
        ("Roll: +3", "Roll: +8", lambda block: block.attacks[2].bonus, 8),
        ("1d8 + 3", "2d8", lambda block: block.attacks[0].average, 12),
        ("DC 13", "DC 17", lambda block: block.attacks[1].rider.dc, 17),
        ("two Claw", "4 Claw", lambda block: block.multiattack[1], ("Claw", 4)),
        ("medium area", "30-foot cone", lambda block: block.save_actions[0].size, "large"),
        ("***Pack Tactics.***", "", lambda block: block.traits, ("Reed Breather",)),
    ],
)
def test_an_edit_takes_effect(old, new, figure, value):
    edited = only(to_markdown(GNASHER).replace(old, new))
    assert (figure(edited.block), edited.doubts) == (value, ())


def test_an_edit_changes_nothing_else():
    troll = bundled.monsters("2024")["Troll"]
    edited = only(to_markdown(troll).replace("Regains 15", "Regains 20")).block
    assert edited == replace(troll, regeneration=replace(troll.regeneration, amount=20))


def test_a_short_stat_block_keeps_its_figures():
    assert replace(only(to_markdown(GNASHER)).block, features=()) == GNASHER
