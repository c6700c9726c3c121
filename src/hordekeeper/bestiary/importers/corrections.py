"""A stat block that the GM has edited. What she wrote counts, or she is told why not before it is saved."""

from hordekeeper.bestiary.importers import read_text
from hordekeeper.bestiary.reader.draft import ReadMonster
from hordekeeper.errors import HordeError, MalformedError


def read_one(text: str) -> ReadMonster:
    reading = read_text(text)
    if len(reading.monsters) + len(reading.failures) > 1:
        raise MalformedError("This holds more than one stat block. Import the others by themselves.")
    return reading.monsters[0]


def objections(edited: ReadMonster, original: str) -> list[str]:
    """What does not count in an edit of the text `original`, other than what did not count before it."""
    try:
        earlier = _complaints(read_one(original))
    except HordeError:
        earlier = []
    return [complaint for complaint in _complaints(edited) if complaint not in earlier]


def _complaints(monster: ReadMonster) -> list[str]:
    unused = (
        f"{passage.name}: “{words}” is not applied, and is left to you."
        for passage in monster.block.passages
        for words in passage.unused
    )
    return [*monster.doubts, *unused]
