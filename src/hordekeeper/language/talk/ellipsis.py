"""Supplying what a clause leaves to be understood from the one before: its subject, its verb, or whom "it" means."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from hordekeeper.language.talk.spans import (
    Name,
    Number,
    Span,
    Spans,
    at,
    ends_with_a_type,
    holds,
    names_in,
    numbers_in,
    trimmed,
    word,
)

_PRONOUNS = ("they", "it", "her")
_BEFORE_A_SUBJECT = ("and", "but", "stop", "by", "of", "all", "each", "except", "scenery")
_NO_VERB = ("name", "number", "for", "to", "again", "damage", "hp", "mode", "with", "of", "each", "plus", "colon", "by")
"""All that "and Mira for 5" or "again for 12" may hold."""
_NOT_DAMAGE = ("heal", "temp", "init", "figure", "set", "get", "kill", "flee", "arrive", "death save")
_VERBS = ("hit", "deal", "attack", "shoot", "cast", "use", "heal", "take", "begin", "slay", "get")
_NO_VERB_THOUGH_IN_S = ("name", "number", "init", "they")
_UNSURE = word("", "colon", "unsure")
"""A clause that holds this is offered, and not carried out."""
_STATES = ("left", "set", "to", "down", "up", "heal", "effect", "kill", "number", "plus", "be")
"""A clause that opens so, with no verb of its own, tells of the target: "hits the ogre for 9, down to 50"."""


def made_whole(spans: Spans, previous: Spans) -> Iterator[Spans]:
    """The ways to read a clause, the likeliest first."""
    has_antecedent = holds(previous, "name")
    if at(spans, 0).reads("it", "that") and at(spans, 1).means("slay") and holds(spans, "name"):  # "it kills 4 orcs"
        yield spans[1:]
        return
    spans = _without_inner_pronouns(spans, keep_first=has_antecedent)
    if holds(spans, "same") and len(amounts := numbers_in(previous)) == 1:  # "... drops by the same amount"
        spans = [replace(amounts[0], type="") if span.means("same") else span for span in spans]
    if _may_belong_to(previous, spans):
        spans = [*spans, _UNSURE]
    if not spans or not has_antecedent:
        yield spans
    elif _only_sums_up(spans, previous):
        return
    elif spans[0].means("rest") and not holds(spans, "name") and holds(spans, "kill", "flee", "down"):
        yield [spans[0], *(replace(name) for name in names_in(previous) if name.horde), *spans[1:]]  # "the rest flee"
    elif spans[0].means("likewise"):
        yield from filter(None, [_likewise(spans[1:], previous)])
    elif _is_a_fragment(spans, previous):
        yield from filter(None, [_gapped(spans, previous)])
    elif _may_be_more_initiative(spans, previous):
        yield [*spans, _UNSURE]
    else:
        yield from _with_a_subject(spans, previous)


def _may_belong_to(previous: Spans, spans: Spans) -> bool:
    """Whether the clause before leaves a doubt about this one."""
    first = at(spans, 0)
    if first.means("half"):  # that clause may have changed how many half of them are
        return any(name.horde and name.one in [one.one for one in names_in(previous)] for name in names_in(spans))
    if isinstance(first, Number) and not holds(spans, "name") and _may_be_no_more_of_it(spans, previous):
        return True
    if first.means("rest", "again") and any(name.who[1:] or name.unclear for name in names_in(spans)):
        return not holds(spans, "arrive")  # "the other ogres" are not all of them
    if holds(previous, "monster", "again") and holds(previous, "arrive") and not holds(spans, "name", "monster"):
        return holds(spans, "number", "effect")  # it is said of the newcomers alone
    if first.reads("who"):  # "the ogre takes 9 from Ana, who rages"
        return holds(previous, "by")
    if first.means("name") and at(spans, 1).means("for"):  # "Ana is stunned for 3 rounds, Bo for 2"
        return holds(previous, "effect") and not holds(previous, "hit")
    if holds(spans, "gain") and not holds(spans, "name"):  # "... with advantage and +4"
        return holds(previous, "attack", "weapon", "mode")
    return ends_with_a_type(spans) and holds(previous, "number")


def _may_be_no_more_of_it(spans: Spans, previous: Spans) -> bool:
    """Whether a bare number may be a count ("one dies"), for later ("5 next turn") or for another ("5 and 8")."""
    are_several = len(names_in(previous)) > 2 or any(name.who[1:] for name in names_in(previous))
    is_more_healing = holds(previous, "heal") and not holds(spans, "temp", "again")
    return holds(spans, "next") or is_more_healing or (are_several and len(spans) == 1)


def _only_sums_up(spans: Spans, previous: Spans) -> bool:
    """Neither "20 in all" nor the end of "15 orcs flee, still alive" is a happening."""
    is_a_remark = holds(spans, "left") and all(span.means("left", "be", *_PRONOUNS) for span in spans)
    return (is_a_remark and holds(previous, "number")) or (holds(spans, "total") and not holds(spans, "name"))


def _may_be_more_initiative(spans: Spans, previous: Spans) -> bool:
    """As in "..., and the orcs are down on 2"."""
    is_bare = all(span.means(*_NO_VERB, "be", "colour") for span in spans)
    return is_bare and holds(previous, "init") and holds(spans, "to")


def _without_inner_pronouns(spans: Spans, *, keep_first: bool) -> Spans:
    """Drop those that point within the clause: "heals Bo and he gets 12 back". "Heals him" keeps its `him`."""
    kept: list[Span] = []
    mentions = 0
    for place, span in enumerate(spans):
        if span.means("name", "spell name"):
            mentions += 1
        elif span.means(*_PRONOUNS) and (mentions or (not keep_first and holds(spans, "name"))):
            is_subject = not place or span.means("they") or spans[place - 1].means(*_BEFORE_A_SUBJECT)
            ends_a_list = span is spans[-1] and spans[place - 1].reads("and")  # "Ana, Bo and him"
            # As in "casts haste on her".
            is_aimed_at = keep_first and spans[place - 1].reads("on") and len(names_in(spans)) == 1
            if (is_subject or mentions > 1) and not (ends_a_list or is_aimed_at):
                continue
        kept.append(span)
    return kept


def _is_a_fragment(spans: Spans, previous: Spans) -> bool:
    """Whether it takes its verb from the clause before. Alone, "Mira 5" would be damage, even after healing."""
    names, numbers = names_in(spans), numbers_in(spans)
    if not all(span.means(*_NO_VERB) for span in spans) or any(number.sign for number in numbers):
        return False
    if numbers and not holds(previous, "number"):
        is_of_a_foe = all(not name.one.ally for name in names_in(previous)) and numbers[0].type  # "reveal mage, 9 fire"
        return not names and not spans[0].means("to") and not is_of_a_foe
    if any(at(spans, spans.index(number) - 1).means("to") for number in numbers):  # "at 47"
        return holds(previous, "init") and not holds(spans, "hp")
    is_damage = holds(spans, "damage") or any(number.type for number in numbers)
    if is_damage and holds(previous, *_NOT_DAMAGE):
        return False
    says_enough = is_damage or holds(spans, "hp") or (holds(spans, "again") and not holds(spans, "for", "to"))
    return not (names and says_enough and not holds(spans, "for")) and len(names) <= 1


def _gapped(fragment: Spans, previous: Spans) -> Spans | None:
    """The clause before, with the fragment's name in place of one on its side, and its numbers in place of those."""
    names, numbers, known = names_in(fragment), numbers_in(fragment), names_in(previous)
    earlier = [number for number in numbers_in(previous) if number.means("number")]
    if len(numbers) > 1 or (numbers and not earlier) or holds(previous, "saved", "failed"):
        return None
    swaps: dict[Span, list[Span]] = {}
    if names:
        alike = [name for name in known if name.one.ally == names[0].one.ally]
        if not alike and len(known) > 1:
            return None
        replaced = (alike or known)[-1]
        if alike[1:] and holds(previous, "spell name"):
            return None
        if not numbers and (holds(previous, "monster") or (replaced is known[0] and len(known) > 1)):
            return None  # a bare "and Cy" joins those to whom it was done
        is_subject = all(span.means("number", "of", "again", "all") for span in previous[: previous.index(replaced)])
        if is_subject and len(earlier) == 1 and previous[0] is earlier[0] and holds(fragment, "to"):
            return None  # "5 orcs flee, 9 on the ogre"
        swaps[replaced] = [names[0]] if alike or numbers else [names[0], _UNSURE]  # `ogre -18, Bo`
        if not alike and holds(previous, "heal", "temp"):  # "heals himself for 9, and 12 into the ogre"
            swaps[replaced].append(_UNSURE)
        is_more_help = bool(alike) and holds(previous, "heal", "temp")
        if at(fragment, 1).reads("to") and holds(previous, "heal", "temp", "set", "arrive") and not is_more_help:
            swaps[replaced].append(_UNSURE)  # "Ana gets 12 temp hp, 9 to the ogre"
    if numbers:
        is_same_weapon = not names or len(known) > 1
        kind = numbers[0].type or (earlier[-1].type if is_same_weapon else "")
        swaps |= {number: [] for number in earlier} | {earlier[0]: [replace(numbers[0], type=kind)]}
    kept = [part for span in previous for part in swaps.get(span, [span])]
    is_turned_round = names and numbers and _counts_first(fragment) != _counts_first(previous)
    if (is_turned_round or holds(previous, "spell name")) and not holds(fragment, "for", "to"):  # "5 flee, ogre 14"
        kept.append(_UNSURE)
    if holds(previous, "mode"):  # it may have been for the first target alone
        kept = [span for span in kept if not span.means("mode")] + ([] if holds(fragment, "mode") else [_UNSURE])
    return kept + [span for span in fragment if span.means("mode", "unsure") and not span.means("name", "number")]


