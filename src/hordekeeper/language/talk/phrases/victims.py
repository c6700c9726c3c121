"""Whom a spell or a breath catches, and for how much."""

from collections.abc import Iterator

from msgspec import Struct

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.phrases.hits import counts_darts, take_hits
from hordekeeper.language.talk.phrases.results import RESULTS, take_results
from hordekeeper.language.talk.spans import NOTHING, Name, Number, holds
from hordekeeper.language.talk.spelling import command, each, spelled
from hordekeeper.rules.damage import Damage

_ROLLS = ("roll", "saves", "roll saves")
_BEFORE_A_SHARE = ("take", "for", "and", "only", "half", "full", "get", "save", "colon", "each", *RESULTS)


class Caught(Struct, frozen=True):
    damage: str = ""
    victims: str = ""
    """As a command lists them: `Zombies x8, Ana saved`."""
    options: str = ""
    saved: int = 0
    """How many more of the one horde were caught, and are known to have saved."""

    @property
    def is_empty(self) -> bool:
        return not (self.damage or self.victims or self.options)


def take_victims(
    clause: Clause, *, has_damage: bool, least: int = 0, own: str = "", all_fail: bool = False
) -> Iterator[Caught]:
    """`fb 12 zombies` gives two readings: 12 damage, and 12 zombies.

    `least` is the lowest that the damage can roll, and `own` is whom "herself" means.
    """
    results, shares = take_results(clause, has_damage=has_damage)
    names = clause.take_names()
    clause.doubt_if(any(_may_only_stand_by(clause, name) for name in names[1:]) or _is_passed_over(clause, names))
    clause.doubt_if(not names and clause.has("hostile"))  # "all the enemies"
    results = dict.fromkeys(names, "failed") if all_fail else results
    counts = _take_counts(clause, names)
    results = results or (_results_by_amount(clause, names) if has_damage else {})
    how_many = clause.take_figure("times") if not names else ""
    _take_restatements(clause, results, is_shared=bool(shares))
    amounts = clause.numbers()
    hordes = [name for name in names if name.horde]
    if (
        not has_damage
        and len(amounts) == len(hordes) == 1
        and amounts[0].plain
        and not counts
        and not clause.has("for", "hp", "damage", "roll")
    ):
        counts = {hordes[0]: amounts.pop().figure}
        clause.take_figure()
    require(not amounts or amounts[0].sign != "+")
    rolls = [amount for amount in amounts if not counts_darts(clause, amount) and not amount.reads("one")]
    reject(rolls[1:] and holds(clause.between(rolls[0], rolls[-1]), "name"))  # they are not one roll
    reject(amounts and all(counts_darts(clause, amount) for amount in amounts))
    damage = " ".join(take_hits(clause)) if amounts else ""
    reject(
        any(clause.before(amount).reads("at") for amount in amounts)
        and any(span.text.startswith("upcast") for span in clause.spans)
    )
    is_last = bool(amounts) and amounts[0] is clause.spans[-1] and amounts[0].plain
    clause.doubt_if(is_last and clause.before(amounts[0]).reads("with"))  # "with a 19" may be a roll to hit
    clause.doubt_if(is_last and _may_be_a_save(clause, amounts[0], names))
    is_too_low = damage.isdigit() and int(damage) < least // 2  # "its breath hits three"
    clause.doubt_if(is_too_low and not clause.has("damage"))
    if set(results.values()) == {"saved"} and damage.isdigit() and _is_what_is_taken(clause, amounts[0]):
        clause.sure = False  # "saves and takes 14" gives the half, and not the roll
        damage = str(2 * int(damage))
    if not (results or shares) and damage and _is_taken_in_full(clause, names, counts):
        results = dict.fromkeys(names, "failed")
    if not shares and hordes and names[1:] and _are_all_decided(names, counts, results):
        others = {name: result for name, result in results.items() if not name.horde}
        yield Caught(damage, _listed(names, counts, others), "heroic")
        return
    if shares or any(name in results for name in hordes):
        require(len(each(names)) == 1 and not how_many)
        yield _with_known_saves(names[0], damage, counts.get(names[0]), shares, results)
        return
    if not hordes:
        results |= _monsters_who_failed(clause, names, results, damage)
    number = _bare_number(clause, *counts) if has_damage and not damage and len(counts) == 1 else None
    if number and number.text.isdigit() and int(number.figure) >= least:
        yield Caught(number.figure, _listed(names, {}, results))
        if all(name.horde and int(number.figure) > name.horde.count for name in counts):
            return
    is_on_itself = any(not clause.before(word).reads("around", "about", "from") for word in clause.find("self"))
    victims = (own if is_on_itself else "", _listed(names, counts, results))
    yield Caught(damage, ", ".join(filter(None, victims)), how_many and f"x{how_many}")


