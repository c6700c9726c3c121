"""The words that are not listed as they stand: names, spells and conditions cut short, and everyday words."""

from collections.abc import Sequence

from hordekeeper.language.talk.finding.lexicon import common_words, everyday_senses, monster_names, spell_names, stems
from hordekeeper.language.talk.finding.names import Names
from hordekeeper.language.talk.finding.tokens import Token, text_of
from hordekeeper.language.talk.spans import Found, Name, Senses, Span

SHORTEST_PREFIX = 3
_MAY_BE_CUT = ("type", "effect", "stance", "mode")


def cut_short(tokens: Sequence[Token], before: Span, names: Names) -> Found:
    typed = tokens[0].key
    name = names.cut_short(tokens)
    if not (name[0] and name[0].is_character) and (spell := _spell_by_its_last_word(tokens)):
        return spell, 2
    if senses := _everyday(tokens[0], before, name[0]):
        return Span(tokens[0].text, senses), 1
    if name[0] and name[0].is_character and before.means("name") and tokens[0].text.endswith("s") and not name[0].owner:
        is_cut = name[0].one.name.lower().replace(" ", "").find(typed) >= 0
        return name if is_cut else (name[0].in_doubt(), name[1])  # in "Ana calls it down" it is not Calliope
    if name[0] or len(typed) < SHORTEST_PREFIX:
        return name
    is_a_noun = before.means("article")  # "the pier" is not piercing
    if senses := _misspelled(typed) or _undone(typed) or ({} if is_a_noun else _common_word_cut_short(typed)):
        return Span(tokens[0].text, senses), 1
    return _spell_cut_short(
        tokens, is_a_noun or before.means("unknown") or (isinstance(before, Name) and before.is_one_of_a_horde)
    )


def two_words_cut_short(tokens: Sequence[Token], first: Span | None, names: Names) -> Found:
    """`gob boss`, `giant croc`, `hypno pattern`. `first` is what the first word means alone."""
    words = [token.key for token in tokens[:2] if token.kind == "word" and len(token.key) >= SHORTEST_PREFIX]
    if len(words) < 2 or (first and not first.means("name", "monster", "spell name")):
        return None, 0
    is_known = bool(common_words().first_listed(stems(words[1])))
    if not (first and is_known) and (name := names.by_two_words(tokens))[0]:
        return name
    if first is None or is_known or names.cut_short(tokens[1:])[0]:
        return None, 0
    found = monster_names().beginning_with([words[0], words[1].removesuffix("s")]) + spell_names().beginning_with(words)
    return (Span(text_of(tokens[:2]), found[0]), 2) if len(found) == 1 else (None, 0)


def _everyday(token: Token, before: Span, name: Name | None) -> Senses:
    """A word that begins someone's name is that name, and "Bob" or "Cliff" may be a stranger's."""
    is_a_noun = before.means("article")
    if name and (not name.is_character or not is_a_noun):
        return {}
    may_be_a_name = token.text.istitle() and not token.key.endswith(("s", "ing")) and not is_a_noun
    return {} if may_be_a_name or before.reads("cast", "casts") else everyday_senses(token.key)


def _misspelled(typed: str) -> Senses:
    """`firebolt`, `hellhound`, and `lemurs` for lemures."""
    monsters = monster_names()
    lacks_an_e = monsters.first_listed([typed.removesuffix("s") + "e"]) if typed.endswith("s") else {}
    return lacks_an_e or spell_names().run_together(typed) or monsters.run_together(typed)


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
    if len(typed) <= SHORTEST_PREFIX or not spell_names().beginning_with([typed]):
        return None, 0
    is_a_monster = any(name.endswith(f" {typed}") for name in monster_names().phrases)
    for length in (2,) if is_a_monster or is_a_noun else (2, 1):
        spells = spell_names().beginning_with([token.key for token in tokens[:length]])
        if len(spells) == 1 and len(tokens) >= length:
            spell = Span(text_of(tokens[:length]), spells[0])
            # As in "bark closes over her".
            is_a_subject = length == 1 and tokens[1:] and (tokens[1].key.endswith("es") or tokens[0].text.istitle())
            return spell.in_doubt() if is_a_subject else spell, length
    return None, 0
