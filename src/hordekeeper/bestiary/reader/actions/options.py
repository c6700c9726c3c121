"""A multiattack's wording cut into the routines that it offers, each put as counts: "one <a> and two <aa>"."""

import re

from hordekeeper.bestiary.reader.actions.marks import ATTACK, OTHER_ACTION
from hordekeeper.bestiary.reader.phrases import COUNT, sentences

COUNTED = re.compile(rf"\b({COUNT})\b(?! ?(?:f[eo]+t|ft|hit points|hp|hands?|')(?!\w))")
ONLY_ONE = re.compile(
    r"\b(?:(?:only|no more than|up to) one(?! <)|one of which|but (?:only|no more than)"
    r"|(?:but|and) (?:it )?(?:can|may)\b(?=.* only one| only .* one\b))\b.*"
)

# "It can replace one attack with…"
_SWAP = re.compile(
    r",? (?:each of which|(?:one of which |and |or |but )?(?:it |he |she )?(?:can|may)\b[^,]*"
    r"\b(?:replaced?|in place of|substitute))\b.*"
)
_ASIDE = re.compile(r"\b(?:replace[sd]?|in place of|instead|substitutes?|can't|cannot|forgo)\b")
_BAN = re.compile(r",? (?:but |and )(?:it |he |she )?(?:can't|cannot)\b.*")
# "…or it makes two…", as against the "or" of "two Claw or Bite attacks".
_OPTION = re.compile(
    rf"\bor,? (?=if\b|(?:(?!with\b)[a-z'-]+ ){{0,4}}?"
    rf"(?:makes?|uses?|casts?|attacks(?= with| {COUNT})|{COUNT})\b(?! of\b))"
)
_OR_LIST = re.compile(rf"(?:[^,:]*?\b{COUNT} [^,:]*, ){{2,}}or .*")
_ALTERNATIVE = re.compile(r"(?:or|alternative(?:ly)?|in \w+(?: or \w+)? form|while in)\b")
_CONDITIONAL = re.compile(r"\b(?:if|when|while)\b(?! (?:it's |it is )?(?:available|able|possible)| in \w+ form)")
_IF_AVAILABLE = re.compile(r",? \(?(?:if|when) (?:it's |it is )?(?:available|able)\)?")
# "…one Bite attack or uses Bellow, and it makes two Claw attacks": the choice is only of the first.
_OR_OTHER_ACTION = re.compile(rf" or uses (?:its )?{OTHER_ACTION}(?=, and )")
# Other ways to count: "uses Bite twice", "once with its bite", "a Bite attack".
_TIMES = re.compile(
    rf"(?:({ATTACK}|attacks)(?: attack)? )?(only )?\b(?:(once)|(twice)|(thrice)|({COUNT}) times)\b"
    r"(?(1)(?! for| per)|(?= with))"
)
_ARTICLE = re.compile(rf"\b(?:an?|a single|another|uses?(?: its| his| her| their)?) (?={ATTACK}|(?:\w+ )?attack\b)")
_UNCOUNTED = re.compile(
    rf"(?:(?<=attacks with )|(?<=\band )|(?<=\band with )|(?<=^))(?:its |his |her |their )?(?={ATTACK})"
)


def options_in(text: str) -> list[str]:
    """The alternative routines in a marked text. Swaps and conditional attacks are left out."""
    wordings: list[str] = []
    for sentence in map(_as_counts, sentences(text)):
        if _ASIDE.search(sentence):
            continue
        if not wordings or _ALTERNATIVE.match(sentence):
            wordings.append(sentence)
        elif limit := ONLY_ONE.search(sentence):
            wordings[-1] += f" {limit[0]}"
        elif sentence.startswith(("if", "when", "while")):
            # A weapon that need only be drawn is as good as certain.
            wordings[-1] += sentence.partition(" drawn")[2]
        elif not COUNTED.search(wordings[-1]) or _adds_attacks(sentence):
            wordings[-1] += f"; {sentence}"
        elif COUNTED.match(sentence):  # "It attacks twice. Once with its bite and once with its spear."
            wordings[-1] += f": {sentence}"
    options = [option for wording in wordings for option in _OPTION.split(_with_commas_as_or(wording))]
    return options[:1] + [option for option in options[1:] if not _CONDITIONAL.search(option)]


def _adds_attacks(sentence: str) -> bool:
    return bool(re.search(r"\b(?:then|also)\b", sentence)) and not _CONDITIONAL.search(sentence)


def _with_commas_as_or(wording: str) -> str:
    """In "two A, three B, or four C" each comma stands for "or"."""
    return wording.replace(", or ", ", ").replace(", ", " or ") if _OR_LIST.fullmatch(wording) else wording


def _as_counts(sentence: str) -> str:
    sentence = _OR_OTHER_ACTION.sub("", _IF_AVAILABLE.sub("", sentence))
    sentence = _BAN.sub("", _SWAP.sub("", sentence.replace("one of its", "any")))
    sentence = _ARTICLE.sub("one ", _TIMES.sub(_as_count, sentence))
    if not COUNTED.search(sentence):  # "attacks with its bite and its claws"
        return _UNCOUNTED.sub("one ", sentence)
    return sentence


def _as_count(times: re.Match[str]) -> str:
    """`Bite twice` becomes `two Bite`."""
    subject, only, once, twice, thrice, count = times.groups("")
    count = count or {"once": "one", "twice": "two", "thrice": "three"}[once or twice or thrice]
    if only:
        return f"only {count} of {subject}"
    return f"{count} {subject or 'attacks'}"
