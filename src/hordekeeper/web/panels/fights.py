"""The panel of saved fights, parties, and what has been deleted."""

from msgspec import Struct

from hordekeeper.language.wording.words import counted, present
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.parties import SavedParty
from hordekeeper.store.trash import Deleted
from hordekeeper.table import Table
from hordekeeper.web.gm.start import first_screen
from hordekeeper.web.parts.controls import Button
from hordekeeper.web.parts.forms import Form, Input

_SHOWN = 200


class FightRow(Struct, frozen=True):
    id: int
    title: str
    played: str
    detail: str
    open: Button | None
    delete: Button


class Item(Struct, frozen=True):
    """A party, or something deleted."""

    title: str
    detail: str
    buttons: tuple[Button, ...]


class Fights(Struct, frozen=True):
    forms: tuple[Form, ...]
    buttons: tuple[Button, ...]
    rows: tuple[FightRow, ...]
    unlisted: int
    parties: tuple[Item, ...]
    party_forms: tuple[Form, ...]
    deleted: tuple[Item, ...]
    examples: tuple[tuple[Button, str], ...]


_KEEP_PARTY = Form(
    "party save", (Input("Keep this fight's party as", '"{}"', hint="Tuesday group", required=True),), "Keep"
)


def fights(table: Table) -> Fights:
    view, saved, parties = table.view(0), table.fights(), table.parties()
    current = view.saved
    choices = (("the last one played", ""), ("nobody", "none"), *((party.title, str(party.id)) for party in parties))
    inputs = (
        Input("A new fight", '"{}"', hint="Its name, if you like"),
        Input("Party", "party {}", "choice", choices=choices),
    )
    new = Form("fight new", inputs, "Start", closes=True)
    rows = tuple(_row(one, is_open=one == current) for one in saved[:_SHOWN])
    return Fights(
        forms=(new, _rename(current)) if current else (new,),
        buttons=(Button("Copy this fight", "fight copy"), Button("Long rest", "long rest")) if current else (),
        rows=rows,
        unlisted=len(saved) - len(rows),
        parties=tuple(_party(party, current) for party in parties),
        party_forms=(_KEEP_PARTY,) if view.fight.characters else (),
        deleted=tuple(_deleted(item) for item in table.trash()[:_SHOWN]),
        examples=first_screen().examples,
    )


def _rename(current: SavedFight) -> Form:
    return Form("fight rename", (Input("This fight's name", '"{}"', hint=current.title, required=True),), "Rename")


def _party(party: SavedParty, current: SavedFight | None) -> Item:
    buttons = [Button("Delete", f"party delete {party.id}", f"Delete the party {party.title}")]
    if not current or not (current.begun or current.party == party.id):
        buttons.insert(0, Button("Use", f"party use {party.id}", f"Use {party.title}", closes=True))
    return Item(party.title, counted(len(party.characters), "character"), tuple(buttons))


def _deleted(item: Deleted) -> Item:
    return Item(item.title, item.kind, (Button("Bring back", f"trash restore {item.id}", f"Bring back {item.title}"),))


def _row(saved: SavedFight, *, is_open: bool) -> FightRow:
    title = saved.title
    return FightRow(
        id=saved.id,
        title=title,
        played=saved.played,
        detail=" · ".join(present(saved.name and saved.summary, counted(saved.commands, "command"))),
        open=None if is_open else Button("Open", f"fight open {saved.id}", f"Open {title}", closes=True),
        delete=Button("Delete", f"fight delete {saved.id}", f"Delete {title}"),
    )
