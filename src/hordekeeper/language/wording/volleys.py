"""Volleys, for the GM."""

from collections.abc import Mapping

from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Rider
from hordekeeper.fight.events import Attacked, Participant, Toll
from hordekeeper.fight.model.records import AttackGroup, grouped
from hordekeeper.language.wording import rolls, tolls
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.words import counted, present, sentences, spelled, verb
from hordekeeper.rules.successes import QUARTER_NEEDS
from hordekeeper.rules.vocabulary import ABILITIES

_HARD_TO_HIT = 19


def attacked(event: Attacked, participants: Mapping[int, Participant]) -> list[Line]:
    by_target = grouped(event.groups, lambda group: group.target)
    lines = [
        _target(by_target[toll.who], toll, participants[toll.who], participants[event.attacker]) for toll in event.harm
    ]
    by_attack = grouped(event.groups, lambda group: group.attack.name)
    sums = [
        _sum(kind, name, participants[event.attacker], amended=bool(event.amended)) for name, kind in by_attack.items()
    ]
    lines[-1] = replace(lines[-1], working=(*lines[-1].working, *sums))
    return lines if event.amended else lines + _offers(by_target, participants)


def _target(groups: list[AttackGroup], toll: Toll, participant: Participant, attacker: Participant) -> Line:
    hits, criticals = sum(group.hits for group in groups), sum(group.criticals for group in groups)
    marks = present(
        groups[0].shielded and "shielded",
        groups[0].uncanny and "one halved",
        criticals and counted(criticals, "critical"),
        *dict.fromkeys(met for blow, _ in toll.blows for met in blow.met),
    )
    opening = f"{participant.name}: {_attackers(groups, attacker)}, {_hits(hits, toll)}"
    if marks:
        opening += f" ({', '.join(marks)})"
    if not hits:
        return Line(sentences(opening), target=toll.who)
    fallen = tolls.falling(toll, participant) if participant.noun and toll.slain else None
    text = sentences(opening, fallen, *tolls.aftermath(toll, participant), *riders(groups, toll))
    sums = " · ".join(present(tolls.blows(toll), tolls.pooled(toll)))
    return Line(text, present(sums, tolls.unmet(toll)), target=toll.who)


def _attackers(groups: list[AttackGroup], attacker: Participant) -> str:
    """`8 attack`, `8 attack twice each`, `Wight attacks twice`."""
    attackers = groups[0].attackers
    each = sum(group.rolls.count for group in groups) // attackers
    who = f"{attackers:,} attack" if attacker.noun else f"{attacker.name} attacks"
    if each == 1:
        return who
    return " ".join(present(who, "twice" if each == 2 else f"{each} times", attackers > 1 and "each"))


def _hits(hits: int, toll: Toll) -> str:
    if not hits:
        return "none hit"
    landed = f"{hits:,} hit"
    if toll.dropped and toll.hits < hits:
        landed += f" and {verb(toll.hits, 'are')} enough"
    if len(toll.blows) != 1:
        return f"{landed}, {toll.damage:,} damage"
    blow = toll.blows[0][0]
    kind = blow.hit.amounts[0][1] if len(blow.hit.amounts) == 1 else None
    each = f"{landed}, {blow.dealt:,} {kind or 'damage'}"
    return f"{each} each, {toll.damage:,} in all" if toll.hits > 1 else each


def riders(groups: list[AttackGroup], toll: Toll) -> list[str]:
    """One save for each hit that landed, unless the target fell."""
    landed = [group for group in groups if group.hits and not toll.dropped]
    return [_rider(group, group.attack.rider) for group in landed if group.attack.rider]


def _rider(group: AttackGroup, rider: Rider) -> str:
    saves = f"{spelled(group.hits)} DC {rider.dc} {ABILITIES[rider.ability]} {'save' if group.hits == 1 else 'saves'}"
    harms = [f"take {rider.damage}{' (half on a success)' if rider.half else ''}"] if rider.damage else []
    if rider.condition:
        harms.append(f"be {rider.condition}")
    return f"{saves} or {' and '.join(harms)}" if harms else f"{saves} against {group.attack.name}"


def _sum(groups: list[AttackGroup], name: str, attacker: Participant, *, amended: bool) -> str:
    batch, hits = [group.rolls for group in groups], sum(group.hits for group in groups)
    bonus = groups[0].attack.bonus
    result = rolls.result_of(sum(one.share for one in batch), hits)
    result = result.replace("→", "→ amended to") if amended else result
    parts = [f"{name} {bonus:+}: {rolls.sum_of(batch)} = {result} {'hit' if hits == 1 else 'hits'}"]
    parts += filter(None, {rolls.because(group.rolls, group.reasons): None for group in groups})
    real = [one.real_share for one in batch if one.real_share is not None]
    if len(real) < len(batch):
        parts.append(f"real dice hit a quarter of the time against AC {bonus + QUARTER_NEEDS}")
    elif attacker.noun:
        parts.append(rolls.average(sum(real)))
    return " · ".join(parts)


def _offers(by_target: dict[int, list[AttackGroup]], participants: Mapping[int, Participant]) -> list[Line]:
    lines, unhit = [], False
    for who, groups in by_target.items():
        first, hits = groups[0].rolls, sum(group.hits for group in groups)
        unhit |= not hits and first.method in ("quarter", "odds", "mob")
        if hits and first.method == "quarter" and (first.needed or 0) >= _HARD_TO_HIT:
            name = participants[who].name
            text = f"They need a {first.needed} to hit {name}. `shield {name}` takes two hits away."
            lines.append(Line(text, tone="aside", offer=Offer("Shield", f'shield "{name}"')))
    if unhit:
        lines.append(
            Line("Some attacks rounded to no hits. `roll` rolls them.", tone="aside", offer=Offer("Roll", "roll"))
        )
    return lines
