"""Damage: "Theron hits the skeletons for 17 slashing", "mage -22"."""

from collections.abc import Iterator

from hordekeeper.bestiary import bundled
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.plurals import singular
from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.blows import (
    DEALING,
    RECEIVING,
    take_members_struck,
    take_sides,
    take_strikers,
    take_verb,
)
from hordekeeper.language.talk.phrases.hits import take_halved, take_hits, take_reduced, take_roll_to_hit
from hordekeeper.language.talk.phrases.roles import first_verb, take_roles
from hordekeeper.language.talk.spans import Name, Number, Span, holds, names_in
from hordekeeper.language.talk.spelling import command, credit, each, listed, only, prefix
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_A_FEW_FEWER = ("-1", "-2", "-3", "-4")
"""So little is as likely to be a number of the dead as to be damage."""
_A_FEW = 4
_HAZARDS = ("fall damage", "falling", *vocabulary.HAZARDS.split())
_TERSE = ("name", "number", "times", "to", "by", "for", "and", "colon", "plus", "each", "all", "quality", "half",
          "means", "unknown", "again", "total", "no save", "crowd", "blow",
          "natural", "only", "stop", "type")  # fmt: skip
"""All that a line with no verb, such as `vex > mage 9, 12`, may hold."""


@meaning(
    "number",
    allows="""hit, deal, take, lose, attack, shoot, damage, hp, blow, means, weapon, again, plus, total, roll, ally,
        full, stop, up, add, person, but, no save""",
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
    amounts = clause.numbers()
    lessened = take_halved(clause) or take_reduced(clause)
    if not lessened:
        require(amounts and _speaks_of_damage(clause, amounts, verb) and _is_one_happening(clause, amounts, verb))
    is_dodged = len(targets) == 1 and targets[0].is_character and len(amounts) == 1 and clause.take("uncanny")
    half = "half" if clause.take("half") or is_dodged else ""
    clause.use(*(word for word in clause.find("only") if half))
    clause.use(*(word for word in clause.find("blunder") if clause.after(word).means("scenery")))  # "steps on a nail"
    if not doers and not clause.has("breath"):  # "6 poison from the spores"
        clause.use(*(word for word in clause.find("action") if clause.before(word).means("by")))
    if half and len(each(targets)) == 1 and not targets[0].horde and not clause.has("take"):  # "he saves for half"
        clause.use(*(word for word in clause.find("saved") if clause.precedes(amounts[-1], word)))
    if not any(amount.type for amount in amounts):  # with a type, a resistance would halve it again
        clause.take("already lessened")
        clause.use(*(word for word in clause.find("stance") if half and word.senses["stance"] == "rage"))
    clause.doubt_if(half and clause.has("no save"))
    hits = lessened or take_hits(clause) * strikers
    clause.doubt_if(hits == ["0"] or _may_be_no_damage(clause, amounts, targets))
    reject(any(clause.after(doer).means("take") and clause.after(clause.after(doer)).means("number") for doer in doers))
    reject(doers and targets and _may_be_hurt_too(clause, doers[0], targets[0], amounts))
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


def _may_be_hurt_too(clause: Clause, doer: Name, target: Name, amounts: list[Number]) -> bool:
    """In `ana 9, orcs 12` and "Ana gets 9, and 12 on the orcs" the first amount is her own."""
    first = clause.after(doer, skipping=("get",))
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


def _may_be_no_damage(clause: Clause, amounts: list[Number], targets: list[Name]) -> bool:
    """Whether one of the amounts may be something else."""
    if clause.has("correction"):  # "that should have been 12" must not be dealt on top of the slip
        return True
    is_a_sum = clause.holds_only("name", "number", "total") or any(span.reads("taken", "lost") for span in clause.spans)
    if clause.has("total") and not amounts[1:] and is_a_sum:
        return True  # "has taken 30 in total" may sum up the whole fight
    if clause.holds_only("name", "number") and holds(clause.between(amounts[0], amounts[-1]), "name"):
        return True  # `bo 15 mage 12` may be initiative
    if clause.has("take") and any(clause.before(half).means("comma") for half in clause.spans if half.reads("half")):
        return True  # "takes 9, half damage" may be halved already
    figures = [int(amount.figure) for amount in amounts if amount.figure.isdigit()]
    if figures[1:] and any(not isinstance(name.one, Horde) and sum(figures) == name.one.hp for name in targets):
        return True  # "takes 9 (51)" may give what is left
    plain = [] if clause.has("damage") else [amount for amount in amounts if amount.plain]
    if len(plain) == 1 and plain[0].text.isalpha() and clause.after(plain[0]).means("where", "to"):
        return not clause.before(plain[0]).means("for", "take", "deal", "be")  # "puts two in the ogre"
    if any(int(one.figure) <= _A_FEW and clause.after(one).means("weapon") for one in plain if not amounts[1:]):
        return True  # `wight 2 longsword ana` may be two attacks
    if plain and clause.has("weapon") and clause.holds_only(*_TERSE, "weapon") and names_in(clause.spans[:1]):
        return bool(names_in(clause.spans)[0].horde) and not clause.has("for")  # `goblins shortbow 6 on ana`
    plain = [amount for amount in plain if not clause.after(amount).means("blow", "means")]
    is_against = not clause.has("hit", "deal") and any(clause.after(one).reads("vs", "against") for one in plain)
    return is_against or any(clause.before(one).means("with") for one in plain)  # a roll to hit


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
    if verb and verb.reads("off") and clause.before(verb).means("be"):  # "her hit points are off"
        return False
    if verb is None:
        return _is_damage_with_no_verb(clause, first)
    if verb.means("attack", "shoot") and not verb.means("hit"):  # "attacks Theron 8" gives a count, or a roll to hit
        is_alone = isinstance(doer := clause.before(verb), Name) and not doer.horde and lead.means("comma")
        is_dealt = any(clause.before(amount).means("for", "deal") for amount in amounts)
        return clause.has("total") or is_dealt or (is_alone and verb.reads("shoots", "shot"))
    if verb.means("down", "kill", "flee") and not verb.means("hit", "lose"):
        return first.figure != "0" and (clause.has("hp") or (verb.reads("down") and verb is lead))
    return True


def _is_damage_with_no_verb(clause: Clause, amount: Number) -> bool:
    spans = clause.spans
    if spans[0].means("put", "be") and clause.after(amount).means("to"):  # "put 23 on the dragon", "that's 9 to Ana"
        spans = spans[1:]
    if clause.has("put") and clause.has("missile", "blow"):  # "puts two arrows in the dragon"
        spans = [span for span in spans if not span.means("put", "where")]
    if clause.has("stance") and clause.has("to"):  # "Bo goes reckless on the ogre, 14"
        spans = [span for span in spans if span.senses.get("stance") != "reckless" and not span.reads("goes")]
    if len(clause.numbers()) == 1:  # "Ana 21 to hit the ogre for 10"
        spans = [span for span in spans if not span.means("to hit")]
    if clause.after(amount).means("blow"):  # "Ana gets three hits in on the ogre"
        spans = [span for span in spans if not span.means("get", "where")]
    adds_to_a_horde = clause.has("again") and not clause.has("to")  # "10 more zombies"
    return all(span.means(*_TERSE) for span in spans) and not adds_to_a_horde


def _is_one_happening(clause: Clause, amounts: list[Number], verb: Span | None) -> bool:
    """Both "Ana hits the ogre for 9 and takes 5" and "the ogre takes 9 and attacks" are two."""
    if holds(clause.spans[clause.place(amounts[-1]) :], "done") and clause.has("they", "be", "and"):
        return False  # "..., and he's done"
    between = clause.between(amounts[0], amounts[-1])
    if any(clause.before(name).means("and") and clause.after(name).means("be") for name in names_in(between)):
        return False  # "..., hurt for 20, and the ogre is grazed for 7"
    if verb and verb.means("take") and amounts[1:] and holds(clause.between(amounts[0], verb), "and", "stop"):
        return False  # `ana 31/60, and Ana takes 9`
    if verb and verb.means("down") and holds(clause.between(amounts[0], verb), "and", "stop"):
        return False  # `ana -9, Ana goes down`
    if any(
        word.means("self") or (word.reads("gets", "got", "catches") and clause.before(word).means("and", "but", "stop"))
        for word in between
    ):
        return False  # "hits the ogre for 8 and gets 4 herself"
    for later in clause.find(*DEALING, *RECEIVING):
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
        if clause.after(verb).text.startswith("by"):
            return
    if verb and doers and verb.text.lower().startswith("catch"):  # "Ana catches a spear for 7"
        clause.take("thing")
        yield [command("hit", listed(doers), hits)]
        is_the_damage = isinstance(caught := clause.after(verb), Number) and caught.type
        if (is_the_damage or clause.has("means", "blow", "thing")) and not clause.has("with"):
            return
    clause.doubt_if(clause.has("take", "lose") and (clause.fight.acting or not clause.spans[0].means("take", "lose")))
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
    is_armed = any(not word.reads(*_HAZARDS) for word in clause.find("means"))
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
