"""Reading the command of an event, so that it still means the same when its round comes."""

from collections import ChainMap
from contextlib import suppress
from functools import partial
from typing import cast

from msgspec.structs import replace

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import HordeError, IllegalError
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Action, CommandReader
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.parse import Parsed, parse
from hordekeeper.language.requests import Request
from hordekeeper.language.text import quoted


def scheduled_reader(catalogue: Catalogue) -> CommandReader:
    return partial(_read, catalogue)


def _read(bestiary: Catalogue, command: str, fight: Fight) -> tuple[str, Action]:
    """Names are spelled out, and a command for the horde in focus gets that horde's name before it."""
    kept = {block.name: block for event in reversed(fight.set_piece.events) for block in event.blocks}
    catalogue = Catalogue(ChainMap(kept, cast(dict[str, StatBlock], bestiary.own))) if kept else bestiary

    def attempt(text: str, in_fight: Fight = fight) -> Parsed | None:
        with suppress(HordeError):
            return parse(text, Context(in_fight, catalogue))
        return None

    parsed = parse(command, Context(fight, catalogue))
    unfocused = attempt(command, replace(fight, focus=None))
    if fight.focus is not None and (not unfocused or unfocused.intent != parsed.intent):
        parsed = attempt(f"{quoted(fight[fight.focus].name)}: {command}") or parsed
    if isinstance(parsed.intent, Request):
        raise IllegalError(f"An event can act only on its own fight, so it cannot be `{parsed.text}`.")
    in_full = attempt(parsed.spelling)
    return parsed.spelling if in_full and in_full.intent == parsed.intent else parsed.text, parsed.intent
