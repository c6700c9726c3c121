"""Sentences about volleys."""

from collections.abc import Iterator

from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Rider
from hordekeeper.fight import events
from hordekeeper.fight.events import Attacked, Participant, Participants, Toll
from hordekeeper.fight.model.volleys import AttackGroup, attackers_in, grouped
from hordekeeper.language.matching import listed
from hordekeeper.language.plurals import plural
from hordekeeper.language.text import quoted
from hordekeeper.language.wording import rolls, tolls
from hordekeeper.language.wording.line import Line, Offer, VolleyRow
from hordekeeper.language.wording.templates import Wording, Wordings
from hordekeeper.language.wording.words import counted, present, sentences, some, spelled, verb
from hordekeeper.rules.successes import QUARTER_NEEDS
from hordekeeper.rules.vocabulary import ABILITIES

_HARD_TO_HIT = 19


def _attacked(event: Attacked, participants: Participants) -> list[Line]:
    attacker = participants[event.attacker]
    if event.joined and not attacker.noun:  # leaders of one kind
        kind = plural(attacker.name.partition("#")[0])
        attacker = replace(attacker, name=kind, noun=kind)
    by_target = grouped(event.groups, lambda group: group.target)
    lines = [_on_target(by_target[toll.who], toll, participants[toll.who], attacker) for toll in event.harm]
    by_attack = grouped(event.groups, lambda group: group.attack.name)
    working = [_working(groups, attacker, amended=bool(event.amended)) for groups in by_attack.values()]
    if event.joined and participants[event.attacker].noun:
        working.append(f"with {listed(participants[who].name for who in event.joined)}")
    if event.out_of_reach:
        working.append(f"{event.out_of_reach:,} more cannot reach")
    working += dict.fromkeys(unapplied for group in event.groups for unapplied in _unapplied(group))
    lines[-1] = replace(lines[-1], working=(*lines[-1].working, *working))
    return lines if event.amended else lines + _offers(by_target, participants)


def _on_target(groups: list[AttackGroup], toll: Toll, target: Participant, attacker: Participant) -> Line:
    hits = sum(group.hits for group in groups)
    criticals = sum(group.criticals for group in groups)
    marks = present(
        groups[0].shielded and "shielded",
        groups[0].uncanny and "one halved",
        criticals and counted(criticals, "critical"),
        *dict.fromkeys(met for taken, _ in toll.taken for met in taken.met),
    )
    name = tolls.member_name(target, toll.member) if toll.member else target.name
    opening = f"{name}: {_attackers(groups, attacker)}, {_hits(hits, toll)}"
    if marks:
        opening += f" ({', '.join(marks)})"
    fallen = tolls.falling(toll, target) if target.noun and toll.slain else None
    fate = [] if target.noun else tolls.fate(toll, target)
    remark = sentences(", ".join(marks), fallen, *fate, *riders(groups, toll))
    row = VolleyRow(sum(group.rolls.count for group in groups), hits, toll.damage, remark)
    if not hits:
        return Line(sentences(opening), target=toll.who, row=row)
    text = sentences(opening, fallen, *tolls.aftermath(toll, target), *riders(groups, toll))
    sums = " · ".join(present(tolls.hits_working(toll), tolls.horde_working(toll, target)))
    return Line(text, present(sums, tolls.skipped_defences(toll)), target=toll.who, row=row)


def _attackers(groups: list[AttackGroup], attacker: Participant) -> str:
    """`8 zombies attack`, `8 ghouls attack twice each`, `Wight attacks twice`."""
    attackers, attacks = attackers_in(groups), sum(group.rolls.count for group in groups)
    who = some(attackers, attacker)
    if attacks % attackers:
        return f"{who} make {attacks:,} attacks"
    opening = f"{who} {'attacks' if attackers == 1 else 'attack'}"
    each = attacks // attackers
    if each == 1:
        return opening
    often = "twice" if each == 2 else f"{each} times"
    return f"{opening} {often}" if attackers == 1 else f"{opening} {often} each"


def _hits(hits: int, toll: Toll) -> str:
    if not hits:
        return "none hit"
    landed = f"{hits:,} hit"
    if toll.dropped and toll.hits < hits:
        landed += f" and {verb(toll.hits, 'are')} enough"
    if len(toll.taken) != 1:
        return f"{landed}, {toll.damage:,} damage"
    taken = toll.taken[0][0]
    kind = taken.hit.amounts[0][1] if len(taken.hit.amounts) == 1 else None
    each = f"{landed}, {taken.dealt:,} {kind or 'damage'}"
    return f"{each} each, {toll.damage:,} in all" if toll.hits > 1 else each


