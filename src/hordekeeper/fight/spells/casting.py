"""Casting a spell: what it costs the caster, and which way it reaches its targets."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.spell import TURN_UNDEAD, Spell
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.attacks import MakeAttack
from hordekeeper.fight.actions.effects import end_effects
from hordekeeper.fight.actions.hit_points import DealDamage, GiveTempHp, Heal
from hordekeeper.fight.mechanics import concentration, death_ward, hit_point_maximum, incapacity, spell_prompts
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import Area, AreaTarget, Held, Zone
from hordekeeper.fight.model.state import Fight, LastCast
from hordekeeper.fight.monsters import spending
from hordekeeper.fight.resolving.area_targets import picked
from hordekeeper.fight.resolving.areas import afflict, resolve_area
from hordekeeper.fight.resolving.targeting import AttackTarget
from hordekeeper.fight.spells.cures import cure
from hordekeeper.fight.spells.profile import effect_names, is_untouched, spared_by, spell_attack
from hordekeeper.fight.step import Step
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.effects import CONCENTRATING, DEATH_WARDED, SHIELDED
from hordekeeper.rules.targets import attackers_on

COUNTERSPELL = "Counterspell"
MAGIC_MISSILE = "Magic Missile"
_RAISE_THE_DEAD = ("Revivify", "Raise Dead", "Reincarnate", "Resurrection", "True Resurrection")


class Cast(Struct, frozen=True):
    """A spell, a plain area, or a monster's action that works like one."""

    area: Area
    targets: tuple[AreaTarget, ...]
    hits: tuple[Damage, ...] = ()
    """Of a spell that attacks or has darts: the hits as they were rolled at the table."""
    source: str = ""
    """The monster's feature that casts it."""
    seed: int | None = None
    """Set by an amendment, so that the rolls stay as they were."""

    def play(self, step: Step) -> None:
        if not (step.can_be_amended and self._may_be_changed(step.fight)):
            self._cast(step)
            return
        told = len(step.events)
        with kept_open(step, self.area, self.seed, targets=self.targets, source=self.source, hits=self.hits):
            self._cast(step)
        _ask_for_saves(step, told)

    def _may_be_changed(self, fight: Fight) -> bool:
        """By a player's save, a Shield or a Counterspell. Any other casting is spared a copy of the fight."""
        spell = self.area.spell
        if spell.save and any(isinstance(fight[target.who], Character) for target in self.targets):
            return True
        return spell.name == MAGIC_MISSILE or may_be_countered(fight, self.area)

    def _cast(self, step: Step) -> None:
        area, spell = self.area, self.area.spell
        for target in self.targets:
            _require_fit(spell, bearers.creature(step.fight, target.ref))
        if _is_counted(spell):
            incapacity.point_out(step, area.caster_ref, spell.name)
        is_new = not is_kept_up(step.fight, area)
        if is_new and area.holder:
            concentration.begin(step, area.holder, spell.name)
        # Ending the caster's last spell may have merged a detachment that was named as a target.
        targets = [target for target in self.targets if bearers.find(step.fight, target.ref)]
        warded = [target for target in targets if spell.kills and _is_warded(step.fight, spell, target.ref)]
        targets = [target for target in targets if target not in warded]
        as_area = bool(targets) and _falls_as_area(spell)
        if as_area:
            resolve_area(step, area, targets)
        else:
            self._announce(step)
        for target in warded:
            death_ward.spend(step, target.ref, spell.name)
        if spell.reminder:
            step.tell(events.SpellReminder(spell.name, spell.reminder))
        if is_new:
            count_casting(step, area, self.source)
        if targets and not as_area:
            self._reach(step, targets)
        spell_prompts.remind_of_casting(step, area, [target.ref for target in targets])
        if is_new:
            _end_if_all_saved(step, area)
        stands = any((zone.area.spell.name, zone.area.caster) == (spell.name, area.caster) for zone in step.fight.zones)
        if spell.lingers and targets and not stands:
            step.change(cast_once=Zone(area, tuple(replace(target, saved=None) for target in targets)))
            step.tell(events.CanBeKept(spell.name))

    def _announce(self, step: Step) -> None:
        area, caster = self.area, self.area.caster_ref
        working = _assumptions(area, rolled=bool(self.hits or self._attack(step.fight)))
        if not caster and area.spell.level and any(map(uses.spellcasting, step.fight.characters)):
            working += ("no slot is counted, as no caster was named with `by`",)
        step.tell(events.SpellCast(area.spell.name, area.caster, caster.members if caster else (), working))

    def _attack(self, fight: Fight) -> Attack | None:
        """The attack for the tool to roll. Players roll their own."""
        caster = fight.roster.get(self.area.caster or 0)
        if not caster or isinstance(caster, Character) or self.hits:
            return None
        return spell_attack(caster, self.area.spell)

    def _reach(self, step: Step, targets: list[AreaTarget]) -> None:
        area, spell = self.area, self.area.spell
        if attack := self._attack(step.fight):
            _roll_attacks(step, area, attack, targets)
            return
        named = tuple(target.ref for target in targets)
        if spell.healing:
            Heal(named, spell.healing).play(step)
        if spell.temp_hp:
            GiveTempHp(named, spell.temp_hp).play(step)
        for ref in named:
            if not is_untouched(spell, step.fight[ref.id]):
                cure(step, spell, ref)
        # Those whom it affects are picked first, as its damage changes who is the most wounded.
        affected = [(target, _numbers(step.fight, area, target)) for target in targets]
        if spell.damage:
            self._hit(step, spell.damage, targets)
        for target, numbers in affected if effect_names(spell) else ():
            if spell.max_hp:
                hit_point_maximum.aid(step, target.who, spell.max_hp.bonus)
            one = step.fight.roster.get(target.who)
            if one and not spared_by(spell, one):
                count = min(one.count, target.caught or area.caught) if isinstance(one, Horde) else 1
                afflict(step, area, one, count, numbers)

    def _hit(self, step: Step, damage: Damage, targets: list[AreaTarget]) -> None:
        spell = self.area.spell
        hits = list(self.hits or [damage] * (spell.targets if spell.darts else 1))
        shares = _shares(len(hits), targets) if spell.darts or len(hits) > 1 else None
        for place, target in enumerate(targets):
            own = hits
            if shares:
                own, hits = hits[: shares[place]], hits[shares[place] :]
            if not own or is_untouched(spell, step.fight[target.who]):
                continue
            one = bearers.creature(step.fight, target.ref)
            if spell.name == MAGIC_MISSILE and one.has(SHIELDED):
                for hit in own:  # so that the other targets' darts roll as they did before the Shield
                    hit.roll(step.roller)
                step.tell(events.SpellStopped(one.id, "Shield", spell.name, target.ref.members))
                continue
            DealDamage((target.ref,), tuple(own), self.area.caster).play(step)
            if spell.name == MAGIC_MISSILE and step.can_be_amended and _can_shield(one, target.ref):
                step.tell(events.ShieldDue(one.id, target.ref.members))


