"""The panel of saved fights, and the routes that save and open a fight as a file."""

import re
import unicodedata

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hordekeeper.bestiary.decoding import decode
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import counted, present
from hordekeeper.rules import limits
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.parties import SavedParty
from hordekeeper.store.transfer.limits import EXPORT
from hordekeeper.store.trash import Deleted
from hordekeeper.table import Reply, Table
from hordekeeper.web.controls import Button
from hordekeeper.web.exchange import download, hub_of, json_response, read_body
from hordekeeper.web.forms import Form, Input
from hordekeeper.web.gm.start import first_screen
from hordekeeper.web.screens import reply_region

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


_RENAME = Form("fight rename", (Input("This fight's name", '"{}"', required=True),), "Rename")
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
        forms=(new, _RENAME) if current else (new,),
        buttons=(Button("Copy this fight", "fight copy"), Button("Long rest", "long rest")) if current else (),
        rows=rows,
        unlisted=len(saved) - len(rows),
        parties=tuple(_party(party, current) for party in parties),
        party_forms=(_KEEP_PARTY,) if view.fight.characters else (),
        deleted=tuple(_deleted(item) for item in table.trash()[:_SHOWN]),
        examples=first_screen().examples,
    )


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


def _file_name(table: Table, number: int) -> str:
    """Its title in plain letters, which every system and every header can hold."""
    titles = {saved.id: saved.title for saved in table.fights()}
    plain = unicodedata.normalize("NFKD", titles.get(number, "")).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) or f"fight-{number}"


async def export(request: Request) -> Response:
    number = request.path_params["number"]

    def work(table: Table) -> Response:
        return download(table.export_fight(str(number)), f"{_file_name(table, number)}.fight")

    return await hub_of(request).call(work)


async def export_script(request: Request) -> Response:
    number = request.path_params["number"]

    def work(table: Table) -> Response:
        return download(table.write_script(str(number)), f"{_file_name(table, number)}.horde")

    return await hub_of(request).call(work)


async def open_file(request: Request) -> Response:
    """A `.horde` file or an exported fight, as a new fight."""
    name, _, ending = request.query_params.get("name", "").removesuffix(".txt").rpartition(".")
    is_script = ending.lower() == "horde"
    data, hub = await read_body(request, limits.FILE if is_script else EXPORT), hub_of(request)

    def work(table: Table) -> list[Line]:
        if is_script:
            return table.open_script(decode(data), name)
        return [Line(f"{table.import_fight(data).title} is imported and open.")]

    reply = Reply("", tuple(await hub.call(work)))
    return json_response({"revision": (await hub.frame("gm")).revision, "answer": reply_region(reply)})


async def empty_trash(request: Request) -> Response:
    await hub_of(request).call(Table.empty_trash)
    return Response(status_code=204)


ROUTES = [
    Route("/fights/{number:int}/export", export),
    Route("/fights/{number:int}/script", export_script),
    Route("/fights/open", open_file, methods=["POST"]),
    Route("/trash/empty", empty_trash, methods=["POST"]),
]
