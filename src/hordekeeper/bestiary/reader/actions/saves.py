"""The saving throw that an attack or an action calls for, and what a failure costs."""

import re
from functools import lru_cache

from msgspec import Struct

from hordekeeper.bestiary.reader.clauses import Clause, clauses, condition_given
from hordekeeper.bestiary.reader.damage import added, certain_damage, damage_in
from hordekeeper.bestiary.reader.phrases import ABILITY, ability_named, holds_any, sentences
from hordekeeper.bestiary.statblock import Rider
from hordekeeper.rules.vocabulary import Ability

_CALL = re.compile(
    rf"\b(?=[cdisw])(?:dc ?(?P<dc>[0-9]{{1,3}})\)?,? ?(?P<ability>{ABILITY})\b\.?(?: or {ABILITY})?"
    r"(?: sav(?:ing ?throws?|ing|es?)\b| throw\b|(?= ?\)|,? (?:for )?(?:half|negates)|,? or (?:be|take|fall)))"
    rf"|(?P<ability_first>{ABILITY}) sav(?:ing throw|e)[:.,]? ?(?:\(|against (?:a )?|with a |vs\.? )?"
    r"dc:? ?(?:of )?(?P<dc_last>[0-9]{1,3})\b\)?)"
)
_FAILS = re.compile(r"\b(?:fail(?:ure|ed|s|ing)?|unsuccessful)\b")
_NO_PLAIN_FAILURE = re.compile(
    r"\bby [0-9]+(?: or more|\+)|\bor (?:a )?success|\bsuccess or|\bautomatically fail|\bfails? automatically"
    r"|\b(?:second|subsequent|three|two) (?:\w+ )?(?:fail|sav)|\bfails? (?:\w+ ){0,3}(?:again|both|twice|three)\b"
)
_ON_A_FAILURE = re.compile(
    r"^(?:first )?failure:|\b(?:on|with|upon) (?:a )?(?:fail(?:ure|ed|ing)?|unsuccessful)(?: sav\w+)?(?: throw)?\b[,:]?"
    r"|\bif (?:[\w']+ ){1,4}fails?(?: (?:the|this|its|that|their)(?: sav\w+)?(?: throw)?)?\b,?"
    r"|\b(?:that|who|which) fails?(?: (?:the|this|its|that|their))?(?: sav\w+)?(?: throw)?\b"
)
_ON_A_SUCCESS = re.compile(
    r"\bsuccess:|[,;]? (?:or|and|but) (?:\w+ ){0,2}half\b|[,;] half\b"
    r"|\b(?:on|with) a success|\bif (?:[\w']+ ){1,4}succeeds"
)
_SUFFERS = re.compile(r"^[^:]{0,60}?\b(?:or|to avoid|taking|falling|becoming|suffering)\b")
_HALF = re.compile(
    r"\bhalf (?:as much|(?:the |that |this |of the |of that )?(?:(?:\w+ and )?\w+ )?damage"
    r"|(?:that )?(?:on|with|if|upon)\b)"
    r"|success: half|\bhalves (?:the|this|that) (?:\w+ )?damage|\bdamage (?:is halved|by half)"
    r"|\bfor half\b|^,? half\b|\btakes? (?:only )?half(?:$| and)"
)
# "…14 fire damage, or half with a successful DC 12 save", "…unless it makes a DC 12 save", "14 fire (DC 12 Dex half)"
_EFFECT_CAME_FIRST = re.compile(
    r"(?:[,;]? \(?(?:or|and) (?:it |they )?(?:takes? )?half\b.{0,70}|\(half\b.{0,40}|,? unless (?:[\w']+ ){1,6}|\("
    r"|[,;] [\w ]{0,30} is halved (?:by|with|on) .{0,30})$"
)
_SAVE_LESSENS = re.compile(r"^,? (?:halves|negates|reduces|avoids|for half|(?:takes? )?half)\b")
_AFTERMATH = re.compile(r"\brepeat|\bregurgitate|\bat the end of (?:each|its next)")
_AGAIN = r"\b(?:(?:repeats?|another|new|re-?rolls?)\b[^.]{0,25}\bsav|re-saves?)"
_TURNS_END = r"\bend of (?:each|(?:its|their|his|her) turns?\b(?! after))"
_REPEATS = re.compile(rf"{_AGAIN}[^.]{{0,60}}{_TURNS_END}|{_TURNS_END}[^.]{{0,70}}{_AGAIN}|\bsave ends\b")
_AFTER_SO_MUCH_DAMAGE = re.compile(
    r"\btakes (?:[0-9]+ (?:or more )?damage|at least [0-9]+)\b.*\b(?:turn|inside|swallow)"
)
_WHILE_CAUGHT = re.compile(r"\bwhile (?:it is |it remains )?(?:in|inside|within) the \w+,?|\bwhile the \w+ lasts")
_FAILURE_CUES = ("fail", "unsucc")
_SUCCESS_CUES = ("succe", "half")
_BEFORE_THE_DC = 50  # characters, which hold "Constitution saving throw against a"
_LOOK_AHEAD = 4


class Call(Struct, frozen=True):
    """Where a text calls for a save."""

    ability: Ability
    dc: int
    earlier: list[str]
    """The sentences before its own."""
    before: str
    after: str
    """The words of its own sentence on either side of it."""
    following: list[str]

    @property
    def is_the_monsters_own(self) -> bool:
        """A swallower saves to keep its meal down."""
        return bool(_AFTER_SO_MUCH_DAMAGE.search(self.before)) or "regurgitat" in self.after

    @property
    def effect_came_first(self) -> bool:
        if _SAVE_LESSENS.match(self.after):
            return True
        if _FAILS.search(self.after) or (_SUFFERS.match(self.after) and "half" not in self.before):
            return False
        return bool(_EFFECT_CAME_FIRST.search(self.before))


