"""Correcting figures, giving bonuses, and initiative."""

from collections.abc import Iterator

from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.spelling import command, each, listed, only
from hordekeeper.language.talk.things import Name, Number

_BETWEEN = ("be", "get", "have", "to", "of", "set", "colon", "up", "down", "heal", "name", "left", "only")
"""What may stand between a figure's word and its number."""


def take_figures(clause: Clause) -> str:
    """`hp 31 ac 15`, from words and numbers in either order."""
    words = clause.find("figure", "hp")
    numbers = clause.numbers() + clause.numbers("fraction")
    leads = bool(words) and clause.after(words[-1], skipping=_BETWEEN) in numbers
    given = {}
    for word in words:
        sides = [clause.after(word, skipping=_BETWEEN), clause.before(word)]
        free = [side for side in sides if isinstance(side, Number) and side in numbers and side not in clause.used]
        require(free)
        number = free[0 if leads else -1]
        require(not number.sign and not number.type and word.senses.get("figure", "hp") not in given)
        given[word.senses.get("figure", "hp")] = number.figure
        clause.use(word, number)
    for figure in ("dc", "level"):
        if value := clause.take_figure(f"{figure} figure"):
            given[figure] = value
    return " ".join(f"{figure} {value}" for figure, value in given.items())


@meaning("name", "number, dc figure, level figure", allows="set, up, down, left, heal, all, each, only, lose")
def set_figures(clause: Clause) -> Iterator[list[str]]:
    """ "Ilya is actually at 31 hp", "Theron's AC should be 22" """
    names = clause.take_names()
    numbers = clause.numbers()
    is_target = any(clause.before(number).means("to") for number in numbers)
    require(is_target or not clause.has("up", "down", "heal", "lose"))
    require(not any(clause.before(number).means("by", "for") for number in numbers))
    require(len(names) == 1 or not clause.has("heal"))
    if clause.has("hp") and not is_target and not clause.has("set", "left"):
        require(all(thing.means("have") for thing in clause.find("get")))  # "gets 12 hp" is healing
    for word in clause.find("dc", "level"):
        number = clause.after(word, skipping=_BETWEEN)
        require(number in numbers and len(numbers) == 1)
        clause.use(word)
        figures = f"{'dc' if word.means('dc') else 'level'} {clause.take_figure()}"
        break
    else:
        figures = take_figures(clause)
    if not figures:
        require(is_target or clause.has("set", "left"))
        require(numbers[0].plain and len(names) == 1)
        figures = f"{'count' if names[0].horde else 'hp'} {clause.take_figure()}"
    yield [f"set {name} {figures}" for name in each(names)]


@meaning("figure, to hit, bonus, save, attack", "number", allows="bonus, plus, all, each, scenery, roll, up, take")
def bonus(clause: Clause) -> Iterator[list[str]]:
    """ "Theron gets +2 AC" """
    number = clause.numbers()[0]
    rises = clause.has("plus", "bonus") or (clause.has("up") and clause.before(number).means("by", "up"))
    require(number.sign or rises)
    is_penalty = number.sign == "-" or any(thing.text.lower() == "penalty" for thing in clause.things)
    kinds = {"ac"} if clause.find("figure") and clause.take_value("figure") == "ac" else set()
    require(kinds or not clause.has("figure"))
    for kind, senses in {"attack": ("to hit", "attack"), "save": ("save",), "damage": ("damage",)}.items():
        words = [
            word for word in clause.find(*senses) if clause.place(word) > clause.place(number) or clause.has("bonus")
        ]
        clause.use(*words)
        kinds |= {kind} if words else set()
    require(kinds and clause.take_figure())
    amount = f"{'-' if is_penalty else '+'}{number.figure}"
    yield [command("bonus", listed(clause.take_names()), *(f"{kind} {amount}" for kind in sorted(kinds)))]


@meaning("name", "number", allows="init, roll, set, all, each, stop, but, natural, turn")
def initiative(clause: Clause) -> Iterator[list[str]]:
    order = [thing for thing in clause.things if isinstance(thing, Name) or thing.means("number")]
    numbers = clause.numbers()
    require(all(number.figure.isdigit() and not number.type for number in numbers))
    if not clause.has("init"):
        require(len(numbers) > 1 and all(number.plain for number in numbers) and not clause.fight.turns.running)
        require(all(thing.means("name", "number", "and", "roll") for thing in clause.things))
        clause.sure = False
    if isinstance(order[0], Number):
        order.reverse()
    pairs: list[str] = []
    waiting: list[Name] = []
    for thing in order:
        if isinstance(thing, Name):
            waiting.append(thing)
        elif isinstance(thing, Number):
            require(waiting)
            pairs += [f"{name} {thing.signed}" for name in each(waiting)]
            waiting = []
    require(not waiting)
    clause.use(*order)
    yield [f"init {', '.join(pairs)}"]
    if not clause.has("init", "roll"):
        yield [f"hit {pair}" for pair in pairs]


@meaning("before, after", "name", allows="init, turn, last, set")
def reorder(clause: Clause) -> Iterator[list[str]]:
    """ "Bram goes before Ana" """
    side = "before" if clause.take("before") else "after"
    clause.take(side)
    names = clause.take_names()
    require(len(names) == 2 and clause.before(names[1]).means(side))
    yield [f"init {only(names[:1])} {side} {only(names[1:])}"]
