import pytest

from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import Defence, Defences, defend

FIRE, STEEL = (Defence(("fire",)),), (Defence(("slashing",), unless=("magic", "silver")),)


@pytest.mark.parametrize(
    ("amounts", "qualities", "defences", "dealt"),
    [
        ([(9, "fire")], [], Defences(immune=FIRE), 0),
        ([(9, "fire")], [], Defences(resistant=FIRE + FIRE), 4),
        ([(9, "fire")], [], Defences(vulnerable=FIRE), 18),
        ([(9, "fire")], [], Defences(resistant=FIRE, vulnerable=FIRE), 8),
        ([(9, None)], [], Defences(immune=FIRE, reduce=3), 9),
        ([(9, "slashing")], [], Defences(resistant=STEEL), 4),
        ([(9, "slashing")], ["silver"], Defences(resistant=STEEL), 9),
        ([(9, "slashing"), (5, "fire")], [], Defences(resistant=STEEL, reduce=3), 8),
        ([(2, "slashing"), (5, "piercing")], [], Defences(reduce=3), 4),
    ],
)
def test_defences_apply_to_each_type_in_order(amounts, qualities, defences, dealt):
    assert defend(Hit(tuple(amounts), tuple(qualities)), defences).dealt == dealt


def test_a_save_halves_before_any_defence():
    assert defend(Hit(((15, "fire"),)), Defences(vulnerable=FIRE), halved=True).dealt == 14
