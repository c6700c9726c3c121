"""Monsters' attacks, and corrections to the last volley."""

import itertools
from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.finding.lexicon import stems
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.roles import first_verb, is_passive, marker
from hordekeeper.language.talk.spelling import after, command, each, only, prefix
from hordekeeper.language.talk.things import Name, Number, Thing


@meaning(
    "attack, shoot, name",
    allows="attack, shoot, hit, all, each, spread, again, roll, use, take, hostile, ally, blow, party, rest",
)
def attack(clause: Clause) -> Iterator[list[str]]:
    verb = first_verb(clause, "attack", "shoot", "action") or first_verb(clause, "hit")
    attackers, targets = _sides(clause, verb)
    require(verb or (attackers and targets))
    horde = attackers[0].horde if attackers else None
    require(not any(isinstance(named.one, Character) for name in attackers for named in name.who))
    require(not any(clause.before(number).means("for") for number in clause.numbers()))
    require(horde or not attackers or not clause.numbers())
    if verb is None or not verb.means("attack", "shoot"):
        _judge_without_a_verb(clause, attackers, verb)
    total, counts = _take_counts(clause, attackers, targets)
    shared, modes = _take_modes(clause, targets)
    if len(targets) == 1 and targets[0].means("party"):
        total, aims = total or counts.get(targets[0], ""), [] if not clause.fight.front else each(targets)
        shared = shared or modes.get(targets[0], "")
    else:
        aims = [command(name, counts.get(one, ""), modes.get(one, "")) for one in targets for name in each([one])]
        require(all(len(one.who) == 1 for one in counts))
    weapon = _take_weapon(clause, attackers[0].one if attackers else None)
    words = command("attack", total, shared, weapon, ", ".join(aims))
    if len(aims) == 1 and not total and not weapon:
        words = command("attack", aims[0], shared)
    yield [command(prefix(name), words) for name in each(attackers) or [""]]


def _sides(clause: Clause, verb: Thing | None) -> tuple[list[Name], list[Name]]:
    """The attackers, and their targets."""
    names = clause.take_names()
    by = [name for name in names if marker(clause, name).means("by", "with")]
    if by or (verb and is_passive(clause, verb)):
        first = by[:1]
    elif verb and names and clause.place(names[0]) > clause.place(verb):  # "attack Theron", `attack zombies > Theron`
        leads = len(names) > 1 and not names[0].one.ally and all(name.one.ally for name in names[1:])
        first = names[:1] if leads or (names and marker(clause, names[0]).means("for") and verb.means("blow")) else []
    elif verb:
        first = [name for name in names if clause.place(name) < clause.place(verb)]
        first = [name for name in first if name.one.ally == first[0].one.ally]
    else:
        first = names[:1]
    ids = {named.one.id for name in first for named in name.who}
    attackers = [name for name in names if name in first or (name.horde and name.one.id in ids)]
    targets = [name for name in names if name not in attackers]
    require(len(each(attackers)) <= 1 or not clause.numbers())
    if attackers and any(target.one.ally == attackers[0].one.ally for target in targets):
        require(verb and len(targets) == 1)
    return attackers, targets


def _judge_without_a_verb(clause: Clause, attackers: list[Name], verb: Thing | None) -> None:
    """`8 zom > theron` is an attack. "The zombies hit Theron" may be one, or may lack its damage."""
    require(attackers and all(number.plain for number in clause.numbers()))
    if verb is None:
        is_counted = bool(clause.count_of(attackers[0]))
        clause.sure = is_counted or clause.has("mode") or (clause.has("to") and not clause.has("number"))
        clause.sure = clause.sure or (clause.has("to") and clause.has("number"))
    elif not verb.means("action"):
        require(not clause.numbers() or clause.count_of(attackers[0]))
        clause.sure = False


