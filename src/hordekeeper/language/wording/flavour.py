"""Lines of description, drawn in turn from the lists in `flavour.toml`."""

from functools import cache
from pathlib import Path

from hordekeeper.fight.events import Described, Participant
from hordekeeper.language.plurals import singular
from hordekeeper.language.wording.line import Line


@cache
def phrases() -> dict[str, dict[str, list[str]]]:
    import tomllib  # only a fight with flavour pays for this import

    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def described(event: Described, participant: Participant) -> Line:
    drawn = []
    for name, told in event.draws:
        table, _, kind = name.partition(".")
        # The fitting phrases come first, and the general ones put off a repeat.
        choices = list(dict.fromkeys(phrases()[table].get(kind, []) + phrases()[table].get("any", [])))
        drawn.append(choices[told % len(choices)])
    if event.look:
        subject = f"One {singular(participant.noun)}" if participant.noun else participant.name
        return Line(f"{subject} {drawn[0]}, and {drawn[1]}.", tone="flavour")
    return Line(f"{drawn[0]}, and {drawn[1]}. {drawn[2]}.", tone="flavour")