def _likewise(names: Spans, previous: Spans) -> Spans | None:
    """As in "Ana is prone, and so is Bo"."""
    known = names_in(previous)
    is_plain = len(names) == len(known) == 1 and names[0].means("name") and not known[0].horde
    return _gapped(names, previous) if is_plain else None


def _counts_first(spans: Spans) -> bool:
    return spans.index(numbers_in(spans)[0]) < spans.index(names_in(spans)[-1])


def _with_a_subject(spans: Spans, previous: Spans) -> Iterator[Spans]:
    subjects, targets = _mentions(previous, with_counts=not numbers_in(spans) or holds(spans, "each"))
    if spans[0].reads("who"):  # "the orcs attack Ana, who dodges"
        subjects = targets
    is_about_turns = (holds(spans, "next") and not holds(spans, "saved")) or (
        holds(spans, "end") and holds(spans, "turn")
    )
    if is_about_turns and not holds(spans, "until", "duration", "name"):
        yield [span for span in spans if not span.means(*_PRONOUNS)]
        return
    resolved: list[Span] = []
    for place, span in enumerate(spans):
        resolved += _antecedent(span, spans[place + 1 :], subjects, targets) if span.means(*_PRONOUNS) else [span]
    if holds(spans, "attack", "shoot") and holds(previous, "arrive") and not holds(previous, "again", "monster"):
        resolved.append(_UNSURE)  # "12 orcs come up the ladders and attack" may be of those already there
    if isinstance(count := spans[0], Number) and count.plain and at(spans, 1).reads("on") and holds(previous, "to"):
        resolved.append(_UNSURE)  # "4 orcs on Ana, 2 on Bo, all biting"
    if holds(resolved, "name"):
        yield from _with_a_name(spans, resolved, subjects, targets)
    else:
        yield from _with_no_name(spans, subjects, targets)


