"""A multiattack's wording cut into the routines that it offers, each put as counts: "one <a> and two <aa>"."""

import re
from functools import lru_cache

from hordekeeper.bestiary.reader.actions.marks import ATTACK, OTHER_ACTION
from hordekeeper.bestiary.reader.phrases import COUNT, sentences

_NOT_ATTACKS = r"(?:f[eo]+t|ft|hit points|hp|hands?|actions?|level|spells?(?! attack)|creatures?|targets?|heads?)\b"
COUNTED = re.compile(rf"(?<![+])(?<!\bthe )(?<!level )\b({COUNT})\b(?![-']| {_NOT_ATTACKS})")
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
_UP_TO_AN_ASIDE = re.compile(rf"(?:^|[,;])[^,;]*{_ASIDE.pattern}.*")
_BAN = re.compile(r",? (?:but |and )(?:it |he |she )?(?:can't|cannot|(?:can|may) use a bonus action)\b.*")
# "…or it makes two…", as against the "or" of "two Claw or Bite attacks".
_OPTION = re.compile(
    rf"\bor,? (?=(?:(?!with\b)[a-z'-]+ ){{0,4}}?"
    rf"(?:makes?|uses?|casts?|attacks(?= with| {COUNT})|(?<!the ){COUNT})\b(?! of\b))"
)
_OR_LIST = re.compile(rf"(?!.*, and )(?:[^,:]*?\b{COUNT} [^,:<]*<[^,:]*, ){{2,}}or .*")
_ALTERNATIVE = re.compile(r"(?:or|alternative(?:ly)?|in \w+(?: or \w+)? form|while in)\b")
_CONDITIONAL = re.compile(r"\b(?:if|when|while)\b(?! (?:it's |it is )?(?:available|able|possible)| in \w+ form)")
_OR_IF = re.compile(r",? or,? (?:if|when|while)\b.*")
_IF_AVAILABLE = re.compile(r",? \(?(?:if|when) (?:it's |it is )?(?:available|able)\)?")
# "…one Bite attack or uses Bellow, and it makes two Claw attacks": the choice is only of the first.
_OR_OTHER_ACTION = re.compile(rf" or uses (?:its )?{OTHER_ACTION}(?=, and )")
# Other ways to count: "uses Bite twice", "once with its bite", "a Bite attack".
_TIMES = re.compile(
    rf"(?:({ATTACK}|{OTHER_ACTION}|attacks)(?: attack)? )?(only )?\b(?:(once)|(twice)|(thrice)|({COUNT}) times)\b"
    r"(?(1)(?! for| per)|(?= with))"
)
_ARTICLE = re.compile(
    rf"\b(?:an?|a single|another|uses?(?: its| his| her| their)?) (?!{COUNT} )(?=(?:\w+ )?(?:{ATTACK}|attack\b))"
)
_THEN_ATTACKS = re.compile(
    rf"\b((?:and|then|or) (?:then |it |he |she )?)attacks with (?=(?:\w+ ){{0,2}}{ATTACK}(?! {COUNT}))"
)
_MONSTERS_NAME = re.compile(r"^the (?:[\w-]+ ){1,4}?(?=makes\b)")
_UNCOUNTED = re.compile(rf"(?<!\bor )(?<!\bor its )(?<!\bor with its )(?={ATTACK})")


def options_in(text: str) -> list[str]:
    """The alternative routines in a marked text. Swaps and conditional attacks are left out."""
    wordings: list[str] = []
    is_past_the_routine = False
    for said in sentences(text):
        sentence = _as_counts(_MONSTERS_NAME.sub("", said))
        limit = ONLY_ONE.search(sentence)
        if not wordings:
            wordings.append(_UP_TO_AN_ASIDE.sub("", sentence))
        elif _ASIDE.search(sentence) or (_ASIDE.search(said) and not _adds_attacks(said)):
            continue
        elif _ALTERNATIVE.match(sentence):
            wordings.append(sentence)
        elif not COUNTED.search(wordings[-1]) and not is_past_the_routine:
            wordings[-1] += f"; {sentence}"
        elif limit:
            wordings[-1] += f" {limit[0]}"
        elif _CONDITIONAL.match(sentence):
            # A weapon that need only be drawn is as good as certain.
            wordings[-1] += sentence.partition(" drawn")[2]
            is_past_the_routine = True
        elif _adds_attacks(sentence) and not is_past_the_routine:
            # What follows "then" is added to each option before it.
            wordings[-1:] = [f"{option}; {sentence}" for option in _OPTION.split(wordings[-1])]
        elif COUNTED.match(sentence) and not is_past_the_routine:
            # "It attacks twice. Once with its bite and once with its spear."
            wordings[-1] += f": {sentence}"
    options = [option for wording in wordings for option in _OPTION.split(_with_commas_as_or(wording))]
    return options[:1] + [option for option in options[1:] if not _CONDITIONAL.search(option)]


def _adds_attacks(sentence: str) -> bool:
    return bool(re.search(r"\b(?:then|also)\b", sentence)) and not _CONDITIONAL.search(sentence)


@lru_cache(maxsize=4096)
def _with_commas_as_or(wording: str) -> str:
    """In "two A, three B, or four C" each comma stands for "or"."""
    return wording.replace(", or ", ", ").replace(", ", " or ") if _OR_LIST.fullmatch(wording) else wording


@lru_cache(maxsize=4096)
def _as_counts(sentence: str) -> str:
    sentence = _OR_IF.sub("", _OR_OTHER_ACTION.sub("", _IF_AVAILABLE.sub("", sentence)))
    sentence = _BAN.sub("", _SWAP.sub("", sentence.replace("one of its", "any")))
    sentence = _ARTICLE.sub("one ", _TIMES.sub(_as_count, sentence))
    sentence = _THEN_ATTACKS.sub(r"\1one with ", sentence)
    # "It attacks with its bite, claws and tail", or "…with its bite and twice with its claws".
    first_count = COUNTED.search(sentence)
    end = first_count.start() if first_count else len(sentence)
    if "attacks with" in sentence[:end] or re.match(ATTACK, sentence):
        return _UNCOUNTED.sub("one ", sentence[:end]) + sentence[end:]
    return sentence


def _as_count(times: re.Match[str]) -> str:
    """`Bite twice` becomes `two Bite`."""
    subject, only, once, twice, thrice, count = times.groups("")
    count = count or {"once": "one", "twice": "two", "thrice": "three"}[once or twice or thrice]
    if only:
        return f"only {count} of {subject}"
    return f"{count} {subject or 'attacks'}"
