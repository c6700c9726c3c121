"""Monsters' attacks, and corrections to the last volley."""

from collections.abc import Iterator
from itertools import pairwise

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.finding.lexicon import stems
from hordekeeper.language.talk.finding.scanner import special_actions
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.roles import first_verb, is_passive, marker
from hordekeeper.language.talk.spelling import after, command, each, only, prefix
from hordekeeper.language.talk.things import Name, Number, Thing


@meaning(
    "attack, shoot, name",
    allows="attack, shoot, hit, all, each, spread, again, roll, use, take, hostile, ally, blow, rest, but, try, begin, draw back",
)
def attack(clause: Clause) -> Iterator[list[str]]:
    verb = first_verb(clause, "attack", "shoot") or first_verb(clause, "hit", "weapon", "means")
    attackers, targets = _take_sides(clause, verb)
    require(not any(name.is_character for name in attackers) and not clause.has("damage"))
    require(not any(clause.before(number).means("for") for number in clause.numbers()))
    require(not attackers or attackers[0].horde or not clause.numbers())
    if verb is None or not verb.means("attack", "shoot"):
        _judge_without_a_verb(clause, attackers, targets, verb)
    if clause.take("arrive"):  # "9 of the merfolk surface and attack" brings no more of them, but "9 merfolk" may
        require(attackers and not clause.has("again", "plus"))
        clause.doubt_unless(clause.before(attackers[0]).means("of") or not clause.numbers())
    if clause.has("opportunity"):  # "Ana backs off and provokes opportunity attacks"
        clause.take("flee")
    total, counts = _take_counts(clause, attackers, targets)
    shared, modes = _take_modes(clause, targets if len(counts) > 1 else [])
    if len(targets) == 1 and targets[0].means("party"):
        total, aims = total or counts.get(targets[0], ""), each(targets) if clause.fight.front else []
    else:
        require(all(len(target.who) == 1 for target in counts))
        aims = [command(name, counts.get(one, ""), modes.get(one, "")) for one in targets for name in each([one])]
    attacker = attackers[0].one if attackers else clause.context.attacker()
    assert not isinstance(attacker, Character)
    clause.doubt_unless(attackers or all(target.one.ally != attacker.ally for target in targets))
    require(not any(target.owner for target in targets))
    require(not any(thing.senses["action"] in special_actions(attacker.block) for thing in clause.find("action")))
    if clause.take("legendary"):  # "the dragon's legendary tail on Ana"
        yield [
            command(
                prefix(only(attackers)), "legendary", clause.take_value("weapon").lower(), after("on", ", ".join(aims))
            )
        ]
        require(not (total or shared))
        return
    weapon = _take_weapon(clause, attacker)
    if len(aims) == 1:
        words = command("attack", aims[0], total, shared, weapon)
    else:
        words = command("attack", total, shared, weapon, ", ".join(aims))
    yield [command(prefix(name), words) for name in each(attackers) or [""]]


def _take_sides(clause: Clause, verb: Thing | None) -> tuple[list[Name], list[Name]]:
    """The attackers, and their targets."""
    names = clause.take_names()
    marked = [name for name in names if marker(clause, name).means("by", "with")]
    leading = [name for name in names if not verb or clause.place(name) < clause.place(verb)]
    if marked or (verb and is_passive(clause, verb)):
        first = marked[:1]
    elif verb and leading:
        first = [name for name in leading if name.one.ally == leading[0].one.ally]
    elif verb:  # "attack Theron", but `attack zombies Theron`
        are_enemies = len(names) > 1 and all(name.one.ally != names[0].one.ally for name in names[1:])
        first = names[:1] if are_enemies and not names[0].is_character else []
    else:
        first = names[:1]
    attackers = [name for name in names if name in first or name.who in [one.who for one in first]]
    targets = [name for name in names if name not in attackers]
    require(len(each(attackers)) <= 1 or not clause.numbers())
    if attackers and any(target.one.ally == attackers[0].one.ally for target in targets):
        require(verb and len(targets) == 1)
    return attackers, targets


def _judge_without_a_verb(clause: Clause, attackers: list[Name], targets: list[Name], verb: Thing | None) -> None:
    """`8 zom > theron` is an attack. "The ogre hits Theron" may be one, or may lack its damage."""
    require(attackers and targets and all(number.plain for number in clause.numbers()))
    is_counted = bool(clause.count_of(attackers[0]))
    if verb is None:
        clause.doubt_unless((is_counted or clause.has("mode", "to", "times")) and not clause.has("colour", "get", "be"))
        return
    require(is_counted or not clause.numbers())
    has_landed = verb.means("blow") and not verb.means("means")
    clause.doubt_unless(not has_landed and (attackers[0].horde or verb.means("weapon", "means")))


