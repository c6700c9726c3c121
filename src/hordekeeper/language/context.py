"""What a command is said about: the fight, the bestiary, and whoever its prefix names."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hordekeeper.errors import AmbiguousError, IllegalError
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.matching import Term
from hordekeeper.language.plurals import plural, singular


class Named(NamedTuple):
    one: Combatant
    member: int | None = None
    others: tuple[Monster, ...] = ()
    """The rest of the leaders whom a plural names."""

    @property
    def spelling(self) -> str:
        if self.others:
            return plural(self.one.name.partition("#")[0])
        return self.one.name if self.member is None else f"{self.one.name}#{self.member}"


@dataclass(frozen=True)
class Context:
    fight: Fight
    catalogue: Catalogue
    prefix: Named | None = None
    """Whoever is named before a colon."""
    last_command: Callable[[], str] = str
    """Reads the one that `undo` would take back."""

    @property
    def subject(self) -> Combatant | None:
        return self.prefix.one if self.prefix else None

    def concerned(self, named: Named | None = None) -> Combatant:
        """Whoever the command names; else its prefix; else the horde in focus; else the only foe."""
        if one := named.one if named else self.subject:
            return one
        if self.fight.focus is not None:
            return self.fight[self.fight.focus]
        foes = self.fight.foes
        if len(foes) == 1:
            return foes[0]
        if foes:
            raise IllegalError(f"There is no horde, so name someone, as in `hit {foes[0].name} 12`.")
        raise IllegalError("There is no horde yet. Start with `add 40 skeletons`.")

    def beneficiary(self, named: Named | None = None) -> Combatant:
        """Help that names nobody is for whoever acts, never for the horde just because it is in focus."""
        if one := named.one if named else self.subject or self.fight.acting:
            return one
        raise IllegalError("For whom? Say a name after the command, as in `heal Ana 8` or `rage Bram`.")

    def npc(self, named: Named | None = None) -> Horde | Monster:
        if isinstance(one := self.concerned(named), Character):
            raise IllegalError(f"That is for monsters, and {one.name} is a character.")
        return one

    def horde(self, named: Named | None = None) -> Horde:
        if not isinstance(one := self.concerned(named), Horde):
            raise IllegalError(f"That is for a horde, and {one.name} is not one.")
        return one

    def attacker(self) -> Horde | Monster:
        """On a monster's or a horde's own turn, a bare attack is theirs."""
        acting = self.fight.acting
        if not self.subject and acting and not isinstance(acting, Character):
            return acting
        if isinstance(self.subject, Character):
            raise IllegalError(f"Players roll their own attacks. Enter the damage, as in `12 by {self.subject.name}`.")
        return self.npc()

    def require_clear_role(self, kinds: tuple[type, ...], command: str) -> None:
        """`Ana: 12` could be damage by her or damage to her."""
        if self.subject and isinstance(self.subject, kinds):
            name = self.subject.name
            raise AmbiguousError(f"Is that by {name} or on {name}? Say `{command} by {name}` or `{command} on {name}`.")

    def combatant_terms(self, text: str = "") -> list[Term]:
        """Members are too many to list, so only those whose numbers are in `text` are offered."""
        terms = list(self._whole_terms)
        for number in dict.fromkeys(re.findall(r"#([0-9]{1,9})\b", text)):
            for horde in (horde for horde in self.fight.hordes if horde.members is not None):
                names = tuple(f"{name}#{number}" for name in (horde.name, *_other_names(horde)))
                terms.append(Term(names[0], Named(horde, int(number)), names[1:]))
        return terms

    @cached_property
    def _whole_terms(self) -> list[Term]:
        return [Term(one.name, Named(one), _other_names(one)) for one in self.fight.combatants] + self._plural_terms()

    def _plural_terms(self) -> list[Term]:
        kinds: dict[str, list[Monster]] = {}
        for one in self.fight.monsters:
            kinds.setdefault(one.name.partition("#")[0], []).append(one)
        hordes = {horde.name for horde in self.fight.hordes}
        terms = []
        for kind, leaders in kinds.items():
            if len(leaders) > 1 and plural(kind) not in (kind, *hordes):
                first, *others = [one for one in leaders if one.standing] or leaders
                terms.append(Term(plural(kind), Named(first, others=tuple(others))))
        return terms


def _other_names(one: Combatant) -> tuple[str, ...]:
    if isinstance(one, Horde):
        if one.name.endswith(" Warriors"):  # Goblin Warriors are goblins
            return singular(one.name), plural(one.name.removesuffix(" Warriors"))
        other = f"{one.name}s" if singular(one.name) == one.name else singular(one.name)  # Magmin are magmins too
        if one.parent is None and one.block.name.startswith(singular(one.name)):  # Goblins are Goblin Warriors too
            return other, one.block.name, plural(one.block.name)
        return (other,)
    kind, numbered, number = one.name.partition("#")
    return () if isinstance(one, Character) else (f"{plural(kind)}#{number}" if numbered else f"{kind}#1",)
