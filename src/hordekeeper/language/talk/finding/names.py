"""Finding the fight's combatants in a line, by all that a GM may call them."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from msgspec import Struct

from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.naming import key
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.context import Named
from hordekeeper.language.plurals import plural, singular
from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.finding.tokens import Token, is_numbered, ordinal, text_of, whole_number
from hordekeeper.language.talk.spans import Name

_NAME = {"name": ""}
_MOST_WORDS = 8
_LAST = "\U0010ffff"
"""It sorts after any letter."""
A_FEW = 8
"""Up to this many of a kind, a GM thinks of each by its number."""
# How well a spelling names someone. Only the best of those that share a spelling count.
SIZE, PART, KIND, WHOLE = range(4)
_SMALL_WORDS = frozenset(["of", "the", "a", "and"])
_PET_NAME = r"(.{2,}?(.))\2?(?:ie|ies|y|o|os)"
_MISHEARD = {"won": 1, "to": 2, "too": 2, "for": 4}
_VERBS = ("attacks", "takes", "is", "hits", "gets", "makes", "heals", "dies", "swings", "has", "goes")
_TITLES = {"doctor": "dr", "saint": "st", "mister": "mr", "sergeant": "sgt", "lieutenant": "lt", "father": "fr",
           "ser": "sir", "sir": "ser"}  # fmt: skip
_NUMBER_SIGNS = frozenset(["#", "number", "num"])


@lru_cache(maxsize=1 << 10)
def _spellings(name: str, block: str) -> dict[str, tuple[int, bool]]:
    """The keys that a combatant answers to, each with its rank and whether it is plural. `block` is "" for a PC."""
    found: dict[str, tuple[int, bool]] = {}
    kind = name.partition("#")[0]
    first, _, rest = kind.partition(" ")
    abbreviated = f"{_TITLES.get(first.lower(), first)} {rest}".strip()
    group, _, members = block.partition(" of ")
    turned = f"{singular(members)} {group}" if members else block  # a bat swarm
    for title in filter(None, dict.fromkeys((block, turned, abbreviated, kind.partition(" (")[0], kind))):
        one = singular(title)
        forms = {f"{one}s": True, plural(one): True, one: False} if block else {title: False}  # even "sheeps"
        for form, many in forms.items():
            words = [key(part) for part in form.replace("-", " ").split()]
            runs = (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))
            for run in runs if len(words) <= _MOST_WORDS else ():
                if _SMALL_WORDS.isdisjoint((run[0], run[-1])) and len(run[0]) > 1 and run[0].isalpha():
                    rank = SIZE if run == ["giant"] != words[-1:] else PART  # "the giant" is no giant rat
                    found.setdefault("".join(run), (rank, many and run[-1] == words[-1]))
            if block and len(words) == 2:  # T-Rex
                found.setdefault(words[0][:1] + words[1], (PART, many))
            if many and words[1:]:  # the hobgoblins are Hobgoblin Warriors
                found.setdefault(key(plural(words[0])), (SIZE if words[0] == "giant" else PART, True))
            found[key(form)] = (KIND if title == kind else PART), many
    if "#" not in name:
        found[key(name)] = WHOLE, found.get(key(name), (WHOLE, False))[1]
    return found


def _number_of(one: Combatant) -> int | None:
    """The 2 of `Ogre#2`."""
    number = one.name.partition("#")[2]
    return int(number) if number.isascii() and number.isdigit() else None


class _Entry(Struct, frozen=True):
    one: Combatant
    rank: int
    is_plural: bool


class Names:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._index: dict[str, list[_Entry]] = {}
        for one in fight.combatants:
            block = "" if isinstance(one, Character) else one.block.name
            for spelling, (rank, is_plural) in _spellings(one.name, block).items():
                self._index.setdefault(spelling, []).append(_Entry(one, rank, is_plural))
        self._in_order = sorted(self._index)

    def beginning_with(self, letters: str) -> list[str]:
        return self._in_order[bisect_left(self._in_order, letters) : bisect_left(self._in_order, letters + _LAST)]

    def is_a_character(self, spelling: str) -> bool:
        return any(isinstance(entry.one, Character) for entry in self._index.get(spelling, ()))

    def in_full(self, tokens: Sequence[Token], *, least: int = SIZE) -> tuple[Name | None, int]:
        """The longest name that the tokens begin with, and how many of them it takes."""
        found, length, spelled = None, 0, ""
        for count, token in enumerate(tokens[:_MOST_WORDS], 1):
            if token.kind == "mark":
                if token.key == "." or (token.key == "," and spelled not in self._index):  # Mr. Bones
                    continue
                break
            as_typed = self._index.get(spelled + token.key, ())  # dictation may give "zombie's" for zombies
            is_whole = any(entry.rank == WHOLE or isinstance(entry.one, Horde) for entry in as_typed)
            is_whole = is_whole and not self.is_a_character(spelled + token.key[:-1])  # Wolf's, among wolves
            owner = token.text.lower().endswith("'s") and not is_whole
            spelled += token.key[:-1] if owner else token.key
            if not self.beginning_with(spelled):
                break
            if entries := [entry for entry in self._index.get(spelled, ()) if entry.rank >= least]:
                found, length = (entries, owner), count
        return _name(tokens, length, *found) if found else (None, 0)

    def cut_short(self, tokens: Sequence[Token]) -> tuple[Name | None, int]:
        """`zom`, `skels`, `skellies`, `o2`."""
        typed = tokens[0].key or tokens[0].text
        is_owner = tokens[0].text.lower().endswith("'s")
        pet_name = re.fullmatch(_PET_NAME, typed)
        beginnings = [typed, typed.removesuffix("s") if len(typed) > 2 else typed, pet_name[1] if pet_name else typed]
        for beginning in dict.fromkeys(beginnings):
            if fitting := self.beginning_with(beginning):
                break
        else:
            fitting = self._abbreviated(typed, has_a_number=is_numbered(tokens))
        if all(spelling.startswith(fitting[0]) for spelling in fitting):  # `vamp` is the vampire, and not its spawn
            fitting = fitting[:1]
        is_plural = typed.endswith("s") and not is_owner and not self.beginning_with(typed)
        entries = [_Entry(each.one, min(each.rank, KIND), is_plural) for one in fitting for each in self._index[one]]
        if is_plural:  # `gobs` are not their one boss
            entries = [entry for entry in entries if isinstance(entry.one, Horde) or _number_of(entry.one)] or entries
        name, length = _name(tokens, 1, entries, is_owner, is_cut=True) if entries else (None, 0)
        is_a_round = typed == "r" and length == 1 and tokens[1:] and tokens[1].kind == "number"
        return (None, 0) if is_a_round else (name, length)

    def _abbreviated(self, typed: str, *, has_a_number: bool) -> list[str]:
        """`wlvs` for wolves, `fg` for a frost giant, `wr2` for the second wererat, `wugs` for bullywugs."""
        if usual := vocabulary.NICKNAMES.get(typed.removesuffix("s")):
            return self.beginning_with(usual)
        likely = self.beginning_with(typed[0])
        if len(typed) > 2 and (fitting := [spelling for spelling in likely if _consonants(spelling) == typed]):
            return fitting
        kinds = {_kind(one) for one in self._fight.npcs}
        if fitting := [
            key(kind) for kind in kinds if typed in (_initials(kind), f"{_initials(kind)}s") and " " in kind
        ]:
            return fitting
        if has_a_number and len(typed) <= 3:
            return [key(kind) for kind in kinds if key(kind) in likely and _holds_in_order(key(kind), typed)]
        ending = typed.replace("z", "s")
        forms = (form for kind in kinds for form in (key(kind), key(plural(singular(kind)))) if form in self._index)
        return [form for form in forms if len(typed) > 3 and typed.endswith(("s", "er")) and form.endswith(ending)]

    def by_class(self, tokens: Sequence[Token]) -> tuple[Name | None, int]:
        """`the wizard`. A druid may be one of the party, or a monster."""
        is_owner = tokens[0].text.endswith("'s")
        called = tokens[0].key[:-1] if is_owner else tokens[0].key
        entries = [_Entry(one, KIND, False) for one in self._fight.characters if one.class_name == called]
        monsters = [_Entry(entry.one, KIND, False) for entry in self._index.get(called, ())]
        return _name(tokens, 1, entries + monsters, is_owner) if entries else (None, 0)

    def by_two_words(self, tokens: Sequence[Token]) -> tuple[Name | None, int]:
        """`gob boss`, `hob cap`"""
        first, second = tokens[0].key, tokens[1].key
        likely = {entry.one.id: entry.one for each in self.beginning_with(first) for entry in self._index[each]}
        is_plural = second.endswith("s") and not second.endswith("ss")
        stem = second.removesuffix("s") if is_plural else second
        entries = [
            _Entry(one, KIND, is_plural)
            for one in likely.values()
            if any(left.startswith(first) and right.startswith(stem) for left, right in pairwise(_words(one)))
        ]
        return _name(tokens, 2, entries, False, is_cut=True) if entries else (None, 0)

    def by_ordinal(self, tokens: Sequence[Token]) -> tuple[Name | None, int]:
        """`the second ogre`"""
        number = ordinal(tokens[0])
        if number is None or len(tokens) < 2:
            return None, 0
        words = list(takewhile(_may_be_a_name, tokens[1:]))
        name, length = self.in_full(words)
        if name is None and words and len(words[0].key) > 3 and self.beginning_with(words[0].key.removesuffix("s")):
            name, length = self.cut_short(words)
        if name is None:
            return None, 0
        kin = [one for one in self._fight.combatants if _kind(one) in {_kind(named.one) for named in name.who}]
        if not (members := _numbered(kin, number, lone=True)):
            return None, 0
        return Name(
            text_of(tokens[: length + 1]), _NAME, members, unclear=len(members) > 1, owner=name.owner
        ), length + 1


def _name(
    tokens: Sequence[Token], length: int, entries: list[_Entry], is_owner: bool, *, is_cut: bool = False
) -> tuple[Name, int]:
    """Whom the first tokens name, with the member's number that follows them, if one does."""
    is_plural = any(entry.is_plural for entry in entries)
    everyone = list({entry.one.id: entry.one for entry in entries}.values())
    kin = list({entry.one.id: entry.one for entry in entries if entry.rank >= KIND}.values()) or everyone
    if not is_owner and (member := _with_its_number(tokens, length, kin, is_plural, is_cut)):
        return member
    text, best = text_of(tokens[:length]), max(entry.rank for entry in entries)
    meant = list({entry.one.id: entry.one for entry in entries if entry.rank == best}.values())
    if is_plural and all(isinstance(one, Monster) for one in everyone) and len(set(map(_kind, meant))) == 1:
        leaders = [one for one in everyone if _kind(one) == _kind(meant[0])]
        return Name(text, _NAME, _standing(leaders), owner=is_owner), length
    who = _standing(meant)
    is_singular = not is_plural and not is_cut and best < WHOLE and not _is_unchanging(text)
    following = tokens[length : length + 1]
    is_labelled = any(token.kind == "number" and token.start == tokens[length - 1].end for token in following)
    senses = {**_NAME, "labelled": ""} if is_labelled else _NAME  # `gn3`
    if is_cut and not is_plural:  # `gob` may be one goblin, or all
        senses = {**senses, "cut": ""}
    is_too_short = len(text) == 1 or (len(text) == 2 and any(token.kind in ("word", "quoted") for token in following))
    if is_cut and is_too_short and not is_labelled:  # a letter or two may stand for anything
        senses = {**_NAME, "unsure": ""}
    return Name(text, senses, who, unclear=len(who) > 1, singular=is_singular, owner=is_owner), length