def _with_a_name(spans: Spans, resolved: Spans, subjects: Spans, targets: Spans) -> Iterator[Spans]:
    """As in "... and knocks it prone". `resolved` has names in place of the pronouns."""
    first = spans[0]
    is_reflexive = holds(spans, *_PRONOUNS) and subjects == targets
    has_a_doer = any(name.owner for name in names_in(spans)) and not first.is_present_tense
    strikes = names_in(spans) == [first] and at(spans, 1).is_present_tense and _strikes(spans)
    if strikes and isinstance(first, Name) and (aim := _aim(first, subjects, targets)):
        yield [*spans, *aim]  # "... and Bo hits for 7"
        return
    if first.means("effect") and at(spans, 1).means("by"):  # "..., grappled by the ogre"
        yield [*targets, *resolved]
    if _opens_with_a_verb(spans) and _agrees(subjects, first) and not is_reflexive and not has_a_doer:
        yield [*subjects, *resolved]
    yield resolved


def _with_no_name(spans: Spans, subjects: Spans, targets: Spans) -> Iterator[Spans]:
    first = spans[0]
    if all(span.means("spell name") for span in spans):  # "Ana is concentrating. Web."
        yield [*subjects, *spans, _UNSURE]
        return
    if holds(spans, "morale", "monster") or (holds(spans, "undo") and not holds(spans, "number")):
        yield spans
        return
    if subjects and subjects != targets and _strikes(spans):  # "..., then smites for 12"
        yield [*subjects, *spans, *(_aim(names_in(subjects)[0], subjects, targets) or [_UNSURE])]
        return
    if not subjects and first.reads("deal", "do"):  # "poison Ana and deal 10"
        yield [*spans, word("to", "to"), *targets]
        return
    gives_an_ac = any(span.senses.get("figure") == "ac" for span in spans[:2]) and not holds(spans, "gain", "plus")
    if gives_an_ac and subjects and subjects != targets:
        yield [*targets, *spans, _UNSURE]  # "the orcs attack Ana, AC 18"
        return
    tells_of_the_target = first.means("saved", "failed") or (first.means(*_STATES) and not first.is_present_tense)
    tells_of_the_target = tells_of_the_target or (first.reads("both") and subjects != targets)
    tells_of_the_target = tells_of_the_target or first.text.endswith(
        (" him flat", " her flat", " it flat", " them flat")
    )
    if subjects and holds(spans, "temp") and all(name.is_enemy_of(names_in(subjects)[0]) for name in names_in(targets)):
        tells_of_the_target = False  # "kills the orc, 8 temp hp"
    if tells_of_the_target or first.senses.get("figure") == "max" or not subjects or subjects == targets:
        yield [*targets, *spans]
    elif holds(spans, "effect", "kill", "down") and not holds(spans, "number"):  # "Ana hits the ogre for 9, dies"
        yield [*_either(subjects, targets), *spans]
    elif holds(spans, "number") and all(span.means(*_NO_VERB, "rest") for span in spans):
        # As in "..., and the other 7 piercing".
        yield [*subjects, *spans, _UNSURE]
    else:
        yield [*subjects, *spans]
    if not holds(spans, "number", "effect", "stance", "ends"):
        yield spans


