"""Who does it, and to whom."""

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.spans import NOTHING, Name, Span, at, holds

_BEFORE_A_NAME = ("all", "each", "of", "again", "hostile", "ally", "rest", "only", "colour")
_OWNED = ("means", "weapon", "scenery", "spell name", "action", "breath", "blow")


def marker(clause: Clause, name: Name) -> Span:
    """The word that leads the name, or the list that it is in: the `on` of "on Theron and 8 zombies"."""
    if name not in clause.markers:
        count = clause.before(name, skipping=_BEFORE_A_NAME)
        is_counted = name.horde and count.means("number", "times") and clause.before(count).means("to", "by", "and")
        lead = clause.before(count if is_counted else name, skipping=(*_BEFORE_A_NAME, "and"))
        if isinstance(lead, Name) and (clause.has("spell name") or not lead.is_enemy_of(name)):
            lead = marker(clause, lead)
        clause.markers[name] = lead
    return clause.markers[name]


def is_passive(clause: Clause, verb: Span) -> bool:
    """As in "gets hit", "is healed"."""
    is_a_state = verb.means("effect", "kill", "down", "crit") and verb.is_plain_form and not verb.is_ing_form
    is_led = clause.before(verb, skipping=("all", "each", "crit", "not", "again", "colour")).means("be", "get")
    subject = clause.before(verb)
    is_hurt = verb.reads("hurt", "cut", "struck") or verb.text.endswith("ed")
    is_led = is_led or (isinstance(subject, Name) and subject.owner and is_hurt and clause.after(verb).means("for"))
    is_noun = clause.after(verb).means("to") and clause.after(clause.after(verb)).means("name")  # "gets a hit on Bo"
    is_noun = is_noun or verb.means("noun")
    return (verb.is_participle or is_a_state) and is_led and not is_noun and not clause.after(verb).means("name")


def first_verb(clause: Clause, *senses: str) -> Span | None:
    """The first word with one of these senses that is not a noun, as in "12 damage" or "with his club"."""
    for span in filter(lambda span: span.means(*senses), clause.spans):
        lead = clause.before(span)
        is_counted = span.means("damage", "blow", "crit") and lead.means("number")
        is_counted = is_counted and not (span.reads("attack") and clause.after(span).means("name"))  # "5 attack Ana"
        is_wielded = span.means("means", "weapon", "blow") and lead.means("with")
        is_a_type = span.means("type") and (
            clause.after(span).means("damage")
            or (span.is_plain_form and clause.after(span).means("blow") and not clause.after(span).means("missile"))
            or (span.reads("fire") and span is clause.spans[0] and clause.after(span).means("number"))
        )
        if not (is_counted or is_wielded or is_a_type):
            return span
    return None


def take_roles(clause: Clause, verb: Span | None, *, receives: bool = False) -> tuple[list[Name], list[Name]]:
    """The doers and the targets. With `receives`, or in the passive, those before the verb are targets.

    With no verb, the first name is the doer if the others are its enemies or are marked as targets.
    """
    doers, targets, unmarked = _by_marker(clause)
    if verb is None:
        first, others = unmarked[:1], [*unmarked[1:], *targets]
        joint = clause.after(first[0]) if first else NOTHING
        is_listed = joint.means("and") and (
            not joint.means("comma") or clause.after(joint).means("name") or not targets
        )
        lead = clause.before(first[0], skipping=_BEFORE_A_NAME) if first else NOTHING
        is_listed = is_listed or (lead.reads("and") and clause.before(lead) in targets)  # "11 to Ana and the ogre"
        is_listed = is_listed or lead.means("for")  # "19 for the ogre plus 6 for Ana"
        stands_apart = first and others and not doers and not is_listed
        if stands_apart and all(name in targets or name.is_enemy_of(first[0]) for name in others):
            is_tacked_on = others[-1] in unmarked and clause.before(others[-1]).means("comma") and not first[0].one.ally
            clause.doubt_if(is_tacked_on and clause.after(first[0]).means("number"))  # `ogre 23 piercing, Ana`
            return first, others
        return doers, sorted(unmarked + targets, key=clause.place)
    subjects = [name for name in unmarked if clause.precedes(name, verb)]
    objects = unmarked[len(subjects) :]
    # In "the ogre is dead and Ana ...", Ana is no object.
    if subjects and objects and not verb.means("cast", "spell name"):
        joint = clause.before(objects[0], skipping=("number", *_BEFORE_A_NAME))
        is_aside = joint.means("comma") and not (clause.before(joint) is verb and verb.means("kill", "down", "effect"))
        require(not joint.means("and", "stop") or is_aside or isinstance(clause.before(joint), Name))
    if receives or is_passive(clause, verb):
        reject(subjects and (objects or targets))
        return doers, subjects + objects + targets
    if doers and not objects and not targets:  # "Vex hit by the ogre"
        reject(subjects and verb.means("hit") and verb.is_present_tense)  # "the wight drains 9 from Vex"
        return doers, subjects
    reject(doers and subjects)
    share_a_fate = verb.means("kill", "down") and not verb.means("slay") and clause.after(at(subjects, 0)).means("and")
    if not (objects or targets or share_a_fate) and len(subjects) == 2 and subjects[0].is_enemy_of(subjects[1]):
        reject(clause.after(subjects[0]).means("and") or clause.before(subjects[1]).means("and", "but", "stop"))
        reject(holds(clause.between(*subjects), "number") and clause.after(subjects[1]) is verb)  # `orcs 9 (ana crit)`
        return subjects[:1], subjects[1:]  # "Ana wades into the zombies, hitting for 12"
    return doers + subjects, sorted(objects + targets, key=clause.place)