def _with_its_number(
    tokens: Sequence[Token], length: int, kin: list[Combatant], is_plural: bool, is_cut: bool
) -> tuple[Name, int] | None:
    """`ogre 2`, `ogres#2`, `ogre number two`, `o2`"""
    following = tokens[length:]
    sign = 1 if following and following[0].key in _NUMBER_SIGNS else 0
    number, used = whole_number(following[sign:])
    if following[1:] and following[0].key in _MISHEARD and following[1].key in _VERBS:  # "ogre to attacks"
        number, used = _MISHEARD[following[0].key], 1
    is_tight = bool(sign or (following and following[0].start == tokens[length - 1].end))
    members = _numbered(kin, number, lone=is_tight) if used and (is_tight or not is_plural) else ()
    # `zom 12` is damage even if the zombies have a twelfth member.
    is_an_amount = is_cut and not is_tight and len(following) == used and any(map(_is_in_a_crowd, members))
    if not members or is_an_amount:
        return None
    length += sign + used
    return Name(text_of(tokens[:length]), _NAME, members, unclear=len(members) > 1), length


def _numbered(kin: Sequence[Combatant], number: int, *, lone: bool) -> tuple[Named, ...]:
    """Those of a kind who bear a number. With `lone`, a monster that has none is the first."""
    found = []
    for one in kin:
        if isinstance(one, Horde) and one.members is not None and (lone or number <= max(one.peak, one.count)):
            found.append(Named(one, number))
        elif isinstance(one, Monster) and (_number_of(one) or (1 if lone or len(kin) > 1 else None)) == number:
            found.append(Named(one))
    return tuple(found)


def _is_in_a_crowd(named: Named) -> bool:
    return isinstance(named.one, Horde) and named.one.count > A_FEW


def _may_be_a_name(token: Token) -> bool:
    return token.kind == "word" and not whole_number([token])[1]


def _is_unchanging(noun: str) -> bool:
    """Whether it is its own plural, as sahuagin is."""
    return plural(noun) == noun


def _kind(one: Combatant) -> str:
    return one.name.partition("#")[0]


def _standing(meant: list[Combatant]) -> tuple[Named, ...]:
    """Of several monsters, the fallen are not meant."""
    standing = [one for one in meant if one.standing or isinstance(one, Character)]
    return tuple(map(Named, standing or meant))


def _words(one: Combatant) -> list[str]:
    return [key(word) for word in _kind(one).split()]


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.lower().split())


def _holds_in_order(spelling: str, letters: str) -> bool:
    rest = iter(spelling)
    return all(letter in rest for letter in letters)


def _consonants(spelling: str) -> str:
    return spelling[:1] + "".join(letter for letter in spelling[1:] if letter not in "aeiou")
