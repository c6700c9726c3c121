"""A multiattack's routine. Where it offers a choice, the hardest-hitting melee option is taken."""

import re
from collections import Counter

from hordekeeper.bestiary.reader.attacks import best_attack
from hordekeeper.bestiary.reader.phrases import COUNT, count_of, sentences
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.rules import limits
from hordekeeper.rules.dice import Dice

Routine = Counter[Attack]

# Attack names are first replaced by marks such as `<a>`, so that "Two-Handed Axe" holds no count.
_MARK = re.compile(r"<(a+)>")
_WORD = re.compile(r"[^\W_]+|.", re.DOTALL)
_SWAP = re.compile(r",? (?:each of which|(?:one of which |and |or )?(?:it )?can\b[^,]*\b(?:replaced?|in place of))\b.*")
_ASIDE = re.compile(r"\b(?:replaces?|in place of|instead|substitutes?|can't|cannot|forgo)\b")
_OPTION = re.compile(rf"\bor,? (?=(?:[a-z]+ ){{0,3}}(?:makes?|uses?|attacks)\b|{COUNT}\b)")
_OR_LIST = re.compile(r"(?!.*(?: and |:))[^,]*, [^,]*,.* or .*")
_ALTERNATIVE = re.compile(r"(?:or|alternatively|in \w+(?: or \w+)? form|while in)\b")
_TIMES = re.compile(
    rf"(?:(<a+>|attacks)(?: attack)? )?\b(?:(once)|(twice)|({COUNT}) times)\b(?(1)(?! for| per)|(?= with))"
)
_ARTICLE = re.compile(r"\b(?:an?|a single|uses(?: its| his| her| their)?) (?=<a+>)")
_OTHER_ACTION = re.compile(r"\b(?:and|then|or),? (?:\w+ )?(?:uses?|can|casts?)\b.*")
_ROLLED = re.compile(r"\b[0-9]d[0-9]{1,2}(?: ?\+ ?[0-9]{1,2})?(?= <| attacks)")
_ONLY_ONE = re.compile(r"\b(?:(?:only|no more than) one|one of which)\b.*")
_COUNTED = re.compile(rf"\b({COUNT})\b")
_UNNAMED = re.compile(r" (?:(?:melee|ranged|weapon|spell|other|more|additional|or) )*attacks?\b(?! with)")
_WITH_WEAPON = re.compile(r" (?:\w+ )?attacks? with (?:a|its|any) (?:melee |ranged )?weapons?")


def read_multiattack(text: str, attacks: list[Attack], doubts: list[str]) -> tuple[tuple[str, int], ...]:
    marked = _mark(text.lower().replace("\n", " "), attacks)
    if rolled := _ROLLED.search(marked):
        average = Dice.parse(rolled[0]).average
        doubts.append(f"{rolled[0]} attacks are taken as {average}")
        marked = marked.replace(rolled[0], str(average))
    read = [_routine(option, attacks) for option in _options(marked)]
    routine = max((routine for routine, _ in read if routine), key=_worth, default=None)
    if not routine:
        doubts.append("its routine could not be read, so the monster attacks once")
        return ()
    if any(unread for _, unread in read):
        doubts.append("it counts an attack that the stat block does not have, which is left out")
    limits.ATTACKS.check(routine.total())
    return tuple((attack.name, count) for attack, count in routine.items())


def _stem(word: str) -> str:
    """The same for singular and plural: claw and claws, hoof and hooves, slash and slashes."""
    return word.removesuffix("s").removesuffix("e").removesuffix("s").replace("v", "f")


def _mark(text: str, attacks: list[Attack]) -> str:
    names = [tuple(map(_stem, _WORD.findall(attack.name.lower()))) for attack in attacks]
    # "Its tail" may stand for Tail Spike, and "its sword" for Flame Sword, but a whole name comes first.
    marks: dict[tuple[str, ...], int]
    marks = {(name[end],): place for end in (0, -1) for place, name in enumerate(names) if len(name[end]) > 1}
    marks = {name: place for name, place in marks.items() if not _is_grammar(name[0])}
    marks |= {name: place for place, name in enumerate(names) if name != ("attack",)}
    lengths = sorted({len(name) for name in marks}, reverse=True)
    firsts = {name[0] for name in marks}
    words = _WORD.findall(text.replace("<", " "))
    stems, marked, at = tuple(map(_stem, words)), [], 0
    while at < len(words):
        length = stems[at] in firsts and next((n for n in lengths if stems[at : at + n] in marks), 0)
        marked.append(f"<{'a' * (marks[stems[at : at + length]] + 1)}>" if length else words[at])
        at += length or 1
    return "".join(marked)