def _opens_with_a_verb(spans: Spans) -> bool:
    first = spans[0]
    if first.means("colour") and at(spans, 1).means("and", "but", "stop") and at(trimmed(spans[1:]), 0).means("name"):
        return False  # "... roars, Bo hits"
    if first.reads("take") and holds(spans, "hp"):
        return False  # "..., and take 9 hit points from Bo"
    return first.means(*_VERBS) or (first.is_present_tense and not first.means(*_NO_VERB_THOUGH_IN_S))


def _strikes(spans: Spans) -> bool:
    """Whether it tells of a blow that is dealt, and not of one that is taken."""
    verbs = [span for span in spans if span.means("hit", "deal", "kill", "crit", "means") and not span.means("damage")]
    verbs = [verb for verb in verbs if not verb.reads("catches")]  # an arrow, most likely
    is_passive = any(verb.text.endswith("ed") for verb in verbs) or (
        holds(spans, "be", "get") and not holds(spans, "noun")
    )
    return (
        bool(verbs) and holds(spans, "number") and not (is_passive or holds(spans, "take", "lose", "down", *_PRONOUNS))
    )


def _aim(striker: Name, subjects: Spans, targets: Spans) -> list[Span]:
    """Whom a blow with no target is for: the last one struck, or less surely whoever struck."""
    foes = [name for name in names_in([*targets, *subjects]) if name.is_enemy_of(striker)]
    is_clear = len({name.who for name in foes}) == 1 and foes[0] in targets
    return [word("on", "to"), foes[0], *([] if is_clear else [_UNSURE])] if foes else []


