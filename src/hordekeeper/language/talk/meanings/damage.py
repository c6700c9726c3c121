"""Damage: "Theron hits the skeletons for 17 slashing", "mage -22"."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.roles import first_verb, take_roles
from hordekeeper.language.talk.spelling import after, command, each, listed, only, prefix
from hordekeeper.language.talk.things import Name, Number, Thing
from hordekeeper.rules import limits

_VERBS = ("hit", "deal", "attack", "shoot", "crit", "action")
_RECEIVING = ("take", "lose", "down")
_TERSE = ("name", "number", "times", "to", "by", "for", "and", "colon", "plus", "each", "all", "quality", "half")
"""All that a line such as `vex > mage 9, 12` holds."""
_REPEATS = {"once": 1, "twice": 2, "thrice": 3}


@meaning(
    "number",
    allows="""hit, deal, take, lose, down, attack, shoot, damage, hp, blow, means, action, scenery, again, plus, all,
        each, total, roll, use, hostile, ally, full""",
)
def damage(clause: Clause) -> Iterator[list[str]]:
    receiving = first_verb(clause, *_RECEIVING)
    verb = first_verb(clause, *_VERBS) or _unknown_verb(clause)
    if receiving and (not verb or clause.place(receiving) < clause.place(verb)):
        verb = receiving
    doers, targets = take_roles(clause, verb, receives=verb is receiving)
    require(not any(clause.count_of(doer) for doer in doers if _is_led_by_count(clause, doer)))
    struck = _members_struck(clause, targets)
    amounts = clause.numbers()
    require(amounts and _speaks_of_damage(clause, amounts, verb, doers))
    hits = take_hits(clause)
    hits = " ".join([hits] * struck)
    half = "half" if clause.take("half") else ""
    by = after("by", only(doers[:1] if len(each(doers)) == 1 else doers))
    if verb and verb is not receiving and doers and not targets and not verb.text.lower().endswith("s"):
        clause.sure = clause.sure and verb.means("deal")  # "Theron hit for 12"
        if not clause.sure:
            yield [command("hit", listed(doers), hits, half)]
    if not verb and not doers and _may_be_the_doer(clause, targets, amounts):
        yield [command(hits, half, "by", listed(targets))]
    if len(targets) == 1 and (horde := targets[0].horde):
        if horde.count > 1 and clause.has("each", "all") and struck == 1 and len(amounts) == 1:
            yield [command(prefix(listed(targets)), f"area x{horde.count}", hits, "nosave", by)]
        yield [command(prefix(listed(targets)), hits, half, by)]
    else:
        require(
            targets or (not clause.has("take", "lose", "down") and not any(one.sign for one in amounts)) or not doers
        )
        clause.sure = clause.sure and bool(targets or _is_the_horde_meant(clause, doers, verb is receiving))
        yield [command("hit" if targets else "", listed(targets), hits, half, by)]


def _is_led_by_count(clause: Clause, doer: Name) -> bool:
    """ "8 zombies hit Theron for 12" does not say whether that is each."""
    return clause.place(doer) > 0 and clause.place(doer) == 1


def _is_the_horde_meant(clause: Clause, doers: list[Name], receives: bool) -> bool:
    return not (receives and clause.fight.acting) and all(doer.one.ally for doer in doers)


def _unknown_verb(clause: Clause) -> Thing | None:
    """In "Brak eviscerates the ogre for 12 damage" the word between two enemies can only be a blow."""
    for thing in clause.find("unknown"):
        doer, target = clause.before(thing), clause.after(thing)
        if isinstance(doer, Name) and isinstance(target, Name) and doer.one.ally != target.one.ally:
            is_damage = clause.has("damage") or any(number.type for number in clause.numbers())
            if is_damage and thing.text.endswith(("s", "ed")) and clause.after(target).means("for"):
                clause.use(thing)
                return thing
    return None


def _members_struck(clause: Clause, targets: list[Name]) -> int:
    """How many of a horde take the damage: "3 zombies take 12 each", "hits one of the zombies"."""
    for target in targets:
        if not (count := clause.count_of(target)) or count.means("times"):
            continue
        if len(clause.numbers()) == 1:  # `theron 17 skels`, but "Theron hits 3 zombies" gives no damage
            is_led = clause.before(count).means("name", "damage") and not clause.after(count).means("of")
            clause.sure = clause.sure and is_led
        elif clause.before(count).means("number", "and", "plus"):
            continue
        else:
            require(len(targets) == 1 and 0 < int(count.figure) <= limits.ATTACKS.most)
            clause.use(count)
            clause.sure = clause.sure and (count.figure == "1" or clause.has("each") or len(clause.numbers()) > 1)
            return int(count.figure) if len(clause.numbers()) == 1 else 1
    return 1


def _speaks_of_damage(clause: Clause, amounts: list[Number], verb: Thing | None, doers: list[Name]) -> bool:
    if any(clause.before(amount).means("to") and not clause.before(amount).means("name") for amount in amounts):
        return False  # "down to 31"
    if amounts[0].sign == "+" or clause.before(amounts[0]).means("plus"):
        return False
    if clause.has("damage") or any(amount.type for amount in amounts):
        return True
    if clause.has("roll", "full", "use"):
        return False
    if amounts[0].sign == "-":
        return True
    if verb is None:
        return all(thing.means(*_TERSE, "means", "action", "unknown") for thing in clause.things)
    if verb.means("attack", "shoot") and not verb.means("hit"):  # "attacks Theron 8" gives a count, or a roll to hit
        return any(clause.before(amount).means("for") for amount in amounts)
    if verb.means("down") and not verb.means("take", "lose"):
        return clause.has("hp")
    return not clause.has("blow") or verb.means("hit", "deal", "take") or bool(doers)


def _may_be_the_doer(clause: Clause, targets: list[Name], amounts: list[Number]) -> bool:
    """`Theron 12` is a blow to him, unless it is his turn, has a colon, or names his weapon."""
    if len(targets) != 1 or not isinstance(one := targets[0].one, Character) or len(targets[0].who) > 1:
        return False
    if amounts[0].sign or clause.before(targets[0]).means("to"):
        return False
    if len(clause.things) == 2 and any(word.startswith(one.name.lower()) for word in _spell_words(clause)):
        clause.sure = False  # `thorn 5` may be a wall of thorns
    is_acting = clause.fight.turns.current == one.id
    return is_acting or clause.after(targets[0]).text == ":" or clause.has("means")


def _spell_words(clause: Clause) -> Iterator[str]:
    return (word for term in spell_terms(clause.fight.edition) for word in term.spelling.split())


def take_hits(clause: Clause) -> str:
    """The clause's amounts as the hits of a short command: `9 12`, `11 slashing + 9 radiant`."""
    repeats, is_one_hit = _take_repeats(clause)
    total = _take_total(clause)
    amounts = clause.numbers()
    require(amounts and "-" not in [amount.sign for amount in amounts[1:] if not amounts[0].sign])
    clause.use(*amounts)
    loose_type = _take_loose_type(clause, amounts)
    qualities = [thing.senses["quality"] for thing in clause.take("quality")]
    if clause.take("crit"):
        qualities.append("crit")
    hits: list[list[str]] = []
    for previous, amount in zip([None, *amounts], amounts, strict=False):
        part = command(amount.figure, amount.type or loose_type)
        if previous and (is_one_hit or _is_same_hit(clause, previous, amount, repeats)):
            hits[-1].append(part)
        else:
            hits.append([part])
    if total is not None:
        require(all(amount.figure.isdigit() for amount in amounts))
        require(sum(int(amount.figure) for amount in amounts) == total)
    if repeats > 1 and len(hits) == 1 and not clause.has("total"):
        require(repeats <= limits.ATTACKS.most)
        clause.sure = clause.sure and (clause.has("each", "times") or clause.before(amounts[0]).means("of"))
        hits *= repeats
    require(repeats <= 1 or len(hits) == repeats or clause.has("total"))
    return " ".join(command(" + ".join(parts), *qualities) for parts in hits)


