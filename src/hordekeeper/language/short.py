"""Whether a line is a short command, or plain speech."""

import re
from functools import cache
from itertools import pairwise

from hordekeeper.bestiary import bundled
from hordekeeper.errors import HordeError, LimitError, MalformedError
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.naming import key
from hordekeeper.language.commands import VERBS
from hordekeeper.language.context import Context
from hordekeeper.language.parse import Parsed, parse
from hordekeeper.language.parsing.lookahead import Lookahead
from hordekeeper.language.parsing.spell_names import own_action_terms
from hordekeeper.rules.vocabulary import DAMAGE_TYPES, EDITIONS

_VERBS = frozenset(verb.spelling for verb in VERBS)
_EVENT = re.compile(r"round [0-9]+ ?: ?", re.IGNORECASE)
_SPEECH = re.compile(
    r"note that |add (?:an? |[0-9]+ )?(?:new|more|another|player|pc|character|allied|friendly|hostile) (?!hp )",
    re.IGNORECASE,
)
"""Openings in which a command's free text would swallow a sentence."""
_ENDS_IN_FREE_TEXT = frozenset(["note", "fight", "round", "help"])
_MARKS = str.maketrans("", "", "'-/")
_BEFORE_A_NAME = frozenset(["the", "a", "an", "all", "to", "at", "of", "our", "his", "her"])
_BEFORE_A_NUMBER = frozenset(["for", "to", "at"])


def as_short(text: str, context: Context) -> Parsed | HordeError:
    """The command, or the short language's refusal."""
    try:
        parsed = parse(text, context)
        _require_no_small_word_cut_short(parsed, context)
        _require_no_other_type_in_a_spell(parsed)
        _require_no_monster_as_a_spell(parsed, context)
        _require_no_character_as_a_spell(parsed, context)
        _require_no_name_in_brackets(parsed, context)
        _require_no_caster_among_the_targets(parsed, context)
        _require_no_half_as_a_result(parsed, context)
    except LimitError:
        raise
    except HordeError as error:
        return error
    return parsed


def _require_no_small_word_cut_short(parsed: Parsed, context: Context) -> None:
    """Any word may be cut short, but "bless the guards" does not mean Theron, nor "fireball for 28" force."""
    typed, in_full = parsed.text.lower().split(), parsed.spelling.lower().split()
    for word, following in pairwise(typed[1:]):
        if word in in_full:
            continue
        is_small = word in _BEFORE_A_NUMBER if following[0].isdigit() else word in _BEFORE_A_NAME
        if is_small and (following[0].isdigit() or _is_a_name(following, context)):
            raise MalformedError(f"“{word}” has no meaning there.")
    if re.search("[0-9] AC( |$)", parsed.text) and "acid" in in_full:
        raise MalformedError("“AC” is no damage type.")
    if typed[1:] and typed[0] in ("d1", "d2", "d3") and _is_a_name("d", context):
        raise MalformedError(f"“{typed[0]}” could be a die or a monster.")
    if typed and (typed[0].rstrip(",.!") in ("no", "not") or typed[0].startswith(("/", "!"))):
        raise MalformedError(f"“{typed[0]}” is not a command.")


def _require_no_other_type_in_a_spell(parsed: Parsed) -> None:
    """A cone of fire is no Cone of Cold."""
    typed, meant = parsed.text.lower().split()[:3], parsed.spelling.lower().split()[:3]
    names_a_type = len(typed) == 3 and typed[1] == "of" and typed[2] in DAMAGE_TYPES
    if names_a_type and meant[1:2] == ["of"] and typed[2:] != meant[2:]:
        raise MalformedError(f"No spell is called “{' '.join(typed)}”.")


def _require_no_monster_as_a_spell(parsed: Parsed, context: Context) -> None:
    """With a hill giant in the fight, `giant 12` is not Giant Insect."""
    first, second, *_ = [*parsed.text.lower().split(), "", ""]
    meant = parsed.spelling.lower().split()[:2]
    is_half_typed = meant[1:] and meant[0] == first and not (second and meant[1].startswith(second))
    if is_half_typed and any(first in one.block.name.lower().split() for one in context.fight.npcs):
        spells = (name.lower().split()[:2] for edition in EDITIONS for name in bundled.spells(edition))
        if meant in spells and first not in _VERBS:
            raise MalformedError(f"“{first}” could be a monster or a spell. Say the spell in full.")