def riders(groups: list[AttackGroup], toll: Toll) -> list[str]:
    """One save for each hit that landed, unless the target fell."""
    if toll.dropped:
        return []
    told = []
    for name, alike in grouped(groups, lambda group: group.attack.name).items():
        hits, rider = sum(group.hits for group in alike), alike[0].attack.rider
        if hits and rider and not rider.needs:
            saves = f"{spelled(hits)} DC {rider.dc} {ABILITIES[rider.ability]} {'save' if hits == 1 else 'saves'}"
            told.append(f"{saves} {_on_failure(rider, name)}")
    return told


def _on_failure(rider: Rider, attack: str) -> str:
    harms = []
    if rider.damage:
        harms.append(f"take {rider.damage}{' (half on a success)' if rider.half else ''}")
    if rider.condition:
        harms.append(f"be {rider.condition}")
    return f"or {' and '.join(harms)}" if harms else f"against {attack}"


def _unapplied(group: AttackGroup) -> Iterator[str]:
    """What the attack could also have done, with the word that applies it."""
    attack = group.attack
    if group.all_critical and group.hits and not group.criticals:
        yield "not applied: critical hits on a helpless target, with `roll` and its name"
    for extra in attack.extras:
        if extra.needs != "advantage":  # that one is added unasked, whenever it is due
            yield f"not applied: {extra.source or 'extra damage'} {extra.damage}, with `attack {extra.needs}`"
    if attack.rider and attack.rider.needs:
        save = f"DC {attack.rider.dc} {ABILITIES[attack.rider.ability]} save {_on_failure(attack.rider, attack.name)}"
        yield f"not applied: a {save}, with `attack {attack.rider.needs}`"


def _working(groups: list[AttackGroup], attacker: Participant, *, amended: bool) -> str:
    batch, hits = [group.rolls for group in groups], sum(group.hits for group in groups)
    attack = groups[0].attack
    result = rolls.result_of(sum(one.share for one in batch), hits)
    if amended:
        result = result.replace("→", "→ amended to")
    parts = [f"{attack.name} {attack.bonus:+}: {rolls.sum_of(batch)} = {result} {'hit' if hits == 1 else 'hits'}"]
    parts += present(*dict.fromkeys(rolls.because(group.rolls, group.reasons) for group in groups))
    parts += dict.fromkeys(extra for group in groups for extra in group.extras)
    if not amended and any(group.shielded for group in groups):
        parts.append("after Shield")
    real = [one.real_share for one in batch if one.real_share is not None]
    if len(real) < len(batch):
        parts.append(f"real dice hit a quarter of the time against AC {attack.bonus + QUARTER_NEEDS}")
    elif attacker.noun:
        parts.append(rolls.average(sum(real)))
    return " · ".join(parts)


def _offers(by_target: dict[int, list[AttackGroup]], participants: Participants) -> list[Line]:
    lines, rounded_away = [], False
    for who, groups in by_target.items():
        first, hits = groups[0].rolls, sum(group.hits for group in groups)
        if not hits and not groups[0].shielded and first.method in ("quarter", "odds", "mob"):
            rounded_away = True
        if hits and first.method == "quarter" and (first.needed or 0) >= _HARD_TO_HIT and not groups[0].shielded:
            name = participants[who].name
            text = f"They need a {first.needed} to hit {name}. `shield {name}` takes two hits away."
            lines.append(Line(text, tone="aside", offers=(Offer("Shield", f"shield {quoted(name)}"),)))
    if rounded_away:
        text = "Some attacks rounded to no hits. `roll` rolls them."
        lines.append(Line(text, tone="aside", offers=(Offer("Roll", "roll"),)))
    return lines


def _dice_rolled(event: events.DiceRolled, participants: Participants) -> list[Line]:
    both = f"rolled {listed(map(str, event.totals))}" if len(event.totals) > 1 else ""
    return [Line(f"{event.dice} rolls {event.total:,}.", present(both))]


WORDINGS: Wordings = {events.Attacked: Wording(_attacked), events.DiceRolled: Wording(_dice_rolled)}