def _take_counts(clause: Clause, attackers: list[Name], targets: list[Name]) -> tuple[str, dict[Name, str]]:
    """How many attack in all, and how many go for each target."""
    numbers = sorted(clause.numbers() + clause.numbers("times"), key=clause.place)
    require(all(number.plain for number in numbers))
    require(not any(clause.count_of(target) in numbers and target.horde for target in targets))
    require(
        not any(clause.before(target) in numbers and target.who[1:] and target.is_present_tense for target in targets)
    )
    horde = attackers[0].horde if attackers else None
    halves = clause.find("half")
    if len(numbers) <= 1 and len(targets) == 2 and halves and (len(halves) == 2 or clause.has("rest")):
        clause.use(*halves)  # attackers spread evenly anyway
        return "".join(map(clause.take_count, attackers[:1])), {}
    if not numbers or (attackers and halves):
        require(not clause.has("rest"))
        is_one = bool(attackers) and attackers[0].is_one_of_a_horde and not clause.has("all", "each", "crowd")
        clause.doubt_unless(not is_one or clause.after(attackers[0]).is_present_tense)
        return "1" if is_one else "".join(map(clause.take_count, attackers[:1])), {}
    clause.use(*numbers)
    figures = _one_for_each(clause, numbers, targets, horde)
    if figures is None:
        require(len(numbers) == 1 and (not targets or clause.place(numbers[0]) < clause.place(targets[0])))
        return numbers[0].figure, {}
    if horde and figures == [str(horde.count)]:
        return "", {}
    return "", dict(zip(targets, figures, strict=True))


def _one_for_each(clause: Clause, numbers: list[Number], targets: list[Name], horde: Horde | None) -> list[str] | None:
    figures = [number.figure for number in numbers]
    if clause.has("rest"):  # "6 attack Ana and the rest Bo"
        require(horde and len(numbers) == len(targets) - 1)
        return [*figures, str((horde.count if horde else 0) - sum(map(int, figures)))]
    shares = [
        word for word in clause.find("each") if not word.means("all") and clause.place(word) > clause.place(numbers[-1])
    ]
    if len(targets) > 1 and clause.has("each") and len(numbers) == 1 and clause.before(numbers[0]).means("by"):
        return figures * len(targets)  # "Ana and Bo are each attacked by 4"
    if len(targets) > 1 and shares and len(numbers) <= 2:  # "10 attack Ana and Bo, 5 each"
        clause.doubt_unless(not clause.after(shares[0]).means("attack", "shoot"))
        require(len(numbers) == 1 or int(figures[0]) == int(figures[1]) * len(targets))
        return figures[-1:] * len(targets)
    if len(numbers) == len(targets) + 1 and targets:  # "10 zombies attack, 6 on Ana and 4 on Bo"
        require(int(figures[0]) == sum(map(int, figures[1:])))
        numbers, figures = numbers[1:], figures[1:]
    if len(numbers) != len(targets):
        return None
    kinds = [isinstance(thing, Name) for thing in sorted([*numbers, *targets], key=clause.place)]
    require(all(first != second for first, second in pairwise(kinds)))
    return figures


def _take_modes(clause: Clause, counted: list[Name]) -> tuple[str, dict[Name, str]]:
    """Advantage and the like: for all, or for the target before it where each has its own count."""
    shared: list[str] = []
    own: dict[Name, str] = {}
    for word in clause.take("mode"):
        earlier = [target for target in counted if clause.place(target) < clause.place(word)]
        if not earlier or clause.before(word, skipping=("with", "to")).means("all"):
            shared.append(word.senses["mode"])
        else:
            own[earlier[-1]] = command(own.get(earlier[-1], ""), word.senses["mode"])
    return " ".join(dict.fromkeys(shared)), own


def _take_weapon(clause: Clause, attacker: Horde | Monster) -> str:
    """`with Shortbow`, `ranged` or ""."""
    attacks, shoots = attacker.block.attacks, clause.has("shoot")
    named: dict[str, Attack] = {}
    for thing in clause.find("weapon", "means"):
        fitting = [attack for attack in attacks if attack.name.lower().endswith(stems(thing.text.lower()))]
        named |= {attack.name: attack for attack in fitting[:1]}
        shoots = shoots or thing.means("missile")
        # A reaction is one attack, which a command cannot ask for without changing the monster's routine.
        clause.doubt_unless(not thing.means("opportunity") or not attacker.block.multiattack)
        clause.use(thing)
    require(len(named) <= 1)
    if shoots and all(attack.reach != "melee" for attack in named.values()):
        return "ranged"
    # A weapon holds until it is changed, so it is given only where it makes a difference.
    return after("with", "".join(named)) if len(attacks) > 1 else ""


@meaning("only, blow", "number", allows="only, hit, blow, it, take, set, attack, total")
def landed(clause: Clause) -> Iterator[list[str]]:
    """ "Only one of those hit Theron" """
    require(clause.fight.amendable and clause.has("hit", "blow") and not clause.has("for", "damage"))
    number = clause.numbers()[0]
    counts_hits = clause.after(number, skipping=("of", "it", "be")).means("hit", "blow") or clause.has("set")
    require(number.plain and counts_hits and (clause.has("only", "be", "set", "take") or not clause.has("attack")))
    yield [command("landed", only(clause.take_names()), clause.take_figure())]


@meaning("shield", allows="shield, cast, use, it, attack, blow, hit, spell, begin, spell name, action, up, zone")
def shield(clause: Clause) -> Iterator[list[str]]:
    require(not clause.has("end"))  # "drops his shield"
    if clause.has("figure"):  # "+5 AC"
        require(clause.take_value("figure") == "ac" and clause.take_figure() in ("5", "+5"))
    who = only(names := clause.take_names())
    if clause.fight.amendable or not who or not all(name.is_character for name in names):
        yield [command("shield", who)]
    else:  # there is no volley to amend
        yield [f"effect shielded on {who} until start"]
