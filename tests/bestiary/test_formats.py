"""Every format gives the same monster, however its file was saved."""

import json

import pytest
from bestiary.gnashers import FILES, GNASHER, damage, figures_of, only

from hordekeeper.bestiary.importers import read_file, read_text
from hordekeeper.errors import MalformedError


def changed(file, **fields):
    return json.dumps(json.loads(FILES[file]) | fields)


@pytest.mark.parametrize("file", FILES)
def test_each_format_gives_the_same_figures(file):
    monster = only(FILES[file])
    assert figures_of(monster.block) == GNASHER
    assert monster.doubts == ()


@pytest.mark.parametrize("file", FILES)
def test_the_text_of_traits_is_kept_and_the_lore_around_the_block_is_not(file):
    passages = {passage.name: passage.text for passage in only(FILES[file]).block.passages}
    assert passages["Reed Breather"] == "The gnasher can lie under still water for a day, breathing through a reed."
    assert not any("dry road" in text or "Page 12" in text for text in passages.values())


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(file, encoding):
    saved = FILES[file].replace("−", "–").replace("'t", "’t").replace(" ft.", "\xa0ft.").replace("\n", "\r\n")
    assert read_file(saved.encode(encoding)).monsters == [only(FILES[file])]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("5e-bits.json", "5e-bits"),
        ("5etools.json", "5etools"),
        ("fantasy-statblocks.md", "Fantasy Statblocks"),
        ("fight-club.xml", "Fight Club XML"),
        ("foundry-5.yml", "Foundry VTT"),
        ("homebrewery.md", "text"),
        ("improved-initiative.json", "Improved Initiative"),
        ("open5e-v2.json", "Open5e"),
        ("tetra-cube.monster", "Tetra-cube"),
    ],
)
def test_the_format_is_told_from_the_content(file, name):
    assert read_text(FILES[file]).format == name


@pytest.mark.parametrize(
    ("file", "language"), [("5etools.json", "json"), ("foundry-5.yml", "yaml"), ("pdf-2014.txt", "")]
)
def test_a_file_pasted_in_a_code_fence(file, language):
    assert only(f"```{language}\n{FILES[file]}```\n") == only(FILES[file])


def test_an_improved_initiative_export_gives_its_creatures_and_not_its_characters():
    export = {
        "ImprovedInitiative.Creatures": '["old"]',
        "ImprovedInitiative.Creatures.old": FILES["improved-initiative.json"],
        "Creatures.new": json.loads(changed("improved-initiative.json", Name="Fen Gnasher", InitiativeModifier=2)),
        "Creatures.torn": '{"Name": "Torn',
        "PersistentCharacters.ana": {"Name": "Ana", "HP": {"Value": 30}},
    }
    reading = read_text(json.dumps(export))
    assert [(each.block.name, each.block.initiative) for each in reading.monsters] == [
        ("Mire Gnasher", 1),
        ("Fen Gnasher", 3),
    ]
    assert [failure.partition(" breaks")[0] for failure in reading.failures] == ["torn: The JSON"]


@pytest.mark.parametrize(
    ("settings", "ac", "hp"),
    [
        ({"armorName": "half plate", "dexPoints": 18, "shieldBonus": 2}, 19, 39),
        ({"armorName": "plate", "size": "huge"}, 18, 51),
        ({"armorName": "other", "customHP": True, "hpText": "100 (many d8)"}, 10, 100),
        ({"armorName": "none", "hitDice": 1, "conPoints": 1}, 11, 1),
    ],
)
def test_tetra_cube_computes_ac_and_hit_points(settings, ac, hp):
    block = only(changed("tetra-cube.monster", **settings)).block
    assert (block.ac, block.hp) == (ac, hp)


def test_open5e_flags_for_nonmagical_attacks_qualify_the_weapon_types():
    listed = {"damage_resistances": [{"name": "Cold"}, {"name": "Piercing"}]}
    text = changed("open5e-v2.json", resistances_and_immunities=listed, nonmagical_attack_resistance=True)
    assert [each.unless for each in only(text).block.defences.resistant] == [(), ("magic",)]


