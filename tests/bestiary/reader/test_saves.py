"""The wording of actions that call for a save, and what the reader points out as unused."""

import pytest
from bestiary.gnashers import armed_with, melee

NIP = ("Nip", melee("1 cold damage."))


def action(text, doubts=()):
    monster = armed_with(NIP, ("Howl", text))
    assert [doubt.removeprefix("Howl: ") for doubt in monster.doubts] == list(doubts)
    [read] = monster.block.save_actions
    return read


@pytest.mark.parametrize(
    "text",
    [
        "It must make a DC 12 Dexterity saving throw, taking 3d6 cold damage on a failed save, or half as much.",
        "It makes a DC 12 Dexterity saving throw. It takes 3d6 cold damage on a failure or half on a success.",
        "The target takes 10 (3d6) cold damage, or half damage with a successful DC 12 Dexterity saving throw.",
        "The target takes 3d6 cold damage. A successful DC 12 Dexterity save halves the damage.",
        "It takes 3d6 cold damage. A target that makes a successful DC 12 Dexterity saving throw takes half damage.",
        "Target: 10 (3d6) cold (DC 12 Dex half).",
        "Dexterity Saving Throw: DC 12, one creature. Failure: 3d6 Cold damage. Success: Half damage.",
        "It makes a DC 12 DEX save. On a success, it takes half the damage. On a failure, it takes 3d6 cold damage.",
    ],
)
def test_damage_that_a_save_halves(text):
    read = action(text)
    assert (read.ability, read.dc, str(read.damage), read.half, read.condition) == ("dex", 12, "3d6 cold", True, None)


@pytest.mark.parametrize(
    ("text", "condition", "save_ends"),
    [
        ("It must make DC 12 Wis save or be frightened 1 min.", "frightened", False),
        ("Target: 1d6 cold and knocked prone (DC 12 Str half damage and isn't pushed or prone).", "prone", False),
        ("It makes a DC 12 Con save. A creature that fails the save is also blinded.", "blinded", False),
        ("It makes a DC 12 Con save. If it fails by 5 or more, it is stunned.", None, False),
        ("It makes a DC 12 Con save. On a failure it gains no benefit from being prone.", None, False),
        ("Target: DC 12 Wis save or charmed. It can re-save at end of each of its turns.", "charmed", True),
        (
            "Wisdom Saving Throw: DC 12. Failure: The target has the Charmed condition and repeats the save at the "
            "end of each of its turns.",
            "charmed",
            True,
        ),
        (
            "Strength Saving Throw: DC 12. Failure: 1d6 Cold damage. If the target is a Large or smaller creature, "
            "it has the Grappled condition.",
            "grappled",
            False,
        ),
    ],
)
def test_the_condition_that_a_failure_gives(text, condition, save_ends):
    read = action(text)
    assert (read.condition, read.save_ends) == (condition, save_ends)


@pytest.mark.parametrize(
    ("opening", "size", "targets", "distance"),
    [
        ("Each creature in a 60-foot Cone", "huge", 1, "60-foot cone"),
        ("Each creature in a 30-foot-long, 5-foot-wide Line", "short line", 1, "30-foot line"),
        ("Mud flies in a line that is 90 feet long. Each creature in it", "long line", 1, "90-foot line"),
        ("Each creature in a 20-foot-radius Sphere within 90 feet", "large", 1, "20-foot radius"),
        ("It picks a point within 90 feet. Each creature within 5 feet of that point", "tiny", 1, "5-foot radius"),
        ("Each creature within 10' of it", "small", 1, "10-foot radius"),
        ("Fog fills a 20-foot cube. The first time a creature moves in the area, it", "medium", 1, "20-foot cube"),
        ("It raises a wall within 60 feet. Each creature in the wall", "long line", 1, ""),
        ("A creature that starts its turn within 15 feet of it", "small", 1, "15-foot radius"),
        ("One creature within 10 feet", None, 1, "within 10 ft."),
        ("It picks up to three creatures it can see within 60 feet. Each target", None, 3, "within 60 ft."),
        ("It targets one or two creatures within 30 feet. Each target", None, 2, "within 30 ft."),
        ("It leaps to a space within 15 feet. Each creature in that space", None, 1, ""),
    ],
)
def test_whom_it_is_aimed_at(opening, size, targets, distance):
    read = action(f"{opening} must succeed on a DC 11 Wisdom saving throw or take 1d6 psychic damage.")
    assert (read.size, read.targets, read.distance) == (size, targets, distance)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (
            "Each creature in the mist must make a DC 11 Wisdom save or be charmed.",
            "the size of its area could not be read, so it is aimed at those whom you name.",
        ),
        (
            "The target takes 2d4 cold damage and must make a DC 11 Wisdom save or be charmed.",
            "it deals 2d4 cold whatever the save, which is left to you.",
        ),
    ],
)
def test_what_the_figures_cannot_hold_is_named(text, doubt):
    assert action(text, [doubt]).condition == "charmed"


