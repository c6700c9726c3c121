"""Saying what each stretch of a line is: a name, a number, a known phrase, or a word that is not known."""

from collections.abc import Sequence
from functools import cached_property

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.context import Context
from hordekeeper.language.talk.finding.grouping import grouped, with_parted_verbs
from hordekeeper.language.talk.finding.lexicon import Lexicon, common_words, monster_names, spell_names, stems
from hordekeeper.language.talk.finding.names import KIND, PART, Names
from hordekeeper.language.talk.finding.scenery import without_scenery
from hordekeeper.language.talk.finding.tokens import Token, ordinal, tokens_of, whole_number
from hordekeeper.language.talk.things import Number, Senses, Thing, Things, trimmed, word

_LOOKAHEAD = 12
_CUT_SHORT = ("type", "effect", "stance", "mode")
"""The senses whose words may be cut to a prefix."""
_VERBS_OF_A_TYPE = ("shoot", "attack", "hit", "cast", "use")
_SHORTEST_PREFIX = 3
_LIKE_NAMES = ("the horde", "the boss", "spell name", "colour")

Found = tuple[Thing | None, int]
"""A thing, and how many tokens it takes."""


class Scanner:
    def __init__(self, context: Context, *, names_first: bool = False) -> None:
        """With `names_first`, `con` is Conan cut short and not Constitution."""
        self._names_first = names_first
        self.context = context
        self.names = Names(context.fight)

    def scan(self, line: str) -> list[Thing]:
        tokens, place = tokens_of(line), 0
        things: list[Thing] = []
        while place < len(tokens):
            ahead = tokens[place : place + _LOOKAHEAD]
            is_cast = bool(things) and things[-1].text.lower() in ("cast", "casts", "casting")
            thing, length = self._known(ahead, is_cast)
            if thing and length > 1 and things and things[-1].means("number") and thing.means(*_VERBS_OF_A_TYPE):
                thing, length = _as_a_type(ahead[0]) or (thing, length)  # "11 fire on the troll"
            if thing is None:
                thing, length = self._cut_short(ahead, is_a_noun=bool(things) and things[-1].means("article"))
            elif length == 1 and self._may_be_a_name(thing, opens=not place):
                name, used = self.names.cut_short(ahead)
                if name and name.one.name.lower().startswith(thing.text.lower()):
                    thing, length = name, used
            things.append(thing or word(ahead[0].text, "unknown"))
            place += length or 1
        return things

    def _may_be_a_name(self, thing: Thing, *, opens: bool) -> bool:
        """Whether a known word gives way to a name that begins with it. A filler does so as the first word."""
        if len(thing.text) < _SHORTEST_PREFIX or thing.means("name", "number", "article", "for", "and", "not"):
            return False
        return self._names_first or (opens and thing.means("filler", "colour"))

    def things_in(self, line: str) -> Things:
        """What is left of the line for the meanings to read."""
        return trimmed(grouped(without_scenery(with_parted_verbs(self.scan(line)), self.names), self.context.fight))

    def _known(self, tokens: Sequence[Token], is_cast: bool) -> Found:
        """The longest reading wins, and of equals the first listed here."""
        if tokens[0].kind == "mark":
            return _mark(tokens)
        common = _phrase(common_words(), tokens)
        # One word of a longer name, such as the `red` of a red dragon, gives way to a common word.
        name = self.names.in_full(tokens, least=KIND if common[0] and not common[0].means(*_LIKE_NAMES) else PART)
        longer_name = self.names.in_full(tokens) if common[0] else name
        is_owned = longer_name[0] and tokens[0].text.lower().endswith("'s")
        spell = (None, 0) if is_owned else _listed_name(spell_names(), tokens)  # the dragon's breath is not the spell
        action = _phrase(self._actions, tokens)
        if action[0] and action[1] == common[1] and common[0]:
            common = Thing(action[0].text, {**common[0].senses, **action[0].senses}), common[1]
        if spell[0] and spell[1] == common[1] and common[0] and (is_cast or common[0].means("means")):
            common = Thing(spell[0].text, {**common[0].senses, **spell[0].senses}), common[1]
        readings = [name, self.names.by_ordinal(tokens), _number(tokens), common, longer_name, spell, action]
        readings += [_listed_name(monster_names(), tokens), _phrase(self._own_monsters, tokens)]
        return max(readings, key=lambda found: found[1])

    def _cut_short(self, tokens: Sequence[Token], *, is_a_noun: bool) -> Found:
        if tokens[0].kind != "word":
            return None, 0
        typed = tokens[0].key
        if (name := self.names.cut_short(tokens))[0] or len(typed) < _SHORTEST_PREFIX:
            return name
        if senses := spell_names().run_together(typed) or monster_names().run_together(typed):
            return Thing(tokens[0].text, senses), 1
        undone = common_words().first_listed(stems(typed.removeprefix("un")))  # `unstun`
        if effect := undone.get("effect") or undone.get("stance"):
            return Thing(tokens[0].text, {"ends": effect}), 1
        fitting = common_words().beginning_with([typed])
        meant = {
            (sense, senses[sense])
            for senses in fitting
            for sense in _CUT_SHORT
            if senses.get(sense, "").startswith(typed[:3])
        }
        if meant and len(meant) == len(dict(meant)) and not is_a_noun:
            return Thing(tokens[0].text, dict(meant)), 1
        is_a_monster = any(name.endswith(f" {typed}") for name in monster_names().phrases)  # `dragon`
        for length in (2,) if is_a_monster or is_a_noun else (2, 1):
            spells = spell_names().beginning_with([token.key for token in tokens[:length]])
            if len(spells) == 1 and len(tokens) >= length and len(typed) > _SHORTEST_PREFIX:
                return Thing(_text(tokens[:length]), spells[0]), length
        return None, 0

    @cached_property
    def _actions(self) -> Lexicon:
        """The attacks and other actions of the monsters in the fight."""
        blocks = {one.block.name: one.block for one in self.context.fight.combatants if not isinstance(one, Character)}
        actions = Lexicon.of_names("action", (name for block in blocks.values() for name in special_actions(block)))
        weapons = Lexicon.of_names("weapon", (attack.name for block in blocks.values() for attack in block.attacks))
        return Lexicon({**actions.phrases, **weapons.phrases})

    @cached_property
    def _own_monsters(self) -> Lexicon:
        return Lexicon.of_names("monster", self.context.catalogue.own)