def _agrees(subjects: Spans, verb: Span) -> bool:
    """After "Ana rages", "put bless on Bo" is an order, and not something that Ana does."""
    names = names_in(subjects)
    are_many = len(names) > 1 or any(name.horde or len(name.who) > 1 for name in names)
    is_an_order = verb.is_plain_form and not verb.text.endswith("ing") and (not are_many or verb.means("set"))
    return bool(names) and not is_an_order


def _mentions(clause: Spans, *, with_counts: bool) -> tuple[list[Span], list[Span]]:
    """The names that a clause opens with, and its other names (or the same, if it has no others)."""
    subjects: list[Span] = []
    targets: list[Span] = []
    is_opening = True
    for place, span in enumerate(clause):
        if not isinstance(span, Name):
            is_opening = is_opening and (span.means("and", "all", "of") or (span.means("number") and not subjects))
        elif is_opening and all(name.one.ally == span.one.ally for name in names_in(subjects)):
            subjects += _mention(clause, place, span, with_count=with_counts)
        elif not at(clause, place - 1).means("by"):
            targets += _mention(clause, place, span, with_count=with_counts)
    if holds(clause, "saved", "failed"):  # "..., Bo fails and is charmed" goes on about Bo
        savers = [name for name, result in pairwise(clause) if name.means("name") and result.means("saved", "failed")]
        if savers and isinstance(last := savers[-1], Name) and last.horde:  # only some of them may have failed
            savers = _mention(clause, clause.index(last), last, with_count=False)
        subjects = targets = savers[-1:] or targets or subjects
    return subjects, targets or subjects


def _mention(clause: Spans, place: int, name: Name, *, with_count: bool) -> list[Span]:
    count = at(clause, place - 2 if at(clause, place - 1).means("of") else place - 1)
    if with_count and name.horde and isinstance(count, Number) and count.plain:
        return [count, replace(name, owner=False)]
    is_vague = name.horde and not name.singular  # "hits the zombies and kills them" is not to kill them all
    return [replace(name, owner=False, senses={**name.senses, "implied": ""} if is_vague else name.senses)]


def _antecedent(pronoun: Span, later: Spans, subjects: list[Span], targets: list[Span]) -> list[Span]:
    """The target; but "Ana hits Bo and he runs" does not say who runs."""
    verb = at(later, 0)
    suffers = verb.means("be", "take", "effect", "ends", "down", "kill", "saved", "failed", "keep")
    are_friends = all(name.is_character for name in names_in([*subjects, *targets]))
    if (
        pronoun.means("they")
        and not are_friends
        and any(span.senses.get("stance") in ("dodge", "rage") for span in later)
    ):
        return [replace(each) for each in subjects]  # "..., and she takes the Dodge action"
    suffers = (suffers and not verb.means("slay")) or (verb.is_participle and pronoun.text.endswith(("'s", "'re")))
    either = names_in([*targets, *subjects])
    is_one_of_two = subjects != targets and len(either) == 2 and not any(name.horde for name in either)
    if pronoun.means("they") and is_one_of_two and not suffers:
        return _either(subjects, targets)
    is_a_person = pronoun.reads("he", "she", "he's", "she's", "him", "her")
    if is_a_person and len(either) == 2 and either[0].horde and either[1].is_character and holds(later, "number"):
        return [*subjects, _UNSURE]  # "Ana hits an orc for 9 and she takes 4"
    if is_a_person and len(names_in(targets)) > 1:
        return [*targets, _UNSURE]  # one of them
    if pronoun.reads("it", "that") and any(name.is_character for name in names_in(targets)):
        return [*targets, _UNSURE]  # "Ana is done with her web, take it down"
    return [replace(each) for each in targets]


def _either(subjects: Spans, targets: Spans) -> list[Span]:
    """A name that is read once for the target and once for the subject."""
    either = names_in([*targets, *subjects])
    if len(either) != 2 or any(name.horde for name in either):
        return [*targets, _UNSURE]
    return [Name(either[0].text, {"name": ""}, (*either[0].who, *either[1].who), unclear=True)]
