"""Features, conditions and situational bonuses."""

from msgspec.structs import replace

from hordekeeper.errors import MalformedError
from hordekeeper.fight.combatants import Effect, Timer
from hordekeeper.fight.effects import Affect, EndEffect
from hordekeeper.fight.naming import checked
from hordekeeper.fight.roster import require_some
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import credited, distinct, whole
from hordekeeper.language.grammar import command
from hordekeeper.language.said import Said
from hordekeeper.language.scene import Scene
from hordekeeper.rules.effects import CONCENTRATING
from hordekeeper.rules.vocabulary import CONDITIONS

_FEATURES = {
    "rage": "raging",
    "dodge": "dodging",
    "concentrate": CONCENTRATING,
    "reckless": "reckless",
    "bless": "blessed",
}
_LASTING = '("off" | "for" NUMBER ("rounds" | "minutes")? | until | "held"? by)*'
_ROUNDS_A_MINUTE = 10


@command(
    ", ".join(_FEATURES),
    f"_names? {_LASTING}",
    "rage Bram",
    "dodge Ana",
    "concentrate Mira",
    "concentrate Mira off",
    "reckless Bram",
    "bless guards held by Ana",
    prefix=True,
)
def feature(said: Said, scene: Scene) -> Action:
    """Begin rage, dodge, concentration, reckless attack or bless. Each ends with `off`."""
    return _affect(said, scene, Effect(_FEATURES[said.verb]))


@command(
    ", ".join(sorted(CONDITIONS, key=lambda name: name != "prone")),
    f"_names? {_LASTING}",
    "prone Ana",
    "poisoned Ana, Bram for 1 minute",
    "stunned wight until end of Ana",
    "paralyzed wight held by Mira",
    "prone Ana off",
    prefix=True,
)
def condition(said: Said, scene: Scene) -> Action:
    """Give any condition by its name. `for 3` counts the turns of whoever acts now, or of the one after `by`.
    `until end of Ana` means her next turn. `held by` ties it to concentration."""
    return _affect(said, scene, Effect(said.verb))


@command(
    "effect",
    f'NAME ("on" _names)? {_LASTING}',
    "effect hexed on wight for 10",
    "effect advantage on skeletons",
    "effect hexed on wight off",
    prefix=True,
)
def effect(said: Said, scene: Scene) -> Action:
    """Track anything else by name. `advantage` and `disadvantage` apply to the bearer's attacks."""
    return _affect(said, scene, Effect(checked(said.get("NAME")).lower()))


@command(
    "bonus",
    f'_names? ("attack" SIGNED | "damage" SIGNED)* {_LASTING}',
    "bonus attack +2",
    "bonus skeletons attack -2 damage +1 for 3",
    "bonus off",
    prefix=True,
)
def bonus(said: Said, scene: Scene) -> Action:
    """Give a situational bonus or penalty, such as a war drum's. Under the quarter, +1 to hit is 5% more hits."""
    given = said.after("attack") or 0, said.after("damage") or 0
    if not any(given) and not said.has("off"):
        raise MalformedError("What is the bonus? Say `bonus attack +2` or `bonus damage +1`.")
    return _affect(said, scene, Effect("bonus", bonus=given))


def _affect(said: Said, scene: Scene, effect: Effect) -> Action:
    fight = scene.fight
    unnamed = scene.beneficiary if said.verb in _FEATURES else scene.concerned
    bearers = distinct(said.all("WHO")) or (unnamed().id,)
    if said.choice("off", "for", "until") == "off":
        return EndEffect(bearers, effect.name)
    source = credited(said)
    effect = replace(effect, caster=source.id if source and said.has("held") else None)
    source = source or fight.acting

    def timer(bearer: int) -> Timer | None:
        if until := said.get("until"):
            who = whole(until.get("WHO")).id if until.has("WHO") else bearer
            return Timer(fight.turn_of(who), until.choice("start", "end"))
        if said.has("for"):
            rounds = require_some(said.after("for")) * (_ROUNDS_A_MINUTE if said.has("minutes") else 1)
            return Timer(fight.turn_of(source.id if source else bearer), turns=rounds)
        return None

    return Affect(tuple((who, replace(effect, timer=timer(who))) for who in bearers))