def special_actions(block: StatBlock) -> list[str]:
    """The names of what a monster can do besides its plain attacks."""
    plain = {"Attack", "Multiattack", "Spellcasting", *(attack.name for attack in block.attacks)}
    features = (feature.name for feature in block.features if feature.section != "trait")
    names = dict.fromkeys([*(action.name for action in block.save_actions), *features])
    return [name for name in names if name not in plain]


def _as_a_type(token: Token) -> Found | None:
    senses = common_words().phrases.get(token.key, {})
    return (Thing(token.text, senses), 1) if "type" in senses else None


def _listed_name(lexicon: Lexicon, tokens: Sequence[Token]) -> Found:
    found = _phrase(lexicon, tokens)
    if found[1] < 2 and (senses := lexicon.joined(tokens)):
        return Thing(_text(tokens[:2]), senses), 2
    return found


def _phrase(lexicon: Lexicon, tokens: Sequence[Token]) -> Found:
    senses, length = lexicon.longest(tokens)
    return (Thing(_text(tokens[:length]), senses), length) if length else (None, 0)


def _mark(tokens: Sequence[Token]) -> Found:
    """A sign belongs to the figure that it touches, and `-` before a word takes that thing away."""
    mark = tokens[0]
    touches = len(tokens) > 1 and tokens[1].start == mark.end
    if mark.text == "#" and touches and tokens[1].kind == "number":
        return Number(f"#{tokens[1].text}", {"ordinal": ""}, tokens[1].key), 2
    if mark.text in "+-" and touches:
        if tokens[1].kind in ("number", "dice"):
            return Number(mark.text + tokens[1].text, {"number": ""}, tokens[1].key, mark.text), 2
        return word(mark.text, "end" if mark.text == "-" else "plus"), 1
    senses: Senses = common_words().phrases.get(mark.text, {"stray": ""})
    return Thing(mark.text, senses), 1


def _number(tokens: Sequence[Token]) -> Found:
    first = tokens[0]
    if first.kind == "dice":
        return Number(first.text, {"number": ""}, first.key), 1
    if first.kind == "fraction":
        return Number(first.text, {"fraction": ""}, first.key), 1
    if (place := ordinal(first)) is not None:
        length = 2 if len(tokens) > 1 and tokens[1].key == "one" else 1  # "the second one"
        return Number(_text(tokens[:length]), {"ordinal": ""}, str(place)), length
    if first.key == "number" and (found := whole_number(tokens[1:]))[1]:  # "number 2 saves"
        return Number(_text(tokens[: 1 + found[1]]), {"ordinal": ""}, str(found[0])), 1 + found[1]
    if first.key == "x" and len(tokens) > 1 and tokens[1].kind == "number":
        return Number(f"x{tokens[1].text}", {"times": ""}, tokens[1].key), 2
    value, length = whole_number(tokens)
    if 0 < length < len(tokens) and tokens[length].key == "x" and tokens[length].start == first.end:
        return Number(f"{first.text}x", {"times": ""}, str(value)), length + 1
    return (Number(_text(tokens[:length]), {"number": ""}, str(value)), length) if length else (None, 0)


def _text(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)
