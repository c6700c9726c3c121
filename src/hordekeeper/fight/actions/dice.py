"""Rolling dice for the GM, which changes nothing."""

from msgspec import Struct

from hordekeeper.fight import events
from hordekeeper.fight.step import Step
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.successes import RollMode


class RollDice(Struct, frozen=True):
    dice: Dice
    mode: RollMode = "flat"

    def play(self, step: Step) -> None:
        totals = [self.dice.roll(step.roller) for _ in range(1 if self.mode == "flat" else 2)]
        kept = min(totals) if self.mode == "disadvantage" else max(totals)
        step.tell(events.DiceRolled(str(self.dice), kept, tuple(totals)))
