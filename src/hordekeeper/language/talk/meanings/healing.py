"""Healing, temporary hit points and death saves."""

from collections.abc import Iterator

from hordekeeper.bestiary import bundled
from hordekeeper.fight.model.combatants import DEATH_SAVES
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.roles import first_verb, is_passive, take_roles
from hordekeeper.language.talk.spelling import command, listed, only
from hordekeeper.language.talk.things import Name, Thing
from hordekeeper.rules.vocabulary import EDITIONS


@meaning("number", allows="heal, drink, hp, plus, all, each, use, cast, spell, roll, scenery, again, damage, up, take")
def heal(clause: Clause) -> Iterator[list[str]]:
    spells = _take_spells(clause, "healing")
    amounts = clause.numbers()
    require(len(amounts) == 1 and amounts[0].sign != "-" and not clause.before(amounts[0]).means("to"))
    is_signed = amounts[0].sign == "+" or clause.before(amounts[0]).means("plus")
    gains = clause.has("hp") and any(not thing.means("have", "set") for thing in clause.find("get"))
    require(spells or clause.has("heal") or ((is_signed or gains) and not clause.has("damage", "take", "roll")))
    targets = _take_helped(
        clause, first_verb(clause, "cast", "use", "heal", "drink", "get") or next(iter(spells), None)
    )
    if not spells and not clause.has("heal", "hp"):
        # `+10 zombies` are more zombies, and so is `zombies +10` while there is nothing to heal.
        hordes = [(name, name.horde) for name in targets if name.horde]
        require(not any(clause.after(amounts[0]) is name or not horde.tally for name, horde in hordes))
    yield [command("heal", listed(targets), clause.take_figure().removeprefix("+"))]


@meaning("heal, full", "name", allows="heal, hp, all, each, up, set")
def heal_fully(clause: Clause) -> Iterator[list[str]]:
    """ "Theron is back to full" """
    require(clause.take("full") and clause.has("heal", "to"))
    commands = []
    for name in _take_helped(clause, first_verb(clause, "heal")):
        for named in name.who:
            most = getattr(named.one, "max_hp", None)
            require(most)
            commands.append(f"heal {listed([Name(name.text, name.senses, (named,))])} {most}")
    yield commands


@meaning("temp", "number", allows="temp, hp, plus, all, each, use, cast, spell, scenery, set, begin, take")
def temp(clause: Clause) -> Iterator[list[str]]:
    _take_spells(clause, "temp_hp")
    amount = clause.take_figure()
    require(not amount.startswith("-"))
    targets = _take_helped(clause, first_verb(clause, "cast", "use", "get"))
    yield [command("temp", listed(targets), amount.removeprefix("+"))]


def _take_spells(clause: Clause, gives: str) -> list[Thing]:
    """The spells named, which must all give healing or temporary hit points."""
    spells = clause.take("spell name")
    for thing in spells:
        name = thing.senses["spell name"]
        listed_as = [bundled.spells(edition)[name] for edition in EDITIONS if name in bundled.spells(edition)]
        require(any(getattr(spell, gives) for spell in listed_as))
    clause.take("level figure" if spells else "")
    return spells


def _take_helped(clause: Clause, verb: Thing | None) -> list[Name]:
    """Those after the verb; or else its subjects, as in "Theron heals 12"."""
    doers, targets = take_roles(clause, verb)
    if targets and doers and verb is None:
        require(clause.before(targets[0]).means("to") or doers[0].one.ally == targets[0].one.ally)
    if not targets:
        require(not any(clause.before(doer).means("by") for doer in doers))
        is_for_another = bool(verb and verb.means("cast") and not is_passive(clause, verb))
        clause.sure = clause.sure and not is_for_another
    return targets or doers


@meaning("death save, stable", "name", allows="death save, roll, natural, save, again, use, cast, take, spell")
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
    figure = clause.take_figure()
    require((result or figure) and (not figure or figure.isdigit()))
    counts = bool(result and numbers) and clause.after(numbers[0]).means("death save", "failed", "saved", "again")
    if (
        counts
        or (result and not figure)
        or (result == "failed" and figure == "1" and not clause.has("natural", "roll"))
    ):
        times = 2 if clause.take("twice") else int(figure or 1)
        require(0 < times <= DEATH_SAVES)
        yield [f"death {who} {result}"] * times
    else:
        require(not result or (result == "saved") == (int(figure) >= 10))
        yield [f"death {who} {figure}"]


def take_result(clause: Clause) -> str:
    """`saved`, `failed` or "". A negation turns it round."""
    failed, saved = clause.take("failed"), clause.take("saved")
    require(not (failed and any(not thing.means("save") for thing in saved)))
    if not failed and not saved:
        return ""
    negations = clause.take("not", "never")
    require(len(negations) <= 1 and all(clause.after(each) in failed + saved for each in negations))
    return "failed" if bool(failed) != bool(negations) else "saved"