class TestFantasyStatblocks:
    YAML = FILES["fantasy-statblocks.md"].split("```")[1].removeprefix("statblock\n")

    @pytest.mark.parametrize(
        "note",
        [
            "{}",
            "---\n{}---\nSome notes.",
            "---\n{0}---\n```statblock\n{0}```",
            "---\n{}---\n```statblock\ncreature: Mire Gnasher\n```",
        ],
    )
    def test_front_matter_a_fence_or_both(self, note):
        assert only(note.format(self.YAML)) == only(FILES["fantasy-statblocks.md"])

    def test_a_fence_inside_a_callout(self):
        quoted = "".join(f"> {line}\n" for line in FILES["fantasy-statblocks.md"].splitlines())
        assert only(quoted) == only(FILES["fantasy-statblocks.md"])

    def test_a_fence_may_extend_a_bundled_monster_and_says_so(self):
        monster = only(
            "```statblock\nmonster: Goblin\nname: Fen Goblin\nhp: 12\nactions-:\n- name: Shortbow\n"
            "actions+:\n- [Gaff, 'Melee Weapon Attack: +4 to hit', 'Hit: 1d4 piercing damage.']\n```"
        )
        assert (monster.block.hp, monster.block.ac) == (12, 15)
        assert [attack.name for attack in monster.block.attacks] == ["Scimitar", "Gaff"]
        assert "bundled 2014 Goblin" in monster.doubts[0]

    def test_a_broken_fence_fails_by_name_and_spares_the_rest(self):
        reading = read_text(FILES["fantasy-statblocks.md"] + "```statblock\nname: Torn\nhp: [3\n```")
        assert len(reading.monsters) == 1
        assert reading.failures[0].startswith("Torn: The YAML breaks")


class TestFoundry:
    def edited(self, old, new):
        assert old in FILES["foundry-5.yml"]
        return only(FILES["foundry-5.yml"].replace(old, new))

    def test_attack_bonuses_and_dcs_follow_the_challenge_rating(self):
        block = self.edited("cr: 2", "cr: 9").block
        assert (block.attacks[0].bonus, block.saves.con, block.save_actions[0].dc) == (7, 6, 14)

    @pytest.mark.parametrize(
        ("ac", "total"),
        [
            ("calc: flat, flat: 17", 17),
            ("calc: natural, flat: 17", 19),
            ("calc: mage", 16),
            ("calc: custom, formula: 10 + @abilities.con.mod", 14),
        ],
    )
    def test_each_way_to_reckon_ac(self, ac, total):
        assert self.edited("calc: default", ac).block.ac == total

    def test_a_formula_that_only_foundry_can_reckon_is_named(self):
        monster = self.edited("calc: default", "calc: custom, formula: 10 + @flags.level")
        assert monster.block.ac is None
        assert "@flags.level" in monster.doubts[0]

    def test_expertise_in_initiative(self):
        assert self.edited("  attributes:\n", "  attributes:\n    init: {bonus: '@prof * 2'}\n").block.initiative == 5

    def test_an_enchanted_weapon(self):
        enchanted = "    magicalBonus: 1\n    properties: [mgc]\n    type: {value: simpleR}"
        sling = self.edited("    type: {value: simpleR}", enchanted).block.attacks[2]
        assert (sling.bonus, sling.damage) == (4, damage("1d4+2 bludgeoning", qualities=("magic",)))

    def test_a_description_that_disagrees_with_the_rolls_is_named(self):
        monster = only(FILES["foundry-2.json"].replace("+5 to hit", "+8 to hit"))
        assert monster.doubts == ("Claw: its text gives +8 to hit, which is used, but Foundry rolls +5.",)

    def test_a_compendium_has_an_actor_on_each_line(self):
        lines = (changed("foundry-2.json", name=name) for name in ("One", "Other"))
        assert [each.block.name for each in read_text("\n".join(lines)).monsters] == ["One", "Other"]

    def test_a_character_is_not_a_monster(self):
        with pytest.raises(MalformedError, match="Mire Gnasher: It is a player character"):
            read_text(changed("foundry-2.json", type="character"))


