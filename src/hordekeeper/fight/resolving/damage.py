"""Hits landing, one at a time, on a horde, a monster or a character."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from hordekeeper.fight.events import Pool, Toll
from hordekeeper.fight.hooks import survival_save
from hordekeeper.fight.mechanics import dying
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import DEATH_SAVES, Character, Combatant, Horde, Monster
from hordekeeper.fight.monsters import regeneration
from hordekeeper.fight.step import Step
from hordekeeper.rules.chance import Roller
from hordekeeper.rules.defences import DamageTaken, Defences
from hordekeeper.rules.effects import CONCENTRATING, DEATH_WARDED, concentration_dc
from hordekeeper.rules.numbers import divide_up
from hordekeeper.rules.tally import strike_often
from hordekeeper.rules.vocabulary import DamageType

RepeatedHit = tuple[DamageTaken, int]
"""A hit after defences, and how many times in a row it lands."""

_HITS_SHOWN = 8


class _Landed(Struct):
    """The hits that have landed so far."""

    shown: list[RepeatedHit] = field(default_factory=list)
    types: set[DamageType] = field(default_factory=set)
    hits: int = 0
    damage: int = 0
    survived: int = 0

    def add(self, taken: DamageTaken, times: int) -> None:
        self.hits += times
        self.damage += taken.dealt * times
        self.types.update(taken.types)
        if self.shown and self.shown[-1][0] == taken:
            self.shown[-1] = (taken, self.shown[-1][1] + times)
        elif len(self.shown) < _HITS_SHOWN:
            self.shown.append((taken, times))


def deal_damage(step: Step, target: Combatant, hits: Iterable[RepeatedHit], *, member: int | None = None) -> Toll:
    """Land hits until they run out or the target falls. `hits` is read no further than that."""
    landed = _Landed()
    coming = ((taken, times) for taken, times in hits if times)
    if isinstance(target, Horde):
        if target.members is None:
            toll = _on_pool(step, target, coming, landed)
        else:
            toll = _on_members(step, target, coming, landed, member)
        toll = replace(toll, to_next_kill=step.fight.to_next_kill(step.fight.horde(target.id)))
    elif isinstance(target, Character) and not target.standing:
        toll = _on_the_dying(step, target, coming, landed)
    elif isinstance(target, Monster) and target.may_rise:
        toll = _on_the_regenerating(target, coming, landed)
    else:
        toll = _on_creature(step, target, coming, landed)
    return replace(
        toll,
        damage=landed.damage,
        hits=landed.hits,
        taken=tuple(landed.shown),
        survived=landed.survived,
        types=tuple(sorted(landed.types)),
        skipped_defences=skipped_defences(target, (taken for taken, _ in landed.shown)),
    )


def skipped_defences(target: Combatant, hits: Iterable[DamageTaken]) -> Defences | None:
    """The target's defences, if it has any and damage with no type went past them."""
    untyped = any(kind is None for taken in hits for _, kind in taken.hit.amounts)
    if untyped and target.defences:
        return target.defences
    return None


def survives(target: Combatant, taken: DamageTaken, roller: Roller) -> bool:
    """Roll the save, if the target has one, that leaves it at 1 hit point after a killing hit."""
    save = survival_save(target, taken.hit)
    return save is not None and roller.d(20) >= save.needed(taken.dealt)


def _wear_down(target: Combatant, hp: int, hit: RepeatedHit, landed: _Landed, roller: Roller) -> tuple[int, int]:
    """Land a repeated hit on one creature. Return its hit points, at most 0 if it fell, and the hits used."""
    taken, times = hit
    used = min(times, divide_up(hp, taken.dealt)) if taken.dealt else times
    hp -= taken.dealt * used
    while hp <= 0 and survives(target, taken, roller):
        landed.survived += 1
        save = survival_save(target, taken.hit)
        if save and save.needed(taken.dealt) <= 1:  # it cannot fail, so spare a million rolls
            landed.survived += times - used
            used = times
        if used == times:
            hp = 1
        else:
            hp, used = 0, used + 1
    landed.add(taken, used)
    return hp, used


