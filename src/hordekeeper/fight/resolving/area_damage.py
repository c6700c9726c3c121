"""An area's damage landing on those who failed and those who saved."""

from msgspec.structs import replace

from hordekeeper.fight.events import AreaResult, Pool, Toll
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.resolving.area_targets import Caught
from hordekeeper.fight.resolving.damage import deal_damage, skipped_defences, survives
from hordekeeper.fight.step import Step
from hordekeeper.rules.areas import lethal_damage, settle_area
from hordekeeper.rules.defences import DamageTaken


def take_area_damage(
    step: Step, caught: Caught, result: AreaResult, on_fail: DamageTaken, on_save: DamageTaken
) -> AreaResult:
    result = replace(result, on_fail=on_fail, on_save=on_save)
    one = step.fight[caught.one.id]
    if not isinstance(one, Horde):
        return replace(result, toll=deal_damage(step, one, [(on_save if result.saved else on_fail, 1)]))
    failed, saved = (result.caught - result.saved, on_fail), (result.saved, on_save)
    landed = [(taken, number) for number, taken in (failed, saved) if number]
    toll = replace(
        result.toll,
        damage=sum(taken.dealt * number for taken, number in landed),
        types=tuple(sorted({kind for taken, _ in landed for kind in taken.types})),
        skipped_defences=skipped_defences(one, [on_fail]),
    )
    if one.members is None:
        settings, hp = step.fight.settings_of(one), step.fight.hp_each(one)
        groups = (failed[0], on_fail.dealt), (saved[0], on_save.dealt)
        slain, tally = settle_area(one.count, one.tally, *groups, hp, settings)
        after, toll = replace(one, count=one.count - slain, tally=tally), replace(toll, pool=Pool(hp, one.tally, tally))
        lethal = lethal_damage(hp, settings, failed=True), lethal_damage(hp, settings, failed=False)
        result = replace(result, lethal=lethal)
    else:
        after, toll = _on_members(step, one, caught, [on_fail] * failed[0] + [on_save] * saved[0], failed[0], toll)
    slain = one.count - after.count
    step.put(replace(after, slain=one.slain + slain))
    return replace(
        result, toll=replace(toll, left=after.count, slain=slain, to_next_kill=step.fight.to_next_kill(after))
    )


def _on_members(
    step: Step, horde: Horde, caught: Caught, hits: list[DamageTaken], failed: int, toll: Toll
) -> tuple[Horde, Toll]:
    settings = step.fight.settings_of(horde)
    living = {member.number: member for member in horde.members or ()}
    struck, survived = [], 0
    for place, (member, taken) in enumerate(zip(caught.members, hits, strict=True)):
        if taken.dealt < lethal_damage(member.hp, settings, failed=place < failed):
            living[member.number] = replace(member, hp=member.hp - taken.dealt)
        elif survives(horde, taken, step.roller):
            living[member.number] = replace(member, hp=1)
            survived += 1
        else:
            del living[member.number]
        if member.effects or horde.block.regeneration:
            struck.append((member.number, taken.dealt, 1))
    toll = replace(toll, struck=tuple(struck), survived=survived)
    if toll.member:
        member_hp = living[toll.member].hp if toll.member in living else None
        toll = replace(toll, member_hp=member_hp, taken=((hits[0], 1),), hits=1)
    return members.with_members(horde, living.values()), toll
