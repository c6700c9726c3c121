"""Conditions, rage, dodging and concentration: their beginning, their length and their end."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.results import take_result
from hordekeeper.language.talk.phrases.roles import first_verb, is_passive, marker, require_one_list, take_roles
from hordekeeper.language.talk.phrases.timing import take_duration
from hordekeeper.language.talk.spelling import after, command, listed, only, prefix, spelled
from hordekeeper.language.talk.things import Name, Thing
from hordekeeper.rules.effects import CONCENTRATING, EFFECTS

_VERBS = {kind.verb for kind in EFFECTS.values()}


@meaning("effect, ends", allows="begin, all, each, plus, cast, use, spell, hostile, ally, hit, means, weapon, crowd")
def condition(clause: Clause) -> Iterator[list[str]]:
    lasting = take_duration(clause)
    undoing, words = clause.find("ends"), clause.take("effect")
    effects = list(dict.fromkeys(word.senses["effect"] for word in words))
    between = clause.things[clause.place(words[0]) : clause.place(words[-1])] if words else ()
    require(len(effects) <= 1 or not any(thing.means("name") for thing in between))
    if undoing:  # "stands up", "gets back up from prone"
        require(
            set(effects) <= {undoing[0].senses["ends"]}
            and all(clause.after(thing) in words for thing in clause.take("not"))
        )
        clause.take("anymore")
        effects = [clause.take_value("ends")]
        clause.take("heal", "odd verb")  # "hauls himself back to his feet"
    is_off = _take_ending(clause, effects) or bool(undoing)
    require(not (is_off and lasting))
    if not is_off and clause.has("failed"):
        require(take_result(clause) == "failed")  # "fails the save and is charmed"
        clause.take("save", "ability")
    doers, bearers = _take_bearers(clause, (undoing or words)[0])
    if is_off and not bearers:  # "remove the poison from Ana"
        doers, bearers = [], doers
    require(bearers)
    is_held = clause.has("cast") and not clause.has("begin")
    tail = "off" if is_off else command(lasting, after("held by", only(doers) if is_held or "bless" in effects else ""))
    require(not (undoing and undoing[0].means("next")) or any(name.one.has("prone") for name in bearers))  # "Ana is up"
    if is_off and (apart := _set_apart_by(clause, bearers[0], effects)):
        require(len(bearers) == 1 and clause.take_count(bearers[0]) in ("", str(sum(part.count for part in apart))))
        yield [f"merge {', '.join(spelled(Named(part)) for part in apart)}"]
        return
    count = clause.take_count(bearers[0]) or ("1" if bearers[0].is_one_of_a_horde and not clause.has("crowd") else "")
    if count and bearers[0].horde and int(count) != bearers[0].horde.count:
        require(not tail)
        yield [command(prefix(only(bearers)), "detach", count, *effects)]
    else:
        require_one_list(clause, bearers)
        clause.doubt_unless(is_off or not clause.has("implied"))
        verbs = [effect if effect in _VERBS else f"effect {effect} on" for effect in effects]
        yield [command(verb, listed(bearers), tail) for verb in verbs]


def _set_apart_by(clause: Clause, name: Name, effects: list[str]) -> list[Horde]:
    """The horde's detachments that differ from it only by these effects. When those end, they go back."""
    parts = (horde for horde in clause.fight.hordes if horde.parent and name.one.id in (horde.id, horde.parent))
    return [part for part in parts if [effect.name for effect in part.effects] == effects and not part.weapon]


def _take_ending(clause: Clause, effects: list[str]) -> bool:
    """Whether the effect ends. "Drops concentration" ends one, but "drops prone" begins one."""
    endings = clause.take("end")
    if effects in (["prone"], ["unconscious"]) and clause.has("begin", "hit"):
        endings = []
    if len(effects) > 1 and endings:  # "is poisoned and breaks free of the grapple"
        require(not any(clause.before(thing).means("and") for thing in endings))
    negations = clause.take("not")
    if negations:
        clause.take("anymore")
        # "Shakes it off and is no longer frightened" says it twice, but "is not shaking it off" denies it.
        is_echo = all(clause.place(thing) < clause.place(negations[0]) for thing in endings) and clause.has("and")
        require(not endings or (is_echo and clause.after(negations[0]).means("effect", "stance")))
        clause.take("it" if endings else "")
        require(len(negations) == 1 and not clause.has("begin", "get", "cast", "use", "hit"))
        require(len(effects) <= 1 or not clause.before(negations[0]).means("and", "effect"))
    elif endings and clause.find("saved", "save"):  # "makes her save and shakes off the fear"
        require(take_result(clause) != "failed")
        clause.take("save", "ability")
    return bool(negations or endings)