def _on_pool(step: Step, horde: Horde, hits: Iterator[RepeatedHit], landed: _Landed) -> Toll:
    settings, hp = step.fight.settings_of(horde), step.fight.hp_each(horde)
    count, tally = horde.count, horde.tally
    for taken, times in hits:
        kills, tally = strike_often(count, tally, taken.dealt, times, hp, settings)
        count -= kills
        landed.add(taken, times)
    slain = horde.count - count
    step.put(replace(horde, count=count, tally=tally, slain=horde.slain + slain))
    return Toll(horde.id, count, slain=slain, pool=Pool(hp, horde.tally, tally))


def _on_members(step: Step, horde: Horde, hits: Iterator[RepeatedHit], landed: _Landed, named: int | None) -> Toll:
    queue = members.pick(horde, named)[::-1]
    others = [member for member in horde.members or () if named not in (None, member.number)]
    struck, wounded = [], None
    for taken, times in hits:
        while times and queue:
            member = queue.pop()
            hp, used = _wear_down(horde, member.hp, (taken, times), landed, step.roller)
            times -= used
            if member.effects or horde.block.regeneration:
                struck.append((member.number, taken.dealt, used))
            wounded = member.number if hp > 0 and not named else None
            if hp > 0:
                queue.append(replace(member, hp=hp))
        if not queue:
            break
    after = members.with_members(horde, queue + others)
    slain = horde.count - after.count
    step.put(replace(after, slain=horde.slain + slain))
    member_hp = queue[-1].hp if named and queue else None
    return Toll(
        horde.id, after.count, slain=slain, member=named, member_hp=member_hp, wounded=wounded, struck=tuple(struck)
    )


def _on_creature(step: Step, target: Monster | Character, hits: Iterator[RepeatedHit], landed: _Landed) -> Toll:
    left = None if target.hp is None else target.hp + target.temp_hp
    saves: Counter[int] = Counter()
    warded = False
    for taken, times in hits:
        used = times
        if left is None:
            landed.add(taken, times)
        else:
            left, used = _wear_down(target, left, (taken, times), landed, step.roller)
            if left <= 0 and not warded and target.has(DEATH_WARDED):
                left, warded = 1, True
                if used < times:
                    left, more = _wear_down(target, left, (taken, times - used), landed, step.roller)
                    used += more
        if taken.dealt and target.has(CONCENTRATING):
            saves[concentration_dc(taken.dealt, step.fight.edition)] += used
        if left is not None and left <= 0:
            break
    absorbed = min(target.temp_hp, landed.damage)
    temp_hp = target.temp_hp - absorbed
    if left is None or left > 0:
        hp = None if left is None else left - temp_hp
        step.put(replace(target, hp=hp, temp_hp=temp_hp))
        return Toll(target.id, hp, absorbed=absorbed, concentration=dict(saves), death_ward=warded)
    fallen = replace(target, hp=0, temp_hp=temp_hp)
    toll = Toll(target.id, 0, absorbed=absorbed, dropped=True, death_ward=warded)
    if isinstance(fallen, Monster):
        toll = replace(toll, slain=0 if regeneration.will_rise(fallen, landed.types) else 1)
    elif dying.is_massive(fallen, -left):
        fallen = dying.with_failures(fallen, DEATH_SAVES)
        toll = replace(toll, death_failures=DEATH_SAVES)
    step.put(fallen)
    return toll


def _on_the_regenerating(monster: Monster, hits: Iterator[RepeatedHit], landed: _Landed) -> Toll:
    for taken, times in hits:
        landed.add(taken, times)
    return Toll(monster.id, 0, slain=0 if regeneration.will_rise(monster, landed.types) else 1)


def _on_the_dying(step: Step, character: Character, hits: Iterator[RepeatedHit], landed: _Landed) -> Toll:
    for taken, times in hits:
        landed.add(taken, times)
        character = dying.hit_while_down(character, taken, times)
        if character.dead:
            break
    step.put(character)
    return Toll(character.id, 0, death_failures=character.death_failures if landed.damage else 0)
