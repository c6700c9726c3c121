"""Saying what each stretch of a line is: a name, a number, a known phrase, or a word that is not known."""

from collections.abc import Sequence

from msgspec.structs import replace

from hordekeeper.language.commands import VERBS
from hordekeeper.language.context import Context
from hordekeeper.language.talk.finding.abbreviations import SHORTEST_PREFIX, cut_short, two_words_cut_short
from hordekeeper.language.talk.finding.figures import mark_at, number_at
from hordekeeper.language.talk.finding.grouping import grouped, with_parted_verbs
from hordekeeper.language.talk.finding.kinds import with_qualified_kinds
from hordekeeper.language.talk.finding.lexicon import (
    actions_in,
    common_words,
    monster_names,
    own_monster_names,
    spell_names,
)
from hordekeeper.language.talk.finding.names import KIND, Names
from hordekeeper.language.talk.finding.scenery import without_scenery
from hordekeeper.language.talk.finding.tokens import Token, tokens_of
from hordekeeper.language.talk.spans import NOTHING, Found, Name, Span, Spans, holds, trimmed, word

_ASIDES = ("rather", "miss", "because", "distance", "survives", "ordinal", "wild shape", "down", "try", "it", "her",
           "mode", "perhaps", "never", "not", "thing", "means")  # fmt: skip
"""Every aside holds one of these, so most lines are spared the search, and the import."""
_LOOKAHEAD = 12
_GIVE_WAY_TO_NAMES = ("the horde", "the boss", "spell name", "colour", "crowd")
_VERBS_AND_SPELLS = ("heal", "fear", "harm", "disintegrate")
_VERBS = ("shoot", "attack", "hit", "cast", "use")


class Scanner:
    def __init__(self, context: Context, *, names_first: bool = False) -> None:
        """With `names_first`, `con` is Conan cut short and not Constitution."""
        self.context = context
        self.names = Names(context.fight)
        self._names_first = names_first
        self._actions = actions_in(context.fight)
        self._own_monsters = own_monster_names(tuple(context.catalogue.own))

    def spans_in(self, line: str) -> Spans:
        """What is left of the line for the meanings to read."""
        spans = with_qualified_kinds(self.scan(line))
        if holds(spans, *_ASIDES) or "counter" in line.lower():
            from hordekeeper.language.talk.finding.asides import without_asides

            spans = without_asides(spans)
        spans = without_scenery(with_parted_verbs(spans), self.names)
        return trimmed(grouped(spans, self.context.fight))

    def scan(self, line: str) -> list[Span]:
        tokens, place = tokens_of(line), 0
        spans: list[Span] = []
        while place < len(tokens):
            ahead, before = tokens[place : place + _LOOKAHEAD], spans[-1] if spans else NOTHING
            span, length = self._span_at(ahead, before)
            if span is None and ahead[0].kind == "word" and not _may_be_a_command(line):
                span, length = self._mistyped(ahead, before)
                if span and before.means("ordinal") and (member := self._member(tokens[place - 1], ahead[0], span)):
                    span = member
                    spans.pop()
            spans += _as_written(span or word(ahead[0].text, "unknown"), before, line[: ahead[0].start])
            place += length or 1
        return spans

    def _member(self, ordinal: Token, misheard: Token, name: Span) -> Name | None:
        """As in "the second marrow"."""
        return self.names.by_ordinal([ordinal, _respelled(misheard, name.text)])[0]

    def _span_at(self, tokens: Sequence[Token], before: Span) -> Found:
        if tokens[0].kind == "mark":
            return mark_at(tokens)
        span, length = self._in_full(tokens, before)
        if length < 2 and (found := two_words_cut_short(tokens, span, self.names))[0]:
            return found
        if span is None:
            return cut_short(tokens, before, self.names) if tokens[0].kind == "word" else (None, 0)
        is_labelled = len(span.text) == 1 and tokens[1:] and tokens[1].start == tokens[0].end
        if is_labelled and not span.means("number") and (member := self.names.cut_short(tokens))[1] == 2:  # `v2`
            return member
        if length == 1 and self._may_be_a_name(span, before):
            name, used = self.names.cut_short(tokens)
            if name and name.one.name.lower().startswith(span.text.lower()):
                return name, used
        return span, length

    def _mistyped(self, tokens: Sequence[Token], before: Span) -> Found:
        from hordekeeper.language.talk.finding.typos import is_the_rest_of, respelled  # seldom needed

        if isinstance(before, Name) and is_the_rest_of(before, tokens[0]):
            return word(tokens[0].text, "filler"), 1
        if not (meant := respelled(tokens[0], self.names)):
            return None, 0
        span, length = self._in_full([_respelled(tokens[0], meant), *tokens[1:]], before)
        is_a_thing = before.means("article") and not (isinstance(span, Name) and not span.is_character)
        opens_a_command = before is NOTHING and not isinstance(span, Name)
        return (None, 0) if is_a_thing or opens_a_command else (span, length)  # "the barn" is not Bran

    def _in_full(self, tokens: Sequence[Token], before: Span) -> Found:
        """The longest reading wins, and of equals the first listed here."""
        common = _common_word(tokens, before)
        any_name = self.names.in_full(tokens)
        # One word of a longer name, such as the `fire` of a fire giant, gives way to a common word.
        is_common = common[0] is not None and not _gives_way(common[0], any_name[0], before)
        number = number_at(tokens)
        name = self.names.in_full(tokens, least=KIND) if any_name[0] and (is_common or number[0]) else any_name
        is_owned = any_name[0] and tokens[0].text.lower().endswith("'s")  # the dragon's breath is not the spell
        spell = (None, 0) if is_owned else spell_names().name_at(tokens)
        action = self._actions.phrase_at(tokens)
        common = _with_senses_of(common, action)
        if spell[1] == common[1] and _is_called_a_spell(tokens, before):
            common = None, 0
        if before.reads("cast", "casts", "casting") or (common[0] and common[0].means("means")):
            common = _with_senses_of(common, spell)
        readings = [name, self.names.by_ordinal(tokens), number, common, any_name, spell, action]
        monsters = [monster_names().name_at(tokens), self._own_monsters.phrase_at(tokens)]
        monsters = [found for found in monsters if found[0] and (" the " not in found[0].text or not any_name[0])]
        is_counted = before.means("number", "again") and not any_name[0]  # "4 guards" are no verb
        readings = [*monsters, *readings] if is_counted and tokens[0].key.endswith("s") else [*readings, *monsters]
        return max(readings, key=lambda found: found[1])

    def _may_be_a_name(self, span: Span, before: Span) -> bool:
        """Whether a known word gives way to a name that begins with it. A filler does so as the first word."""
        if len(span.text) < SHORTEST_PREFIX or span.means("name", "number", "article", "for", "and", "not"):
            return False
        if span.means("type") and before.means("number"):  # 6 fire is no fire giant
            return False
        return self._names_first or (before is NOTHING and span.means("filler", "colour"))


