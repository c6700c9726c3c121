"""Monsters' attacks, and how many of them hit."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import special_actions
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.attackers import take_attackers
from hordekeeper.language.talk.phrases.roles import first_verb, is_passive, marker
from hordekeeper.language.talk.phrases.weapons import take_weapon
from hordekeeper.language.talk.spans import Name, Number, Span, holds
from hordekeeper.language.talk.spelling import after, command, each, only, prefix


@meaning(
    "attack, shoot, names",
    allows="attack, shoot, hit, spread, again, roll, take, ally, blow, rest, but, try, begin, draw back, deal, full",
)
def attack(clause: Clause) -> Iterator[list[str]]:
    reject(clause.is_about_a_spell or any(clause.after(word).means("number") for word in clause.find("deal")))
    reject(any(_is_damage(clause, number) for number in clause.numbers()))
    verb = first_verb(clause, "attack", "shoot") or first_verb(clause, "hit", "weapon", "means")
    reject(verb and clause.before(verb).reads("under"))
    clause.doubt_if(any(_may_count_things(clause, number) for number in clause.numbers()))
    attackers, targets = _take_sides(clause, verb)
    clause.doubt_if(verb and verb.reads("go at", "goes at") and not targets)  # "the orcs go at 14" may be initiative
    if verb is None or not verb.means("attack", "shoot"):
        _judge_with_no_word_for_it(clause, attackers, targets, verb)
    attacker = attackers[0].one if attackers else clause.context.attacker()
    if isinstance(attacker, Character):
        return  # players roll their own attacks
    clause.assumes = not (attackers and targets)
    clause.doubt_if(
        clause.assumes
        and any(clause.before(word, skipping=("all",)).means("for", "by") for word in clause.find("scenery"))
    )
    is_plain = verb and verb.means("plain attack")
    clause.doubt_if(verb and not attackers and (verb.means("type") or is_passive(clause, verb)))  # `fire, 18, Ana`
    clause.doubt_if(not attackers and not is_plain and clause.spans[0].means("means", "crowd"))  # "a net lands on Ana"
    is_shared_out = clause.has("each") and not clause.spans[0].reads("every")
    clause.doubt_unless(targets or (is_plain and not is_shared_out))  # "7 pirates jump ship"
    clause.doubt_if(targets[1:] and any(target.reads("everyone", "everybody") for target in targets))  # who attacks
    reject(verb and verb.reads("throws", "hurls", "flings") and clause.after(verb) in targets)  # she is what flies
    reject(not attackers and clause.spans[0].means("scenery"))  # "the statue swings at Ana"
    clause.doubt_if(not attackers and any(target.one.ally == attacker.ally for target in targets))
    reject(any(span.senses["action"] in special_actions(attacker.block) for span in clause.find("action")))
    clause.doubt_if(
        verb and verb.reads("attack") and clause.before(verb).reads("wing", "tail") and not clause.has("weapon")
    )
    _take_approach(clause, attackers)
    bonus = _take_bonus(clause) if targets and is_plain else ""
    has_several_counts = len(clause.numbers() + clause.numbers("times")) > 1 or not clause.has("each")
    total, counts = take_attackers(clause, attackers[0] if attackers else None, targets)
    reject(total and attackers[1:] and targets[1:])  # "8 orcs attack Ana and the orcs attack Bo"
    shared, modes = _take_modes(clause, targets if len(counts) > 1 and has_several_counts else [])
    verbs = [word for word in clause.spans if word.means("attack", "shoot") and not word.means("blow")]
    clause.doubt_if(counts and targets[1:] and clause.has("shoot") and verb and not verb.means("shoot") and verbs)
    shared = command(shared, bonus)
    if len(targets) == 1 and targets[0].means("party"):
        clause.doubt_if(
            (total or counts) and targets[0].text.lower().startswith(("each", "every"))
        )  # that many on each
        total = total or counts.get(targets[0], "")
        aims = each(targets) if clause.fight.front or attacker.ally else []
    else:
        require(all(len(target.who) == 1 for target in counts))
        aims = [command(name, counts.get(one, ""), modes.get(one, "")) for one in targets for name in each([one])]
    if clause.take("legendary"):
        reject(total or shared)
        words = command("legendary", clause.take_value("weapon").lower(), after("on", ", ".join(aims)))
    elif len(aims) == 1:
        words = command("attack", aims[0], total, shared, take_weapon(clause, attacker))
    else:
        words = command("attack", total, shared, take_weapon(clause, attacker), ", ".join(aims))
    yield [command(prefix(name), words) for name in each(attackers) or [""]]


def _is_damage(clause: Clause, number: Number) -> bool:
    """After "roll attacks for" it is a count."""
    lead = clause.before(number)
    return lead.reads("take", "takes", "took") or (lead.means("for") and not _is_rolled_for(clause, lead))


def _may_count_things(clause: Clause, number: Number) -> bool:
    """As in "with 2 daggers" and "in 3 groups"."""
    return clause.before(number).means("with", "where") and clause.after(number).means("means", "weapon", "crowd")


def _is_rolled_for(clause: Clause, word: Span) -> bool:
    is_an_order = clause.spans[0].text.lower().startswith("roll")
    return is_an_order and word.means("for") and clause.before(word).means("attack")


def _take_sides(clause: Clause, verb: Span | None) -> tuple[list[Name], list[Name]]:
    """The attackers, and their targets."""
    names = clause.take_names()
    require(names or (verb and not verb.means("fight")))  # "the fight is over"
    clause.doubt_if(not names and clause.has("be", "where", "draw back"))
    first = _first_mentions(clause, names, verb)
    attackers = [name for name in names if name.who in [one.who for one in first]]
    targets = [name for name in names if name not in attackers]
    reject(any(target.owner for target in targets))  # "3 orcs fall to Ana's axe"
    if attackers:
        reject(clause.numbers() and (not attackers[0].horde or len(each(attackers)) > 1))
        if not all(target.is_enemy_of(attackers[0]) for target in targets):
            require(verb and len(targets) == 1)
    return attackers, targets


def _first_mentions(clause: Clause, names: list[Name], verb: Span | None) -> list[Name]:
    marked = [name for name in names if marker(clause, name).means("by", "with")]
    if verb and _is_rolled_for(clause, clause.after(verb)):
        marked = names
    if marked or (verb and is_passive(clause, verb)):
        return marked[:1]
    if verb is None:
        return names[:1]
    if leading := [name for name in names if clause.precedes(name, verb)]:
        return [name for name in leading if not name.is_enemy_of(leading[0])]
    # "Attack Theron" names a target, but `attack zombies Theron` both sides.
    are_enemies = len(names) > 1 and all(name.is_enemy_of(names[0]) for name in names[1:])
    return names[:1] if are_enemies and not names[0].is_character else []


def _judge_with_no_word_for_it(clause: Clause, attackers: list[Name], targets: list[Name], verb: Span | None) -> None:
    """`8 zom > theron` is an attack. "The ogre hits Theron" may be one, or may lack its damage."""
    require(attackers and targets and all(number.plain for number in clause.numbers()))
    is_counted = bool(clause.count_of(attackers[0]))
    if verb is None:
        clause.doubt_unless(is_counted or clause.has("mode", "to", "times"))
        # As in "5 to Ana from the wolves".
        clause.doubt_if(marker(clause, attackers[0]).reads("from") and not clause.has("attack"))
        may_only_move = clause.has("colour", "get", "be", "down") or (clause.has("where") and not clause.has("to"))
        clause.doubt_if(may_only_move and not clause.has("mode"))  # "the kobolds run up to Ana"
    else:
        require((is_counted or not clause.numbers()) and not verb.means("flee"))  # "9 wolves bolt"
        clause.doubt_if(verb.means("blow") and not verb.means("means") and not clause.has("try"))
        clause.doubt_unless(attackers[0].horde or verb.means("weapon", "means"))


def _take_approach(clause: Clause, attackers: list[Name]) -> None:
    """Words of coming and going that only tell how the attack comes about."""
    if clause.take("arrive"):  # "9 of the merfolk surface and attack" brings no more of them, but "9 merfolk" may
        require(attackers and not clause.has("again", "plus"))
        clause.doubt_if(clause.before(attackers[0]).means("number"))
    if clause.has("opportunity"):
        clause.take("flee")


def _take_bonus(clause: Clause) -> str:
    """The +2 of "attack Ana, +2 to hit". It is only offered, as it may be their whole attack bonus."""
    bonuses = [number for number in clause.numbers() if number.sign == "+" and number.figure.isdigit()]
    if len(bonuses) != 1 or clause.after(bonuses[0]).means("name", "damage"):
        return ""
    clause.sure = False
    clause.use(*bonuses, *clause.find("to hit"))
    return bonuses[0].signed


def _take_modes(clause: Clause, counted: list[Name]) -> tuple[str, dict[Name, str]]:
    """Advantage and the like: for all, or for the target before it where each has its own count."""
    shared: list[str] = []
    own: dict[Name, str] = {}
    for word in clause.take("mode"):
        earlier = [target for target in counted if clause.precedes(target, word)]
        around = (
            clause.before(word, skipping=("with", "to", "get", "crowd")),
            clause.after(word, skipping=("to", "for")),
        )
        if not earlier or holds(around, "all", "each"):
            shared.append(word.senses["mode"])
            clause.take("it")  # "on all of them"
            # It may be for the first alone, unless it opens the sentence.
            is_opening = all(span.means("with", "mode") for span in clause.spans[: clause.place(word)])
            clause.doubt_if(not (earlier or is_opening) and counted and clause.find("attack", "shoot", "hit")[1:])
        else:
            clause.doubt_if(around[0].means("and") and around[1].means("number"))  # it may lead the next count
            counts_lead = holds(clause.spans[: clause.place(counted[0])], "number")
            clause.doubt_if(counts_lead and holds(clause.between(earlier[-1], word), "number"))
            own[earlier[-1]] = command(own.get(earlier[-1], ""), word.senses["mode"])
    clause.doubt_if(any(" " in mode for mode in own.values()))
    if counted and list(own) == counted[-1:]:  # in `4 on ana 5 on bo adv` it may be for all
        clause.doubt_unless(clause.has("with") or clause.find("attack", "shoot")[1:])
    return " ".join(dict.fromkeys(shared)), own


@meaning("only, blow", "number", allows="only, hit, blow, it, take, set, attack, total")
def landed(clause: Clause) -> Iterator[list[str]]:
    """As in "only one of those hit Theron"."""
    require(clause.fight.amendable and clause.has("hit", "blow") and not clause.has("for", "damage"))
    number = clause.numbers()[0]
    counts_hits = clause.after(number, skipping=("of", "it", "be")).means("hit", "blow") or clause.has("set")
    require(number.plain and counts_hits and (clause.has("only", "be", "set", "take") or not clause.has("attack")))
    yield [command("landed", only(clause.take_names()), clause.take_figure())]
