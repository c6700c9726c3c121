"""Features, conditions, situational bonuses and saves."""

from msgspec.structs import replace

from hordekeeper.bestiary import bundled
from hordekeeper.errors import IllegalError, MalformedError, MissingFigureError
from hordekeeper.fight.actions.detachments import Detach
from hordekeeper.fight.actions.effects import AddEffects, EndEffect
from hordekeeper.fight.mechanics.concentration import Concentrate, StopConcentrating
from hordekeeper.fight.model import members
from hordekeeper.fight.model.checks import require_enough
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.effects import BONUS as BONUS_EFFECT
from hordekeeper.fight.model.effects import Bonus, Effect, Ref, Save, Timer
from hordekeeper.fight.model.naming import checked
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.spells.bless import Bless
from hordekeeper.fight.spells.profile import spell_dc
from hordekeeper.fight.step import Action, InOrder
from hordekeeper.language.commands.phrases import read_rounds, refs
from hordekeeper.language.context import Context, Named
from hordekeeper.language.matching import Fit, best
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import ABILITY, COUNT, DICE, NAME, NUMBER, SIGNED, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.effects import CONCENTRATING, EFFECTS

_BY_VERB = {kind.verb: kind for kind in EFFECTS.values() if kind.verb}
_LASTING = '"off" | "for" NUMBER ("rounds" | "minutes")? | until | "held"? by'
_SAVE_ENDS = '"save" "ends" (ABILITY | "dc" NUMBER)*'
_LONGEST_NAME = 4


def _verbs(group: str) -> str:
    return ", ".join(verb for verb, kind in _BY_VERB.items() if kind.group == group)


@command(
    _verbs("feature"),
    f"_names? ({_LASTING})*",
    "rage Bram",
    "dodge Ana",
    "concentrate Mira",
    "concentrate Mira off",
    "reckless Bram",
    "bless guards held by Ana",
    prefix=True,
)
def feature(node: ParseNode, context: Context) -> Action:
    """Begin rage, dodge, concentration, reckless attack or bless. Each ends with `off`."""
    named = node.all(WHO) or [context.prefix or Named(context.beneficiary())]
    effect = Effect(_BY_VERB[node.verb].name)
    if node.verb == "bless" and node.choice("off", "for", "until") != "off":
        return _bless(node, context, named, effect)
    return _affect(node, context, named, effect)


def _bless(node: ParseNode, context: Context, named: list[Named], effect: Effect) -> Action:
    area, source = Area(bundled.spells(context.fight.edition)["Bless"], len(named)), _source(node)
    if source:
        area = replace(area, caster=source.one.id, caster_member=source.member)
    if node.has("held"):
        effect = replace(effect, caster=area.caster, caster_member=area.caster_member)
    timed = ((ref, replace(effect, timer=_timer(node, context, source, ref.id))) for ref in refs(named))
    return Bless(area, tuple(timed))


@command(
    _verbs("condition"),
    f"COUNT? _names? ({_LASTING} | {_SAVE_ENDS})*",
    "prone Ana",
    "prone 3 skeletons",
    "poisoned Ana, Bram for 1 minute",
    "stunned wight until end of Ana",
    "paralyzed wight held by Mira",
    "frightened Bram save ends wis dc 14",
    "prone Ana off",
    prefix=True,
)
def condition(node: ParseNode, context: Context) -> Action:
    """Give any condition by its name. `for 3` counts the turns of whoever acts now, or of the one after `by`.
    `until end of Ana` means her next turn. `held by` ties it to concentration, and `save ends` to a repeated save."""
    return _affect(node, context, _bearers(node, context), Effect(node.verb))


@command(
    "effect",
    f'NAME ("on" _names)? ({_LASTING} | {_SAVE_ENDS})*',
    "effect hexed on wight for 10",
    "effect advantage on skeletons",
    "effect hexed on wight off",
    prefix=True,
)
def effect(node: ParseNode, context: Context) -> Action:
    """Track anything else by name. `advantage` and `disadvantage` apply to the bearer's attacks."""
    name = checked(node.required(NAME)).lower()
    if not any(word.quoted for word in node.words() if word.kind == NAME):
        _require_one_name(name, context, has_bearer=node.has("on") or context.prefix is not None)
    return _affect(node, context, _bearers(node, context), Effect(name))


