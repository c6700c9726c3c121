"""Who casts a spell or uses an action, and with what DC and save."""

from hordekeeper.bestiary.spell import Spell
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.phrases.results import RESULTS
from hordekeeper.language.talk.phrases.roles import is_passive, marker
from hordekeeper.language.talk.spans import Name, Span, holds, names_in
from hordekeeper.language.talk.spelling import command

AROUND_A_SPELL = """cast, spell, catch, hit, deal, take, damage, hp, roll, stop, but, save, total, ally, full, shoot,
    only, again, legendary, plus, arrive, start, turn, attack, blow"""
"""The senses that may stand around a spell or an action and change nothing."""

_BEFORE_A_SPELL = ("zone", "colour", "number", "damage", "level figure")
_CASTING = ("casts", "casting", "cast", "invokes", "concentrating")


def take_caster(clause: Clause, spell: Span) -> list[Name]:
    """Whoever owns or casts the spell, follows `by`, or comes before it without being caught by it."""
    names = clause.names()
    caster = _marked(clause, spell) or _subject(clause, spell) or _first_of_those_after(clause, spell)
    _require_one_happening(clause, spell, caster)
    if caster:
        again = (name for name in names if name.who == caster[0].who)
        clause.use(*caster, *(name for name in again if name.owner or clause.after(name).means("roll", "cast", "deal")))
    elif len(names) > 1 and names[0] is clause.spans[0]:  # so it must open a list of those caught
        require(clause.after(names[0]).means("and", "name") or clause.has(*RESULTS))
    clause.doubt_if(not caster and _may_list_its_caster(clause, spell))
    return caster


def _marked(clause: Clause, spell: Span) -> list[Name]:
    """As in "Ana's 28 point fireball", "fireball by Ana" and "fireball, Ana casting"."""
    names = clause.names()
    owners = [name for name in names if name.owner and clause.after(name, skipping=_BEFORE_A_SPELL) is spell]
    credited = [name for name in names if marker(clause, name).means("by")]
    casting = [name for name in names if not name.horde and clause.after(name).reads(*_CASTING)]
    if credited and not marker(clause, credited[0]).text:  # in brackets, it may be the target: `ana: haste (bo)`
        clause.doubt_if(not names[1:] or clause.precedes(names[0], spell))
    if credited and clause.precedes(credited[0], spell):  # "Bo kneels by Ana and casts aid"
        reject(holds(clause.between(credited[0], spell), "cast"))
        clause.doubt_if(marker(clause, credited[0]).reads("from") and clause.after(credited[0]).reads("with"))
    return (owners or credited or casting)[:1]


def _first_of_those_after(clause: Clause, spell: Span) -> list[Name]:
    """As in `fb ana > orcs` and "haste, Ana to Bo"."""
    if len(clause.names()) < 2:
        return []
    first, *others = clause.names()
    if first.horde or clause.after(spell, skipping=("comma", "colon", "type")) is not first:
        return []
    if clause.after(first).means("to") and clause.after(clause.after(first), skipping=("number",)) is others[0]:
        return [first]
    if clause.after(spell) is not first or not first.is_enemy_of(others[0]) or clause.after(first).means("and"):
        return []
    clause.doubt_unless(clause.after(first).means("to"))
    return [first]


def _may_list_its_caster(clause: Clause, spell: Span) -> bool:
    """A character who stands apart from the list of those caught may have cast it: `fireball 28, Ana, 8 orcs`."""
    names = clause.names()
    if names[1:] and clause.after(spell).reads("@"):  # other tools mark the caster so: `fb @ana @orcs`
        return True
    if clause.has(*RESULTS) or all(name.one.ally for name in names):
        return False
    around = ((clause.before(name), clause.after(name)) for name in names if name.is_character)
    return any(not any(side.reads("and", "&", "plus") for side in sides) for sides in around)


