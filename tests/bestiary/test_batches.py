"""Files that are imported together: copies and their bases, and books that come in parts."""

import json

import pytest
from bestiary.gnashers import FILES, only

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.importers import NoMonsterError, read_files, read_text
from hordekeeper.errors import LimitError

ELDER = json.dumps({"monster": [{"name": "Elder", "hp": 60, "_copy": {"name": "Mire Gnasher", "source": "Fen"}}]})
FENCE = "```statblock\nextends: Mire Gnasher\nname: Elder\nhp: 60\n```"


def read(*texts, own=None):
    return read_files([text.encode() for text in texts], own)


def assert_is_an_elder(reading):
    block, base = reading.monsters[0].block, only(FILES["5etools.json"]).block
    assert (block.name, block.hp, block.ac, block.initiative) == ("Elder", 60, 14, 1)
    assert (block.saves, block.defences, block.multiattack) == (base.saves, base.defences, base.multiattack)
    assert [attack.damage for attack in block.attacks] == [attack.damage for attack in base.attacks]


@pytest.mark.parametrize("copy", [ELDER, FENCE], ids=["5etools", "fence"])
@pytest.mark.parametrize("base", ["5etools.json", "fantasy-statblocks.md", "pdf-2014.txt"])
def test_a_copy_finds_its_base_in_a_later_file_of_any_format(copy, base):
    elder, _ = read(copy, FILES[base])
    assert_is_an_elder(elder)
    assert elder.monsters[0].doubts == ()


@pytest.mark.parametrize("copy", [ELDER, FENCE], ids=["5etools", "fence"])
def test_a_copy_finds_its_base_among_her_own_monsters_and_says_so(copy):
    [elder] = read(copy, own={"Mire Gnasher": only(FILES["5etools.json"]).block})
    assert_is_an_elder(elder)
    assert "your own Mire Gnasher" in elder.monsters[0].doubts[0]


@pytest.mark.parametrize("copy", [ELDER, FENCE], ids=["5etools", "fence"])
def test_a_copy_keeps_the_damage_reduction_of_its_base(copy):
    base = only("Mire Gnasher\nAC 14, HP 30\nDamage Reduction 3\nBite +4, 1d4 piercing").block
    [elder] = read(copy, own={"Mire Gnasher": base})
    assert elder.monsters[0].block.defences.reduce == 3


@pytest.mark.parametrize(
    "copy",
    [
        json.dumps({"monster": [{"name": "Old One", "_copy": {"name": "Aboleth", "source": "XMM"}}]}),
        "```statblock\nmonster: Pirate Captain\nname: Old One\n```",
    ],
)
def test_a_copy_of_a_bundled_monster_keeps_its_figures(copy):
    block = only(copy).block
    base = bundled.monsters("2024")["Aboleth" if "Aboleth" in copy else "Pirate Captain"]
    assert base.initiative
    for figure in ("initiative", "saves", "scores", "attacks", "multiattack", "save_actions", "legendary_actions"):
        assert getattr(block, figure) == getattr(base, figure)


def test_a_copy_may_keep_the_name_of_its_bundled_base():
    assert only("```statblock\nmonster: Goblin\nhp: 12\n```").block.attacks[0].name == "Scimitar"


def test_copies_of_each_other_are_refused():
    notes = [f"```statblock\nextends: {base}\nname: {name}\n```" for name, base in (("Hen", "Egg"), ("Egg", "Hen"))]
    assert [type(each) for each in read(*notes)] == [LimitError, LimitError]


def test_a_refused_file_spares_the_others():
    shopping, gnasher = read("Buy milk.", FILES["pdf-2014.txt"])
    assert (type(shopping), len(gnasher.monsters)) == (NoMonsterError, 1)


def test_a_lair_in_another_file():
    group = {"name": "Fen", "source": "Fen"}
    gnasher = json.loads(FILES["5etools.json"])["monster"][0] | {"legendaryGroup": group}
    lairs = json.dumps({"legendaryGroup": [group | {"lairActions": ["Fog rises."]}]})
    monsters, parts = read(json.dumps({"monster": [gnasher]}), lairs)
    assert (monsters.monsters[0].block.passages[-1].text, parts.monsters) == ("Fog rises.", [])
    with pytest.raises(NoMonsterError, match="together"):
        read_text(lairs)


def test_open5e_keeps_a_book_in_three_files():
    def table(model, **fields):
        return json.dumps([{"model": f"api_v2.{model}", "pk": "fen_hob", "fields": fields}])

    creatures = table("creature", name="Hob", hit_points=9, walk=25, ability_score_dexterity=16, saving_throw_wisdom=4)
    limit = {"uses_type": "RECHARGE_ON_ROLL", "uses_param": 5}
    actions = table("creatureaction", parent="fen_hob", name="Nip", desc="+4 to hit, 1 cold damage.", **limit)
    traits = table("creaturetrait", parent="fen_hob", name="Sly", desc="It is sly.")
    block = read(creatures, actions, traits)[0].monsters[0].block
    assert (block.initiative, block.saves.wis, block.speed, block.traits) == (3, 4, "25 ft.", ("Sly",))
    assert (block.attacks[0].name, block.features[-1].recharge) == ("Nip", 5)