def _may_be_a_save(clause: Clause, number: Number, names: list[Name]) -> bool:
    """As in "fireball on the ogre, it rolls 17"."""
    verb = clause.before(number)
    follows_them = clause.before(verb, skipping=("and",)) in names
    return verb.reads("rolls", "rolled") and follows_them and len(each(names)) == 1 and not names[0].horde


def _is_what_is_taken(clause: Clause, amount: Number) -> bool:
    lead = clause.before(amount)
    return lead.means("take") or (lead.means("for") and clause.before(lead).means("saved"))


def _may_only_stand_by(clause: Clause, name: Name) -> bool:
    """As Bo does in "8 orcs around Bo" and "the orcs attacking Bo"."""
    lead = clause.before(name)
    follows_a_victim = clause.before(lead, skipping=("comma", "for", "number")).means("name")
    is_placed = lead.means("where", "attack", "scenery") or (
        lead.reads("on", "with") and clause.before(lead).means("name")
    )
    return is_placed and follows_a_victim and not clause.after(name).means(*RESULTS, "catch", "where")


def _is_passed_over(clause: Clause, names: list[Name]) -> bool:
    """As in "over Bo at the orcs" and "in front of the guards"."""
    lead = clause.before(names[0]) if names else NOTHING
    is_beside = lead.text.endswith(("behind", "in front of", "next to", "beside", "near"))
    is_beside = is_beside or (lead.reads("between") and not clause.has("number"))
    return is_beside or (bool(names[1:]) and lead.reads("past", "over") and clause.after(names[0]).means("to"))


def _monsters_who_failed(clause: Clause, names: list[Name], results: dict[Name, str], damage: str) -> dict[Name, str]:
    """No save is rolled after "the ogre takes 28 from the fireball", or once the line says which monsters saved."""
    told = {result for name, result in results.items() if not name.is_character}
    is_taken = not results and damage and clause.has("take") and not clause.has("save", "dc figure")
    decided = each(results)
    others = [named for name in names if not name.is_character for named in name.who if spelled(named) not in decided]
    return {Name("", {"name": ""}, tuple(others)): "failed"} if others and (is_taken or told == {"saved"}) else {}


def _is_taken_in_full(clause: Clause, names: list[Name], counts: dict[Name, str]) -> bool:
    """In "6 zombies take 13 from the moonbeam" there is no save left to roll."""
    is_told = any(clause.after(name, skipping=("each", "all")).means("take") for name in counts)
    return is_told and len(names) == 1 and not clause.has("save", "dc figure", "ability", "no save")


def _are_all_decided(names: list[Name], counts: dict[Name, str], results: dict[Name, str]) -> bool:
    """Whether each has a result, and the hordes are counted and all fail."""
    decided = each(results)
    have_failed = all(results[name] == "failed" for name in results if name.horde)
    are_counted = set(each(name for name in names if name.horde)) == set(each(counts))
    return have_failed and are_counted and all(one in decided for one in each(names))


