"""Damage: "Theron hits the skeletons for 17 slashing", "mage -22"."""

from collections.abc import Iterator

from hordekeeper.bestiary import bundled
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.hits import take_hits
from hordekeeper.language.talk.phrases.roles import first_verb, require_one_list, take_roles
from hordekeeper.language.talk.spelling import command, credit, each, listed, only, prefix
from hordekeeper.language.talk.things import Name, Number, Thing
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_DEALING = ("hit", "deal", "attack", "shoot", "crit", "weapon")
_RECEIVING = ("take", "lose", "down")
_TERSE = ("name", "number", "times", "to", "by", "for", "and", "colon", "plus", "each", "all", "quality", "half",
          "means", "unknown", "again", "total")  # fmt: skip
"""All that a line with no verb, such as `vex > mage 9, 12`, may hold."""


@meaning(
    "number",
    allows="""hit, deal, take, lose, attack, shoot, damage, hp, blow, means, weapon, again, plus, all, each, total,
        roll, use, hostile, ally, full, crowd, stop, up, add, person""",
)
def damage(clause: Clause) -> Iterator[list[str]]:
    verb = first_verb(clause, *_DEALING, *_RECEIVING) or _unknown_verb(clause)
    receives = bool(verb and verb.means(*_RECEIVING) and not (verb.means("hit") and _has_an_object(clause, verb)))
    doers, targets = take_roles(clause, verb, receives=receives)
    require(not any(clause.after(doer).text.startswith("-") and clause.after(doer).means("number") for doer in doers))
    require_one_list(clause, targets)
    # In "the ogre attacks Ana and Bo takes 5 fire" the two names are no list.
    require(
        receives or not clause.has("take") or len(targets) <= 1 or clause.has("each", "all") or len(each(targets)) == 1
    )
    if verb and verb.means("lose") and not targets and clause.place(verb) == 0:  # "take 5 hp from Ana"
        doers, targets = [], doers
        require(not clause.has("damage"))
    require(not any(map(clause.count_of, doers)))  # "8 zombies hit for 12"
    struck = _take_members_struck(clause, targets)
    amounts = clause.numbers()
    require(amounts and _speaks_of_damage(clause, amounts, verb) and _is_one_happening(clause, amounts, verb))
    clause.use(*filter(None, [verb]))
    hits = take_hits(clause)
    half = "half" if clause.take("half") else ""
    words = command(*hits, half)
    by = credit(doers)
    if len(each(targets)) > 1 and len(hits) > 1 and not clause.has("each", "all"):
        clause.sure = False
        if len(hits) == len(each(targets)):  # "Ana and Bo take 8 and 5"
            yield [command("hit", name, hit, half, by) for name, hit in zip(each(targets), hits, strict=True)]
    if not targets:
        yield from _with_no_target(clause, verb, doers, words)
    elif not verb and not doers and _may_be_the_doer(clause, targets[0], amounts):
        yield from ([command(words, "by", only(targets))], [command("hit", only(targets), words)])
    elif struck > 1:
        require(not half)
        yield [command(prefix(only(targets)), f"area x{struck}", words, "nosave", by)]
    elif len(each(targets)) == 1 and (horde := targets[0].horde):
        is_each = horde.count > 1 and clause.has("each", "all") and len(hits) == 1 and not struck
        if amounts[0].sign and list(clause.things) == [
            amounts[0],
            targets[0],
        ]:  # `-3 kobolds`, as `+3 kobolds` adds three
            yield [command(prefix(only(targets)), "kill", amounts[0].figure)]
        if is_each:
            yield [command(prefix(only(targets)), f"area x{horde.count}", words, "nosave", by)]
        if not (is_each and (clause.has("each") or horde.members)):
            yield [command(prefix(only(targets)), words, by)]
    else:
        yield [*_take_legendary(clause, doers), command("hit", listed(targets), words, by)]


def _take_legendary(clause: Clause, doers: list[Name]) -> list[str]:
    return [command(prefix(only(doers)), "legendary")] if clause.take("legendary") else []


def _has_an_object(clause: Clause, verb: Thing) -> bool:
    return clause.after(verb).means("name") and clause.before(verb).means("name")


def _with_no_target(clause: Clause, verb: Thing | None, doers: list[Name], hits: str) -> Iterator[list[str]]:
    """The horde in focus, if only a friend of the party is named."""
    if verb and doers and not verb.is_present_tense and not verb.means("deal"):  # "Theron hit for 12"
        yield [command("hit", listed(doers), hits)]
    is_acting_meant = clause.has("take", "lose") and clause.fight.acting
    clause.doubt_unless(all(doer.one.ally for doer in doers) and not is_acting_meant and not clause.has("scenery"))
    yield [command(hits, credit(doers))]


