"""Treating one member of a horde like any other creature that bears effects and spends uses."""

from collections.abc import Iterator

from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.model.combatants import Combatant, Horde, Member
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.state import Fight

Bearer = Combatant | Member


def find(fight: Fight, ref: Ref) -> Bearer | None:
    """The record that holds a creature's own effects and uses, or None if it has left the fight."""
    one = fight.roster.get(ref.id)
    if ref.member is None:
        return one
    members = one.members if isinstance(one, Horde) else None
    return next((member for member in members or () if member.number == ref.member), None)


def bearer(fight: Fight, ref: Ref) -> Bearer:
    if found := find(fight, ref):
        return found
    raise IllegalError(f"{fight[ref.id].name} have no living member #{ref.member}.")


def creature(fight: Fight, ref: Ref) -> Combatant:
    """A member comes as a horde of one, with all that bears on it."""
    found = bearer(fight, ref)
    return fight.horde(ref.id).alone(found) if isinstance(found, Member) else found


def changed(fight: Fight, ref: Ref, **fields: object) -> Combatant:
    """The combatant to put back, once those fields of the bearer are changed."""
    found = bearer(fight, ref)
    if not isinstance(found, Member):
        return replace(found, **fields)
    horde = fight.horde(ref.id)
    members = (replace(member, **fields) if member is found else member for member in horde.members or ())
    return replace(horde, members=tuple(members))


def within(one: Combatant) -> Iterator[tuple[Ref, Bearer]]:
    """A combatant, then those of its members that have effects or spent uses of their own."""
    yield Ref(one.id), one
    if isinstance(one, Horde) and one.members:
        yield from [(Ref(one.id, member.number), member) for member in one.members if member.effects or member.spent]


def with_effects(fight: Fight) -> list[tuple[Ref, Bearer]]:
    likely = (one for one in fight.roster.values() if one.effects or isinstance(one, Horde))
    return [(ref, each) for one in likely for ref, each in within(one) if each.effects]


def individuals(one: Combatant) -> list[Ref]:
    """Each member of a horde that is not pooled. Anyone else stands for itself."""
    if isinstance(one, Horde) and one.members is not None:
        return [Ref(one.id, member.number) for member in one.members]
    return [Ref(one.id)]


def name(fight: Fight, ref: Ref) -> str:
    """As a command can say it."""
    return fight[ref.id].name if ref.member is None else f"{fight[ref.id].name}#{ref.member}"
