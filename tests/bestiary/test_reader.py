"""The wording of attacks, saves, routines and defences."""

import pytest
from bestiary.gnashers import damage

from hordekeeper.bestiary.reader.actions.attacks import read_attack
from hordekeeper.bestiary.reader.actions.multiattack import read_multiattack
from hordekeeper.bestiary.reader.actions.save_actions import read_save_action
from hordekeeper.bestiary.reader.challenge import read_rating
from hordekeeper.bestiary.reader.damage import with_dice_mended
from hordekeeper.bestiary.reader.defences import read_defences
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.statblock import Attack, Rider
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import WEAPON_TYPES


def hit(effect, doubts=None):
    doubts_seen = []
    attack = read_attack(
        "Gaff", f"Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {with_dice_mended(effect)}", doubts_seen
    )
    assert doubts_seen == (doubts or [])
    return attack


@pytest.mark.parametrize(
    ("effect", "dealt"),
    [
        ("1 piercing damage.", "1 piercing"),
        ("4 (1d6 + 1) damage.", "1d6+1"),
        ("5 (Id6 + 2) slashing damage.", "1d6+2 slashing"),
        ("9 (1d8 + 2 plus 1d4) slashing damage.", "1d8+1d4+2 slashing"),
        ("1d6 silvered piercing damage.", "1d6 piercing silver"),
        ("1d6 slashing damage, or 1d8 slashing damage in two hands, plus 1d4 cold damage.", "1d6 slashing + 1d4 cold"),
        ("1d6 fire damage plus 1d4 cold damage, or 1d8 fire damage plus 1d4 cold damage.", "1d6 fire + 1d4 cold"),
        ("1d6 slashing damage, plus 1d4 slashing damage if it had advantage.", "1d6 slashing"),
        ("1d6 slashing damage. If the target is wet, it takes an extra 2d6 cold damage.", "1d6 slashing"),
        ("1d6 slashing damage, and it must make a DC 11 Constitution save, taking 2d6 poison damage.", "1d6 slashing"),
        ("The target is caught in reeds.", "0"),
    ],
)
def test_a_hit_deals_only_what_it_always_deals(effect, dealt):
    assert str(hit(effect).damage) == dealt


@pytest.mark.parametrize(
    ("effect", "doubt"),
    [
        ("9 (1d6 + 2) cold damage.", "it prints 9 damage, but 1d6+2 averages 5; the dice count"),
        ("1d6 mud damage.", "“mud” is not a damage type, so that damage has none"),
        ("1d6 + PB cold damage.", "its damage could not be read, so it deals none"),
    ],
)
def test_doubtful_damage_is_named(effect, doubt):
    assert hit(effect, [doubt]).bonus == 4


@pytest.mark.parametrize(
    ("effect", "rider"),
    [
        ("It must succeed on a DC 10 Wisdom saving throw or be frightened.", Rider("wis", 10, "frightened")),
        (
            "It makes a DC 9 Con save. On a failure it takes 2d4 poison damage, or half as much on a success.",
            Rider("con", 9, damage=damage("2d4 poison"), half=True),
        ),
        ("Strength Saving Throw: DC 12. Failure: It is pushed. Success: It is not prone.", Rider("str", 12)),
        ("A target that fails a DC 10 Wisdom saving throw is stunned.", Rider("wis", 10, "stunned")),
        ("If hurt, it must succeed on a DC 15 Constitution saving throw or regurgitate the target.", None),
        ("It is grappled (escape DC 12).", None),
    ],
)
def test_riders(effect, rider):
    assert hit(f"1 cold damage. {effect}").rider == rider


@pytest.mark.parametrize(
    ("heading", "reach", "qualities"),
    [
        ("Melee or Ranged Attack Roll: -1, reach 5 ft. or range 20 ft.", "thrown", ()),
        ("Ranged Spell Attack: -1 to hit, range 60 ft., one target,", "ranged", ("magic",)),
    ],
)
def test_headings_need_no_word_hit(heading, reach, qualities):
    attack = read_attack("Dart", f"{heading} 2 (1d4) cold damage.", [])
    assert (attack.bonus, attack.damage, attack.reach) == (-1, damage("1d4 cold", qualities=qualities), reach)


@pytest.mark.parametrize(
    ("targets", "size"),
    [
        ("each creature in a 60-foot Cone", "huge"),
        ("each creature in a 30-foot-long, 5-foot-wide Line", "short line"),
        ("each creature in a line that is 90 feet long", "long line"),
        ("each creature in a 20-foot-radius Sphere within 90 feet", "large"),
        ("each creature within 10 ft. of it", "small"),
        ("one creature within 10 feet", None),
    ],
)
def test_the_area_of_a_save_action(targets, size):
    assert (
        read_save_action("Howl", f"Wisdom Saving Throw: DC 11, {targets}. Failure: 1d6 psychic damage.", []).size
        == size
    )


