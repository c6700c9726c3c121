"""What harm did, and the arithmetic of it."""

from hordekeeper.fight.events import Damaged, Participant, Toll
from hordekeeper.fight.model.combatants import DEATH_SAVES
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import amounts, counted, defence_list, present, sentences, some, spelled, verb
from hordekeeper.rules.defences import DamageTaken


def struck(event: Damaged, participant: Participant) -> list[Line]:
    toll = event.toll
    if participant.noun:
        opening = f"{toll.damage:,} damage, and {falling(toll, participant) if toll.slain else 'none falls'}"
    else:
        opening = f"{participant.name} takes {toll.damage:,} damage"
    sums = " · ".join(present(*event.rolled, blows(toll), pooled(toll)))
    return [Line(sentences(opening, *aftermath(toll, participant)), present(sums, unmet(toll)))]


def falling(toll: Toll, participant: Participant) -> str:
    return f"{some(toll.slain, participant)} {'falls' if toll.slain == 1 else 'fall'}"


def remaining(toll: Toll) -> str:
    return verb(toll.left, "remain") if toll.left else "none remain"


def aftermath(toll: Toll, participant: Participant) -> tuple[str, ...]:
    """Where the harm leaves its target."""
    endured = toll.endured and f"Undead Fortitude turns {counted(toll.endured, 'killing blow')}"
    if participant.noun:
        next_kill = f", {toll.to_next_kill:,} damage to the next kill" if toll.left else ""
        return present(endured, remaining(toll) + next_kill)
    return present(
        endured, toll.damage and toll.left and f"{counted(toll.left, 'hit point')} left", *fate(toll, participant)
    )


def fate(toll: Toll, participant: Participant) -> list[str]:
    """What the whole table may know of harm to one creature."""
    if toll.slain:
        return [f"{participant.name} is slain"]
    if toll.death_failures >= DEATH_SAVES:
        return [f"{participant.name} dies"]
    if toll.death_failures:
        return [f"{participant.name} has now failed {counted(toll.death_failures, 'death save')}"]
    if toll.dropped:
        return [f"{participant.name} drops"]
    groups = [f"{spelled(saves).lower()} DC {dc}" for dc, saves in sorted(toll.concentration.items())]
    plural = "s" if sum(toll.concentration.values()) > 1 else ""
    return [f"{listed(groups, most=6)} concentration save{plural}"] if groups else []


def blow(one: DamageTaken) -> str:
    changed = f" → {one.dealt:,}" if one.dealt != one.hit.total or len(one.hit.amounts) > 1 else ""
    return amounts(one.hit) + changed + (f" ({', '.join(one.met)})" if one.met else "")


def blows(toll: Toll) -> str:
    """Empty where the sentence has already said it all."""
    if len(toll.blows) <= 1 and not toll.absorbed and not any(one.met for one, _ in toll.blows):
        return ""
    runs = [f"{times:,} × {blow(one)}" if times > 1 else blow(one) for one, times in toll.blows]
    unshown = toll.hits - sum(times for _, times in toll.blows)
    absorbed = f" · {toll.absorbed:,} to temporary hit points" if toll.absorbed else ""
    return ", ".join(runs) + (f" and {unshown:,} more" if unshown else "") + absorbed


def pooled(toll: Toll) -> str:
    if not (pool := toll.pool):
        return ""
    total = pool.before + toll.damage
    lost = total - toll.slain * pool.hp_each - pool.after
    kills = f" → {toll.slain:,} × {pool.hp_each:,} hp slain, tally {pool.after:,}" if toll.slain else ""
    sum_ = f"tally {pool.before:,} + {toll.damage:,} = {total:,}"
    return sum_ + (kills or f" of {pool.hp_each:,} hp") + (f", {lost:,} lost" if lost > 0 else "")


def unmet(toll: Toll) -> str:
    return f"no damage type, so no defence applied: {'; '.join(defence_list(toll.unmet))}" if toll.unmet else ""
