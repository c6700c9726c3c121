"""The form that every importer fills in, and its one way of becoming a stat block."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.reader import figures
from hordekeeper.bestiary.reader.actions import with_actions
from hordekeeper.bestiary.reader.audit import unused_in
from hordekeeper.bestiary.reader.audit.additions import unused_in_addition
from hordekeeper.bestiary.reader.defences import read_conditions, read_defences
from hordekeeper.bestiary.reader.doubts import doubts_about
from hordekeeper.bestiary.reader.markup import one_line, plain
from hordekeeper.bestiary.reader.phrases import COUNT, count_of, modifier, without_notes
from hordekeeper.bestiary.reader.whole import complete, without_reminders
from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS, LAIR, LEGENDARY, REACTIONS, SECTIONS, TRAITS
from hordekeeper.bestiary.statblock import Passage, Saves, Scores, StatBlock
from hordekeeper.bestiary.wording import spells_out_figures
from hordekeeper.errors import MalformedError
from hordekeeper.rules import limits
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.vocabulary import ABILITIES, Ability

PASSAGES = limits.Limit(200, "traits and actions in a stat block")
TEXT = limits.Limit(100_000, "characters in a stat block")

NO_ATTACK = "Actions: it has no attack."

_MISFILED = "Legendary Actions: those with a cost stood among the actions, where others may still be."
_OPENING_NOTE = re.compile(r"(\([^()]{1,60}\))[.:]? ?")
_USES = re.compile(rf"\b({COUNT}) (?:legendary|villain) actions?\b|legendary action uses:? ({COUNT})")
_USUAL_LEGENDARY_ACTIONS = 3


class ReadMonster(Struct, frozen=True):
    block: StatBlock
    doubts: tuple[str, ...] = ()
    """Sentences that name what could not be read, or was read only in part."""


@dataclass
class Draft:
    """A creature as its source words it. Texts may hold markup, and anything may be missing."""

    name: str = ""
    size: str = ""
    type: str = ""
    ac: str = ""
    hp: str = ""
    """A number, hit dice, or both."""
    cr: str = ""
    initiative: int | None = None
    scores: dict[Ability, int] = field(default_factory=dict)
    saves: dict[Ability, int] = field(default_factory=dict)
    """Whole bonuses, where the source gives them. The rest follow from the scores."""
    speed: str = ""
    senses: str = ""
    skills: str = ""
    immunities: str = ""
    resistances: str = ""
    vulnerabilities: str = ""
    condition_immunities: str = ""
    reduce: int = 0
    legendary_actions: int | None = None
    lair: bool = False
    passages: list[Passage] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    length: int = 0
    """The characters of traits and actions so far."""

    def add(self, section: str, name: str, text: str) -> None:
        """Add a trait or action. Text with no name continues the one before it."""
        if not name and not text:
            return
        PASSAGES.check(len(self.passages) + 1)
        self.length = TEXT.check(self.length + len(name) + len(text))
        name, text = _name(name)[: limits.NAME.most].strip(" .:"), plain(text)
        if name and text.startswith("(") and (note := _OPENING_NOTE.match(text)):
            name, text = f"{name} {note[1]}"[: limits.NAME.most], text[note.end() :]
        if section in (ACTIONS, BONUS_ACTIONS) and "(Costs " in name:
            section = LEGENDARY
            self.doubts.append(_MISFILED)
        if self._is_an_option(name):
            name, text = "", f"{name}. {text}"
        if section == LEGENDARY and name in ("", LEGENDARY) and (uses := _USES.search(text.lower())):
            self.legendary_actions = count_of(uses[1] or uses[2])
        elif name:
            self.passages.append(Passage(section, name, text))
        elif text and self.passages and (last := self.passages[-1]).section == section:
            self.passages[-1] = replace(last, text=f"{last.text}\n{text}".strip())
        elif text and section != LEGENDARY:  # there it is only the usual preamble
            self.passages.append(Passage(section, section.removesuffix("s"), text))

    def _is_an_option(self, name: str) -> bool:
        """Some sources list each breath as an action of its own, after the one that holds their shared recharge."""
        if not name.endswith(" Breath") or not self.passages:
            return False
        last = self.passages[-1]
        return last.name.startswith("Breath Weapon") and "DC" not in last.text.partition("\n")[0]

    def finish(self) -> ReadMonster:
        """A stat block fit for play, or a refusal that says why there is none."""
        doubts = list(self.doubts)
        if not (name := _name(self.name)):
            raise MalformedError("It has no name.")
        limits.NAME.check(len(name))
        defences, unapplied = self._defences(doubts)
        passages = sorted([*self.passages, *unapplied], key=lambda passage: SECTIONS.index(passage.section))
        sections = {passage.section for passage in passages}
        legendary = self.legendary_actions
        if legendary is None:
            legendary = _USUAL_LEGENDARY_ACTIONS if LEGENDARY in sections else 0
        block = StatBlock(
            name=name,
            hp=figures.hit_points(self.hp, doubts),
            ac=figures.armor_class(self.ac, doubts),
            cr=figures.rating(self.cr, doubts),
            type=figures.creature_type(self.type),
            size=figures.size(self.size),
            initiative=modifier(self.scores.get("dex", 10)) if self.initiative is None else self.initiative,
            saves=self._saves(doubts),
            defences=defences,
            legendary_actions=limits.ATTACKS.check(max(0, legendary)),
            lair=self.lair or LAIR in sections,
            scores=self._scores(),
            speed=figures.distances(self.speed),
            senses=figures.distances(self.senses),
            skills=figures.line(self.skills),
        )
        limits.NUMBER.check(abs(block.initiative))
        with doubts_about("Condition Immunities", doubts) as own:
            listed, immunities = figures.line(self.condition_immunities), figures.line(self.immunities)
            conditions, unclear = read_conditions(listed, immunities)
            own += [f"“{item}” is not simply a condition" for item in unclear]
            block = replace(block, condition_immunities=conditions)
        block = _with_passages(block, passages, doubts)
        if not block.attacks:
            doubts.append(NO_ATTACK)
        return ReadMonster(block, tuple(dict.fromkeys(doubts)))

    def _has_passage(self, name: str) -> bool:
        return any(without_notes(passage.name).lower() == name.lower() for passage in self.passages)

    def _scores(self) -> Scores | None:
        if len(self.scores) < len(ABILITIES):
            return None
        return Scores(*(self.scores[ability] for ability in ABILITIES))

    def _saves(self, doubts: list[str]) -> Saves:
        saves = {ability: modifier(score) for ability, score in self.scores.items()} | self.saves
        if missing := [name for ability, name in ABILITIES.items() if ability not in saves]:
            doubts.append(f"Saving Throws: no score or save was found for {', '.join(missing)}, so +0 is used.")
        limits.NUMBER.check(max(map(abs, saves.values()), default=0))
        return Saves(*(saves.get(ability, 0) for ability in ABILITIES))

    def _defences(self, doubts: list[str]) -> tuple[Defences, list[Passage]]:
        """The defences, and a trait for each line with a part that is not applied, so that the GM still sees it."""
        lines = {
            "Immunities": self.immunities,
            "Resistances": self.resistances,
            "Vulnerabilities": self.vulnerabilities,
        }
        read = dict.fromkeys(lines, Defences().immune)
        unapplied = []
        for label in filter(lines.get, lines):
            with doubts_about(f"Damage {label}", doubts) as own:
                read[label], unclear = read_defences(figures.line(lines[label]))
                # Some books list the trait that spells a defence out.
                if clauses := [clause for clause in unclear if not self._has_passage(clause)]:
                    own += [f"“{clause}” could not be read in full, and is left to you" for clause in clauses]
                    unapplied.append(Passage(TRAITS, f"Other {label}", "; ".join(clauses)))
        immune, resistant, vulnerable = read.values()
        return Defences(immune, resistant, vulnerable, limits.NUMBER.check(max(0, self.reduce))), unapplied


def _with_passages(block: StatBlock, passages: list[Passage], doubts: list[str]) -> StatBlock:
    rules = without_reminders(passages)
    block, unused = with_actions(block, rules, doubts)
    block = complete(block, passages)
    # Text that only spells out the figures, as a bundled monster's export does, is not worth keeping.
    if spells_out_figures(passages, block):
        return block
    marked = (
        replace(passage, unused=_unused(rule, block, own))
        for passage, rule, own in zip(passages, rules, unused, strict=True)
    )
    return replace(block, passages=tuple(marked))


def _unused(passage: Passage, block: StatBlock, so_far: tuple[str, ...]) -> tuple[str, ...]:
    """What traits add, and the saves of traits and reactions, are read last, by `complete`."""
    may_add = passage.section == TRAITS and "hit" in passage.text
    if may_add and (unused := unused_in_addition(without_notes(passage.name), passage.text, block.attacks)):
        return unused
    if passage.section not in (TRAITS, REACTIONS) or "DC" not in passage.text:
        return so_far
    saves = [action for action in block.save_actions if action.name == without_notes(passage.name)]
    return unused_in(passage.text, saves) if saves else so_far


@lru_cache(maxsize=4096)
def _name(text: str) -> str:
    # Commands quote names with double quotes, so a name may hold none.
    return one_line(text).replace('"', "'").strip("# ")