ATTACKS = [
    Attack("Bite", 4, damage("2d6")),
    Attack("Hooves", 4, damage("1d4")),
    Attack("Two-Handed Axe", 4, damage("1d10")),
    Attack("Longbow", 6, damage("3d8"), "ranged"),
]


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        ("It makes two attacks.", {"Bite": 2}),
        ("It makes three attacks: one with its bite and two with its hooves.", {"Bite": 1, "Hooves": 2}),
        ("It attacks three times, twice with its bite and once with its axe.", {"Bite": 2, "Two-Handed Axe": 1}),
        ("It makes two Hoof attacks and uses Howl.", {"Hooves": 2}),
        ("It makes two attacks, using Longbow or Two-Handed Axe in any combination.", {"Two-Handed Axe": 2}),
        ("It makes three Longbow attacks or two Hooves attacks.", {"Hooves": 2}),
        ("It makes one Bite attack, three Hoof attacks, or one Longbow attack.", {"Bite": 1}),
        ("It makes two Hoof attacks. It can replace one attack with a Bite attack.", {"Hooves": 2}),
        ("It makes two Hoof attacks, or four Hoof attacks if it is angry.", {"Hooves": 2}),
        ("It makes three attacks, only one of which can be a bite.", {"Bite": 1, "Two-Handed Axe": 2}),
        ("It makes two melee attacks, each with a different weapon.", {"Bite": 1, "Two-Handed Axe": 1}),
        ("It can howl. It then makes two attacks with its longbow.", {"Longbow": 2}),
        ("It makes one Bite attack. If that hits, it makes one Hoof attack.", {"Bite": 1}),
    ],
)
def test_routines(text, routine):
    doubts = []
    assert (dict(read_multiattack(text, ATTACKS, doubts, ["Howl"]).attacks), doubts) == (routine, [])


@pytest.mark.parametrize(
    ("text", "routine", "doubt"),
    [
        ("It bites once for each of its heads.", {}, "could not be read"),
        ("It makes 1d6 Bite attacks.", {"Bite": 3}, "1d6 attacks are taken as 3"),
        ("It makes one Bite attack and two Tusk attacks.", {"Bite": 1}, "does not have"),
    ],
)
def test_doubtful_routines_are_named(text, routine, doubt):
    doubts = []
    assert dict(read_multiattack(text, ATTACKS, doubts, ["Howl"]).attacks) == routine
    assert doubt in doubts[0]


@pytest.mark.parametrize(
    ("line", "defences"),
    [
        ("Poison, Cold; Charmed", [Defence(("cold", "poison"))]),
        ("nonmagical bludgeoning, piercing and slashing", [Defence(WEAPON_TYPES, ("magic",))]),
        ("damage from non-magical, non-adamantine weapons", [Defence(WEAPON_TYPES, ("magic", "adamantine"))]),
        ("fire, piercing from magic weapons", [Defence(("fire",)), Defence(("piercing",), only=("magic",))]),
        ("—", []),
    ],
)
def test_defences(line, defences):
    assert read_defences(line) == (tuple(defences), ())


def test_a_defence_with_an_unknown_proviso_is_left_out_and_named():
    line = "cold, piercing, and slashing from wooden weapons"
    assert read_defences(line) == ((Defence(("cold",)),), (line,))


@pytest.mark.parametrize(
    ("text", "rating"), [("0.125", "1/8"), ("1/2 (100 XP)", "1/2"), ("10.000", "10"), ("0.0", "0"), ("2.5", None)]
)
def test_ratings(text, rating):
    assert read_rating(text) == rating


def test_a_trait_makes_weapons_magical_and_each_breath_is_an_action():
    draft = Draft(name="Fen Drake", hp="9")
    draft.add("Traits", "MAGIC RESISTANCE (Dry Only)", "Its weapon attacks are magical.")
    draft.add("Actions", "Bite", "Melee Attack Roll: +2. Hit: 1 cold damage.")
    breath = "Breath. Each creature in a 15-foot cone makes a DC 9 Dexterity save."
    draft.add("Actions", "Breath Weapons (Recharge 6)", f"It picks one.\nMud {breath}\nFog {breath}")
    block = draft.finish().block
    assert (block.traits, block.attacks[0].damage.qualities) == (("Magic Resistance",), ("magic",))
    assert [(each.name, each.recharge) for each in block.save_actions] == [("Mud Breath", 6), ("Fog Breath", 6)]