def may_be_countered(fight: Fight, area: Area) -> bool:
    if not area.spell.is_spell or area.spell.name == COUNTERSPELL or is_kept_up(fight, area):
        return False
    if area.caster and not fight[area.caster].ally:
        return True
    return any(uses.known_spell(foe, COUNTERSPELL) for foe in fight.foes)


@contextmanager
def kept_open(step: Step, area: Area, seed: int | None, **fields: object) -> Iterator[None]:
    """Keep what is cast inside as `last_cast`, with those fields, so that it can be cast again with the same rolls."""
    roller = step.roller
    last = LastCast(area, (), "", roller.new_seed() if seed is None else seed, step.fight, len(step.events))
    step.roller = roller.replay(last.seed)
    yield
    step.roller = roller
    step.change(last_cast=replace(last, **fields))


def _can_shield(one: Combatant, ref: Ref) -> bool:
    is_single = bool(ref.member) or not isinstance(one, Horde)
    return is_single and not one.incapacitated and uses.known_spell(one, "Shield") is not None


def _is_warded(fight: Fight, spell: Spell, ref: Ref) -> bool:
    """Whether Death Ward stops a power word that would have killed."""
    one = bearers.creature(fight, ref)
    hp = fight.to_next_kill(one) if isinstance(one, Horde) else one.hp
    return one.has(DEATH_WARDED) and (hp or 0) <= (spell.most_hp or 0)


