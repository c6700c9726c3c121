"""Conditions, rage, dodging and concentration: their beginning, their length and their end."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.bearers import judge_bearers, take_bearers
from hordekeeper.language.talk.phrases.casting import is_cast_on_another
from hordekeeper.language.talk.phrases.results import take_result
from hordekeeper.language.talk.phrases.roles import (
    marker,
    may_be_only_some,
    require_one_list,
)
from hordekeeper.language.talk.phrases.timing import take_duration, take_ending
from hordekeeper.language.talk.spans import Name, Span, holds
from hordekeeper.language.talk.spelling import after, command, each, listed, only, prefix, spelled
from hordekeeper.rules.effects import CONCENTRATING, EFFECTS

_OF_A_SPELL = frozenset(["bless", "hasted", "slowed", "hexed", "baned"])
"""Whoever gives one of these concentrates on it."""
_COMMANDS = {kind.verb for kind in EFFECTS.values()}


@meaning("effect, ends", allows="begin, plus, cast, spell, ally, hit, means, weapon, once more")
def condition(clause: Clause) -> Iterator[list[str]]:
    lasting = take_duration(clause)
    word = (clause.find("ends") or clause.find("effect"))[0]
    effects = _take_effects(clause)
    is_off = take_ending(clause, effects) or word.means("ends")
    doers, bearers = take_bearers(clause, word)
    if is_off:
        reject(lasting or (bearers and any(marker(clause, doer).reads("from") for doer in doers)))
        yield _when_it_ends(clause, word, effects, bearers, doers)
        return
    clause.use(*(cause for cause in clause.find("action") if clause.before(cause).means("by")))  # "by the stench"
    if clause.has("have") and clause.before(clause.spans[-1]).reads("on"):  # "they have bless on them"
        clause.take("it", "her")
    _take_failed_save(clause)  # "fails the save and is charmed"
    if clause.has("self"):
        bearers = [*doers, *bearers]
    reject(_is_no_condition(clause, word, doers))
    judge_bearers(clause, word, doers, bearers)
    yield from _other_readings(clause, word, effects, lasting, (doers, bearers))
    if effects == ["exhaustion"]:  # "a level of exhaustion"
        reject(any(span.reads("still") for span in clause.spans))
        clause.take("level")
    for doer in [] if clause.has("and") else doers:
        count = clause.take_count(doer)  # "two of the orcs grapple Ana"
        reject(count and doer.horde and int(count) > doer.horde.count)
    is_held = not _OF_A_SPELL.isdisjoint(effects) or (clause.has("cast") and not clause.has("begin"))
    lasting = command(lasting, after("held by", only(doers) if is_held and not clause.has("holder") else ""))
    if count := _take_part_of_a_horde(clause, bearers[0]):
        reject(lasting)
        yield [command(prefix(only(bearers)), "detach", count, *effects)]
    else:
        clause.doubt_if(clause.has("implied") or any(may_be_only_some(clause, name) for name in bearers))
        yield _for_each(clause, effects, bearers, lasting)


def _is_no_condition(clause: Clause, word: Span, doers: list[Name]) -> bool:
    """The word may be a spell ("casts fear"), describe a thing ("poisoned dagger") or give a cause ("from poison")."""
    is_cast = word.means("spell name") and clause.has("cast") and word.senses.get("effect") != "bless"
    is_fear = word.reads("fear") and (clause.has("use") or any(doer.is_character for doer in doers))
    following = clause.after(word)
    is_of_a_thing = following.means("thing") or (word is clause.spans[0] and following.means("means"))
    leads = (clause.before(each, skipping=("spell name",)) for each in clause.spans if each.means("effect"))
    is_a_cause = any(lead.text.startswith(("from", "by")) for lead in leads)
    goes_on = clause.spans[-1].means("left") and clause.has("number")  # "..., stunned, 37 orcs left"
    return is_cast or is_fear or is_cast_on_another(clause, word) or is_of_a_thing or is_a_cause or goes_on


def _other_readings(
    clause: Clause, word: Span, effects: list[str], lasting: str, roles: tuple[list[Name], list[Name]]
) -> Iterator[list[str]]:
    """Each of these makes a doubt of the plain one."""
    doers, bearers = roles
    is_until_a_turn = lasting.startswith("until") and " of " not in lasting
    if lasting and effects[1:] and "prone" in effects:  # nobody lies prone for a set time
        timed = [effect for effect in effects if effect != "prone"]
        yield [*_for_each(clause, ["prone"], bearers, ""), *_for_each(clause, timed, bearers, lasting)]
    if (
        is_until_a_turn and len(each(doers)) == 1 and (doers[0].is_character or clause.precedes(doers[0], bearers[0]))
    ):  # whose turn?
        yield _for_each(clause, effects, bearers, command(lasting, "of", only(doers)))
    if effects != ["exhaustion"] and not lasting and all(name.one.has(effects[0]) for name in bearers):
        yield _for_each(clause, effects, bearers, "off")  # "Ana slips the grapple": it may be in words not known
    if word.reads("fear", "fears") and doers and clause.before(word) is doers[-1]:  # she may feel it, or cause it
        yield _for_each(clause, effects, doers, lasting)


def _when_it_ends(clause: Clause, word: Span, effects: list[str], bearers: list[Name], doers: list[Name]) -> list[str]:
    if word.reads("visible") and bearers and all(name.one.hidden and not name.one.has("invisible") for name in bearers):
        return [f"reveal {name}" for name in each(bearers)]
    if bearers and bearers[0].owner and _holds_it_on_others(clause, bearers[0], effects):  # "dispels Ana's bless"
        return [f"concentrate {only(bearers)} off"]
    return _endings(clause, effects, bearers or doers)  # "remove the poison from Ana" has no other name


def _take_effects(clause: Clause) -> list[str]:
    words = clause.take("effect")
    effects = list(dict.fromkeys(word.senses["effect"] for word in words))
    reject(len(effects) > 1 and holds(clause.between(words[0], words[-1]), "name"))  # `ana prone, bo stunned`
    reject(effects == ["prone"] and words[1:] and holds(clause.between(words[0], words[-1]), "number"))
    if not clause.has("ends"):
        return effects
    ended = clause.take_value("ends")
    # "Hauls himself back to his feet, so he isn't prone any more" says one thing.
    require(set(effects) <= {ended} and all(clause.after(negation) in words for negation in clause.take("not")))
    clause.take("anymore", "heal", "odd verb")
    return [ended]


def _take_failed_save(clause: Clause) -> bool:
    if not clause.has("failed"):
        return False
    require(take_result(clause) == "failed")
    clause.take("save", "ability", "roll", "action")
    return True


def _take_part_of_a_horde(clause: Clause, name: Name) -> str:
    is_one = name.is_one_of_a_horde and not clause.has("crowd")
    count = clause.take_count(name) or ("1" if is_one else "")
    return "" if name.horde and count == str(name.horde.count) else count


def _holds_it_on_others(clause: Clause, caster: Name, effects: list[str]) -> bool:
    borne = (effect for one in clause.fight.combatants if one is not caster.one for effect in one.effects)
    return any(effect.caster == caster.one.id and effect.name.startswith(tuple(effects)) for effect in borne)


def _endings(clause: Clause, effects: list[str], bearers: list[Name]) -> list[str]:
    require(bearers)
    reject(clause.has("next") and not any(name.one.has("prone") for name in bearers))  # "Ana is up" is her turn
    count = _take_part_of_a_horde(clause, bearers[0])
    if apart := _set_apart_by(clause, bearers[0], effects):
        require(len(bearers) == 1 and count in ("", str(sum(part.count for part in apart))))
        return [f"merge {', '.join(spelled(Named(part)) for part in apart)}"]
    reject(count)
    clause.take("take")  # "take the condition off Ana"
    return _for_each(clause, effects, bearers, "off")


def _set_apart_by(clause: Clause, name: Name, effects: list[str]) -> list[Horde]:
    """The horde's detachments that differ from it only by these effects. When those end, they go back."""
    parts = (horde for horde in clause.fight.hordes if horde.parent and name.one.id in (horde.id, horde.parent))
    return [part for part in parts if [effect.name for effect in part.effects] == effects and not part.weapon]


