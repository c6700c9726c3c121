"""An attack by a horde or a monster: who takes part, and how many of their attacks hit."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.model import members
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.records import NO_OPTIONS, RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.model.volleys import AttackGroup, Volley, change_groups, without_hits
from hordekeeper.fight.resolving import targeting
from hordekeeper.fight.resolving.attack_profile import attack_profile, require_ac
from hordekeeper.fight.resolving.targeting import AttackTarget
from hordekeeper.fight.resolving.volleys import land
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns import no_initiative
from hordekeeper.rules.effects import SHIELDED
from hordekeeper.rules.successes import roll_d20s, round_share
from hordekeeper.rules.targets import share_hits


class _Squad(NamedTuple):
    """Attackers who are alike, on one target."""

    attacker: Horde | Monster
    size: int
    target: AttackTarget


class MakeAttack(Struct, frozen=True):
    attacker: Horde | Monster
    """With the weapon that the GM chose, which holds until changed again."""
    attackers: int | None = None
    targets: tuple[AttackTarget, ...] = ()
    options: RollOptions = NO_OPTIONS
    ranged: bool = False
    member: int | None = None
    joined: tuple[int, ...] = ()
    """Its detachments, or the other leaders of its kind, where they attack with it."""
    routine: tuple[tuple[Attack, int], ...] = ()
    """The attacks to make this once, in place of its weapon."""
    own_turn: bool = True
    """False for a legendary action or a reaction, which marks no turn."""

    def play(self, step: Step) -> None:
        who = self.attacker.id
        turn_passes = self._passes_turn_idle(step.fight)
        if not turn_passes and not self._parts(step.fight):
            _refuse(self.attacker)
        if _can_attack(self.attacker):
            targeting.require_valid(step.fight, self._at_full_strength(step), self.attackers, self.targets)
        ends_turn = self.own_turn and no_initiative.start_attack(step, self.attacker, self._share())
        squads: list[_Squad] = []
        if (attacker := step.fight.roster.get(who)) and not isinstance(attacker, Character):
            self._take_up_weapon(step, attacker)
            for part in self._parts(step.fight):
                squads += self._squads(step.fight, part, already=sum(squad.size for squad in squads))
        if not squads:
            step.tell(events.Idled(who))
            if ends_turn:
                no_initiative.end_turn(step)
            return
        joined = tuple(dict.fromkeys(squad.attacker.id for squad in squads if squad.attacker.id != who))
        no_initiative.count_joined(step, joined)
        groups, out_of_reach = self._groups(step, squads), self._out_of_reach(step.fight, squads)
        land(step, Volley(who, groups, step.roller.new_seed(), ends_turn, joined, self.member, out_of_reach))

    def _out_of_reach(self, fight: Fight, squads: list[_Squad]) -> int:
        if not fight.reach or self._counts_each_target():
            return 0
        able = sum(size for part in self._parts(fight) for _, size in _ready(part, self.member))
        return min(able, self.attackers or able) - sum(squad.size for squad in squads)

    def _counts_each_target(self) -> bool:
        return bool(self.targets) and all(named.attackers is not None for named in self.targets)

    def _passes_turn_idle(self, fight: Fight) -> bool:
        """A round must be able to pass while a horde cannot act, or its next wave would never come."""
        horde = self.attacker
        if fight.turns.running or not isinstance(horde, Horde) or horde.ally or horde.parent:
            return False
        return self.attackers is None and not self.targets and (horde.standing or bool(fight.waves))

    def _at_full_strength(self, step: Step) -> Horde | Monster:
        """A zone may have thinned the horde as its turn ended, but an attack that follows on comes before that."""
        earlier = step.before.open_turn and step.before.open_turn.before.roster.get(self.attacker.id)
        if isinstance(earlier, Horde) and isinstance(self.attacker, Horde) and earlier.count > self.attacker.count:
            return earlier
        return self.attacker

    def _share(self) -> int | None:
        """How much of the attacker's turn this uses up. None is all of it."""
        if isinstance(self.attacker, Monster) and self.routine:
            return sum(times for _, times in self.routine)
        if isinstance(self.attacker, Monster):
            return self.attacker.weapon[1] if self.attacker.weapon else None
        if self.member:
            return 1
        if self.attackers is None and self._counts_each_target():
            return sum(named.attackers or 0 for named in self.targets)
        return self.attackers

    def _routine(self, attacker: Horde | Monster) -> targeting.Routine:
        return list(self.routine) or targeting.routine(attacker, ranged=self.ranged)

    def _parts(self, fight: Fight) -> list[Horde | Monster]:
        return [one for one in fight.npcs if one.id in (self.attacker.id, *self.joined) and _can_attack(one)]

    def _take_up_weapon(self, step: Step, attacker: Horde | Monster) -> None:
        """Leaders of one kind take up the same one. A detachment keeps its own."""
        step.put(replace(attacker, weapon=self.attacker.weapon))
        for leader in step.fight.monsters:
            if leader.id in self.joined and leader.block.attacks == attacker.block.attacks:
                step.put(replace(leader, weapon=self.attacker.weapon))

    def _squads(self, fight: Fight, part: Horde | Monster, already: int) -> Iterator[_Squad]:
        ready = _ready(part, self.member)
        able = sum(size for _, size in ready)
        melee = targeting.is_melee(self._routine(part))
        for target, wanted in targeting.spread(
            fight, part, min(able, self.attackers or able), self.targets, melee=melee, already=already
        ):
            while wanted:
                attacker, size = ready.pop(0)
                taken = min(size, wanted)
                if taken < size:
                    ready.insert(0, (attacker, size - taken))
                wanted -= taken
                yield _Squad(attacker, taken, target)

    def _groups(self, step: Step, squads: list[_Squad]) -> tuple[AttackGroup, ...]:
        """Each kind of attack is rounded once for the whole volley, but for targets whose rounding the GM called."""
        rounding = self.options.rounding or step.fight.settings_of(squads[0].attacker).rounding
        shared: dict[str, list[AttackGroup]] = {}
        groups = []
        for number, squad in enumerate(squads):
            for attack, times in self._routine(squad.attacker):
                group = replace(self._roll(step, squad, attack, times), squad=number, rounding=rounding)
                if own := squad.target.options.rounding:
                    groups.append(replace(group, rounding=own, hits=round_share(group.rolls.share, own)))
                else:
                    shared.setdefault(attack.name, []).append(group)
        for alike in shared.values():
            hits = share_hits([group.rolls.share for group in alike], rounding, ally=self.attacker.ally)
            groups += [replace(group, hits=count) for group, count in zip(alike, hits, strict=True)]
        return _after_shields(step.fight, groups)

    def _roll(self, step: Step, squad: _Squad, attack: Attack, times: int) -> AttackGroup:
        target, settings = step.fight[squad.target.target], step.fight.settings_of(squad.attacker)
        if isinstance(target, Horde) and squad.target.member:
            target = target.alone(members.pick(target, squad.target.member)[0])
        options = squad.target.options.within(self.options)
        method = options.method or settings.rolls
        if method != "quarter":
            require_ac(target)
        profile = attack_profile(squad.attacker, target, attack, settings, options)
        count = squad.size * times
        return AttackGroup(
            target.id,
            profile.attack,
            squad.size,
            roll_d20s(method, count, profile.mode, profile.needed, step.roller, rate=profile.rate, pair=options.pair),
            hits=0,
            reasons=profile.reasons,
            extras=profile.extras,
            seed=step.roller.new_seed() if method == "dice" else 0,
            all_critical=profile.all_critical,
            shielded=target.has(SHIELDED),
            once_a_turn=profile.once_a_turn,
            member=squad.target.member,
        )