def _require_one_happening(clause: Clause, spell: Span, caster: list[Name]) -> None:
    before = clause.spans[: clause.place(spell)]
    reject(holds(before, "attack") and clause.before(spell).means("and", "stop"))  # "the orcs attack Ana, fireball"
    attacks = (verb for verb in clause.find("attack") if not verb.means("catch", "cast", "shoot", "action", "breath"))
    reject(any(clause.before(verb, skipping=("all",)).means("name") and clause.has("and", "stop") for verb in attacks))
    reject(clause.has("arrive") and clause.has("again"))  # "..., 10 more orcs arrive"
    if not caster:
        reject(clause.before(spell).reads("out of", "off"))  # "a check to get out of the web"
        return
    # As in `ogre -13, fire bolt, ana`.
    reject(any(number.sign and clause.before(number) is caster[0] for number in clause.numbers()))
    others = [name for name in names_in(before) if name.who != caster[0].who]
    subjects = [name for name in others if clause.before(name).means("and")]  # "..., and Bo grants him haste"
    reject(
        any(clause.after(name).means("cast", "try", "use") or clause.after(name).is_present_tense for name in subjects)
    )
    reject(len(names_in(before)) > 1 and clause.before(spell).means("name") and holds(before, "and"))
    reject(holds(before, "stop") and holds(before, "number"))  # "Ana hits for 9. Bo fireball"


def _subject(clause: Clause, spell: Span) -> list[Name]:
    leading = [name for name in clause.names() if clause.precedes(name, spell)]
    if not leading:
        return []
    verb = clause.after(leading[0])
    is_active = verb.means("catch", "hit", "cast") and not verb.means("take") and not is_passive(clause, verb)
    if is_active and len(leading) > 1:  # "Ana catches the orcs in a web"
        return leading[:1]
    if _is_suffered(clause, spell) or (verb.means("save") and not verb.means("cast")):
        return []
    unmarked = [name for name in leading if not marker(clause, name).means("to")][:1]
    if unmarked and (clause.before(unmarked[0]).means("hit", "catch") or _opens_a_list(clause, unmarked[0])):
        return []  # "the bard blasts the spy with shatter"
    acts = clause.has("cast", "use", "breath", "action")
    return [name for name in unmarked if not name.horde or (acts and not clause.count_of(name))]


def _opens_a_list(clause: Clause, name: Name) -> bool:
    joint = clause.after(name)
    return joint.reads("and") and clause.after(joint).means("name")


def _is_suffered(clause: Clause, spell: Span) -> bool:
    """As in "the orcs take 9 from the web" and "Ana is caught in the fireball"."""
    before = clause.spans[: clause.place(spell)]
    verbs = [*(span for span in before if span.means("catch", "hit")), spell]
    walks_in = any(verb.text.endswith((" in", " into", " inside", " through")) for verb in verbs)
    receives = clause.before(spell).reads("gets", "got") and len(names_in(before)) == len(clause.names())
    return (
        walks_in
        or receives
        or holds(before, "take", "by", "where", *RESULTS)
        or any(is_passive(clause, verb) for verb in verbs)
    )


def take_save_options(clause: Clause, spell: Spell | None = None) -> str:
    """`dc 15 con adv`. Words that only repeat what the spell does are used up too."""
    ability = clause.take_value("ability")
    if spell:
        types = {part.type for part in spell.damage.parts} if spell.damage else set()
        clause.use(*(span for span in clause.find("type") if span.senses["type"] in types))
    is_usual = spell is not None and (ability == spell.save or spell.name == "Hex")  # its ability is no save
    dc = clause.take_measure("dc") or _take_bare_dc(clause, spell)
    nosave = "nosave" if clause.take("no save") else ""
    return command(dc, "" if is_usual else ability, nosave, clause.take_value("mode"))


def _take_bare_dc(clause: Clause, spell: Spell | None) -> str:
    """The 15 of `wis 15` and "wisdom save 15", unless that may be the spell's damage."""
    has_its_roll = clause.has("damage") or any(number.type for number in clause.numbers())
    for number in clause.numbers() if has_its_roll or (spell and not spell.damage) else ():
        is_bare = number.plain and not clause.after(number).means("damage")
        if is_bare and clause.before(number, skipping=("save",)).means("ability"):
            clause.use(number)
            return f"dc {number.figure}"
    return ""


def is_cast_on_another(clause: Clause, word: Span) -> bool:
    """In `ana invis bo` and `ana fear 8 orcs` the word is her spell, and not their condition."""
    caster, target = clause.before(word), clause.after(word, skipping=("to", "number", "of"))
    return word.reads("invis", "fear") and isinstance(caster, Name) and not caster.horde and isinstance(target, Name)
