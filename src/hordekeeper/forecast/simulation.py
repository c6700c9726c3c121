"""One fight played to its end many times over, a batch of fights at a time."""

from collections.abc import Callable
from math import ceil

import numpy as np

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.forecast.blows import best_roll
from hordekeeper.forecast.field import Field
from hordekeeper.forecast.initiative import Order
from hordekeeper.forecast.ledger import Ledger
from hordekeeper.forecast.luck import Luck
from hordekeeper.forecast.results import Outlook
from hordekeeper.forecast.turns import WHOLE_TURN, TurnPlayer, arrivals, still_to_come
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.limits import ATTACKS
from hordekeeper.rules.successes import WHOLE

# A batch's arrays fit the processor's cache, and together hold no more than so many numbers.
_BATCH, _NUMBERS = 16_000, 1_500_000


def simulate(
    fight: Fight, fights: int, seed: int, *, steps: int = limits.STEPS, done: Callable[[int], None] | None = None
) -> Outlook:
    """Play a fight that `preparation` has made ready. `done` hears how many fights' worth of work is over."""
    turns, ledger, luck, whole = TurnPlayer(fight), Ledger(fight), Luck(seed), _whole_type(fight)
    batches = -(-fights // _batch_size(fight))
    for batch in range(batches):
        played = fights * (batch + 1) // batches
        field = Field(fight, played - fights * batch // batches, whole, luck)
        order = Order(fight, field)
        ledger.enter_round(field, 0)
        for number, (joining, more_to_come) in enumerate(arrivals(fight), 1):
            field.begin_round()
            for who, count in joining.items():
                _reinforce(field, fight.horde(who), count)
            for who, among in order.turns(field):
                turns.play(field, who, among, still_to_come(fight, who) if number == 1 else WHOLE_TURN)
            used = max(number / limits.ROUNDS, field.steps / steps)
            _end_round(field, ledger, number, more_to_come, last=used >= 1)
            if done:
                done(played - ceil(field.size * (1 - used)))
            if not field.size:
                break
    return ledger.outlook()


def _reinforce(field: Field, horde: Horde, count: int) -> None:
    body = field.horde(horde.id)
    body.count = (body.count + count).clip(max=members.largest(horde) - horde.removed)


def _end_round(field: Field, ledger: Ledger, number: int, more_to_come: bool, *, last: bool) -> None:
    party_stands = field.any_standing(one.id for one in ledger.party)
    going = party_stands if more_to_come else party_stands & field.any_standing(ledger.foes)
    if not going.all():
        ended = np.flatnonzero(~going)
        ledger.enter_ends(field, number, ended, won=party_stands.take(ended))
        field.keep(np.flatnonzero(going))
    if last and field.size:
        ledger.enter_ends(field, number, np.arange(field.size), won=None)
        field.keep(np.arange(0))
    ledger.enter_round(field, number)


def _batch_size(fight: Fight) -> int:
    caught = max([*CAUGHT.values(), *(min(zone.area.caught, limits.CAUGHT.most) for zone in fight.zones)])
    tracked = [horde for horde in fight.hordes if fight.settings_of(horde).pool == "off"]
    wounded = sum(max(caught, horde.count * bool(horde.members)) for horde in tracked)
    spells = sum(len(character.casts) * (1 + len(fight.hordes)) for character in fight.characters)
    return max(1, min(_BATCH, _NUMBERS // (len(fight.roster) + wounded + spells)))


def _whole_type(fight: Fight) -> type[np.int32 | np.int64]:
    """Narrow integers are twice as quick, and serve unless some product of the fight's figures could overflow."""
    crowd = max((horde.count for horde in fight.hordes), default=1)
    crowd += sum(wave.count * min(wave.times or limits.ROUNDS, limits.ROUNDS) for wave in fight.waves)
    damages, figures = [zone.area.spell.damage for zone in fight.zones], [WHOLE, fight.reach or 0]
    for one in fight.combatants:
        if isinstance(one, Character):
            damages += [one.attack.damage if one.attack else None, *(casting.spell.damage for casting in one.casts)]
        else:
            damages += [attack.damage for attack in one.block.attacks]
        hp = one.block.hp + one.tally if isinstance(one, Horde) else (one.hp or 0) + one.temp_hp
        figures += [hp // ATTACKS.most, 4 * sum(abs(modifier.damage_bonus) for _, modifier in one.modifiers())]
    figures += [4 * best_roll(damage.critical).total for damage in damages if damage]
    return np.int32 if crowd * ATTACKS.most * max(figures) < 1 << 28 else np.int64
