"""Jinja, set up once. Everything is escaped unless a template says otherwise."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import json

from hordekeeper.web.parts.forms import NEW_CHARACTER


@lru_cache(maxsize=2048)
def _cached(view: Hashable, macro: Callable[[Hashable], str]) -> str:
    """`view|cached(macro)` is `macro(view)`, for a part that seldom changes with the rest of its template."""
    return macro(view)


environment = Environment(
    loader=PackageLoader("hordekeeper.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters |= {"figure": "{:,}".format, "signed": "{:+}".format, "cached": _cached}
environment.globals |= {"new_character": NEW_CHARACTER}
environment.policies |= {"json.dumps_function": lambda value: json.encode(value).decode(), "json.dumps_kwargs": {}}


def render(template: str, **context: object) -> str:
    return environment.get_template(f"{template}.html").render(context)


@lru_cache(maxsize=1024)
def draw(template: str, view: Hashable) -> str:
    """A template of one view model. A command changes few of them, so the rest are not rendered again."""
    return render(template, view=view)
