"""Who dies, flees or comes back."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.roles import first_verb, may_be_only_some, require_one_list, take_roles
from hordekeeper.language.talk.spans import Name, Span
from hordekeeper.language.talk.spelling import command, credit, each, only, prefix

_MAY_ONLY_MOVE = ("run", "ran", "running", "retreat", "withdraw")
_ASIDE = "again, rest, ally"


@meaning("suffer loss", "name", "number", allows=f"suffer loss, {_ASIDE}")
def losses(clause: Clause) -> Iterator[list[str]]:
    """As in "we lose 3 guards". "The guards lose 3" may be that, or damage."""
    names = clause.take_names()
    doers = [name for name in names[1:] if clause.before(name).means("to", "by")]
    number = clause.numbers()[0]
    require(names[0].horde and number.plain and clause.before(number).means("suffer loss"))
    horde = only(name for name in names if name not in doers)
    yield [command(prefix(horde), "kill", clause.take_figure(), credit(doers))]


@meaning("kill, down", allows=f"kill, down, draw back, hit, means, weapon, shoot, {_ASIDE}")
def kill(clause: Clause) -> Iterator[list[str]]:
    fatal = clause.find("kill", "down")[0]
    reject(fatal.text.endswith(" out") and clause.after(fatal).means("of"))  # "knocked out of the sky"
    reject(clause.after(fatal).means("means", "weapon"))  # "drops his axe", "takes out her sword"
    reject(fatal.means("down") and clause.after(fatal).means("hit", "thing"))  # "drops the torch"
    reject(fatal.means("down") and clause.after(fatal).means("to") and clause.after(clause.after(fatal)).means("name"))
    reject(clause.has("wild shape") or (fatal.reads("down") and clause.before(fatal).means("draw back", "colour")))
    reject(any(word.reads("left") for word in clause.spans))  # "take 7 out, they have left"
    reject(clause.has("damage") or (fatal.means("down") and clause.after(fatal).reads("off")))
    if clause.spans[0].means("scenery"):  # "the roof falls on the ogre and kills it"
        clause.take("it")
    is_under_way = fatal.reads("killing") and clause.before(fatal).means("be")
    clause.doubt_if(
        is_under_way or (fatal.reads("down") and clause.before(fatal).reads("get", "gets", "stay", "stays"))
    )
    clause.doubt_if(fatal.reads("drop") and clause.has("fight"))  # "drop him from the fight"
    reject(any(clause.after(number).reads("hit", "blow") for number in clause.numbers()))  # "a 10 point hit"
    doers, victims = _take_slain(clause, fatal)
    reject(any(name.owner and clause.precedes(fatal, name) for name in victims))  # "knocks out Ana's tooth"
    reject(any(clause.precedes(fatal, name) and clause.after(name).means("get", "slay") for name in victims[1:]))
    if doers and victims:
        _take_cantrip(clause)
    clause.doubt_if(not victims and doers and not doers[0].one.ally)  # the horde in focus is on its side
    if any(name.is_character for name in victims):
        is_let_go = clause.has("scenery") or any(name.one.has("grappled") for name in victims)
        clause.doubt_if(fatal.reads("drop", "drops") and is_let_go)
        # "stares Bo down" must not fell him
        clause.doubt_if(clause.has("colour", "scenery", "hit") and fatal.reads("down") and doers)
        clause.doubt_if(fatal.reads("fall", "falls", "fell") or (fatal.text.endswith(" out") and clause.has("scenery")))
        clause.doubt_if(fatal.means("kill") and not fatal.means("plain death"))  # "Ana toasts them"
    commands = []
    for name, count in _take_shares(clause, victims, is_subject=not doers):
        clause.doubt_if(count == "all" and not clause.has("kill", "all", "rest"))  # "the orcs fall"
        if name and name.is_character and not clause.has("kill"):
            commands += [f"set {spelling} hp 0" for spelling in each([name])]
        else:
            may_be_a_turn = name and (name.is_character or clause.before(fatal).means("be", "name"))
            clause.doubt_if(may_be_a_turn and fatal.means("end"))  # "Ana is finished"
            commands += [command(line, credit(doers)) for line in _commands("kill", name, count)]
    yield commands


@meaning("kill", "slay", "number", "name", allows="slay, kill, damage, means, weapon, hit, blow")
def killing_blow(clause: Clause) -> Iterator[list[str]]:
    """As in "Ana finishes the ogre with 15 damage"."""
    verb, amount = clause.find("slay")[0], clause.numbers()[0]
    doers, victims = take_roles(clause, verb)
    require(doers and victims and not victims[0].is_character and not amount.sign)
    require(victims[0].is_one_of_a_horde or not victims[0].horde)
    is_damage = (
        amount.type or clause.after(amount).means("damage", "spell name") or clause.before(amount).means("for", "comma")
    )
    require(is_damage and clause.precedes(victims[0], amount))
    _take_cantrip(clause)
    clause.use(amount)
    victim, by = only(victims), credit(doers)
    if victims[0].horde:
        yield [command(prefix(victim), what, by) for what in (command(amount.figure, amount.type), "kill 1")]
    else:
        yield [command("hit", victim, amount.figure, amount.type, by), command("kill", victim, by)]


def _take_cantrip(clause: Clause) -> None:
    """The end of "kills the orc with a fire bolt". Any other spell would have to be cast, as it spends a slot."""
    for word in clause.find("spell name"):
        spell = listed_spell(clause.fight.edition, word.senses["spell name"])
        if spell.damage and not spell.level and clause.before(word, skipping=("number",)).means("with"):
            clause.use(word)


def _take_slain(clause: Clause, fatal: Span) -> tuple[list[Name], list[Name]]:
    """The doers and the victims. Whoever is named alone is the victim, but for "Ana kills 3"."""
    verb = first_verb(clause, "kill", "down", "hit", "shoot") or fatal
    doers, victims = take_roles(clause, verb)
    is_aimed = doers and not doers[0].horde and clause.has("number") and not verb.means("down")
    is_aimed = is_aimed and all(clause.precedes(verb, number) for number in clause.numbers())
    if not victims and not is_aimed:
        is_active = verb.is_present_tense or (verb.is_plain_form and clause.after(verb).means("number"))
        clause.doubt_if(doers and verb.means("slay") and is_active)
        return [], doers
    reject(any(map(clause.count_of, doers)))
    dies = fatal is verb and fatal.text.lower().startswith(("die", "perish"))
    reject(dies and clause.after(fatal).reads("to"))  # "the ogre dies to Ana"
    reject(any(clause.after(doer).reads("each", "both") or clause.before(doer).reads("each") for doer in doers))
    if doers and fatal is not verb:  # in "the ogre hits Ana and dies" it is not Ana who dies
        is_outcome = fatal.reads("dead") and clause.before(fatal).means("comma")
        is_outcome = is_outcome and not any(victim.is_character for victim in victims)
        reject(clause.before(fatal).means("and") and not fatal.means("slay") and not is_outcome)
    return doers, victims


@meaning("flee, draw back", allows=f"flee, draw back, it, take, morale, failed, {_ASIDE}")
def flee(clause: Clause) -> Iterator[list[str]]:
    have_fled = any(clause.before(word).reads("that", "who") for word in clause.find("flee"))
    for back in [] if have_fled else clause.find("return"):  # "scarper back", but not "those who fled slink back"
        if back.reads("back") and clause.before(back).means("flee"):
            clause.use(back)
    reject(have_fled and any(word.text.endswith("back") for word in clause.spans))
    reject(any(word.reads("leave", "leaves") and clause.after(word).means("name", "number") for word in clause.spans))
    reject(any(clause.after(span).means("number") for span in clause.find("left")))  # "leaves 37"
    require(clause.has("flee") or not clause.has("left") or clause.has("fight"))
    all_vanish = clause.has("all") and any(span.reads("vanish", "disappear") for span in clause.spans)
    clause.doubt_unless(clause.has("flee", "fight") or all_vanish)
    is_only_running = not clause.has("fight") and all(
        span.text.lower().removesuffix("s") in _MAY_ONLY_MOVE for span in clause.find("flee")
    )
    # As in "runs behind a pillar".
    clause.doubt_if(clause.has("flee") and is_only_running and clause.has("scenery", "where", "colour"))
    clause.doubt_if(any(_has_an_object(clause, word) for word in clause.find("flee")))
    names = clause.take_names()
    reject(any(name.is_character for name in names))
    clause.doubt_if(any(span.reads("takes off") for span in clause.spans))  # it may only take wing
    shares = _take_shares(clause, names)
    may_be_dead = clause.spans[0].reads("take off") or all(word.reads("gone") for word in clause.find("flee"))
    for verb in ("kill", "remove") if may_be_dead and clause.has("flee") else ("remove",):  # "take 7 orcs off"
        yield [line for name, count in shares for line in _commands(verb, name, count)]


def _has_an_object(clause: Clause, verb: Span) -> bool:
    """As in "escapes the net" and "gives up the chase"."""
    return verb.means("end") and clause.after(verb).text.startswith("the ")


@meaning("return", "name", allows=f"return, it, {_ASIDE}")
def come_back(clause: Clause) -> Iterator[list[str]]:
    back = clause.find("return")[0]
    fled = (
        word for word in clause.find("flee") if clause.precedes(word, back) or clause.before(word).reads("that", "who")
    )
    clause.use(*fled, *(word for word in clause.spans if word.reads("earlier", "before")))  # "6 who fled come back"
    names = clause.take_names()
    require(all(not isinstance(named.one, Character) and named.one.removed for name in names for named in name.who))
    shares = _take_shares(clause, names)
    clause.take("fled")
    yield [line.removesuffix(" all") for name, count in shares for line in _commands("return", name, count)]


def _commands(verb: str, name: Name | None, count: str) -> list[str]:
    spellings = each([name]) if name else [""]
    return [command(prefix(one), verb, count) if count else f"{verb} {one}" for one in spellings]


def _take_shares(clause: Clause, names: list[Name], *, is_subject: bool = True) -> list[tuple[Name | None, str]]:
    """Each name with how many of it are meant: a figure, `all`, or "" for single creatures."""
    reject(any(clause.before(number).means("to", "for") for number in clause.numbers()))
    require_one_list(clause, names, "number", "times", "half")
    counts = {name: clause.take_count(name) for name in names}
    loose = (clause.take_figure() or clause.take_figure("times")).removeprefix("-")
    require(not loose or loose.isdigit())
    if not names:
        require(loose and not clause.has("scenery"))
        return [(None, loose)]
    if loose:  # `zombies 3 dead`, or "half of the zombies, 18 of them"
        require(len(names) == 1 and names[0].horde and counts[names[0]] in ("", loose))
        reject(
            names[0].singular and clause.before(clause.spans[-1]).means("comma") and clause.spans[-1].means("number")
        )
        counts[names[0]] = loose
    for name in names:
        if name.horde and not counts[name]:
            is_told = any(verb.is_present_tense for verb in clause.spans if verb.means("kill", "down", "flee", "be"))
            is_one = (name.is_one_of_a_horde or name.means("cut")) and not _is_all_of(clause, name)
            are_two = any(span.reads("both") for span in clause.spans)
            counts[name] = "2" if are_two else "1" if is_one else "all"
            clause.doubt_if(is_one and name.means("cut") and not (is_told or name.singular))  # `gob dead`
            clause.doubt_if(counts[name] == "all" and may_be_only_some(clause, name))
            clause.doubt_if(name.means("labelled") and not is_told)  # `kill orc 3` may be three of them
            clause.doubt_unless(is_one or (is_subject and not name.means("implied")) or _is_all_of(clause, name))
    return list(counts.items())


def _is_all_of(clause: Clause, name: Name) -> bool:
    """The "other" of "her other arrow kills an orc" is not said of the orcs."""
    is_the_rest = clause.before(name, skipping=("of",)).means("rest") or clause.after(name).means("rest")
    return is_the_rest or clause.has("all") or (clause.has("crowd") and name.singular)
