"""Dropping what the GM herself takes back or sets aside: a slip of the tongue, a swing that missed, a reason."""

from itertools import takewhile

from hordekeeper.language.talk.spans import JOINTS, Name, Number, Span, Spans, at, holds, names_in, numbers_in

_ANOTHER_BLOW = ("rest", "again", "last", "ordinal")
_TELLING = ("name", "number", "times", "not", "never")
_REMOVALS = ("take them off", "take it off", "take him off", "remove them", "remove it", "cross them off")
_UNHARMED = ("misses NAME", "missed NAME", "NAME misses", "NAME evades", "NAME evades and takes nothing",
             "NAME takes nothing", "NAME takes none", "NAME takes no damage")  # fmt: skip
_COUNTERED = ("no SPELL", "SPELL never happens", "SPELL canceled", "SPELL cancelled", "SPELL countered",
              "SPELL fizzles", "SPELL lost", "SPELL fails", "SPELL stopped", "SPELL negated", "SPELL gone",
              "SPELL doesn't go off", "SPELL doesn't happen")  # fmt: skip
_OF_A_BLOW = ("with", "article", "her", "blow", "means", "once", *_ANOTHER_BLOW)


def without_asides(spans: list[Span]) -> list[Span]:
    spans = _without_a_first_miss(spans)
    senses = {sense for span in spans for sense in span.senses}
    asides = [aside for aside, cues in _ASIDES.items() if not senses.isdisjoint(cues)]
    kept: list[Span] = []
    place = 0
    while place < len(spans):
        if length := next(filter(None, (aside(spans, place) for aside in asides)), 0):
            place += length
        else:
            kept.append(spans[place])
            place += 1
    return kept


def _without_a_first_miss(spans: list[Span]) -> list[Span]:
    """So "Ana misses the ogre with her first swing but the second hits for 9" is one hit."""
    if not (at(spans, 0).means("name") and at(spans, 1).means("miss")):
        return spans
    lead = list(
        takewhile(
            lambda span: not (span.means("hit") and span.is_present_tense) and not span.reads("second hits"), spans[2:]
        )
    )
    blow = spans[2 + len(lead) :]
    is_plain = all(span.means("name", *JOINTS, *_OF_A_BLOW) or span.reads("one") for span in lead)
    goes_on = holds(lead, *JOINTS) and len(names_in([*lead, *blow])) == 1
    is_aimed = names_in(_as_far_as_a_joint(lead, 0)) == names_in(lead)
    return [spans[0], blow[0], *names_in(lead), *blow[1:]] if blow and is_plain and goes_on and is_aimed else spans


def _slip(spans: Spans, place: int) -> int:
    """The "seven, no wait," of "for seven, no wait, nine"."""
    wrong = spans[place]
    if not isinstance(wrong, Number | Name):
        return 0
    cue = list(takewhile(lambda span: span.means("comma", "colon", "rather") or span.reads("no"), spans[place + 1 :]))
    right = at(spans, place + 1 + len(cue))
    if isinstance(wrong, Name):
        is_alike = isinstance(right, Name) and not right.is_enemy_of(wrong) and not holds(cue, "undo")
        is_alike = is_alike and any(span.reads("i mean", "or rather", "no wait", "wait no") for span in cue)
    else:
        is_alike = isinstance(right, Number) and (right.senses, right.sign) == (wrong.senses, wrong.sign)
    return 1 + len(cue) if is_alike and holds(cue, "rather") else 0


def _miss(spans: Spans, place: int) -> int:
    """The end of "hits for 13 and the other claw misses". It must be plain that another blow is meant."""
    if not spans[place].means(*JOINTS) or not holds(spans[:place], "number"):
        return 0
    rest = _as_far_as_a_joint(spans, place + 1)
    words = [span for span in rest if not span.means("article")]
    is_another = at(words, 0).means(*_ANOTHER_BLOW) or (at(words, 0).reads("one") and holds(words, "blow", "means"))
    between = all(span.means("blow", "means", "weapon", "person") or span.reads("one") for span in words[1:-1])
    return 1 + len(rest) if is_another and between and words[-1].means("miss") else 0


def _listed_miss(spans: Spans, place: int) -> int:
    """The middle of "8, miss, 6"."""
    is_listed = spans[place].means("comma") and at(spans, place - 1).means("number")
    goes_on = at(spans, place + 2).means("and") and at(spans, place + 3).means("number")
    return 2 if is_listed and at(spans, place + 1).reads("miss") and goes_on else 0


