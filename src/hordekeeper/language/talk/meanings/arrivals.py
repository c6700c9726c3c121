"""Who joins the fight, now or in a later round."""

from collections.abc import Iterator

from hordekeeper.bestiary.heroes import CLASSES
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.language.context import Named
from hordekeeper.language.plurals import plural
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import monster_names
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.figures import take_figures
from hordekeeper.language.talk.phrases.timing import take_schedule
from hordekeeper.language.talk.spans import Name, Number, Span
from hordekeeper.language.talk.spelling import command, only, prefix

_AROUND = "arrive, again, plus, it, party, init"
_MOVES = ("climb", "crawl", "step", "jump", "rise", "wade", "move")
"""Those who do so may be in the fight already."""
_BEFORE_A_KIND = ("again", "hostile", "ally", "arrive", "of", "colour", "hide", "crowd", "scenery")


@meaning("name", "arrive, again, plus, gain", allows=f"{_AROUND}, ally, up")
def reinforce(clause: Clause) -> Iterator[list[str]]:
    """As in "10 more zombies join the horde", `+10 zombies`."""
    when = take_schedule(clause)
    names = clause.take_names()
    if names[1:] and clause.after(names[0]).means("summon") and not names[0].is_enemy_of(names[1]):
        reject(names[0].horde and clause.count_of(names[0]))
        names = names[1:]  # "the mage summons 4 more skeletons"
    numbers = clause.numbers() + clause.numbers("times")
    clause.use(*numbers)
    require(all(number.figure.isdigit() and number.sign != "-" and not number.type for number in numbers))
    reject(
        any(name.is_character for name in names) or any(clause.before(one).reads("at", "on", "for") for one in numbers)
    )
    clause.doubt_if(clause.has("qualified") or any(clause.after(word).means("thing") for word in clause.find("again")))
    if len({name.who for name in names}) == 1:
        names = names[:1]
    is_one = names[0].singular or names[0].who[0].member or (clause.has("again") and isinstance(names[0].one, Monster))
    require(len(numbers) == len(names) or (not numbers and is_one))
    figures = [number.figure for number in numbers] or ["1"]
    require(len(figures) == len(names))
    require(clause.has("again") or not any(clause.after(number).means("of") for number in numbers))
    is_a_label = len(numbers) == 1 and clause.before(numbers[0]) is names[0] and numbers[0].text.isdigit()
    clause.doubt_if(is_a_label and not names[0].text.endswith("s"))  # "ogre 4 shows up"
    may_be_here = not clause.has("again", "plus", "gain") and all(
        word.text.startswith(_MOVES) for word in clause.find("arrive")
    )
    reject(clause.has("hostile") if names[0].one.ally else clause.has("ally") and not clause.has("fight", "hostile"))
    clause.doubt_if(may_be_here and numbers and not when)
    clause.doubt_if(not names[0].one.ally and _is_for_the_party(clause))  # they may be changing sides
    is_more = clause.has("again") and not clause.has("to")
    is_signed = clause.has("plus") or any(number.sign for number in numbers)
    require(clause.has("arrive") or is_more or (is_signed and all(name.horde or name.who[1:] for name in names)))
    yield [_more_of(clause, name, figure, when) for name, figure in zip(names, figures, strict=True)]


def _more_of(clause: Clause, name: Name, figure: str, when: str) -> str:
    one = name.one
    if not isinstance(one, Monster):
        if isinstance(one, Horde) and name.who[0].member == one.peak + 1 and figure == "1":  # "a fourth ogre arrives"
            name = Name(name.text, name.senses, (Named(one),))
        require(name.horde)
        return command(prefix(only([name])), f"wave {figure} {when}" if when else f"reinforce {figure}")
    is_another = clause.has("number", "again")
    if (one.hidden or when) and not is_another:  # "the dragon arrives"
        return command(prefix(when), "reveal", only([name]))
    clause.doubt_unless(is_another and (clause.has("arrive", "again") or clause.before(name).means("number")))
    many = "" if figure == "1" else figure
    kind = command(many, one.block.name.lower(), "leaders" if many and not when else "", "ally" if one.ally else "")
    return command("wave" if when else "add", kind, when)


