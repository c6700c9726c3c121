"""One source with amounts for each of several targets: `magic missile: 4 ogre 1, 5 mage`."""

from collections.abc import Iterator
from itertools import groupby

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.spans import Name, Number, Spans, names_in, numbers_in
from hordekeeper.language.talk.spelling import after, command, credit, only, prefix

_TIMES = {"once": 1, "twice": 2, "thrice": 3}


@meaning(
    "spell name, means, heal",
    "number",
    "name",
    allows="cast, means, heal, deal, hit, blow, last, rest, damage, spread, shoot",
)
def shares(clause: Clause) -> Iterator[list[str]]:
    source = clause.find("spell name", "means", "heal")[0]
    place = clause.place(source)
    doers, pairs = names_in(clause.spans[:place]), _take_pairs(clause, clause.spans[place + 1 :])
    require(len(doers) <= 1 and not any(doer.is_enemy_of(pairs[0][0]) == source.means("heal") for doer in doers))
    clause.use(*doers)
    if source.means("heal"):
        reject(clause.has("hit", "deal") or any(amounts[1:] for _, amounts in pairs))
        yield [f"heal {only([name])} {amounts[0].figure}" for name, amounts in pairs]
    elif source.means("means"):
        reject(any(name.horde for name, _ in pairs) or any(doer.horde for doer in doers))  # the numbers may be counts
        hits = ((name, [command(amount.figure, amount.type) for amount in amounts]) for name, amounts in pairs)
        yield [command("hit", only([name]), *amounts, credit(doers)) for name, amounts in hits]
    else:
        yield [_darts(clause, doers, pairs)]


def _darts(clause: Clause, casters: list[Name], pairs: list[tuple[Name, list[Number]]]) -> str:
    spell = listed_spell(clause.fight.edition, clause.take_value("spell name"))
    require(spell.damage and spell.darts)
    clause.doubt_if(any(name.horde and not name.singular for name, _ in pairs))  # the numbers may count them
    rolls = (amount.figure for _, amounts in pairs for amount in amounts)
    aims = ", ".join(f"{only([name])} x{len(amounts)}" for name, amounts in pairs)
    is_character = not casters or casters[0].is_character
    lead, by = ("", after("by", only(casters))) if is_character else (prefix(only(casters)), "")
    return command(lead, spell.name.lower(), *rolls, "on", aims, by)


def _take_pairs(clause: Clause, spans: Spans) -> list[tuple[Name, list[Number]]]:
    """Names and their amounts by turns, whichever comes first."""
    counts = [number for number in numbers_in(spans) if number.plain and clause.after(number).means("blow")]
    listed = [span for span in spans if span.means("name", "number") and span not in counts]
    runs = [list(run) for _, run in groupby(listed, lambda span: span.means("name"))]
    names, amounts = (
        [names_in(run) for run in runs if names_in(run)],
        [numbers_in(run) for run in runs if numbers_in(run)],
    )
    require(len(names) == len(amounts) > 1 and all(len(run) == 1 for run in names))
    reject(any(name.is_enemy_of(names[0][0]) for name in names_in(spans)) or any(one.sign for one in numbers_in(spans)))
    said = [int(count.figure) for count in counts] + [
        _TIMES[word.text.lower()] for word in spans if word.reads(*_TIMES)
    ]
    require(set(said) <= {*map(len, amounts), sum(map(len, amounts))})
    clause.use(*listed, *counts, *clause.find(*_TIMES))
    return [(run[0], figures) for run, figures in zip(names, amounts, strict=True)]
