"""Spells: "the mage fireballs Theron and Vex for 24, Vex saves", "Mira drops moonbeam"."""

from collections.abc import Iterator

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.effects import Ref
from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import common_words, listed_spell
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.casting import AROUND_A_SPELL, is_cast_on_another, take_caster, take_save_options
from hordekeeper.language.talk.phrases.results import RESULTS
from hordekeeper.language.talk.phrases.roles import marker
from hordekeeper.language.talk.phrases.victims import Caught, lowest_roll, take_victims
from hordekeeper.language.talk.spans import Name, Span, names_in
from hordekeeper.language.talk.spelling import after, command, credit, each, only, prefix, spelled
from hordekeeper.rules.effects import CONCENTRATING
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_OF_A_CHOSEN_TYPE = ("Chromatic Orb", "Sorcerous Burst", "Spirit Guardians", "Glyph of Warding")
_OUTCOMES = {"Turn Undead": ("turned",), "Banishment": ("banishes", "banished"), "Entangle": ("entangles",)}
"""Words which say that a spell has worked, though they name no condition. In the present tense it may be a try."""


@meaning("spell name", allows=f"{AROUND_A_SPELL}, zone, lasting, summon, empty, try, exists")
def cast(clause: Clause) -> Iterator[list[str]]:
    word, *others = clause.find("spell name")
    # As in `+ 5 hex`.
    clause.use(*(rider for rider in others if rider.means("means") and clause.before(rider).means("number")))
    spell = listed_spell(clause.fight.edition, clause.take_value("spell name"))
    reject(_has_another_meaning(clause, word, spell))
    caster = take_caster(clause, word)
    verb = clause.before(word)
    if spell.name == "Counterspell":  # "wait, Ana counterspells that"
        clause.take("it", "set")
    if (verb.means("unknown") or verb.reads("runs")) and clause.before(verb) in caster and clause.names():
        clause.use(verb)  # "Ana wangs a fireball at the kobolds"
    options = command(clause.take_measure("level"), take_save_options(clause, spell), _take_choice(clause, spell))
    options = command(options, "destroy" if clause.has("destroy undead") else "")
    periods = [word for word in clause.find("round") if spell.lingers and clause.before(word).means("each")]
    clause.use(*periods)  # "for 15 each round"
    concentrates = _take_concentration(clause, spell, caster)
    # A word that is also a command, such as `heal`, is a spell only after `cast`.
    name = command("cast" if common_words().senses_of(spell.name.lower()) else "", spell.name.lower())
    is_character = bool(caster) and caster[0].is_character
    lead, by = ("", after("by", only(caster))) if is_character else (prefix(only(caster)), "")
    may_be_a_try = word.reads(*_OUTCOMES.get(spell.name, ())) and word.is_present_tense
    if has_landed := _may_have_landed(clause, spell):
        may_be_a_try = all(verb.means("damage") for verb in clause.find("hit", "take"))
    may_be_a_try = may_be_a_try or clause.has("try")
    all_fail = _take_its_condition(clause, spell) or _take_deaths(clause, spell) or has_landed
    least, victims_named = lowest_roll(spell.damage), clause.names()
    for caught in take_victims(clause, has_damage=bool(spell.damage), least=least, own=only(caster), all_fail=all_fail):
        needs_targets = spell.save or spell.damage or not clause.has("cast")
        if concentrates and not spell.lingers and caught.is_empty and needs_targets:
            yield [command("concentrate", only(caster))]
            continue
        require(caught.victims or not spell.healing)
        _judge_its_roll(clause, spell, caught)
        number = clause.after(word)
        clause.doubt_if(not spell.damage and number.means("number") and clause.after(number).reads("on"))  # a roll?
        clause.doubt_if(
            (spell.damage or spell.save) and any(name.who == one.who for name in victims_named for one in caster)
        )
        reject(clause.has("empty") and (caught.victims or not spell.lingers))
        _judge_whether_it_is_cast(clause, word, caster, caught)
        zone = "zone" if periods or _is_kept_up(clause, spell, caught) else ""
        victims = caught.victims if spell.save or clause.has(*RESULTS) else caught.victims.replace(" failed", "")
        # That they "take" its damage must not make them fail in every later round.
        outcome = caught.options.replace("heroic", "") if zone and not clause.has(*RESULTS) else caught.options
        words = command(lead, zone, name, caught.damage, options, outcome, after("on", victims), by)
        yield [words, *_for_those_who_saved(spell, caught, by)]
        if all_fail and may_be_a_try:
            yield [words.replace(" failed", "").replace(" heroic", "")]


