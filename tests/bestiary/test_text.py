"""Stat blocks as pages lay them out, and as GMs type them."""

import textwrap

import pytest
from bestiary.gnashers import FILES, GNASHER, figures_of, only

from hordekeeper.bestiary.importers import read_text
from hordekeeper.bestiary.statblock import Saves

HEAD = "Peat Hound\nSmall beast, unaligned\nArmor Class 12\nHit Points 9 (2d6 + 2)\nSpeed 40 ft.\n"
GRID = "STR DEX CON INT WIS CHA\n8 (-1) 14 (+2) 12 (+1) 3 (-4) 10 (+0) 6 (-2)\nChallenge 1/8 (25 XP)\n"
BITE = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage.\n"


@pytest.mark.parametrize("width", [*range(30, 80, 3), 10_000])
def test_lines_wrapped_at_any_width_or_all_run_together(width):
    name, *lines = FILES["pdf-2024.txt"].removeprefix("Gnashers\n\n").splitlines()
    text = " ".join([name, *filter(None, lines)])
    if width < len(text):
        text = "\n".join([name, *(part for line in lines for part in textwrap.wrap(line, width))])
    assert figures_of(only(text).block) == GNASHER


@pytest.mark.parametrize(
    "grid",
    [
        "STR DEX CON\n8 (-1) 14 (+2) 12 (+1)\nINT WIS CHA\n3 (-4) 10 (0) 6 (-2)\nSaving Throws Dex +4",
        "8 (-1) 14 (+2) 12 (+1) 3 (-4) 10 (+0) 6 (-2)\nSaves: Dexterity +4",
        "STR\n8 (-1)\nDEX\n14 (+2)\nCON\n12 (+1)\nINT\n3 (-4)\nWlS\n10 (+0)\nCHA\n6 (-2)\nSaving Throws Dex +4",
        "|Str|8|--1|--1|\n|Int|3|--4|--4|\n|Dex|14|+2|+4|\n|Wis|10|0|0|\n|Con|12|+1|1|\n|Cha|6|--2|--2|",
        "| |STR|DEX|CON|INT|WIS|CHA|\n|Score|8|14|12|3|10|6|\n|Mod|-1|+2|+1|-4|+0|-2|\n|Save|-1|+4|+1|-4|+0|-2|",
        "S tr 8 -1 -1 D ex 14 +2 +4 C on 12\nI nt 3 -4 -4 W is 10 +0 +0 C ha 6\nMOD SAVE\n+1 +1 -2 -2",
        "Str 8 -1 -1 Int 3 -4 -4\nInitiative +2 (12)\nDex 14 +2 +4 Wis 10 +0 +0\nCon 12 +1 +1 Cha 6 -2 -2",
    ],
    ids=["split", "unlabelled", "misread", "tables", "rows", "torn", "interrupted"],
)
def test_ability_grids(grid):
    monster = only(f"{HEAD}{grid}\nActions\n{BITE}")
    assert (monster.block.saves, monster.doubts) == (Saves(-1, 4, 1, -4, 0, -2), ())


@pytest.mark.parametrize(
    "head",
    [
        HEAD.replace("Hound\n", "Hound, ") + GRID,
        HEAD.replace("Class ", "Class\n").replace("Points ", "Points") + GRID,
        HEAD.replace("unaligned\n", f"unaligned\n{GRID}"),
        (HEAD + GRID).replace(" ", "\t\r \xa0").replace("-", "-\xad\u2010\u2011"),
        f"# Peat Hound\n*Small beast*\n| Armor Class | Hit Points |\n|---|---|\n| 12 | 9 |\n{GRID}",
        f"# Peat Hound\n**Size:** Small\n**Type:** Beast\n**AC:** 12\n**HP:** 9\n## Stats\n{GRID}## Diet\nMud.\n",
        "".join(f"> {line}\n" for line in (HEAD + GRID).splitlines()) + "\n\\page\n> ",
    ],
    ids=["name and type", "odd spaces", "grid first", "SRD 5.1", "table", "fields", "two pages"],
)
def test_layouts_of_the_header(head):
    monster, usual = only(f"{head}Actions\n{BITE}"), only(f"{HEAD}{GRID}Actions\n{BITE}")
    assert (figures_of(monster.block), monster.doubts) == (figures_of(usual.block), ())


