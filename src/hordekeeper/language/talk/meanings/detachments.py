"""Setting part of a horde apart, and bringing it back."""

from collections.abc import Iterator

from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.spelling import after, command, listed, only, prefix
from hordekeeper.language.text import quoted


@meaning("detach", "number", "name", allows="detach, called, it, crowd, fight, start")
def detach(clause: Clause) -> Iterator[list[str]]:
    """As in "split off 12 bandits as archers". With no name or group for them, those who break off may be fleeing."""
    names = clause.take_names()
    count = clause.take_count(names[0])
    last = clause.spans[-1]
    title = last.text if last.means("unknown") and not last.means("slip") else ""
    clause.use(*([last] if title else []))
    require(count)
    verb = clause.find("detach")[0]
    clause.doubt_if((verb.means("draw back") or verb.reads("split")) and not (title or clause.has("crowd", "fight")))
    yield [command(prefix(only(names)), "detach", count, after("as", title and quoted(title)))]


@meaning("merge", "name", allows="merge, fight, return, rest")
def merge(clause: Clause) -> Iterator[list[str]]:
    """As in "the archers rejoin the skeletons"."""
    names = clause.take_names()
    parts = [name for name in names if name.horde and name.horde.parent]
    parents = [name.horde.parent for name in parts if name.horde]
    require(parts and all(name in parts or name.one.id in parents for name in names))
    yield [f"merge {listed(parts)}"]
