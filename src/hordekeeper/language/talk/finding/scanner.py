"""Saying what each stretch of a line is: a name, a number, a known phrase, or a word that is not known."""

from collections.abc import Sequence

from msgspec.structs import replace

from hordekeeper.language.commands import VERBS
from hordekeeper.language.context import Context
from hordekeeper.language.talk.finding.abbreviations import SHORTEST_PREFIX, cut_short, two_words_cut_short
from hordekeeper.language.talk.finding.figures import mark_at, number_at
from hordekeeper.language.talk.finding.grouping import grouped, with_parted_verbs
from hordekeeper.language.talk.finding.homonyms import is_called_a_spell, is_the_name, may_be_the_name
from hordekeeper.language.talk.finding.kinds import with_qualified_kinds
from hordekeeper.language.talk.finding.lexicon import (
    LONGEST_PHRASE,
    Lexicon,
    actions_in,
    common_words,
    monster_names,
    own_monster_names,
    spell_names,
)
from hordekeeper.language.talk.finding.names import KIND, Names
from hordekeeper.language.talk.finding.scenery import without_scenery
from hordekeeper.language.talk.finding.tokens import Token, is_numbered, tokens_of
from hordekeeper.language.talk.spans import NOTHING, Found, Name, Number, Span, Spans, holds, trimmed, word

_ASIDES = ("rather", "miss", "because", "distance", "survives", "ordinal", "wild shape", "down", "try", "it", "her",
           "mode", "perhaps", "never", "not", "thing", "means", "done", "blunder")  # fmt: skip
"""Every aside holds one of these, so most lines are spared the search, and the import."""
_LOOKAHEAD = 12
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
        if holds(spans, *_ASIDES) or any(span.is_spell("Counterspell") for span in spans):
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
            place += length or 1
            earlier, later = line[: ahead[0].start], line[tokens[place - 1].end :]
            spans += _as_written(span or word(ahead[0].text, "unknown"), before, earlier, later)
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
        is_labelled = len(span.text) == 1 and is_numbered(tokens)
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
        common = _common_word(self._as_far_as_a_name(tokens, before), before)
        any_name, number = self.names.in_full(tokens), number_at(tokens)
        word = number[0] or common[0]
        is_a_word = word and any_name[0] and not is_the_name(word, any_name[0], before, tokens[1:])
        name = self.names.in_full(tokens, least=KIND) if is_a_word else any_name
        if word and is_a_word and not name[0] and may_be_the_name(word, before, tokens[1:]):
            return word.in_doubt(), number[1] or common[1]
        is_owned = any_name[0] and tokens[0].text.lower().endswith("'s")  # the dragon's breath is not the spell
        spell = (None, 0) if is_owned else self._name_in(spell_names(), tokens)
        action = self._actions.phrase_at(tokens)
        common = _with_senses_of(common, action)
        if spell[1] == common[1] and is_called_a_spell(tokens, before):
            common = None, 0
        if before.reads("cast", "casts", "casting") or (common[0] and common[0].means("means")):
            common = _with_senses_of(common, spell)
        # As in "a level 5 wizard".
        is_a_newcomer = before.reads("a", "an", "add") or before.means("number", "comma", "arrive")
        of_a_class = (None, 0) if is_a_newcomer else self.names.by_class(tokens)
        readings = [of_a_class, name, self.names.by_ordinal(tokens), number, common, any_name, spell, action]
        monsters = [self._name_in(monster_names(), tokens), self._own_monsters.phrase_at(tokens)]
        monsters = [found for found in monsters if found[0] and (" the " not in found[0].text or not any_name[0])]
        is_counted = before.means("number", "again") and not any_name[0]  # "4 guards" are no verb
        readings = [*monsters, *readings] if is_counted and tokens[0].key.endswith("s") else [*readings, *monsters]
        return max(readings, key=lambda found: found[1])

    def _as_far_as_a_name(self, tokens: Sequence[Token], before: Span) -> Sequence[Token]:
        """No phrase holds a name with its capital: "patches Rush up" has nobody rush up."""
        for place, token in enumerate(tokens[:LONGEST_PHRASE]):
            if token.text.istitle() and (place or before.text) and self.names.is_a_character(token.key):
                return tokens[: place or 1]
        return tokens

    def _name_in(self, lexicon: Lexicon, tokens: Sequence[Token]) -> Found:
        """A character is not the second half of a word: `bless ed`."""
        is_next = len(tokens) > 1 and self.names.is_a_character(tokens[1].key)
        return lexicon.phrase_at(tokens) if is_next else lexicon.name_at(tokens)

    def _may_be_a_name(self, span: Span, before: Span) -> bool:
        """Whether a known word gives way to a name that begins with it. A filler does so as the first word."""
        if len(span.text) < SHORTEST_PREFIX or span.means("name", "number", "article", "for", "and", "not"):
            return False
        if span.means("type") and before.means("number"):  # 6 fire is no fire giant
            return False
        return self._names_first or (before is NOTHING and span.means("filler", "colour"))


def _as_written(span: Span, before: Span, earlier: str, later: str) -> list[Span]:
    """What the characters around a span add to it."""
    if span.text.startswith("-") and earlier[-1:].isdigit():  # `1-3`
        return [span.also("range")]
    is_alone = later.startswith(")") and not before.means("uncanny", "shield")
    if not (span.means("name") and earlier.endswith("(") and before.text):
        return [span]
    is_an_effect = before.means("effect", "spell name", "spell") and not before.means("means")
    if is_an_effect or (isinstance(before, Number) and before.sign):
        return [word("", "by"), span]  # `ana poisoned (ghoul)`, `ogre -9 (ana)`
    return [span.in_doubt() if is_alone else span]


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
    if (
        span
        and length > 1
        and span.means(*_VERBS, "arrive")
        and (before.means("number", "spell name") or before.text.endswith(" of"))
    ):
        alone = common_words().senses_of(tokens[0].key)
        if "type" in alone:  # "11 fire on the troll" is no order to fire on it
            return Span(tokens[0].text, alone), 1
    return span, length


def _with_senses_of(found: Found, other: Found) -> Found:
    (span, length), (same, other_length) = found, other
    if span and same and length == other_length:
        return Span(span.text, {**span.senses, **same.senses}), length
    return found