def _is_grammar(stem: str) -> bool:
    return stem in ("attack", "mele", "ranged", "weapon", "spell", "the", "one", "two", "of", "it", "an")


def _options(text: str) -> list[str]:
    """The alternative routines. Swaps and conditional attacks are left out."""
    wordings: list[str] = []
    for sentence in sentences(text):
        sentence = _ARTICLE.sub("one ", _TIMES.sub(_as_count, _SWAP.sub("", sentence.replace("one of its", "any"))))
        if not _COUNTED.search(sentence):  # "attacks with its bite and its claws"
            sentence = _MARK.sub(r"one \g<0>", sentence) if "attacks with" in sentence else sentence
        if _ASIDE.search(sentence):
            continue
        if not wordings or _ALTERNATIVE.match(sentence):
            wordings.append(sentence)
        elif sentence.startswith(("if", "when", "while")):
            wordings[-1] += limit[0] if (limit := _ONLY_ONE.search(sentence)) else sentence.partition(" drawn")[2]
        elif re.search(r"\b(?:then|also)\b", sentence) or not _COUNTED.search(wordings[-1]):
            wordings[-1] += f"; {sentence}"
    # In "two A, three B, or four C" each comma stands for "or".
    listed = (each.replace(", ", " or ") if _OR_LIST.fullmatch(each) else each for each in wordings)
    options = [option for wording in listed for option in _OPTION.split(wording)]
    return options[:1] + [option for option in options[1:] if not re.search(r"\bif\b", option)]


def _as_count(times: re.Match[str]) -> str:
    """`Bite twice` becomes `two Bite`."""
    return f"{'one' if times[2] else times[4] or 'two'} {times[1] or 'attacks'}"


def _routine(option: str, attacks: list[Attack]) -> tuple[Routine, bool]:
    """One option's attacks, and whether it counts any that are unknown."""
    if only_one := _ONLY_ONE.search(option):
        option = option[: only_one.start()]
    if different := "different" in option:
        option = option.partition("each")[0]
    pieces = _COUNTED.split(option)[1:]
    routine, total, unread = Routine(), 0, False
    for count, words in zip(map(count_of, pieces[::2]), pieces[1::2], strict=True):
        if named := _named(_OTHER_ACTION.sub("", words), attacks):
            routine[best_attack(named)] += count
        elif total or not (_UNNAMED.match(words) or _WITH_WEAPON.match(words)):
            unread = unread or "attack" in words or words.startswith((" with its", " with a"))
        elif routine or len(pieces) == 2 or "and" in words.split():
            ranged = [each for each in attacks if each.reach != "melee" and words.startswith(" ranged")]
            limited = _named(only_one[0], attacks) if only_one else []
            routine += _free_choice(count, ranged or attacks, attacks if different else limited)
        else:
            total = count  # "three attacks: one with…" counts them twice
    if total and not routine and attacks:
        routine[best_attack(attacks)] = total
    return +routine, unread


def _named(words: str, attacks: list[Attack]) -> list[Attack]:
    return [attacks[len(mark) - 1] for mark in _MARK.findall(words)]


def _free_choice(count: int, attacks: list[Attack], once_only: list[Attack]) -> Routine:
    routine, left = Routine(), list(attacks)
    while left and routine.total() < count:
        attack = best_attack(left)
        routine[attack] = 1 if attack in once_only else count - routine.total()
        left.remove(attack)
    return routine


def _worth(routine: Routine) -> tuple[bool, int]:
    melee = all(attack.reach != "ranged" for attack in routine)
    return melee, sum(attack.average * count for attack, count in routine.items())
