"""Spells, and monsters' own actions: "the mage fireballs Theron and Vex for 24, Vex saves"."""

from collections.abc import Iterator

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.roles import is_passive, marker
from hordekeeper.language.talk.spelling import after, command, each, only, prefix, spelled
from hordekeeper.language.talk.things import Name, Number, Thing
from hordekeeper.rules.vocabulary import EDITIONS

_AROUND = """cast, use, spell, catch, hit, deal, take, damage, hp, roll, all, each, stop, but, save, total, hostile,
    ally, scenery, full"""
_RESULTS = ("saved", "failed")
_BEFORE_A_RESULT = ("all", "each", "be", "get", "have", "colon", "not", "never", "roll")


def listed_spell(clause: Clause, name: str) -> Spell:
    editions = sorted(EDITIONS, key=lambda edition: edition != clause.fight.edition)
    spells = (bundled.spells(edition) for edition in editions)
    return next(listing[each] for listing in spells for each in listing if each.lower() == name.lower())


@meaning("spell name", allows=f"{_AROUND}, zone")
def cast(clause: Clause) -> Iterator[list[str]]:
    word = clause.find("spell name")[0]
    spell = listed_spell(clause, clause.take_value("spell name"))
    require(not word.means("shield") and not (clause.numbers() and (spell.healing or spell.temp_hp)))
    caster = _take_caster(clause, word)
    options = _take_options(clause, spell)
    by = only(caster)
    is_character = bool(caster) and caster[0].is_character
    lead, credit = ("", after("by", by)) if is_character else (prefix(by), "")
    for amount, targets in _take_victims(
        clause, has_damage=bool(spell.damage) or spell.name == "Turn Undead", darts=spell.darts
    ):
        is_zone = spell.lingers and (clause.has("zone") or not (amount or spell.lingers.on_cast))
        yield [
            command(lead, "zone" if is_zone else "", spell.name.lower(), amount, options, after("on", targets), credit)
        ]


@meaning("breath, action", allows=f"{_AROUND}, breath, attack")
def use(clause: Clause) -> Iterator[list[str]]:
    word = clause.find("breath", "action")[0]
    named = _take_caster(clause, word)
    only(named)
    typed = clause.take_value("action") or "breath"
    users = [name.one for name in named] or [one for one in clause.fight.npcs if one.standing]
    options = [(user, action) for user in users for action in _actions(user) if typed.lower() in action.lower()]
    if types := {thing.senses["type"] for thing in clause.take("type")}:
        options = [(user, action) for user, action in options if any(kind in action.lower() for kind in types)]
    require(options)
    figures = _take_options(clause, None)
    for amount, targets in _take_victims(clause, has_damage=True):
        for user, action in options:
            yield [command(prefix(spelled(Named(user))), "use", action.lower(), amount, figures, after("on", targets))]


def _actions(user: Combatant) -> list[str]:
    if isinstance(user, Character):
        return []
    attacks = {attack.name for attack in user.block.attacks} | {"Multiattack"}
    others = (feature.name for feature in user.block.features if feature.section != "trait")
    names = [action.name for action in user.block.save_actions] + [name for name in others if name not in attacks]
    return list(dict.fromkeys(names))


def _take_caster(clause: Clause, word: Thing) -> list[Name]:
    """Whoever owns the spell, follows `by`, or comes before it without being hit by it."""
    names = clause.names()
    marked = [name for name in names if marker(clause, name).means("by") or (name.owner and clause.after(name) is word)]
    leading = [name for name in names if clause.place(name) < clause.place(word)]
    before = clause.things[: clause.place(word)]
    suffers = any(
        thing.means("take", "by", "where", *_RESULTS) or (thing.means("catch") and is_passive(clause, thing))
        for thing in before
    )
    unmarked = [name for name in leading if not marker(clause, name).means("to") and not clause.count_of(name)]
    caster = marked or ([] if suffers else unmarked[:1])
    if (
        caster
        and caster[0].horde
        and not marked
        and not clause.has("cast", "use")
        and not word.means("breath", "action")
    ):
        caster = []  # `zombies fb 28`
    clause.use(*caster)
    return caster


def _take_options(clause: Clause, spell: Spell | None) -> str:
    ability = clause.take_value("ability")
    if spell and spell.damage:  # "28 fire damage" may have its type apart from its number
        usual = {part.type for part in spell.damage.parts}
        clause.use(*(thing for thing in clause.find("type") if thing.senses["type"] in usual))
    return command(
        after("level", clause.take_figure("level figure")),
        after("dc", clause.take_figure("dc figure")),
        "" if spell and ability == spell.save else ability,
        clause.take_value("mode"),
    )


