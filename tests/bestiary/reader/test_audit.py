"""A figure from a wording that is not wholly understood is pointed out, and one from a plain wording is not."""

import pytest
from bestiary.gnashers import armed_with, melee

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.wording import passages_from_figures

ARMS = [("Bite", melee("2d6 cold damage.")), ("Claw", melee("1d4 cold damage."))]
SAVE = "must succeed on a DC 12 Wisdom saving throw or"
CONE = f"It spits a 30-foot cone. Each creature in that area {SAVE} take 7 (2d6) acid damage."


def marks(name, text):
    return armed_with((name, text), *ARMS).block.passages[0].unused


@pytest.mark.parametrize(
    "text",
    [
        melee(f"5 (1d6 + 2) cold damage plus 3 (1d6) fire damage, and the target {SAVE} be knocked prone."),
        melee(f"5 (1d6 + 2) cold damage. If the target is a Large or smaller creature, it {SAVE} fall prone."),
        melee("4 (1d8) cold damage plus 7 (2d6) acid damage, or half as much with a successful DC 12 Dexterity save."),
        "+4, 1d4+2 piercing",
        melee("21 (2d20) cold damage plus 3 (1d6) fire damage."),
        CONE,
        f"It picks a point within 60 feet. Each creature within 10 feet of that point {SAVE} be blinded.",
        f"It glares at up to three creatures within 30 feet. Each target {SAVE} be frightened until its next turn.",
        "Wisdom Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 2d6 Fire damage. Success: Half damage.",
        "Spits mud in a 15 ft. cone. Each creature in the area: 7 (2d6) acid (DC 12 Dex half).",
    ],
)
def test_a_plain_action_has_no_mark(text):
    assert marks("Trick", text) == ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (melee("7 (2d6) fire or cold damage."), "or cold damage"),
        (melee("2d6 cold damage, and the target is knocked prone unless it has wings."), "unless it has wings"),
        (melee(f"2d6 cold damage. A dwarf hit by it {SAVE} be stunned."), "A dwarf hit by it"),
        (melee(f"2d6 cold damage. If the target wears iron, it {SAVE} be stunned."), "If the target wears iron"),
        (
            melee(f"2d6 cold damage. It picks one of the following. The target {SAVE} fall prone."),
            "one of the following",
        ),
        (melee("2d6 cold damage.").replace("one target", "one or two targets"), "one or two targets"),
        (f"{CONE} Increase the damage by 5 for each of its wounds.", "Increase the damage by 5"),
        (melee("Damage depends on the weapon that it copied."), "Damage depends on the weapon"),
        (melee("2d6 cold damage. If it has moved, this attack is made with advantage."), "with advantage"),
        (f"{CONE} A nimble one suffers but half.", "half"),
        (f"{CONE} It has no effect on oozes.", "no effect on oozes"),
        (melee("4d6 cold damage, or half damage when bloodied."), "or half damage when bloodied"),
        (melee("2d6 cold damage, and the target loses 4 hit points a round."), "loses 4 hit points"),
        (melee("2d6 damage of the last dealt type."), "damage of the last dealt type"),
        (f"{CONE} Oozes automatically succeed.", "automatically succeed"),
        (f"It leaps 40 feet. Each creature within 10 feet of it {SAVE} fall prone.", "40 feet"),
        (f"It throws two nets at a creature within 30 feet. The target {SAVE} be restrained.", "two nets"),
        (f"Each creature in its space {SAVE} fall prone.", "Each creature in its space"),
        (f"It glows in a 20-foot radius. Any creature that ends its turn there {SAVE} be blinded.", "ends its turn"),
        (f"{CONE} The damage is divided among them.", "damage is divided"),
        (f"It makes a claw attack. The target {SAVE} be poisoned.", "makes a claw attack"),
        (f"One creature {SAVE} be stunned. It repeats the save whenever it is hurt.", "repeats the save whenever"),
        (f"One creature {SAVE} be stunned until the end of its turn.", "until the end of its turn"),
        (melee("2d6 cold damage, and the target is blinded for 2 rounds."), "2 rounds"),
        (f"One creature {SAVE} be blinded. The mud dries after 1 minute.", "1 minute"),
        (f"One creature {SAVE} fall unconscious for 1 minute. It wakes if it takes damage.", "if it takes damage"),
        (f"{CONE} One in mud saves at disadvantage.", "at disadvantage"),
        (melee("2d6 cold damage. This attack is made at disadvantage in the dry."), "at disadvantage"),
        (melee("2d6 cold damage. It can deal acid instead."), "It can deal acid instead"),
        (melee("2d6 cold damage and skids to another creature within 5 feet."), "another creature within 5 feet"),
        (melee("2d6 cold damage. It scores a critical hit on a 19."), "critical hit on a 19"),
        (melee("2d6 cold damage. It then makes a second bite attack."), "second bite attack"),
        (melee("2d6 damage. The damage type follows the moon."), "damage type follows the moon"),
        (melee("2d6 slashing damage. The blade is magical at night."), "is magical at night"),
        (f"{CONE} A creature with no nose is immune.", "is immune"),
        (f"One creature {SAVE} drop to 0 hit points.", "drop to 0 hit points"),
        (f"One creature {SAVE} be charmed for 1 hour. This ends if the drake harms it.", "ends if the drake harms it"),
        (f"The drake attacks with its tail. On a hit, the target {SAVE} be stunned.", "On a hit"),
        (melee("2d6 cold damage plus marsh fever."), "plus marsh fever"),
        (f"Each creature within 10 feet behind it {SAVE} fall prone.", "feet behind it"),
        (f"One creature {SAVE} fall asleep.", "fall asleep"),
        (f"{CONE} It can't use this again until it drinks.", "again until it drinks"),
        (f"One creature {SAVE} be charmed. It saves at dawn, and on a success it is no longer charmed.", "no longer"),
        (melee("1 cold damage. It takes a knife to undo, and pain and 2 slashing damage follow."), "It takes a knife"),
        (f"It fires at 3 far spots. Each creature in a 10-foot radius {SAVE} fall prone.", "3 far spots"),
        (f"All coins nearby leap. A creature with a purse {SAVE} fall prone.", "A creature with a purse"),
        (melee("1 cold damage. A target that this would drop takes no damage."), "takes no damage"),
        (f"One creature {SAVE} gain one level of exhaustion. It gains no more than two levels.", "no more than two"),
        (f"{CONE} One that ducks doesn't need to save.", "doesn't need to save"),
    ],
)
def test_whatever_qualifies_a_figure_is_marked(text, words):
    assert any(words in mark for mark in marks("Trick", text))


