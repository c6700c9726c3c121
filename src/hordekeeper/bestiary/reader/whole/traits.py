"""The traits that the fight applies by their figures."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from hordekeeper.bestiary.reader import uses
from hordekeeper.bestiary.reader.actions.saves import before_save, read_rider
from hordekeeper.bestiary.reader.damage import read_damage
from hordekeeper.bestiary.reader.phrases import holds_any, without_notes
from hordekeeper.bestiary.reader.whole.names import mentioned
from hordekeeper.bestiary.statblock import Attack, ExtraDamage, Passage, Regeneration
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_USUAL_LEGENDARY_RESISTANCES = 3
_REGAINS = re.compile(r"\bregains ([0-9]{1,6})\b")
_STOPPED = re.compile(r"\b(?:if|unless)\b[^.]{0,60}?\b(?:takes|took|taken)\b([^.]*)")
_EXTRA = re.compile(r"\b(?:extra|additional) (?=[0-9(])([^.]{1,40}?damage)")
_OWN_HIT = re.compile(r"\bthen hits\b|\ba hit with\b")
_ANY_HIT = re.compile(r"(?<!is )\bhits?\b(?! points?)")
_NOT_ADDED = re.compile(r"\bincluded\b|\bcreature that (?:touches|hits)\b|\ballies\b[^.]*\bdeal\b")
_ONCE = re.compile(r"\bonce (?:per|a|on each of its) turns?\b|\b1/turn\b")
_WORD = re.compile(r'\bon the word "([^" ]{1,30})"')
_ALLY = re.compile(r"\ball(?:y|ies)\b")
_ADVANTAGE = re.compile(r"\b(?:with|had) advantage\b|\badvantage on (?:the|that) (?:attack )?roll\b")
_VAGUE_WORDS = ("attack", "attacks", "strike", "damage")


def legendary_resistances(traits: Sequence[Passage]) -> int:
    for trait in traits:
        if trait.name.lower().startswith("legendary resistance"):
            return uses.per_day(trait.name) or _USUAL_LEGENDARY_RESISTANCES
    return 0


def read_regeneration(traits: Sequence[Passage]) -> Regeneration | None:
    for trait in traits:
        if without_notes(trait.name).lower() != "regeneration":
            continue
        text = trait.text.lower()
        if "start of" in text and (amount := _REGAINS.search(text)):
            stopped = " ".join(_STOPPED.findall(text))
            stopped_by = tuple(kind for kind in DAMAGE_TYPES if kind in stopped)
            return Regeneration(int(amount[1]), stopped_by, from_zero=" only if " in text)
    return None


def with_additions(attacks: tuple[Attack, ...], traits: Sequence[Passage]) -> tuple[Attack, ...]:
    """Attacks with the extra damage and the saves that traits such as Martial Advantage and Charge add."""
    for trait in traits:
        text = trait.text.lower()
        may_add = holds_any(text, ("extra ", "additional ", "then hits", "a hit with"))
        if may_add and _ANY_HIT.search(text) and not _NOT_ADDED.search(text):
            weapons = _weapons(attacks, before_save(text))
            attacks = tuple(_with_trait(attack, trait) if attack in weapons else attack for attack in attacks)
    return attacks


def _weapons(attacks: tuple[Attack, ...], text: str) -> list[Attack]:
    """Those that the trait names, or else all that it can mean."""
    armed = [attack for attack in attacks if attack.damage.parts]
    if named := mentioned((attack.name for attack in armed), text):
        return [attack for attack in armed if attack.name in named]
    if "melee" in text:
        return [attack for attack in armed if attack.reach != "ranged"]
    return [attack for attack in armed if attack.reach != "melee"] if "ranged" in text else armed


def _with_trait(attack: Attack, trait: Passage) -> Attack:
    source, text = without_notes(trait.name), trait.text.lower()
    needs = _needs(source, text)
    extra = _EXTRA.search(before_save(text))
    if extra and (damage := read_damage(extra[1], [])):
        # Extra damage with no type of its own has the weapon's.
        parts = tuple(Part(part.dice, part.type or attack.damage.parts[0].type) for part in damage.parts)
        once = bool(_ONCE.search(f"{trait.name.lower()} {text}"))
        added = ExtraDamage(Damage(parts, attack.damage.qualities), needs, source, once)
        attack = replace(attack, extras=(*attack.extras, added))
    if _OWN_HIT.search(text) and not attack.rider and (rider := read_rider(trait.text, [])):
        attack = replace(attack, rider=replace(rider, needs=needs, source=source))
    return attack


def _needs(name: str, text: str) -> str:
    """Any other condition than an ally or advantage goes by a word of the trait's name: `charge`, `surprise`."""
    if given := _WORD.search(text):
        return given[1]
    if _ALLY.search(text):
        return "ally"
    if _ADVANTAGE.search(text):
        return "advantage"
    words = [word for word in re.findall(r"[^\W\d]+", name.lower()) if word not in _VAGUE_WORDS]
    return words[-1] if words else "extra"
