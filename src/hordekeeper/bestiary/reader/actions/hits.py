"""What a hit does: its damage, what it adds on a proviso, its condition, and the save that it calls for."""

import re
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.reader.actions.saves import Call, effect_after, effect_before, find_call, read_save
from hordekeeper.bestiary.reader.clauses import Clause, clauses, condition_given
from hordekeeper.bestiary.reader.damage import added, certain_damage, damage_in, with_options
from hordekeeper.bestiary.reader.phrases import sentences
from hordekeeper.bestiary.reader.provisos import OTHER
from hordekeeper.bestiary.statblock import ExtraDamage, Rider
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import Condition

_ADDS = re.compile(r"\b(?:extra|additional|also|plus)\b")
_OPTIONAL = re.compile(r"\b(?:can|may|instead|chooses?|following|must)\b(?!')")
_NOT_THE_TARGET = re.compile(
    r"\b(?:to escape|to end|an action|its action|repeat|can (?:make|attempt)"
    r"|(?:second|another|other) (?:creature|target))"
)
_CAN_CAUSE = re.compile(r"\bcan (?:cause|choose|force|expend|spend|try|attempt)\b")
_AFTERWARDS = re.compile(r"\b(?:swallowed|engulfed|attached|grappled|restrained|cursed|diseased|infected|ends|dies)\b")


class Effect(Struct, frozen=True):
    damage: Damage
    extras: tuple[ExtraDamage, ...]
    condition: Condition | None
    rider: Rider | None


def read_effect(text: str, doubts: list[str]) -> Effect:
    """`text` is what follows "Hit:"."""
    said = [sentence.lower() for sentence in sentences(text)]
    call = find_call(said)
    rider = None
    if not call:
        on_a_hit = [list(clauses(sentence)) for sentence in said]
    elif call.effect_came_first:
        on_a_hit, saved_against = _parted(call)
        rider = read_save(call, [saved_against, *effect_after(call)], doubts)
    else:
        on_a_hit = [list(clauses(sentence)) for sentence in (*call.earlier, f"{call.before} dc")]
        rider = _rider(call, on_a_hit, doubts)
    first, *later = on_a_hit or [[]]
    damage = certain_damage(first, doubts)
    # "1d8 piercing damage if used with two hands, or 1d6 if thrown"
    if not damage and first and not first[0].later and (damage := damage_in(first[0], doubts)):
        doubts.append(f"its damage depends on more than a hit, and is taken as {damage}")
        first = first[1:]
    later = [sentence for sentence in later if sentence and _is_about_the_hit(sentence)]
    for sentence in later[:2]:
        if sentence[0].is_about_the_target and (more := certain_damage(sentence, doubts)):
            damage = added(damage, more)
    damage = damage or Damage()
    return Effect(damage, _extras(first, later, damage), _condition([first, *later[:2]]), rider)


def _is_about_the_hit(sentence: list[Clause]) -> bool:
    opening = sentence[0]
    if opening.is_about_the_target or (opening.needs and _ADDS.search(opening.text)):
        return True
    # "The balor pulls the target toward itself, and the target has the Prone condition."
    is_plain = opening.is_certain and "the target" in opening.text and not _OPTIONAL.search(opening.text)
    return is_plain and any(clause.is_about_the_target for clause in sentence)


def _parted(call: Call) -> tuple[list[list[Clause]], list[Clause]]:
    """In "4 piercing plus 14 poison, or half as much poison on a save", the save is against the last damage."""
    sentence = effect_before(call)
    amounts = [place for place, clause in enumerate(sentence) if damage_in(clause, [])]
    earlier = [list(clauses(each)) for each in call.earlier if list(clauses(each)) != sentence]
    if not amounts:
        cut = 0
    elif "hal" in call.before + call.after:
        cut = amounts[-1]
    elif any(map(condition_given, sentence[amounts[-1] + 1 :])) or (len(amounts) == 1 and not earlier):
        cut = amounts[-1] + 1  # "4 piercing and poisoned (DC 12 Con negates)"
    else:
        cut = amounts[-1]
    return [*earlier, sentence[:cut]], sentence[cut:]


def _rider(call: Call, on_a_hit: list[list[Clause]], doubts: list[str]) -> Rider | None:
    """None where the save comes later, or is another creature's."""
    own = on_a_hit[-1]
    if not call.before.strip() and call.earlier and "following effect" in call.earlier[-1]:
        own = on_a_hit[-2]
    if not own:  # the whole sentence is a proviso
        return None
    is_later = own[-1].later or clauses(call.after.partition(" or ")[0] or "-")[0].later
    is_aftermath = call.earlier and _AFTERWARDS.search(own[0].text) and not own[0].is_about_the_target
    if is_later or is_aftermath or call.is_the_monsters_own or _NOT_THE_TARGET.search(own[-1].text + call.after[:20]):
        return None
    is_optional = _CAN_CAUSE.search(call.before)
    needs = own[-1].needs or (OTHER if is_optional else None)
    return replace(read_save(call, effect_after(call), doubts), needs=needs)


def _condition(on_a_hit: list[list[Clause]]) -> Condition | None:
    for sentence in on_a_hit:
        for clause in sentence:
            is_sure = clause.is_certain and clause.joint != "or" and not _OPTIONAL.search(clause.text)
            if is_sure and (condition := condition_given(clause)):
                return condition
    return None


def _extras(first: list[Clause], later: list[list[Clause]], usual: Damage) -> tuple[ExtraDamage, ...]:
    extras = []
    for sentence in [first, *later]:
        for clause, is_option in with_options(sentence):
            if not clause.needs or clause.later or not (damage := damage_in(clause, [])):
                continue
            if is_option or "instead" in clause.text:
                more = _difference(damage, usual)
            elif sentence is first or _ADDS.search(clause.text):
                more = _like(damage, usual)
            else:
                continue
            if more:
                extras.append(ExtraDamage(more, clause.needs))
    return tuple(extras)


def _like(extra: Damage, usual: Damage) -> Damage:
    """Extra damage has the weapon's qualities, and its type if it has none of its own."""
    weapon = usual.parts[0].type if usual.parts else None
    return Damage(tuple(Part(part.dice, part.type or weapon) for part in extra.parts), usual.qualities)


def _difference(larger: Damage, usual: Damage) -> Damage | None:
    """What "or 2d8 + 2 if it charged" adds to 1d8 + 2. None unless it is the same dice and more."""
    if not usual.parts or larger.parts[0] in usual.parts:
        return None
    more, less = larger.parts[0], usual.parts[0]
    counts = Counter({sides: count for count, sides in more.dice.pools})
    counts.subtract({sides: count for count, sides in less.dice.pools})
    dice = Dice(more.dice.bonus - less.dice.bonus, tuple((count, sides) for sides, count in counts.items() if count))
    if more.type not in (None, less.type) or min(counts.values(), default=0) < 0 or dice.average <= 0:
        return None
    return Damage((Part(dice, less.type),), usual.qualities)
