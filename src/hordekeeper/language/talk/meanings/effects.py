"""Conditions, rage, dodging and concentration: their beginning, their length and their end."""

from collections.abc import Iterator

from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.roles import first_verb, is_passive, marker, take_roles
from hordekeeper.language.talk.spelling import after, command, listed, only, prefix, spelled
from hordekeeper.language.talk.things import Name, Thing
from hordekeeper.rules.effects import CONCENTRATING


@meaning("effect, ends", allows="begin, all, each, plus, scenery, cast, use, spell, hostile, ally, hit, means")
def condition(clause: Clause) -> Iterator[list[str]]:
    lasting = _take_duration(clause)
    ended = clause.find("ends")
    words = clause.find("effect")
    names = list(dict.fromkeys(word.senses["effect"] for word in words))
    if ended:
        names = [clause.take_value("ends")]
        require(all(word.senses["effect"] in names for word in words))
        clause.take("heal")  # "back on his feet"
    clause.use(*words)
    is_off = _take_ending(clause, names) or bool(ended)
    require(not (ended and clause.has("not")) and not (is_off and lasting))
    doers, bearers = _take_bearers(clause, (ended or words)[0])
    holder = only(doers) if clause.has("cast") or (names == ["bless"] and not is_off) else ""
    tail = "off" if is_off else command(lasting, after("held by", holder))
    if len(bearers) == 1 and (count := clause.take_count(bearers[0])):
        require(not tail)
        yield [command(prefix(listed(bearers)), "detach", count, *names)]
        return
    require(bearers)
    horde = bearers[0].horde
    if (
        horde
        and bearers[0].singular
        and horde.count > 1
        and not is_off
        and horde.name.lower() != bearers[0].text.lower()
    ):
        yield [command(prefix(listed(bearers)), "detach 1", *names)]
        return
    yield [command(name, listed(bearers), tail) for name in names]


def _take_ending(clause: Clause, names: list[str]) -> bool:
    """Whether the effect ends. "Drops prone" begins one, and "drops concentration" ends one."""
    negations = clause.take("not")
    endings = [thing for thing in clause.find("end") if not (thing.means("begin") and names == ["prone"])]
    if names == ["prone"]:  # "knocked over"
        clause.use(*(thing for thing in endings if clause.has("begin") and thing.text.lower() == "over"))
        endings = [thing for thing in endings if thing not in clause.used]
    clause.use(*endings)
    if negations:
        clause.take("anymore")
        require(len(negations) == 1 and not endings and not clause.has("begin", "get", "cast", "use", "hit"))
    return bool(negations or endings)


def _take_bearers(clause: Clause, word: Thing) -> tuple[list[Name], list[Name]]:
    """The doers, and those who bear the effect."""
    sources = [
        name
        for name in clause.names()
        if clause.before(name).means("of") and clause.place(name) > clause.place(word) and not clause.count_of(name)
    ]
    clause.use(*sources)  # "frightened of the dragon"
    verb = first_verb(clause, "cast", "use", "begin", "end", "hit", "get") or word
    if clause.place(word) < clause.place(verb):
        verb = word
    if not any(
        clause.place(name) > clause.place(verb) for name in clause.names() if not marker(clause, name).means("by")
    ):
        names = clause.take_names()
        doers = [name for name in names if marker(clause, name).means("by")]
        bearers = [name for name in names if name not in doers]
        acts = (
            verb is word
            and word.text.lower().endswith("s")
            and word.means("effect")
            and word.senses["effect"] not in word.text.lower()
        ) or (verb.means("cast") and not verb.means("begin", "end"))
        clause.sure = clause.sure and not acts
        if (
            len(bearers) == 2
            and not clause.after(bearers[0]).means("and")
            and bearers[0].one.ally != bearers[1].one.ally
        ):
            return bearers[:1], bearers[1:]  # `theron ogre prone`
        return doers + sources, bearers
    doers, bearers = take_roles(clause, verb, receives=is_passive(clause, verb))
    return doers + sources, bearers


def _take_duration(clause: Clause) -> str:
    """`for 3 rounds`, `until end of Ana`, `save ends` or ""."""
    if clause.take("save ends"):
        return "save ends"
    if spans := clause.numbers("duration"):
        return command("for", clause.take_figure("duration"), spans[0].senses["duration"])
    if (units := clause.find("round", "minute")) and clause.before(units[0]).means("for"):
        clause.use(units[0])
        return "for 1 minute" if units[0].means("minute") else "for 1"
    numbers = clause.numbers()
    if numbers and numbers[0].plain and clause.before(numbers[0]).means("for"):
        return f"for {clause.take_figure()}"
    if not (until := clause.take("until")):
        return ""
    rest = clause.things[clause.place(until[0]) + 1 :]
    names = [thing for thing in rest if isinstance(thing, Name)]
    words = [thing for thing in rest if thing.means("end", "start", "next", "turn", "of")]
    require(any(thing.means("turn", "end", "start") for thing in words))
    clause.use(*names, *words)
    point = "end" if any(thing.means("end") for thing in words) else "start"
    return command("until", point, after("of", only(names)))


@meaning("stance", allows="begin, use, take, all, each, plus, spell, attack, cast")
def stance(clause: Clause) -> Iterator[list[str]]:
    """What one does oneself: rage, dodge, concentrate."""
    lasting = _take_duration(clause)
    word = clause.find("stance")[0]
    verb = clause.take_value("stance")
    require(verb == "reckless" or not clause.has("attack"))
    if verb == "concentrate" and not clause.has("cast"):
        clause.take("spell name", "effect", "scenery")  # what she is concentrating on
    fails = verb == "concentrate" and bool(clause.take("failed"))
    if fails:
        clause.take("save", "ability", "roll")
    is_off = _take_ending(clause, [verb]) or fails
    require(not (fails and clause.has("not")) and not (is_off and lasting))
    names = clause.take_names()
    places = {clause.place(name) < clause.place(word) for name in names}
    require(len(places) <= 1 and len({name.one.ally for name in names}) <= 1)
    yield [command(verb, listed(names), "off" if is_off else lasting)]


@meaning("spell name", "end, not", allows="spell, anymore, up")
def spell_ends(clause: Clause) -> Iterator[list[str]]:
    """ "Mira drops moonbeam" """
    word = clause.find("spell name")[0]
    spell = clause.take_value("spell name").lower()
    require(_take_ending(clause, []) and not word.means("effect"))
    names = clause.take_names()
    zones = [zone for zone in clause.fight.zones if zone.area.spell.name.lower() == spell]
    if names:
        require(not any(marker(clause, name).means("to") for name in names) and names[0].one.has(CONCENTRATING))
        yield [f"concentrate {only(names)} off"]
    elif len(zones) == 1 and zones[0].area.caster:
        yield [f"concentrate {spelled(Named(clause.fight[zones[0].area.caster]))} off"]
    else:
        yield [f"zone {spell} off"]