def read_rider(text: str, doubts: list[str]) -> Rider | None:
    """The first save that the text calls for, and what a failure costs."""
    call = find_call([sentence.lower() for sentence in sentences(text)])
    return read_save(call, effect_after(call), doubts) if call else None


def before_save(text: str) -> str:
    found = _call_in(text.lower())
    return text[: found.start()] if found else text


def find_call(said: list[str]) -> Call | None:
    """The first save that these sentences, which are in lower case, call for."""
    for place, sentence in enumerate(said):
        found = _call_in(sentence)
        if found and (ability := ability_named(found["ability"] or found["ability_first"])):
            dc = int(found["dc"] or found["dc_last"])
            before, after = sentence[: found.start()], sentence[found.end() :]
            return Call(ability, dc, said[:place], before, after, said[place + 1 :])
    return None


def _call_in(text: str) -> re.Match[str] | None:
    first_dc = text.find("dc")
    return _CALL.search(text, max(0, first_dc - _BEFORE_THE_DC)) if first_dc >= 0 else None


def effect_before(call: Call) -> list[Clause]:
    """The clauses that a save at the end of a sentence, or in the next one, is a save against."""
    own = clauses(_EFFECT_CAME_FIRST.sub("", call.before).rpartition(": ")[2])
    says_nothing = not any(damage_in(clause, []) or condition_given(clause) for clause in own)
    return list(clauses(call.earlier[-1]) if says_nothing and call.earlier else own)


def effect_after(call: Call) -> list[list[Clause]]:
    """The sentences that say what a failed save does: the rest of the call's own, and those soon after it."""
    found = []
    own = call.after
    if "failure:" in own:
        found.append(own.partition("failure:")[2])
    elif _FAILS.search(call.before[-12:]):  # "each creature that fails a DC 12 save takes…"
        found.append(own)
    elif (
        not _is_labelled(call)
        and not call.effect_came_first
        and ((suffers := _SUFFERS.match(own)) or _FAILS.search(own))
    ):
        found.append(own[suffers.end() :] if suffers else own)
    is_in_failure = bool(found) and not _tells_of_success(own)
    for sentence in call.following[:_LOOK_AHEAD]:
        is_aftermath = bool(_AFTERMATH.search(sentence) or _call_in(sentence))
        if holds_any(sentence, _FAILURE_CUES) and _FAILS.search(sentence):
            is_plain = not _NO_PLAIN_FAILURE.search(sentence)
            is_in_failure = is_plain and not (found and (is_aftermath or sentence.startswith("failure:")))
        else:
            # "Failure: 22 damage. If the target is Large or smaller, it has the Grappled condition."
            carries_on = any(clause.is_about_the_target for clause in clauses(sentence)[:1])
            is_in_failure = is_in_failure and carries_on and not is_aftermath and "succe" not in sentence
        if is_in_failure:
            found.append(sentence)
            is_in_failure = not _tells_of_success(sentence)
        if is_aftermath:
            break
    return [list(_failure_clauses(sentence)) for sentence in found]


def read_save(call: Call, effect: list[list[Clause]], doubts: list[str]) -> Rider:
    """The save with the damage and the first condition that are certain to follow a failure."""
    damage, condition = None, None
    for sentence in effect:
        if more := certain_damage(sentence, doubts):
            damage = added(damage, more)
        given = (condition_given(clause) for clause in sentence if clause.is_certain)
        condition = condition or next(filter(None, given), None)
    near = [call.after, call.before[-80:], *call.following[:_LOOK_AHEAD]]
    near += [sentence for sentence in call.following if sentence.startswith("success:")][:1]
    half = damage is not None and any(_halves(sentence) for sentence in near)
    save_ends = condition is not None and any(map(_REPEATS.search, [call.after, *call.following]))
    return Rider(call.ability, call.dc, condition, damage, half, save_ends)


def _is_labelled(call: Call) -> bool:
    """In the 2024 wording the call's sentence only names the targets, and a labelled one follows."""
    return any(sentence.startswith(("failure:", "first failure:")) for sentence in call.following[:2])


@lru_cache(maxsize=4096)
def _failure_clauses(sentence: str) -> tuple[Clause, ...]:
    marker = _ON_A_FAILURE.search(sentence) if holds_any(sentence, _FAILURE_CUES) else None
    success = marker and _ON_A_SUCCESS.search(sentence) if holds_any(sentence, _SUCCESS_CUES) else None
    if marker and success and success.start() < marker.start():  # "On a success it is safe; on a failure it falls."
        sentence = sentence[marker.start() :]
    failure = _ON_A_SUCCESS.split(sentence, maxsplit=1)[0] if holds_any(sentence, _SUCCESS_CUES) else sentence
    failure = _ON_A_FAILURE.sub("", failure) if marker else failure
    return clauses(_WHILE_CAUGHT.sub("", failure) if "while" in failure else failure)


def _tells_of_success(sentence: str) -> bool:
    return holds_any(sentence, _SUCCESS_CUES) and bool(_ON_A_SUCCESS.search(sentence))


@lru_cache(maxsize=4096)
def _halves(sentence: str) -> bool:
    return "hal" in sentence and "regain" not in sentence.partition("hal")[0] and bool(_HALF.search(sentence))