def _can_attack(one: Horde | Monster) -> bool:
    """Even a bystander can, on the GM's word."""
    return one.standing and not one.incapacitated


def _refuse(attacker: Horde | Monster) -> None:
    require_standing(attacker)
    raise IllegalError(f"{attacker.name} cannot attack while incapacitated.")


def _ready(part: Horde | Monster, member: int | None) -> list[tuple[Horde | Monster, int]]:
    """Those who can attack, and how many of each: members with effects of their own stand apart."""
    if isinstance(part, Monster):
        return [(part, 1)]
    if part.members is None:
        return [(part, part.count)]
    picked = members.pick(part, member)
    apart = [part.alone(one) for one in picked if one.effects]
    ready: list[tuple[Horde | Monster, int]] = [(one, 1) for one in apart if not one.incapacitated]
    if member and apart and not ready:
        raise IllegalError(f"Number {member} of {part.name} cannot attack while incapacitated.")
    if len(apart) < len(picked):
        ready.insert(0, (part, len(picked) - len(apart)))
    return ready


def _after_shields(fight: Fight, groups: list[AttackGroup]) -> tuple[AttackGroup, ...]:
    """Other methods than `quarter` have already counted a Shield in the target's AC."""
    for who in {group.target for group in groups if group.shielded and group.rolls.method == "quarter"}:
        blocked = sum(modifier.hits_blocked for _, modifier in fight[who].modifiers())
        groups = change_groups(groups, who, partial(without_hits, hits=blocked))
    return tuple(groups)
