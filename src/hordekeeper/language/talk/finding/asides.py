"""Dropping what the GM herself takes back or sets aside: a slip of the tongue, a swing that missed, a reason."""

from itertools import takewhile

from hordekeeper.language.talk.spans import Name, Number, Span, Spans, at, holds, names_in, numbers_in

_JOINTS = ("and", "but", "stop")
_ANOTHER_BLOW = ("rest", "again", "last", "ordinal")


def without_asides(spans: list[Span]) -> list[Span]:
    if not holds(spans, "rather", "miss", "because", "distance", "survives"):
        return spans
    kept: list[Span] = []
    place = 0
    while place < len(spans):
        if length := next(filter(None, (aside(spans, place) for aside in _ASIDES)), 0):
            place += length
        else:
            kept.append(spans[place])
            place += 1
    return kept


def _slip(spans: Spans, place: int) -> int:
    """The "seven, no wait," of "for seven, no wait, nine"."""
    wrong = spans[place]
    if not isinstance(wrong, Number):
        return 0
    cue = list(takewhile(lambda span: span.means("comma", "colon", "rather") or span.reads("no"), spans[place + 1 :]))
    right = at(spans, place + 1 + len(cue))
    is_alike = isinstance(right, Number) and (right.senses, right.sign) == (wrong.senses, wrong.sign)
    return 1 + len(cue) if is_alike and holds(cue, "rather") else 0


def _miss(spans: Spans, place: int) -> int:
    """The end of "hits for 13 and the other claw misses". It must be plain that another blow is meant."""
    if not spans[place].means(*_JOINTS) or not holds(spans[:place], "number"):
        return 0
    rest = _as_far_as_a_joint(spans, place + 1)
    words = [span for span in rest if not span.means("article")]
    is_another = at(words, 0).means(*_ANOTHER_BLOW) or (at(words, 0).reads("one") and holds(words, "blow", "means"))
    between = all(span.means("blow", "means", "weapon", "person") or span.reads("one") for span in words[1:-1])
    return 1 + len(rest) if is_another and between and words[-1].means("miss") else 0


def _reason(spans: Spans, place: int) -> int:
    """Why there is advantage, or why damage is halved. It may bring in nobody new, no number and no denial."""
    if not spans[place].means("because") or not holds(spans[max(place - 4, 0) : place], "mode", "half"):
        return 0
    reason = _as_far_as_a_joint(spans, place)
    known = {name.who for name in names_in(spans[:place])}
    is_new = any(isinstance(span, Name) and span.who not in known for span in reason)
    return 0 if is_new or holds(reason, "number", "not", "never", "uncanny") else len(reason)


def _distance(spans: Spans, place: int) -> int:
    """The "30 ft" of "falls 30 ft and takes 11". The fight has no map."""
    is_a_distance = spans[place].means("number") and at(spans, place + 1).means("distance")
    return 2 if is_a_distance and len(numbers_in(spans)) > 1 else 0


def _survival(spans: Spans, place: int) -> int:
    """The end of "Ana hits a goblin for 6, but it survives". In "6 goblins still up" it is no aside."""
    rest = spans[place:]
    is_bare = rest[-1].means("survives") and all(span.means(*_JOINTS, "it", "they", "be") for span in rest[:-1])
    told = spans[:place]
    is_a_blow = len(numbers_in(told)) == 1 and holds(told, "hit", "take", "damage", "means")
    return len(rest) if is_bare and is_a_blow and at(told, place - 1).means("number", "damage", "type") else 0


_ASIDES = (_slip, _miss, _reason, _distance, _survival)


def _as_far_as_a_joint(spans: Spans, start: int) -> list[Span]:
    return list(takewhile(lambda span: not span.means(*_JOINTS), spans[start:]))
