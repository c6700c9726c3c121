"""Every command: its grammar, its help, and the action that it builds."""

from hordekeeper.language.commands import (
    areas,
    attacks,
    counts,
    damage,
    effects,
    monsters,
    saves,
    set_pieces,
    setup,
    table,
    turns,
)
from hordekeeper.language.matching import Term
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.parsing.terminals import SYNONYMS

_MODULES = {
    "Set up": setup,
    "Damage and healing": damage,
    "Areas": areas,
    "Attacks": attacks,
    "Saves": saves,
    "Numbers": counts,
    "Turns": turns,
    "Effects": effects,
    "Monsters": monsters,
    "Set pieces": set_pieces,
    "The table": table,
}
TOPICS = {
    title: [command for command in vars(module).values() if isinstance(command, Command)]
    for title, module in _MODULES.items()
}
COMMANDS = [command for commands in TOPICS.values() for command in commands]
VERBS = [
    Term(verb, command, SYNONYMS.get(verb, ()) + (command.short if verb == command.name else ()), "VERB")
    for command in COMMANDS
    for verb in command.verbs
]
