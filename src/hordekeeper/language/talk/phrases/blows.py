"""Who strikes whom, and how many there are on each side."""

from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.phrases.roles import first_verb, require_one_list, take_roles
from hordekeeper.language.talk.spans import Name, Number, Span, holds
from hordekeeper.language.talk.spelling import each
from hordekeeper.rules import limits

DEALING = ("hit", "deal", "attack", "shoot", "crit", "weapon")
RECEIVING = ("take", "lose", "down")


def take_verb(clause: Clause) -> Span | None:
    """The word that says who deals the damage, and who takes it."""
    names = clause.names()
    if len(names) == 1 and clause.after(names[0]).text.startswith("-") and clause.has("crit", "means"):
        return None  # `ana -11 javelin`
    blow = _take_unknown_blow(clause) or _getting(clause)
    return blow or first_verb(clause, *DEALING, *RECEIVING) or first_verb(clause, "roll")


def _take_unknown_blow(clause: Clause) -> Span | None:
    """In "Brak defenestrates the ogre for 12" and `zib thorn lash ogre 8 piercing` the words can only be a blow."""
    unknown = clause.find("unknown")
    if not unknown or any(span.means("slip") or span.text.istitle() for span in unknown):
        return None
    doer = clause.before(unknown[0], skipping=(*DEALING, "means", "use"))
    target = clause.after(unknown[0], skipping=("unknown", "to", *DEALING, "means", "number", "damage"))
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


def take_sides(clause: Clause, verb: Span | None) -> tuple[list[Name], list[Name]]:
    """Who deals it, and who takes it."""
    receives = False
    if verb:
        has_dice = any(not number.figure.isdigit() for number in clause.numbers())
        clause.doubt_if(verb.means("crit") and has_dice)  # she may have doubled them already
        # A crit doubles dice, and fails two death saves.
        if not (verb.means("crit") and (has_dice or _is_at_0(clause.after(verb)))):
            clause.use(verb)
        is_a_blow = verb.means("hit") and clause.before(verb).means("name") and clause.after(verb).means("name")
        receives = verb.means(*RECEIVING) and not is_a_blow
    doers, targets = take_roles(clause, verb, receives=receives)
    if doers and not targets and clause.has("self"):  # "Bo burns himself for 7"
        doers, targets = [], doers
    takes_away = verb is clause.spans[0] and (verb.means("lose") or (verb.means("take") and clause.has("hp")))
    reject(takes_away and doers and targets and clause.has("hp"))  # "take 9 hp from Ana, orcs 14"
    if not targets and (takes_away or clause.has("uncanny")):  # "take 5 hp from Ana", "Ana hit for 18, uncanny"
        reject(takes_away and clause.has("damage"))
        doers, targets = [], doers
    if clause.has("take") and not receives and not clause.has("each", "all"):
        reject(len(targets) > 1 and len(each(targets)) > 1)  # "the ogre attacks Ana and Bo takes 5 fire"
    _judge_targets(clause, targets)
    are_friends = doers and targets and doers[0].is_character and targets[0].is_character
    is_harm = clause.has("hit", "damage") or any(number.type for number in clause.numbers())
    clause.doubt_if(are_friends and not is_harm)  # "Ana dumps 25 into Bo" may be healing
    clause.use(*(word for word in clause.find("next") if clause.before(word).means("to")))  # "and 9 to the next"
    return doers, targets


def _is_at_0(target: Span) -> bool:
    return isinstance(target, Name) and isinstance(target.one, Character) and target.one.hp == 0


def take_strikers(clause: Clause, doers: list[Name], targets: list[Name]) -> int:
    """How many deal each amount. Where there are several, it must be plain whether it is for each or for all."""
    numbers, says_each = clause.numbers(), any(span.reads("each", "apiece", "ea") for span in clause.spans)
    count = clause.count_of(doers[0]) if len(doers) == len(each(targets)) == 1 else None
    are_blows = says_each and clause.has("hit", "deal") and not clause.has("total")
    if count and are_blows and len(numbers) == 2:  # "2 orcs hit Ana for 6 each"
        require(0 < int(count.figure) <= limits.ATTACKS.most)
        clause.use(count)
        return int(count.figure)
    for doer in doers:
        if count := clause.count_of(doer):  # "3 zombies hit for 5, 6 and 4"
            require(doer.horde and int(count.figure) <= doer.horde.peak)
            some_hit = any(clause.after(number).reads("hit", "hits") for number in clause.numbers())
            amounts = [one for one in clause.numbers() if not (one.figure == "1" and clause.after(one).means("for"))]
            require(int(count.figure) == len(amounts) - 1 or clause.has("total") or some_hit)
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
    is_listed = clause.has("each", "all", "take") or any(span.reads("and", "&", "+") for span in clause.spans)
    clause.doubt_if(has_both_sides and clause.has("comma") and not is_listed)  # `13 on the ogre, Ana`
    has_each = any(span.reads("each", "apiece") for span in clause.spans)
    clause.doubt_if(has_each and targets[1:] and any(name.horde and not name.singular for name in targets))  # members?
    is_shared = clause.has("total") or any(span.reads("between", "among") for span in clause.spans)
    reject(is_shared and len(each(targets)) > 1 and not clause.has("each"))


def take_members_struck(clause: Clause, targets: list[Name]) -> int:
    """How many of a horde take the damage: "3 zombies take 12 each", "hits one of them". 0 if it does not say."""
    for target in targets:
        amount = clause.before(target)
        may_count = isinstance(amount, Number) and amount.plain and not target.horde and target.text.endswith("s")
        clause.doubt_if(may_count and not target.is_character and not clause.before(amount).means("name"))  # "2 ogres"
        count = clause.count_of(target)
        lead = clause.before(count) if count else None
        is_listed = lead and (lead.means("plus") or (isinstance(lead, Number) and not lead.type))  # `ana 9 12 orcs`
        if not count or is_listed:
            continue
        if count.means("times"):  # `orcs x10, 12 fire` may also be ten hits
            clause.doubt_unless(clause.has("no save", "each"))
            clause.use(count)
            return int(count.figure)
        if len(clause.numbers()) == 1:  # `theron 17 skels`, but "Theron hits 3 zombies" gives no damage
            clause.doubt_unless(clause.before(count).means("name", "damage") and not clause.after(count).means("of"))
            continue
        require(len(targets) == 1 and int(count.figure))
        clause.use(count)
        if len(clause.numbers()) > 1:  # "hits 2 zombies, for 9 and 12"
            require(int(count.figure) in (1, len(clause.numbers())))
            return 1
        all_take = clause.after(target).means("take") and not clause.has("total")
        clause.doubt_unless(count.figure == "1" or clause.has("each", "no save") or all_take)
        return int(count.figure)
    return 0
