"""Features, spells and traits, read from the text of monsters written for these tests."""

import pytest
from bestiary.gnashers import damage, only

from hordekeeper.bestiary.export import to_markdown
from hordekeeper.bestiary.statblock import ExtraDamage, Feature, KnownSpell, Regeneration, Rider, Spellcasting

HEAD = "Fen Witch\nAC 12, HP 40\nSTR 8, DEX 14, CON 12, INT 18, WIS 10, CHA 16\nChallenge 5\n"
WEAPONS = (
    "Claws. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) slashing damage.\n\n"
    "Sling. Ranged Weapon Attack: +4 to hit, range 30/120 ft. Hit: 4 (1d4 + 2) bludgeoning damage."
)


def witch(traits="", actions=""):
    """She must also export and read back the same."""
    block = only(f"{HEAD}\n{traits}\n\nActions\n\n{WEAPONS}\n\n{actions}").block
    assert only(to_markdown(block)).block == block
    return block


@pytest.mark.parametrize(
    ("note", "uses"),
    [
        ("Recharge 5-6", {"recharge": 5}),
        ("Recharge 6", {"recharge": 6}),
        ("3/Day", {"per_day": 3}),
        ("2/Short Rest", {"per_day": 2}),
        ("Recharges after a Short or Long Rest", {"per_day": 1}),
        ("1/Round", {"once_a_round": True}),
        ("Situational", {"situational": True}),
        ("Toad Form Only", {}),
    ],
)
def test_uses(note, uses):
    assert witch(actions=f"Sink ({note}). She sinks into the mud.").features[-1] == Feature("Sink", "action", **uses)


def test_legendary_actions_name_what_they_use():
    block = witch(
        actions="Legendary Actions\n\nSwipe. She makes one claw attack.\n\n"
        "Glower (Costs 2 Actions). She casts hold person (spell save DC 15).\n\n"
        "Fade. She is unseen until she uses her Sling."
    )
    assert [(each.does, each.cost) for each in block.features[-3:]] == [("Claws", 1), ("Hold Person", 2), (None, 1)]
    assert block.spellcasting == Spellcasting((KnownSpell("Hold Person", at_will=True, source="Glower"),), 15, 7)


def test_options_share_their_actions_uses():
    block = witch(
        actions="***Fumes (Recharge 5-6).*** She uses one of these.\\\n"
        "Hot Fumes. Dexterity Saving Throw: DC 12, each creature in a 15-foot cone. Failure: 2d6 fire damage.\\\n"
        "Dull Fumes. Wisdom Saving Throw: DC 12, each creature in a 15-foot cone. Failure: the stunned condition."
    )
    assert block.features[-2:] == tuple(
        Feature(name, "action", recharge=5, group="Fumes") for name in ("Hot Fumes", "Dull Fumes")
    )


@pytest.mark.parametrize(
    ("words", "until", "rounds"),
    [
        ("until the start of the witch's next turn", "own turn start", None),
        ("until the end of its next turn", "target turn end", None),
        ("for 1 minute", None, 10),
        ("for 1 hour. It is then safe from her for 1 minute", None, None),
    ],
)
def test_how_long_a_condition_lasts(words, until, rounds):
    save = f"must succeed on a DC 12 Wisdom saving throw or be frightened {words}."
    block = witch(actions=f"Hiss. One creature {save}\n\nPoke. Melee Attack Roll: +4. Hit: 1 cold damage. It {save}")
    assert [(each.until, each.rounds) for each in (block.save_actions[0], block.attacks[2].rider)] == [
        (until, rounds)
    ] * 2


def test_a_traits_save_can_be_used_and_spares_whom_it_names():
    block = witch(
        "Reek. Each non-undead creature that starts its turn within 5 feet of her must succeed on a DC 11 "
        "Constitution saving throw or be poisoned."
    )
    [reek] = block.save_actions
    assert (reek.name, reek.dc, reek.condition, reek.spares_types) == ("Reek", 11, "poisoned", ("undead",))
    assert (block.traits, block.features[0].section) == (("Reek",), "trait")


def test_an_action_that_needs_a_held_target_is_situational():
    save = "Strength Saving Throw: DC 12, one creature{}. Failure: 1d6 cold damage, and it is Grappled by her."
    block = witch(actions=f"Wring. {save.format(' Grappled by her')}\n\nSeize. {save.format('')}")
    assert [feature.situational for feature in block.features[-2:]] == [True, False]


def test_spells_with_slots():
    block = witch(
        "Spellcasting. She is a 5th-level spellcaster. Her spellcasting ability is Intelligence (spell save DC 15, "
        "+7 to hit with spell attacks).\nCantrips (at will): fire bolt\n1st level (4 slots): shield*, mud ball\n"
        "3rd level (1 slot): Melf's acid arrow"
    )
    spells = (
        KnownSpell("Fire Bolt", at_will=True),
        KnownSpell("Shield", slot=1),
        KnownSpell("Mud ball", slot=1),
        KnownSpell("Acid Arrow", slot=3),
    )
    assert block.spellcasting == Spellcasting(spells, 15, 7, slots=(4, 0, 1), level=5, modifier=4)


