"""How a saved party and the fights that it plays keep up with each other, and the requests about parties.

A party is as the last fight played left it. A fight in which no blow has been struck takes it from there, in a step
of its own. One that has begun keeps its own copy.
"""

from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.fight.engine import apply
from hordekeeper.fight.model.naming import checked, key
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.parties import TakeParty, between_fights, has_taken, same_party
from hordekeeper.language.matching import listed
from hordekeeper.language.requests import ManageParty
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.gm import for_gm
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.rules.chance import Roller
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.history import SavedStep, hurts
from hordekeeper.store.parties import SavedParty
from hordekeeper.store.store import Store
from hordekeeper.table.requests.finding import hint, pick
from hordekeeper.table.requests.trash import deleted_line


def after_step(store: Store, saved: SavedFight, before: Fight, step: SavedStep) -> None:
    """Merely looking into an old fight is not playing it, and leaves the party alone."""
    if not saved.party or step.outcome.only_looks:
        return
    if hurts(step.outcome) or not same_party(before.characters, step.state.characters):
        store.parties.keep(saved.party, between_fights(step.state.characters))


def after_rewind(store: Store, was: SavedFight, before: Fight, saved: SavedFight, after: Fight) -> None:
    """The party follows an undo or a redo, but never back to the older copy that a fight had before it took it."""
    party = store.parties.get(was.party)
    if not party or same_party(before.characters, after.characters):
        return
    first, last = sorted((was.commands, saved.commands))
    taken = store.history.last_of_kind(saved.id, "party", first + 1, last)
    if taken and saved.commands < was.commands:  # undone to before the party was taken: it stays as it was then
        after = store.history.state(saved.id, taken) or before
    elif taken and not saved.begun:  # the party that is taken again may be out of date by now
        return
    if was.begun or saved.begun or same_party(party.characters, before.characters):
        store.parties.keep(party.id, between_fights(after.characters))


def newer_party(store: Store, saved: SavedFight | None, fight: Fight) -> SavedParty | None:
    """The fight's party, if it has changed since this fight took it and no blow has been struck here."""
    party = store.parties.get(saved.party) if saved and not saved.begun else None
    if party and party.characters and not has_taken(fight, party.characters):
        return party
    return None


def taking(party: SavedParty, fight: Fight, roller: Roller) -> SavedStep:
    after, outcome = apply(fight, TakeParty(party.name, party.characters), roller)
    return SavedStep(f"party use {quoted(party.name) if party.name else party.id}", outcome, after)


def take(store: Store, saved: SavedFight, party: SavedParty, roller: Roller) -> list[Line]:
    step = taking(party, store.fights.state(saved), roller)
    store.fights.append(saved, step, party.id)
    return for_gm(step.outcome)


def on_opening(store: Store, saved: SavedFight, roller: Roller) -> list[Line]:
    party = newer_party(store, saved, store.fights.state(saved))
    if not party:
        return []
    if store.history.top(saved.id) > saved.commands:  # a step now would take the place of the redo
        text = "The party has changed since. This fight takes it as it is now with your next command."
        return [Line(text, tone="aside", offers=(Offer("Take it now", f"party use {party.id}"),))]
    return take(store, saved, party, roller)


def find(store: Store, name: str, *, exactly: bool = False) -> SavedParty:
    parties = store.parties.all()
    if party := pick(parties, name, exactly=exactly):
        return party
    raise MalformedError(
        f"No saved party is called “{name}”.{hint(parties, name)} `party` lists them, and `party new` starts one."
    )


def listing(store: Store) -> list[Line]:
    saved = store.fights.current()
    lines = [
        Line(
            f"{party.id}. {party.title}" + (" (in this fight)" if saved and saved.party == party.id else ""),
            (listed(one.name for one in party.characters),) if party.characters else (),
        )
        for party in store.parties.all()
    ]
    return lines or [Line("There is no party yet. Say `pc Ana hp 44 ac 18` to start one.")]


def manage(store: Store, request: ManageParty, roller: Roller) -> list[Line]:
    match request.verb:
        case "use":
            saved = _not_begun(store, f"`fight new party {request.name}` starts one with that party")
            return take(store, saved, find(store, request.name or ""), roller)
        case "new":
            saved = _not_begun(store, "`fight new party none` starts one with a new party")
            name = _new_name(store, request.name)
            return take(store, saved, SavedParty(store.parties.add(name), name, ()), roller)
        case "save":
            return _save(store, _new_name(store, request.name))
        case "rename":
            return _rename(store, request.name or "")
        case "delete":
            party = find(store, request.name or "", exactly=True)
            store.parties.delete(party)
            return [deleted_line(party.title)]


def _not_begun(store: Store, advice: str) -> SavedFight:
    saved = store.open_or_start()
    if saved.begun:
        raise IllegalError(f"This fight has begun, and keeps its characters. {advice}.")
    return saved


def _save(store: Store, name: str | None) -> list[Line]:
    saved = store.open_or_start()
    characters = between_fights(store.fights.state(saved).characters)
    if not characters:
        raise IllegalError("This fight has no characters. Say `pc Ana hp 44 ac 18` to add one.")
    store.history.give_party(saved.id, saved.commands, store.parties.add(name, characters))
    store.database.touch()
    return [Line("These characters are now a party of their own" + (f", {name}." if name else "."))]


def _rename(store: Store, name: str) -> list[Line]:
    party = store.parties.get(store.open_or_start().party)
    if not party:
        raise IllegalError(f"These characters are no saved party. `party save {name}` makes them one.")
    store.parties.rename(party.id, _new_name(store, name, party) or name)
    return [Line(f"The party is now called {name}.")]


def _new_name(store: Store, name: str | None, renaming: SavedParty | None = None) -> str | None:
    if name is None:
        return None
    for other in store.parties.all():
        if other != renaming and key(other.name or "") == key(checked(name)):
            raise IllegalError(f"There is a party called {other.name} already. Choose another name.")
    return checked(name)