def _has_another_meaning(clause: Clause, word: Span, spell: Spell) -> bool:
    """Shield, bless, rolled healing, and a spell that only adds to a hit each have a meaning of their own."""
    is_rolled_help = clause.has("temp", "heal") or (clause.has("number") and bool(spell.healing or spell.temp_hp))
    is_rolled_help = is_rolled_help and not (spell.ends and clause.has("effect"))  # "to cure her poison"
    adds_to_a_hit = word.means("means") and clause.has("number") and not clause.has("cast")
    is_cast = clause.has("cast") or is_cast_on_another(clause, word)
    is_an_effect = word.senses.get("effect") == "bless" or (word.means("effect") and not is_cast)
    return word.means("shield") or is_an_effect or is_rolled_help or adds_to_a_hit


def _take_choice(clause: Clause, spell: Spell) -> str:
    """The type that a spell is to protect from. A condition that it cures anyway only repeats what it does."""
    cured = [word for word in clause.find("effect") if word.senses["effect"] in spell.ends]
    endings = clause.find("end") + [word for word in clause.find("not") if clause.after(word) in cured]
    if len(cured) == len(endings) == 1 and all(_bears_only(name, spell) for name in clause.names()):
        clause.use(*cured, *endings, *clause.find("anymore"))
    types = [word.senses["type"] for word in clause.find("type")]
    if spell.prompt and not (spell.damage or spell.save) and all(kind in spell.prompt.at for kind in types):
        clause.take("resist", "protect", "it", "her")  # "to protect him from fire"
        clause.use(*(word for word in clause.spans if word.reads("picks", "chooses", "choosing")))
        return clause.take_value("type")
    return ""


def _bears_only(name: Name, spell: Spell) -> bool:
    """Whether the spell has no choice of what to cure."""
    return not spell.ends_one or sum(map(name.one.has, spell.ends)) == 1


def _take_concentration(clause: Clause, spell: Spell, caster: list[Name]) -> bool:
    """As in "casts web and concentrates on it"."""
    if not clause.has("stance"):
        return False
    require(clause.take_value("stance") == "concentrate" and not clause.has("end"))
    require(clause.has("cast", "zone") or (spell.lingers and not any(name.one.has(CONCENTRATING) for name in caster)))
    reject(clause.has("keep") and not clause.has("cast"))  # "keeps concentrating on the web"
    return True


def _take_its_condition(clause: Clause, spell: Spell) -> bool:
    """Whether all whom the clause names have failed: "casts web and 7 orcs are restrained", "sleep gets 4 of them"."""
    conditions = [span for span in clause.find("effect") if span.senses["effect"] == spell.condition]
    conditions += [span for span in clause.spans if span.reads(*_OUTCOMES.get(spell.name, ()))]
    clause.use(*conditions)
    if not spell.save or clause.has(*RESULTS):
        return False
    gets = not spell.damage and any(span.reads("gets", "got") for span in clause.spans)
    clause.doubt_if(gets or (conditions and clause.has("dc figure", "save")))
    return bool(conditions or gets) and not clause.has("dc figure", "save")


