"""Spells, and monsters' own actions: "the mage fireballs Theron and Vex for 24, Vex saves"."""

from collections.abc import Iterator

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.finding.scanner import special_actions
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.results import RESULTS, take_result
from hordekeeper.language.talk.phrases.roles import is_passive, marker
from hordekeeper.language.talk.phrases.victims import Caught, take_victims
from hordekeeper.language.talk.spelling import after, command, each, only, prefix, spelled
from hordekeeper.language.talk.things import Name, Thing, holds

_AROUND = """cast, use, spell, catch, hit, deal, take, damage, hp, roll, all, each, stop, but, save, total, hostile,
    ally, full, crowd, shoot, only, again, legendary, plus, arrive, start, turn"""


@meaning("spell name", allows=f"{_AROUND}, zone, summon, empty, try, attack")
def cast(clause: Clause) -> Iterator[list[str]]:
    word = clause.find("spell name")[0]
    spell = listed_spell(clause.fight.edition, clause.take_value("spell name"))
    require(not word.means("shield", "effect") and not (clause.numbers() and (spell.healing or spell.temp_hp)))
    require(not clause.has("temp", "heal") and (not word.means("means") or clause.has("cast") or not clause.numbers()))
    caster = _take_caster(clause, word)
    names = clause.names()
    verb = clause.before(word)
    if caster and verb.means("unknown") and clause.before(verb) is caster[0] and names:
        clause.use(verb)  # "Ana wangs a fireball at the kobolds"
    options = command(clause.take_measure("level"), _take_options(clause, spell))
    concentrates = bool(clause.find("stance")) and clause.take_value("stance") == "concentrate"
    require(not clause.has("stance") or (concentrates and clause.has("cast", "zone") and not clause.has("end")))
    # A word that is also a command, such as `heal`, is a spell only after `cast`.
    name = command("cast" if len(word.senses) > 1 else "", spell.name.lower())
    is_character = bool(caster) and caster[0].is_character
    lead, credit = ("", after("by", only(caster))) if is_character else (prefix(only(caster)), "")
    for caught in take_victims(clause, has_damage=bool(spell.damage)):
        if concentrates and not spell.lingers and caught == Caught():
            yield [command("concentrate", only(caster))]
            continue
        # "Ana saves against the fireball" answers a spell that was cast before.
        clause.doubt_unless(caster or caught.damage or not clause.has(*RESULTS))
        require(caught.victims or not spell.healing)
        require(not clause.has("empty") or (spell.lingers and not caught.victims))
        require(
            not clause.has("end") or caught != Caught() or not any(name.one.effects for name in caster)
        )  # "drops hex"
        is_after_victims = (
            caught.victims and not caster and not any(clause.place(name) > clause.place(word) for name in names)
        )
        clause.doubt_unless(
            caught.damage or not is_after_victims or clause.has("catch", "where", "by")
        )  # "the zombies sleep"
        is_bare = all(thing.means("name", "spell name", "colon") for thing in clause.things) and not word.is_participle
        clause.doubt_unless(caught != Caught() or is_bare or clause.has("cast", "use", "zone", "summon", "dc figure"))
        zone = "zone" if _is_kept_up(clause, spell, caught) else ""
        words = command(lead, zone, name, caught.damage, options, caught.options, after("on", caught.victims), credit)
        yield [words, *_for_those_who_saved(spell, caught, credit)]


def _is_kept_up(clause: Clause, spell: Spell, caught: Caught) -> bool:
    """A lasting spell that has done nothing yet is raised as a zone."""
    if not spell.lingers:
        return False
    if any(thing.text.lower() == "zone" for thing in clause.things):
        return True
    return not caught.damage and (not spell.lingers.on_cast or not caught.victims or clause.has("zone"))


def _for_those_who_saved(spell: Spell, caught: Caught, credit: str) -> list[str]:
    if not caught.saved or not spell.half:
        return []
    amount, _, typed = caught.damage.partition(" ")
    require(amount.isdigit() and "+" not in typed and spell.damage)
    kind = typed or (spell.damage.parts[0].type if spell.damage else "")
    horde = caught.victims.rpartition(" x")[0]
    return [command(f"area {int(amount) // 2} {kind} nosave on {horde} x{caught.saved}", credit)]


@meaning("breath, action", allows=f"{_AROUND}, breath, attack")
def use(clause: Clause) -> Iterator[list[str]]:
    named = _take_caster(clause, clause.find("breath", "action")[0])
    only(named)
    require(named or all(len(thing.senses) == 1 or thing.means("breath") for thing in clause.find("action")))
    require(clause.has("use", "cast") or not any(thing.means("effect") for thing in clause.find("action")))
    typed = clause.take_value("action") or "Breath"
    users = [name.who[0] for name in named] or [Named(one) for one in clause.fight.npcs if one.standing]
    blocks = [(user, user.one.block) for user in users if not isinstance(user.one, Character)]
    options = [(user, action.lower()) for user, block in blocks for action in special_actions(block) if typed in action]
    types = {thing.senses["type"] for thing in clause.take("type")} | {number.type for number in clause.numbers()}
    options = [(user, action) for user, action in options if action.partition(" ")[0] in types] or options
    figures = _take_options(clause, None)
    for caught in take_victims(clause, has_damage=True):
        require(caught.victims or not clause.has("breath"))
        require(not caught.saved)
        words = command(caught.damage, figures, caught.options, after("on", caught.victims))
        yield from ([command(prefix(spelled(user)), "use", action, words)] for user, action in options)


