"""The wording of attacks, and of what a hit does."""

import pytest
from bestiary.gnashers import armed_with, damage, melee

from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.statblock import Rider, best_attack


def hit(effect, doubts=()):
    monster = armed_with(("Gaff", melee(effect)))
    assert monster.doubts == tuple(f"Gaff: {doubt}." for doubt in doubts)
    return monster.block.attacks[0]


@pytest.mark.parametrize(
    ("effect", "dealt"),
    [
        ("1 piercing damage.", "1 piercing"),
        ("4 (1d6 + 1) damage.", "1d6+1"),
        ("5 (Id6 + 2) slashing damage.", "1d6+2 slashing"),
        ("1 (1d4 — 1) slashing damage.", "1d4-1 slashing"),
        ("9 (1d8 + 2 plus 1d4) slashing damage.", "1d8+1d4+2 slashing"),
        ("1d6 silvered piercing damage.", "1d6 piercing silver"),
        ("1d6 cold damage, 1d4 acid damage, and 1d8 fire damage.", "1d6 cold + 1d4 acid + 1d8 fire"),
        ("3 (1d6) slashing damage + 2 (1d4) cold.", "1d6 slashing + 1d4 cold"),
        ("1d6 slashing damage. The target also takes 1d4 cold damage.", "1d6 slashing + 1d4 cold"),
        ("1d6 slashing damage, or 1d8 slashing damage in two hands, plus 1d4 cold damage.", "1d6 slashing + 1d4 cold"),
        ("1d6 slashing damage, 1d8 slashing damage if swung with two hands.", "1d6 slashing"),
        ("1d6 fire damage plus 1d4 cold damage, or 1d8 fire damage plus 1d4 cold damage.", "1d6 fire + 1d4 cold"),
        ("2d6 acid damage—or 1d6 acid damage if the swarm is Bloodied—plus 1d4 cold damage.", "2d6 acid + 1d4 cold"),
        ("2d6 acid damage or half damage if the swarm is bloodied.", "2d6 acid"),
        ("1d6 slashing damage, plus 1d4 slashing damage if it had advantage.", "1d6 slashing"),
        ("1d6 slashing damage. If the target is wet, it takes an extra 2d6 cold damage.", "1d6 slashing"),
        ("1d6 slashing damage, and it must make a DC 11 Constitution save, taking 2d6 poison damage.", "1d6 slashing"),
        ("1d6 slashing damage and the target takes 1d4 acid damage at the start of each turn.", "1d6 slashing"),
        ("1d6 slashing damage. A snared creature takes 2d6 acid damage.", "1d6 slashing"),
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
        ("5 (1d6 + 2)", "its 1d6+2 damage has no type, so it meets no defence"),
        ("1d6 + PB cold damage.", "its damage could not be read, so it deals none"),
        ("1d8 cold damage if it is winter.", "its damage depends on more than a hit, and is taken as 1d8 cold"),
    ],
)
def test_doubtful_damage_is_named(effect, doubt):
    assert hit(effect, [doubt]).bonus == 4


@pytest.mark.parametrize(
    ("effect", "extras"),
    [
        (", plus 1d4 cold damage if the attack roll had Advantage.", [("1d4 cold", "advantage")]),
        (", or 3d6 cold damage if the drake moved 20+ feet straight toward the target.", [("2d6 cold", "charge")]),
        (". If the target is prone it takes an extra 2d8 damage.", [("2d8 cold", "prone")]),
        (". If an ally is beside the target, the target takes an extra 1d8 acid damage.", [("1d8 acid", "ally")]),
        (", plus 1d8 acid damage if the target has no allies near it.", [("1d8 acid", "extra")]),
        (", or 1d8 cold damage if used with two hands.", []),
        (", or 1d4 cold damage if the swarm is bloodied.", []),
    ],
)
def test_extra_damage_has_the_word_that_applies_it(effect, extras):
    assert [(str(extra.damage), extra.needs) for extra in hit(f"1d6 cold damage{effect}").extras] == extras


