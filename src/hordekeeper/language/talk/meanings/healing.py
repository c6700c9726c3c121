"""Healing, temporary hit points and death saves."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import DEATH_SAVES, Character, Horde
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.results import take_result
from hordekeeper.language.talk.phrases.roles import first_verb, marker, require_one_list, take_roles
from hordekeeper.language.talk.spans import Name, Number, Span
from hordekeeper.language.talk.spelling import command, listed, only, spelled

_LOWEST_SUCCESS = 10


@meaning(
    "number",
    "heal, hp, plus, gain, spell name",
    allows="heal, drink, hp, plus, cast, spell, roll, again, damage, up, take, hit, deal, stop, add",
)
def heal(clause: Clause) -> Iterator[list[str]]:
    amounts = clause.numbers()
    require(len(amounts) == 1 and amounts[0].sign != "-" and not clause.before(amounts[0]).means("to"))
    level = clause.take_measure("level") if clause.has("spell name") else ""
    spells = clause.take("spell name")
    require(all(listed_spell(clause.fight.edition, spell.senses["spell name"]).healing for spell in spells))
    require(spells or _speaks_of_healing(clause, amounts[0]))
    reject(clause.has("take") and clause.has("damage"))
    unit = clause.after(amounts[0])
    reject(unit.means("heal") and unit.text.endswith(("potions", "dice", "berries")))
    clause.doubt_if(clause.has("correction") or (isinstance(unit, Name) and unit.horde and not amounts[0].sign))
    may_return = any(name.horde and name.horde.removed for name in clause.names())  # "restore 4 orcs"
    clause.doubt_if(may_return and not clause.has("hp") and any(word.reads("restore") for word in clause.spans))
    clause.use(*(word for word in clause.find("ends") if word.senses["ends"] == "unconscious"))  # "wakes up with 9"
    if clause.has("heal") and clause.has("hp"):
        clause.take("odd verb")
    reject(clause.before(amounts[0]).reads("has") and not clause.has("heal"))
    names = clause.names()
    is_its_source_last = names[1:] and clause.before(names[-1], skipping=("comma",)).means("heal", "spell name")
    clause.doubt_if(is_its_source_last and clause.after(names[0]) is amounts[0])  # `bo +9 (cure wounds, Ana)`
    verb = first_verb(clause, "cast", "use", "heal", "drink", "get", "hit", "up", "spell name")
    targets = _take_helped(clause, spells[0] if spells and verb and verb.means("use") else verb)
    if not spells and not clause.has("heal", "hp"):  # a bare plus before or after a horde is more of them
        reject(clause.has("again") or any(name.horde for name in targets))
    clause.doubt_if(clause.has("again") and not clause.has("hp") and any(name.horde for name in targets))  # "9 more"
    amount = clause.take_figure().removeprefix("+")
    casters = [name for name in names if name not in targets]
    if len(spells) == 1 and casters:  # the spell itself, so that it is counted
        spell = spells[0].senses["spell name"].lower()
        yield [command("cast", spell, amount, level, "on", listed(targets), "by", only(casters))]
    else:
        yield [command("heal", listed(targets), amount)]


def _speaks_of_healing(clause: Clause, amount: Number) -> bool:
    if any(not clause.after(verb).means("heal") for verb in clause.find("hit", "deal")):  # but "does lay on hands"
        return False
    is_signed = amount.sign == "+" or clause.before(amount).means("plus")
    gains = clause.has("hp") and any(not word.means("have", "set") for word in clause.find("get", "add"))
    gains = gains or (
        clause.after(amount).means("hp") and clause.after(clause.after(amount), skipping=("each",)).reads("to", "for")
    )
    return clause.has("heal") or ((is_signed or gains) and not clause.has("damage", "take", "roll"))


@meaning("full", "heal, to, hp", "name", allows="full, heal, hp, up, set")
def heal_fully(clause: Clause) -> Iterator[list[str]]:
    """As in "Theron is back to full"."""
    require(clause.has("heal", "hp") or clause.before(clause.find("full")[0]).means("to"))  # not "full on Ana"
    helped = [named for name in _take_helped(clause, first_verb(clause, "heal")) for named in name.who]
    most = [named.one.block.hp if isinstance(named.one, Horde) else named.one.max_hp for named in helped]
    require(all(most))
    yield [f"heal {spelled(named)} {hp}" for named, hp in zip(helped, most, strict=True)]


@meaning("temp", "number", allows="temp, hp, plus, cast, spell, set, begin, again, drink")
def temp(clause: Clause) -> Iterator[list[str]]:
    for word in clause.take("spell name"):  # it only tells where an amount that is already rolled came from
        spell = listed_spell(clause.fight.edition, word.senses["spell name"])
        require(spell.temp_hp or not clause.has("and") or (len(clause.names()) == 1 and not word.means("effect")))
        clause.take_measure("level")
    sources = (word for word in clause.find("unknown") if not word.means("slip", "odd verb") and word.text.islower())
    clause.use(*(word for word in sources if clause.before(word).means("name")))  # `ana agathys 20 thp`
    amount = clause.take_figure()
    reject(
        amount.startswith("-") or any(clause.before(word).means("by") for word in clause.spans if word.means("temp"))
    )
    reject(any(clause.after(word).means("number") for word in clause.find("use")))  # "uses 3 temp hp"
    if len(clause.names()) == 1:  # "Ana's amulet gives her 8"
        clause.take("it", "her")
    targets = _take_helped(clause, first_verb(clause, "cast", "use", "get"))
    if clause.take("left"):  # `temp` would keep the higher
        yield [f"set {only(targets)} temp {amount}"]
        return
    yield [command("temp", listed(targets), amount.removeprefix("+"))]


def _take_helped(clause: Clause, verb: Span | None) -> list[Name]:
    """Those after the verb; or else its subjects, as in "Theron heals 12"."""
    doers, targets = take_roles(clause, verb)
    if doers and targets:
        only(doers)
        clause.doubt_if(doers[0].is_enemy_of(targets[0]))
        if clause.has("self") and clause.has("and"):  # "Mira heals herself and Vex"
            return doers + targets
    if not targets:
        clause.doubt_if(verb and clause.after(verb).means("all", "each") and not doers[1:])  # "Bo heals all for 5"
        reject(any(marker(clause, doer).means("by") for doer in doers))
        clause.doubt_if(any(clause.before(thing).means("to") for thing in clause.find("thing")))  # on someone unknown
        is_cast = verb is not None and verb.means("cast", "spell name")
        clause.doubt_if(is_cast and not clause.has("self", "get", "heal", "temp"))  # on whom?
    clause.assumes = not (targets or doers)
    require_one_list(clause, targets or doers)
    reject(any(span.reads("between", "among") for span in clause.spans))  # it does not say how much each gets
    return targets or doers


@meaning(
    "death save, stable", "name", allows="death save, roll, natural, save, again, cast, take, spell, begin, only, means"
)
def death_save(clause: Clause) -> Iterator[list[str]]:
    reject(len(clause.names()) == 2 and clause.has("spell name"))  # that is cast, and counted
    dying = [name for name in clause.names() if isinstance(name.one, Character) and name.one.hp == 0]
    if clause.has("stable") and len(dying) == 1 and len(clause.names()) == 2:  # the other one can only be helping
        doers, targets = [name for name in clause.take_names() if name not in dying], dying
    else:
        doers, targets = take_roles(clause, first_verb(clause, "stable"))
    require(all(name.is_character for name in targets or doers))
    who = only(targets or doers)
    only(doers)
    clause.doubt_if(any(word.reads("stabs", "stabbed") for word in clause.find("stable")))
    if clause.take("stable"):
        clause.take("heal", "saved")  # "the Medicine check works, they patch her up"
        yield [f"death {who} stable"]
        return
    reject(any(clause.before(number).means("take") for number in clause.numbers()))  # "takes 8 and fails one"
    clause.take("ordinal")  # "her second death save"
    result = take_result(clause)
    require(all(number.plain for number in clause.numbers()))
    times = _take_how_many(clause, result)
    one = (targets or doers)[0].one
    has_some = isinstance(one, Character) and one.death_failures + one.death_successes
    clause.doubt_if(has_some and times > 1 and clause.has("have", "be"))  # that may be her total
    if roll := _take_roll(clause):
        require(result in ("", "saved" if int(roll) >= _LOWEST_SUCCESS else "failed"))
        yield [f"death {who} {roll}"]
    else:
        require(result and 0 < times <= DEATH_SAVES)
        yield [f"death {who} {result}"] * times


def _take_how_many(clause: Clause, result: str) -> int:
    """The 2 of "fails 2 death saves" is no roll, and nor is the 1 of `ds fail 1`."""
    for number in clause.numbers() if result else ():
        if int(number.figure) > DEATH_SAVES or clause.before(number).means("natural", "roll", "with"):
            continue
        is_counted = clause.after(number, skipping=("again",)).means("death save", result)
        if is_counted or (number.figure == "1" and not clause.has("natural", "roll")):
            clause.use(number)
            return int(number.figure)
    return 2 if clause.take("twice") else 1


def _take_roll(clause: Clause) -> str:
    if not (numbers := clause.numbers()):
        return ""
    noun = clause.after(numbers[0])
    is_a_count = numbers[0].reads("one") or noun.text.endswith("s") or clause.before(numbers[0]).means("get", "to")
    reject(is_a_count and noun.means("death save"))
    clause.use(numbers[0])
    if clause.take("odd verb"):  # "clings to life with a 14"
        clause.take("hp")
    if numbers[0].figure == "20":  # "and is back up with 1 hp"
        clause.use(*(number for number in numbers[1:] if number.figure == "1"))
        clause.take("hp", "heal", "up", "ends")
    return numbers[0].figure