def _for_each(clause: Clause, effects: list[str], bearers: list[Name], ending: str) -> list[str]:
    require_one_list(clause, bearers[1:] if clause.has("self") else bearers)
    verbs = (effect if effect in _COMMANDS else f"effect {effect} on" for effect in effects)
    return [command(verb, listed(bearers), ending) for verb in verbs]


@meaning("up", "name", allows="up")
def gets_up(clause: Clause) -> Iterator[list[str]]:
    """`ana up`, if she is prone."""
    names = clause.take_names()
    require(clause.spans[-1].reads("up") and all(named.one.has("prone") for name in names for named in name.who))
    reject(clause.has("get", "be"))  # those have a word of their own
    yield [f"prone {listed(names)} off"]


@meaning("free", "name", allows="free, begin, hit")
def breaks_free(clause: Clause) -> Iterator[list[str]]:
    """As in "Ana breaks free" and "Ana snaps out of it", which end whatever holds her."""
    names = clause.take_names()
    held = [effect for effect in clause.find("free")[0].senses["free"].split() if names[0].one.has(effect)]
    require(held and not names[0].horde)
    yield [f"{effect} {only(names)} off" for effect in held]


@meaning("stance", allows="begin, take, plus, spell, attack, cast, zone, it")
def stance(clause: Clause) -> Iterator[list[str]]:
    """What one does oneself: rage, dodge, concentrate."""
    lasting = take_duration(clause)
    word = clause.find("stance")[0]
    verb = clause.take_value("stance")
    reject(clause.has("attack") and verb != "reckless")
    reject(clause.has("it", "scenery") and verb == "dodge")  # "Ana dodges it" is not the Dodge action
    clause.doubt_if(clause.has("self") and clause.has("spell name"))  # she would have to cast it too
    fails = verb == "concentrate" and _take_what_is_held(clause)
    reject(fails and clause.find("not"))
    is_off = take_ending(clause, [verb]) or fails
    reject(is_off and lasting)
    names = clause.take_whole_names()
    if is_off and len(names) == 2 and names[1].owner and clause.after(names[1]) is word:
        names = names[1:]  # "the mage breaks Ana's concentration"
    require_one_list(clause, names)
    reject(any(name.is_enemy_of(names[0]) for name in names))
    if verb == "concentrate" and not is_off and any(name.one.has(CONCENTRATING) for name in names):
        if clause.take("keep"):
            yield [f"save {only(names)} saved"]
            return
        require(clause.has("start", "cast", "spell name"))  # saying it again would end what she holds now
    spells = (span.senses["spell name"] for span in clause.spans if span.means("spell name"))
    reject(not is_off and any(listed_spell(clause.fight.edition, spell).lingers for spell in spells))  # that is a zone
    yield [command(verb, listed(names), "off" if is_off else lasting)]


def _take_what_is_held(clause: Clause) -> bool:
    """Use up the spell that is concentrated on. Return whether a failed save ends it."""
    spells = clause.take("spell name", "effect")
    reject(len({spell.text.lower() for spell in spells}) > 1)
    reject(any(spell.reads("shatters", "shattered") for spell in spells))
    reject(spells and any(not word.means("end") for word in clause.find("cast")))  # that is a casting
    return _take_failed_save(clause)
