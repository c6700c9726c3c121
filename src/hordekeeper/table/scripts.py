"""Playing the text of a `.horde` file, and opening one as a new fight."""

from collections.abc import Callable

from hordekeeper.errors import HordeError, IllegalError
from hordekeeper.fight.model.state import Fight
from hordekeeper.language import script
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.requests import Ask, ManageFight, NewFight, Rewind, ShowOne
from hordekeeper.language.wording.line import Line
from hordekeeper.rules.chance import Roller
from hordekeeper.store.store import Store
from hordekeeper.table.examples import example
from hordekeeper.table.playing import Asked, play
from hordekeeper.table.requests import parties, saved_fights
from hordekeeper.table.requests.rewinding import rewind


def each_command(text: str, carry_out: Callable[[str], None]) -> None:
    """An error names its line."""
    for number, command in script.commands(text):
        try:
            carry_out(command)
        except HordeError as error:
            error.args = (f"line {number}: {script.refusal(command, error)}",)
            raise


def open_example(store: Store, name: str, roller: Roller) -> list[Line]:
    chosen = example(name)
    store.fights.start(chosen.title, Fight(), party=None)
    _set_up(store, chosen.setup, Catalogue(), roller)  # the SRD's monsters, whatever the GM's own are called
    return [Line(f"{chosen.title}. {chosen.about}")]


def open_prepared(store: Store, text: str, name: str | None, catalogue: Catalogue, roller: Roller) -> list[Line]:
    """Set a file's fight up with the file's own characters, and then put the GM's party in their place."""
    setup = script.setup(text)
    if not script.commands(setup):
        raise IllegalError("That file holds no commands.")
    party, _ = saved_fights.party_for(store, NewFight())
    rules = saved_fights.with_last_rules(store, [])
    store.fights.start(script.title(text) or name, rules, party=None)
    _set_up(store, setup, catalogue, roller)
    saved = saved_fights.find(store, None)
    lines = [Line(f"{saved.title} is open.")]
    if (own := store.parties.get(party)) and own.characters:
        return lines + parties.take(store, saved, own, roller)
    store.history.give_party(saved.id, saved.commands, party)
    return lines


def write_prepared(store: Store, name: str | None, catalogue: Catalogue) -> str:
    """A fight that has been played is written as it stood before its first round."""
    from hordekeeper.language.writing.script import write_script

    saved = saved_fights.find(store, name)
    last, prepared = 0, Fight()
    for number, step in store.history.sound_steps(saved.id):
        if number > saved.commands or step.state.round:
            break
        last, prepared = number, step.state
    struck = store.history.last_of_kind(saved.id, "blow", 0, last) is not None
    return write_script(prepared, saved.title, catalogue, unhurt=struck, played=last < saved.commands)


def _set_up(store: Store, text: str, catalogue: Catalogue, roller: Roller) -> None:
    """A file may come from anyone, so its commands reach no further than its own fight."""

    def carry_out(command: str) -> None:
        match play(store, command, catalogue, roller):
            case Asked(request=Rewind() as request):
                rewind(store, request)
            case Asked(request=ManageFight("rename", None) as request):
                saved_fights.manage(store, request, roller)
            case Asked(request=request) if not isinstance(request, Ask | ShowOne):
                raise IllegalError(f"A file can act only on its own fight, so it cannot say `{command}`.")

    each_command(text, carry_out)
