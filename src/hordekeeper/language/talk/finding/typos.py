"""The slips that leave no doubt: two letters swapped, one doubled, or one wrong in a long name; and a name that
dictation has spelled another way, as Isolde for Ysolde.

In a short name, a letter that changes the sound is not among them, as Mara need not be Mira.
"""

import re
from functools import lru_cache

from hordekeeper.fight.model.naming import key
from hordekeeper.language.talk.finding.lexicon import common_words, is_a_letter_off, spell_names, stems
from hordekeeper.language.talk.finding.names import Names
from hordekeeper.language.talk.finding.tokens import Token
from hordekeeper.language.talk.spans import Name

_SHORTEST = 4
_LONG_NAME = 7
_PLAIN_WORDS = ("hit", "take", "deal", "heal", "temp", "attack", "effect", "type", "stance", "mode", "init")
_SOUNDS = {
    "ph": "f", "ck": "k", "que": "k", "q": "k", "err": "ar", "qu": "kw", "x": "ks", "z": "s", "igh": "i",
    "kn": "n", "gn": "n", "j": "g", "wr": "r", "ai": "a", "ay": "a", "ae": "a", "ey": "i",
    "ea": "i", "ie": "i", "y": "i", "e": "i",
    "o": "a", "u": "a", "au": "a", "aw": "a", "ce": "si", "ci": "si", "cy": "si", "chr": "kr", "ch": "ch",
    "c": "k", "th": "th", "sh": "sh", "h": "", "d": "t",
}  # fmt: skip
_SPELLING = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))


def respelled(token: Token, names: Names) -> str:
    """The one name or word that an unknown word is a slip for, or ""."""
    typed = token.key
    if len(typed) < _SHORTEST:
        return _only(_sounding_alike(token, names)) if token.text.istitle() else ""
    places = range(1, len(typed))
    swapped = {typed[:at] + typed[at + 1 : at + 2] + typed[at] + typed[at + 2 :] for at in places}
    undoubled = {typed[:at] + typed[at + 1 :] for at in places if typed[at] == typed[at - 1]}
    near = swapped | undoubled
    known = names.beginning_with(typed[0])
    meant = {
        name
        for name in known
        if name in near or (max(len(name), len(typed)) >= _LONG_NAME and is_a_letter_off(typed, name))
    }
    meant -= {f"{name}s" if not typed.endswith("s") else name for name in meant if f"{name}s" in meant}
    meant |= {word for word in near if _is_plain(word)}
    return _only(meant or _sounding_alike(token, names))


def _only(meant: set[str]) -> str:
    return meant.pop() if len(meant) == 1 else ""


def is_the_rest_of(name: Name, token: Token) -> bool:
    """Whether "Dame Ursula" is Dame Orsolya: the first word is hers, and the second has the same consonants."""
    first, _, rest = name.one.name.lower().partition(" ")
    return name.reads(first) and bool(rest) and _consonants(token.key) == _consonants(key(rest))


def _consonants(word: str) -> str:
    return _sound(word).replace("a", "").replace("i", "")


def _sounding_alike(token: Token, names: Names) -> set[str]:
    """Dictation gives a name a capital, so a short word without one is taken for a monster at most."""
    is_owner = token.text.endswith("'s")
    sound = _sound(token.key[:-1] if is_owner else token.key)
    may_be_a_character = token.text[0].isupper() or len(token.key) >= _LONG_NAME
    alike = {name for name in names.beginning_with("") if _sound(name) == sound and len(name) >= _SHORTEST - 1}
    return {name for name in alike if may_be_a_character or not names.is_a_character(name)}


@lru_cache(maxsize=1 << 12)
def _sound(word: str) -> str:
    """The same for spellings that are said much alike."""
    word = re.sub("^x", "z", word)  # Xander
    spoken = _SPELLING.sub(lambda found: _SOUNDS[found[0]], word.removesuffix("e"))
    return "".join(letter for place, letter in enumerate(spoken) if letter != spoken[place - 1 : place])


def _is_plain(word: str) -> bool:
    senses = common_words().first_listed(stems(word))
    return len(word) >= _SHORTEST and (
        not senses.keys().isdisjoint(_PLAIN_WORDS) or bool(spell_names().senses_of(word))
    )