def test_names_that_end_in_a_colon():
    block = only(f"{HEAD}{GRID}Pack Tactics: It hunts in packs.\nActions\n{BITE.replace('.', ':', 1)}").block
    assert (block.traits, block.attacks[0].name) == (("Pack Tactics",), "Bite")


def test_a_grid_that_contradicts_itself_is_named():
    assert "check the saves" in only(HEAD + GRID.replace("14 (+2)", "11 (+2)")).doubts[0]


def test_a_few_typed_lines_will_do_and_what_they_lack_is_named():
    monster = only("Name: Peat Hound\nAC: 12\nHP: 2d6+2\nBite: +4 to hit, 1d4+2 piercing\nKick: +2 to hit, 1 damage")
    assert (monster.block.name, monster.block.ac, monster.block.hp) == ("Peat Hound", 12, 9)
    assert [(each.name, each.bonus, each.average) for each in monster.block.attacks] == [("Bite", 4, 4), ("Kick", 2, 1)]
    assert monster.doubts[0].startswith("Saving Throws: no score or save was found for Strength")


def test_several_blocks_with_a_bad_one_among_them():
    names = ("Peat Hound", "Large Peat Hound", "Giant Hound")
    blocks = [(HEAD + GRID + "Actions\n" + BITE).replace("Peat Hound", name) for name in names]
    blocks[1] = blocks[1].replace("9 (2d6 + 2)", "varies")
    reading = read_text("Hounds\n".join(blocks))
    assert [each.block.name for each in reading.monsters] == ["Peat Hound", "Giant Hound"]
    assert reading.monsters[0].block.passages == reading.monsters[1].block.passages
    assert reading.failures == ["Large Peat Hound: Its hit points, “varies”, are not a number above 0."]


def test_an_object_in_a_wrapped_sentence_is_not_a_monster():
    net = "Net. The hound drops a net of roots, which can be cut (it has\nAC 10, 5 hit points, and no wits).\n"
    assert only(HEAD + GRID + "Actions\n" + BITE + net).block.passages[-1].text.endswith("no wits).")


def test_an_attack_after_a_list_of_spells():
    spells = "Actions\nSpellcasting. The hound casts these:\nAt will: fog cloud,\nlight\n1/day: sleep\n"
    assert [each.name for each in only(HEAD + GRID + spells + BITE).block.attacks] == ["Bite"]


def test_an_attack_buried_in_other_text_is_named():
    monster = only(HEAD + GRID + "Actions\nHowl. It howls and then " + BITE.replace("Bite.", "") + BITE[5:])
    assert "an attack without a line of its own" in monster.doubts[0]


def test_legendary_and_lair_actions():
    text = "Legendary Actions\nThe hound can take 2 legendary actions.\nBay. It bays.\nLair Actions\nFog rises."
    block = only(HEAD + GRID + text).block
    assert (block.legendary_actions, block.lair) == (2, True)
    assert [passage.text for passage in block.passages] == ["It bays.", "Fog rises."]


def test_links_and_dice_rollers_in_an_obsidian_note():
    bite = (
        "***Bite.*** *Melee Attack Roll:* `dice:1d20+4|text(+4)`. *Hit:* `dice:1d4+2|avg|text(4)` (`1d4 + 2`) "
        "[[Damage|Piercing]] damage. *Strength Saving Throw:* DC 9. *Failure:* It is [Prone](rules.md#Prone)."
    )
    [attack] = only(f"---\ntags: [hound]\n---\n{HEAD}{GRID}## Actions\n{bite}").block.attacks
    assert (attack.bonus, str(attack.damage), attack.rider.condition) == (4, "1d4+2 piercing", "prone")


