"""Undo, saved fights, and what the players see and hear."""

from typing import Literal

from hordekeeper.fight.actions.settings import SetFlavour, ShowCount
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.resolving.score import Look
from hordekeeper.fight.secrets import Hide, Reveal
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import whole
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import NAME, NUMBER, TITLE, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.requests import (
    Ask,
    ManageFight,
    ManageParty,
    NewFight,
    OpenExample,
    PartyVerb,
    Quoted,
    Request,
    RestoreDeleted,
    Rewind,
    ShowOne,
)

_TITLE = '(TITLE | ",")+'


@command("undo, redo", "NUMBER?", "undo", "redo", "undo 3", short="u")
def undo(node: ParseNode, context: Context) -> Request:
    """Take back the last command, or put it back. There is no depth limit."""
    steps = require_some(node.required(NUMBER)) if node.has(NUMBER) else 1
    return Rewind("undo" if node.verb == "undo" else "redo", steps)


@command("show", "WHO?", "show", "show wight", short="status", prefix=True)
def show(node: ParseNode, context: Context) -> Request:
    """Show the state of the fight, or one monster's stat block and what it has left."""
    named = node.get(WHO) or context.prefix
    return ShowOne(named.one.id, named.member) if named else Ask("show")


@command("recap", "", "recap")
def recap(node: ParseNode, context: Context) -> Request:
    """Sum up the fight as Markdown: rounds, the slain, XP, each character's kills and the biggest blow. It
    counts hidden and deleted foes too, so give the players `chat recap`."""
    return Ask("recap")


@command("chat", '"recap"?', "chat", "chat recap")
def chat(node: ParseNode, context: Context) -> Request:
    """Give the last result, or the recap, in the players' wording, as text to paste into a chat."""
    return Ask("chat", "recap" if node.has("recap") else "")


@command("hide, reveal", "WHO?", "hide wight", "reveal wight", prefix=True)
def hide(node: ParseNode, context: Context) -> Action:
    """Keep a combatant off the players' screen, or put it back."""
    one = whole(node.required(WHO)) if node.has(WHO) else context.concerned()
    return Hide(one.id) if node.verb == "hide" else Reveal(one.id)


@command("count", '"exact" | "vague"', "count vague", "count exact")
def count(node: ParseNode, context: Context) -> Action:
    """Choose whether the players see how many remain."""
    return ShowCount(node.has("exact"))


@command("flavour", '"on" | "off"', "flavour on", "flavour off", short="flavor")
def flavour(node: ParseNode, context: Context) -> Action:
    """Add a line of description to each kill."""
    return SetFlavour(node.has("on"))


@command("look", "WHO?", "look", prefix=True)
def look(node: ParseNode, context: Context) -> Action:
    """Give one member of the horde a look of its own."""
    return Look(context.npc(node.get(WHO)))


def _title(node: ParseNode) -> str | None:
    title = node.phrase("title")
    if not title:
        return None
    return Quoted(title.spelling) if any(word.quoted for word in title.words()) else title.spelling


@command(
    "fight",
    '"new" title? ("party" source)? | ("open" | "rename" | "delete") title | ("copy" | "restore") title? | "list"?',
    "fight new",
    "fight new The Siege party 1",
    "fight new party none",
    "fight list",
    "fight open 1",
    "fight rename The Bridge",
    "fight copy",
    "fight delete 1",
    "fight restore",
    short="fights",
    title=_TITLE,
    source='"from"? TITLE',
)
def fight(node: ParseNode, context: Context) -> Request:
    """Manage saved fights, by number or name. A new one keeps the last one's rules and party. After `party`, name
    another saved party, or a fight whose characters to take."""
    title = _title(node)
    if node.has("new"):
        return NewFight(title, node.required_phrase("source").get(TITLE) if node.has("party") else None)
    if node.has("restore"):
        return RestoreDeleted(title, "fight")
    verb: Literal["open", "rename", "copy", "delete"] | None = node.choice("open", "rename", "copy", "delete")
    if verb in ("rename", "copy"):
        return ManageFight(verb, None, title)
    return ManageFight(verb, title) if verb else Ask("fights")


@command(
    "party",
    '("use" | "rename" | "delete") title | ("new" | "save" | "restore") title? | "list"?',
    "party",
    "party rename Tuesday",
    "party new Friday",
    "party use Tuesday",
    "party save Guests",
    "party delete Guests",
    short="parties",
    title=_TITLE,
)
def party(node: ParseNode, context: Context) -> Request:
    """Keep several parties. `use` and `new` change the party of a fight that has not begun. `save` makes this
    fight's characters a party of their own."""
    if node.has("restore"):
        return RestoreDeleted(_title(node), "party")
    verb: PartyVerb | None = node.choice("use", "new", "save", "rename", "delete")
    return ManageParty(verb, _title(node)) if verb else Ask("parties")


@command("trash", '"restore" title? | "list"?', "trash", "trash restore", title=_TITLE)
def trash(node: ParseNode, context: Context) -> Request:
    """List the deleted fights, parties and monsters, or bring one back by its name or number; by default the last."""
    return RestoreDeleted(_title(node)) if node.has("restore") else Ask("trash")


@command("example", "NAME", "example bridge", "example siege", "example necromancer")
def example(node: ParseNode, context: Context) -> Request:
    """Open an example as a new fight, set up and ready for its first turn."""
    return OpenExample(node.required(NAME))


@command("help", "TITLE?", "help", "help attack", short="?")
def help_(node: ParseNode, context: Context) -> Request:
    """List the commands, or explain one."""
    return Ask("help", node.get(TITLE) or "")