def _take_counts(clause: Clause, attackers: list[Name], targets: list[Name]) -> tuple[str, dict[Name, str]]:
    """How many attack in all, and how many go for each target."""
    numbers = clause.numbers() + clause.numbers("times")
    require(all(number.plain for number in numbers))
    require(not any(clause.count_of(target) in numbers and not target.one.ally for target in targets))
    clause.use(*numbers)
    horde = attackers[0].horde if attackers else None
    if not numbers:
        require(not clause.has("rest"))
        is_one = horde and attackers[0].singular and horde.name != attackers[0].text.title() and horde.count > 1
        if is_one and not clause.has("all", "each"):
            clause.sure = clause.sure and attackers[0].text.lower() != horde.block.name.lower()
        return clause.take_count(attackers[0]) if attackers else "", {}
    if len(numbers) == 1 and len(targets) != 1:
        if clause.has("rest") and len(targets) == 2 and horde:
            return "", {targets[0]: numbers[0].figure, targets[1]: str(horde.count - int(numbers[0].figure))}
        if clause.has("each") and targets:
            clause.sure = clause.sure and clause.after(numbers[0]).means("each", "to", "name")
            return "", dict.fromkeys(targets, numbers[0].figure)
        require(not clause.has("rest") and (not targets or clause.place(numbers[0]) < clause.place(targets[0])))
        return numbers[0].figure, {}
    require(not clause.has("rest"))
    if len(numbers) == len(targets) + 1:  # "10 zombies attack, 6 on Theron and 4 on Mira"
        whole, *numbers = numbers
        require(sum(int(number.figure) for number in numbers) == int(whole.figure))
    require(len(numbers) == len(targets) and _alternate(clause, numbers, targets))
    if horde and len(numbers) == 1 and int(numbers[0].figure) == horde.count:
        return "", {}
    return "", {target: number.figure for target, number in zip(targets, numbers, strict=True)}


def _alternate(clause: Clause, numbers: list[Number], targets: list[Name]) -> bool:
    order = [isinstance(thing, Name) for thing in sorted([*numbers, *targets], key=clause.place)]
    return all(first != second for first, second in itertools.pairwise(order))


def _take_modes(clause: Clause, targets: list[Name]) -> tuple[str, dict[Name, str]]:
    """Advantage and the like: for all, or for each target that was given its own count."""
    words = clause.take("mode")
    if len(targets) < 2 or not (clause.has("number") and len([t for t in clause.things if t.means("number")]) > 1):
        return " ".join(dict.fromkeys(word.senses["mode"] for word in words)), {}
    shared, own = [], {}
    for word in words:
        earlier = [target for target in targets if clause.place(target) < clause.place(word)]
        if not earlier or clause.before(word, skipping=("with", "to")).means("all"):
            shared.append(word.senses["mode"])
        else:
            own[earlier[-1]] = command(own.get(earlier[-1], ""), word.senses["mode"])
    return " ".join(shared), own


def _take_weapon(clause: Clause, attacker: Horde | Monster | Character | None) -> str:
    """`with Shortbow`, `ranged` or ""."""
    attacker = attacker or clause.context.attacker()
    assert not isinstance(attacker, Character)
    shoots = clause.has("shoot")
    named = {}
    for thing in clause.find("action", "means"):
        typed = stems(thing.text.lower())
        fitting = [attack for attack in attacker.block.attacks if attack.name.lower().endswith(typed)]
        if fitting or typed[-1] in ("melee", "weapon", "multiattack") or (shoots and "arrow" in typed):
            clause.use(thing)
            named |= {attack.name: attack for attack in fitting[:1]}
    require(len(named) <= 1)
    if len(attacker.block.attacks) == 1 or (shoots and all(attack.reach == "ranged" for attack in named.values())):
        named = {}  # a weapon would hold until changed
    return command(after("with", "".join(named)), "ranged" if shoots else "")


@meaning("only, blow", "number", allows="only, hit, blow, it, take, set, attack, total")
def landed(clause: Clause) -> Iterator[list[str]]:
    """ "Only one of those hit Theron" """
    require(clause.fight.amendable and clause.has("hit", "blow") and not clause.has("for", "damage"))
    number = clause.numbers()[0]
    counts_hits = clause.after(number, skipping=("of", "it")).means("hit", "blow") or clause.has("set")
    require(number.plain and counts_hits and (clause.has("only", "be", "set", "take") or not clause.has("attack")))
    yield [command("landed", only(clause.take_names()), clause.take_figure())]


@meaning("never, all", allows="hit, blow, it, attack")
def all_missed(clause: Clause) -> Iterator[list[str]]:
    """ "None of those hit Theron" """
    negations = clause.take("never")
    require(clause.fight.amendable and clause.has("hit") and [thing.text.lower() for thing in negations] == ["none"])
    yield [command("landed", only(clause.take_names()), "0")]


@meaning("shield", allows="shield, cast, use, it, attack, blow, hit, spell, begin, spell name, action")
def shield(clause: Clause) -> Iterator[list[str]]:
    if clause.has("figure"):  # "+5 AC"
        require(clause.take_value("figure") == "ac" and clause.take_figure() in ("5", "+5"))
    yield [command("shield", only(clause.take_names()))]