class TestFivetoolsCopies:
    def copy(self, base="Mire Gnasher", changes=None, **fields):
        bestiary = json.loads(FILES["5etools.json"])
        copy = {"name": "Elder", "_copy": {"name": base, "source": "Fen", "_mod": changes}, **fields}
        return read_text(json.dumps({"monster": [copy, *bestiary["monster"]]}))

    def test_a_copy_takes_its_base_with_its_own_fields_and_changes(self):
        gore = {"name": "Gore", "entries": ["{@atk mw} {@hit 6} to hit. {@h}{@damage 2d6} piercing damage."]}
        changes = {
            "*": {"mode": "replaceTxt", "replace": "the gnasher", "with": "the elder", "flags": "i"},
            "action": [
                {"mode": "replaceArr", "replace": "Sling", "items": gore},
                {"mode": "scalarAddHit", "scalar": 1},
            ],
            "trait": {"mode": "removeArr", "names": "Pack Tactics"},
        }
        elder, base = self.copy(changes=changes, hp={"average": 60}).monsters
        assert (elder.block.hp, elder.block.ac, elder.block.traits, elder.doubts) == (60, 14, ("Reed Breather",), ())
        assert [(each.name, each.bonus) for each in elder.block.attacks] == [("Bite", 6), ("Claw", 6), ("Gore", 7)]
        assert elder.block.passages[0].text.startswith("the elder")
        assert base == only(FILES["5etools.json"])

    def test_a_base_that_is_not_in_the_file_is_taken_from_the_srd(self):
        elder = self.copy("Ogre", dex=18).monsters[0]
        assert (elder.block.hp, elder.block.saves.str_, elder.block.saves.dex) == (59, 4, 4)
        assert "bundled 2014 Ogre" in elder.doubts[0]

    def test_a_base_that_is_nowhere_fails_by_name(self):
        assert self.copy("Nobody").failures == [
            "Elder: It is based on “Nobody”, which is not in the import, your own monsters or the SRD."
        ]

    def test_a_pattern_from_the_file_is_never_run(self):
        changes = {"action": {"mode": "replaceTxt", "replace": "(.*)*!", "with": ""}}
        assert self.copy(changes=changes).monsters[0].doubts == ("The copy's change “replaceTxt” is not applied.",)


class TestFightClub:
    def edited(self, added):
        return only(FILES["fight-club.xml"].replace("<description>", f"{added}<description>")).block

    def test_the_dice_button_stands_in_for_a_missing_attack_line(self):
        block = self.edited("<action><name>Gore</name><text>It gores.</text><attack>Gore|6|2d6+1</attack></action>")
        assert (block.attacks[-1].bonus, str(block.attacks[-1].damage)) == (6, "2d6+1")

    def test_one_list_holds_legendary_actions_lair_actions_and_lore(self):
        names = ("Legendary Actions (2/Turn)", "Bay", "Lair Actions", "Regional Effects", "Damp")
        block = self.edited("".join(f"<legendary><name>{name}</name><text>Fog.</text></legendary>" for name in names))
        assert (block.legendary_actions, block.lair) == (2, True)
        assert [passage.name for passage in block.passages[-2:]] == ["Bay", "Lair Action"]


@pytest.mark.parametrize(
    ("file", "spells"),
    [
        (
            "5etools.json",
            {
                "spellcasting": [
                    {
                        "name": "Spellcasting",
                        "headerEntries": ["It casts (spell save {@dc 10}):"],
                        "daily": {"2e": ["{@spell fog cloud}"]},
                        "spells": {"1": {"slots": 3, "spells": ["{@spell sleep}"]}},
                    }
                ]
            },
        ),
        (
            "foundry-2.json",
            [
                {"name": "Fog Cloud", "type": "spell", "system": {"level": 1, "uses": {"max": 2}}},
                {"name": "Sleep", "type": "spell", "system": {"level": 1}},
            ],
        ),
    ],
    ids=["5etools", "Foundry"],
)
def test_spells_that_are_kept_apart_from_the_text(file, spells):
    document = json.loads(FILES[file])
    if "monster" in document:
        document["monster"][0] |= spells
    else:
        document["items"] += spells
        document["system"]["spells"] = {"spell1": {"override": 3}}
    casting = only(json.dumps(document)).block.spellcasting
    assert [(spell.name, spell.per_day) for spell in casting.spells] == [("Fog Cloud", 2), ("Sleep", None)]
    assert (casting.dc, casting.slots) == (10, (3,))


def test_foundry_adds_no_modifier_to_a_natural_spell_attack():
    spell = {"type": "attack", "attack": {"ability": "con", "type": {"classification": "spell"}}}
    system = {
        "type": {"value": "natural"},
        "damage": {"base": {"number": 2, "denomination": 6, "types": ["fire"]}},
        "activities": {"a": spell | {"damage": {"includeBase": True}}},
    }
    [spark] = only(
        changed("foundry-2.json", items=[{"name": "Spark", "type": "weapon", "system": system}])
    ).block.attacks
    assert (spark.bonus, spark.damage) == (4, damage("2d6 fire", qualities=("magic",)))
