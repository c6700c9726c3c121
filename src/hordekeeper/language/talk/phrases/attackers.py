"""How many of a horde attack, and how they are shared among the targets."""

from itertools import pairwise

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.spans import Name, Number


def take_attackers(clause: Clause, attacker: Name | None, targets: list[Name]) -> tuple[str, dict[Name, str]]:
    """The number in all, or else the number for each target. Both are empty for the whole horde."""
    numbers = sorted(clause.numbers() + clause.numbers("times"), key=clause.place)
    require(all(number.plain for number in numbers))
    for target in targets if len(numbers) != len(targets) or len(targets) < 2 else ():
        # "Attack 3 guards" and "attack 2 characters" count the targets.
        is_several = target.horde or (len(target.who) > 1 and target.is_present_tense)
        reject(is_several and (clause.count_of(target) or clause.before(target)) in numbers)
    halves = clause.find("half")
    if len(targets) == 2 and halves and (len(halves) == 2 or clause.has("rest")):
        clause.use(*halves)  # attackers spread evenly anyway
    elif numbers and not halves:
        return _take_figures(clause, numbers, attacker, targets)
    elif clause.has("rest"):
        return _those_yet_to_attack(clause, attacker), {}
    if attacker is None:
        return "", {}
    if not numbers and attacker.is_one_of_a_horde and not clause.has("all", "each", "crowd"):
        clause.doubt_unless(clause.after(attacker).is_present_tense)  # `zombie atk` may be short for them all
        return "1", {}
    return clause.take_count(attacker), {}


def _those_yet_to_attack(clause: Clause, attacker: Name | None) -> str:
    """As in "the rest of the goblins attack". The fight counts them only where no initiative is kept."""
    horde = attacker.horde if attacker else None
    fight = clause.fight.open_turn.before if clause.fight.open_turn else clause.fight
    attacked = fight.turns.attacked.get(horde.id, 0) if horde else 0
    require(horde and 0 < attacked < horde.count)
    return str(horde.count - attacked) if horde else ""


def _take_figures(
    clause: Clause, numbers: list[Number], attacker: Name | None, targets: list[Name]
) -> tuple[str, dict[Name, str]]:
    clause.use(*numbers)
    strength = attacker.horde.count if attacker and attacker.horde else None
    shares = _shares(clause, numbers, targets, strength)
    if shares is None:
        require(len(numbers) == 1 and (not targets or clause.precedes(numbers[0], targets[0])))
        return numbers[0].figure, {}
    return "", {} if shares == [strength] else dict(zip(targets, map(str, shares), strict=True))


def _shares(clause: Clause, numbers: list[Number], targets: list[Name], strength: int | None) -> list[int] | None:
    """One number for each target, if the clause gives that."""
    figures = [int(number.figure) for number in numbers]
    if len(numbers) == len(targets):  # "6 attack Ana and the other 4 Bo"
        clause.use(*clause.find("rest"))
    elif clause.has("rest"):  # "6 attack Ana and the rest Bo"
        require(strength and len(numbers) == len(targets) - 1)
        return [*figures, (strength or 0) - sum(figures)]
    if len(targets) > 1 and len(numbers) <= 2 and _is_for_each(clause, numbers[-1]):
        require(len(numbers) == 1 or figures[0] == figures[1] * len(targets))
        return figures[-1:] * len(targets)
    if targets and len(numbers) == len(targets) + 1:  # "10 zombies attack, 6 on Ana and 4 on Bo"
        require(figures[0] == sum(figures[1:]))
        numbers, figures = numbers[1:], figures[1:]
    if len(numbers) != len(targets):
        return None
    in_order = sorted([*numbers, *targets], key=clause.place)
    require(all(first.means("name") != second.means("name") for first, second in pairwise(in_order)))
    return figures


def _is_for_each(clause: Clause, number: Number) -> bool:
    """As in "10 attack Ana and Bo, 5 each" and "Ana and Bo are each attacked by 4"."""
    if clause.before(number).means("by"):
        return clause.has("each")
    later = [word for word in clause.find("each") if clause.precedes(number, word) and not word.means("all")]
    clause.doubt_if(later and clause.after(later[0]).means("attack", "shoot"))
    return bool(later)
