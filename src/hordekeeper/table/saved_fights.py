"""Requests about saved fights, and their answers."""

from hordekeeper.errors import AmbiguousError, IllegalError, MalformedError
from hordekeeper.fight.actions.party import next_fight
from hordekeeper.fight.model.naming import checked, key
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.matching import Term, best, did_you_mean, listed
from hordekeeper.language.requests import ManageFight, NewFight, Rewind
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.status import status_lines, strength
from hordekeeper.language.wording.words import counted
from hordekeeper.rules import limits
from hordekeeper.store.fights import Fights, SavedFight

_COMMANDS_NAMED = 5


def find(fights: Fights, name: str | None, *, exactly: bool = False) -> SavedFight:
    """A saved fight by its number or its title; with neither, the current one."""
    if name is None:
        if current := fights.current():
            return current
        raise IllegalError("There is no fight yet. Start with `add 40 skeletons`.")
    every = fights.all()
    terms = [Term(saved.title, saved) for saved in every]
    found = [saved for saved in every if str(saved.id) == name]
    found = found or [saved for saved in every if key(saved.title) == key(name)]
    if not found and not exactly and not name.isdigit():
        found = [term.value for term in best(name.split(), terms, whole=True).terms]
    if len(found) > 1:
        raise AmbiguousError(f"Say its number: {listed((f'{one.id} ({one.title})' for one in found), 'or', 8)}.")
    if not found:
        raise MalformedError(f"No saved fight is called “{name}”.{did_you_mean(name, terms)} `fight list` lists them.")
    return found[0]


def listing(fights: Fights) -> list[Line]:
    current = fights.current()
    return [
        Line(
            f"{saved.id}. {saved.title}" + (" (open)" if saved == current else ""),
            (f"{counted(saved.commands, 'command')}, last played {saved.played[:10]}",),
        )
        for saved in fights.all()
    ] or [Line("There are no saved fights.")]


def begin(fights: Fights, request: NewFight, last: Fight) -> list[Line]:
    party: Fight | None = last
    if request.party:
        party = None if request.party.lower() == "none" else fights.state(find(fights, request.party))
    fight = next_fight(last, party)
    saved = fights.start(request.name and checked(request.name), fight)
    carried = [
        one.name if one.hp == one.max_hp else f"{one.name} ({one.hp} of {one.max_hp} hp)" for one in fight.characters
    ]
    return [Line(f"{saved.title} begins" + (f", with {listed(carried)}." if carried else "."))]


def manage(fights: Fights, request: ManageFight) -> list[Line]:
    # Deleting cannot be undone, so there a prefix will not do.
    saved = find(fights, request.fight, exactly=request.verb == "delete")
    match request.verb:
        case "open":
            fights.open(saved.id)
            return [Line(f"{saved.title} is open."), *status_lines(fights.state(saved))]
        case "rename":
            fights.rename(saved, checked(request.name or ""))
            return [Line(f"{saved.title} is now called {request.name}.")]
        case "copy":
            fights.copy(saved, name := checked(request.name or f"Copy of {saved.title}"[: limits.NAME.most]))
            return [Line(f"{name} is open. {saved.title} stays as it was.")]
        case "delete":
            fights.delete(saved)
            return [Line(f"{saved.title} is deleted.")]


def rewind(fights: Fights, request: Rewind) -> list[Line]:
    saved, back = fights.current(), request.direction == "undo"
    there = 0 if not saved else saved.commands if back else fights.top(saved) - saved.commands
    if not saved or not there:
        raise IllegalError(f"There is nothing to {request.direction}.")
    if request.steps > there:
        raise IllegalError(f"There {'is' if there == 1 else 'are'} only {there:,} to {request.direction}.")
    head = saved.commands + (-request.steps if back else request.steps)
    first = min(head, saved.commands) + 1
    commands = [f"`{entry.command}`" for entry in fights.entries(saved, first, first + _COMMANDS_NAMED - 1)]
    told = listed(commands[: request.steps]) if request.steps <= _COMMANDS_NAMED else f"{request.steps:,} commands"
    fight = fights.state(fights.move_head(saved, head))
    now = tuple(f"{horde.name}: {strength(fight, horde)}" for horde in fight.hordes if horde.id == fight.focus)
    return [Line(f"{'Undid' if back else 'Redid'} {told}.", now)]
