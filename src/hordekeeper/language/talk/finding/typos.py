"""The slips of the fingers that leave no doubt: two letters swapped, one doubled, or one missing from a long name.

A wrong letter is not among them, as Mara need not be Mira.
"""

from hordekeeper.language.talk.finding.lexicon import common_words, spell_names, stems
from hordekeeper.language.talk.finding.names import Names

_SHORTEST = 4
_LONG_NAME = 7
_PLAIN_WORDS = ("hit", "take", "deal", "heal", "temp", "attack", "effect", "type", "stance", "mode", "init")


def respelled(typed: str, names: Names) -> str:
    """The one name or word that an unknown word is a slip for, or ""."""
    if len(typed) < _SHORTEST:
        return ""
    places = range(1, len(typed))
    swapped = {typed[:at] + typed[at + 1 : at + 2] + typed[at] + typed[at + 2 :] for at in places}
    undoubled = {typed[:at] + typed[at + 1 :] for at in places if typed[at] == typed[at - 1]}
    near = swapped | undoubled
    known = names.beginning_with(typed[0])
    meant = {name for name in known if name in near or _lacks_a_letter(typed, name)}
    meant |= {word for word in near if _is_plain(word)}
    return meant.pop() if len(meant) == 1 else ""


def _lacks_a_letter(typed: str, name: str) -> bool:
    return len(name) >= _LONG_NAME and any(typed == name[:at] + name[at + 1 :] for at in range(len(name)))


def _is_plain(word: str) -> bool:
    senses = common_words().first_listed(stems(word))
    return len(word) >= _SHORTEST and (not senses.keys().isdisjoint(_PLAIN_WORDS) or word in spell_names().phrases)
