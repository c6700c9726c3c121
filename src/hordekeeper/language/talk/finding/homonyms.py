"""Choosing between a name and a known word that are spelled alike: Will, Old Pike, the fire giant."""

from collections.abc import Sequence

from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.finding.lexicon import common_words
from hordekeeper.language.talk.finding.tokens import Token
from hordekeeper.language.talk.spans import NOTHING, Name, Span

_GIVE_WAY_TO_NAMES = ("the horde", "the boss", "spell name", "colour", "crowd")
_OF_THE_RULES = ("number", "half", "plain death", "effect", "damage", "hp", "not", "all", "and", "to", "for")
"""With Dead Eye in the party, "dead" is still needed for the dead."""
_EPITHETS = vocabulary.EPITHETS.split()
_COLOURS = ("black", "blue", "green", "red", "white")
_SUBJECT_CUES = ("takes", "casts", "uses", "and")
_VERBS_AND_SPELLS = ("heal", "fear", "harm", "disintegrate")


def is_the_name(word: Span, name: Name, before: Span, later: Sequence[Token]) -> bool:
    """Whether a known word stands for the longer name that it is part of."""
    if name.is_proper:
        return _is_a_short_name(word, before, later)
    if word.means(*_GIVE_WAY_TO_NAMES):
        return True
    if word.means("means", "figure") and not common_words().senses_of(word.text.lower()) and " " not in word.text:
        return True  # "horned" is the devil, and not its horn
    if name.one.name.lower().partition("#")[0].endswith(f" {word.text.lower()}"):
        return _is_its_noun(word, before)
    return before is NOTHING and bool(later) and later[0].text in ("+", "-")  # `frost -12`, for a frost giant


def _is_its_noun(word: Span, before: Span) -> bool:
    """The sword is the Flying Sword, but "her sword" is a weapon, and `ana armor 18` gives an AC."""
    is_someones = before.means("name", "her", "with") or before.reads("his", "its", "their")
    return not word.means("type") and not (is_someones and word.means("means", "blow", "figure"))


def _is_a_short_name(word: Span, before: Span, later: Sequence[Token]) -> bool:
    """Pike is Old Pike, but "a pike" is a weapon."""
    if word.text.istitle() and before is not NOTHING and not before.means("stop", "article"):
        return True
    is_possessed = before.means("article", "her") or (isinstance(before, Name) and before.owner)
    is_a_type = word.means("type") and before.means("number")
    is_cast = word.means("spell name") and before.means("cast")
    qualifies = word.reads(*_EPITHETS) and bool(later) and later[0].kind == "word"  # "big hit on the ogre"
    return not (is_possessed or is_a_type or is_cast or qualifies or word.means(*_OF_THE_RULES))


def may_be_the_name(word: Span, before: Span, later: Sequence[Token]) -> bool:
    """Whether a word that was kept leaves a doubt: Seven Bells in `seven 16 cold`, a giant in "hits the frost"."""
    following = later[0] if later else None
    if word.means("number"):
        return before is NOTHING and bool(following and (following.kind == "number" or following.key in _SUBJECT_CUES))
    if before.means("name") and not before.text.endswith("'s") and word.means("means", "figure"):
        return bool(following and following.kind == "number")  # `ana armor 11`, among animated armor
    return before.reads("the") and (following is None or following.key in ("for", "prone"))


def may_be_a_word(name: Name, before: Span, following: Span) -> bool:
    """With Mark, Max and Frost in the party: "mark Ana prone", `ana max 40`, `mage 12 frost`."""
    word = Span(name.text, common_words().senses_of(name.text.lower()))
    if not name.is_proper:
        return _may_describe_something(name, before, following)
    if not word.senses:
        return False
    leads = word.means("filler", "perhaps") and following.means("name", "article")
    return leads or (word.means("figure") and before.means("name")) or (word.means("type") and before.means("number"))


def _may_describe_something(name: Name, before: Span, following: Span) -> bool:
    """As in "green fog", with a green dragon in the fight, and "the ogre's guard"."""
    is_its_noun = name.one.name.lower().partition("#")[0].rpartition(" ")[2].startswith(name.text.lower()[:3])
    is_owned = isinstance(before, Name) and before.owner and name.singular and name.is_enemy_of(before)
    if is_owned or " " in name.text or is_its_noun or name.owner:
        return is_owned
    is_a_type = "type" in common_words().senses_of(name.text.lower())
    is_a_word = is_a_type or name.reads(*_COLOURS)  # "Bo turns green"
    is_an_adjective = following.means("name") and before.reads("the")  # "the animated swords"
    return (
        is_an_adjective
        or following.means("thing", "of")
        or (is_a_word and before is not NOTHING and not before.reads("the"))
    )


def is_called_a_spell(tokens: Sequence[Token], before: Span) -> bool:
    """As in "uses harm" and "with the fear spell", where the word is no verb."""
    is_named = len(tokens) > 1 and tokens[1].key == "spell"
    is_terse = before.means("name") and tokens[0].key not in ("heal", "fear")  # `ana harm ogre 30`
    is_used = before.reads("spell", "uses", "used", "with", "casts", "cast", "does", "throws", "fires")
    return tokens[0].key in _VERBS_AND_SPELLS and (is_named or is_terse or is_used)
