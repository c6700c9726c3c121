"""Volleys, for the GM."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from hordekeeper.fight.events import Attacked, Role, Toll
from hordekeeper.fight.records import Salvo
from hordekeeper.language.wording import tolls, tries
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.words import counted, sentences, some, spelled
from hordekeeper.rules.successes import QUARTER_NEEDS
from hordekeeper.rules.vocabulary import ABILITIES

_HARD_TO_HIT = 19
_Key = TypeVar("_Key")


def grouped(salvos: Iterable[Salvo], by: Callable[[Salvo], _Key]) -> dict[_Key, list[Salvo]]:
    groups: dict[_Key, list[Salvo]] = {}
    for salvo in salvos:
        groups.setdefault(by(salvo), []).append(salvo)
    return groups


def attacked(event: Attacked, cast: Mapping[int, Role]) -> list[Line]:
    by_target = grouped(event.salvos, lambda salvo: salvo.target)
    lines = [_target(by_target[toll.who], toll, cast[toll.who], cast[event.attacker]) for toll in event.harm]
    by_attack = grouped(event.salvos, lambda salvo: salvo.attack.name)
    sums = [_sum(kind, name, cast[event.attacker], amended=bool(event.amended)) for name, kind in by_attack.items()]
    lines[-1] = replace(lines[-1], working=(*lines[-1].working, *sums))
    return lines if event.amended else lines + _offers(by_target, cast)


def _target(salvos: list[Salvo], toll: Toll, role: Role, attacker: Role) -> Line:
    attacks, hits = sum(salvo.tries.count for salvo in salvos), sum(salvo.hits for salvo in salvos)
    attackers = salvos[0].attackers
    who = f"{attackers:,} attack" if attacker.noun else f"{attacker.name} attacks"
    if attacks != attackers:
        who += (" twice" if attacks == 2 * attackers else f" {attacks // attackers} times") + " each" * (attackers > 1)
    marks = [name for name, on in (("shielded", salvos[0].shielded), ("one halved", salvos[0].uncanny)) if on]
    criticals = sum(salvo.criticals for salvo in salvos)
    marks += [counted(criticals, "critical")] * bool(criticals)
    marks += {met: None for blow, _ in toll.blows for met in blow.met}
    enough = f" and {toll.hits:,} {'is' if toll.hits == 1 else 'are'} enough" * (toll.dropped and toll.hits < hits)
    result = f"{hits:,} hit{enough}, {_damage(toll)}" if hits else "none hit"
    opening = f"{role.name}: {who}, {result}" + (f" ({', '.join(marks)})" if marks else "")
    slain = f"{some(toll.slain, role)} {'falls' if toll.slain == 1 else 'fall'}" if role.noun and toll.slain else ""
    after = [slain, *tolls.aftermath(toll, role), *riders(salvos, toll)] if hits else []
    working = " · ".join(filter(None, [tolls.blows(toll), tolls.pooled(toll) if hits else ""]))
    return Line(sentences(opening, *after), (*[working] * bool(working), *tolls.unmet(toll)), target=toll.who)


def _damage(toll: Toll) -> str:
    if len(toll.blows) != 1:
        return f"{toll.damage:,} damage"
    blow = toll.blows[0][0]
    kind = blow.hit.amounts[0][1] if len(blow.hit.amounts) == 1 else None
    return f"{blow.dealt:,} {kind or 'damage'}" + f" each, {toll.damage:,} in all" * (toll.hits > 1)


def riders(salvos: list[Salvo], toll: Toll) -> list[str]:
    """One save for each hit that landed, unless the target fell."""
    told = []
    for salvo in salvos if not toll.dropped else ():
        if (rider := salvo.attack.rider) and salvo.hits:
            harms = filter(
                None,
                [
                    rider.damage and f"take {rider.damage}" + " (half on a success)" * rider.half,
                    rider.condition and f"be {rider.condition}",
                ],
            )
            otherwise = " and ".join(map(str, harms))
            told.append(
                f"{spelled(salvo.hits)} DC {rider.dc} {ABILITIES[rider.ability]} save{'s' * (salvo.hits > 1)}"
                + (f" or {otherwise}" if otherwise else f" against {salvo.attack.name}")
            )
    return told


def _sum(salvos: list[Salvo], name: str, attacker: Role, *, amended: bool) -> str:
    batch, hits = [salvo.tries for salvo in salvos], sum(salvo.hits for salvo in salvos)
    bonus = salvos[0].attack.bonus
    result = tries.result_of(sum(one.share for one in batch), hits)
    result = result.replace("→", "→ amended to") if amended else result
    parts = [f"{name} {bonus:+}: {tries.sum_of(batch)} = {result} hit{'s' * (hits != 1)}"]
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
        unhit |= not hits and first.method in ("quarter", "odds", "mob") and first.needed is not None
        if hits and first.method == "quarter" and (first.needed or 0) >= _HARD_TO_HIT:
            name = cast[who].name
            text = f"They need a {first.needed} to hit {name}. `shield {name}` takes two hits away."
            lines.append(Line(text, tone="aside", offer=Offer("Shield", f'shield "{name}"')))
    if unhit:
        lines.append(
            Line("Some attacks rounded to no hits. `roll` rolls them.", tone="aside", offer=Offer("Roll", "roll"))
        )
    return lines