def _one_miss(spans: Spans, place: int) -> int:
    """The "one miss," of "one miss, one hit for 21"."""
    is_a_miss = spans[place].reads("one", "1") and at(spans, place + 1).means("miss")
    goes_on = at(spans, place + 2).means("and") and at(spans, place + 3).reads("one", "1")
    return 3 if is_a_miss and goes_on and at(spans, place + 4).means("hit") else 0


def _unharmed(spans: Spans, place: int) -> int:
    """The end of "hits Ana for 9 and misses Bo", or of "Ana takes 17, Bo evades". Bo must not have come up before."""
    told, rest = spans[:place], [span for span in spans[place + 1 :] if not span.means("article")]
    if not (spans[place].means(*JOINTS) and holds(told, "number") and len(names_in(rest)) == 1):
        return 0
    words = " ".join("NAME" if span.means("name") else span.text.lower() for span in rest)
    is_new = not holds(told, "party", "all") and names_in(rest)[0].one not in [name.one for name in names_in(told)]
    return len(spans) - place if is_new and words in _UNHARMED else 0


def _push(spans: Spans, place: int) -> int:
    """The end of "hits the ogre for 9 and pushes it back 10 feet". The fight has no map."""
    is_pushed = spans[place].means("and") and at(spans, place + 1).reads("pushes", "pulls", "drags", "shoves", "knocks")
    if not (is_pushed and at(spans, place + 2).means("it", "her") and holds(spans[:place], "number")):
        return 0
    way = spans[place + 3 :]
    if at(way, 0).reads("to", "toward", "towards") and at(way, 1).means("article") and at(way, 2).means("unknown"):
        return len(spans) - place if len(way) == 3 else 0
    words = way[:-2] if way[1:] and way[-1].means("distance") and way[-2].means("number") else way
    return len(spans) - place if way and all(span.reads("back", "away", "closer") for span in words) else 0


def _rider(spans: Spans, place: int) -> int:
    """The end of "mocks the ogre for 6, disadvantage on its next attack". It only repeats what the spell does."""
    rest = spans[place:]
    if not (rest[0].means("and") and holds(rest, "mode") and holds(rest, "next")):
        return 0
    has_one = any(span.text.lower().endswith(("mocks", "mockery", "guiding bolt")) for span in spans[:place])
    is_denied = any(span.senses.get("mode") == "flat" for span in rest)
    return len(rest) if has_one and not is_denied and not holds(rest, *_TELLING, "effect") else 0


def _failed_attempt(spans: Spans, place: int) -> int:
    """The end of "kicks the ogre for 9 and tries to stun it, but it saves"."""
    rest = spans[place:]
    is_an_attempt = rest[0].means("and") and at(rest, 1).means("try") and holds(spans[:place], "number")
    is_resisted = holds(rest, "effect") and holds(rest, "but") and rest[-1].means("saved")
    return len(rest) if is_an_attempt and is_resisted and not holds(rest, *_TELLING) else 0


def _reason(spans: Spans, place: int) -> int:
    """Why there is advantage, or why damage is halved. It may bring in nobody new, no number and no denial."""
    if not spans[place].means("because") or not holds(spans[max(place - 4, 0) : place], "mode", "half"):
        return 0
    reason = _as_far_as_a_joint(spans, place)
    known = {name.who for name in names_in(spans[:place])}
    is_new = any(isinstance(span, Name) and span.who not in known for span in reason)
    return 0 if is_new or holds(reason, "number", "times", "not", "never", "uncanny") else len(reason)


def _distance(spans: Spans, place: int) -> int:
    """The "30 ft" of "falls 30 ft and takes 11". The fight has no map."""
    is_a_distance = spans[place].means("number") and at(spans, place + 1).means("distance")
    is_needed = at(spans, place - 1).means("flee", "arrive", "draw back")  # one who runs 30 ft has not fled
    return 2 if is_a_distance and not is_needed and len(numbers_in(spans)) > 1 else 0


def _survival(spans: Spans, place: int) -> int:
    """The end of "Ana hits a goblin for 6, but it survives". In "6 goblins still up" it is no aside."""
    rest = spans[place:]
    is_bare = (
        rest[-1].means("survives")
        and not holds(spans, "spell name")
        and all(span.means(*JOINTS, "it", "they", "be", "article") for span in rest[:-1])
    )
    told = spans[:place]
    is_a_blow = len(numbers_in(told)) == 1 and holds(told, "hit", "take", "damage", "means")
    return len(rest) if is_bare and is_a_blow and at(told, place - 1).means("number", "damage", "type") else 0


