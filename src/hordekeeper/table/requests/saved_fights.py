"""Requests about saved fights, and their answers."""

from collections.abc import Sequence

from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.naming import checked
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.parties import between_fights, next_fight
from hordekeeper.language.matching import listed
from hordekeeper.language.requests import ManageFight, NewFight
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.status import status_lines
from hordekeeper.language.wording.words import counted
from hordekeeper.rules import limits
from hordekeeper.rules.chance import Roller
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.store import Store
from hordekeeper.table.requests import parties
from hordekeeper.table.requests.dates import local_date
from hordekeeper.table.requests.finding import hint, pick
from hordekeeper.table.requests.trash import deleted_line


def find(store: Store, name: str | None, *, exactly: bool = False) -> SavedFight:
    """A saved fight by its number or its title; with neither, the open one."""
    if name is None:
        if current := store.fights.current():
            return current
        raise IllegalError("There is no fight yet. Start with `add 40 skeletons`.")
    fights = store.fights.all()
    if saved := pick(fights, name, exactly=exactly):
        return saved
    raise MalformedError(f"No saved fight is called “{name}”.{hint(fights, name)} `fight list` lists them.")


def listing(store: Store) -> list[Line]:
    current = store.fights.current()
    lines = [
        Line(
            f"{saved.id}. {saved.title}" + (" (open)" if saved == current else ""),
            (f"{counted(saved.commands, 'command')}, last played {local_date(saved.played)}",),
        )
        for saved in store.fights.all()
    ]
    return lines or [Line("There are no saved fights.")]


def _last_own(store: Store) -> SavedFight | None:
    """The open fight, or the latest played, that is no example. An example's rules and party are never the GM's."""
    return next((saved for saved in [store.fights.current(), *store.fights.all()] if saved and saved.party), None)


def with_last_rules(store: Store, characters: Sequence[Character]) -> Fight:
    return next_fight(store.fights.state(_last_own(store)), characters)


def party_for(store: Store, request: NewFight) -> tuple[int, Sequence[Character]]:
    """The saved party that is to play a new fight, and its characters."""
    if request.party is None:
        last = _last_own(store)
        party = store.parties.get(last.party) if last else None
        if party:
            return party.id, party.characters or store.fights.state(last).characters
        return store.parties.add(), ()
    if request.party.lower() == "none":
        return store.parties.add(), ()
    named = [party for party in store.parties.all() if party.name]
    if not request.party.isdigit() and (party := pick(named, request.party, exactly=True)):
        return party.id, party.characters
    source = find(store, request.party)
    party = store.parties.get(source.party)
    return party.id if party else store.parties.add(), store.fights.state(source).characters


def begin(store: Store, request: NewFight) -> list[Line]:
    party, characters = party_for(store, request)
    fight = with_last_rules(store, characters)
    store.parties.keep(party, between_fights(characters))
    saved = store.fights.start(checked(request.name) if request.name else None, fight, party)
    carried = [
        one.name if one.hp == one.max_hp else f"{one.name} ({one.hp} of {one.max_hp} hp)" for one in fight.characters
    ]
    return [Line(f"{saved.title} begins" + (f", with {listed(carried)}." if carried else "."))]


def manage(store: Store, request: ManageFight, roller: Roller) -> list[Line]:
    saved = find(store, request.fight, exactly=request.verb == "delete")
    match request.verb:
        case "open":
            store.fights.open(saved.id)
            taken = parties.on_opening(store, saved, roller)
            fight = store.fights.state(store.fights.current())
            return [Line(f"{saved.title} is open."), *taken, *status_lines(fight)]
        case "rename":
            store.fights.rename(saved, checked(request.name or ""))
            return [Line(f"{saved.title} is now called {request.name}.")]
        case "copy":
            name = checked(request.name or f"Copy of {saved.title}"[: limits.NAME.most])
            store.fights.copy(saved, name)
            return [Line(f"{name} is open. {saved.title} stays as it was.")]
        case "delete":
            store.fights.delete(saved)
            return [deleted_line(saved.title)]
