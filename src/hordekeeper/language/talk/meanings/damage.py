"""Damage: "Theron hits the skeletons for 17 slashing", "mage -22"."""

from collections.abc import Iterator

from hordekeeper.bestiary import bundled
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.plurals import singular
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.hits import take_halved, take_hits, take_roll_to_hit
from hordekeeper.language.talk.phrases.roles import first_verb, require_one_list, take_roles
from hordekeeper.language.talk.spans import Name, Number, Span, holds
from hordekeeper.language.talk.spelling import command, credit, each, listed, only, prefix
from hordekeeper.rules import limits
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_DEALING = ("hit", "deal", "attack", "shoot", "crit", "weapon")
_RECEIVING = ("take", "lose", "down")
_TERSE = ("name", "number", "times", "to", "by", "for", "and", "colon", "plus", "each", "all", "quality", "half",
          "means", "unknown", "again", "total", "no save", "crowd", "blow", "natural")  # fmt: skip
"""All that a line with no verb, such as `vex > mage 9, 12`, may hold."""


@meaning(
    "number",
    allows="""hit, deal, take, lose, attack, shoot, damage, hp, blow, means, weapon, again, plus, total, roll, ally,
        full, stop, up, add, person, but, no save""",
)
def damage(clause: Clause) -> Iterator[list[str]]:
    blow = _take_unknown_blow(clause) or _getting(clause)
    verb = blow or first_verb(clause, *_DEALING, *_RECEIVING) or first_verb(clause, "roll")
    if len(names := clause.names()) == 1 and clause.after(names[0]).text[:1] == "-" and clause.has("crit", "means"):
        verb = None  # `ana -11 javelin`
    doers, targets = _take_sides(clause, verb)
    strikers = _take_strikers(clause, doers, targets)
    take_roll_to_hit(clause, targets)
    if verb and verb.means("take") and len(each(targets)) == 1 and not (targets[0].horde or clause.has("half")):
        clause.use(*(word for word in clause.find("saved") if clause.precedes(word, verb)))  # "saves and takes 9"
    struck = _take_members_struck(clause, targets)
    amounts = clause.numbers()
    halved = take_halved(clause)
    if not halved:
        require(amounts and _speaks_of_damage(clause, amounts, verb) and _is_one_happening(clause, amounts, verb))
    is_dodged = len(targets) == 1 and targets[0].is_character and len(amounts) == 1 and clause.take("uncanny")
    half = "half" if clause.take("half") or is_dodged else ""
    hits = halved or take_hits(clause) * strikers
    clause.doubt_if(hits == ["0"] or _may_be_no_damage(clause, amounts, targets))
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
            yield [command(prefix(victims[0]), line, by)]
    else:
        spent = [command(prefix(only(doers)), "legendary")] if clause.take("legendary") else []
        yield [*spent, command("hit", listed(targets), words, by)]


def _may_be_no_damage(clause: Clause, amounts: list[Number], targets: list[Name]) -> bool:
    """Whether one of the amounts may be something else."""
    if clause.has("correction"):  # "that should have been 12" must not be dealt on top of the slip
        return True
    if clause.has("total") and not amounts[1:] and any(span.reads("taken", "lost") for span in clause.spans):
        return True  # "has taken 30 in total" may sum up the whole fight
    if clause.holds_only("name", "number") and holds(clause.between(amounts[0], amounts[-1]), "name"):
        return True  # `bo 15 mage 12` may be initiative
    if clause.has("take") and any(clause.before(half).means("comma") for half in clause.spans if half.reads("half")):
        return True  # "takes 9, half damage" may be halved already
    figures = [int(amount.figure) for amount in amounts if amount.figure.isdigit()]
    if figures[1:] and any(not isinstance(name.one, Horde) and sum(figures) == name.one.hp for name in targets):
        return True  # "takes 9 (51)" may give what is left
    plain = [] if clause.has("damage") else [amount for amount in amounts if amount.plain]
    is_against = not clause.has("hit", "deal") and any(clause.after(one).reads("vs", "against") for one in plain)
    return is_against or any(clause.before(one).means("with") for one in plain)  # a roll to hit


