"""Books that drop their small words to save space."""

import pytest
from bestiary.gnashers import armed_with

from hordekeeper.bestiary.reader.draft import Draft


@pytest.mark.parametrize(
    ("effect", "until", "rounds"),
    [
        ("DC 12 Con save or be blinded until end of its next turn.", "target turn end", None),
        ("DC 12 Con save or be blinded until start of drake's next turn.", "own turn start", None),
        ("DC 12 Con save or be blinded until its next turn.", "target turn start", None),
        ("DC 12 Con save or be blinded 1 min.", None, 10),
        ("DC 12 Con save or be blinded for 1minute.", None, 10),
        ("DC 12 Con save or be blinded for one round.", None, 1),
        ("7 (2d6) acid and is blinded for 1 min (DC 12 Con half, not blinded).", None, 10),
        ("7 (2d6) acid and is blinded until end of its next turn (DC 12 Con half).", "target turn end", None),
        ("DC 12 Str save or be knocked prone and slowed until end of its next turn.", None, None),
    ],
)
def test_how_long_a_condition_lasts(effect, until, rounds):
    (action,) = armed_with(("Spit", f"Each creature in a 15' cone: {effect}")).block.save_actions
    assert (action.until, action.rounds) == (until, rounds)


@pytest.mark.parametrize(
    ("heading", "distance"),
    [
        ("Ranged Weapon Attack: +4 to hit 20/60'", "range 20/60 ft."),
        ("Ranged Spell Attack: +4 to hit, 60 ft.,", "range 60 ft."),
        ("Melee Weapon Attack: +4 to hit 10 ft", "reach 10 ft."),
        ("Melee or Ranged Weapon Attack: +4 to hit 5' or range 20/60'", "reach 5 ft. or range 20/60 ft."),
    ],
)
def test_a_distance_without_its_word(heading, distance):
    assert armed_with(("Clod", f"{heading} one target 7 (2d6) acid.")).block.attacks[0].distance == distance


@pytest.mark.parametrize(
    ("section", "name", "read"),
    [
        ("Legendary Actions", "Wallow (2)", ("legendary action", 2)),
        ("Actions", "Wallow (2)", ("action", 1)),
        ("Actions", "Wallow (Costs 2 Actions)", ("legendary action", 2)),
    ],
)
def test_the_cost_of_a_legendary_action(section, name, read):
    draft = Draft(name="Fen Drake", hp="9")
    draft.add(section, name, "It wallows.")
    (feature,) = draft.finish().block.features
    assert (feature.section, feature.cost) == read
