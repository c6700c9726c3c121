"""Damage: "Theron hits the skeletons for 17 slashing", "mage -22"."""

from collections.abc import Iterator

from hordekeeper.bestiary import bundled
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.plurals import singular
from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.amounts import is_one_happening, may_be_no_damage, speaks_of_damage
from hordekeeper.language.talk.phrases.blows import (
    take_members_struck,
    take_sides,
    take_strikers,
    take_verb,
)
from hordekeeper.language.talk.phrases.hits import take_halved, take_hits, take_reduced, take_roll_to_hit
from hordekeeper.language.talk.phrases.roles import first_verb, take_roles
from hordekeeper.language.talk.spans import Name, Number, Span
from hordekeeper.language.talk.spelling import command, credit, each, listed, only, prefix
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_A_FEW_FEWER = ("-1", "-2", "-3", "-4")
"""So little is as likely to be a number of the dead as to be damage."""
_MAY_BE_SUFFERED = ("withers", "burns", "freezes", "fries", "cooks", "roasts", "sizzles", "hurts")
_HAZARDS = ("fall damage", "falling", *vocabulary.HAZARDS.split())


@meaning(
    "number",
    allows="""hit, deal, take, lose, attack, shoot, damage, hp, blow, means, weapon, again, plus, total, roll, ally,
        full, stop, up, add, person, but, no save, size""",
)
def damage(clause: Clause) -> Iterator[list[str]]:
    reject(clause.is_about_a_spell)
    verb = take_verb(clause)
    doers, targets = take_sides(clause, verb)
    strikers = take_strikers(clause, doers, targets)
    take_roll_to_hit(clause, targets)
    if verb and verb.means("take") and len(each(targets)) == 1 and not (targets[0].horde or clause.has("half")):
        clause.use(*(word for word in clause.find("saved") if clause.precedes(word, verb)))  # "saves and takes 9"
    struck = take_members_struck(clause, targets)
    is_on_a_horde = not targets or any(name.horde and not name.singular for name in targets)
    clause.doubt_if(clause.has("size", "area") and is_on_a_horde and not struck)  # it would be one hit
    amounts = clause.numbers()
    lessened = take_halved(clause) or take_reduced(clause)
    if not lessened:
        require(amounts and speaks_of_damage(clause, amounts, verb) and is_one_happening(clause, amounts, verb))
    is_dodged = len(targets) == 1 and targets[0].is_character and len(amounts) == 1 and clause.take("uncanny")
    clause.doubt_if(
        any(
            clause.before(name, skipping=("of",)).means("half") and clause.after(name).means("take") for name in targets
        )
    )
    half = "half" if clause.take("half") or is_dodged else ""
    clause.use(*(word for word in clause.find("only") if half))
    clause.use(*(word for word in clause.find("blunder") if clause.after(word).means("scenery")))  # "steps on a nail"
    if not doers and not clause.has("breath"):  # "6 poison from the spores"
        clause.use(*(word for word in clause.find("action") if clause.before(word).means("by")))
    is_halved_for_one = half and len(each(targets)) == 1 and not targets[0].horde
    if is_halved_for_one and not clause.has("take"):  # "he saves for half"
        clause.use(*(word for word in clause.find("saved") if clause.precedes(amounts[-1], word)))
    if is_halved_for_one and clause.before(amounts[0]).means("of"):
        clause.take("saved")  # "saves, so takes half of 26"
    if not any(amount.type for amount in amounts):  # with a type, a resistance would halve it again
        clause.doubt_if(_may_meet_a_defence(clause, targets))
        clause.take("already lessened")
        clause.use(*(word for word in clause.find("stance") if half and word.senses["stance"] == "rage"))
    clause.doubt_if(half and clause.has("no save"))
    hits = lessened or take_hits(clause) * strikers
    clause.doubt_if(hits == ["0"] or may_be_no_damage(clause, amounts, targets))
    reject(any(clause.after(doer).means("take") and clause.after(clause.after(doer)).means("number") for doer in doers))
    reject(doers and targets and _may_be_hurt_too(clause, doers[0], targets[0], amounts))
    is_drained = doers and doers[0].is_character and clause.has("take") and clause.has("hp") and clause.has("by")
    clause.doubt_if(is_drained)  # "the stirges take 5 hit points from Ana"
    stances = _take_recklessness(clause, doers) if targets else []
    words, by, victims = command(*hits, half), credit(doers), each(targets)
    if len(victims) > 1 and len(hits) > 1 and not clause.has("each", "all"):  # "Ana and Bo take 8 and 5"
        clause.sure = False
        if len(hits) == len(victims):
            yield [command("hit", name, hit, half, by) for name, hit in zip(victims, hits, strict=True)]
    if not targets:
        yield from _with_no_target(clause, verb, doers, words)
    elif not verb and not doers and _may_be_the_doer(clause, targets[0], amounts):
        yield [command(words, "by", only(targets))]
        yield [command("hit", only(targets), words)]
    elif len(victims) == 1 and (horde := targets[0].horde):
        for line in _on_a_horde(clause, horde, struck, hits, half):
            yield [*stances, command(prefix(victims[0]), line, by)]
    else:
        spent = [command(prefix(only(doers)), "legendary")] if clause.take("legendary") else []
        yield [*stances, *spent, command("hit", listed(targets), words, by)]


