"""Reactions and corrections to the last volley. Each changes one target's record and lands it all again."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.records import Salvo
from hordekeeper.fight.state import Amendable
from hordekeeper.fight.step import Step
from hordekeeper.fight.volley import land, require_ac
from hordekeeper.rules.successes import SHIELD_AC, SHIELD_HITS, make_tries, needed_to_hit, round_share


class Amendment(Struct, frozen=True):
    target: int | None
    """May be left out where there is no doubt."""

    def play(self, step: Step) -> None:
        last = step.before.amendable
        if last is None:
            raise IllegalError("Only the very last volley can be amended. `undo` back to it first.")
        step.rewind(last.before)
        salvos, amended = list(last.volley.salvos), self.targets(last)
        for who in amended:
            # The hardest hits come first, so that taking hits away favours the target.
            places = [place for place, salvo in enumerate(salvos) if salvo.target == who]
            places.sort(key=lambda place: -salvos[place].attack.average)
            if not places:
                raise IllegalError(f"{step.before[who].name} was not a target of the last volley.")
            changed = self.amend(step, last, [salvos[place] for place in places])
            for place, salvo in zip(places, changed, strict=True):
                salvos[place] = salvo
        land(step, replace(last.volley, salvos=tuple(salvos)), amended)

    def targets(self, last: Amendable) -> tuple[int, ...]:
        targets = tuple({salvo.target: None for salvo in last.volley.salvos})
        if self.target is None and len(targets) > 1:
            raise IllegalError(f"Say which target: {', '.join(last.before[who].name for who in targets)}.")
        return targets if self.target is None else (self.target,)

    def amend(self, step: Step, last: Amendable, salvos: list[Salvo]) -> list[Salvo]:
        raise NotImplementedError


def _take_away(salvos: list[Salvo], hits: int) -> list[Salvo]:
    lessened = []
    for salvo in salvos:
        lessened.append(replace(salvo, hits=max(0, salvo.hits - hits)))
        hits -= salvo.hits - lessened[-1].hits
    return lessened


class Shield(Amendment, frozen=True):
    def amend(self, step: Step, last: Amendable, salvos: list[Salvo]) -> list[Salvo]:
        target = step.fight[salvos[0].target]
        if salvos[0].shielded:
            raise IllegalError(f"{target.name} is already shielded. `landed` sets any number of hits.")
        if salvos[0].tries.method == "quarter":
            return [replace(salvo, shielded=True) for salvo in _take_away(salvos, SHIELD_HITS)]
        recounted = []
        for salvo in salvos:
            tries = replace(salvo.tries, needed=needed_to_hit(require_ac(target) + SHIELD_AC, salvo.attack.bonus))
            hits = round_share(tries.share, salvo.rounding, ally=step.fight[last.volley.attacker].ally)
            recounted.append(replace(salvo, tries=tries, hits=min(hits, salvo.hits), shielded=True))
        return recounted


class Landed(Amendment, frozen=True):
    hits: int

    def amend(self, step: Step, last: Amendable, salvos: list[Salvo]) -> list[Salvo]:
        attacks = sum(salvo.tries.count for salvo in salvos)
        if self.hits > attacks:
            raise IllegalError(f"{step.fight[salvos[0].target].name} faced only {attacks:,} of the attacks.")
        more = self.hits - sum(salvo.hits for salvo in salvos)
        if more < 0:
            return _take_away(salvos, -more)
        raised = []
        for salvo in reversed(salvos):
            raised.append(replace(salvo, hits=min(salvo.tries.count, salvo.hits + more)))
            more -= raised[-1].hits - salvo.hits
        return raised[::-1]


class UncannyDodge(Amendment, frozen=True):
    def amend(self, step: Step, last: Amendable, salvos: list[Salvo]) -> list[Salvo]:
        name = step.fight[salvos[0].target].name
        if salvos[0].uncanny:
            raise IllegalError(f"{name} has already halved a hit of this volley.")
        if not any(salvo.hits for salvo in salvos):
            raise IllegalError(f"Nothing hit {name}, so there is nothing to halve.")
        return [replace(salvo, uncanny=True) for salvo in salvos]


class RollInstead(Amendment, frozen=True):
    """Roll real dice: for one target, or for all whose share came to no hits."""

    def targets(self, last: Amendable) -> tuple[int, ...]:
        if self.target is not None:
            return (self.target,)
        salvos = last.volley.salvos
        settled = {salvo.target for salvo in salvos if salvo.hits or salvo.tries.method == "dice"}
        if unhit := tuple({salvo.target: None for salvo in salvos if salvo.target not in settled}):
            return unhit
        return super().targets(last)

    def amend(self, step: Step, last: Amendable, salvos: list[Salvo]) -> list[Salvo]:
        ac = require_ac(step.fight[salvos[0].target])
        rolled = []
        for salvo in salvos:
            needed = needed_to_hit(ac + SHIELD_AC * salvo.shielded, salvo.attack.bonus)
            tries = make_tries("dice", salvo.tries.count, salvo.tries.edge, needed, step.roller)
            hits = round_share(tries.share, "down")
            rolled.append(replace(salvo, tries=tries, hits=hits, bookmark=step.roller.bookmark()))
        return rolled