def _ask_for_saves(step: Step, start: int) -> None:
    """Straight after the result, since answering any other question first closes these."""
    for place, event in enumerate(step.events[start:], start):
        if isinstance(event, events.AreaResolved):
            if assumed := tuple(result.toll.who for result in event.results if result.assumed):
                step.events.insert(place + 1, events.SavesAssumed(assumed, event.area.spell.name))
            return


def _require_fit(spell: Spell, one: Combatant) -> None:
    if not isinstance(one, Character):
        if not one.may_rise and spell.name not in _RAISE_THE_DEAD:
            require_standing(one)
    elif one.dead and spell.healing and spell.name not in _RAISE_THE_DEAD:
        raise IllegalError(f"{one.name} is dead, and {spell.name} cannot change that. `heal {one.name} 1` can.")


def _end_if_all_saved(step: Step, area: Area) -> None:
    """Nothing is left to concentrate on once all the targets of Hold Person have saved."""
    spell, holder = area.spell, area.holder
    only_holds = spell.save and not spell.shape and not spell.damage and effect_names(spell)
    if holder and only_holds and concentration.held_by(step.fight, holder) == Held():
        end_effects(step, holder, lambda effect: effect.name == CONCENTRATING)


def is_kept_up(fight: Fight, area: Area) -> bool:
    """Whether its caster is using a damaging spell again that is still up, such as Call Lightning."""
    kept = concentration.concentration_of(fight, area.holder) if area.holder else None
    return kept is not None and kept.source == area.spell.name and area.spell.damage is not None


def count_casting(step: Step, area: Area, source: str = "") -> None:
    caster = area.caster_ref
    if caster and _is_counted(area.spell) and bearers.find(step.fight, caster):
        spending.spend_casting(step, caster, area.spell, source)


def _is_counted(spell: Spell) -> bool:
    return spell.is_spell or spell.name == TURN_UNDEAD


def _falls_as_area(spell: Spell) -> bool:
    return bool(spell.shape or spell.save or spell.most_hp or spell.removes or not spell.is_spell)


def _assumptions(area: Area, *, rolled: bool) -> tuple[str, ...]:
    spell, told = area.spell, []
    if spell.level and spell.upcast:
        told.append(f"level {spell.level}")
    if spell.save and area.dc:
        told.append(f"DC {area.dc}")
    if spell.attack and not rolled:
        told.append("taken as a hit")
    if spell.adds_modifier:
        told.append("without the caster's ability modifier, which is not known")
    return tuple(told)


def _numbers(fight: Fight, area: Area, target: AreaTarget) -> list[int]:
    one = fight[target.who]
    if not isinstance(one, Horde) or one.members is None:
        return []
    return [member.number for member in picked(one, target, area.caught)]


def _shares(darts: int, targets: Sequence[AreaTarget]) -> list[int]:
    """Those that the GM did not count out are spread evenly, the spare ones to the first named."""
    counted = sum(target.caught or 0 for target in targets)
    uncounted = [target for target in targets if not target.caught]
    if counted + len(uncounted) > darts or (counted < darts and not uncounted):
        raise IllegalError(f"There are {darts} hits to share out. Give each target its number, as in `mage x2`.")
    return [
        target.caught or attackers_on(uncounted.index(target), darts - counted, len(uncounted)) for target in targets
    ]


def _roll_attacks(step: Step, area: Area, attack: Attack, targets: Sequence[AreaTarget]) -> None:
    assert area.caster_ref
    caster = step.fight[area.caster_ref.id]
    assert not isinstance(caster, Character)
    options = replace(area.options, method=area.options.method or "dice")
    shares = _shares(area.spell.targets, targets) if area.spell.darts else [1] * len(targets)
    for target, rays in zip(targets, shares, strict=True):
        step.change(amendable=None)  # only the last target's rays can be amended
        aim = (AttackTarget(target.who, member=target.member),)
        MakeAttack(caster, 1, aim, options, member=area.caster_member, routine=((attack, rays),), own_turn=False).play(
            step
        )