@pytest.mark.parametrize(
    "opening",
    [
        "# Peat Hound\n*Source: my notes*\n\nIt hunts at dusk.\n\n## Statblock\n",
        "# Peat Hound\n## Lore\nIt hunts at dusk.\n## Diet\nMud.\n## Stat Block\n",
        "# Peat Hound\n![[hound.png]]\nIt hunts at dusk, and sleeps\nin the reeds all day long\n",
        "---\ntitle: Peat Hound\n---\nIt hunts at dusk.\n",
    ],
    ids=["statblock", "sections", "lore", "front matter"],
)
def test_a_note_gives_its_monster_its_own_title(opening):
    block = only(f"{opening}{HEAD.removeprefix('Peat Hound')}{GRID}Actions\n{BITE}").block
    assert (block.name, block.type) == ("Peat Hound", "beast")


def test_actions_that_follow_a_callout():
    callout = "".join(f"> {line}\n" for line in f"[!infobox]\n{HEAD}{GRID}".splitlines())
    assert only(f"{callout}\n### Actions\n\n{BITE}").block.attacks[0].name == "Bite"


def test_typed_actions_need_no_heading_and_may_be_as_short_as_the_review_prints_them():
    typed = "Bite +4, 1d4+2 piercing\nHowl. One creature makes a DC 11 Wis save or is frightened."
    block = only(f"Peat Hound\nAC 12, HP 9\nInitiative +2 (12)\n{typed}").block
    assert [(each.name, each.bonus, str(each.damage)) for each in block.attacks] == [("Bite", 4, "1d4+2 piercing")]
    assert (block.save_actions[0].condition, block.initiative) == ("frightened", 2)


def test_spell_lists_with_their_labels_in_bold():
    spells = "***Spellcasting.*** It casts (spell save DC 12):\n\n**1st level (2 slots)**: [sleep](sleep.md)\n\n"
    casting = only(f"{HEAD}{GRID}{spells}## Actions\n{BITE}").block.spellcasting
    assert ([spell.name for spell in casting.spells], casting.slots) == (["Sleep"], (2,))


def test_the_heads_of_the_score_table_are_no_part_of_the_speed():
    grid = "MOD SAVE MOD SAVE\nStr 8 -1 -1 Dex 14 +2 +4 Con 12 +1 +1\nInt 3 -4 -4 Wis 10 +0 +0 Cha 6 -2 -2\n"
    assert only(HEAD + grid).block.speed == "40 ft."


def test_a_size_that_a_book_has_made_up():
    block = only(HEAD.replace("Small", "Enormous") + GRID).block
    assert (block.name, block.type) == ("Peat Hound", "beast")


@pytest.mark.parametrize(
    "text",
    [
        "The hound can raise\nArmor Class by 2 until it moves.",
        "The hound piles up a wall (AC 10;\nhp 5; it burns).",
        "The hound piles up a wall that has\nAC 10 and crumbles.",
    ],
)
def test_a_figure_in_a_wrapped_sentence_starts_no_monster(text):
    first = f"{HEAD}{GRID}Actions\n{BITE}Dig. {text}\n"
    reading = read_text(f"{first}\n{HEAD.replace('Hound', 'Pup')}{GRID}")
    assert [(each.block.name, len(each.block.attacks)) for each in reading.monsters] == [
        ("Peat Hound", 1),
        ("Peat Pup", 0),
    ]
    assert not reading.failures


def test_a_terse_routine_is_not_a_name():
    block = only(f"{HEAD}{GRID}Actions\nMultiattack. Two Bites. It then howls.\n{BITE}").block
    assert block.multiattack == (("Bite", 2),)


@pytest.mark.parametrize(("end", "name"), [(" damage", "Howl"), (" damage and slips", "Howl (Recharge 6)")])
def test_an_action_after_one_that_lacks_its_full_stop(end, name):
    howl = f"{name}. One creature must succeed on a DC 11 Wisdom saving throw or be frightened."
    block = only(f"{HEAD}{GRID}Actions\n{BITE.replace(' damage.', end)}{howl}").block
    assert (block.attacks[0].rider, block.save_actions[0].name) == (None, "Howl")
