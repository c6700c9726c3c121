"""Resistance, immunity and vulnerability: "Ana is resistant to fire"."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Combatant
from hordekeeper.fight.model.fields import fields_of
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.roles import require_one_list
from hordekeeper.language.talk.spelling import spelled


@meaning("defence", "type", "name", allows="damage, set, add")
def defence(clause: Clause) -> Iterator[list[str]]:
    word = clause.find("defence")[0]
    reject(word.reads("resists", "resisted", "resisting"))  # "Ana resists the poison" tells of a save
    keyword = clause.take_value("defence")
    types = [span.senses["type"] for span in clause.take("type")]
    names = clause.take_whole_names()
    require_one_list(clause, names)
    require(all(named.member is None for name in names for named in name.who))
    commands = []
    for named in (named for name in names for named in name.who):
        listing = ", ".join(dict.fromkeys([*_types_it_has(named.one, keyword), *types]))
        commands.append(f"set {spelled(named)} {keyword} {listing}")
    yield commands


def _types_it_has(one: Combatant, keyword: str) -> list[str]:
    """`set` replaces the list, so these must be said again. A wight's "unless silvered" would be lost."""
    held = next(field for field in fields_of(one) if field.keyword == keyword).access.read(one)
    reject(any(each.unless or each.only for each in held))
    return [kind for each in held for kind in each.types]