def _results_by_amount(clause: Clause, names: list[Name]) -> dict[Name, str]:
    """In `cone of cold ana 38 bo 19`, the amounts tell who saved."""
    amounts = [clause.after(name, skipping=("take", "for", "colon")) for name in names]
    if all(clause.before(name).means("to") for name in names):  # "13 to Ana and 6 to Bo"
        amounts = [clause.before(name, skipping=("to", "damage")) for name in names]
    figures = [int(amount.figure) for amount in clause.numbers() if amount in amounts and amount.figure.isdigit()]
    if len(figures) != len(names) or any(name.horde for name in names) or not figures:
        return {}
    if set(figures) != {max(figures), max(figures) // 2} or not max(figures):
        return {}
    return {name: "failed" if figure == max(figures) else "saved" for name, figure in zip(names, figures, strict=True)}


def _bare_number(clause: Clause, name: Name) -> Number | None:
    """The number before a horde, if nothing marks it as a count."""
    number = clause.before(name)
    is_bare = isinstance(number, Number) and number.means("number") and not clause.before(number).means("to", "catch")
    if clause.before(number).means("and") and clause.before(number, skipping=("and", *RESULTS)).means("name"):
        return None  # "on Ana and 4 guards"
    return number if isinstance(number, Number) and is_bare and clause.place(number) else None


def _take_counts(clause: Clause, names: list[Name]) -> dict[Name, str]:
    counts = {}
    for name in names:
        count = clause.count_of(name)
        if count and clause.before(count).means("for") and not clause.before(clause.before(count)).reads(*_ROLLS):
            clause.doubt_if(clause.after(count) is name and not name.singular and clause.has("roll", "save"))
            continue
        if figure := clause.take_count(name):
            counts[name] = figure
        elif name.horde and clause.before(name, skipping=("of",)).means("all"):
            counts[name] = str(name.horde.count)
        elif name.is_one_of_a_horde and not clause.numbers("times"):
            counts[name] = "1"
            # `fb orc8` may be eight of them.
            clause.doubt_if(name.means("labelled") and not clause.has("for", "damage"))
    uncounted = [name for name in names if name.horde and name.who not in [one.who for one in counts]]
    for number in clause.numbers() if len(uncounted) == 1 else ():  # "fireballs the goblins and catches 14"
        lead, following = clause.before(number, skipping=("be",)), clause.after(number, skipping=("be",))
        is_caught = lead.means("catch") and not lead.means("to", "deal", "get") and len(clause.numbers()) > 1
        if number.plain and (is_caught or following.means("of", "catch", "where")) and not lead.means("for"):
            clause.use(number)
            return counts | {uncounted[0]: number.figure}
    return counts


def _listed(names: list[Name], counts: dict[Name, str], results: dict[Name, str]) -> str:
    marks: dict[str, list[str]] = {}
    for name in dict.fromkeys([*names, *results]):
        for spelling in each([name]):
            marks.setdefault(spelling, []).extend([f"x{counts[name]}" if name in counts else "", results.get(name, "")])
    reject(any(set(RESULTS) <= set(said) for said in marks.values()))
    return ", ".join(command(spelling, *dict.fromkeys(said)) for spelling, said in marks.items())


def _with_known_saves(
    name: Name, damage: str, count: str | None, shares: dict[str, Number], results: dict[Name, str]
) -> Caught:
    """As in "18 zombies, 4 saved", "6 cultists, who all fail"."""
    figures = {result: int(number.figure) for result, number in shares.items()}
    require(name.horde and (count or not figures) and set(results.values()) <= {"failed"})
    if not count:
        return Caught(damage, each([name])[0], "heroic")
    require(name.horde and int(count) <= name.horde.count)
    saved = figures.get("saved", int(count) - figures.get("failed", int(count)))
    failed = int(count) - saved
    reject(results and saved and "failed" in figures)  # "4 of the 5 fail, and no one saves"
    require(failed > 0 and saved >= 0 and figures.get("failed", failed) == failed)
    return Caught(damage, f"{each([name])[0]} x{failed}", "heroic", saved)


def _take_restatements(clause: Clause, results: dict[Name, str], *, is_shared: bool) -> None:
    """In "52 fire; Ana takes 52, Bo saves for 26" there is one roll. The other numbers are checked against it."""
    amounts = clause.numbers()
    is_one_type = len({amount.type for amount in amounts if amount.type}) <= 1
    if not (results or is_shared) or not is_one_type or not all(amount.figure.isdigit() for amount in amounts):
        return
    full = max(amounts, key=lambda amount: (int(amount.figure), bool(amount.type)), default=None)
    for amount in amounts:
        if full is None or amount is full:
            continue
        bearer = clause.before(amount, skipping=_BEFORE_A_SHARE)
        if (lead := clause.after(amount, skipping=("damage",))).means("to"):
            bearer = clause.after(lead)
        may_be_half = is_shared or (isinstance(bearer, Name) and results.get(bearer) == "saved")
        require(amount.figure == full.figure or (may_be_half and int(amount.figure) == int(full.figure) // 2))
        clause.use(amount)


def lowest_roll(damage: Damage | None) -> int:
    dice = [part.dice for part in damage.parts] if damage else []
    return sum(each.bonus + sum(count for count, _ in each.pools) for each in dice)
