"""Numbers and marks, as spans."""

from collections.abc import Sequence

from hordekeeper.language.talk.finding.lexicon import common_words
from hordekeeper.language.talk.finding.tokens import Token, ordinal, text_of, whole_number
from hordekeeper.language.talk.spans import Found, Number, Span, word

_MOST_HUNDREDS = 4
_DICE = (4, 6, 8, 10, 12, 20, 100)


def mark_at(tokens: Sequence[Token]) -> Found:
    """A sign belongs to the figure that it touches, and `-` before a word takes that effect away."""
    mark = tokens[0]
    touches = len(tokens) > 1 and tokens[1].start == mark.end
    if mark.text == "#" and touches and tokens[1].kind == "number":
        return Number(f"#{tokens[1].text}", {"ordinal": ""}, tokens[1].key), 2
    if mark.text in "+-" and touches:
        if tokens[1].kind in ("number", "dice"):
            senses = {"number": "", "gain": ""} if mark.text == "+" else {"number": ""}
            return Number(mark.text + tokens[1].text, senses, tokens[1].key, mark.text), 2
        return word(mark.text, "end" if mark.text == "-" else "plus"), 1
    if mark.text == ",":
        return word(",", "and", "comma"), 1
    return Span(mark.text, common_words().senses_of(mark.text) or {"stray": ""}), 1


def number_at(tokens: Sequence[Token]) -> Found:
    first = tokens[0]
    if first.kind == "dice":
        return Number(first.text, {"number": ""}, first.key), 1
    if (dice := _spoken_dice(tokens))[0]:
        return dice
    if first.kind == "fraction":
        return Number(first.text, {"fraction": ""}, first.key), 1
    if (place := ordinal(first)) is not None:
        length = 2 if len(tokens) > 1 and tokens[1].key == "one" else 1  # "the second one"
        return Number(text_of(tokens[:length]), {"ordinal": ""}, str(place)), length
    if first.key == "number" and (found := whole_number(tokens[1:]))[1]:  # "number 2 saves"
        return Number(text_of(tokens[: 1 + found[1]]), {"ordinal": ""}, str(found[0])), 1 + found[1]
    if first.key == "x" and len(tokens) > 1 and tokens[1].kind == "number":
        return Number(f"x{tokens[1].text}", {"times": ""}, tokens[1].key), 2
    value, length = whole_number(tokens)
    if length == 1 and first.kind == "word" and (hundreds := _in_hundreds(value, tokens))[0]:
        return hundreds
    if 0 < length < len(tokens) and tokens[length].key == "x" and tokens[length].start == first.end:
        return Number(f"{first.text}x", {"times": ""}, str(value)), length + 1
    if 0 < length < len(tokens) and tokens[length].key == "r" and tokens[length].start == first.end:
        return Number(f"{first.text}r", {"duration": "rounds"}, str(value)), length + 1
    return (Number(text_of(tokens[:length]), {"number": ""}, str(value)), length) if length else (None, 0)


def _in_hundreds(hundreds: int, tokens: Sequence[Token]) -> Found:
    """As in "one oh five". "One twenty" may also be two numbers."""
    start = 2 if tokens[1:] and tokens[1].key == "oh" else 1
    rest, length = whole_number(tokens[start:])
    is_spoken = length and tokens[start].kind == "word" and 0 < hundreds <= _MOST_HUNDREDS
    if not is_spoken or rest not in (range(1, 10) if start == 2 else range(10, 100)):
        return None, 0
    number = Number(text_of(tokens[: start + length]), {"number": ""}, str(100 * hundreds + rest))
    return number if start == 2 else number.in_doubt(), start + length


def _spoken_dice(tokens: Sequence[Token]) -> Found:
    """As in "two d six plus three"."""
    if not any(token.key == "d" for token in tokens[:3]):
        return None, 0
    count, start = whole_number(tokens)
    sides, length = whole_number(tokens[start + 1 :])
    if not length or tokens[start].key != "d" or sides not in _DICE or not (count or tokens[1].kind == "word"):
        return None, 0
    end = start + 1 + length
    bonus, length = whole_number(tokens[end + 1 :])
    is_added = length and tokens[end].key in ("plus", "+") and not _spoken_dice(tokens[end + 1 :])[0]
    figure = f"{count or 1}d{sides}+{bonus}" if is_added else f"{count or 1}d{sides}"
    end += 1 + length if is_added else 0
    return Number(text_of(tokens[:end]), {"number": ""}, figure), end
