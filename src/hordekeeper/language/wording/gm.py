"""An outcome as the GM is told it."""

from itertools import groupby

from msgspec.structs import replace

from hordekeeper.fight.events import Outcome
from hordekeeper.language.wording import templates
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.topics import WORDINGS


def for_gm(outcome: Outcome) -> list[Line]:
    lines = []
    for kind, alike in groupby(outcome.events, type):
        wording = WORDINGS[kind]
        told = [line for event in alike for line in templates.lines(wording, event, outcome.participants)]
        if wording.one_line and told:
            told = [replace(told[0], text=" ".join(line.text for line in told))]
        lines += told
    return lines