@meaning("monster, unknown", allows=f"{_AROUND}, the boss, they")
def add(clause: Clause) -> Iterator[list[str]]:
    """As in "A horde of 20 goblins shows up", `50 skel`."""
    when = take_schedule(clause)
    figures = take_figures(clause, *(["init"] if clause.has("number") and not clause.has("where") else []))
    clause.use(*(word for word in clause.find("draw back") if clause.before(word).means("arrive")))  # "comes diving"
    kinds = clause.take("monster") or [_take_unlisted(clause, figures)]
    sides = [name for name in clause.names() if clause.after(name).reads("side", "team")]
    helped = [name for name in clause.names() if clause.before(name).reads("help", "join", "joins", "back up", "aid")]
    clause.use(*map(clause.after, sides), *map(clause.before, helped))
    sides += helped
    clause.use(*sides)
    summoners = clause.take_names()
    require(not summoners or (clause.has("arrive") and not any(map(clause.count_of, summoners))))
    reject(summoners[1:] or (summoners and summoners[0] is not clause.spans[0] and not clause.has("by")))
    clause.doubt_unless(not summoners or clause.has("summon"))
    clause.use(*(word for word in clause.find("ally") if clause.after(word).means("hostile")))  # "to help the foes"
    is_friendly = (
        clause.take("ally") or any(name.one.ally for name in (*summoners, *sides)) or _is_for_the_party(clause)
    )
    reject(len({kind.senses.get("monster") for kind in kinds}) < len(kinds))  # "croc 1 and croc 2"
    clause.doubt_if(is_friendly and (clause.has("hostile") or not all(name.one.ally for name in sides)))
    clause.doubt_if(any(word.reads("side") for word in clause.find("colour")) and not clause.has("hostile", "ally"))
    clause.doubt_if(not when and any(span.reads("more") for span in clause.spans))  # more of whom?
    if clause.has("hide", "unseen"):  # "and keep him hidden", "but they can't see him yet"
        clause.take("keep", "but", "screen", "her")
    side = command("ally" if is_friendly else "", "hidden" if clause.take("hide", "unseen") else "")
    commands = []
    for kind in kinds:
        clause.doubt_if(kind.means("qualified"))
        count = _take_newcomers(clause, kind)
        require(count or clause.has("arrive", "plus", "again"))
        # As in "summons winter".
        clause.doubt_unless(count or figures or kind.means("monster") or clause.has("add", "hostile", "ally"))
        require(count or kind.means("monster") or not clause.has("pc", "party"))
        name = kind.senses["monster"].lower() if kind.means("monster") else kind.text
        is_plural = kind.text.endswith("s") and not kind.text.endswith("'s") and not name.endswith("s")
        require(count or not is_plural)  # "goblins arrive" does not say how many
        many = "" if count == "1" else count
        name = plural(name) if many and kind.means("monster") else name
        leaders = "leaders" if many and clause.has("the boss") and not when else ""
        commands.append(command("wave" if when else "add", many, name, figures, leaders, side, when))
        if figures and not count and not kind.means("monster"):  # "Osric joins with 70 hp" may be a character
            clause.doubt_unless(clause.has("hostile", "the boss") or "cr " in figures)
    yield commands


def _is_for_the_party(clause: Clause) -> bool:
    """As in "joins the heroes" and "the party gets a knight". One who only comes at them is a foe."""
    if not (party := clause.find("party")):
        return False
    lead = clause.before(party[0])
    is_for = (
        lead.reads("for", "with", "join", "joins")
        or party[0].text.endswith("'s")
        or clause.after(party[0]).means("get")
    )
    clause.doubt_unless(is_for or clause.has("hostile", "hide", "unseen") or lead.means("where", "arrive", "attack"))
    return is_for and not clause.has("hostile", "hide", "unseen")


def _take_newcomers(clause: Clause, kind: Span) -> str:
    before, after = clause.before(kind, skipping=_BEFORE_A_KIND), clause.after(kind, skipping=("and", "colon"))
    for number in (before, after):
        if isinstance(number, Number) and number.means("number", "times") and number not in clause.used:
            require(number.figure.isdigit() and number.sign != "-" and not number.type)
            require(number is before or number.means("times") or clause.has("arrive"))
            clause.use(number)
            return number.figure
    return ""


def _take_unlisted(clause: Clause, figures: str) -> Span:
    """An unknown word is a monster if it begins the name of one, or comes with its figures."""
    word = clause.find("unknown")[0]
    is_described = "hp " in figures or "cr " in figures
    catalogue = clause.context.catalogue
    may_be_listed = len(word.text) > 2 and (catalogue.own or monster_names().has_a_word_like(word.text.lower()))
    require(is_described or (may_be_listed and catalogue.find(word.text, clause.fight.edition).terms))
    clause.use(word)
    return word


@meaning("unknown", "pc, party, arrive, hp, level figure", allows="arrive, pc, party, called, plus, ally, again")
def character(clause: Clause) -> Iterator[list[str]]:
    """As in "Osric joins the party with 70 hp and AC 20", or "Lia is a level 5 wizard"."""
    calling = _take_class(clause)
    words = clause.take("unknown")
    require(words and clause.place(words[-1]) - clause.place(words[0]) == len(words) - 1)
    figures = take_figures(clause, *(["init"] if clause.has("hp", "figure") else []))
    require(clause.has("arrive", "plus") or (figures and (calling or clause.has("pc", "party"))))
    clause.doubt_unless((calling or clause.has("pc", "party")) and len(words) <= 2)
    clause.doubt_if(words[0].text.istitle() and words[-1].text.islower())  # "Walter the gravedigger"
    name = " ".join(word.text[0].upper() + word.text[1:].removesuffix("'s") for word in words)
    yield [command("pc", name, figures, calling)]


def _take_class(clause: Clause) -> str:
    """`wizard`, or `level 5 cleric` for "cleric 5"."""
    for word in clause.find("unknown", "scenery"):
        if word.reads(*CLASSES):
            clause.use(word)
            level = clause.after(word)
            is_a_level = isinstance(level, Number) and level.plain and level.means("number")
            if is_a_level and clause.after(clause.after(level)).means("number"):  # not the 32 of "wizard 32 hp"
                clause.use(level)
                return f"level {level.text} {word.text.lower()}"
            return word.text.lower()
    return ""
