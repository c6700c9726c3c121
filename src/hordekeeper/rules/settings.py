"""The settings in which the two published texts differ, or which they leave to the GM."""

from typing import Literal, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import MalformedError

RuleSet = Literal["standard", "classic"]
Method = Literal["quarter", "twice", "odds", "dice", "mob"]
Rounding = Literal["nearest", "down", "up"]


class Settings(Struct, frozen=True):
    """The defaults are the standard rules."""

    pool: Literal["on", "off"] = "on"
    kill: Literal["reach", "exceed"] = "reach"
    leftover: Literal["carry", "discard"] = "carry"
    hp: Literal["exact", "5", "10"] = "exact"
    rolls: Method = "quarter"
    disadvantage: Literal["tenth", "none"] = "tenth"
    rounding: Rounding = "nearest"
    area: Literal["damage", "close", "fail"] = "damage"

    def changed(self, name: str, value: str) -> "Settings":
        if name not in CHOICES:
            raise MalformedError(f"The rules are {', '.join(CHOICES)}.")
        if value not in CHOICES[name]:
            raise MalformedError(f"The rule {name} is one of {', '.join(CHOICES[name])}.")
        return replace(self, **{name: value})


CHOICES: dict[str, tuple[str, ...]] = {name: get_args(hint) for name, hint in get_type_hints(Settings).items()}
RULE_SETS: dict[RuleSet, Settings] = {
    "standard": Settings(),
    "classic": Settings(hp="5", disadvantage="none", area="close"),
}
