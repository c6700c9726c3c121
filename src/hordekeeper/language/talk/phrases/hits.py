"""Amounts of damage: how many hits they make, and of what types."""

from itertools import pairwise

from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.spans import NOTHING, Name, Number, holds
from hordekeeper.language.talk.spelling import command
from hordekeeper.rules import limits

_JOINING = ("and", "plus", "again", "stop")
_DARTS = ("darts", "rays", "beams", "missiles", "bolts", "blasts")
_COUNTED = ("spell name", "means", "weapon", "thing", "name", "attack", "hit")
_EXPLAINING = ("by", "with", "half", "get", "to", "catch")
"""After a second number, these may say that it is part of the first: "14, 6 from sneak attack"."""
_MOST_HITS = 9
HIGHEST_ROLL = 40
_REPEATS = {"once": 1, "twice": 2, "thrice": 3}


def take_roll_to_hit(clause: Clause, targets: list[Name]) -> None:
    """The 19 of "19 to hit, 12 damage" and "rolls a 19 and deals 12". It is checked against the target's AC."""
    numbers = clause.numbers()
    rolls = [number for number in numbers if number.plain and _is_a_roll_to_hit(clause, number)]
    if len(rolls) != 1 or len(numbers) < 2 or len(targets) != 1:
        return
    require(int(rolls[0].figure) <= HIGHEST_ROLL)
    clause.use(rolls[0])
    clause.take("to hit", "natural", "if it hits")
    ac, is_natural = targets[0].one.ac, clause.has("natural")
    clause.doubt_unless(rolls[0].figure == "20" if is_natural else ac and int(rolls[0].figure) >= ac)


def _is_a_roll_to_hit(clause: Clause, number: Number) -> bool:
    lead, following = clause.before(number), clause.after(number)
    if following.means("to hit") or lead.means("natural"):
        return True
    if following.reads("hit", "hits") and int(number.figure) > _MOST_HITS and not clause.has("each", "total"):
        return True  # "22 hits, 12 damage"
    later = clause.spans[clause.place(number) + 1 :]
    is_rolled = lead.means("with", "roll") and not following.means("damage", "blow", "means", "weapon", "number", "of")
    is_listed = following.means("and", "plus") and clause.after(following).means("number")
    return is_rolled and not is_listed and holds(later, "for", "deal", "damage")


