"""Saying what each stretch of a line is: a name, a number, a known phrase, or a word that is not known."""

from collections.abc import Sequence

from msgspec.structs import replace

from hordekeeper.language.commands import VERBS
from hordekeeper.language.context import Context
from hordekeeper.language.talk.finding.figures import mark_at, number_at
from hordekeeper.language.talk.finding.grouping import grouped, with_parted_verbs
from hordekeeper.language.talk.finding.kinds import with_qualified_kinds
from hordekeeper.language.talk.finding.lexicon import (
    actions_in,
    common_words,
    everyday_senses,
    monster_names,
    own_monster_names,
    spell_names,
    stems,
)
from hordekeeper.language.talk.finding.names import KIND, Names
from hordekeeper.language.talk.finding.scenery import without_scenery
from hordekeeper.language.talk.finding.tokens import Token, text_of, tokens_of
from hordekeeper.language.talk.spans import NOTHING, Found, Name, Senses, Span, Spans, holds, trimmed, word

_ASIDES = ("rather", "miss", "because", "distance", "survives", "ordinal", "wild shape", "down", "try", "it", "her",
           "mode", "perhaps", "never", "not", "thing", "means")  # fmt: skip
"""Every aside holds one of these, so most lines are spared the search, and the import."""
_LOOKAHEAD = 12
_SHORTEST_PREFIX = 3
_MAY_BE_CUT = ("type", "effect", "stance", "mode")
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
            if span is None and tokens[place].kind == "word" and not _may_be_a_command(line):
                span, length = self._mistyped(ahead, before)
                if before.means("ordinal") and isinstance(span, Name):  # "the second marrow"
                    member = self.names.by_ordinal([tokens[place - 1], _as(ahead[0], span.text)])[0]
                    span = member or span
                    spans = spans[:-1] if member else spans
            if span and span.text.startswith("-") and line[: ahead[0].start][-1:].isdigit():
                span = replace(span, senses={**span.senses, "range": ""})  # `1-3`
            if span and span.means("name") and before.means("effect") and line[: ahead[0].start].endswith("("):
                spans.append(word("", "by"))  # `ana poisoned (ghoul)`
            spans.append(span or word(tokens[place].text, "unknown"))
            place += length or 1
        return spans

    def _span_at(self, tokens: Sequence[Token], before: Span) -> Found:
        if tokens[0].kind == "mark":
            return mark_at(tokens)
        span, length = self._in_full(tokens, before)
        if length < 2 and _may_be_two_words(tokens, span) and (found := self._two_words(tokens, span))[0]:
            return found
        if span is None:
            return self._cut_short(tokens, before) if tokens[0].kind == "word" else (None, 0)
        is_labelled = len(span.text) == 1 and tokens[1:] and tokens[1].start == tokens[0].end
        if is_labelled and not span.means("number") and (member := self.names.cut_short(tokens))[1] == 2:  # `v2`
            return member
        if length == 1 and self._may_be_a_name(span, before):
            name, used = self.names.cut_short(tokens)
            if name and name.one.name.lower().startswith(span.text.lower()):
                return name, used
        return span, length

    def _two_words(self, tokens: Sequence[Token], first: Span | None) -> Found:
        """A name of two words, either of which is cut short: `gob boss`, `giant croc`, `hypno pattern`."""
        words = [tokens[0].key, tokens[1].key]
        is_known = bool(common_words().first_listed(stems(words[1])))
        if not (first and is_known) and (name := self.names.by_two_words(tokens))[0]:
            return name
        if first is None or is_known or self.names.cut_short(tokens[1:])[0]:
            return None, 0
        found = monster_names().beginning_with([words[0], words[1].removesuffix("s")])
        found += spell_names().beginning_with(words)
        return (Span(text_of(tokens[:2]), found[0]), 2) if len(found) == 1 else (None, 0)

    def _mistyped(self, tokens: Sequence[Token], before: Span) -> Found:
        from hordekeeper.language.talk.finding.typos import is_the_rest_of, respelled  # seldom needed

        if isinstance(before, Name) and is_the_rest_of(before, tokens[0]):
            return word(tokens[0].text, "filler"), 1
        if not (meant := respelled(tokens[0], self.names)):
            return None, 0
        span, length = self._in_full([_as(tokens[0], meant), *tokens[1:]], before)
        is_a_thing = before.means("article") and not (isinstance(span, Name) and not span.is_character)
        opens_a_command = before is NOTHING and not isinstance(span, Name)
        return (None, 0) if is_a_thing or opens_a_command else (span, length)  # "the barn" is not Bran

    def _in_full(self, tokens: Sequence[Token], before: Span) -> Found:
        """The longest reading wins, and of equals the first listed here."""
        common = _common_word(tokens, before)
        any_name = self.names.in_full(tokens)
        # One word of a longer name, such as the `fire` of a fire giant, gives way to a common word.
        is_common = common[0] is not None and not common[0].means(*_GIVE_WAY_TO_NAMES)
        if is_common and common[1] == 1 and common[0] and common[0].means("means", "figure"):
            is_common = tokens[0].key in common_words().phrases  # "horned" is the devil, though "horn" is a weapon
            is_common = is_common and not (common[0].means("figure") and before.means("number", "hit", "attack", "of"))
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
        if len(span.text) < _SHORTEST_PREFIX or span.means("name", "number", "article", "for", "and", "not"):
            return False
        return self._names_first or (before is NOTHING and span.means("filler", "colour"))

    def _cut_short(self, tokens: Sequence[Token], before: Span) -> Found:
        typed = tokens[0].key
        name = self.names.cut_short(tokens)
        if not (name[0] and name[0].is_character) and (spell := _spell_by_its_last_word(tokens)):
            return spell, 2
        if senses := _everyday(tokens[0], before, name[0]):
            return Span(tokens[0].text, senses), 1
        if name[0] or len(typed) < _SHORTEST_PREFIX:
            return name
        is_a_noun = before.means("article")  # "the pier" is not piercing
        senses = monster_names().first_listed(
            [typed.removesuffix("s") + "e"] if typed.endswith("s") else []
        )  # "lemurs"
        senses = senses or spell_names().run_together(typed) or monster_names().run_together(typed) or _undone(typed)
        if senses := senses or ({} if is_a_noun else _common_word_cut_short(typed)):
            return Span(tokens[0].text, senses), 1
        return _spell_cut_short(tokens, is_a_noun or (isinstance(before, Name) and before.is_one_of_a_horde))