def test_a_save_with_no_ability_is_named():
    monster = armed_with(NIP, ("Howl", "The target makes a DC 11 saving throw."))
    assert monster.doubts == ("Howl: its saving throw could not be read, as it needs both a DC and an ability.",)


def test_each_breath_is_an_action():
    breath = "Breath. Each creature in a 15-foot cone makes a DC 9 Dexterity save."
    block = armed_with(NIP, ("Breath Weapons (Recharge 6)", f"It picks one.\nMud {breath}\nFog {breath}")).block
    assert [(each.name, each.recharge) for each in block.save_actions] == [("Mud Breath", 6), ("Fog Breath", 6)]


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        (melee("5 (1d6 + 2) cold damage, and it must make a DC 9 Con save or be poisoned."), ()),
        (melee("5 (1d6 + 2) cold damage, or 6 (1d8 + 2) cold damage with two hands."), ("1d8 + 2",)),
        (melee("3 (1d6) cold damage. It takes 3 (1d6) cold damage at the start of each turn."), ("1d6",)),
        (
            melee("3 (1d6) cold damage, and it is grappled (escape DC 12). Until then it is restrained."),
            ("escape DC 12", "restrained"),
        ),
        ("Roll a d4. The target loses its way and takes 5 psychic damage.", ("d4", "5 psychic damage")),
        (
            "One creature makes a DC 9 Con save or is poisoned. It repeats the save at dawn.",
            ("repeats the save at dawn",),
        ),
        (
            "One creature makes a DC 9 Con save or bursts in a 10-foot radius, and then a DC 9 Str save.",
            ("10-foot radius", "DC 9"),
        ),
    ],
)
def test_whatever_is_not_used_is_marked_in_the_text(text, unused):
    assert armed_with(NIP, ("Howl", text), ("Look", "It looks.")).block.passages[1].unused == unused


def test_breaths_that_are_listed_apart_share_their_recharge():
    breath = ("Mud Breath", "Each creature in a 15-foot cone makes a DC 9 Dexterity save.")
    block = armed_with(NIP, ("Breath Weapons (Recharge 6)", "It uses one of these:"), breath).block
    assert block.save_actions[0].recharge == 6


def test_a_recharge_that_has_slipped_into_the_text():
    assert action("(Recharge 5-6). One creature makes a DC 9 Dexterity save.").recharge == 5


@pytest.mark.parametrize("words", ["that isn't an undead or a construct", "that is not undead or construct"])
def test_a_save_spares_every_type_that_it_lists(words):
    text = f"Each creature within 30 feet {words} must succeed on a DC 12 Wisdom saving throw or be frightened."
    assert armed_with(NIP, ("Howl", text)).block.save_actions[0].spares_types == ("undead", "construct")


def test_a_condition_may_last_a_number_of_rounds():
    text = "One creature must succeed on a DC 12 Wisdom saving throw or be frightened for 5 rounds."
    assert armed_with(NIP, ("Howl", text)).block.save_actions[0].rounds == 5


def test_each_turn_is_not_each_creature():
    text = (
        "The first time each turn a creature kicks it while within 10 feet of it, that creature makes a "
        "DC 12 Dexterity saving throw, taking 7 (2d6) acid damage on a failure."
    )
    (action,) = armed_with(("Ooze", text)).block.save_actions
    assert (action.size, action.targets) == (None, 1)


@pytest.mark.parametrize("labels", [("- Silt", "- Reek"), ("1-3. Silt", "4-6. Reek"), ("Silt (Wet)", "Reek (Dry)")])
def test_options_however_listed_share_their_uses_and_keep_their_durations(labels):
    save = "One creature must succeed on a DC 12 Dexterity saving throw or be blinded for 1 minute."
    text = "\n".join(["It uses one of these.", *(f"{label}. {save}" for label in labels)])
    block = armed_with(("Tricks (Recharge 6)", text)).block
    assert [(each.name, each.group, each.recharge) for each in block.features] == [
        ("Silt", "Tricks", 6),
        ("Reek", "Tricks", 6),
    ]
    assert [action.rounds for action in block.save_actions] == [10, 10]


def test_a_dragonborn_is_no_dragon():
    text = "Each creature within 10 feet that isn't a dragonborn must succeed on a DC 12 Wisdom save or fall prone."
    assert armed_with(("Bellow", text)).block.save_actions[0].spares_types == ()