@pytest.mark.parametrize(
    ("effect", "condition"),
    [
        (", and the target is grappled (escape DC 12). Until this grapple ends, it is restrained.", "grappled"),
        (". If the target is a Large or smaller creature, it has the Prone condition.", "prone"),
        (". The drake drags the target closer, and the target is knocked prone.", "prone"),
        (". If the drake moved 20 feet first, the target has the Prone condition.", None),
        (". Instead of dealing damage, the drake can leave the target grappled.", None),
        (". If the target is poisoned, the drake regains 3 hit points.", None),
    ],
)
def test_the_condition_that_every_hit_gives(effect, condition):
    assert hit(f"1 cold damage{effect}").condition == condition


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
        ("The target makes a DC 12 Strength saving throw, falling prone on a failure.", Rider("str", 12, "prone")),
        (
            "If the target is a creature other than an undead, it must make a DC 9 Con save or be paralyzed. "
            "It can repeat the saving throw at the end of each of its turns.",
            Rider("con", 9, "paralyzed", save_ends=True),
        ),
        (
            "If the drake ran 20 feet first the target must make a DC 12 Strength save or be knocked prone.",
            Rider("str", 12, "prone", needs="charge"),
        ),
        (
            "The target must make a DC 9 Con save or take 1d6 acid damage at the start of each of its turns.",
            Rider("con", 9),
        ),
        ("If hurt, it must succeed on a DC 15 Constitution saving throw or regurgitate the target.", None),
        ("It is grappled (escape DC 12).", None),
        ("Frost clings to it. After each of its turns it can make a DC 9 Dex save to shake that off.", None),
        ("If the target is hit, it must make a DC 9 Con save or be poisoned.", Rider("con", 9, "poisoned")),
        ("Frost jumps to one nearby. That second creature must make a DC 9 Dex save or take 1d6 cold damage.", None),
        (
            "The drake can cause a flash, and the target must make a DC 9 Con save or be blinded.",
            Rider("con", 9, "blinded", needs="extra"),
        ),
    ],
)
def test_riders(effect, rider):
    assert hit(f"1 cold damage. {effect}").rider == rider


@pytest.mark.parametrize(
    "effect",
    [
        "1d4 piercing damage plus 4d6 acid damage, or half as much acid damage with a successful DC 11 Con save.",
        "1d4 piercing damage and 14 (4d6) acid (DC 11 Con half).",
        "1d4 piercing damage. The target also takes 4d6 acid damage. A successful DC 11 Con save halves the damage.",
    ],
)
def test_damage_that_a_later_save_halves_is_not_dealt_in_full(effect):
    attack = hit(effect)
    assert (attack.damage, attack.rider) == (damage("1d4 piercing"), Rider("con", 11, None, damage("4d6 acid"), True))


@pytest.mark.parametrize(
    ("heading", "reach", "distance", "qualities"),
    [
        ("Melee or Ranged Attack Roll: -1, reach 5 ft. or range 20 ft.", "thrown", "reach 5 ft. or range 20 ft.", ()),
        ("Ranged Spell Attack: -1 to hit, range 30/60 ft., one target,", "ranged", "range 30/60 ft.", ("magic",)),
        ("Melee Weapon Attack: -1 to hit, 10 ft., one target,", "melee", "reach 10 ft.", ()),
        ("-1,", "melee", "", ()),
    ],
)
def test_headings_need_no_word_hit(heading, reach, distance, qualities):
    [attack] = armed_with(("Dart", f"{heading} 2 (1d4) cold damage.")).block.attacks
    assert (attack.bonus, attack.reach, attack.distance) == (-1, reach, distance)
    assert attack.damage == damage("1d4 cold", qualities=qualities)


@pytest.mark.parametrize(
    "other",
    [
        ("Crush (Recharge 6)", melee("9d6 cold damage.")),
        ("Crush (1/Day)", melee("9d6 cold damage.")),
        ("Crush", melee("9d6 cold damage.").replace("one target", "one prone creature")),
    ],
)
def test_an_attack_that_is_not_open_every_turn_is_not_the_usual_one(other):
    block = armed_with(("Nip", melee("1 cold damage.")), other).block
    assert best_attack(list(block.attacks)).name == "Nip"


def test_a_trait_makes_weapons_magical():
    draft = Draft(name="Fen Drake", hp="9")
    draft.add("Traits", "MAGIC RESISTANCE (Dry Only)", "Its weapon attacks are magical.")
    draft.add("Actions", "Bite", "Melee Attack Roll: +2. Hit: 1 cold damage.")
    block = draft.finish().block
    assert (block.traits, block.attacks[0].damage.qualities) == (("Magic Resistance",), ("magic",))


def test_a_monster_with_no_attack_is_named():
    assert armed_with(("Morsure", "Attaque au corps à corps : +4 pour toucher.")).doubts == (
        "Actions: it has no attack.",
    )


def test_a_save_that_negates_a_condition_leaves_the_damage_before_it():
    attack = hit("1d4 piercing damage + 2d8 acid and poisoned 1 min (DC 11 Con negates).")
    assert attack.damage == damage("1d4 piercing", "2d8 acid")
    assert (attack.rider.condition, attack.rider.damage) == ("poisoned", None)


def test_an_attack_headed_as_magical():
    text = melee("2d6 slashing damage.").replace("Weapon", "Magical")
    assert armed_with(("Swipe", text)).block.attacks[0].damage.qualities == ("magic",)