def _may_meet_a_defence(clause: Clause, targets: list[Name]) -> bool:
    """Damage from "a poison dart" has no type, which matters only to one who resists poison."""
    hints = {span.senses["hinted type"] for span in clause.find("hinted type")}
    held = (named.one.defences for name in targets if hints for named in name.who)
    return any(hints & set(each.types) for own in held for each in (*own.immune, *own.resistant, *own.vulnerable))


def _may_be_hurt_too(clause: Clause, doer: Name, target: Name, amounts: list[Number]) -> bool:
    """In `ana 9, orcs 12` and "Ana gets 9, and 12 on the orcs" the first amount is her own."""
    first = clause.after(doer, skipping=("get", "colon"))
    if first is not amounts[0] or clause.after(first).means("blow") or first.text.isalpha() or not amounts[1:]:
        return False
    return clause.precedes(first, target) and (clause.precedes(target, amounts[-1]) or clause.after(doer).means("get"))


def _take_recklessness(clause: Clause, doers: list[Name]) -> list[str]:
    """As in "Bo recklessly hits the ogre for 12"."""
    words = [word for word in clause.find("stance") if word.senses["stance"] == "reckless"]
    if not (words and doers and doers[0].is_character):
        return []
    clause.use(*words)
    return [] if doers[0].one.has("reckless") else [f"reckless {only(doers)}"]


def _with_no_target(clause: Clause, verb: Span | None, doers: list[Name], hits: str) -> Iterator[list[str]]:
    """The horde in focus, if only a friend of the party is named."""
    if verb and doers and not verb.is_present_tense and not verb.means("deal"):  # "Theron hit for 12"
        yield [command("hit", listed(doers), hits)]
        if clause.after(verb).text.startswith("by"):
            return
    if verb and doers and verb.text.lower().startswith("catch"):  # "Ana catches a spear for 7"
        clause.take("thing")
        yield [command("hit", listed(doers), hits)]
        is_the_damage = isinstance(caught := clause.after(verb), Number) and caught.type
        if (is_the_damage or clause.has("means", "blow", "thing")) and not clause.has("with"):
            return
    if verb and doers and verb.reads(*_MAY_BE_SUFFERED) and clause.after(verb).means("for"):
        yield [command("hit", listed(doers), hits)]
        if not doers[0].one.ally:  # "the mummy burns for 18"
            return
    is_an_order = clause.spans[0].means("take", "lose") and clause.spans[0].is_plain_form
    clause.doubt_if(clause.has("take", "lose") and (clause.fight.acting or not is_an_order))
    clause.doubt_if(verb and (verb.reads(*_MAY_BE_SUFFERED) or clause.before(verb).means("effect")))
    clause.doubt_if(verb and verb.reads("hits") and clause.after(verb).means("means"))  # "hits the rocks"
    clause.doubt_if(clause.has("scenery") or not all(doer.one.ally for doer in doers))
    clause.assumes = True
    yield [command(hits, credit(doers))]


