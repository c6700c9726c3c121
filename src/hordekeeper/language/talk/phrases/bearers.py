"""Who bears a condition, and who gives it."""

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.phrases.roles import first_verb, is_passive, marker, take_roles
from hordekeeper.language.talk.spans import Name, Span


def take_bearers(clause: Clause, effect: Span) -> tuple[list[Name], list[Name]]:
    """The doers, and those who bear the effect."""
    following = clause.after(effect)
    if following.means("of") and isinstance(feared := clause.after(following), Name):  # "frightened of the dragon"
        clause.use(feared)
        doers, bearers = _take_bearers_by_verb(clause, effect)
        return [*doers, feared], bearers
    return _take_bearers_by_verb(clause, effect)


def _take_bearers_by_verb(clause: Clause, effect: Span) -> tuple[list[Name], list[Name]]:
    verb = min(first_verb(clause, "cast", "use", "begin", "end", "hit", "get") or effect, effect, key=clause.place)
    owned = (clause.after(name).means("means", "weapon") for name in clause.names() if clause.before(name) is effect)
    clause.doubt_if(effect.is_participle and any(owned))  # `ana restrained kobold net`
    unmarked = [name for name in clause.names() if not marker(clause, name).means("by")]
    if any(clause.precedes(verb, name) for name in unmarked):
        doers, bearers = take_roles(clause, verb, receives=is_passive(clause, verb))
        if doers and bearers:  # in "the ogre hits Ana and falls prone" it is not Ana who falls
            joints = [one for one in clause.between(bearers[-1], effect) if one.means("and") and not one.means("comma")]
            clause.doubt_if(verb.means("get") and clause.before(bearers[0]).means("of"))  # "gets a whiff of the ghast"
            is_shoved = verb.text.lower().startswith(("shove", "push", "trip"))
            reject(any(not (is_shoved or clause.after(joint).text.lower().startswith("knock")) for joint in joints))
        return doers, bearers
    # "Ana stuns" and "Ana casts bless" do not say whom.
    clause.doubt_if(verb is effect and effect.is_present_tense and effect.senses.get("effect", "prone") != "prone")
    clause.doubt_if(verb.means("cast") and not verb.means("begin", "end"))
    doers = [name for name in clause.take_names() if name not in unmarked]
    if len(unmarked) == 2 and clause.after(unmarked[0]) is unmarked[1] and unmarked[0].is_enemy_of(unmarked[1]):
        clause.sure = False  # in `theron ogre prone` he may have done it, or lie there too
        return unmarked[:1], unmarked[1:]
    return doers, unmarked


def judge_bearers(clause: Clause, effect: Span, doers: list[Name], bearers: list[Name]) -> None:
    """A name in the place of a bearer may be an owner, a caster or an onlooker."""
    require(bearers)
    following = clause.after(effect)
    may_own_it = bearers if doers and effect.is_plain_form else bearers[1:]
    reject(any(name.owner and clause.after(name) is effect for name in may_own_it))  # "give Bo Ana's bless"
    is_said_of_the_first = bool(doers) and clause.precedes(doers[0], effect) and not effect.is_present_tense
    if is_said_of_the_first and clause.before(effect).means("be", "begin", "hit") and following.means("to"):
        require(clause.has("cast") or effect.senses.get("effect") == "bless")  # "Ana is invisible to the ogre"
    if is_said_of_the_first and effect.is_participle and clause.before(effect) is doers[-1]:
        clause.doubt_if(clause.before(bearers[0]).means("comma"))  # "Ana poisoned, Bo as well"
    clause.doubt_if(effect.is_present_tense and isinstance(following, Name) and following.owner)  # "grabs Bo's axe"
    may_cast_it = clause.after(bearers[-1]).reads("casting") or clause.after(bearers[0]).reads(">", "->")
    clause.doubt_if(bearers[1:] and may_cast_it)  # `bless: Ana -> Bo`
    is_mixed = any(name.is_enemy_of(bearers[0]) for name in bearers)
    clause.doubt_if(is_mixed and not any(span.reads("and", "&", "+") for span in clause.spans))
