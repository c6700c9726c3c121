"""How attackers and hits are shared among targets.

Targets are always listed in order of exposure: the lowest AC first, then the order added.
"""

from collections.abc import Sequence

from hordekeeper.rules.numbers import Whole
from hordekeeper.rules.settings import Rounding
from hordekeeper.rules.successes import WHOLE, round_share


def exposure(ac: int | None, added: int) -> tuple[bool, int, int]:
    """The sort key for that order. An unknown AC comes last."""
    return ac is None, ac or 0, added


def attackers_on(place: Whole | int, attackers: Whole, targets: Whole | int) -> Whole:
    """The attackers that the target at `place` (from 0) gets when they spread evenly."""
    share: Whole = (attackers + targets - 1 - place) // targets
    return share


def share_hits(shares: Sequence[int], rounding: Rounding, *, ally: bool = False) -> list[int]:
    """Round the hits once, then deal them out: whole parts first, spares to the largest fractions."""
    hits = [share // WHOLE for share in shares]
    spare = round_share(sum(shares), rounding, ally=ally) - sum(hits)
    for place in sorted(range(len(shares)), key=lambda place: -(shares[place] % WHOLE))[:spare]:
        hits[place] += 1
    return hits