def test_spells_by_the_day_on_one_line_with_no_dc_printed():
    block = witch(
        actions="Spellcasting. She casts one of these, using Charisma as the spellcasting ability: At Will: Light "
        "(on reeds, or on water), Fireball (level 5 version) 2/Day Each: Fly, Sleep\n\n"
        "Reactions\n\nWard (3/Day). She casts Counterspell or Shield."
    )
    assert (block.spellcasting.dc, block.spellcasting.attack, block.spellcasting.modifier) == (14, 6, 3)
    assert block.spellcasting.spells == (
        KnownSpell("Light", at_will=True),
        KnownSpell("Fireball", 5, at_will=True),
        KnownSpell("Fly", per_day=2),
        KnownSpell("Sleep", per_day=2),
        KnownSpell("Counterspell", per_day=3, source="Ward"),
        KnownSpell("Shield", per_day=3, source="Ward"),
    )


def test_a_warlocks_slots_are_all_of_one_level():
    casting = witch("Spellcasting. Her spell save DC 13.\n1st-3rd level (2 3rd-level slots): hex, fear").spellcasting
    assert (casting.slots, [spell.slot for spell in casting.spells]) == ((0, 0, 2), [3, 3])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She regains 5 hit points at the start of her turn if she has at least 1 hit point.", Regeneration(5)),
        (
            "She regains 8 hit points at the start of her turn. If she takes cold or fire damage, she does not. "
            "She dies only if she then has 0 hit points.",
            Regeneration(8, ("cold", "fire"), from_zero=True),
        ),
        ("She regains 8 hit points after each meal.", None),
    ],
)
def test_regeneration(text, expected):
    assert witch(f"Regeneration. {text}").regeneration == expected


def test_regeneration_under_another_name_is_a_reminder():
    block = witch("Bog Vigor. She regains 5 hit points at the start of each of her turns.")
    assert (block.regeneration, block.features[0].moment) == (None, "turn start")


@pytest.mark.parametrize(("note", "count"), [(" (2/Day)", 2), (" (4/Day, or 5/Day in Lair)", 4), ("", 3)])
def test_legendary_resistance(note, count):
    assert witch(f"Legendary Resistance{note}. She shrugs it off.").legendary_resistances == count


def test_a_trait_adds_damage_of_each_weapons_type():
    block = witch("Gang Up. Once per turn, she deals an extra 7 (2d6) damage when she hits a foe next to an ally.")
    assert [attack.extras for attack in block.attacks] == [
        (ExtraDamage(damage(f"2d6 {kind}"), "ally", "Gang Up", once_a_turn=True),)
        for kind in ("slashing", "bludgeoning")
    ]


def test_a_trait_adds_damage_and_a_save_to_the_weapon_that_it_names():
    claws, sling = witch(
        "Wild Lunge. If she runs 20 feet and then hits with a claw attack, the target takes an extra 3 (1d6) cold "
        "damage. It must succeed on a DC 12 Strength saving throw or be knocked prone."
    ).attacks
    assert claws.extras == (ExtraDamage(damage("1d6 cold"), "lunge", "Wild Lunge"),)
    assert claws.rider == Rider("str", 12, "prone", needs="lunge", source="Wild Lunge")
    assert (sling.extras, sling.rider) == ((), None)


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("If she has advantage on the attack roll, her hit deals an extra 3 (1d6) damage.", "advantage"),
        ("When hurt she has advantage on attack rolls, and her hits deal an extra 3 (1d6) damage.", "spite"),
    ],
)
def test_extra_damage_follows_advantage_only_if_it_needs_it(text, needs):
    assert witch(f"Old Spite. {text}").attacks[0].extras[0].needs == needs


@pytest.mark.parametrize(
    "text",
    [
        "Her weapons deal an extra 3 (1d6) cold damage on a hit (included in the attack).",
        "A creature that hits her takes an extra 3 (1d6) cold damage.",
        "When she is hit by fire, she takes an extra 3 (1d6) fire damage.",
    ],
)
def test_other_extra_damage_is_not_added_to_her_attacks(text):
    assert [attack.extras for attack in witch(f"Rime. {text}").attacks] == [(), ()]


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("When the witch dies, she bursts.", "drops"),
        ("A creature that hits the witch with a melee attack gets wet.", "is attacked"),
        ("At the end of each of her turns, the mud spreads.", "turn end"),
        ("She can breathe mud.", None),
        ("Reminder (attacks): DC 12 Con save or 2d6 poison.", "attacks"),
    ],
)
def test_moments(text, moment):
    assert witch(f"Mire. {text}").features[0].moment == moment
