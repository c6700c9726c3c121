"""Looking up words and phrases, whatever their endings."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.finding.tokens import Token, text_of
from hordekeeper.language.talk.spans import Found, Senses, Span
from hordekeeper.rules.vocabulary import EDITIONS, Edition

LONGEST_PHRASE = 5
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("ed", "e"),
            ("ed", ""), ("ied", "y"), ("ing", ""), ("ing", "e"))  # fmt: skip
_SKIPPED = frozenset(["a", "an", "the", "his", "her", "their", "its", "way", "right", "actually", "currently",
                      "really", "also", "just"])  # fmt: skip
"""Inside a phrase: "takes a swing"."""
_PUNCTUATION = str.maketrans("-/", "  ", "',()")


@lru_cache(maxsize=1 << 12)
def stems(word: str) -> tuple[str, ...]:
    """The word, then whatever it may be without its ending."""
    found = [word, word.removesuffix("to")] if word in ("into", "onto") else [word]  # "swims into" is "swim in"
    for ending, replacement in _ENDINGS:
        stem = word.removesuffix(ending)
        if ending == "es" and not stem.endswith(("s", "x", "z", "h", "o")):  # runes do not run
            continue
        if stem != word and (len(stem + replacement) > 2 or stem in ("do", "go", "be", "hp")) and len(stem) > 1:
            found.append(stem + replacement)
            if ending in ("ed", "ing") and stem[-1] == stem[-2]:  # stabbed
                found.append(stem[:-1])
    return tuple(found)


def is_a_letter_off(typed: str, word: str) -> bool:
    return abs(len(word) - len(typed)) <= 1 and not _without_a_letter(typed).isdisjoint(_without_a_letter(word))


@lru_cache(maxsize=1 << 12)
def _without_a_letter(text: str) -> set[str]:
    return {text[:place] + text[place + 1 :] for place in range(len(text) + 1)}


def _plain(name: str) -> str:
    return name.lower().translate(_PUNCTUATION)


class Lexicon:
    """Phrases in lower case, with their senses. They are searched for, as `horde do` would wait for an index."""

    def __init__(self, listings: Sequence[str], senses_at: Callable[[int], Senses]) -> None:
        """A listing is of phrases parted by a comma and a space. `senses_at` gives those of a listing, by its place."""
        self._listings, self._senses_at = listings, senses_at
        self._text = ", " + ",\n, ".join(listings) + "," if listings else ""
        self.senses_of = lru_cache(maxsize=1 << 13)(self._search)
        self._starting_with = lru_cache(maxsize=1 << 13)(self._scan)
        self._opens_a_phrase = lru_cache(maxsize=1 << 13)(self._goes_on)

    @classmethod
    def of_names(cls, sense: str, names: Iterable[str]) -> "Lexicon":
        distinct = list(dict.fromkeys(names))
        phrases = _plain("\n".join(distinct)).splitlines()  # all at once, as `horde do` waits for a thousand of them
        return cls(phrases, lambda place: {sense: distinct[place]})

    def _scan(self, word: str) -> list[tuple[str, int]]:
        """The phrases that begin with these letters, each with its place in the text."""
        found = []
        place = -1
        while (place := self._text.find(f", {word}", place + 1)) >= 0:
            found.append((self._text[place + 2 : self._text.index(",", place + 1)], place))
        return found

    def _search(self, phrase: str) -> Senses:
        senses: dict[str, str] = {}
        for listed, place in self._starting_with(phrase.partition(" ")[0]):
            if listed == phrase:
                senses |= self._senses_at(self._text.count("\n", 0, place))
        return senses

    def _goes_on(self, words: str) -> bool:
        opening = f"{words} "
        return any(listed.startswith(opening) for listed, _ in self._starting_with(words.partition(" ")[0]))

    @cached_property
    def phrases(self) -> dict[str, Senses]:
        """All of them, for the searches that cannot go by a phrase."""
        phrases: dict[str, Senses] = {}
        for place, listing in enumerate(self._listings):
            senses = self._senses_at(place)
            for phrase in listing.split(", "):
                phrases[phrase] = {**phrases[phrase], **senses} if phrase in phrases else senses
        return phrases

    def run_together(self, word: str) -> Senses:
        """The senses of two words that were typed as one: `firebolt`."""
        cuts = (cut for cut in range(3, len(word) - 2) if self._opens_a_phrase(word[:cut]))
        return self.first_listed(f"{word[:cut]} {stem}" for cut in cuts for stem in stems(word[cut:]))

    def phrase_at(self, tokens: Sequence[Token]) -> Found:
        """The longest phrase that the tokens begin with."""
        first = stems(tokens[0].key)
        senses, length = self.first_listed(first), 1
        beginnings = [stem for stem in first if self._opens_a_phrase(stem)]
        for count, token in enumerate(tokens[1:LONGEST_PHRASE], 2):
            if not beginnings:
                break
            if found := self.first_listed(f"{begun} {stem}" for begun in beginnings for stem in stems(token.key)):
                senses, length = found, count
            longer = list(filter(self._opens_a_phrase, (f"{begun} {token.key}" for begun in beginnings)))
            beginnings = beginnings + longer if token.key in _SKIPPED else longer
        return (Span(text_of(tokens[:length]), senses), length) if senses else (None, 0)

    def name_at(self, tokens: Sequence[Token]) -> Found:
        """The same, or one word that was dictated as two: "thunder wave", "owl bear"."""
        found = self.phrase_at(tokens)
        may_be_parted = found[1] < 2 and len(tokens) > 1 and tokens[0].kind == tokens[1].kind == "word"
        senses = self.first_listed(stems(tokens[0].key + tokens[1].key)) if may_be_parted else {}
        return (Span(text_of(tokens[:2]), senses), 2) if senses else found

    def first_listed(self, phrases: Iterable[str]) -> Senses:
        return next(filter(None, map(self.senses_of, phrases)), {})

    def has_a_word_like(self, word: str) -> bool:
        """Whether a word of some phrase has the same first three letters. It spares a thorough search."""
        return word[:3] in self._word_openings

    @cached_property
    def _word_openings(self) -> set[str]:
        return {word[:3] for phrase in self.phrases for word in phrase.split()}

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for phrase in self.phrases:
            index.setdefault(phrase[0], []).append(phrase)
        return index

    def beginning_with(self, words: Sequence[str]) -> list[Senses]:
        """The senses of each phrase whose words begin with these."""
        likely = (phrase for phrase in self._by_opening.get(words[0][:1], ()) if phrase.startswith(words[0]))
        parted = ((phrase, phrase.split()) for phrase in likely)
        return [
            self.phrases[phrase]
            for phrase, parts in parted
            if len(parts) >= len(words) and all(map(str.startswith, parts, words))
        ]


@cache
def common_words() -> Lexicon:
    headings = [heading.partition("=") for heading in vocabulary.SENSES]
    listings = [listing.replace("\n        ", " ") for listing in vocabulary.SENSES.values()]
    return Lexicon(listings, lambda place: {headings[place][0]: headings[place][2]})


def everyday_senses(word: str) -> Senses:
    """A thing stays unknown until it is seen to stand where it can only be scenery."""
    things, moves = _everyday_words()
    if not things.isdisjoint(stem for stem in stems(word) if not word.endswith("ed") or stem == word):
        return {"unknown": "", "thing": ""} | ({} if moves.isdisjoint(stems(word)) else {"move": ""})
    return {} if moves.isdisjoint(stems(word)) else {"colour": "", "move": ""}


@cache
def _everyday_words() -> tuple[set[str], set[str]]:
    from hordekeeper.language.talk import everyday  # most lines have no unknown word

    return {*everyday.THINGS.split(), *everyday.QUALITIES.split()}, set(everyday.MOVES.split())


@cache
def spell_names() -> Lexicon:
    return Lexicon.of_names("spell name", (name for edition in EDITIONS for name in bundled.spells(edition)))


def special_actions(block: StatBlock) -> list[str]:
    """The names of what a monster can do besides its plain attacks."""
    plain = {"Attack", "Multiattack", "Spellcasting", *(attack.name for attack in block.attacks)}
    features = (feature.name for feature in block.features if feature.section != "trait")
    names = dict.fromkeys([*(action.name for action in block.save_actions), *features])
    return [name for name in names if name not in plain]


def actions_in(fight: Fight) -> Lexicon:
    """The attacks and other actions of the monsters in a fight."""
    return _actions_of(tuple({one.block.name: one.block for one in fight.npcs}.values()))


@lru_cache(maxsize=8)
def _actions_of(blocks: tuple[StatBlock, ...]) -> Lexicon:
    actions = {_plain(name): {"action": name} for block in blocks for name in special_actions(block)}
    weapons = {_plain(attack.name): {"weapon": attack.name} for block in blocks for attack in block.attacks}
    senses = actions | weapons
    return Lexicon(list(senses), list(senses.values()).__getitem__)


def listed_spell(edition: Edition, name: str) -> Spell:
    """By its name in any case, from the other edition if this one lacks it."""
    name = spell_names().senses_of(_plain(name))["spell name"]
    return next(bundled.spells(each)[name] for each in (edition, *EDITIONS) if name in bundled.spells(each))


@cache
def monster_names() -> Lexicon:
    return Lexicon.of_names("monster", (name for edition in EDITIONS for name in bundled.monsters(edition)))


@lru_cache(maxsize=1)
def own_monster_names(names: tuple[str, ...]) -> Lexicon:
    return Lexicon.of_names("monster", names)
