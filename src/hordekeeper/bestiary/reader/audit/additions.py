"""Whether a trait that adds damage or a save to attacks, as Charge does, is worded plainly and held in full."""

import re
from collections.abc import Sequence

from hordekeeper.bestiary.reader.audit.exceptions import changes_to_figures, changes_to_saves
from hordekeeper.bestiary.reader.audit.figures import mentions_in
from hordekeeper.bestiary.reader.audit.spans import blanked, sentence_around, words_at
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.rules.damage import Damage

_PLAIN = re.compile(
    r"\bstraight (?:to|towards?|at) [^.]* hits\b|\bsurprises a creature and hits\b"
    r"|^once per turn, [^.]* it hits with a weapon attack if [\w ]{1,30} within 5 f[et.]+ of an ally\b"
    r"|, a hit with\b"  # as an export words it
)
_ABLE_ALLY = re.compile(r"isn't incapacitated")
_FIGURE = re.compile(r"\b(?:extra|additional|dc)\b")


def unused_in_addition(trait: str, text: str, attacks: Sequence[Attack]) -> tuple[str, ...]:
    """Nothing, if the trait adds nothing to these attacks."""
    added = {each for attack in attacks if (each := _added_to(attack, trait))}
    if not added:
        return ()
    lower = blanked(_ABLE_ALLY, text.lower())
    spans = list(changes_to_figures(lower))
    for each in added:
        spans += [mention.span for mention in mentions_in(lower, [each]) if not mention.holder]
        spans += changes_to_saves(lower, [each.rider]) if each.rider else []
    if not _PLAIN.search(lower) and (figure := _FIGURE.search(lower)):
        spans.append(sentence_around(lower, figure.start()))
    return words_at(text, spans)


def _added_to(attack: Attack, trait: str) -> Attack | None:
    """An attack that has only what the trait gives it."""
    extras = tuple(extra for extra in attack.extras if extra.source == trait)
    rider = attack.rider if attack.rider and attack.rider.source == trait else None
    return Attack(trait, 0, Damage(), rider=rider, extras=extras) if extras or rider else None
