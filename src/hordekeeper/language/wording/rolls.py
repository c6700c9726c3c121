"""The arithmetic of a batch of attacks or saves."""

from collections.abc import Sequence
from fractions import Fraction

from hordekeeper.rules.successes import QUARTER, QUARTER_NEEDS, WHOLE, D20Rolls, attacks_per_hit

_FACES_SHOWN = 12


def decimal(share: int) -> str:
    return f"{share / WHOLE:,.2f}".rstrip("0").rstrip(".")


def average(share: int) -> str:
    return f"real dice would average {share / WHOLE:,.1f}"


def sum_of(batch: Sequence[D20Rolls]) -> str:
    """`16 × 1/4`, with targets that have the same rate counted together."""
    counts: dict[str, int] = {}
    terms = []
    for rolls in batch:
        if factor := _factor(rolls):
            counts[factor] = counts.get(factor, 0) + rolls.count
        else:
            terms.append(_whole(rolls))
    return " + ".join([f"{count:,} × {factor}" for factor, count in counts.items()] + terms)


def _factor(rolls: D20Rolls) -> str | None:
    rate = rolls.share // max(1, rolls.count)
    match rolls.method:
        case "quarter":
            return str(Fraction(rate, WHOLE))
        case "odds":
            return f"{rate * 100 / WHOLE:g}% (needs {rolls.needed})"
        case "twice":
            return f"{rate // QUARTER}/4 (rolled {rolls.pair[0]} and {rolls.pair[1]}, needs {rolls.needed})"
        case _:
            return None


def _whole(rolls: D20Rolls) -> str:
    if rolls.method == "mob":
        return f"{rolls.count:,} ÷ {attacks_per_hit(rolls.needed or 0, rolls.mode)} (needs {rolls.needed})"
    rolled = f"{rolls.count:,} dice"
    if rolls.count <= _FACES_SHOWN:
        rolled = " ".join(str(face) for face in range(20, 0, -1) for _ in range(rolls.faces[face - 1]))
    return f"{decimal(rolls.share)} (rolled {rolled}, needs {rolls.needed})"


def result_of(share: int, successes: int) -> str:
    """Shows any rounding: `1.5 → 1`."""
    return f"{successes:,}" if share == successes * WHOLE else f"{decimal(share)} → {successes:,}"


def because(rolls: D20Rolls, reasons: Sequence[str]) -> str:
    """`advantage: Pack Tactics`."""
    return ": ".join(filter(None, [rolls.mode if rolls.mode != "flat" else "", ", ".join(reasons)]))


def saves_working(rolls: D20Rolls, saved: int, reasons: Sequence[str]) -> str:
    working = f"{sum_of([rolls])} = {result_of(rolls.share, saved)} saved"
    if rolls.method == "dice" and rolls.count == 1:
        working = f"rolled {rolls.faces.index(1) + 1}, needs {rolls.needed}"
    if why := because(rolls, reasons):
        working += f" ({why})"
    if rolls.real_share is None and rolls.rate:
        return f"{working} · real dice save a quarter of the time at DC {rolls.bonus + QUARTER_NEEDS}"
    return f"{working} · {average(rolls.real_share)}" if rolls.real_share is not None and rolls.count > 1 else working
