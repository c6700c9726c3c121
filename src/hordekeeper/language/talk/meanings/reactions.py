"""Shield and Uncanny Dodge."""

from collections.abc import Iterator

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.spelling import command, only


@meaning("shield", allows="shield, cast, it, attack, blow, hit, spell, begin, spell name, action, up, zone, last")
def shield(clause: Clause) -> Iterator[list[str]]:
    reject(clause.has("end"))  # "drops his shield"
    _take_the_attack(clause)
    if clause.has("figure"):  # "+5 AC"
        require(clause.take_value("figure") == "ac" and clause.take_figure() in ("5", "+5"))
    names = clause.take_names()
    if names and names[0].is_character and not clause.fight.amendable:  # there is no volley to amend
        yield [f"effect shielded on {only(names)} until start"]
    else:
        yield [command("shield", only(names))]


@meaning(
    "uncanny", allows="uncanny, it, they, only, set, half, hit, blow, attack, damage, action, take, last, means, weapon"
)
def uncanny_dodge(clause: Clause) -> Iterator[list[str]]:
    _take_the_attack(clause)
    clause.use(*(one for one in clause.numbers() if one.reads("one") and clause.after(one).means("of")))  # "of those"
    yield [command("uncanny", only(clause.take_names()))]


def _take_the_attack(clause: Clause) -> None:
    """The end of "casts shield to block the goblins' arrows", if it is they who just attacked."""
    last = clause.fight.amendable
    attackers = (name for name in clause.names()[1:] if last and name.one.id == last.volley.attacker)
    clause.use(*attackers, *(word for word in clause.find("lessen") if clause.before(word).reads("to")))
    if last and len(clause.names()) == 1:
        clause.take("means", "weapon", "shoot")
