"""Hits landing, one at a time, on a horde, a monster or a character."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.events import Pool, Toll
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import DEATH_SAVES, Character, Combatant, Horde, Member, Monster
from hordekeeper.fight.step import Step
from hordekeeper.rules.chance import Roller
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import DamageTaken, Defences
from hordekeeper.rules.effects import CONCENTRATING, concentration_dc, fortitude_dc
from hordekeeper.rules.successes import needed_to_save
from hordekeeper.rules.tally import strike_often

Run = tuple[DamageTaken, int]
"""A blow, and how many times in a row it lands."""

_RUNS_SHOWN = 8


class _Landed(Struct):
    """The blows that have landed so far."""

    runs: list[Run]
    hits: int = 0
    damage: int = 0
    endured: int = 0

    def enter(self, blow: DamageTaken, times: int) -> None:
        self.hits += times
        self.damage += blow.dealt * times
        if self.runs and self.runs[-1][0] == blow:
            self.runs[-1] = (blow, self.runs[-1][1] + times)
        elif len(self.runs) < _RUNS_SHOWN:
            self.runs.append((blow, times))


def deal_damage(step: Step, target: Combatant, runs: Iterable[Run], *, member: int | None = None) -> Toll:
    """Land blows until they run out or the target falls. `runs` is read no further than that."""
    landed = _Landed([])
    landing = (run for run in runs if run[1])
    if isinstance(target, Horde):
        if target.members is None:
            toll = _on_pool(step, target, landing, landed)
        else:
            toll = _on_members(step, target, landing, landed, member)
        toll = replace(toll, to_next_kill=step.fight.to_next_kill(step.fight.horde(target.id)))
    elif isinstance(target, Character) and not target.standing:
        toll = _on_the_dying(step, target, landing, landed)
    else:
        toll = _on_creature(step, target, landing, landed)
    return replace(
        toll,
        damage=landed.damage,
        hits=landed.hits,
        blows=tuple(landed.runs),
        endured=landed.endured,
        unmet=unmet_defences(target, (blow for blow, _ in landed.runs)),
    )


def unmet_defences(target: Combatant, blows: Iterable[DamageTaken]) -> Defences | None:
    untyped = any(kind is None for blow in blows for _, kind in blow.hit.amounts)
    return target.defences or None if untyped else None


def endures(target: Horde | Monster, blow: DamageTaken, roller: Roller) -> bool:
    """Roll Undead Fortitude, if the target has it and the killing blow allows it."""
    return (needed := _fortitude_needs(target, blow)) is not None and roller.d(20) >= needed


def fortitude_bonus(target: Horde | Monster, hit: Hit) -> int | None:
    """The target's bonus to Undead Fortitude, if it has that and the hit allows it."""
    barred = "critical" in hit.qualities or any(kind == "radiant" for _, kind in hit.amounts)
    allowed = not barred and any(modifier.fortitude for _, modifier in target.modifiers())
    return target.block.saves["con"] if allowed else None


def _fortitude_needs(target: Horde | Monster, blow: DamageTaken) -> int | None:
    bonus = fortitude_bonus(target, blow.hit)
    return None if bonus is None else needed_to_save(fortitude_dc(blow.dealt), bonus)


def _wear_down(target: Combatant, hp: int, run: Run, landed: _Landed, roller: Roller) -> tuple[int, int]:
    """Land a run on one creature. Return its hit points, at most 0 if it fell, and the hits used."""
    blow, times = run
    used = min(times, -(-hp // blow.dealt)) if blow.dealt else times
    hp -= blow.dealt * used
    while hp <= 0 and not isinstance(target, Character) and endures(target, blow, roller):
        # A save that cannot fail would otherwise be rolled for each of a million hits.
        turned = times - used + 1 if _fortitude_needs(target, blow) == 1 else 1
        landed.endured += turned
        hp, used = (1, times) if used + turned > times else (0, used + 1)
    landed.enter(blow, used)
    return hp, used


def _on_pool(step: Step, horde: Horde, runs: Iterator[Run], landed: _Landed) -> Toll:
    settings, hp = step.fight.settings_of(horde), step.fight.hp_each(horde)
    count, tally = horde.count, horde.tally
    for blow, times in runs:
        kills, tally = strike_often(count, tally, blow.dealt, times, hp, settings)
        count -= kills
        landed.enter(blow, times)
    slain = horde.count - count
    step.put(replace(horde, count=count, tally=tally, slain=horde.slain + slain))
    return Toll(horde.id, count, slain=slain, pool=Pool(hp, horde.tally, tally))


def _on_members(step: Step, horde: Horde, runs: Iterator[Run], landed: _Landed, named: int | None) -> Toll:
    queue = members.pick(horde, named)[::-1]
    others = [member for member in horde.members or () if named not in (None, member.number)]
    for blow, times in runs:
        while times and queue:
            member = queue.pop()
            hp, used = _wear_down(horde, member.hp, (blow, times), landed, step.roller)
            times -= used
            if hp > 0:
                queue.append(Member(member.number, hp))
        if not queue:
            break
    after = members.with_members(horde, queue + others)
    slain = horde.count - after.count
    step.put(replace(after, slain=horde.slain + slain))
    return Toll(horde.id, after.count, slain=slain)


def _on_creature(step: Step, target: Monster | Character, runs: Iterator[Run], landed: _Landed) -> Toll:
    left = None if target.hp is None else target.hp + target.temp_hp
    saves: Counter[int] = Counter()
    for blow, times in runs:
        if left is None:
            landed.enter(blow, times)
        else:
            left, times = _wear_down(target, left, (blow, times), landed, step.roller)
        if blow.dealt and target.has(CONCENTRATING):
            saves[concentration_dc(blow.dealt)] += times
        if left is not None and left <= 0:
            break
    absorbed = min(target.temp_hp, landed.damage)
    hp = None if left is None else max(0, left - (target.temp_hp - absorbed))
    after = replace(target, hp=hp, temp_hp=target.temp_hp - absorbed)
    toll = Toll(target.id, hp, absorbed=absorbed, dropped=hp == 0, concentration={} if hp == 0 else dict(saves))
    if isinstance(after, Monster):
        toll = replace(toll, slain=int(hp == 0))
    elif left is not None and after.max_hp and -left >= after.max_hp:  # massive damage
        after, toll = replace(after, death_failures=DEATH_SAVES), replace(toll, death_failures=DEATH_SAVES)
    step.put(after)
    return toll


def _on_the_dying(step: Step, character: Character, runs: Iterator[Run], landed: _Landed) -> Toll:
    failures = character.death_failures
    for blow, times in runs:
        landed.enter(blow, times)
        if blow.dealt:
            massive = blow.dealt >= (character.max_hp or 0)
            failures += DEATH_SAVES if massive else times * (1 + ("critical" in blow.hit.qualities))
        if failures >= DEATH_SAVES:
            break
    if not landed.damage:
        return Toll(character.id, 0)
    failures = min(failures, DEATH_SAVES)
    successes = 0 if character.stable else character.death_successes
    step.put(replace(character, death_failures=failures, death_successes=successes))
    return Toll(character.id, 0, death_failures=failures)
