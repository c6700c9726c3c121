"""What changes an action's roll, save or damage from another sentence than the one that gives it."""

import re
from collections.abc import Iterator
from itertools import islice

from hordekeeper.bestiary.reader.audit.spans import Span, sentence_around, to_clause_end
from hordekeeper.bestiary.reader.phrases import any_of, holds_any
from hordekeeper.bestiary.statblock import Attack, Rider, SaveAction

_MORE = ("increas", "doubl", "tripl", "extra", "additional", "maximum", "divide", "split", "ignore")
_CHANGES_DAMAGE = re.compile(
    rf"\b{any_of(_MORE)}\w* (?:the |this |its )?damage|damage (?:is |are )?{any_of(_MORE)}|damage dice"
    r"|damage of (?:\w+ ){0,4}type|loses? (?:another )?[0-9]+ (?:hit points?|hp)"
)
_CHANGES_ROLL = re.compile(
    r"(?:this|the) attack (?:roll )?(?:is made (?:with|at)|has|with) (?:dis)?advantage"
    r"|(?:dis)?advantage on (?:this attack|attack\w* (?:rolls )?(?:made )?with (?:this|the))"
)
_OR_HALF = re.compile(r"\b(?:or|deals?|does) half")
_DAMAGE = re.compile(r"(?<!no )damage")
# Each stands under a cue that is quick to look for.
_CHANGES_ANY = {
    "instead": re.compile(r"(?<![^ ])(?:[\w'-]++ ){0,5}instead"),
    "other ": re.compile(r"(?:an)?other (?:creature|target)s? within"),
    "second ": re.compile(r"second (?:creature|target|(?:\w+ )?attack)"),
    "type": re.compile(r"damage type|type of damage"),
    "either": re.compile(r"damage is either"),
    "alternatively": re.compile("alternatively"),
    "contest": re.compile(r"\w+ contest"),
    "burning": re.compile("starts burning"),
    " times": re.compile(r"this \w+ \w+ times"),
    "plus ": re.compile(r"plus (?!an? )[a-z]{3}"),
    "no damage": re.compile(r"(?<!success, it )takes no damage(?! on a succ)"),
    "more than": re.compile(r"(?:can't \w+|no) more than \w+ levels?"),
    "asleep": re.compile(r"falls? asleep"),
    " again ": re.compile(r"can't (?:use [\w' ]{1,30}|do so) again"),
    "critical": re.compile(r"critical hit on"),
    "magical": re.compile(r"(?:is|are|as) magical\b(?! \w+ effect)"),
    " 0 ": re.compile(r"(?:drops?|or be reduced|or is reduced) to 0 "),
}
_CHANGES_SAVE = {
    "once ": re.compile(r"once (?:per|a|on each) turn"),
    "automatically": re.compile(r"automatically (?:fail|succeed)s?|(?:fail|succeed)s? automatically (?=if)"),
    "affect": re.compile(r"unaffected|only affects|affects only|(?:n't|not) (?:be )?affect"),
    "n't ": re.compile(r"do(?:es)?n't (?:need|have) to (?:make|save|succeed)"),
    "no longer": re.compile(r"succe\w+(?: save)?,? (?:it|the \w+) is no longer"),
    "no effect": re.compile("no effect on"),
    "immune": re.compile(r"(?:is|are) immune\b(?![^.]*(?:hours?|minutes?|min|day|rest)\b)"),
    "advantage": re.compile(
        r"(?:dis)?advantage on (?:the|this|that|its) sav(?:e|ing throw)\b|(?:with|at) (?:dis)?advantage"
    ),
    "by ": re.compile(r"by [0-9]+(?: or more|\+)"),
    "two ": re.compile(r"two (?:times|succe|fail|saves)"),
    "three ": re.compile(r"three (?:times|succe|fail|saves)"),
    "within": re.compile(r"within [0-9]+ f[et.]+ of the (?:\w+ )?target"),
}
_CHOICE = re.compile(r"\b(?:one|either) of (?:the following|these)")
_HALF = re.compile(
    r"\bhal(?:f|ve[sd]?)\b(?<!speed is halved)(?<!speed halved)(?! (?:of )?(?:its|his|her|their) | cover| speed)"
)
_AREA = re.compile(r"([0-9][0-9]{0,3})[- ]f(?:oo|ee|)t\.?[- ](?:cone|line|cube|radius|sphere|emanation)")
_REPEAT = re.compile(r"(?:repeat\w*|re-?roll\w*|another|new|second|additional)(?: \w+){0,4}? sav\w+|re-save")
_EACH_TURNS_END = re.compile(r"end of (?:each of (?:its|their|the \w+'s) turn|(?:its|their) turn|each turn)")


def changes_to_attack(text: str, attack: Attack) -> Iterator[Span]:
    if "advantage" in text:
        yield from _clauses_opened_by(_CHANGES_ROLL, text)
    if "half" in text and not attack.rider:
        yield from _clauses_opened_by(_OR_HALF, text)
    deals_any = attack.damage.parts or (attack.rider and attack.rider.damage)
    if not deals_any and not attack.condition:
        yield from islice(_clauses_opened_by(_DAMAGE, text), 1)


def changes_to_figures(text: str) -> Iterator[Span]:
    yield from _cued(_CHANGES_ANY, text)
    if holds_any(text, (*_MORE, "dice", "type", "lose")):
        yield from _clauses_opened_by(_CHANGES_DAMAGE, text)


def changes_to_saves(text: str, saves: list[Rider | SaveAction]) -> Iterator[Span]:
    yield from _cued(_CHANGES_SAVE, text)
    if len(saves) == 1 and holds_any(text, ("following", "these")):
        yield from _clauses_opened_by(_CHOICE, text)
    areas = [save.distance.partition("-")[0] for save in saves if isinstance(save, SaveAction) and save.size]
    yield from (found.span() for found in _AREA.finditer(text) if found[1] not in areas)
    if "hal" in text and not any(save.half for save in saves):
        yield from _clauses_opened_by(_HALF, text)
    if any(save.condition for save in saves):
        is_held = any(save.save_ends for save in saves)
        for found in _REPEAT.finditer(text):
            if not is_held or not _EACH_TURNS_END.search(text, *sentence_around(text, found.start())):
                yield to_clause_end(text, found.span())


def _cued(patterns: dict[str, re.Pattern[str]], text: str) -> list[Span]:
    return [span for cue in patterns if cue in text for span in _clauses_opened_by(patterns[cue], text)]


def _clauses_opened_by(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    return (to_clause_end(text, found.span()) for found in pattern.finditer(text))
