"""Requests about what has been deleted, and their answers."""

from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.language.requests import RestoreDeleted
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.store.store import Store
from hordekeeper.store.trash import Deleted
from hordekeeper.table.requests.dates import local_date
from hordekeeper.table.requests.finding import hint, pick


def deleted_line(title: str) -> Line:
    return Line(f"{title} is deleted. `undo` brings it back.", offers=(Offer("Undo", "undo"),))


def listing(store: Store) -> list[Line]:
    lines = [
        Line(
            f"{deleted.id}. {deleted.title} ({deleted.kind}), deleted {local_date(deleted.deleted)}",
            offers=(Offer("Restore", restoring_command(deleted)),),
        )
        for deleted in store.trash.all()
    ]
    return lines or [Line("The trash is empty.")]


def restoring_command(deleted: Deleted) -> str:
    return f"trash restore {deleted.id}"


def restore(store: Store, request: RestoreDeleted) -> list[Line]:
    candidates = [deleted for deleted in store.trash.all() if request.kind in (None, deleted.kind)]
    if not candidates:
        raise IllegalError(f"There is no deleted {request.kind}." if request.kind else "The trash is empty.")
    if request.name is None:
        return bring_back(store, candidates[0])
    if request.kind == "fight":  # after `fight`, a number is the fight's own
        saved = pick(store.fights.deleted(), request.name)
        deleted = store.trash.find_fight(saved.id) if saved else None
    else:
        deleted = pick(candidates, request.name)
    if not deleted:
        suggestion = hint(candidates, request.name)
        raise MalformedError(f"Nothing in the trash is called “{request.name}”.{suggestion} `trash` lists it.")
    return bring_back(store, deleted)


def bring_back(store: Store, deleted: Deleted) -> list[Line]:
    if deleted.kind != "monster":
        store.trash.take_out(deleted)
    elif store.monsters.restore(deleted):
        return [Line(f"{deleted.title} is back. The other monster of that name is in the trash in its place.")]
    return [Line(f"{deleted.title} is back.")]
