"""What damage did, and the arithmetic of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from hordekeeper.fight.events import Participant, Toll
from hordekeeper.fight.mechanics import undead_fortitude
from hordekeeper.fight.model.combatants import DEATH_SAVES
from hordekeeper.language.matching import listed
from hordekeeper.language.plurals import singular
from hordekeeper.language.wording.words import amounts, counted, defence_list, remaining, some, spelled
from hordekeeper.rules.defences import DamageTaken

_MEMBERS_LISTED = 4


def member_name(horde: Participant, number: int) -> str:
    """`Ogre 2`."""
    return f"{singular(horde.name)} {number}"


def of_members(horde: Participant, members: Sequence[int], *, exact: bool = True) -> Participant:
    """Some members, to be spoken of in place of their horde: `Ogre 2`, `Ogres 1 and 3`, `12 skeletons`."""
    if not members:
        return horde
    if len(members) == 1:
        return replace(horde, name=member_name(horde, members[0]), noun=None)
    name = f"{horde.name} {listed(map(str, members))}"
    if len(members) > _MEMBERS_LISTED:
        name = f"{len(members) if exact else 'some'} {horde.noun}"
    return replace(horde, name=name, noun=name)


def falling(toll: Toll, target: Participant) -> str:
    return f"{some(toll.slain, target)} {'falls' if toll.slain == 1 else 'fall'}"


def survived(toll: Toll) -> str:
    return f"{undead_fortitude.TRAIT} turns {counted(toll.survived, 'killing blow')}"


def aftermath(toll: Toll, target: Participant) -> list[str]:
    """Where the damage leaves its target."""
    told = []
    if toll.survived:
        told.append(survived(toll))
    if not target.noun:
        if toll.damage and toll.left:
            told.append(f"{counted(toll.left, 'hit point')} left")
        return told + fate(toll, target)
    if toll.member_hp:
        return [*told, f"{counted(toll.member_hp, 'hit point')} left"]
    if toll.left:
        return [*told, f"{remaining(toll.left)}, {toll.to_next_kill:,} damage to the next kill"]
    return [*told, remaining(0)]


def fate(toll: Toll, target: Participant) -> list[str]:
    """What the whole table may know of damage to one creature."""
    if toll.slain:
        return [f"{target.name} is slain"]
    if toll.death_failures >= DEATH_SAVES:
        return [f"{target.name} dies"]
    if toll.death_failures:
        return [f"{target.name} has now failed {counted(toll.death_failures, 'death save')}"]
    if toll.dropped:
        return [f"{target.name} drops"]
    if not toll.concentration:
        return []
    groups = [f"{spelled(saves).lower()} DC {dc}" for dc, saves in sorted(toll.concentration.items())]
    plural = "s" if sum(toll.concentration.values()) > 1 else ""
    return [f"{listed(groups, most=6)} concentration save{plural}"]


def hit_working(taken: DamageTaken) -> str:
    """`9 slashing → 4 (raging)`."""
    working = amounts(taken.hit)
    if taken.dealt != taken.hit.total or len(taken.hit.amounts) > 1:
        working += f" → {taken.dealt:,}"
    if taken.met:
        working += f" ({', '.join(taken.met)})"
    return working


def hits_working(toll: Toll) -> str:
    """Empty where the sentence has already said it all."""
    if len(toll.taken) <= 1 and not toll.absorbed and not any(taken.met for taken, _ in toll.taken):
        return ""
    working = ", ".join(
        f"{times:,} × {hit_working(taken)}" if times > 1 else hit_working(taken) for taken, times in toll.taken
    )
    if unshown := toll.hits - sum(times for _, times in toll.taken):
        working += f" and {unshown:,} more"
    if toll.absorbed:
        working += f" · {toll.absorbed:,} to temporary hit points"
    return working


def horde_working(toll: Toll, target: Participant) -> str:
    """Where in a horde the damage went: to one member, or into the tally."""
    if toll.wounded:
        return f"on {member_name(target, toll.wounded)}, the weakest"
    if not (pool := toll.pool):
        return ""
    total = pool.before + toll.damage
    working = f"tally {pool.before:,} + {toll.damage:,} = {total:,}"
    if toll.slain:
        working += f" → {toll.slain:,} × {pool.hp_each:,} hp slain, tally {pool.after:,}"
    else:
        working += f" of {pool.hp_each:,} hp"
    lost = total - toll.slain * pool.hp_each - pool.after
    return f"{working}, {lost:,} lost" if lost > 0 else working


def skipped_defences(toll: Toll) -> str:
    if not toll.skipped_defences:
        return ""
    return f"no damage type, so no defence applied: {'; '.join(defence_list(toll.skipped_defences))}"
