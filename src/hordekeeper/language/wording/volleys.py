"""Volleys, for the GM."""

from collections.abc import Mapping

from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Rider
from hordekeeper.fight.events import Attacked, Role, Toll
from hordekeeper.fight.records import Salvo, grouped
from hordekeeper.language.wording import tolls, tries
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.words import counted, present, sentences, spelled, verb
from hordekeeper.rules.successes import QUARTER_NEEDS
from hordekeeper.rules.vocabulary import ABILITIES

_HARD_TO_HIT = 19


def attacked(event: Attacked, cast: Mapping[int, Role]) -> list[Line]:
    by_target = grouped(event.salvos, lambda salvo: salvo.target)
    lines = [_target(by_target[toll.who], toll, cast[toll.who], cast[event.attacker]) for toll in event.harm]
    by_attack = grouped(event.salvos, lambda salvo: salvo.attack.name)
    sums = [_sum(kind, name, cast[event.attacker], amended=bool(event.amended)) for name, kind in by_attack.items()]
    lines[-1] = replace(lines[-1], working=(*lines[-1].working, *sums))
    return lines if event.amended else lines + _offers(by_target, cast)


def _target(salvos: list[Salvo], toll: Toll, role: Role, attacker: Role) -> Line:
    hits, criticals = sum(salvo.hits for salvo in salvos), sum(salvo.criticals for salvo in salvos)
    marks = present(
        salvos[0].shielded and "shielded",
        salvos[0].uncanny and "one halved",
        criticals and counted(criticals, "critical"),
        *dict.fromkeys(met for blow, _ in toll.blows for met in blow.met),
    )
    opening = f"{role.name}: {_attackers(salvos, attacker)}, {_hits(hits, toll)}"
    if marks:
        opening += f" ({', '.join(marks)})"
    if not hits:
        return Line(sentences(opening), target=toll.who)
    fallen = tolls.falling(toll, role) if role.noun and toll.slain else None
    text = sentences(opening, fallen, *tolls.aftermath(toll, role), *riders(salvos, toll))
    sums = " · ".join(present(tolls.blows(toll), tolls.pooled(toll)))
    return Line(text, present(sums, tolls.unmet(toll)), target=toll.who)


def _attackers(salvos: list[Salvo], attacker: Role) -> str:
    """`8 attack`, `8 attack twice each`, `Wight attacks twice`."""
    attackers = salvos[0].attackers
    each = sum(salvo.tries.count for salvo in salvos) // attackers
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


def riders(salvos: list[Salvo], toll: Toll) -> list[str]:
    """One save for each hit that landed, unless the target fell."""
    landed = [salvo for salvo in salvos if salvo.hits and not toll.dropped]
    return [_rider(salvo, salvo.attack.rider) for salvo in landed if salvo.attack.rider]


def _rider(salvo: Salvo, rider: Rider) -> str:
    saves = f"{spelled(salvo.hits)} DC {rider.dc} {ABILITIES[rider.ability]} {'save' if salvo.hits == 1 else 'saves'}"
    harms = [f"take {rider.damage}{' (half on a success)' if rider.half else ''}"] if rider.damage else []
    if rider.condition:
        harms.append(f"be {rider.condition}")
    return f"{saves} or {' and '.join(harms)}" if harms else f"{saves} against {salvo.attack.name}"


def _sum(salvos: list[Salvo], name: str, attacker: Role, *, amended: bool) -> str:
    batch, hits = [salvo.tries for salvo in salvos], sum(salvo.hits for salvo in salvos)
    bonus = salvos[0].attack.bonus
    result = tries.result_of(sum(one.share for one in batch), hits)
    result = result.replace("→", "→ amended to") if amended else result
    parts = [f"{name} {bonus:+}: {tries.sum_of(batch)} = {result} {'hit' if hits == 1 else 'hits'}"]
    parts += filter(None, {tries.because(salvo.tries, salvo.reasons): None for salvo in salvos})
    real = [one.real_share for one in batch if one.real_share is not None]
    if len(real) < len(batch):
        parts.append(f"real dice hit a quarter of the time against AC {bonus + QUARTER_NEEDS}")
    elif attacker.noun:
        parts.append(tries.average(sum(real)))
    return " · ".join(parts)


def _offers(by_target: dict[int, list[Salvo]], cast: Mapping[int, Role]) -> list[Line]:
    lines, unhit = [], False
    for who, salvos in by_target.items():
        first, hits = salvos[0].tries, sum(salvo.hits for salvo in salvos)
        unhit |= not hits and first.method in ("quarter", "odds", "mob")
        if hits and first.method == "quarter" and (first.needed or 0) >= _HARD_TO_HIT:
            name = cast[who].name
            text = f"They need a {first.needed} to hit {name}. `shield {name}` takes two hits away."
            lines.append(Line(text, tone="aside", offer=Offer("Shield", f'shield "{name}"')))
    if unhit:
        lines.append(
            Line("Some attacks rounded to no hits. `roll` rolls them.", tone="aside", offer=Offer("Roll", "roll"))
        )
    return lines
