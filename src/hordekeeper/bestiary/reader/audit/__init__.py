"""The words of an action that its figures do not answer for.

The reader makes the best of any wording. The audit searches the text afresh and accepts only plain wordings, so
whatever the reader misses or guesses at is pointed out.
"""

from collections.abc import Sequence

from hordekeeper.bestiary.reader.audit.aims import unclear_aim, unclear_heading
from hordekeeper.bestiary.reader.audit.effects import unclear_effects
from hordekeeper.bestiary.reader.audit.endings import unclear_endings
from hordekeeper.bestiary.reader.audit.exceptions import changes_to_attack, changes_to_figures, changes_to_saves
from hordekeeper.bestiary.reader.audit.figures import mentions_in, saves_of
from hordekeeper.bestiary.reader.audit.spans import words_at
from hordekeeper.bestiary.statblock import Attack, SaveAction

_HEAD = 4_000  # the characters that are searched for exceptions, which keeps the cost of a huge text down


def unused_in(text: str, figures: Sequence[Attack | SaveAction]) -> tuple[str, ...]:
    """In the text's own words and order, each once. The figures are one attack, or the action's saves."""
    lower = text.lower()
    mentions = mentions_in(lower, figures)
    head = lower[:_HEAD]
    spans = [mention.span for mention in mentions if not mention.holder]
    if figures:
        spans += unclear_effects(lower, mentions)
        spans += unclear_endings(head, mentions)
        spans += changes_to_figures(head)
    if saves := saves_of(figures):
        spans += changes_to_saves(head, saves)
    for figure in figures:
        if isinstance(figure, Attack):
            spans += unclear_heading(lower, figure)
            spans += changes_to_attack(head, figure)
        else:
            spans += unclear_aim(lower, figure, mentions)
    return words_at(text, spans) if spans else ()