def _everyday(token: Token, before: Span, name: Name | None) -> Senses:
    """A word that begins someone's name is that name, and "Bob" or "Cliff" may be a stranger's."""
    is_a_noun = before.means("article")
    if name and (not name.is_character or not is_a_noun):
        return {}
    may_be_a_name = token.text.istitle() and not token.key.endswith(("s", "ing")) and not is_a_noun
    return {} if may_be_a_name or before.reads("cast", "casts") else everyday_senses(token.key)


def _is_called_a_spell(tokens: Sequence[Token], before: Span) -> bool:
    """As in "uses harm" and "with the fear spell", where the word is no verb."""
    is_named = len(tokens) > 1 and tokens[1].key == "spell"
    is_terse = before.means("name") and tokens[0].key not in ("heal", "fear")  # `ana blight ogre 30`
    is_used = before.reads("uses", "used", "with", "casts", "cast", "does", "throws", "fires")
    return tokens[0].key in _VERBS_AND_SPELLS and (is_named or is_terse or is_used)


def _as(token: Token, meant: str) -> Token:
    owns = "'s" if token.text.endswith("'s") and not meant.endswith("s") else ""
    return replace(token, text=meant + owns, key=meant + owns[1:])


def _may_be_two_words(tokens: Sequence[Token], first: Span | None) -> bool:
    is_open = first is None or first.means("name", "monster", "spell name")
    return is_open and len(tokens) > 1 and all(token.kind == "word" and len(token.key) > 2 for token in tokens[:2])


def _may_be_a_command(line: str) -> bool:
    """A slip in a short command is refused with a hint, as a file relies on that."""
    first = line.partition(" ")[0].lower()
    is_a_sentence = line.endswith(".") or " the " in line
    return first.endswith(":") or (not is_a_sentence and any(first == verb.spelling for verb in VERBS))


def _common_word(tokens: Sequence[Token], before: Span) -> Found:
    span, length = common_words().phrase_at(tokens)
    if span and length > 1 and span.means(*_VERBS) and before.means("number"):
        alone = common_words().phrases.get(tokens[0].key, {})
        if "type" in alone:  # "11 fire on the troll" is no order to fire on it
            return Span(tokens[0].text, alone), 1
    return span, length


def _with_senses_of(found: Found, other: Found) -> Found:
    (span, length), (same, other_length) = found, other
    if span and same and length == other_length:
        return Span(span.text, {**span.senses, **same.senses}), length
    return found


def _undone(typed: str) -> dict[str, str]:
    """`unstun`"""
    senses = common_words().first_listed(stems(typed.removeprefix("un")))
    effect = senses.get("effect") or senses.get("stance")
    return {"ends": effect} if effect else {}


def _common_word_cut_short(typed: str) -> dict[str, str]:
    meant = set()
    for senses in common_words().beginning_with([typed]):
        meant |= {(sense, senses[sense]) for sense in _MAY_BE_CUT if senses.get(sense, "").startswith(typed[:3])}
    return dict(meant) if len(meant) == len(dict(meant)) else {}


def _spell_by_its_last_word(tokens: Sequence[Token]) -> Span | None:
    """`g bolt`, `mag missile`"""
    if len(tokens) < 2 or tokens[1].kind != "word":
        return None
    last = stems(tokens[1].key)
    likely = spell_names().beginning_with([tokens[0].key, last[-1]])
    spells = [senses for senses in likely if senses["spell name"].lower().partition(" ")[2] in last]
    return Span(text_of(tokens[:2]), spells[0]) if len(spells) == 1 else None


def _spell_cut_short(tokens: Sequence[Token], is_a_noun: bool) -> Found:
    """`spirit guard`, `hypnot`. One word alone may just as well be an object, or a monster such as `dragon`."""
    typed = tokens[0].key
    if len(typed) <= _SHORTEST_PREFIX or not spell_names().beginning_with([typed]):
        return None, 0
    is_a_monster = any(name.endswith(f" {typed}") for name in monster_names().phrases)
    for length in (2,) if is_a_monster or is_a_noun else (2, 1):
        spells = spell_names().beginning_with([token.key for token in tokens[:length]])
        if len(spells) == 1 and len(tokens) >= length:
            return Span(text_of(tokens[:length]), spells[0]), length
    return None, 0
