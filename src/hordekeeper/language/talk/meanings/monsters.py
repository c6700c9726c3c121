"""A monster's own actions and what it has left of them; and saves, by anyone."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.lexicon import special_actions
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.casting import AROUND_A_SPELL, take_caster, take_save_options
from hordekeeper.language.talk.phrases.hits import HIGHEST_ROLL
from hordekeeper.language.talk.phrases.results import RESULTS, take_result
from hordekeeper.language.talk.phrases.roles import require_one_list
from hordekeeper.language.talk.phrases.victims import lowest_roll, take_victims
from hordekeeper.language.talk.spans import NOTHING, Name
from hordekeeper.language.talk.spelling import after, command, each, only, prefix, spelled
from hordekeeper.rules.effects import CONCENTRATING
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_USUAL_DC = 10
"""That of most concentration saves."""


@meaning("breath, action", allows=f"{AROUND_A_SPELL}, breath")
def use(clause: Clause) -> Iterator[list[str]]:
    """As in "the dragon breathes on Ana and Bo, Ana saves"."""
    user = take_caster(clause, clause.find("breath", "action")[0])
    only(user)
    for word in clause.find("action"):  # an action that is also an everyday word needs more to go on
        require(user or len(word.senses) == 1 or word.means("breath"))
        require(clause.has("use", "cast") or not word.means("effect"))
    is_only_its_source = not user and clause.has("number") and not clause.has("breath", *RESULTS)
    reject(is_only_its_source and clause.before(clause.find("action")[0]).means("by"))  # "takes 6 from the spores"
    clause.doubt_if(not user and clause.has("take") and not clause.has("breath", *RESULTS))
    actions = _take_actions(clause, user)
    verb = clause.after(user[0]) if user else NOTHING
    if verb.means("odd verb") and clause.has("with"):  # "the dragon hoses them with its breath"
        clause.use(verb)
    reject(any(name.who == one.who for name in clause.names() for one in user))
    reject(not user and any(name.who[0].one is who.one for name in clause.names() for who, _ in actions))
    reject(not clause.has("number") and clause.has(*RESULTS) and _is_saved_against(clause))
    options = take_save_options(clause)
    blocks = [who.one.block for who, _ in actions if not isinstance(who.one, Character)]
    named = {action for _, action in actions}
    rolls = [one.damage for block in blocks for one in block.save_actions if one.name.lower() in named]
    dealt = {part.type for roll in rolls if roll for part in roll.parts}
    reject(rolls and any(number.type and number.type not in dealt for number in clause.numbers()))
    for caught in take_victims(clause, has_damage=True, least=min(map(lowest_roll, rolls), default=0)):
        reject(caught.saved or (clause.has("breath") and not caught.victims))
        words = command(caught.damage, options, caught.options, after("on", caught.victims))
        yield from ([command(prefix(spelled(who)), "use", action, words)] for who, action in actions)


def _is_saved_against(clause: Clause) -> bool:
    """As in "Bo saved against the dragon's breath", just after it."""
    result = clause.find(*RESULTS)[0]
    return bool(clause.fight.last_cast) and any(
        span.means("breath", "action") for span in clause.spans[clause.place(result) :]
    )


def _take_actions(clause: Clause, user: list[Name]) -> list[tuple[Named, str]]:
    """Each action that may be meant, with the monster that has it. A damage type picks among breaths."""
    typed = clause.take_value("action") or "Breath"
    users = [name.who[0] for name in user] or [Named(one) for one in clause.fight.npcs if one.standing]
    blocks = [(who, who.one.block) for who in users if not isinstance(who.one, Character)]
    actions = [(who, action.lower()) for who, block in blocks for action in special_actions(block) if typed in action]
    types = {span.senses["type"] for span in clause.take("type")} | {number.type for number in clause.numbers()}
    breaths = {action.partition(" ")[0] for _, action in actions}
    clause.doubt_if(any(types) and breaths <= set(DAMAGE_TYPES) and breaths.isdisjoint(types))  # it has no such breath
    return [(who, action) for who, action in actions if action.partition(" ")[0] in types] or actions


@meaning("legendary resistance", allows="legendary resistance, take, it, save, saved, person, instead")
def resists(clause: Clause) -> Iterator[list[str]]:
    """As in "the dragon uses a Legendary Resistance against hold monster"."""
    _take_its_cause(clause)
    yield [command(prefix(_take_spender(clause)), "legendary resistance")]


@meaning("legendary", allows="legendary, take")
def legendary_action(clause: Clause) -> Iterator[list[str]]:
    yield [command(prefix(_take_spender(clause)), "legendary")]


def _take_spender(clause: Clause) -> str:
    """Whoever spends one use. "Has", "is out of" and "uses all" say something else."""
    reject(clause.has("have", "all") or any(span.reads("out of", "gets", "saves") for span in clause.spans))
    return only(clause.take_names())


@meaning("legendary resistance, legendary", "number", allows="left, only, set, up, down, person")
def uses_left(clause: Clause) -> Iterator[list[str]]:
    """As in "the dragon has 1 legendary resistance left", or "spends one of its legendary resistances"."""
    is_resistance = clause.has("legendary resistance")
    clause.take("legendary resistance" if is_resistance else "legendary")
    figure, who = clause.take_figure(), only(clause.take_names())
    if is_resistance and figure == "1" and clause.has("use") and not clause.has("left"):
        clause.take("it", "save", "saved", "instead")
        yield [command(prefix(who), "legendary resistance")]
    else:
        require(who and figure.isdigit() and not clause.has("use") and clause.has("left", "set", "have", "to"))
        yield [f"uses {who} legendary {'resistance' if is_resistance else 'actions'} {figure}"]


@meaning("ability, dc figure", "save, saved, dc figure", "name", allows="save, saved, roll, take")
def monsters_save(clause: Clause) -> Iterator[list[str]]:
    """As in "the zombies make a Dex save, DC 15"."""
    names = clause.take_whole_names()
    reject(any(name.is_character for name in names))
    require(clause.has("ability", "save", "saved"))
    require(clause.take_value("stance") in ("", "concentrate"))
    options = command("con" if clause.has("stance") and not clause.has("ability") else "", take_save_options(clause))
    yield [command(prefix(one), "saves", clause.take_count(name), options) for name in names for one in each([name])]


@meaning(
    "save, saved, failed, stance", "name", allows="save, roll, natural, take, begin, zone, ability, but, total, set"
)
def result_of_a_save(clause: Clause) -> Iterator[list[str]]:
    """As in "Mira passes her concentration save", or "the ogre saved" just after a spell."""
    reject(clause.has("death save"))
    _take_its_cause(clause)
    reject(clause.spans[-1].means("name") and clause.before(clause.spans[-1]).means("but"))  # "all make it but Bo"
    clause.use(*(word for word in clause.spans if word.reads("did")))  # "Bo did make that save"
    names = clause.take_names()
    require(clause.take_value("stance") in ("", "concentrate") and names and not any(name.horde for name in names))
    require(names[0].is_character or not clause.has("ability", "number"))  # a monster's save is rolled for it
    if clause.has("stance", "begin"):  # "and keeps haste"
        clause.take("spell name")
    reject(any(clause.before(number).reads("takes", "took", "take") for number in clause.numbers()))
    roll = clause.take_figure()
    if roll:
        clause.doubt_if(roll.isdigit() and int(roll) > HIGHEST_ROLL)
        is_an_amount = any(clause.after(word).means("number") for word in clause.find("for"))
        reject(
            any(span.reads("one") and not clause.before(span).means("natural", "roll", "get") for span in clause.spans)
        )
        require(clause.has("save", *RESULTS) or (clause.has("roll", "get", "keep") and not is_an_amount))
        clause.take("only", "it")
    is_told = clause.has(*RESULTS) and not (roll and all(word.means("save") for word in clause.find(*RESULTS)))
    result = take_result(clause) if is_told else ""
    is_kept = any(not clause.before(word).reads("to") for word in clause.find("keep"))  # not "a 6 to keep it"
    result = result or ("saved" if roll and is_kept else "")
    require(result or roll)
    reject(result == "failed" and clause.has("stance") and not roll)  # that is the end of her concentration
    if roll:
        yield [_with_its_roll(clause, names, roll, result)]
        return
    require_one_list(clause, names)
    savers = each(names)
    if names[0].means("party"):  # "everyone saves" means all who were caught
        savers = _yet_to_save(clause)
        require(savers and len(names) == 1)
    others = [name for name in _yet_to_save(clause) if name not in savers] if clause.take("only") else []
    opposite = "failed" if result == "saved" else "saved"
    yield [f"save {name} {result}" for name in savers] + [f"save {name} {opposite}" for name in others]


def _take_its_cause(clause: Clause) -> None:
    """The end of "made her save against the mage's fireball", if that is what was just cast."""
    last = clause.fight.last_cast
    for word in clause.find("spell name", "action", "breath") if last else ():
        called = word.senses.get("spell name") or word.senses.get("action") or "Breath"
        is_its_cause = clause.before(word, skipping=("it", "name", "type")).means("to") or clause.after(word).means(
            "save"
        )
        if last and is_its_cause and called in last.area.spell.name:
            casters = (name for name in clause.names() if name.owner and name.one.id == last.area.caster)
            clause.use(word, *clause.find("it", "type"), *casters)


def _yet_to_save(clause: Clause) -> list[str]:
    """The characters whom the last spell or breath caught, and whose saves have not been given."""
    last = clause.fight.last_cast
    caught = [last.before[target.who] for target in last.targets if target.saved is None] if last else []
    return [spelled(Named(one)) for one in caught if isinstance(one, Character)]


def _with_its_roll(clause: Clause, names: list[Name], roll: str, result: str) -> str:
    """A roll, a DC and a result must agree: "rolls an 8 against DC 10, fails, and loses bless"."""
    held = [effect for effect in names[0].one.effects if effect.name == CONCENTRATING]
    if held and clause.take("suffer loss"):
        clause.take("spell name", "effect", "it")
        require(result != "saved")
        result = "failed"
    dc = clause.take_figure("dc figure")
    if not dc and not result:
        return command("save", only(names), roll)
    due = held[0].save_due if held else None
    if clause.fight.last_cast and only(names) in _yet_to_save(clause) and not clause.has("stance"):
        due = clause.fight.last_cast.area.dc
    rolled = "saved" if roll.isdigit() and int(roll) >= int(dc or due or _USUAL_DC) else "failed"
    require(result in ("", rolled))
    if due and not dc:
        return command("save", only(names), roll)
    if rolled == "failed" and clause.has("stance"):
        return f"concentrate {only(names)} off"
    return command("save", only(names), rolled)
