"""Whether the numbers of a clause are damage, and all of one happening."""

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.talk.clause import Clause
from hordekeeper.language.talk.phrases.blows import DEALING, RECEIVING
from hordekeeper.language.talk.spans import Name, Number, Span, holds, names_in

_A_FEW = 4
_TERSE = ("name", "number", "times", "to", "by", "for", "and", "colon", "plus", "each", "all", "quality", "half",
          "means", "unknown", "again", "total", "no save", "crowd", "blow",
          "natural", "only", "stop", "type", "size")  # fmt: skip
"""All that a line with no verb, such as `vex > mage 9, 12`, may hold."""


def speaks_of_damage(clause: Clause, amounts: list[Number], verb: Span | None) -> bool:
    first, lead = amounts[0], clause.before(amounts[0])
    if first.sign == "+" or lead.means("plus") or any(clause.before(amount).means("to") for amount in amounts):
        return False  # healing, or "down to 31"
    if clause.has("damage") or any(amount.type for amount in amounts) or (lead.means("type") and lead.is_plain_form):
        return True
    if clause.has("roll", "full", "add", "up") and not lead.means("for"):
        return False
    if first.sign == "-":
        return True
    if verb and verb.reads("off") and (clause.before(verb).means("be") or lead.means("have")):  # "her hp are off"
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
    if clause.after(amount).means("crit") and amount.figure != "20":  # that may be the roll to hit
        spans = [span for span in spans if not span.means("crit")]
    if len(clause.numbers()) == 1:  # "Ana 21 to hit the ogre for 10"
        spans = [span for span in spans if not span.means("to hit")]
    if clause.after(amount).means("blow"):  # "Ana gets three hits in on the ogre"
        spans = [span for span in spans if not span.means("get", "where")]
    adds_to_a_horde = clause.has("again") and not clause.has("to")  # "10 more zombies"
    return all(span.means(*_TERSE) for span in spans) and not adds_to_a_horde


def may_be_no_damage(clause: Clause, amounts: list[Number], targets: list[Name]) -> bool:
    """Whether one of the amounts may be something else."""
    if clause.has("correction"):  # "that should have been 12" must not be dealt on top of the slip
        return True
    if clause.has("damage") and _may_be_of_a_total(clause, amounts[0]):
        return True
    is_a_sum = clause.holds_only("name", "number", "total") or any(span.reads("taken", "lost") for span in clause.spans)
    if clause.has("total") and not amounts[1:] and is_a_sum:
        return True  # "has taken 30 in total" may sum up the whole fight
    if clause.holds_only("name", "number") and holds(clause.between(amounts[0], amounts[-1]), "name"):
        return True  # `bo 15 mage 12` may be initiative
    if clause.has("total") and clause.has("down"):
        return True
    halves = [half for half in clause.spans if half.reads("half") and clause.precedes(half, amounts[0])]
    if clause.has("take") and any(not holds(clause.between(half, amounts[0]), "of", "by", "where") for half in halves):
        return True  # "takes half, 7"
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


def _may_be_of_a_total(clause: Clause, amount: Number) -> bool:
    """A GM who counts damage up says "the ogre has 20 damage" of its total, and heals by taking damage off."""
    is_taken_off = clause.spans[0].reads("take", "remove") and any(word.reads("off", "off of") for word in clause.spans)
    return is_taken_off or clause.before(amount).reads("has", "have")


def is_one_happening(clause: Clause, amounts: list[Number], verb: Span | None) -> bool:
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