def _take_unknown_blow(clause: Clause) -> Span | None:
    """In "Brak defenestrates the ogre for 12" and `zib thorn lash ogre 8 piercing` the words can only be a blow."""
    unknown = clause.find("unknown")
    if not unknown or any(span.means("slip") or span.text.istitle() for span in unknown):
        return None
    doer = clause.before(unknown[0], skipping=(*_DEALING, "means", "use"))
    target = clause.after(unknown[0], skipping=("unknown", "to", *_DEALING, "means", "number", "damage"))
    if not (isinstance(doer, Name) and isinstance(target, Name) and doer.is_enemy_of(target)):
        return None
    is_damage = clause.has("damage") or any(number.type for number in clause.numbers())
    if not is_damage and (unknown[0].is_plain_form or not clause.after(target).means("for")):
        return None
    clause.use(*(span for span in unknown if clause.precedes(span, target)))
    return unknown[0]


def _getting(clause: Clause) -> Span | None:
    """The verb of "the ogre gets Ana for 12"."""
    for verb in clause.find("get") if clause.has("for", "total") else ():
        doer, target = clause.before(verb), clause.after(verb)
        are_enemies = isinstance(doer, Name) and isinstance(target, Name) and doer.is_enemy_of(target)
        if are_enemies and verb.reads("get", "gets", "got"):
            return verb
    return None


def _take_sides(clause: Clause, verb: Span | None) -> tuple[list[Name], list[Name]]:
    """Who deals it, and who takes it."""
    receives = False
    if verb:
        clause.use(verb)
        is_a_blow = verb.means("hit") and clause.before(verb).means("name") and clause.after(verb).means("name")
        receives = verb.means(*_RECEIVING) and not is_a_blow
    doers, targets = take_roles(clause, verb, receives=receives)
    takes_away = verb is clause.spans[0] and (verb.means("lose") or (verb.means("take") and clause.has("hp")))
    if not targets and (takes_away or clause.has("uncanny")):  # "take 5 hp from Ana", "Ana hit for 18, uncanny"
        reject(takes_away and clause.has("damage"))
        doers, targets = [], doers
    if clause.has("take") and not receives and not clause.has("each", "all"):
        reject(len(targets) > 1 and len(each(targets)) > 1)  # "the ogre attacks Ana and Bo takes 5 fire"
    _judge_targets(clause, targets)
    clause.use(*(word for word in clause.find("next") if clause.before(word).means("to")))  # "and 9 to the next"
    return doers, targets


def _take_strikers(clause: Clause, doers: list[Name], targets: list[Name]) -> int:
    """How many deal each amount. Where there are several, it must be plain whether it is for each or for all."""
    numbers, says_each = clause.numbers(), any(span.reads("each", "apiece", "ea") for span in clause.spans)
    count = clause.count_of(doers[0]) if len(doers) == len(each(targets)) == 1 else None
    if count and says_each and len(numbers) == 2 and not clause.has("total"):  # "2 orcs hit Ana for 6 each"
        require(0 < int(count.figure) <= limits.ATTACKS.most)
        clause.use(count)
        return int(count.figure)
    for doer in doers:
        if count := clause.count_of(doer):  # "3 zombies hit for 5, 6 and 4"
            some_hit = any(clause.after(number).reads("hit", "hits") for number in clause.numbers())
            require(int(count.figure) == len(clause.numbers()) - 1 or clause.has("total") or some_hit)
            clause.use(count)
        reject(any(number.sign == "-" and clause.before(number) is doer for number in clause.numbers()))
    reject(targets[1:] and not set(each(doers)).isdisjoint(each(targets)))  # "the orcs attack Ana, the orcs take 9"
    are_many = len(each(doers)) > 1 or any(doer.horde and not doer.singular for doer in doers)
    clause.doubt_if(are_many and clause.has("each") and len(each(targets)) == 1)  # "both ogres hit for 12"
    return 1


def _judge_targets(clause: Clause, targets: list[Name]) -> None:
    require_one_list(clause, targets)
    has_both_sides = any(name.is_enemy_of(targets[0]) for name in targets)
    clause.doubt_if(has_both_sides and holds(clause.between(targets[0], targets[-1]), "to"))  # `crit ana on ogre 24`
    is_shared = clause.has("total") or any(span.reads("between", "among") for span in clause.spans)
    reject(is_shared and len(each(targets)) > 1 and not clause.has("each"))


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
        all_take = clause.after(target).means("take") and not clause.has("total")
        clause.doubt_unless(count.figure == "1" or clause.has("each") or all_take)
        return int(count.figure)
    return 0


