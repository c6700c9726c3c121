"""Jinja, set up once. Everything is escaped unless a template says otherwise."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from hordekeeper.language.text import quoted
from hordekeeper.language.wording import status
from hordekeeper.language.wording.notes import possessive
from hordekeeper.language.wording.words import defence_list
from hordekeeper.rules import vocabulary
from hordekeeper.web.tokens import crowd

_environment = Environment(
    loader=PackageLoader("hordekeeper.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters |= {
    "quoted": quoted,
    "figure": "{:,}".format,
    "signed": "{:+}".format,
    "defences": defence_list,
    "possessive": possessive,
}
_environment.globals |= {
    "crowd": crowd,
    "strength": status.strength,
    "in_force": status.in_force,
    "abilities": vocabulary.ABILITIES,
    "weapon_types": vocabulary.WEAPON_TYPES,
    "damage_types": dict.fromkeys((*vocabulary.WEAPON_TYPES, "fire", "radiant", *vocabulary.DAMAGE_TYPES)),
    "conditions": vocabulary.CONDITIONS,
}
_environment.tests["kind"] = lambda one, kind: type(one).__name__.lower() == kind


def render(template: str, **context: object) -> str:
    return _environment.get_template(f"{template}.html").render(context)
