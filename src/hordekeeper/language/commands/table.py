"""Undo, saved fights, and what the players see and hear."""

from hordekeeper.fight.glory import Look
from hordekeeper.fight.house_rules import SetFlavour, ShowCount
from hordekeeper.fight.roster import Hide, require_some
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import whole
from hordekeeper.language.grammar import command
from hordekeeper.language.requests import Ask, ManageFight, NewFight, OpenExample, Request, Rewind
from hordekeeper.language.said import Said
from hordekeeper.language.scene import Scene


@command("undo, redo", "NUMBER?", "undo", "redo", "undo 3", short="u")
def undo(said: Said, scene: Scene) -> Request:
    """Take back the last command, or put it back. There is no depth limit."""
    steps = require_some(said.get("NUMBER")) if said.has("NUMBER") else 1
    return Rewind("undo" if said.verb == "undo" else "redo", steps)


@command("show", "", "show", short="status")
def show(said: Said, scene: Scene) -> Request:
    """Show the state of the fight."""
    return Ask("show")


@command("recap", "", "recap")
def recap(said: Said, scene: Scene) -> Request:
    """Sum up the fight as Markdown: rounds, the slain, XP, each character's kills and the biggest blow."""
    return Ask("recap")


@command("hide, reveal", "WHO?", "hide wight", "reveal wight", prefix=True)
def hide(said: Said, scene: Scene) -> Action:
    """Keep a combatant off the players' screen, or put it back."""
    one = whole(said.get("WHO")) if said.has("WHO") else scene.concerned()
    return Hide(one.id, said.verb == "hide")


@command("count", '"exact" | "vague"', "count vague", "count exact")
def count(said: Said, scene: Scene) -> Action:
    """Choose whether the players see how many remain."""
    return ShowCount(said.has("exact"))


@command("flavour", '"on" | "off"', "flavour on", "flavour off", short="flavor")
def flavour(said: Said, scene: Scene) -> Action:
    """Add a line of description to each kill."""
    return SetFlavour(said.has("on"))


@command("look", "WHO?", "look", prefix=True)
def look(said: Said, scene: Scene) -> Action:
    """Give one member of the horde a look of its own."""
    return Look(scene.statted(said.get("WHO")))


@command(
    "fight",
    '"new" title? ("party" source)? | ("open" | "rename" | "delete") title | "copy" title? | "list"?',
    "fight new",
    "fight new The Siege party 1",
    "fight new party none",
    "fight list",
    "fight open 1",
    "fight rename The Bridge",
    "fight copy",
    "fight delete 1",
    short="fights",
    title='(TITLE | ",")+',
    source='"from"? TITLE',
)
def fight(said: Said, scene: Scene) -> Request:
    """Manage saved fights, by number or name. A new one keeps the last one's rules and party, or takes the party
    of the fight after `party`."""
    title = said.get("title").spelling if said.has("title") else None
    if said.has("new"):
        return NewFight(title, said.get("source").get("TITLE") if said.has("party") else None)
    verb = said.choice("open", "rename", "copy", "delete")
    if verb in ("rename", "copy"):
        return ManageFight(verb, None, title)
    return ManageFight(verb, title) if verb else Ask("fights")


@command("example", "NAME", "example bridge", "example siege", "example necromancer")
def example(said: Said, scene: Scene) -> Request:
    """Open an example as a new fight, set up and ready for its first turn."""
    return OpenExample(said.get("NAME"))


@command("help", "TITLE?", "help", "help attack", short="?")
def help_(said: Said, scene: Scene) -> Request:
    """List the commands, or explain one."""
    return Ask("help", said.get("TITLE") or "")