def _take_deaths(clause: Clause, spell: Spell) -> bool:
    """Use up "and die" or "all dead", where the damage is enough for that. Return whether all have failed."""
    deaths, names = clause.find("kill"), clause.names()
    counts = [clause.count_of(name) for name in names]
    is_one = len(names) == 1 and names[0].is_one_of_a_horde and not counts[0]
    if len(deaths) != 1 or not spell.damage or not counts or not (all(counts) or is_one):
        return False
    rolls = [int(number.figure) for number in clause.numbers() if number not in counts and number.figure.isdigit()]
    toughest = max(name.horde.block.hp for name in names if name.horde)
    if max(rolls, default=0) < toughest:
        return False
    if clause.before(deaths[0], skipping=("and",)).means("failed"):
        clause.use(*deaths)
        return False
    if len(rolls) > 1 or not (clause.has("all") or is_one) or clause.has(*RESULTS):
        return False
    clause.use(*deaths, *clause.find("it"))
    return bool(spell.save) and not (spell.half and rolls[0] // 2 >= toughest)


def _may_have_landed(clause: Clause, spell: Spell) -> bool:
    """The damage of a spell for one target may be told after its save: "sacred flame hits the ogre for 6"."""
    names = clause.names()
    is_for_one = spell.name not in bundled.area_spells(clause.fight.edition) and len(each(names)) == 1
    is_told = bool(spell.save and spell.damage) and any(number.figure.isdigit() for number in clause.numbers())
    is_open = clause.has("save", "dc figure", "ability", "half", "roll", *RESULTS)
    is_told = is_told and (clause.has("for", "take") or any(not verb.means("damage") for verb in clause.find("hit")))
    return is_for_one and is_told and not (is_open or names[0].horde or names[0].is_character)


def _judge_its_roll(clause: Clause, spell: Spell, caught: Caught) -> None:
    """An amount that the spell cannot deal belongs to something else in the line."""
    typed = {word for word in caught.damage.split() if word in DAMAGE_TYPES}
    dealt = {part.type for part in spell.damage.parts} if spell.damage else {"radiant"}  # as Sear Undead does
    reject(caught.damage and not (spell.damage or spell.name == "Turn Undead"))
    halves = (word for word in clause.spans if word.means("half"))
    is_halved = any(not clause.after(word, skipping=("of",)).means("name") for word in halves)
    clause.doubt_if(is_halved and caught.damage and not spell.save)  # nothing in the command would halve it
    clause.doubt_if(typed - dealt and not (spell.name in _OF_A_CHOSEN_TYPE or clause.has("means")))


def _judge_whether_it_is_cast(clause: Clause, word: Span, caster: list[Name], caught: Caught) -> None:
    """With no roll and no word for casting, a spell's name may be only mentioned."""
    is_a_thing = clause.before(word).means("of") and clause.has("thing")  # "hands Bo a scroll of fireball"
    clause.doubt_if(is_a_thing and not (caught.damage or clause.has("cast", "use")))
    if caught.is_empty:
        reject(clause.has("end") and any(name.one.effects for name in caster))  # "drops hex"
        is_an_area = word.senses["spell name"] in bundled.area_spells(clause.fight.edition)
        clause.doubt_if(any(span.text.endswith("'s") for span in clause.spans if span.means("scenery")))  # on whom?
        clause.doubt_if(clause.has("keep") and any(name.one.has(CONCENTRATING) for name in caster))  # "keeps haste"
        clause.doubt_if(clause.has("end") and not is_an_area)  # one drops a moonbeam on someone, but not invisibility
        is_bare = clause.holds_only("name", "spell name", "colon") and not word.is_participle
        is_bare = is_bare and not _is_inflected(word)  # "Ana blurs"
        clause.doubt_unless(is_bare or clause.has("cast", "use", "zone", "summon", "dc figure", "stance"))
        return
    if not caster:  # "the skeletons, shattered by the fall" and "invisibility drops on the hag"
        clause.doubt_if(any(each.text.startswith(("from", "by")) for each in clause.find("scenery")))  # who is that?
        clause.doubt_if(word.text.endswith("ed") and not clause.has("be", "get"))
        clause.doubt_if(clause.after(word).means("end") and not caught.damage)
    if not caster and not caught.damage:
        clause.doubt_if(clause.has(*RESULTS))  # "Ana saves against the fireball"
        comes_last = caught.victims and all(clause.precedes(name, word) for name in names_in(clause.spans))
        clause.doubt_if(comes_last and not clause.has("catch", "where", "by"))  # "the zombies sleep"


def _is_inflected(word: Span) -> bool:
    return word.is_present_tense and not word.senses["spell name"].endswith("s") and not word.is_spell("Counterspell")


def _is_kept_up(clause: Clause, spell: Spell, caught: Caught) -> bool:
    """A lasting spell that has done nothing yet is raised as a zone."""
    if not spell.lingers:
        return False
    stays = any(word in span.text for span in clause.spans for word in ("stays", "remains"))
    if (
        stays
        or clause.has("lasting", "keep", "stance")
        or any(span.reads("going", "running", "up") or span.text.endswith(" up") for span in clause.spans)
    ):
        return True
    return not caught.damage and (not spell.lingers.on_cast or not caught.victims or clause.has("zone"))


def _for_those_who_saved(spell: Spell, caught: Caught, by: str) -> list[str]:
    """No command says how many of a horde saved, so they take their half in a second one."""
    if not (caught.saved and spell.half and spell.damage):
        return []
    amount, _, typed = caught.damage.partition(" ")
    require(amount.isdigit() and "+" not in typed)
    horde = caught.victims.rpartition(" x")[0]
    kind = typed or spell.damage.parts[0].type
    return [command(f"area {int(amount) // 2} {kind} nosave on {horde} x{caught.saved}", by)]


@meaning("spell name", "kill", "number", "name", allows="cast, kill, it")
def spell_kills(clause: Clause) -> Iterator[list[str]]:
    """As in "Ana fireballs the orcs and kills 9". With no roll to go on, only the dead can be entered."""
    word, fatal, dead = clause.find("spell name")[0], clause.find("kill")[0], clause.numbers()[0]
    spell = listed_spell(clause.fight.edition, clause.take_value("spell name"))
    is_its_object = clause.after(fatal) is dead and fatal.means("slay")
    is_its_subject = clause.before(fatal, skipping=("of", "it", "be")) is dead and clause.before(dead).means("and")
    require(spell.damage and dead.plain and clause.precedes(word, dead) and (is_its_object or is_its_subject))
    reject(spell.lingers and clause.before(fatal) is not word)  # it would still have to be raised
    caster = take_caster(clause, word)
    victims = clause.take_names()
    require(victims and all(name.horde for name in victims))
    counts = [clause.take_count(name) for name in victims] if victims[1:] else [clause.take_figure()]
    require(all(counts))
    pairs = zip(victims, counts, strict=True)
    yield [command(prefix(only([name])), "kill", count, credit(caster)) for name, count in pairs]


@meaning("spell name, spell", "end", allows="end, spell, up")
def spell_ends(clause: Clause) -> Iterator[list[str]]:
    reject(clause.has("effect"))
    spell = clause.take_value("spell name").lower()
    names = clause.take_names()
    casters = [zone.area.caster for zone in clause.fight.zones if zone.area.spell.name.lower() == spell]
    if len(names) == 2 and clause.after(names[0]).text.lower().startswith("dispel"):
        names = names[1:]
    if len(names) == 2 and any(effect.caster == names[0].one.id for effect in names[1].one.effects):
        require(_given_by(clause, spell, names[1]))
        yield [f"concentrate {only(names[:1])} off"]  # "Ana lets the haste on Bo drop"
    elif spell and names and (given := _given_by(clause, spell, names[-1])):  # "the mage shakes off the hold person"
        require(len(names) == 1 or (len(names) == 2 and (names[1].owner or clause.before(names[1]).means("to"))))
        yield [f"effect {effect} on {only(names[-1:])} off" for effect in given]
    elif names:
        held = [effect.source.lower() for effect in names[0].one.effects if effect.name == CONCENTRATING]
        clause.doubt_if(held and spell and held[0] and not held[0].endswith(spell))  # she holds another spell
        require(held and (not marker(clause, names[0]).means("to") or (spell and held[0].endswith(spell))))
        yield [f"concentrate {only(names)} off"]
    elif len(casters) == 1 and casters[0]:
        yield [f"concentrate {spelled(Named(clause.fight[casters[0]]))} off"]
    elif casters:
        yield [f"zone {spell} off"]


def _given_by(clause: Clause, spell: str, name: Name) -> list[str]:
    """The effects that the spell has put on someone who is not its caster."""
    bearer = bearers.find(clause.fight, Ref(name.one.id, name.who[0].member))
    effects = bearer.effects if bearer else ()
    given = [effect.name for effect in effects if effect.source.lower().endswith(spell)]
    condition = listed_spell(clause.fight.edition, spell).condition
    return [] if CONCENTRATING in given else given or [effect.name for effect in effects if effect.name == condition]
