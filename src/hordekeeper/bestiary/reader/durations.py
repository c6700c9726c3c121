"""How long a condition lasts, from the words that follow it."""

import re

from hordekeeper.bestiary.reminders import ROUNDS_A_MINUTE
from hordekeeper.bestiary.statblock import Until

_UNTIL = re.compile(r"\buntil (?:(?:the )?(start|end) of )?([\w' -]{1,40}?) next turn")
_TARGETS = re.compile(r"its|their|(?:the |that )?(?:target|creature)'?s")
_TIME = re.compile(r"(?:^|\b(?:for|after)) (?P<count>[1-9]|10|one)[ -]?(?P<unit>min(?:ute)?|round)s?\b")
_ENDS: dict[tuple[bool, str], Until] = {
    (False, "start"): "own turn start",
    (False, "end"): "own turn end",
    (True, "start"): "target turn start",
    (True, "end"): "target turn end",
}


def read_until(after_condition: str) -> Until | None:
    found = _UNTIL.search(after_condition.partition(".")[0])
    return _ENDS[bool(_TARGETS.fullmatch(found[2])), found[1] or "start"] if found else None


def read_rounds(after_condition: str) -> int | None:
    """None unless it lasts ten minutes or less."""
    # "After 1 minute, it succeeds automatically" comes in a later sentence than the condition.
    words = after_condition if "succeeds automatically" in after_condition else after_condition.partition(".")[0]
    if not (found := _TIME.search(words)):
        return None
    count = 1 if found["count"] == "one" else int(found["count"])
    return count if found["unit"] == "round" else count * ROUNDS_A_MINUTE
