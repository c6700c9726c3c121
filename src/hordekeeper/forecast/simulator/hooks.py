"""How a rule takes part in the simulator. The hooks have the names of the engine's, in `fight.hooks`."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.rules.damage import Damage

if TYPE_CHECKING:
    from hordekeeper.forecast.simulator.state.batch import Batch


class Damaged(NamedTuple):
    """Damage that has just been dealt."""

    target: Unit
    amount: Ints
    damage: Damage
    """As it is written, for its types."""
    hits: Ints | Mask
    """How many hits the amount is the sum of."""
    attack: Attack | None = None
    attacker: int | None = None


class Rule:
    """A rule overrides the hooks that it needs. One is made for each batch, if the rule is `in_play`."""

    plays: ClassVar[tuple[str, ...]] = ()
    """The names of the engine's rules of which this is the simulated form."""

    def __init__(self, batch: "Batch") -> None:
        self.batch = batch

    @staticmethod
    def in_play(batch: "Batch") -> bool:
        raise NotImplementedError

    def round_starts(self) -> None:
        pass

    def round_ends(self) -> None:
        pass

    def turn_starts(self, unit: Unit, among: Mask) -> None:
        """Called for the fallen too, where their turn would have been."""

    def turn_ends(self, unit: Unit, among: Mask) -> None:
        pass

    def before_attack(self, target: Unit, among: Mask) -> None:
        pass

    def before_save(self, saver: Unit) -> Ints | None:
        """Return a bonus to the roll."""
        return None

    def after_save(self, saver: Unit, failed: Mask) -> Mask:
        """Return the fights in which a save that is worth a resource still fails."""
        return failed

    def after_damage(self, damaged: Damaged) -> None:
        pass

    def after_change(self, unit: Unit) -> None:
        """It has gained an effect, or left the fight."""

    def fight_over(self) -> None:
        """Called after every turn, to end the fights that are decided."""


class Hooks(dict[str, list[Callable[..., Any]]]):
    """For each hook's name, the rules' methods that fill it. A hook that no rule fills costs nothing."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = list(rules)

    def __missing__(self, name: str) -> list[Callable[..., Any]]:
        filled = [getattr(rule, name) for rule in self._rules if getattr(type(rule), name) is not getattr(Rule, name)]
        # As in the engine, the rules end a turn or a round in the reverse of the order in which they start it.
        self[name] = filled[::-1] if name.endswith("_ends") else filled
        return self[name]
