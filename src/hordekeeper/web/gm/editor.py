"""The panel in which a combatant is changed. Its fields are those of the engine's table."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from hordekeeper.bestiary.heroes import CLASSES
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.fields import Field, fields_of
from hordekeeper.language.text import quoted
from hordekeeper.language.writing.fields import attack_text, casting_text, defence_text
from hordekeeper.web.parts.controls import Button, Figure
from hordekeeper.web.parts.forms import Form, Input

_EFFECT = Input("Any other effect", '"{}"', hint="hasted", required=True)


class Editor(Struct, frozen=True, cache_hash=True):
    name: str
    classes: tuple[Button, ...]
    numbers: tuple[Figure, ...]
    saves: tuple[Figure, ...]
    texts: tuple[Figure, ...]
    flags: tuple[Button, ...]
    forms: tuple[tuple[str, tuple[Form, ...]], ...]
    """Under their headings."""
    buttons: tuple[Button, ...]


@lru_cache(maxsize=512)
def editor(one: Combatant) -> Editor:
    name, fields = quoted(one.name), fields_of(one)
    figures = [figure for field in fields if field.input != "saves" for figure in figures_of(one, field)]
    saves = [figure for field in fields if field.input == "saves" for figure in figures_of(one, field)]
    flags = [_flag(one, field) for field in fields if field.input == "flag"]
    hidden = Button("Hidden from players", f"{'reveal' if one.hidden else 'hide'} {name}", pressed=one.hidden)
    return Editor(
        name=one.name,
        classes=class_buttons(one) if isinstance(one, Character) else (),
        numbers=tuple(figure for figure in figures if figure.kind != "text"),
        saves=tuple(saves),
        texts=tuple(figure for figure in figures if figure.kind == "text"),
        flags=(*flags, hidden),
        forms=tuple(_forms(one)),
        buttons=tuple(_buttons(one)),
    )


def class_buttons(one: Character) -> tuple[Button, ...]:
    change = f"set {quoted(one.name)}"
    return tuple(Button(name.capitalize(), f"{change} {name}", pressed=name == one.class_name) for name in CLASSES)


def figures_of(one: Combatant, field: Field, place: str = "edit") -> Iterator[Figure]:
    """The controls for one field. `place` keeps their ids apart from the same field's elsewhere on the page."""
    change, value = f"set {quoted(one.name)}", field.access.read(one)
    id_, command = f"{place}-{field.keyword.replace(' ', '-')}-{one.id}", f"{change} {field.keyword}"
    match field.input:
        case "number" if field.keyword == "hp" and not isinstance(one, Horde):
            yield _hit_points(one, id_)
        case "number" | "count":
            yield Figure(id_, field.label, command, value)
        case "signed" | "rating":
            yield Figure(id_, field.label, command, value, "signed")
        case "saves":
            for ability, bonus in value.items():
                yield Figure(f"{id_}-{ability}", ability.title(), f"{change} {ability}", f"{bonus:+}", "signed")
        case "type":
            yield Figure(id_, field.label, command, value, "text", hint="undead")
        case "attack":
            yield Figure(id_, field.label, command, value and attack_text(*value), "text", hint="+7 1d8+4 slashing x2")
        case "defences":
            text = f" {field.keyword} ".join(map(defence_text, value))
            yield Figure(id_, field.label, command, text, "text", if_empty="none")
        case "conditions":
            yield Figure(id_, field.label, f"{change} immune", ", ".join(value), "text")
        case "spells":
            text = ", ".join(map(casting_text, value))
            yield Figure(id_, field.label, command, text, "text", hint="fireball x2", if_empty="none")


def _hit_points(one: Combatant, id_: str) -> Figure:
    """`set … hp` raises the maximum to fit, and a slip of the finger would leave it there."""
    assert not isinstance(one, Horde)
    too_many = f"{one.name} has at most {one.max_hp} hit points. To give more, change the maximum first."
    return Figure(id_, "Hit points", f"set {quoted(one.name)} hp", one.hp, most=one.max_hp, too_many=too_many)


def _flag(one: Combatant, field: Field) -> Button:
    on = bool(field.access.read(one))
    return Button(field.label, f"set {quoted(one.name)} {field.keyword}" + (" off" if on else ""), pressed=on)


def _forms(one: Combatant) -> Iterator[tuple[str, tuple[Form, ...]]]:
    name = quoted(one.name)
    bonuses = (
        Input("To hit", "attack {}", "signed"),
        Input("Damage", "damage {}", "signed"),
        Input("AC", "ac {}", "signed"),
        Input("Saves", "save {}", "signed"),
        Input("Rounds", "for {}", "number"),
    )
    bonus = Form(f"bonus {name}", bonuses, "Give a bonus")
    yield "For a while", (bonus, Form("effect", (_EFFECT,), "Give", ending=f"on {name}"))
    if isinstance(one, Horde) and one.count:
        weapons = ((attack.name, f"with {quoted(attack.name)}") for attack in one.block.attacks)
        states = ((word, word) for word in ("advantage", "disadvantage", "prone", "restrained"))
        inputs = (
            Input("Set apart", "{}", "number", required=True),
            Input("Called", 'as "{}"', hint="archers"),
            Input("With", "{}", "choice", choices=(("no change", ""), *weapons, *states)),
        )
        yield "Part of the horde", (Form(f"{name}: detach", inputs, "Detach", closes=True),)
    new_name = Input("New name", 'name "{}"', hint=one.name, required=True)
    yield "Name", (Form(f"set {name}", (new_name,), "Rename"),)


def _buttons(one: Combatant) -> Iterator[Button]:
    name = quoted(one.name)
    if not isinstance(one, Character):
        yield Button("Give a look", f"look {name}", closes=True)
    if isinstance(one, Horde) and one.members is None:
        yield Button("Split into individuals", f"split {name}", closes=True)
    yield Button("Delete", f"delete {name}", closes=True)
