"""A monster's spells, from its Spellcasting and from the features that cast a spell of their own."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from msgspec.structs import astuple, replace

from hordekeeper.bestiary import bundled, reminders
from hordekeeper.bestiary.reader import uses
from hordekeeper.bestiary.reader.phrases import ABILITY, SIGNED, ability_named, modifier, signed, without_notes
from hordekeeper.bestiary.statblock import KnownSpell, Passage, Spellcasting, StatBlock
from hordekeeper.rules import limits
from hordekeeper.rules.vocabulary import ABILITIES, EDITIONS

_FLAGS = re.IGNORECASE | re.ASCII
_ORDINAL = r"(?:st|nd|rd|th)"
_HEADING = re.compile(
    r"\b(?=[acl0-9])(?:cantrips?(?: ?\([^)]{0,20}\))?|at[ -]will|constant"
    r"|\b(?P<uses>[0-9]{1,2}) ?/ ?(?:day|(?:short |long )?rest)(?: each)?"
    rf"|(?:\b[1-9]{_ORDINAL} ?- ?)?(?:\b(?P<level>[1-9]){_ORDINAL}[ -]level|\blevel (?P<level_last>[1-9]))"
    r" ?\((?P<slots>[0-9]{1,2})\b[^)]{0,20}\)) ?:",
    _FLAGS,
)
_LISTED = re.compile(r"(?P<name>[^,(]+)(?:\((?P<note>[^)]*)\))?")
_LEVEL = re.compile(rf"\blevel ([1-9])\b|\b([1-9]){_ORDINAL}[ -]level", _FLAGS)
_CASTS = re.compile(r"\b(?:casts|(?:to|can|innately) cast) (?:either )?(?:the )?", _FLAGS)
_NEXT = re.compile(r"(?: \(([^)]*)\))?(?: spell)?(,? (?:or|and) |, )?")
_DC = re.compile(r"\bspell save dc:? ?([0-9]{1,2})\b|\(save dc ([0-9]{1,2})\b", _FLAGS)
_ATTACK = re.compile(rf"({SIGNED}) to hit with spell", _FLAGS)
_MODIFIER = re.compile(rf"\bspellcasting modifier ({SIGNED})", _FLAGS)
_ABILITY = re.compile(rf"\bability is ({ABILITY})\b|\busing ({ABILITY}) as\b", _FLAGS)
_CASTER = re.compile(rf"\b(?:([0-9]{{1,2}}){_ORDINAL}[ -]level|level ([0-9]{{1,2}})) spell ?caster", _FLAGS)
_LONGEST_NAME = 5  # in words
_DC_BASE = 8


def read_spellcasting(block: StatBlock, passages: Sequence[Passage]) -> Spellcasting | None:
    lists = [passage for passage in passages if _lists_spells(passage.name)]
    spells: dict[str, KnownSpell] = {}
    for passage in lists:
        for spell in _listed(passage):
            spells.setdefault(spell.name, spell)
    texts = [passage.text for passage in lists]
    for passage in passages:
        if "cast" not in passage.text or passage.feature_section == "trait":
            continue
        if passage in lists or passage.name.startswith(reminders.MULTIATTACK):
            continue
        for spell in spells_cast_in(passage.text):
            texts.append(passage.text)
            spells.setdefault(spell.name, _limited(replace(spell, source=without_notes(passage.name)), passage))
    if not spells:
        return None
    return _with_figures(Spellcasting(tuple(spells.values()), slots=_slots(lists)), block, "\n".join(texts))


def spells_cast_in(text: str) -> list[KnownSpell]:
    """The SRD's spells that a sentence names: "It casts Bless, Cure Wounds (level 2 version), or Sanctuary"."""
    if "cast" not in text:
        return []
    for casts in _CASTS.finditer(text):
        spells, rest = [], text[casts.end() :]
        while found := _opening_spell(rest):
            name, rest = found
            after = _NEXT.match(rest)
            assert after  # every part of it is optional
            spells.append(KnownSpell(name, _number(_LEVEL, after[1] or "")))
            rest = rest[after.end() :] if after[2] else ""
        if spells:
            return spells
    return []


