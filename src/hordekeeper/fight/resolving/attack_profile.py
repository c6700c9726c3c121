"""One kind of attack on one target, with all that bears on it. The engine, forecast, odds and sheet all start here."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack, Rider
from hordekeeper.errors import MissingFigureError
from hordekeeper.fight.hooks import rules
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde
from hordekeeper.fight.model.records import NO_OPTIONS, RollOptions
from hordekeeper.fight.spells.profile import creature_type
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.effects import Modifier
from hordekeeper.rules.settings import Settings
from hordekeeper.rules.successes import RollMode, needed_to_hit, net_mode, quarter_rate


class AttackProfile(Struct, frozen=True, cache_hash=True):
    attack: Attack
    """With bonuses and extra damage added."""
    defences: Defences
    mode: RollMode
    needed: int | None
    """The d20 roll that hits. Only `quarter` can do without it."""
    rate: int
    """The share that hits under `quarter`, in 400ths."""
    all_critical: bool = False
    hits_blocked: int = 0
    """Taken from the whole volley under `quarter`, as by Shield."""
    once_a_turn: Damage | None = None
    """Extra damage for each attacker's first hit."""
    reasons: tuple[str, ...] = ()
    """The names of the effects and traits that made a difference."""
    extras: tuple[str, ...] = ()
    """The extra damage that was added, each with its name."""


def attack_profile(
    attacker: Combatant, target: Combatant, attack: Attack, settings: Settings, options: RollOptions = NO_OPTIONS
) -> AttackProfile:
    melee = attack.reach != "ranged"
    modes, reasons = list(options.modes), []
    bonus, damage = options.bonus, attack.damage
    for name, modifier in _attackers_modifiers(attacker, options):
        mode = modifier.melee if melee else modifier.ranged
        if mode != "flat" or modifier.attack_bonus or modifier.damage_bonus or modifier.damage_dice:
            reasons.append(name)
            modes.append(mode)
            bonus += modifier.attack_bonus
            damage = damage.plus(modifier.damage_bonus)
        if modifier.damage_dice:
            damage = damage.with_extra(Damage((Part(modifier.damage_dice),)))
    all_critical, hits_blocked, cover = False, 0, 0
    for name, modifier in target.modifiers():
        mode = modifier.melee_against if melee else modifier.ranged_against
        if modifier.hinders and creature_type(attacker) in modifier.hinders:
            mode = "disadvantage"
        modes.append(mode)
        if melee and modifier.helpless:
            all_critical = True
        if modifier.hits_blocked:
            hits_blocked += modifier.hits_blocked
        elif mode != "flat" or modifier.ac_bonus:
            reasons.append(name)
            cover += modifier.ac_bonus
    attack = replace(attack, bonus=attack.bonus + bonus, damage=damage, rider=_rider(attack, options))
    mode, ac = net_mode(modes), armor_class(target)
    profile = AttackProfile(
        attack,
        target.defences,
        mode,
        needed=None if ac is None else needed_to_hit(ac, attack.bonus),
        rate=quarter_rate(mode, settings, attack=True, bonus=bonus - cover),
        all_critical=all_critical,
        hits_blocked=hits_blocked,
        reasons=tuple(reasons),
    )
    for rule in rules():
        profile = rule.before_attack(profile, attacker, options) or profile
    return profile


def armor_class(target: Combatant) -> int | None:
    """With the bonuses in force."""
    if target.ac is None:
        return None
    return target.ac + sum(modifier.ac_bonus for _, modifier in target.modifiers())


def require_ac(target: Combatant) -> int:
    if (ac := armor_class(target)) is not None:
        return ac
    if target.id == THE_PARTY.id:
        raise MissingFigureError("What AC are they attacking? Add a character, as in `pc Ana ac 16`.")
    raise MissingFigureError(f"What is the AC of {target.name}? Say `set {target.name} ac 16`.")


def has_ally_at_hand(attacker: Combatant, options: RollOptions) -> bool:
    """Traits such as Pack Tactics need one. A horde is taken to have it, and anyone else on the GM's word."""
    return "ally" in options.applies or (isinstance(attacker, Horde) and not options.flat)


def _attackers_modifiers(attacker: Combatant, options: RollOptions) -> list[tuple[str, Modifier]]:
    if isinstance(attacker, Character) or has_ally_at_hand(attacker, options):
        return list(attacker.modifiers())
    return [(name, modifier) for name, modifier in attacker.modifiers() if name not in attacker.block.traits]


def _rider(attack: Attack, options: RollOptions) -> Rider | None:
    """A rider that still `needs` a word was not applied."""
    if attack.rider and attack.rider.needs in options.applies:
        return replace(attack.rider, needs=None)
    return attack.rider
