"""Healing, temporary hit points and death saves."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import DEATH_SAVES, Horde
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.results import take_result
from hordekeeper.language.talk.phrases.roles import first_verb, marker, require_one_list, take_roles
from hordekeeper.language.talk.spelling import command, listed, only, spelled
from hordekeeper.language.talk.things import Name, Thing

_SUCCESS = 10


@meaning(
    "number",
    allows="heal, drink, hp, plus, all, each, use, cast, spell, roll, again, damage, up, take, hit, deal, stop, add",
)
def heal(clause: Clause) -> Iterator[list[str]]:
    spells = _take_spells(clause)
    require(all(listed_spell(clause.fight.edition, spell.senses["spell name"]).healing for spell in spells))
    amounts = clause.numbers()
    require(len(amounts) == 1 and amounts[0].sign != "-" and not clause.before(amounts[0]).means("to"))
    is_signed = amounts[0].sign == "+" or clause.before(amounts[0]).means("plus")
    gains = clause.has("hp") and any(not thing.means("have", "set") for thing in clause.find("get", "add"))
    is_harm = any(thing.means("damage", "take", "roll", "hit", "deal") for thing in clause.things)
    require(
        spells or ((clause.has("heal") and not clause.has("hit", "deal")) or ((is_signed or gains) and not is_harm))
    )
    require(not (clause.has("take") and clause.has("damage")))
    if clause.has("heal") and clause.has("hp"):
        clause.take("odd verb")
    targets = _take_helped(clause, first_verb(clause, "cast", "use", "heal", "drink", "get", "hit", "up", "spell name"))
    if not spells and not clause.has("heal", "hp"):
        # `+10 zombies` are more zombies, and so is `zombies +10` while there is nothing to heal.
        hordes = [(name, name.horde) for name in targets if name.horde]
        require(not any(clause.before(name) is amounts[0] or not _is_hurt(horde) for name, horde in hordes))
        require(not clause.has("again"))
    yield [command("heal", listed(targets), clause.take_figure().removeprefix("+"))]


def _is_hurt(horde: Horde) -> bool:
    return bool(horde.members and any(member.hp < horde.block.hp for member in horde.members))


@meaning("full", "name", allows="heal, hp, all, each, up, set")
def heal_fully(clause: Clause) -> Iterator[list[str]]:
    """ "Theron is back to full" """
    require(clause.take("full") and clause.has("heal", "to", "hp"))
    helped = [named for name in _take_helped(clause, first_verb(clause, "heal")) for named in name.who]
    most = [named.one.block.hp if isinstance(named.one, Horde) else named.one.max_hp for named in helped]
    require(all(most))
    yield [f"heal {spelled(named)} {hp}" for named, hp in zip(helped, most, strict=True)]


@meaning("temp", "number", allows="temp, hp, plus, all, each, use, cast, spell, set, begin, again, drink")
def temp(clause: Clause) -> Iterator[list[str]]:
    _take_spells(clause)
    amount = clause.take_figure()
    require(not amount.startswith("-"))
    targets = _take_helped(clause, first_verb(clause, "cast", "use", "get"))
    yield [command("temp", listed(targets), amount.removeprefix("+"))]


def _take_spells(clause: Clause) -> list[Thing]:
    spells = clause.take("spell name")
    if spells:
        clause.take_measure("level")
    return spells


def _take_helped(clause: Clause, verb: Thing | None) -> list[Name]:
    """Those after the verb; or else its subjects, as in "Theron heals 12"."""
    doers, targets = take_roles(clause, verb)
    if doers and targets:
        only(doers)
        clause.doubt_unless(doers[0].one.ally == targets[0].one.ally)
        if clause.has("self") and clause.has("and"):  # "Mira heals herself and Vex"
            return doers + targets
    if not targets:
        require(not any(marker(clause, doer).means("by") for doer in doers))
        is_cast = verb is not None and verb.means("cast", "spell name")
        clause.doubt_unless(not is_cast or clause.has("self", "get", "heal", "temp"))
    require_one_list(clause, targets or doers)
    return targets or doers


@meaning("death save, stable", "name", allows="death save, roll, natural, save, again, use, cast, take, spell, begin")
def death_save(clause: Clause) -> Iterator[list[str]]:
    doers, targets = take_roles(clause, first_verb(clause, "stable"))
    who = only(targets or doers)
    require(all(name.is_character for name in targets or doers))
    if clause.take("stable"):
        yield [f"death {who} stable"]
        return
    clause.take("ordinal")  # "her second death save"
    result = take_result(clause)
    numbers = clause.numbers()
    if not result and not numbers and any(thing.text.lower() in ("makes", "made") for thing in clause.things):
        result = "saved"
    require((result or numbers) and all(number.plain for number in numbers))
    counts = [number for number in numbers if result and _counts_saves(clause, number, result)]
    rolls = [number for number in numbers if number not in counts]
    if rolls and rolls[0].figure == "20":  # "and is back up with 1 hp"
        clause.use(*(number for number in rolls[1:] if number.figure == "1"), *clause.find("hp", "heal", "up", "ends"))
    clause.use(*counts[:1], *rolls[:1])
    if rolls:
        clause.take("odd verb", "hp" if clause.has("odd verb") else "")  # "clings to life with a 14"
        require(not result or (result == "saved") == (int(rolls[0].figure) >= _SUCCESS))
        yield [f"death {who} {rolls[0].figure}"]
    else:
        times = 2 if clause.take("twice") else int(counts[0].figure) if counts else 1
        require(0 < times <= DEATH_SAVES)
        yield [f"death {who} {result}"] * times


def _counts_saves(clause: Clause, number: Thing, result: str) -> bool:
    """The 2 of "fails 2 death saves" is no roll."""
    if clause.before(number).means("natural", "roll", "with"):
        return False
    is_first = number.text in ("1", "one") and not clause.has("natural", "roll")
    return is_first or (clause.after(number, skipping=("again",)).means("death save", result) and len(number.text) != 2)
