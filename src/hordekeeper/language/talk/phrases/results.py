"""Who made a save, and who failed it."""

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.spans import NOTHING, Name, Number, Span, holds
from hordekeeper.language.talk.spelling import each, spelled

RESULTS = ("saved", "failed")
_NEGATIONS = ("not", "never")
_BEFORE_A_RESULT = ("all", "each", "be", "get", "have", "colon", "colour", "rest", "of", "only", *_NEGATIONS)
_BEFORE_THE_NOUN = ("ability", "dc figure", "stance", "to", "roll", *RESULTS)
"""After these, "save" is a noun and gives no result: "a Dex save", "half on a save"."""
_OPPOSITE = {"saved": "failed", "failed": "saved"}


def take_result(clause: Clause) -> str:
    """The one result that the clause gives: `saved`, `failed` or ""."""
    said = _take_words(clause)
    require(len({result for _, result in said}) <= 1)
    reject(len(said) > 1 and clause.has(*_NEGATIONS))
    if said:
        return said[0][1]
    is_made = clause.has("make") and clause.has("save", "death save") and not clause.has("number")
    return "saved" if is_made else ""


def take_results(clause: Clause, *, has_damage: bool) -> tuple[dict[Name, str], dict[str, Number]]:
    """The result of each name that has one; and how many of a horde had each result, as in "4 saved"."""
    results: dict[Name, str] = {}
    counted: dict[str, Number] = {}
    for word, result in _take_words(clause) + _take_halves(clause):
        lead = clause.before(word, skipping=_BEFORE_A_RESULT)
        clause.doubt_if(_may_be_said_of_the_spell(clause, word))
        if _take_the_rest(clause, lead, word, results):
            reject(result in counted)
            if not counted:
                results[_undecided(clause, results)] = result
        elif isinstance(lead, Name) and _is_the_exception(clause, lead):  # "everyone but Bo made it"
            clause.take("except")
            results[lead] = _OPPOSITE[result]
            results[_undecided(clause, results)] = result
        elif isinstance(lead, Number) and lead.plain and _is_a_share(clause, lead, has_damage):
            if (exception := clause.before(lead)).means("except"):  # "all but 4 fail"
                clause.use(exception)
                result = _OPPOSITE[result]
            require(counted.setdefault(result, lead) is lead)
            clause.use(lead)
        else:
            if isinstance(lead, Name) and not clause.before(word).reads("everyone", "everybody"):
                bearers = _list_ending_with(clause, lead, word)
            else:
                bearers = _everyone_before(clause, word)
            require(all(results.setdefault(name, result) == result for name in bearers))
    for name in _excepted(clause) if results else ():  # "everyone makes it but Bo"
        require(len(set(results.values())) == 1 and name is clause.spans[-1])
        clause.take("except")
        results |= {same: _OPPOSITE[result] for same, result in results.items() if same.who == name.who}
    clause.doubt_if(any(_may_have_saved(clause, name) for name in clause.names() if name not in results))
    around = (
        word for name in results if name.text for word in (clause.before(name), clause.after(name, skipping=("be",)))
    )
    is_only = any(word.means("only") for word in around) and not clause.has("half")
    if is_only and len(set(results.values())) == 1:  # "only Ana saves"
        results[_undecided(clause, results)] = _OPPOSITE[next(iter(results.values()))]
    return {name: result for name, result in results.items() if name.who}, counted


def _may_be_said_of_the_spell(clause: Clause, result: Span) -> bool:
    """In "Ana casts sleep on him and fails", or "but it fails", he has saved."""
    is_bare = result.reads("fails", "failed", "succeeds", "succeeded") and result is clause.spans[-1]
    lead = clause.before(result, skipping=("it",))
    is_owned = isinstance(first := clause.spans[0], Name) and first.owner and not clause.has("and")
    return is_bare and clause.has("spell name") and (lead.reads("and", "but") or is_owned)


def _may_have_saved(clause: Clause, name: Name) -> bool:
    """As in "with Ana making the Dex save" and "half for Ana", which no word for a result marks."""
    lead = clause.before(name)
    is_halved = lead.means("for", "to") and clause.before(lead).reads("half")
    verb = clause.after(name)
    is_made = verb.reads("making", "makes", "made") or (verb.means("get") and clause.after(verb).means("it"))
    return name.is_character and (is_halved or (is_made and clause.has("save", *RESULTS)))


def _is_the_exception(clause: Clause, name: Name) -> bool:
    lead = clause.before(name)
    return lead.reads("all but") or (lead.means("but", "except") and clause.before(lead).means("all"))


def _excepted(clause: Clause) -> list[Name]:
    names = [name for name in clause.names() if clause.before(name).means("but", "except")]
    return [name for name in names if clause.after(name, skipping=("and", "name", "stop")) is NOTHING]


def _undecided(clause: Clause, results: dict[Name, str]) -> Name:
    decided = each(results)
    others = [named for name in clause.names() for named in name.who if spelled(named) not in decided]
    return Name("", {"name": ""}, tuple(others))


