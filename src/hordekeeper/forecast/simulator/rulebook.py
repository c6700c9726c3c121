"""Every rule that the simulator plays through hooks. They start a turn in this order, and end it in the reverse."""

from hordekeeper.fight import hooks as engine
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.rules.aura import Aura
from hordekeeper.forecast.simulator.rules.concentration import Concentration
from hordekeeper.forecast.simulator.rules.dying import Dying
from hordekeeper.forecast.simulator.rules.effect_ends import EffectEnds
from hordekeeper.forecast.simulator.rules.legendary import LegendaryActions, LegendaryResistance
from hordekeeper.forecast.simulator.rules.recharge import Recharge
from hordekeeper.forecast.simulator.rules.regeneration import Regeneration
from hordekeeper.forecast.simulator.rules.riders import Riders
from hordekeeper.forecast.simulator.rules.shield import Shield
from hordekeeper.forecast.simulator.rules.timers import Timers
from hordekeeper.forecast.simulator.rules.zones import Zones
from hordekeeper.forecast.simulator.set_pieces.events import Events
from hordekeeper.forecast.simulator.set_pieces.goals import Goals, LastStanding
from hordekeeper.forecast.simulator.set_pieces.morale import Morale
from hordekeeper.forecast.simulator.set_pieces.waves import Waves

RULES: list[type[Rule]] = [
    LastStanding,
    Goals,
    Waves,
    Events,
    Morale,
    LegendaryActions,
    LegendaryResistance,
    Timers,
    EffectEnds,
    Concentration,
    Dying,
    Recharge,
    Regeneration,
    Zones,
    Riders,
    Shield,
    Aura,
]


def unplayed_rules(fight: Fight) -> list[str]:
    """The names of the engine's rules that are in play, and have no simulated form."""
    played = {name for rule in RULES for name in rule.plays}
    return [
        rule.name for rule in engine.rules() if rule.in_play(fight) and rule.name not in played and not _is_shared(rule)
    ]


def _is_shared(rule: engine.Rule) -> bool:
    """Whether it works through the hooks that only answer a question, which the simulator calls as they are."""
    blank = engine.Rule("", rule.in_play)
    return (rule.before_attack, rule.survival_save) != (blank.before_attack, blank.survival_save)
