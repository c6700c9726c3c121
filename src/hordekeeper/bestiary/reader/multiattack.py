"""A multiattack's routine. Where it offers a choice, the hardest-hitting melee option is taken."""

import re
from collections import Counter

from hordekeeper.bestiary.reader.marks import MARK, attacks_in, marked
from hordekeeper.bestiary.reader.phrases import COUNT, count_of, sentences
from hordekeeper.bestiary.statblock import Attack, best_attack
from hordekeeper.rules import limits
from hordekeeper.rules.dice import Dice

Routine = Counter[Attack]

# "It can replace one attack with…"
_SWAP = re.compile(r",? (?:each of which|(?:one of which |and |or )?(?:it )?can\b[^,]*\b(?:replaced?|in place of))\b.*")
_ASIDE = re.compile(r"\b(?:replaces?|in place of|instead|substitutes?|can't|cannot|forgo)\b")
# "…or it makes two…", as against the "or" of "two Claw or Bite attacks".
_OPTION = re.compile(rf"\bor,? (?=(?:[a-z]+ ){{0,3}}(?:makes?|uses?|attacks)\b|{COUNT}\b)")
_OR_LIST = re.compile(r"(?!.*(?: and |:))[^,]*, [^,]*,.* or .*")
_INSTEAD = re.compile(r"instead, it makes ([^.]*)")
_ALTERNATIVE = re.compile(r"(?:or|alternatively|in \w+(?: or \w+)? form|while in)\b")
# Other ways to count: "uses Bite twice", "once with its bite", "a Bite attack", "1d4 Bite attacks".
_TIMES = re.compile(
    rf"(?:({MARK}|attacks)(?: attack)? )?\b(?:(once)|(twice)|({COUNT}) times)\b(?(1)(?! for| per)|(?= with))"
)
_ARTICLE = re.compile(rf"\b(?:an?|a single|uses(?: its| his| her| their)?) (?={MARK})")
_ROLLED = re.compile(r"\b[0-9]d[0-9]{1,2}(?: ?\+ ?[0-9]{1,2})?(?= <| attacks)")
_COUNTED = re.compile(rf"\b({COUNT})\b")
# "…and uses Tentacle Slam", which names no Tentacle attack.
_OTHER_ACTION = re.compile(r"\b(?:and|then|or),? (?:\w+ )?(?:uses?|can|casts?)\b.*")
_ONLY_ONE = re.compile(r"\b(?:(?:only|no more than) one|one of which)\b.*")
# What follows a count that leaves the choice free: "melee attacks", "attacks with a weapon".
_FREE = re.compile(
    r" (?:(?:melee|ranged|weapon|spell|other|more|additional|or) )*attacks?\b(?! with)"
    r"| (?:\w+ )?attacks? with (?:a|its|any) (?:melee |ranged )?weapons?"
)


def read_multiattack(text: str, attacks: list[Attack], doubts: list[str]) -> tuple[tuple[str, int], ...]:
    text = marked(text.replace("\n", " "), attacks)
    if rolled := _ROLLED.search(text):
        average = Dice.parse(rolled[0]).average
        doubts.append(f"{rolled[0]} attacks are taken as {average}")
        text = text.replace(rolled[0], str(average))
    read = [_routine(option, attacks) for option in _options(text)]
    routine = max((routine for routine, _ in read if routine), key=_worth, default=None)
    if not routine:
        doubts.append("its routine could not be read, so the monster attacks once")
        return ()
    if any(unread for _, unread in read):
        doubts.append("it counts an attack that the stat block does not have, which is left out")
    limits.ATTACKS.check(routine.total())
    return tuple((attack.name, count) for attack, count in routine.items())


def read_alternatives(text: str, attacks: list[Attack], routine: dict[str, int]) -> tuple[tuple[str, int], ...]:
    """How often each attack can be made when it is the only one used, where the routine does not say."""
    text = marked(text.replace("\n", " "), attacks)
    alone: Routine = Counter()
    for option in [*_options(text), *_INSTEAD.findall(text)]:
        pieces = _COUNTED.split(option)[1:]
        if len(pieces) != 2 or "different" in option:
            continue
        barred = "ranged" if pieces[1].startswith(" melee") else "melee" if pieces[1].startswith(" ranged") else None
        free = [attack for attack in attacks if attack.reach != barred and _FREE.match(pieces[1])]
        named = attacks_in(_OTHER_ACTION.sub("", pieces[1]), attacks)
        alone |= Counter(dict.fromkeys(named or free, min(count_of(pieces[0]), limits.ATTACKS.most)))
    return tuple((attack.name, alone[attack]) for attack in attacks if alone[attack] > routine.get(attack.name, 1))


def _options(text: str) -> list[str]:
    """The alternative routines. Swaps and conditional attacks are left out."""
    wordings: list[str] = []
    for sentence in sentences(text):
        sentence = _ARTICLE.sub("one ", _TIMES.sub(_as_count, _SWAP.sub("", sentence.replace("one of its", "any"))))
        if "attacks with" in sentence and not _COUNTED.search(sentence):  # "attacks with its bite and its claws"
            sentence = re.sub(MARK, r"one \g<0>", sentence)
        if _ASIDE.search(sentence):
            continue
        if not wordings or _ALTERNATIVE.match(sentence):
            wordings.append(sentence)
        elif sentence.startswith(("if", "when", "while")):
            # Of conditions, only a limit on the attacks counts, and a weapon that need only be drawn.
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
        if named := attacks_in(_OTHER_ACTION.sub("", words), attacks):
            routine[best_attack(named)] += count
        elif total or not _FREE.match(words):
            unread = unread or "attack" in words or words.startswith((" with its", " with a"))
        elif routine or len(pieces) == 2 or "and" in words.split():
            ranged = [each for each in attacks if each.reach != "melee" and words.startswith(" ranged")]
            limited = attacks_in(only_one[0], attacks) if only_one else []
            routine += _free_choice(count, ranged or attacks, attacks if different else limited)
        else:
            total = count  # "three attacks: one with…" counts them twice
    if total and not routine and attacks:
        routine[best_attack(attacks)] = total
    return +routine, unread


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
