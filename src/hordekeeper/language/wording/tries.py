"""The arithmetic of a batch of attacks or saves."""

from collections.abc import Sequence
from fractions import Fraction

from hordekeeper.rules.successes import QUARTER, QUARTER_NEEDS, WHOLE, Tries, attacks_per_hit

_FACES_SHOWN = 12


def decimal(share: int) -> str:
    return f"{share / WHOLE:,.2f}".rstrip("0").rstrip(".")


def average(share: int) -> str:
    return f"real dice would average {share / WHOLE:,.1f}"


def sum_of(batch: Sequence[Tries]) -> str:
    """`16 × 1/4`, with targets that have the same rate counted together."""
    counts: dict[str, int] = {}
    terms = []
    for tries in batch:
        if factor := _factor(tries):
            counts[factor] = counts.get(factor, 0) + tries.count
        else:
            terms.append(_whole(tries))
    return " + ".join([f"{count:,} × {factor}" for factor, count in counts.items()] + terms)


def _factor(tries: Tries) -> str | None:
    rate = tries.share // max(1, tries.count)
    match tries.method:
        case "quarter":
            return str(Fraction(rate, WHOLE))
        case "odds":
            return f"{rate * 100 / WHOLE:g}% (needs {tries.needed})"
        case "twice":
            return f"{rate // QUARTER}/4 (rolled {tries.pair[0]} and {tries.pair[1]}, needs {tries.needed})"
        case _:
            return None


def _whole(tries: Tries) -> str:
    if tries.method == "mob":
        return f"{tries.count:,} ÷ {attacks_per_hit(tries.needed or 0, tries.edge)} (needs {tries.needed})"
    rolled = f"{tries.count:,} dice"
    if tries.count <= _FACES_SHOWN:
        rolled = " ".join(str(face) for face in range(20, 0, -1) for _ in range(tries.faces[face - 1]))
    return f"{decimal(tries.share)} (rolled {rolled}, needs {tries.needed})"


def result_of(share: int, successes: int) -> str:
    """Shows any rounding: `1.5 → 1`."""
    return f"{successes:,}" if share == successes * WHOLE else f"{decimal(share)} → {successes:,}"


def because(tries: Tries, reasons: Sequence[str]) -> str:
    """`advantage: Pack Tactics`."""
    return ": ".join(filter(None, [tries.edge if tries.edge != "flat" else "", ", ".join(reasons)]))


def saves_working(tries: Tries, saved: int, reasons: Sequence[str]) -> str:
    why = because(tries, reasons)
    working = f"{sum_of([tries])} = {result_of(tries.share, saved)} saved" + (f" ({why})" if why else "")
    if tries.real_share is None and tries.rate:
        return f"{working} · real dice save a quarter of the time at DC {tries.bonus + QUARTER_NEEDS}"
    return f"{working} · {average(tries.real_share)}" if tries.real_share is not None and tries.count > 1 else working