def _which_blow(spans: Spans, place: int) -> int:
    """The end of "hits the mage for 10 with her second shot"."""
    if not (spans[place].means("with") and at(spans, place + 1).means("article", "her")):
        return 0
    phrase = _as_far_as_a_joint(spans, place)
    is_one = at(phrase, 2).means("ordinal") and all(span.means("blow", "means", "weapon") for span in phrase[3:])
    return len(phrase) if is_one else 0


def _shape(spans: Spans, place: int) -> int:
    """The end of "wild shapes into a bear", which brings no bear into the fight."""
    later = _as_far_as_a_joint(spans, place) if at(spans, place - 1).means("wild shape") else []
    phrase = list(takewhile(lambda span: not span.means("number"), later))
    return len(phrase) if all(span.means("to", "article", "monster", "unknown") for span in phrase) else 0


def _fall(spans: Spans, place: int) -> int:
    """In "Ana falls 30 ft and takes 11" and "Ana falls and takes 11", she does not drop to 0 hit points."""
    is_a_drop = spans[place].reads("fall down", "falls down", "fell down", "falling down", "goes off", "goes over")
    if is_a_drop and at(spans, place + 1).means("article") and not at(spans, place + 2).means(*_TELLING):
        return 3 if holds(spans, "damage", "take", "type") else 0
    if not spans[place].reads("fall", "falls", "fell", "drops"):
        return 0
    if _is_from_a_height(spans[place + 1 :]):
        return 1
    height = _distance(spans, place + 1) if spans[place + 1 :] else 0
    joints = len(list(takewhile(lambda span: span.means("and"), spans[place + 1 + height :])))
    is_hurt = at(spans, place + 1 + height + joints).means("take")
    return 1 + height + (joints if is_hurt else 0) if height or is_hurt else 0


def _is_from_a_height(later: Spans) -> bool:
    """Whether they go on as "off the roof, 11 damage" does."""
    is_a_place = at(later, 0).reads("off", "from", "into", "down", "through") and at(later, 1).means("article")
    return is_a_place and at(later, 2).means("unknown", "means") and holds(later, "damage", "take", "type")


def _who_is_next(spans: Spans, place: int) -> int:
    """The end of "Ana is done, who's up?", which passing the turn answers."""
    question = [span for span in spans[place + 1 :] if not span.reads("?")]
    is_asked = len(question) == 2 and question[0].reads("who's", "whos", "who is") and question[1].reads("up", "next")
    return len(spans) - place if is_asked and spans[place].means(*JOINTS) and at(spans, place - 1).means("done") else 0


def _removal(spans: Spans, place: int) -> int:
    """The end of "3 orcs die, take them off"."""
    rest = [span.text.lower() for span in spans[place + 1 :]]
    is_told = spans[place].means(*JOINTS) and holds(spans[:place], "kill", "down", "flee")
    return 1 + len(rest) if is_told and " ".join(rest) in _REMOVALS else 0


def _countered(spans: Spans, place: int) -> int:
    """The end of "Ana casts counterspell, so the fireball never happens"."""
    is_countered = any(span.is_spell("Counterspell") for span in spans[:place])
    rest = [span for span in spans[place + 1 :] if not span.means("article", "filler", "be")]
    words = " ".join("SPELL" if span.means("spell name", "spell") else span.text.lower() for span in rest)
    is_apart = spans[place].means(*JOINTS) or spans[place].reads("so")
    return len(spans) - place if is_countered and is_apart and words in _COUNTERED else 0


_ASIDES = {
    _slip: ("rather",),
    _miss: ("miss",),
    _one_miss: ("miss",),
    _listed_miss: ("miss",),
    _failed_attempt: ("try",),
    _unharmed: ("perhaps", "never", "not"),
    _rider: ("mode",),
    _reason: ("because",),
    _push: ("it", "her"),
    _fall: ("down", "thing", "means", "blunder"),
    _distance: ("distance",),
    _survival: ("survives",),
    _which_blow: ("ordinal",),
    _shape: ("wild shape",),
    _who_is_next: ("done",),
    _removal: ("kill", "down", "flee"),
    _countered: ("spell name",),
}
"""Each gives the length of the aside at a place, or 0. It is tried only on lines that hold one of its senses."""


def _as_far_as_a_joint(spans: Spans, start: int) -> list[Span]:
    return list(takewhile(lambda span: not span.means(*JOINTS), spans[start:]))