def _as_written(span: Span, before: Span, earlier: str) -> list[Span]:
    """What the characters just before a span add to it."""
    if span.text.startswith("-") and earlier[-1:].isdigit():  # `1-3`
        return [replace(span, senses={**span.senses, "range": ""})]
    if span.means("name") and before.means("effect") and earlier.endswith("("):  # `ana poisoned (ghoul)`
        return [word("", "by"), span]
    return [span]


def _gives_way(common: Span, name: Name | None, before: Span) -> bool:
    """Whether a known word yields to a name that it is part of."""
    is_its_noun = name and name.one.name.lower().partition("#")[0].endswith(f" {common.text.lower()}")
    if is_its_noun and not common.means("means", "figure", "type", "blow"):  # the spawn, of Vampire Spawn
        return True
    is_possessed = before.means("article", "her") or (isinstance(before, Name) and before.owner)
    if is_its_noun and name and name.is_character and not (is_possessed or common.means("figure", "type")):
        return True  # Pike is Old Pike, but "a pike" is a weapon
    if common.means("means", "figure") and " " not in common.text:
        is_inflected = not common_words().senses_of(common.text.lower())  # "horned" is the devil, not its horn
        if is_inflected or (common.reads("armor", "armour") and not before.means("name", "her")):  # "12 armor"
            return True
    return common.means(*_GIVE_WAY_TO_NAMES)


def _is_called_a_spell(tokens: Sequence[Token], before: Span) -> bool:
    """As in "uses harm" and "with the fear spell", where the word is no verb."""
    is_named = len(tokens) > 1 and tokens[1].key == "spell"
    is_terse = before.means("name") and tokens[0].key not in ("heal", "fear")  # `ana harm ogre 30`
    is_used = before.reads("spell", "uses", "used", "with", "casts", "cast", "does", "throws", "fires")
    return tokens[0].key in _VERBS_AND_SPELLS and (is_named or is_terse or is_used)


def _respelled(token: Token, meant: str) -> Token:
    owns = "'s" if token.text.endswith("'s") and not meant.endswith("s") else ""
    return replace(token, text=meant + owns, key=meant + owns[1:])


def _may_be_a_command(line: str) -> bool:
    """A slip in a short command is refused with a hint, as a file relies on that."""
    first = line.partition(" ")[0].lower()
    is_a_sentence = line.endswith(".") or " the " in line
    return first.endswith(":") or (not is_a_sentence and any(first == verb.spelling for verb in VERBS))


def _common_word(tokens: Sequence[Token], before: Span) -> Found:
    span, length = common_words().phrase_at(tokens)
    if span and length > 1 and span.means(*_VERBS) and before.means("number"):
        alone = common_words().senses_of(tokens[0].key)
        if "type" in alone:  # "11 fire on the troll" is no order to fire on it
            return Span(tokens[0].text, alone), 1
    return span, length


def _with_senses_of(found: Found, other: Found) -> Found:
    (span, length), (same, other_length) = found, other
    if span and same and length == other_length:
        return Span(span.text, {**span.senses, **same.senses}), length
    return found
