"""The panel of the edition and the horde settings."""

from collections.abc import Iterable

from msgspec import Struct

from hordekeeper.fight.model.state import Fight
from hordekeeper.language.wording.status import in_force
from hordekeeper.rules.settings import CHOICES, RULE_SETS
from hordekeeper.rules.vocabulary import EDITIONS
from hordekeeper.web.parts.controls import Button


class Setting(Struct, frozen=True):
    title: str
    about: str
    choices: tuple[Button, ...]


def settings(fight: Fight) -> list[Setting]:
    rows = [
        Setting("Edition", "Where later monsters and spells come from.", _choices("edition", EDITIONS, fight.edition)),
        _rule_set(fight),
    ]
    for name, (current, meaning) in in_force(fight.settings).items():
        title = "Hit points" if name == "hp" else name.capitalize()
        rows.append(Setting(title, meaning, _choices(f"rule {name}", CHOICES[name], current)))
    flavour = _choices("flavour", ("on", "off"), "on" if fight.flavour else "off")
    return [*rows, Setting("Flavour", "A line of description for each kill.", flavour)]


def _choices(command: str, values: Iterable[str], current: str) -> tuple[Button, ...]:
    return tuple(Button(value, f"{command} {value}", pressed=value == current) for value in values)


def _rule_set(fight: Fight) -> Setting:
    """A set is lit only while every setting is its own, and asks before it undoes her changes."""
    changed = fight.settings != RULE_SETS[fight.rule_set]
    question = "Put every setting below back as this rule set has it?" if changed else None
    choices = tuple(
        Button(name, f"rules {name}", pressed=name == fight.rule_set and not changed, question=question)
        for name in RULE_SETS
    )
    about = "Standard is the Lazy GM's Resource Document, and classic the earlier article."
    return Setting("Rule set", f"{fight.rule_set.capitalize()}, with your changes." if changed else about, choices)