def _require_one_name(name: str, context: Context, *, has_bearer: bool) -> None:
    words = name.split()
    if len(words) > _LONGEST_NAME:
        raise MalformedError("That is long for an effect's name. Shorten it, or put it in quotes.")
    for word in () if has_bearer else words:
        match = best([word], context.combatant_terms())
        if match.fit > Fit.PREFIX or any(word in term.spelling.lower().split() for term in match.terms):
            who, rest = match.terms[0].spelling, " ".join(other for other in words if other != word)
            raise MalformedError(f"Say the effect first, and then who bears it: `effect {rest or 'hexed'} on {who}`.")


@command(
    "bonus",
    f'_names? (("attack" | "ac" | "save") SIGNED | "damage" (SIGNED | DICE))* ({_LASTING})*',
    "bonus attack +2",
    "bonus skeletons attack -2 damage +1 for 3",
    "bonus damage +2d6",
    "bonus Ana ac +2 save +3",
    "bonus off",
    prefix=True,
)
def bonus(node: ParseNode, context: Context) -> Action:
    """Give a bonus or penalty to attacks, damage, AC or saves. Under the quarter, +1 to hit is 5% more hits."""
    dice = node.after("damage", DICE) or Dice(node.after("damage", SIGNED) or 0)
    attack, ac, save = (node.after(kind, SIGNED) or 0 for kind in ("attack", "ac", "save"))
    given = Bonus(attack, dice.bonus, ac, save, Dice(0, dice.pools) if dice.pools else None)
    if not given and not node.has("off"):
        raise MalformedError("What is the bonus? Say `bonus attack +2`, `bonus damage +1d6` or `bonus Ana ac +2`.")
    return _affect(node, context, _bearers(node, context), Effect(BONUS_EFFECT, bonus=given))


def _bearers(node: ParseNode, context: Context) -> list[Named]:
    return node.all(WHO) or [context.prefix or Named(context.concerned())]


def _affect(node: ParseNode, context: Context, named: list[Named], effect: Effect) -> Action:
    targets = refs(named)
    if node.choice("off", "for", "until") == "off":
        if node.has(COUNT):
            raise MalformedError("Leave the number out: `off` ends it for all who are named.")
        return StopConcentrating(targets) if effect.name == CONCENTRATING else EndEffect(targets, effect.name)
    source = _source(node)
    effect = replace(effect, save_ends=_repeated_save(node, source))
    first: list[Action] = []
    if source and node.has("held"):
        effect = replace(effect, caster=source.one.id, caster_member=source.member)
        first.append(Concentrate(Ref(source.one.id, source.member)))

    def timed(bearer: Ref) -> Effect:
        return replace(effect, timer=_timer(node, context, source, bearer.id))

    if effect.name == CONCENTRATING:
        return InOrder((*first, *(Concentrate(target, timed(target)) for target in targets)))
    if (count := node.get(COUNT)) is not None:
        horde = named[0].one
        if len(named) > 1 or named[0].member or not isinstance(horde, Horde):
            raise IllegalError("A number goes with one horde, as in `prone 3 zombies`.")
        require_enough(horde, count)
        if horde.members is None:
            return InOrder((*first, Detach(horde, count, effects=(timed(targets[0]),), by_spell=True)))
        targets = tuple(Ref(horde.id, member.number) for member in members.weakest_first(horde)[:count])
    return InOrder((*first, AddEffects(tuple((target, timed(target)) for target in targets))))


def _source(node: ParseNode) -> Named | None:
    by = node.phrase("by")
    return by.required(WHO) if by else None


def _timer(node: ParseNode, context: Context, source: Named | None, bearer: int) -> Timer | None:
    fight = context.fight
    if until := node.phrase("until"):
        who = until.required(WHO).one.id if until.has(WHO) else bearer
        return Timer(fight.turn_of(who), "start" if until.has("start") else "end")
    if rounds := read_rounds(node):
        return Timer(fight.turn_of(source.one.id if source else fight.turns.current or bearer), turns=rounds)
    return None


def _repeated_save(node: ParseNode, source: Named | None) -> Save | None:
    if not node.has("ends"):
        return None
    if not (ability := node.get(ABILITY)):
        raise MissingFigureError("Which save ends it? Say `save ends wis dc 14`.")
    return Save(ability, node.after("dc", NUMBER) or (spell_dc(source.one) if source else None))
