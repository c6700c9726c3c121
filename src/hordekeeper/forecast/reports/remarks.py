"""What an attack or an action does beyond its figures, which are all that the simulator and the exact odds play."""

import re

from hordekeeper.bestiary.statblock import StatBlock

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z0-9])")
_IDLE = re.compile(
    r"^(Only|For) a \w+ or smaller|^Escape DC|^It can hold|^Enemies only|form only\.$|in two hands\.$|^That makes"
    r"|^It (first |then )?(moves half|flies|teleports|pushes|pulls|drags)|^The target is (pushed|pulled|\d+ ft)"
)
"""Sentences on sizes, forms, grips and movement, which no forecast has."""


def beyond_figures(block: StatBlock, name: str) -> str:
    """In sentences, or nothing. A bundled monster has a reminder of it, and the GM's own the words left unread."""
    reminder = next((feature.reminder for feature in block.features if feature.name == name), "")
    if sentences := [each for each in _SENTENCE_END.split(reminder) if each and not _IDLE.search(each)]:
        return " ".join(sentences)
    unused = [words for passage in block.passages if passage.name.startswith(name) for words in passage.unused]
    return f"What its text says of {', '.join(f'“{words}”' for words in unused)}." if unused else ""