@lru_cache(maxsize=4096)
def _lists_spells(name: str) -> bool:
    return reminders.lists_spells(without_notes(name))


def _listed(passage: Passage) -> Iterator[KnownSpell]:
    headings = list(_HEADING.finditer(passage.text))
    starts = [*(heading.start() for heading in headings), len(passage.text)]
    yield from (_limited(spell, passage) for spell in spells_cast_in(passage.text[: starts[0]]))
    for heading, end in zip(headings, starts[1:], strict=True):
        slot, per_day = _slot_level(heading), int(heading["uses"] or 0) or None
        line = passage.text[heading.end() : end].strip().partition("\n")[0]
        for found in _LISTED.finditer(line):
            if name := _spell_name(found["name"]):
                level = _number(_LEVEL, found["note"] or "")
                yield KnownSpell(name, level, per_day, at_will=not slot and not per_day, slot=slot)


def _limited(spell: KnownSpell, passage: Passage) -> KnownSpell:
    per_day = uses.per_day(passage.name)
    return replace(spell, per_day=per_day, at_will=not per_day)


def _slot_level(heading: re.Match[str]) -> int | None:
    return int(heading["level"] or heading["level_last"]) if heading["slots"] else None


def _slots(lists: Sequence[Passage]) -> tuple[int, ...]:
    headings = (heading for passage in lists for heading in _HEADING.finditer(passage.text))
    counts = {level: int(heading["slots"]) for heading in headings if (level := _slot_level(heading))}
    return tuple(counts.get(level, 0) for level in range(1, max(counts, default=0) + 1))


def _with_figures(casting: Spellcasting, block: StatBlock, text: str) -> Spellcasting:
    """A DC or an attack bonus that is not printed follows from the other, or from the ability and the rating."""
    bonus = _modifier(block, text)
    dc, attack = _number(_DC, text), _number(_ATTACK, text)
    if attack is None and dc is not None:
        attack = dc - _DC_BASE
    if attack is None and bonus is not None and block.cr:
        attack = bonus + _proficiency(block.cr)
    if dc is None and attack is not None:
        dc = attack + _DC_BASE
    return replace(casting, dc=dc, attack=attack, level=_number(_CASTER, text), modifier=bonus or 0)


def _modifier(block: StatBlock, text: str) -> int | None:
    if (given := _number(_MODIFIER, text)) is not None:
        return given
    found = _ABILITY.search(text)
    ability = ability_named(found[1] or found[2]) if found else None
    if not ability or not block.scores:
        return None
    return modifier(dict(zip(ABILITIES, astuple(block.scores), strict=True))[ability])


def _proficiency(cr: str) -> int:
    rating = int(cr) if cr.isdigit() else 0
    return 2 + max(0, rating - 1) // 4


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    """The first match's number, whichever of the pattern's groups holds it."""
    found = pattern.search(text)
    return signed(next(filter(None, found.groups()))) if found else None


def _opening_spell(text: str) -> tuple[str, str] | None:
    """The SRD spell with which the text opens, and the rest of the text."""
    words = list(re.finditer(r"[\w'/-]+", text[:100]))[:_LONGEST_NAME]
    for word in reversed(words):
        if name := _srd_name(text[: word.end()]):
            return name, text[word.end() :]
    return None


@lru_cache(maxsize=4096)
def _spell_name(words: str) -> str:
    """As the SRD spells it, or else as it is given."""
    words = words.strip(" .;*-").removeprefix("and ")
    if not re.search(r"[^\W\d]", words) or len(words) > limits.NAME.most:
        return ""
    return _srd_name(words) or words[0].upper() + words[1:]


@lru_cache(maxsize=4096)
def _srd_name(words: str) -> str | None:
    """The SRD drops the wizards' names: Melf's Acid Arrow is its Acid Arrow."""
    names = _srd_names()
    return names.get(_letters(words)) or names.get(_letters(words.partition("'s ")[2]))


@cache
def _srd_names() -> dict[str, str]:
    return {_letters(name): name for edition in EDITIONS for name in bundled.spells(edition)}


def _letters(name: str) -> str:
    return re.sub(r"[^a-z,]", "", name.lower())