def _by_marker(clause: Clause) -> tuple[list[Name], list[Name], list[Name]]:
    doers, targets, unmarked = [], [], []
    for name in clause.take_names():
        lead = marker(clause, name)
        is_a_place = lead.means("where") and not lead.means("to") and not lead.reads("in", "through")
        reject(is_a_place or (lead.reads("by") and clause.before(lead).means("move")))  # "the ogre next to Ana"
        reject(name.owner and clause.after(name).means("ally", "hostile", "the boss", "pc"))  # "Ana's ally"
        owns = name.owner and (clause.after(name).means(*_OWNED) or clause.after(name).text.endswith("potion"))
        if lead.means("by") or owns:
            doers.append(name)
        elif lead.means("to"):
            targets.append(name)
        else:
            unmarked.append(name)
    return doers, targets, unmarked


def may_be_only_some(clause: Clause, name: Name) -> bool:
    """Whether words around a name may pick out only some: "the wounded orcs", "everyone in the cloud"."""
    following = clause.after(name)
    if name.means("party"):
        is_the_rest = clause.before(name, skipping=("of",)).means("rest")
        return is_the_rest or following.means("scenery", "where") or following.reads("nearby")
    if not name.horde or name.horde.count == 1 or clause.has("all", "rest"):
        return False
    is_placed = following.means("scenery", "where", "to") or following.reads("nearby")
    return is_placed or name.means("qualified") or clause.before(name).means("colour", "scenery", "again")


def require_one_list(clause: Clause, names: list[Name], *also: str) -> None:
    """Names that share a fate stand together. "Hits Ana for 9 and Bo for 5" is two clauses.

    `also` are further senses that may stand between them.
    """
    clause.doubt_if(any(name.means("party") and may_be_only_some(clause, name) for name in names))
    clause.doubt_if(names and any(word.means("ally") and clause.before(word).reads("and") for word in clause.spans))
    clause.doubt_if(
        any(
            word.means("rest") and word.reads("others", "rest") and not clause.after(word).means("of")
            for word in clause.spans
        )
    )
    listed = set(names)
    seen: set[object] = set()
    for name in names:
        ids = tuple((named.one.id, named.member) for named in name.who)
        earlier = clause.before(name, skipping=("and",))
        reject(ids in seen and earlier in listed and clause.before(name).reads("and"))  # "... Ana and Bo and Ana ..."
        if seen and ids not in seen:
            reject(name.owner and clause.after(name).means("scenery", "unknown", "colour"))  # "..., Ana's song"
            require(clause.before(name, skipping=(*_BEFORE_A_NAME, "and", "to", *also)) in listed)
            reject(clause.before(name).reads("so"))
            verb = clause.before(name, skipping=("and", "all", "each"))
            # As in "the ogre roars, Ana and Bo take 5".
            reject(verb.means("move") or (verb.means("colour") and not verb.is_plain_form))
        seen.add(ids)