@pytest.mark.parametrize(
    "text",
    [
        "The drake makes three attacks: one with its bite and two with its claws.",
        "The drake attacks once with its bite and twice with its claws.",
        "The drake makes two attacks, using Bite or Claw in any combination.",
        "One Bite attack and two Claws.",
        "The drake makes two Bite attacks, or it makes three Claw attacks.",
    ],
)
def test_a_plain_routine_has_no_mark(text):
    assert marks("Multiattack", text) == ()


@pytest.mark.parametrize(
    "text",
    [
        "It makes two Bite attacks, or three if it is hungry",
        "It makes one Bite attack against two different creatures",
        "It makes two Bite attacks and one Claw or two Claws",
        "While it flies, it makes two Bite attacks",
    ],
)
def test_any_other_routine_is_marked(text):
    assert text in marks("Multiattack", f"{text}.")


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_an_edited_bundled_monster_gains_no_mark(edition):
    for block in bundled.monsters(edition).values():
        draft = Draft(name=block.name, hp="9")
        for passage in passages_from_figures(block):
            draft.add(passage.section, passage.name, passage.text)
        draft.add("Reactions", "Shrug", "It shrugs.")
        assert [passage for passage in draft.finish().block.passages if passage.unused] == []


def test_a_swap_for_what_the_block_lacks_is_marked():
    swap = "It can replace one attack with a Wallow"
    assert marks("Multiattack", f"It makes two Bite attacks. {swap}.") == (swap,)


def test_a_recharge_that_is_not_read_is_named():
    assert "Trick: how it recharges" in armed_with(("Trick (Recharge Special)", CONE), *ARMS).doubts[0]


def test_a_note_on_advantage_is_marked_and_does_not_limit_the_attack():
    text = melee("2d6 cold damage.").replace("to hit", "to hit (with advantage against a creature it is grappling)")
    assert not armed_with(("Trick", text)).block.attacks[0].limited
    assert marks("Trick", text) == ("with advantage against a creature it is grappling",)


CHARGE = "If it runs 20 feet straight toward a target and then hits it with a Bite attack, the target"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{CHARGE} takes an extra 3 (1d6) cold damage and {SAVE} be knocked prone.", ""),
        (f"{CHARGE} {SAVE} be knocked prone and stunned.", "stunned"),
        (f"{CHARGE} takes an extra 3 (1d6) damage of the moon's type, or 2d6 at night.", "2d6"),
        ("For each ally nearby, it deals an extra 2 (1d4) damage when it hits.", "For each ally nearby"),
        ("When it hits with any weapon, that deals an extra 2d8 fire damage.", "When it hits with any weapon"),
    ],
)
def test_what_a_trait_adds_to_an_attack_is_marked_unless_it_is_plain(text, words):
    draft = Draft(name="Fen Drake", hp="9")
    draft.add("Traits", "Rush", text)
    draft.add("Actions", *ARMS[0])
    unused = draft.finish().block.passages[0].unused
    assert any(words in mark for mark in unused) if words else unused == ()
