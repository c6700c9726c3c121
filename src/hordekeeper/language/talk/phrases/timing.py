"""How long an effect lasts, whether it ends, and in which round something comes."""

from itertools import takewhile

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.phrases.results import take_result
from hordekeeper.language.talk.spans import Name, Span, holds
from hordekeeper.language.talk.spelling import after, command, only

_REPEATS = ("retry", "retries", "eot", "repeat", "repeats")
_OF_A_REPEATED_SAVE = ("save", "saved", "end", "turn", "round", "until", "again", "it", "roll", "flee", "draw back",
                       "arrive", "next", "take")  # fmt: skip


def take_duration(clause: Clause) -> str:
    """`for 3 rounds`, `until end of Ana`, `save ends con dc 13` or ""."""
    if _take_repeated_save(clause) or clause.has("save ends"):
        clause.take("save ends")
        clause.use(*(word for word in clause.spans if word.reads(*_REPEATS)))
        is_bare = any(clause.before(number).means("ability") for number in clause.numbers())  # `wis 16`
        dc = after("dc", clause.take_figure()) if is_bare else clause.take_measure("dc")
        return command("save ends", clause.take_value("ability"), dc)
    if durations := clause.numbers("duration"):
        reject(clause.before(durations[0]).reads("in", "within"))  # that is when it begins
        lasts = [word for word in clause.spans if word.reads("lasts", "lasting", "it lasts")]
        clause.use(*lasts, *(word for word in clause.find("it") if clause.after(word) in lasts))
        clause.use(*(word for word in clause.find("next") if clause.after(word) is durations[0]))
        return command("for", clause.take_figure("duration"), durations[0].senses["duration"])
    units = clause.find("round", "minute") + [word for word in clause.find("turn") if clause.before(word).reads("for")]
    if units and clause.before(units[0], skipping=("next",)).reads("for", "lasts"):
        clause.use(units[0], clause.before(units[0]))
        return "for 1 minute" if units[0].means("minute") else "for 1"
    numbers = clause.numbers()
    if numbers and numbers[0].plain and clause.before(numbers[0]).means("for"):
        reject(clause.has("hit"))  # "shoves the ogre prone and hits for 12"
        is_done_to_her = any(word.is_present_tense for word in clause.spans if word.means("effect"))
        clause.doubt_if(clause.has("begin") or is_done_to_her)  # "poisons Ana for 9" may be damage
        return f"for {clause.take_figure()}"
    return after("held by", clause.take_value("holder")) or _take_until(clause)


def _take_repeated_save(clause: Clause) -> bool:
    """As in "a DC 14 Str save at the end of each of his turns to break free"."""
    is_a_save = clause.has("ability") + clause.has("dc figure", "number") + clause.has("save", "save ends") > 1
    is_repeated = clause.has("turn", "round", "until", "end", "next") or any(
        word.reads(*_REPEATS) for word in clause.spans
    )
    if not (is_a_save and is_repeated) or clause.has("failed"):
        return False
    start = min(clause.place(word) for word in clause.find("save", "save ends", "ability", "dc figure", "until"))
    effects = clause.find("effect")
    if not effects or clause.place(effects[0]) > start or clause.has("start"):
        return False
    clause.use(*(word for word in clause.spans[start:] if word.means(*_OF_A_REPEATED_SAVE)))
    clause.use(*clause.find("can", "try"), *(word for word in clause.spans if word.reads("may")))
    return True


def _take_until(clause: Clause) -> str:
    if not (until := clause.take("until")):
        return ""
    rest = list(takewhile(lambda span: not span.means("and", "stop"), clause.spans[clause.place(until[0]) + 1 :]))
    names = [span for span in rest if isinstance(span, Name)]
    words = [span for span in rest if span.means("end", "start", "next", "turn")]
    require(words)
    names_a_turn = holds(words, "turn", "next") or all(word.reads("end", "start", "beginning") for word in words)
    if holds(rest, "fight") or not names_a_turn:  # "until he breaks free" sets no time
        require(all(span.means("end", "of", "fight", "they", "be") for span in rest))
        clause.use(*rest)
        return ""
    lead = clause.before(until[0])
    clause.use(*names, *words, *([lead] if lead.reads("lasts", "lasting") else []))
    point = "end" if holds([*until, *words], "end") else "start"
    return command("until", point, after("of", only(names)))


def take_schedule(clause: Clause) -> str:
    """`round 3`, `round 2 every 2 x3` or ""."""
    first, every = clause.take_figure("round figure"), ""
    now = max(clause.fight.round, 1)
    for period in clause.find("duration", "round"):
        lead = clause.before(period)
        figure = clause.take_figure("duration") if period.means("duration") else "1"
        clause.use(period, lead)
        if lead.means("all", "each"):
            every = figure
        else:  # "in 2 rounds", "next round"
            require(lead.means("where", "next", "after") and not first)
            first = str(now + int(figure))
    if first:
        clause.take("start")
        clause.use(*(word for word in clause.find("condition of") if clause.after(word).means("round figure")))
    times = clause.take_figure("times") if every else ""
    return command(after("round", first), after("every", every), times and f"x{times}")


def take_ending(clause: Clause, effects: list[str]) -> bool:
    """Whether the effects end. "Drops concentration" ends one, but "drops prone" begins one."""
    endings = [word for word in clause.take("end") if not _begins_it(clause, word)]
    reject(any(clause.after(word).means("turn") for word in endings))  # "dodges and ends her turn"
    if effects in (["prone"], ["unconscious"]) and clause.has("begin", "hit"):
        endings = []
    verbs = [word for word in clause.spans if word.means("effect", "stance") and word.is_present_tense]
    # As in "drops her spell and dodges".
    reject(endings and any(clause.before(verb).means("and") or clause.after(verb).means("and") for verb in verbs))
    negations = clause.take("not")
    if len(effects) > 1:  # "is poisoned and breaks free of the grapple", "is poisoned, not stunned"
        reject(any(clause.before(word).means("and") for word in endings))
        reject(any(clause.before(word).means("and", "effect") for word in negations))
    if negations:
        reject(len(negations) > 1 or clause.has("begin", "get", "cast", "use", "hit"))  # "is not knocked prone"
        clause.take("anymore")
    if negations and endings:
        # "Shakes it off and is no longer frightened" says it twice, but "is not shaking it off" denies it.
        require(clause.has("and") and clause.precedes(endings[-1], negations[0]))
        require(clause.after(negations[0]).means("effect", "stance"))
        clause.take("it")
    elif (endings or clause.has("anymore")) and clause.find("saved", "save"):
        # As in "makes her save and shakes off the fear".
        reject(take_result(clause) == "failed")
        clause.take("save", "ability")
    return bool(negations or endings)


def _begins_it(clause: Clause, word: Span) -> bool:
    """As in "has gone invisible" and "drops bless on Bo"."""
    effect = clause.after(word)
    is_cast = word.means("cast") and effect.means("spell name", "effect") and clause.after(effect).reads("on")
    return is_cast or (word.reads("gone") and effect.means("effect"))