def _take_caster(clause: Clause, spell: Thing) -> list[Name]:
    """Whoever owns the spell, follows `by`, or comes before it without being caught by it."""
    names = clause.names()
    owners = [name for name in names if name.owner and clause.after(name, skipping=("zone", "colour")) is spell]
    caster = owners or [name for name in names if marker(clause, name).means("by")]
    before = clause.things[: clause.place(spell)]
    is_passive_verb = (thing.means("catch", "hit") and is_passive(clause, thing) for thing in before)
    suffers = (
        any(thing.means("take", "by", "where", *RESULTS) for thing in before)
        or any(is_passive_verb)
        or is_passive(clause, spell)
    )
    verb = clause.after(names[0]) if names else spell
    has_an_object = (
        len(names) > 1 and verb.means("catch", "hit", "cast") and not verb.means("take") and names[1] in before
    )
    if not caster and has_an_object and not is_passive(clause, verb):  # "Ana catches the orcs in a web"
        caster = names[:1]
    if not caster and not suffers:
        leading = [name for name in names if name in before and not marker(clause, name).means("to")]
        acts = clause.has("cast", "use", "breath", "action")
        caster = [name for name in leading[:1] if not name.horde or (acts and not clause.count_of(name))]
    if not caster and len(names) > 1 and clause.place(names[0]) == 0:
        require(verb.means("and", "name", *RESULTS) or clause.has(*RESULTS))
    require(not (holds(before, "stop") and holds(before, "number") and caster))
    again = (name for name in names if caster and name.who == caster[0].who)
    clause.use(*caster, *(name for name in again if name.owner or clause.after(name).means("roll", "cast", "deal")))
    return caster


def _take_options(clause: Clause, spell: Spell | None) -> str:
    ability = clause.take_value("ability")
    if spell and spell.damage:  # "fire damage" may stand apart from its number
        usual = {part.type for part in spell.damage.parts}
        clause.use(*(thing for thing in clause.find("type") if thing.senses["type"] in usual))
    if spell and spell.condition:  # "webs 8 zombies, restraining them"
        clause.use(*(thing for thing in clause.find("effect") if thing.senses["effect"] == spell.condition))
    return command(
        clause.take_measure("dc"), "" if spell and ability == spell.save else ability, clause.take_value("mode")
    )


@meaning("legendary resistance, legendary", "number", allows="left, only, set, up, down, person")
def uses_left(clause: Clause) -> Iterator[list[str]]:
    """ "The dragon has 1 legendary resistance left", or "spends one of them" """
    is_resistance = bool(clause.take("legendary resistance"))
    name = "legendary resistance" if is_resistance or not clause.take("legendary") else "legendary actions"
    figure, who = clause.take_figure(), only(clause.take_names())
    if is_resistance and figure == "1" and clause.has("use") and not clause.has("left"):
        clause.take("it", "save", "saved", "instead")
        yield [command(prefix(who), name)]
    else:
        require(who and figure.isdigit() and not clause.has("use") and clause.has("left", "set", "have", "to"))
        yield [f"uses {who} {name} {figure}"]


@meaning("save, saved, failed, ability", "name", allows="save, roll, natural, take, stance, begin, zone")
def save(clause: Clause) -> Iterator[list[str]]:
    """ "The zombies make a Dex save, DC 15", "Mira passes her concentration save" """
    names = clause.take_names()
    require({thing.senses["stance"] for thing in clause.find("stance")} <= {"concentrate"})
    if names[0].is_character:
        clause.take("spell name" if clause.has("stance", "begin") else "")  # "and keeps haste"
        require(clause.has("save", *RESULTS))
        clause.take("ability")
        result = take_result(clause) if not clause.numbers() else ""
        require(not (result == "failed" and clause.has("stance")))  # that is the end of her concentration
        require(result or clause.numbers())
        yield [command("save", only(names), result or clause.take_figure())]
        return
    require(
        clause.has("ability", "dc figure") and clause.has("save", "saved", "dc figure") and not clause.has("failed")
    )
    clause.take("saved")  # "makes a save" asks for one
    options = command(clause.take_value("ability"), clause.take_measure("dc"), clause.take_value("mode"))
    yield [
        command(prefix(spelling), "saves", clause.take_count(name), options)
        for name in names
        for spelling in each([name])
    ]