def _take_bearers(clause: Clause, effect: Thing) -> tuple[list[Name], list[Name]]:
    """The doers, and those who bear the effect."""
    later = [name for name in clause.names() if clause.place(name) > clause.place(effect)]
    feared = [
        name for name in later if clause.before(name).means("of") and clause.before(clause.before(name)) is effect
    ]
    clause.use(*feared)  # "frightened of the dragon"
    verb = first_verb(clause, "cast", "use", "begin", "end", "hit", "get") or effect
    verb = min(verb, effect, key=clause.place)
    unmarked = [name for name in clause.names() if not marker(clause, name).means("by")]
    if any(clause.place(name) > clause.place(verb) for name in unmarked):
        doers, bearers = take_roles(clause, verb, receives=is_passive(clause, verb))
        between = clause.things[clause.place(bearers[-1]) : clause.place(effect)] if bearers else ()
        # In "the ogre hits Ana and falls prone" it is not Ana who falls.
        require(not doers or not any(thing.means("and") and not thing.means("comma") for thing in between))
        return doers + feared, bearers
    doers = [name for name in clause.take_names() if name not in unmarked]
    is_done_to_another = (
        verb is effect and effect.is_present_tense and effect.means("effect") and effect.senses["effect"] != "prone"
    )
    clause.doubt_unless(not is_done_to_another and (not verb.means("cast") or verb.means("begin", "end")))
    if len(unmarked) == 2 and clause.after(unmarked[0]) is unmarked[1] and unmarked[0].one.ally != unmarked[1].one.ally:
        clause.sure = False  # in `theron ogre prone` he may have done it, or lie there too
        return unmarked[:1], unmarked[1:]
    return doers + feared, unmarked


@meaning("stance", allows="begin, use, take, all, each, plus, spell, attack, cast, zone, it")
def stance(clause: Clause) -> Iterator[list[str]]:
    """What one does oneself: rage, dodge, concentrate."""
    lasting = take_duration(clause)
    word = clause.find("stance")[0]
    verb = clause.take_value("stance")
    require(verb == "reckless" or not clause.has("attack"))
    fails = False
    if verb == "concentrate":
        require(
            not any(thing.means("cast") and not thing.means("end") for thing in clause.things)
            or not clause.has("spell name", "effect")
        )
        require(len({thing.text.lower() for thing in clause.find("spell name", "effect")}) <= 1)
        clause.take("spell name", "effect")  # what she is concentrating on
        if fails := bool(clause.find("failed")):
            require(take_result(clause) == "failed")
            clause.take("save", "ability", "roll")
    is_off = _take_ending(clause, [verb]) or fails
    require(not (is_off and lasting))
    names = clause.take_names()
    if is_off and len(names) == 2 and names[1].owner and clause.after(names[1]) is word:
        names = names[1:]  # "the mage breaks Ana's concentration"
    if verb == "concentrate" and not is_off:  # saying it again would end what she holds now
        require(clause.has("start", "cast", "spell name") or not any(name.one.has(CONCENTRATING) for name in names))
    sides = {(clause.place(name) < clause.place(word), name.one.ally) for name in names}
    require_one_list(clause, names)
    require(len(sides) <= 1 and (verb != "dodge" or not clause.has("it", "scenery")))
    yield [command(verb, listed(names), "off" if is_off else lasting)]


@meaning("spell name", "end", allows="spell, anymore, up")
def spell_ends(clause: Clause) -> Iterator[list[str]]:
    """ "Mira drops moonbeam" """
    require(not clause.has("effect") and _take_ending(clause, []))
    spell = clause.take_value("spell name").lower()
    names = clause.take_names()
    casters = [zone.area.caster for zone in clause.fight.zones if zone.area.spell.name.lower() == spell]
    if names:
        require(not any(marker(clause, name).means("to") for name in names) and names[0].one.has(CONCENTRATING))
        yield [f"concentrate {only(names)} off"]
    elif len(casters) == 1 and casters[0]:
        yield [f"concentrate {spelled(Named(clause.fight[casters[0]]))} off"]
    else:
        require(casters)
        yield [f"zone {spell} off"]
