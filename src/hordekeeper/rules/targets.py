"""How attackers and hits are shared among targets.

Targets are always listed in order of exposure: the lowest AC first, then the order added.
"""

from collections.abc import Sequence

from hordekeeper.rules.numbers import Whole, places
from hordekeeper.rules.settings import Rounding
from hordekeeper.rules.successes import WHOLE, round_share


def exposure(ac: int | None, added: int) -> tuple[bool, int, int]:
    """The sort key for that order. An unknown AC comes last."""
    return ac is None, ac or 0, added


def attackers_on(place: Whole | int, attackers: Whole, targets: Whole | int) -> Whole:
    """The attackers that the target at `place` (from 0) gets when they spread evenly."""
    share: Whole = (attackers + targets - 1 - place) // targets
    return share


def share_hits(shares: Sequence[Whole], rounding: Rounding, *, ally: bool = False) -> list[Whole]:
    """Round the hits once, then deal them out: whole parts first, spares to the largest fractions."""
    if not shares:
        return []
    hits = [share // WHOLE for share in shares]
    spare = round_share(sum(shares[1:], shares[0]), rounding, ally=ally) - sum(hits)
    queue = places([share - whole * WHOLE for share, whole in zip(shares, hits, strict=True)])
    return [whole + (place < spare) for whole, place in zip(hits, queue, strict=True)]