def take_halved(clause: Clause) -> list[str]:
    """The 13 of "27, halved to 13". It has no type, so that no resistance halves it again."""
    numbers = clause.numbers()
    halves = [span for span in clause.spans if span.means("half", "uncanny", "only", "resist")]
    halves = [half for half in halves if not clause.after(clause.after(half)).reads("hit")]  # "only 3 hit"
    if len(numbers) < 2 or not any(clause.precedes(half, numbers[-1]) for half in halves):
        return []
    halves += [span for span in clause.find("stance") if span.senses["stance"] == "rage"]
    require(_sum(numbers[:-1]) // 2 == _sum(numbers[-1:]))
    clause.use(*numbers, *halves)
    return [numbers[-1].figure]


def take_reduced(clause: Clause) -> list[str]:
    """The 4 that is left by "15, but she deflects 11", or by "15, reduced to 4"."""
    numbers, cues = clause.numbers(), clause.find("lessen")
    if len(numbers) != 2 or len(cues) != 1 or cues[0] not in clause.between(*numbers):
        return []
    require(not numbers[1].sign and not numbers[1].type and _sum(numbers[1:]) < _sum(numbers[:1]))
    clause.use(*numbers, *cues, *clause.find("it"))
    is_what_is_left = clause.before(numbers[1]).means("to")
    return [numbers[1].figure if is_what_is_left else str(_sum(numbers[:1]) - _sum(numbers[1:]))]


def take_hits(clause: Clause) -> list[str]:
    """Each hit as a short command spells it: `9`, `11 slashing + 9 radiant`."""
    repeats = _take_repeats(clause)
    total = _take_total(clause)
    amounts = clause.numbers()
    require(amounts and (amounts[0].sign == "-" or all(amount.sign != "-" for amount in amounts)))
    reject(any(_is_a_count(clause, amount) for amount in amounts))
    clause.doubt_if(any(_may_be_no_number(clause, amount) for amount in amounts))
    clause.use(*amounts)
    require(total is None or _sum(amounts) == total)
    loose_type = _take_loose_type(clause, amounts)
    qualities = [span.senses["quality"] for span in clause.take("quality")]
    if clause.take("crit"):
        qualities.append("crit")
    figures = [int(amount.figure) for amount in amounts if amount.figure.isdigit()]
    clause.doubt_if(len(figures) > 2 and sum(figures[:-1]) == figures[-1] and not repeats)  # "9 and 3, so 12"
    clause.doubt_if(amounts[1:] and _may_restate(clause, amounts))
    groups = [[amounts[0]]]
    for previous, amount in pairwise(amounts):
        require(_are_listed(clause, previous, amount))
        if _is_same_hit(clause, previous, amount, repeats, len(amounts)):
            groups[-1].append(amount)
        else:
            groups.append([amount])
    if repeats and len(groups) == 1 and not clause.has("total"):
        # "Twice for 9" may be 9 in all.
        is_each = repeats == 1 or clause.has("each", "times") or clause.before(amounts[0]).means("of")
        clause.doubt_unless(is_each)
        groups *= repeats
    require(repeats in (None, len(groups)) or len(amounts) == 1)  # "twice, for 21 in all"
    parts = ([command(amount.figure, amount.type or loose_type) for amount in group] for group in groups)
    return [command(" + ".join(hit), *qualities) for hit in parts]


def _may_restate(clause: Clause, amounts: list[Number]) -> bool:
    """Whether one number may be the dice, the half, the roll to hit or a part of another."""
    are_dice = [not amount.figure.isdigit() for amount in amounts]
    if any(are_dice):
        return not all(are_dice) and not clause.has("plus", "gain")
    first, last = amounts[0], amounts[-1]
    is_halved = clause.has("already lessened") or (clause.has("crit") and _sum([last]) == 2 * _sum([first]))
    is_a_part = holds(clause.between(first, last), "restating", "total") or clause.after(last).means("be")
    is_explained = clause.before(last).means("comma") and not last.type and clause.after(last).means(*_EXPLAINING)
    is_explained = is_explained and not holds(clause.spans[clause.place(last) :], "name")
    is_a_fraction = len(amounts) == 2 and clause.after(first).reads("/") and clause.holds_only("name", "number", "and")
    is_another = any(word.reads("another") and clause.after(word).means("name", "take") for word in clause.spans)
    is_a_part = is_a_part or is_another or is_a_fraction or (is_explained and len(amounts) == 2)
    is_only_the_last = clause.after(last).means("damage") or clause.before(last).means("for")
    is_a_roll = (
        first.plain and clause.before(first).means("comma") and clause.after(first).means("comma") and is_only_the_last
    )
    return is_halved or is_a_part or (is_a_roll and len(amounts) == 2 and not clause.has("twice"))


def _may_be_no_number(clause: Clause, amount: Number) -> bool:
    """As in "a big one" and "a couple of whacks"."""
    is_vague = amount.text.lower().partition(" ")[0] in ("one", *vocabulary.AMOUNTS)
    is_an_amount = clause.before(amount).means("for", "take", "deal") and not clause.after(amount).means("blow")
    return is_vague and int(amount.figure) <= 2 and not (is_an_amount or clause.after(amount).means("damage"))


def _is_a_count(clause: Clause, number: Number) -> bool:
    """Whether a number counts blows or strikers, and is no amount."""
    lead, following = clause.before(number), clause.after(number)
    noun = clause.after(number, skipping=("colour", "again"))
    if number.text.isalpha() and noun.means(*_COUNTED) and not noun.means("damage"):  # "one fire bolt"
        is_more_damage = following.means("again") and noun.means("name")
        is_added = lead.means("plus", "and") and number is not clause.numbers()[0]
        return not (is_more_damage or is_added or lead.means("for", "take", "deal"))
    if not number.plain:
        return False
    is_part = following.means("of") and not clause.after(following).means("damage", "hp")  # "two of them"
    is_all = lead.means("all") and (following is not NOTHING or number.text.isalpha())  # "all three"
    return is_part or is_all or following.reads("others") or (not lead.means("for") and _leads_a_blow(clause, number))


def _leads_a_blow(clause: Clause, number: Number) -> bool:
    """As in "3 times", "6 bites on Ana", "4 bite Ana" and "8 use spears"."""
    word = clause.after(number, skipping=("again",))
    following = clause.after(word)
    are_weapons = word.means("weapon") and word.is_present_tense and following.means("to")
    is_a_verb = word.means("hit", "weapon", "take") and not word.means("damage") and following.means("name")
    return (
        word.means("blow")
        or word.reads("use")
        or are_weapons
        or (is_a_verb and not clause.before(number).means("name"))
    )


def _take_repeats(clause: Clause) -> int | None:
    """How many hits the clause says that there are: "twice", "with three arrows", "one for 9 and one for 12"."""
    said = [count for sense, count in _REPEATS.items() for _ in clause.take(sense)]
    between = clause.between(clause.numbers()[0], clause.numbers()[-1]) if clause.numbers() else ()
    clause.doubt_if(holds(between, "twice", "thrice"))  # "for 8 twice, and then 11"
    ordinals = clause.take("ordinal")  # "the first for 9 and the second for 12"
    require(all(clause.after(ordinal).means("for", "deal", "blow", "person") for ordinal in ordinals))
    # As in "then hits the third one".
    reject(any(clause.before(ordinal).means("hit", "to") and " " in ordinal.text for ordinal in ordinals))
    if times := clause.take_figure("times"):
        reject(clause.has("total"))
        amounts = [int(number.figure) for number in clause.numbers() if number.figure.isdigit()]
        # `2 x 9` is more likely two nines.
        clause.doubt_if(int(times) > max(amounts, default=0) or int(times) > _MOST_HITS)
        said.append(int(times))
    numbers = clause.numbers()
    for number in numbers if len(numbers) > 1 else ():
        if number.plain and _counts_hits(clause, number):
            clause.use(number, *(word for word in clause.find("only") if clause.after(word) is number))
            said.append(int(number.figure))
    totals = {count for count in said if count != 1}
    require(len(totals) <= 1 and all(0 < count <= limits.ATTACKS.most for count in said))
    if totals:
        require(said.count(1) <= max(totals))
        return max(totals)
    return None if clause.has("ordinal") or (said and clause.has("again")) else len(said) or None


def counts_darts(clause: Clause, number: Number) -> bool:
    """As in "2 scorching rays" and "all three darts"."""
    noun = clause.after(number, skipping=("of", "name"))
    if noun.means("spell name") and clause.after(noun).means("blow"):  # "two eldritch blast beams"
        noun = clause.after(noun)
    is_plural = noun.means("blow", "spell name") and noun.text.lower().endswith(_DARTS)
    return number.plain and is_plural and not clause.before(number).means("for")


def _counts_hits(clause: Clause, number: Number) -> bool:
    if clause.before(number).means("for", "weapon"):  # `beak 10 talons 14`
        return False
    following = clause.after(number)
    others = [other for other in clause.numbers() if other is not number]
    if counts_darts(clause, number) and len(others) >= int(number.figure):
        return True
    is_spelled_out = number.text.isalpha() and (following.means("to") or not any(one.text.isalpha() for one in others))
    is_a_count = int(number.figure) > 1 or following.means("spell name", "of")
    if is_spelled_out and is_a_count and len(others) == int(number.figure) and number is clause.numbers()[0]:
        return not following.means("and", "damage", "plus")  # "puts two in the ogre, 13 and 16"
    following = clause.after(number, skipping=("colour", "type"))
    if number.figure == "1" and following.means("for", "deal", "means", "weapon"):
        return True
    if number.reads("one") and following.means("hit", "attack") and not following.means("damage"):  # "one big swipe"
        return True
    if following.means("means", "weapon") and clause.after(following).means("blow"):  # "two mace hits"
        return int(number.figure) <= _MOST_HITS and clause.after(following).is_present_tense
    noun = clause.after(
        number, skipping=("again", "colour", "scenery", "type", *(("of", "name") if following.means("of") else ()))
    )
    is_plural = noun.means("means", "weapon", "spell name") and noun.text.endswith("s")
    return (
        noun.means("blow")
        or (is_plural and not noun.means("spell name"))
        or (is_plural and len(clause.numbers()) > int(number.figure))
    )


def _take_total(clause: Clause) -> int | None:
    """The 27 of "12 and 15, 27 in all", which is checked and not dealt again."""
    numbers = clause.numbers()
    if len(numbers) < 3 or not (clause.has("total") or _opens_with_its_sum(numbers)):
        return None
    total = max(numbers, key=lambda number: _sum([number]))
    clause.use(total)
    return _sum([total])


def _opens_with_its_sum(numbers: list[Number]) -> bool:
    """As in "30, 12 slashing and 18 radiant"."""
    first, *parts = numbers
    are_typed = first.plain and all(part.type and part.figure.isdigit() for part in parts)
    return are_typed and int(first.figure) == _sum(parts)


def _sum(numbers: list[Number]) -> int:
    require(all(number.figure.isdigit() for number in numbers))
    return sum(int(number.figure) for number in numbers)


def _take_loose_type(clause: Clause, amounts: list[Number]) -> str:
    """A type that stands apart from its number: "fire damage to Mira, 13"; or that of "9 fire, then 5"."""
    nouns = [span for span in clause.find("type") if span.is_plain_form and not span.reads("light")]
    types = {span.senses["type"] for span in nouns}
    typed = {amount.type for amount in amounts if amount.type}
    if all(amount.type for amount in amounts):
        clause.use(*(span for span in nouns if span.senses["type"] in typed))
        return ""
    require(len(types) <= 1)
    verbs = [verb for verb in clause.spans if verb.means("type") and not verb.is_plain_form]  # "slashed for 13"
    clause.doubt_if(typed and not clause.has("plus") and any(verb.senses["type"] not in typed for verb in verbs))
    clause.doubt_if(amounts[1:] and any(noun.reads("flaming") for noun in nouns))  # it may add to the blade's own
    clause.use(*nouns)
    return "".join(types or (typed if len(typed) == 1 and not clause.has("plus") else ()))


def _are_listed(clause: Clause, previous: Number, amount: Number) -> bool:
    """In "hits with a 19 for 12" and "rolls 19 and deals 12", the 19 is a roll to hit."""
    between = clause.spans[clause.place(previous) + 1 : clause.place(amount)]
    is_a_roll = previous.plain and clause.before(previous).means("with", "roll", "natural", "get")
    is_arithmetic = holds(between, "be", "where", "lose", "colon") or clause.after(amount).means("total")
    if is_arithmetic and not holds(between, "hit", "blow", "again", "ordinal", "name"):  # "18 minus 3", "9, 30 total"
        return False
    if clause.before(amount).reads("from"):  # "9 from 30"
        return False
    if previous.sign == "-" and not amount.sign and holds(between, "name"):  # `ana -9, ana hp 31`
        return False
    if is_a_roll and any(span.means("for", "deal", "hit", "damage") for span in (*between, clause.after(amount))):
        return False
    return not any(span.means("for", "deal", "take") for span in between) or any(
        span.means(*_JOINING) for span in between
    )


def _is_same_hit(clause: Clause, previous: Number, amount: Number, repeats: int | None, amounts: int) -> bool:
    if repeats in (1, amounts):
        return repeats == 1
    between = clause.spans[clause.place(previous) + 1 : clause.place(amount)]
    is_apart = holds(between, "name", "and") and (clause.after(amount).means("name") or holds(between, "name"))
    reject(amount.sign == "+" and is_apart)  # `, +10 orcs`
    if amount.sign == "+" or any(span.means("plus") for span in between):
        return True
    differs = bool(previous.type and amount.type) and previous.type != amount.type
    return differs and not any(span.means("hit") and not span.means("damage") for span in between)