def _require_no_character_as_a_spell(parsed: Parsed, context: Context) -> None:
    """With Hex Mallory in the party, `hex 9 fire` is not the spell."""
    first = parsed.text.lower().partition(" ")[0]
    if first in _VERBS or not any(first in one.name.lower().split() for one in context.fight.characters):
        return
    if any(first == name.lower() for edition in EDITIONS for name in bundled.spells(edition)):
        raise MalformedError(f"“{first}” could be a character or a spell. For the spell, say `cast {parsed.text}`.")


def _require_no_name_in_brackets(parsed: Parsed, context: Context) -> None:
    """In `bless (Ana) Bo` and `Bo: grappled (ogre)` it is the one who does it."""
    if parsed.spelling.startswith(tuple(_ENDS_IN_FREE_TEXT)):
        return
    for opening, word in re.findall(r"(\S+) \((\w+)", parsed.text):
        is_part_of_one = any(f"{opening} ({word}".lower() in one.name.lower() for one in context.fight.combatants)
        if _is_a_name(word, context) and not is_part_of_one:
            raise MalformedError(f"Say “{word}” without brackets.")


def _require_no_caster_among_the_targets(parsed: Parsed, context: Context) -> None:
    """In `web, Ana, 6 orcs` and `haste, Ana on Bo` she may be the one who casts it."""
    opening, _, rest = parsed.text.lower().partition(",")
    words = opening.split()
    is_a_spell = words and words[0] not in _VERBS and not words[0][0].isdigit() and ":" not in opening
    if not (rest and is_a_spell) or any(word in ("on", "by") or _is_a_name(word, context) for word in words):
        return
    named = [one for one in context.fight.combatants if one.name in parsed.spelling]
    is_mixed = any(not one.ally for one in named) or " on " in rest
    if is_mixed and " by " not in rest and any(isinstance(one, Character) for one in named):
        raise MalformedError("Say `on` before those whom it catches, and `by` before its caster.")


def _require_no_half_as_a_result(parsed: Parsed, context: Context) -> None:
    """In `fireball 28 Ana fails, Bo half` the last word is Bo's result, and not the option."""
    rest, _, last = parsed.text.lower().rpartition(" ")
    if last == "half" and "failed" in parsed.spelling and _is_a_name(rest.rpartition(" ")[2], context):
        raise MalformedError("Say `saved` for one who takes half.")


def is_plainly_speech(text: str, context: Context) -> bool:
    """A glance at the opening, which spares the short language a search for hints that nobody would see."""
    first, second, *_ = [*text.lower().split(maxsplit=2), "", ""]
    if _SPEECH.match(text) or (first in ("the", "all") and ":" not in text):
        return True
    if text.endswith("?") and second and first not in _ENDS_IN_FREE_TEXT:
        return True
    if event := _EVENT.match(text):  # the short language takes any words here, and reads them later
        return isinstance(as_short(text[event.end() :], context), HordeError)
    first = first.rstrip("0123456789-") if first[:3].isalpha() and first[3:] else first  # `kob3`
    if first in _VERBS or ":" in text or not first.rstrip(",.").replace("'", "").isalpha():
        return False
    if second and any(one.name.lower().partition("#")[0].split()[:2] == [first, second] for one in context.fight.npcs):
        return True  # `fire giant ac 16` is no spell
    if second == "for":  # `fireball for 28`
        return True
    if second.startswith("breath") and _is_a_name(first.removesuffix("'s"), context):
        return True  # with a dragon in the fight, `dragon breath` is not the spell
    is_said_of_someone = second.startswith(("-", "+")) or second.endswith("s")  # `ana -9`, "Ana hits"
    if is_said_of_someone and any(first == one.name.lower() for one in context.fight.combatants):
        return True
    if f" {key(first)}" in _opening_words():
        return False
    return not Lookahead.at(first, 0).match(own_action_terms(context)).terms


@cache
def _opening_words() -> str:
    """Every verb, damage type and spell, whole and word by word, each after a space."""
    spells = (name for edition in EDITIONS for name in bundled.spells(edition))
    names = (*(name for verb in VERBS for name in (verb.spelling, *verb.also)), *DAMAGE_TYPES, *spells)
    parted = "|".join(names).lower().translate(_MARKS)
    return f" {parted} {parted.replace(' ', '')}".replace("|", " ")


def _is_a_name(word: str, context: Context) -> bool:
    return bool(Lookahead.at(word, 0).match(context.combatant_terms()).terms)
