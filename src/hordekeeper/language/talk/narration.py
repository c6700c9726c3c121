"""A clause that only sets the scene: "the walls crack open and...", "the scorpion curls up and..."."""

from collections.abc import Sequence

from hordekeeper.language.talk.finding.scenery import NEVER_SCENERY, WEIGHTY
from hordekeeper.language.talk.spans import Name, Spans, at, holds, names_in, numbers_in

_HAPPENINGS = (
    "kill",
    "flee",
    "heal",
    "arrive",
    "spell name",
    "undo",
    "next",
    "hide",
    "reveal",
    "shield",
    "slip",
    "spell",
)
_NEVER_A_CAUSE = ("not", "never", "perhaps", "spell name", "stance", "flee", "heal", "temp", "slip", "hide", "reveal")


def is_narration(clause: Spans) -> bool:
    """It names at most its subject, has some word of mere colour, and nothing that the fight could record."""
    names = [place for place, span in enumerate(clause) if isinstance(span, Name)]
    opening, rest = clause[: names[0] + 1 if names else 0], clause[names[0] + 1 if names else 0 :]
    if not all(span.means("name", "number", "of", "all", "each") for span in opening):
        return False
    if len(numbers_in(opening)) > sum(bool(name.horde) for name in names_in(opening)):
        return False
    if names and len(opening) == 1 and at(rest, 0).means("arrive") and holds(rest[1:3], "scenery"):
        rest = rest[1:]  # "the wraith slips into the wall"
    if any(span.means(*WEIGHTY, *NEVER_SCENERY, *_HAPPENINGS) for span in rest):
        return False
    unknown = [span for span in rest if span.means("unknown", "scenery", "colour")]
    return bool(unknown) and (bool(names) or len(rest) > 1)


def is_a_cause(clause: Spans, following: Spans) -> bool:
    """The first half of "Ana got drained, so her maximum is 40", or of "Ana trips a wire, 6 piercing"."""
    told = [span for span in clause if span is not clause[0] or not span.means("name")]
    if holds(told, *NEVER_SCENERY, *_NEVER_A_CAUSE) or any(span.senses.get("effect") == span.text for span in told):
        return False
    if len(told) < len(clause) and holds(told, "scenery") and not holds(following[:2], "name"):
        return True  # whatever the verb, it is done to a thing
    is_explained = following[0].reads("so") or (holds(following, "figure") and not holds(following, "name"))
    return is_explained and not holds(told, *WEIGHTY, *_HAPPENINGS, "down", "attack", "shoot", "cast", "use")


def may_be_a_list(following: Spans) -> bool:
    """In "the city watch and Ana take 5", what comes before the `and` is no clause."""
    joint, name, verb = (at(following, place) for place in range(3))
    is_one = isinstance(name, Name) and not name.horde and not name.means("party")
    return is_one and not joint.means("comma", "stop") and not verb.is_present_tense


def may_follow_narration(clause: Spans, commands: Sequence[str]) -> bool:
    """Before a hero's blow it may be a rage ("Bram flips out"), and it may end an effect ("the ogre clambers up")."""
    subject = next((span for span in clause if isinstance(span, Name)), None)
    if subject is None:
        return True
    if not subject.is_character and all(span.means("name", "colour") for span in clause):  # "the ogre roars"
        return not subject.one.effects
    is_used = any(subject.one.name in command or command.startswith(("heal", "temp")) for command in commands)
    strikes = subject.is_character and any(" by " in command and " on " not in command for command in commands)
    may_end_one = subject.one.effects and not any(command.endswith(" off") for command in commands)
    return is_used and not (holds(clause, "unknown") and strikes) and not may_end_one