def _unknown_verb(clause: Clause) -> Thing | None:
    """In "Brak defenestrates the ogre for 12" the word between two enemies can only be a blow."""
    for thing in clause.find("unknown"):
        doer, target = clause.before(thing), clause.after(thing, skipping=("to",))
        are_enemies = isinstance(doer, Name) and isinstance(target, Name) and doer.one.ally != target.one.ally
        if are_enemies and not thing.is_plain_form and clause.after(target).means("for"):
            return thing
    return None


def _take_members_struck(clause: Clause, targets: list[Name]) -> int:
    """How many of a horde take the damage: "3 zombies take 12 each", "hits one of them". 0 if it does not say."""
    for target in targets:
        count = clause.count_of(target)
        if not count or count.means("times") or clause.before(count).means("number", "plus"):
            continue
        if len(clause.numbers()) == 1:  # `theron 17 skels`, but "Theron hits 3 zombies" gives no damage
            clause.doubt_unless(clause.before(count).means("name", "damage") and not clause.after(count).means("of"))
            continue
        require(len(targets) == 1 and int(count.figure))
        clause.use(count)
        if len(clause.numbers()) > 1:  # "hits 2 zombies, for 9 and 12"
            require(int(count.figure) in (1, len(clause.numbers())))
            return 1
        clause.doubt_unless(count.figure == "1" or clause.has("each"))
        return int(count.figure)
    return 0


def _speaks_of_damage(clause: Clause, amounts: list[Number], verb: Thing | None) -> bool:
    first = amounts[0]
    if any(clause.before(amount).means("to") for amount in amounts):  # "down to 31"
        return False
    if first.sign == "+" or clause.before(first).means("plus"):
        return False
    if clause.has("damage") or any(amount.type for amount in amounts):
        return True
    if any(thing.is_plain_form and clause.after(thing) is first for thing in clause.find("type")):
        return True
    if clause.has("roll", "full", "add", "up") and not clause.before(first).means("for"):
        return False
    if first.sign == "-":
        return True
    if verb is None and clause.before(first).text.lower() == "put":  # "put 23 on the dragon"
        return clause.after(first).means("to")
    if verb is None:
        adds_to_a_horde = clause.has("again") and not clause.has("to")  # "10 more zombies"
        is_announced = clause.things[0].means("be") and clause.after(first).means("to")  # "that's 10 to the ogre"
        return all(thing.means(*_TERSE) for thing in clause.things[1 if is_announced else 0 :]) and not adds_to_a_horde
    if verb.means("attack", "shoot") and not verb.means("hit"):  # "attacks Theron 8" gives a count, or a roll to hit
        return any(clause.before(amount).means("for", "deal") for amount in amounts)
    if verb.means("down", "kill", "flee") and not verb.means("hit", "lose"):
        return clause.has("hp") or (verb.text.lower() == "down" and clause.after(verb) is first)
    return True


def _is_one_happening(clause: Clause, amounts: list[Number], verb: Thing | None) -> bool:
    """ "Ana hits the ogre for 9 and takes 5" is two, and so is "the ogre takes 9 and attacks"."""
    later = [thing for thing in clause.things if thing is not verb and clause.before(thing).means("and", "stop")]
    if (
        len(amounts) > 1
        and verb
        and any(
            thing.means("take", "lose") != verb.means("take", "lose")
            for thing in later
            if thing.means(*_DEALING, *_RECEIVING)
        )
    ):
        return False
    trailing = [thing for thing in later if clause.place(thing) > clause.place(amounts[-1])]
    return not any(thing.means(*_DEALING, *_RECEIVING) and not thing.means("means", "crit") for thing in trailing)


def _may_be_the_doer(clause: Clause, name: Name, amounts: list[Number]) -> bool:
    """`Theron 12` is damage to him, unless it is his turn, has a colon, or names his weapon."""
    is_alone = sum(len(thing.who) for thing in clause.things if isinstance(thing, Name)) == 1
    if not is_alone or not name.is_character or amounts[0].sign or clause.before(name).means("to"):
        return False
    typed = name.text.lower()
    rivals = (*DAMAGE_TYPES, *(spell.lower().rpartition(" ")[2] for spell in bundled.area_spells(clause.fight.edition)))
    if len(clause.things) == 2 and typed == name.one.name.lower() and any(word.startswith(typed) for word in rivals):
        return True  # `thorn 5` may be a wall of thorns, and `rad 5` radiant damage
    return clause.fight.turns.current == name.one.id or clause.after(name).text == ":" or clause.has("means")