def _may_be_the_doer(clause: Clause, name: Name, amounts: list[Number]) -> bool:
    """`Theron 12` is damage to him, unless it is his turn, has a colon, or names his weapon."""
    is_alone = len(name.who) == 1 and not any(span.means("name") for span in clause.spans if span is not name)
    if not is_alone or not name.is_character or amounts[0].sign or clause.before(name).means("to"):
        return False
    if len(clause.spans) == 2 and name.reads(name.one.name.lower()):
        spells = (spell.lower().rpartition(" ")[2] for spell in bundled.area_spells(clause.fight.edition))
        if any(word.startswith(name.text.lower()) for word in (*DAMAGE_TYPES, *spells)):
            return True  # `thorn 5` may be a wall of thorns, and `rad 5` radiant damage
    is_armed = clause.has("crit") or any(not word.reads(*_HAZARDS) for word in clause.find("means"))
    return clause.fight.turns.current == name.one.id or clause.after(name).reads(":") or is_armed


def _on_a_horde(clause: Clause, horde: Horde, struck: int, hits: list[str], half: str) -> Iterator[str]:
    """Hits on the horde as a whole, or one on each of several members."""
    first = clause.spans[0]
    if isinstance(first, Number) and first.sign and len(clause.spans) == 2:  # `-3 kobolds`, as `+3 kobolds` adds 3
        yield f"kill {first.figure}"
        if first.figure == "1" and clause.spans[1].reads(singular(horde.name).lower()):
            return
    if len(clause.spans) == 2 and clause.spans[1].text in _A_FEW_FEWER and horde.members is None:  # `kobolds -3`
        yield f"kill {hits[0]}"
    may_be_each = not struck and horde.count > 1 and len(hits) == 1 and clause.has("each", "all")
    if horde.count != 2 and any(span.reads("both") for span in clause.spans):  # "lands both on the orcs"
        clause.doubt_if(may_be_each)
        may_be_each = False
    if struck > 1 or may_be_each:
        reject(half or len(hits) > 1)
        yield f"area x{struck or horde.count} {hits[0]} nosave"
    if struck <= 1 and not (may_be_each and (clause.has("each") or horde.members)):
        yield command(*hits, half)


@meaning("effect", "number", "name", allows="begin, hit, damage, means, weapon")
def knocks_down(clause: Clause) -> Iterator[list[str]]:
    """As in "the wolf drags Ana to the ground for 6". Nobody lies prone for a set time."""
    verb, amount = first_verb(clause, "begin", "effect"), clause.numbers()[0]
    require(clause.take_value("effect") == "prone" and not amount.sign)
    require(clause.before(amount).means("for") or clause.after(amount).means("damage"))
    doers, targets = take_roles(clause, verb)
    require(doers and targets and not targets[0].horde and doers[0].is_enemy_of(targets[0]))
    require(verb and clause.after(verb) is targets[0])
    clause.use(amount)
    yield [command("hit", only(targets), amount.figure, amount.type, credit(doers)), f"prone {only(targets)}"]


@meaning("effect", "number", "name", allows="begin, damage")
def damage_knocks_down(clause: Clause) -> Iterator[list[str]]:
    """As in "9 bludgeoning knocks Ana prone"."""
    amount, target = clause.numbers()[0], clause.take_names()
    verb = clause.after(amount, skipping=("damage",))
    require(amount is clause.spans[0] and (amount.type or clause.has("damage")) and not amount.sign)
    require(clause.take_value("effect") == "prone" and clause.after(verb) is target[0] and not target[0].horde)
    clause.use(amount)
    yield [command("hit", only(target), amount.figure, amount.type), f"prone {only(target)}"]


@meaning("each, no save", "number", "name", allows="hit, deal, take, damage, means, no save")
def on_several_hordes(clause: Clause) -> Iterator[list[str]]:
    """As in "4 orcs and 3 wolves take 16 each"."""
    names = clause.take_names()
    hordes = [name for name in names if name.horde]
    require(names[1:] and hordes and all(map(clause.count_of, hordes)))
    caught = [f"{only([name])} x{clause.take_count(name)}" if name.horde else listed([name]) for name in names]
    amounts = clause.numbers()
    require(len(amounts) == 1 and not amounts[0].sign and clause.precedes(names[-1], amounts[0]))
    require(all(span.means("name", "number", "and", "of") for span in clause.between(names[0], names[-1])))
    reject(clause.after(names[-1], skipping=("each",)).means("hit", "deal"))
    require(clause.has("take", "hit", "deal", "damage") or amounts[0].type)
    clause.use(*amounts)
    yield [command("area", amounts[0].figure, amounts[0].type, "nosave on", ", ".join(caught))]
