"""Correcting figures, and initiative."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.figures import take_figures
from hordekeeper.language.talk.phrases.roles import require_one_list
from hordekeeper.language.talk.spans import Name, Number
from hordekeeper.language.talk.spelling import each, only


@meaning(
    "name", "number, dc figure, level figure", allows="set, up, down, left, heal, all, each, only, total, stop, it"
)
def set_figures(clause: Clause) -> Iterator[list[str]]:
    """As in "Ilya is actually at 31 hp", "Theron's AC should be 22", "37 zombies left"."""
    reject(clause.is_about_a_spell)
    names = clause.take_whole_names()
    require_one_list(clause, names)
    reject(any(clause.before(name).means("by") for name in names))  # "13 hp from Ana"
    clause.doubt_if(names[0].is_one_of_a_horde and clause.has("left") and clause.has("hp"))  # that is one member's
    have_left = any(clause.before(word).reads("have", "has") for word in clause.find("left"))
    clause.doubt_if(have_left or (clause.has("exists") and clause.spans[-1].means("scenery")))  # "5 orcs at the door"
    is_stated = clause.has("set", "be", "have", "left", "to", "figure")
    clause.doubt_if(clause.has("scenery", "colour") and not is_stated)  # the word may be a verb: "dock Ana 9 hp"
    _take_wrong_figure(clause)
    numbers = clause.numbers()
    reject(any(clause.before(number).reads("against", "vs", ">") for number in numbers))
    is_reached = any(clause.before(number).means("to") or number.figure == "0" for number in numbers)
    is_reached = is_reached or any(clause.before(word).means("to") for word in clause.find("figure"))  # "to AC 16"
    require(is_reached or not clause.has("up", "down", "heal"))
    if is_reached and clause.has("figure", "hp"):  # "lower her maximum to 48"
        clause.use(*(word for word in clause.find("lose") if word.text.lower().startswith(("lower", "reduce", "decr"))))
        clause.take("lessen")
    reject(any(clause.before(number).means("by", "where") for number in numbers))
    require(len({name.one.ally for name in names}) == 1 and (len(names) == 1 or not clause.has("heal", "stop")))
    if clause.has("hp") and not is_reached and not clause.has("set", "left"):
        require(all(span.means("have") for span in clause.find("get")))  # "gets 12 hp" is healing
    is_given = numbers and clause.precedes(numbers[0], names[0]) and clause.before(names[0]).means("to", "for")
    reject(is_given and clause.has("hp") and not clause.has("set", "left"))  # "20 hp to Ana" is healing
    if [number.figure for number in numbers] == ["0"]:
        require(clause.take_value("effect") in ("", "unconscious"))
    reject(any(clause.before(number).text.startswith("gain") for number in numbers))  # "gains 9 max hp"
    figures = take_figures(clause)
    if not figures:
        require(
            (is_reached or clause.has("set", "left", "exists", "correction")) and len(names) == 1 and numbers[0].plain
        )
        may_be_of_a_roll = clause.fight.last_cast or clause.fight.amendable
        is_counted = clause.has("exists") or (clause.has("correction") and not may_be_of_a_roll)
        is_counted = is_counted and bool(clause.count_of(names[0]))
        require(clause.has("left") or is_counted or clause.place(names[0]) < clause.place(numbers[0]))
        reject(not names[0].horde and clause.after(numbers[0]) is names[0])  # "two ogres left"
        is_a_side = any(clause.before(word).means("to", "get") for word in clause.find("left"))  # "3 on the left"
        clause.doubt_if(is_a_side or clause.spans[0].reads("move", "move to"))
        figures = f"{'count' if names[0].horde else 'hp'} {clause.take_figure()}"
    yield [f"set {name} {figures}" for name in each(names)]


@meaning("figure", "down, lose", "name", "number", allows="down, lose, hp")
def lower_maximum(clause: Clause) -> Iterator[list[str]]:
    """As in "Ana's maximum goes down by 7"."""
    names, number = clause.take_names(), clause.numbers()[0]
    require(clause.take_value("figure") == "max" and number.plain and clause.before(number).means("by", "down", "lose"))
    reject(clause.after(number).means("by"))  # "down 12 from max"
    most = 0 if isinstance(one := names[0].one, Horde) else one.max_hp or 0
    require(most > int(clause.take_figure()))
    yield [f"set {only(names)} max {most - int(number.figure)}"]


def _take_wrong_figure(clause: Clause) -> None:
    """The 17 of "19, not 17" and of "from 17 to 19"."""
    numbers = clause.numbers()
    for number in numbers if len(numbers) == 2 else ():
        lead = clause.before(number)
        if lead.means("not") or lead.reads("from") or clause.after(number).reads("->", "→"):
            clause.use(number, *([lead] if lead.means("not") else []))
            return


@meaning("name", "number", allows="init, roll, set, all, each, stop, but, natural, turn, figure, hostile")
def initiative(clause: Clause) -> Iterator[list[str]]:
    reject(clause.is_about_a_spell)
    if clause.has("init") and len(clause.names()) == 1:
        _take_wrong_figure(clause)
    order = clause.find("name", "number")
    numbers = clause.numbers()
    require(all(number.figure.isdigit() and not number.type for number in numbers))
    clause.doubt_if(any(number.sign == "+" for number in numbers))  # it may be a bonus
    verbs = (word for word in clause.find("init") if word.text.endswith((" on", " at")))
    require(all(clause.after(verb).means("number", "init") for verb in verbs))  # not "3 orcs go on Ana"
    if clause.has("init"):
        clause.take("ordinal", "last")  # "goes first on 21"
    else:
        require(len(numbers) > 1 and all(number.plain for number in numbers) and not clause.fight.turns.running)
        require(all(span.means("name", "number", "and", "roll", "get", "to") for span in clause.spans))
        require(len(order) == 2 * len(numbers) and any(name.is_character for name in clause.names()))
        reject(any(clause.after(number).reads("to") for number in numbers))
        clause.sure = False
    require(all(span.senses["figure"] == "count" for span in clause.find("figure")))
    leads = isinstance(order[0], Number)
    pairs: list[str] = []
    waiting: list[Name] = []
    for span in reversed(order) if leads else order:
        if isinstance(span, Name):
            waiting.append(span)
        elif isinstance(span, Number):
            require(waiting)
            pairs += [f"{name} {span.signed}" for name in each(waiting)]
            waiting = []
    reject(waiting)
    clause.use(*order)
    yield [f"init {', '.join(reversed(pairs) if leads else pairs)}"]
    if not clause.has("init", "roll", "get"):
        yield [f"hit {pair}" for pair in pairs]


@meaning("before, after", "name", allows="init, turn, last, set")
def reorder(clause: Clause) -> Iterator[list[str]]:
    """As in "Bram goes before Ana"."""
    side = "before" if clause.has("before") else "after"
    may_be_a_place = clause.take(side)[0].reads("above", "below")
    reject(may_be_a_place and not (clause.has("init") or clause.spans[0].reads("move", "put")))
    names = clause.take_names()
    require(len(names) == 2 and clause.before(names[1]).means(side))
    yield [f"init {only(names[:1])} {side} {only(names[1:])}"]
