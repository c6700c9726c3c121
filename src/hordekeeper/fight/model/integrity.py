"""What holds of every fight that `apply` returns, and so must hold of one that comes from a file."""

from collections.abc import Iterator

from hordekeeper.errors import MalformedError
from hordekeeper.fight.model.bounds import require_bounded
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.state import Fight, LastCast
from hordekeeper.rules import limits
from hordekeeper.rules.settings import CHOICES


def require_consistent(fight: Fight) -> None:
    _require_references(require_bounded(fight))


def _require_references(fight: Fight) -> Fight:
    for part, holds in _checks(fight):
        if not holds:
            raise MalformedError(f"The fight is inconsistent in its {part}.")
    return fight.map_snapshots(_require_references)


def _checks(fight: Fight) -> Iterator[tuple[str, bool]]:
    yield "size", len(fight.roster) <= limits.COMBATANTS.most
    yield "roster", all(0 < who == one.id < fight.next_id and _is_sound(one) for who, one in fight.roster.items())
    turns, hordes = fight.turns, {horde.id for horde in fight.hordes}
    roots = {one.id for one in fight.combatants if not (isinstance(one, Horde) and one.parent)}
    yield "order", sorted(turns.order) == sorted(roots)
    yield "turns", {turns.current, *turns.waiting, *turns.acted} <= {*roots, None}
    yield "detachments", {horde.parent for horde in fight.hordes} <= {*(hordes & roots), None}
    yield "hordes", {fight.focus, *(wave.horde for wave in fight.waves)} <= {*hordes, None}
    yield "leaders", {entrance.who for entrance in fight.set_piece.entrances} <= {one.id for one in fight.monsters}
    yield "references", set(_named(fight)) <= {*fight.roster, None}
    if last := fight.amendable:
        named = {last.volley.attacker, *last.volley.joined, *(group.target for group in last.volley.groups)}
        yield "last volley", named <= {*last.before.roster, THE_PARTY.id}
    if cast := fight.last_cast:
        yield "last spell", set(_named_by_cast(cast)) <= {*cast.before.roster, None}


def _named_by_cast(cast: LastCast) -> Iterator[int | None]:
    yield from (cast.area.caster, *(target.who for target in (*cast.targets, *(cast.covers or ()))))
    for ref, effect in cast.blessed:
        yield from (ref.id, effect.caster, effect.timer.who if effect.timer else None)


def _named(fight: Fight) -> Iterator[int | None]:
    yield from (*fight.front, *fight.turns.attacking, *fight.turns.attacked)
    for one in fight.npcs:
        yield from one.front
    for zone in fight.zones:
        yield from (zone.area.caster, *(target.who for target in zone.covers))
    for effect in (effect for one in fight.combatants for effect in _effects(one)):
        yield from (effect.caster, effect.timer.who if effect.timer else None)
    for goal in filter(None, (*fight.set_piece.goals, fight.set_piece.decided_by)):
        yield from goal.who


def _effects(one: Combatant) -> list[Effect]:
    members = one.members or () if isinstance(one, Horde) else ()
    return [*one.effects, *(effect for member in members for effect in member.effects)]


def _is_sound(one: Combatant) -> bool:
    if not one.name or not all(effect.name for effect in one.effects):
        return False
    if isinstance(one, Character):
        return one.hp is None or 0 <= one.hp <= (one.max_hp or 0)
    attacks = {attack.name for attack in one.block.attacks}
    routine = (*one.block.multiattack, *filter(None, [one.weapon]))
    if not all(name in attacks for name, _ in routine):
        return False
    if not isinstance(one, Horde):
        return one.hp <= one.block.hp
    if one.members is not None and len(one.members) != one.count:
        return False
    known_rules = all(value in CHOICES.get(name, ()) for name, value in one.rules)
    return known_rules and bool(one.count or not one.tally)