def _take_the_rest(clause: Clause, lead: Span, word: Span, results: dict[Name, str]) -> bool:
    """Whether a result is for "the others", "the other two" or "the rest of the party"."""
    said_before = clause.before(lead, skipping=("of",))
    if results and isinstance(lead, Number) and said_before.means("rest"):
        require(lead.figure == str(len(_undecided(clause, results).who)))
        clause.use(lead)
    elif not (isinstance(lead, Name) and said_before.means("rest")):
        start = clause.place(lead) if lead.text else 0
        if not holds(clause.spans[start : clause.place(word)], "rest"):
            return False
    clause.take("rest")
    return True


def _is_a_share(clause: Clause, number: Number, has_damage: bool) -> bool:
    """In "fireball 28 on 9 zombies, 4 saved" the 4 counts zombies. In "fireball on Ana 28 saved" the 28 does not."""
    has_horde = any(name.horde for name in clause.names())
    others = len(clause.numbers()) - 1
    may_be_the_roll = has_damage and others < 2 and clause.before(number).means("name", "spell name")
    return has_horde and others > 0 and not may_be_the_roll and not clause.before(number).means("for")


def _take_words(clause: Clause) -> list[tuple[Span, str]]:
    """Each word that gives a result, with the result. A negation turns it round, and so does "but Bo doesn't"."""
    said: list[tuple[Span, str]] = []
    for word in clause.find(*RESULTS, *_NEGATIONS):
        lead = clause.before(word)
        if word.means(*RESULTS):
            if (nobody := clause.before(word, skipping=("of", "it"))).means("never"):
                lead = nobody  # "none of them save"
            if word.means("save") and (lead.means(*_BEFORE_THE_NOUN) or _is_still_to_roll(clause, word)):
                continue
            result = "failed" if word.means("failed") else "saved"
            if lead.means(*_NEGATIONS):
                reject(clause.before(lead).means(*RESULTS))
                clause.use(lead)
                result = _OPPOSITE[result]
        elif (
            said
            and (lead.means("name", "rest") or clause.before(lead).means("rest"))
            and (not clause.after(word).text or clause.after(word).means("and"))
        ):
            result = _OPPOSITE[said[-1][1]]
        else:
            continue
        clause.use(word)
        said.append((word, result))
    return said


def _is_still_to_roll(clause: Clause, save: Span) -> bool:
    """As in "save at disadvantage". "The ogre saves against Ana's blight" may ask for the roll, or give its result."""
    following, saver = clause.after(save), clause.before(save, skipping=("all",))
    is_against = following.means("to") and clause.has("spell name") and not clause.fight.last_cast
    clause.doubt_if(is_against and isinstance(saver, Name) and not saver.is_character)
    is_ordered = clause.before(saver).reads("roll")  # "roll ogre 2's save"
    return save.reads("save") and (is_ordered or clause.after(save, skipping=("to", "with")).means("mode"))


def _take_halves(clause: Clause) -> list[tuple[Span, str]]:
    """To take half is to have saved. Any other "half" only repeats the rule."""
    halves = clause.take("half")
    takes = (clause.before(half, skipping=("only",)) for half in halves)
    verbs = [verb for verb in takes if verb.means("take") and clause.before(verb).means("name")]
    bare = [half for half in halves if clause.before(half).means("name") and not clause.after(half).means("to")]
    return [(word, "saved") for word in (*verbs, *bare)]


def _everyone_before(clause: Clause, word: Span) -> list[Name]:
    names = [name for name in clause.names() if clause.place(name) < clause.place(word)]
    ones = [name for name in names if not name.horde]
    is_of_one = word.is_present_tense or not {"her", "his", "hers"}.isdisjoint(word.text.split())
    if len(each(ones)) == 1 and is_of_one:  # "she made her save"
        return ones
    require(names and (len(names) == 1 or clause.before(word, skipping=("be", "of")).means("all", "each", "never")))
    return names


def _list_ending_with(clause: Clause, last: Name, result: Span) -> list[Name]:
    """In "on Ana and Bo, Bo and Cy save" the list starts after the comma, or where a name comes again."""
    names = [last]
    if (result.is_present_tense and not result.means("take")) or holds(clause.between(last, result), "only"):
        return names  # "Bo saves" is said of one
    while isinstance(name := clause.before(names[0]), Name) and name in clause.names():
        names.insert(0, name)
    lead = clause.before(names[0])
    is_apart = lead.means(*RESULTS, "stop") or (lead.means("comma") and not clause.before(lead).means("name"))
    fail_anyway = result.means("failed") and all(name.is_character for name in names)
    if names[1:] and not (is_apart or fail_anyway) and not holds(clause.between(last, result), "all", "each"):
        clause.sure = False  # `ana bo both save` is clear, but `ana bo save` is not
    while (joint := clause.before(names[0])).means("and") and isinstance(name := clause.before(joint), Name):
        lead = clause.before(name, skipping=("and", "name"))
        lists_targets = not lead.means(*RESULTS, "colon", "stop") and not clause.after(lead).means("and")
        clause.doubt_if(joint.means("comma") and lists_targets and clause.has("rest"))
        is_counted = bool(clause.count_of(name)) and not last.horde  # "8 orcs and Bo (saved)"
        are_all = any(word.reads("both") for word in clause.between(last, result)) and not names[1:]
        if (
            is_counted
            or (joint.means("comma") and lists_targets and not are_all)
            or name.who in [later.who for later in names]
        ):
            break
        clause.doubt_if(joint.means("comma") and name.is_enemy_of(last))  # `ogre, ana (saved)`
        names.insert(0, name)
    return names
