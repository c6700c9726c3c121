"""`help`, written from the commands' own declarations."""

from hordekeeper.errors import MalformedError
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.commands import COMMANDS, TOPICS, VERBS
from hordekeeper.language.matching import Fit, Term, best, did_you_mean
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.wording.line import Line

_FIRST_FIGHT = ("add 40 skeletons", "pc Ana hp 44 ac 18", "12 slashing", "fireball 28", "attack", "undo")
_PLAIN_SPEECH = ("Ana hits the skeletons for 12", "8 skeletons attack Ana", "Ana is poisoned")

# What a GM asks about that is no command: the words for it, and the answer.
_IDEAS = {
    ("tally", "pool", "horde"): "All damage to a horde goes into one tally, and each monster's worth fells one. "
    "`split` goes back to individuals, and `rules` lists the settings.",
    ("quarter", "rolls", "advantage"): "A quarter of a horde's attacks and saves succeed, and half with advantage: "
    "`attack adv`. `rule rolls odds` goes by AC and DC instead, and `rule rolls dice` rolls every die.",
    ("focus",): "A bare number hits the horde in focus: the last that you added, or put before a colon, as in "
    "`kobolds: 12`.",
    ("rounds", "turns"): "Without initiative, a round ends once every enemy horde has attacked, or on `end round`. "
    "`next` takes up initiative.",
    ("players", "screen", "tv"): "The players' screen is under Players in the browser. It never shows a monster's "
    "figures. `hide wight` and `count vague` keep more from it.",
    ("forecast", "difficulty", "odds"): "Forecast in the browser, or `horde forecast`, plays the fight thousands of "
    "times. It needs each character's level, as in `pc Mira level 5 wizard`.",
    ("import", "homebrew", "monsters"): "Drop a stat block file on the page, or use `horde monsters import`. For a "
    "quick one, say `add 20 mudlings cr 1/4`.",
    (
        "backup",
        "saving",
    ): "Every command is saved at once. Back up under Fights in the browser, or with `horde backup`.",
}


def help_on(topic: str) -> list[Line]:
    if not topic:
        return _overview()
    words = topic.split()
    terms = [Term(command.name, command, _spellings(command)) for command in COMMANDS]
    match = best(words, terms, whole=True)
    if match.fit <= Fit.PREFIX:
        ideas = [Term(word, answer) for names, answer in _IDEAS.items() for word in names]
        idea = best(words, ideas, whole=True)
        if idea.fit > match.fit:
            return [Line(answer) for answer in dict.fromkeys(term.value for term in idea.terms)]
    if match.terms:
        return [_explained(term.value) for term in match.terms]
    if best(words, spell_terms("2024"), whole=True).terms:
        return help_on("cast") + help_on("area")
    if mentions := [command for command in COMMANDS if topic.lower() in f"{command.about} {command.examples}".lower()]:
        return [_explained(command) for command in mentions[:4]]
    raise MalformedError(f"There is no help on “{topic}”.{did_you_mean(topic, terms)} `help` lists the commands.")


def _overview() -> list[Line]:
    examples = {title: " · ".join(command.examples[0] for command in commands) for title, commands in TOPICS.items()}
    return [
        Line("A first fight:", (" · ".join(_FIRST_FIGHT),)),
        Line("Or say it in your own words:", (" · ".join(_PLAIN_SPEECH),)),
        *(Line(title, (line,)) for title, line in examples.items()),
        Line("Words can be cut short. Ask about anything, as in `help attack` or `help tally`.", tone="aside"),
    ]


def _explained(command: Command) -> Line:
    return Line(f"{command.name}: {command.about}", command.examples)


def _spellings(command: Command) -> tuple[str, ...]:
    return tuple(spelling for verb in VERBS if verb.value is command for spelling in (verb.spelling, *verb.also))
