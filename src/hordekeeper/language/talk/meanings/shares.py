"""One source with an amount for each of several targets: `magic missile: 4 ogre 1, 5 mage`."""

from collections.abc import Iterator

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.spans import Name, Number, Spans, names_in, numbers_in
from hordekeeper.language.talk.spelling import command, credit, only


@meaning("spell name, means, heal", "number", "name", allows="cast, means, heal")
def shares(clause: Clause) -> Iterator[list[str]]:
    source = clause.find("spell name", "means", "heal")[0]
    place = clause.place(source)
    doers, pairs = names_in(clause.spans[:place]), _pairs(clause.spans[place + 1 :])
    require(
        len(doers) <= 1
        and not any(doer.is_enemy_of(name) == source.means("heal") for doer in doers for name, _ in pairs)
    )
    clause.use(*doers, *(span for pair in pairs for span in pair))
    if source.means("heal"):
        yield [f"heal {only([name])} {amount.figure}" for name, amount in pairs]
        return
    if not source.means("means"):
        spell = listed_spell(clause.fight.edition, clause.take_value("spell name"))
        require(spell.damage and not spell.save)
    yield [command("hit", only([name]), amount.figure, amount.type, credit(doers)) for name, amount in pairs]


def _pairs(spans: Spans) -> list[tuple[Name, Number]]:
    """Names and amounts by turns, whichever comes first."""
    listed = [span for span in spans if not span.means("and", "colon", "to", "for")]
    names, amounts = names_in(listed), numbers_in(listed)
    require(len(names) == len(amounts) > 1 and (listed[::2], listed[1::2]) in ((names, amounts), (amounts, names)))
    reject(any(name.horde for name in names) or any(one.sign or not one.means("number") for one in amounts))
    reject(any(name.is_enemy_of(names[0]) for name in names))
    return list(zip(names, amounts, strict=True))