def _take_victims(clause: Clause, *, has_damage: bool, darts: bool = False) -> Iterator[tuple[str, str]]:
    """The damage, and who is caught as a command lists them. `fb 12 zombies` gives two readings."""
    results = _take_results(clause)
    names = clause.take_names()
    counts = _take_counts(clause, names)
    amounts = _without_restatements(clause, results)
    clause.use(*amounts)
    require(len(amounts) <= 1 or darts)
    require(all(amount.sign != "+" for amount in amounts))
    if amounts and not has_damage and not amounts[0].type and len(names) == 1 and names[0].horde and not counts:
        counts, amounts = {names[0]: amounts[0]}, []
    amount = " ".join(command(number.figure, number.type) for number in amounts)
    loose = after("x", clause.take_figure("times")).replace(" ", "")

    def victims(counts: dict[Name, Number]) -> str:
        listed: dict[str, str] = {}
        for name in names:
            for spelling in each([name]):
                count = f"x{counts[name].figure}" if name in counts else ""
                if name.horde and not count and clause.before(name, skipping=("of",)).means("all"):
                    count = f"x{name.horde.count}"
                listed[spelling] = command(listed.get(spelling, ""), count, results.get(name, ""))
        return ", ".join(command(spelling, marks) for spelling, marks in listed.items())

    if not amounts and has_damage and len(counts) == 1:
        [(name, number)] = counts.items()
        is_marked = clause.before(number).means("to", "catch") or clause.after(number).means("of")
        if number.means("number") and not is_marked and name.horde:
            yield command(number.figure, loose), victims({})
            if int(number.figure) > name.horde.count:
                return
    yield command(amount, loose), victims(counts)


def _take_counts(clause: Clause, names: list[Name]) -> dict[Name, Number]:
    counts = {}
    for name in names:
        count = clause.count_of(name)
        if count and not clause.before(count).means("for"):
            counts[name] = count
            clause.use(count)
    return counts


def _take_results(clause: Clause) -> dict[Name, str]:
    """Each `saves` or `fails` is for the names just before it, or for all after "both"."""
    results: dict[Name, str] = {}
    for word in clause.find(*_RESULTS):
        lead = clause.before(word)
        if word.means("save") and lead.means("ability", "dc figure", "failed", "saved", "to", "of"):
            continue  # a noun
        between = []
        while lead.means(*_BEFORE_A_RESULT):
            between.append(lead)
            lead = clause.before(lead)
        negations = [thing for thing in between if thing.means("not", "never")]
        require(len(negations) <= 1)
        result = "failed" if word.means("failed") != bool(negations) else "saved"
        clause.use(word, *negations)
        if isinstance(lead, Name):
            bearers = _list_ending_with(clause, lead)
        else:
            bearers = [name for name in clause.names() if clause.place(name) < clause.place(word)]
            require(bearers and (len(bearers) == 1 or any(thing.means("all") for thing in between)))
        require(all(results.setdefault(name, result) == result for name in bearers))
    if "saved" in results.values():
        clause.take("half")
    for half in clause.find("half"):  # "Vex takes half"
        bearer = clause.before(half, skipping=("take", "only", "get", "for"))
        if isinstance(bearer, Name):
            results[bearer] = "saved"
            clause.use(half)
    return results


def _list_ending_with(clause: Clause, last: Name) -> list[Name]:
    """In "hits Ana and Bo, Bo and Cy save" the list starts after the comma, or where a name comes again."""
    names = [last]
    while (joint := clause.before(names[0])).means("and") and isinstance(name := clause.before(joint), Name):
        is_new = not joint.means("comma") or not clause.before(name, skipping=("and", "name")).means(
            "to", "catch", "spell name"
        )
        if not is_new or each([name])[0] in each(names):
            break
        names.insert(0, name)
    return names


def _without_restatements(clause: Clause, results: dict[Name, str]) -> list[Number]:
    """ "52 fire; Pell fails and takes 52, Bo saves for 26" gives one roll."""
    amounts = clause.numbers()
    if not results or len(amounts) < 2 or not all(amount.figure.isdigit() for amount in amounts):
        return amounts
    full = max(amounts, key=lambda amount: (int(amount.figure), bool(amount.type)))
    for amount in amounts:
        bearer = clause.before(
            amount, skipping=("take", "for", "and", "only", "half", "full", "get", "save", "colon", *_RESULTS)
        )
        saved = isinstance(bearer, Name) and results.get(bearer) == "saved"
        require(int(amount.figure) == (int(full.figure) // 2 if saved else int(full.figure)))
    clause.use(*amounts)
    clause.take("only")
    return [full]