def _take_repeats(clause: Clause) -> tuple[int, bool]:
    """How many hits the clause says there are (0 if it does not), and whether that is expressly one."""
    said = [_REPEATS[sense] for sense in _REPEATS if clause.take(sense)]
    if times := clause.take_figure("times"):
        said.append(int(times))
    numbers = clause.numbers()
    for number in numbers if len(numbers) > 1 else ():
        if number.plain and clause.after(number).means("blow"):
            clause.use(number)
            said.append(int(number.figure))
    if len(said) > 1 and set(said) == {1}:  # "once for 9 and once for 12"
        return len(said), False
    require(len(said) <= 1 and 0 not in said)
    return sum(said), said == [1]


def _take_total(clause: Clause) -> int | None:
    """The 27 of "12 and 15, 27 in all", which is checked and not dealt again."""
    numbers = clause.numbers()
    if len(numbers) < 3 or not clause.has("total") or not numbers[-1].figure.isdigit():
        return None
    clause.use(numbers[-1])
    return int(numbers[-1].figure)


def _take_loose_type(clause: Clause, amounts: list[Number]) -> str:
    """A type that stands apart from its number: "fire damage to Mira, 13"."""
    nouns = [thing for thing in clause.find("type") if not thing.text.lower().endswith(("es", "ed", "ns"))]
    if all(amount.type for amount in amounts):
        return ""
    types = {thing.senses["type"] for thing in nouns}
    require(len(types) <= 1)
    clause.use(*nouns)
    return "".join(types)


def _is_same_hit(clause: Clause, previous: Number, amount: Number, repeats: int) -> bool:
    between = clause.things[clause.place(previous) + 1 : clause.place(amount)]
    if amount.sign == "+" or any(thing.means("plus") for thing in between):
        return True
    differs = bool(previous.type and amount.type) and previous.type != amount.type
    return (
        differs
        and not repeats
        and not any(thing.means("again", "hit") for thing in between if not thing.means("damage"))
    )
