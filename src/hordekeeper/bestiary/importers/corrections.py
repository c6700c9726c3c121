"""A stat block that the GM has edited. What she wrote counts, or she is told why not before it is saved."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from hordekeeper.bestiary.importers import read_text
from hordekeeper.bestiary.reader.draft import ReadMonster
from hordekeeper.errors import HordeError, MalformedError
from hordekeeper.rules.vocabulary import ABILITIES, CONDITIONS, DAMAGE_TYPES

_WORD = re.compile(r"[a-z]{5,20}")
_KEYWORDS = (*CONDITIONS, *DAMAGE_TYPES, *map(str.lower, ABILITIES.values()), "multiattack", "recharge", "silvered")
_MOST_NEW_WORDS = 500


def read_one(text: str) -> ReadMonster:
    reading = read_text(text)
    if len(reading.monsters) + len(reading.failures) > 1:
        raise MalformedError("This holds more than one stat block. Import the others by themselves.")
    return reading.monsters[0]


def objections(edited: ReadMonster, text: str, original: str) -> list[str]:
    """What does not count in `text`, an edit of `original`, other than what did not count before it."""
    try:
        earlier = _complaints(read_one(original))
    except HordeError:
        earlier = []
    complaints = [complaint for complaint in _complaints(edited) if complaint not in earlier]
    return complaints or list(_slips(text, original))


def _slips(text: str, original: str) -> Iterator[str]:
    """A misspelt "frightend" is only prose to the reader, so nothing else would notice it."""
    known = {*_WORD.findall(original.lower()), *_KEYWORDS}
    typed = [word for word in dict.fromkeys(_WORD.findall(text.lower())) if word not in known]
    for word in typed[:_MOST_NEW_WORDS]:
        for meant in get_close_matches(word, _KEYWORDS, n=1, cutoff=0.85):
            if not word.startswith(meant) and not meant.startswith(word):
                yield f"“{word}” is not read. Did you mean “{meant}”?"


def _complaints(monster: ReadMonster) -> list[str]:
    unused = (
        f"{passage.name}: “{words}” is not applied, and is left to you."
        for passage in monster.block.passages
        for words in passage.unused
    )
    return [*monster.doubts, *unused]
