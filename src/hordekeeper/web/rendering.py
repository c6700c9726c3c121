"""Jinja, set up once. Everything is escaped unless a template says otherwise."""

from collections.abc import Hashable
from functools import lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import json

from hordekeeper.language.wording.words import defence_list
from hordekeeper.rules import vocabulary
from hordekeeper.web.forms import NEW_CHARACTER

_environment = Environment(
    loader=PackageLoader("hordekeeper.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters |= {"figure": "{:,}".format, "signed": "{:+}".format, "defences": defence_list}
_environment.globals |= {"new_character": NEW_CHARACTER, "abilities": vocabulary.ABILITIES}
_environment.policies |= {"json.dumps_function": lambda value: json.encode(value).decode(), "json.dumps_kwargs": {}}


def render(template: str, **context: object) -> str:
    return _environment.get_template(f"{template}.html").render(context)


@lru_cache(maxsize=1024)
def draw(template: str, view: Hashable) -> str:
    """A template of one view model. A command changes few of them, so the rest are not rendered again."""
    return render(template, view=view)