def _speaks_of_damage(clause: Clause, amounts: list[Number], verb: Span | None) -> bool:
    first, lead = amounts[0], clause.before(amounts[0])
    if first.sign == "+" or lead.means("plus") or any(clause.before(amount).means("to") for amount in amounts):
        return False  # healing, or "down to 31"
    if clause.has("damage") or any(amount.type for amount in amounts) or (lead.means("type") and lead.is_plain_form):
        return True
    if clause.has("roll", "full", "add", "up") and not lead.means("for"):
        return False
    if first.sign == "-":
        return True
    if verb is None:
        return _is_damage_with_no_verb(clause, first)
    if verb.means("attack", "shoot") and not verb.means("hit"):  # "attacks Theron 8" gives a count, or a roll to hit
        return clause.has("total") or any(clause.before(amount).means("for", "deal") for amount in amounts)
    if verb.means("down", "kill", "flee") and not verb.means("hit", "lose"):
        return first.figure != "0" and (clause.has("hp") or (verb.reads("down") and verb is lead))
    return True


def _is_damage_with_no_verb(clause: Clause, amount: Number) -> bool:
    spans = clause.spans
    if spans[0].means("put", "be") and clause.after(amount).means("to"):  # "put 23 on the dragon", "that's 9 to Ana"
        spans = spans[1:]
    if clause.has("put") and clause.has("missile", "blow"):  # "puts two arrows in the dragon"
        spans = [span for span in spans if not span.means("put", "where")]
    adds_to_a_horde = clause.has("again") and not clause.has("to")  # "10 more zombies"
    return all(span.means(*_TERSE) for span in spans) and not adds_to_a_horde


def _is_one_happening(clause: Clause, amounts: list[Number], verb: Span | None) -> bool:
    """Both "Ana hits the ogre for 9 and takes 5" and "the ogre takes 9 and attacks" are two."""
    if verb and verb.means("take") and amounts[1:] and holds(clause.between(amounts[0], verb), "and", "stop"):
        return False  # `ana 31/60, and Ana takes 9`
    if verb and verb.means("down") and holds(clause.between(amounts[0], verb), "and", "stop"):
        return False  # `ana -9, Ana goes down`
    for later in clause.find(*_DEALING, *_RECEIVING):
        if not clause.before(later).means("and", "stop"):
            continue
        turns_round = verb is not None and later.means("take", "lose") != verb.means("take", "lose")
        trails = clause.precedes(amounts[-1], later) and not later.means("means", "crit")
        if trails or (turns_round and len(amounts) > 1):
            return False
    return True


def _with_no_target(clause: Clause, verb: Span | None, doers: list[Name], hits: str) -> Iterator[list[str]]:
    """The horde in focus, if only a friend of the party is named."""
    if verb and doers and not verb.is_present_tense and not verb.means("deal"):  # "Theron hit for 12"
        yield [command("hit", listed(doers), hits)]
    clause.doubt_if(clause.has("take", "lose") and clause.fight.acting)
    if verb and doers and verb.text.lower().startswith("catch"):  # "Ana catches a spear for 7"
        yield [command("hit", listed(doers), hits)]
    clause.doubt_if(clause.has("scenery") or not all(doer.one.ally for doer in doers))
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
    return clause.fight.turns.current == name.one.id or clause.after(name).reads(":") or clause.has("means")


def _on_a_horde(clause: Clause, horde: Horde, struck: int, hits: list[str], half: str) -> Iterator[str]:
    """Hits on the horde as a whole, or one on each of several members."""
    first = clause.spans[0]
    if isinstance(first, Number) and first.sign and len(clause.spans) == 2:  # `-3 kobolds`, as `+3 kobolds` adds 3
        yield f"kill {first.figure}"
        if first.figure == "1" and clause.spans[1].reads(singular(horde.name).lower()):
            return
    may_be_each = not struck and horde.count > 1 and len(hits) == 1 and clause.has("each", "all")
    if struck > 1 or may_be_each:
        reject(half or len(hits) > 1)
        yield f"area x{struck or horde.count} {hits[0]} nosave"
    if struck <= 1 and not (may_be_each and (clause.has("each") or horde.members)):
        yield command(*hits, half)
