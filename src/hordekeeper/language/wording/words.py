"""Small pieces of English that many sentences share."""

from hordekeeper.fight.events import Participant
from hordekeeper.language.matching import listed
from hordekeeper.language.plurals import singular
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import Defence, Defences

_SMALL = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


def counted(number: int, noun: str, many: str = "") -> str:
    return f"{number:,} {noun if number == 1 else many or noun + 's'}"


def some(number: int, participant: Participant) -> str:
    """`16 zombies`, `1 zombie`; a single creature is just its name."""
    return counted(number, singular(participant.noun), participant.noun) if participant.noun else participant.name


def spelled(number: int) -> str:
    """A number that opens a sentence."""
    return _SMALL[number] if number < len(_SMALL) else f"{number:,}"


def verb(number: int, base: str) -> str:
    """`14 fall`, `1 falls`."""
    one = {"are": "is", "have": "has"}.get(base, f"{base}s")
    return f"{number:,} {one if number == 1 else base}"


def remaining(left: int | None) -> str:
    return verb(left, "remain") if left else "none remain"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def state(effect: str) -> str:
    """An effect as it follows "is": `raging`, `at +2 to hit`."""
    if effect in ("advantage", "disadvantage") or effect.startswith(("+", "-")):
        return f"at {effect}"
    return "exhausted" if effect == "exhaustion" else effect


def present(*parts: str | bool | int | None) -> tuple[str, ...]:
    """The parts that have something to say, so that each can be written as `condition and text`."""
    return tuple(part for part in parts if isinstance(part, str) and part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*parts: str | None) -> str:
    return " ".join(f"{capital(part)}." for part in parts if part)


def amounts(hit: Hit) -> str:
    return " + ".join(f"{amount:,} {kind or ''}".strip() for amount, kind in hit.amounts) or "0"


def defence_list(defences: Defences) -> list[str]:
    kinds = (
        ("immune to", defences.immune),
        ("resists", defences.resistant),
        ("vulnerable to", defences.vulnerable),
    )
    told = [f"{label} {'; '.join(map(_defence, kind))}" for label, kind in kinds if kind]
    return [*told, *present(defences.reduce and f"{defences.reduce} off weapon hits")]


def _defence(defence: Defence) -> str:
    unless = f" (unless {listed(defence.unless, 'or')})" if defence.unless else ""
    only = f" (if {listed(defence.only, 'or')})" if defence.only else ""
    return ", ".join(defence.types) + unless + only
