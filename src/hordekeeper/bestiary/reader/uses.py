"""The notes after a feature's name: `(Recharge 5-6)`, `(3/Day)`, `(Costs 2 Actions)`."""

import re
from functools import lru_cache

_FLAGS = re.IGNORECASE | re.ASCII
_RECHARGE = re.compile(r"\brecharges?:? ?(?:on (?:a )?)?([1-6])\b", _FLAGS)
_PER_DAY = re.compile(r"\b([0-9]{1,2}) ?(?:/ ?|per |times? (?:a|per) )(?:day|(?:short |long )?rest)", _FLAGS)
_PER_REST = re.compile(r"\brecharges?\b[^)]{0,40}\brest\b", _FLAGS)
_COST = re.compile(r"\((?:costs? )?([1-9])(?: (?:legendary )?actions?\b|\))", _FLAGS)


@lru_cache(maxsize=4096)
def recharge(name: str) -> int | None:
    found = _RECHARGE.search(name)
    return int(found[1]) if found else None


@lru_cache(maxsize=4096)
def per_day(name: str) -> int | None:
    if found := _PER_DAY.search(name):
        return int(found[1]) or None
    return 1 if _PER_REST.search(name) else None


@lru_cache(maxsize=4096)
def cost(name: str) -> int:
    found = _COST.search(name)
    return int(found[1]) if found else 1
