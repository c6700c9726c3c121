"""Uses that come back at the start of a monster's turn: on a d6, or every round."""

from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state import uses
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit


class Recharge(Rule):
    plays = ("Recharge", "Limited uses")

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return any(
            use.recharge or use.each_round for each in batch.tactics.repertoires.values() for use in each.uses.values()
        )

    def turn_starts(self, unit: Unit, among: Mask) -> None:
        for part in self.batch.on_turn_of(unit):
            for name, use in self.batch.tactics.repertoires[part.id].uses.items():
                if use.recharge:
                    uses.restore(self.batch, part, name, among & (self.batch.dice.d(6) >= use.recharge))
                elif use.each_round:
                    uses.restore(self.batch, part, name, among)
