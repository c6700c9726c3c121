"""A line, part by part. Each part is read against the fight that the one before left."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NoReturn

from hordekeeper.errors import HordeError, IllegalError
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.context import Context
from hordekeeper.language.parse import Parsed, parse
from hordekeeper.language.short import as_short, is_plainly_speech
from hordekeeper.language.talk.finding.scanner import Scanner
from hordekeeper.language.talk.meaning import Reading, Understood
from hordekeeper.language.talk.rewording import drops_a_word, with_free_text, without_fillers
from hordekeeper.language.talk.spans import Spans, ends_with_a_type, holds, names_in
from hordekeeper.language.talk.understanding import understand

_BREAK = r'(?i)"[^"]*"|(;|,? (?:and )?then,? )'
_LONGEST_RETRY = 40
"""The most spans in a part that is read a second time."""


class Conversation:
    def __init__(self, line: str, refused: HordeError | None = None) -> None:
        """`refused` is the short language's answer to the whole line, if it has been asked."""
        self._reworded = with_free_text(line)
        self._waiting = [("", self._reworded)] if self._reworded else _parts(line)
        self._refused = refused if self._waiting[0][1] == line else None
        self._said: list[str] = []
        self._previous: Spans | str = ()
        """The last clause; or its text, if it was a short command."""

    def commands(self, current: Callable[[], Context]) -> Iterator[Parsed]:
        """Each short command in turn. `current` gives the fight as those before it have left it."""
        if self._reworded and self._reworded.startswith("note "):
            _require_no_happening(self._reworded, current())
        last: Parsed | None = None
        before = current().fight
        while self._waiting:
            joint, text = self._waiting.pop(0)
            is_spoken = joint != ";" or not isinstance(self._previous, str)
            commands = list(self._read(joint, text, current()))
            while commands:
                command = commands.pop(0)
                if last and isinstance(command, str) and self._is_told_already(command, last, before, current().fight):
                    continue
                parsed = command if isinstance(command, Parsed) else parse(command, current())
                if last and (later := _round_of(self._said[0])) and not _round_of(parsed.text):
                    parsed = parse(f"{later}: {parsed.text}", current())
                if last and (is_spoken or isinstance(command, str)):
                    self._require_both_are_meant(last, parsed, list(map(str, commands)), current().fight)
                self._said.append(parsed.text)
                last, before = parsed, current().fight
                yield parsed

    def _is_told_already(self, command: str, last: Parsed, before: Fight, fight: Fight) -> bool:
        from hordekeeper.language.talk.repetition import is_told_already  # most lines are one command

        may_be_another = isinstance(self._previous, str) or holds(self._previous, "again", "rest", "ordinal")
        return is_told_already(command, last, before, fight, may_be_another=may_be_another)

    def _require_both_are_meant(self, last: Parsed, parsed: Parsed, rest: list[str], fight: Fight) -> None:
        """Two commands may be one happening, told twice or in two halves. Then each reading is offered."""
        from hordekeeper.language.talk.repetition import may_repeat, on_one_target

        *earlier, first = self._said
        second = parsed.text
        is_said_twice = ": kill " in second and second in self._said  # "kills 3 orcs and 2 wolves, all dead"
        if is_said_twice or may_repeat(last, parsed):
            pairs = [[first], [second], [first, second]]
        elif joined := on_one_target(last, parsed, fight):
            pairs = [joined, [first, second]]
        else:
            return
        from hordekeeper.language.talk.refusals import doubt

        later = [*rest, *(text for _, text in self._waiting)]
        raise doubt(tuple(dict.fromkeys("; ".join([*earlier, *pair, *later]) for pair in pairs)))

    def _read(self, joint: str, text: str, context: Context) -> Sequence[str | Parsed]:
        short = self._refused or (None if is_plainly_speech(text, context) else as_short(text, context))
        # After `;` a short command means what it would on its own line. In speech, "then 12" goes on from before.
        goes_on = bool(self._said) and not (joint == ";" and isinstance(self._previous, str))
        if isinstance(short, Parsed) and not goes_on and not self._awaits_its_target(text):
            return self._as_it_stands(short, text)
        scanner = Scanner(context)
        spans = scanner.spans_in(text)
        previous = scanner.spans_in(self._previous) if isinstance(self._previous, str) else self._previous
        if isinstance(short, Parsed):
            leans = holds(previous, "name") and not holds(spans, "name")
            understood = understand(spans, previous, context) if leans else self._with_the_rest(text, scanner)
            if leans and not understood and all(span.means("number", "damage") for span in spans):
                understood = Understood([Reading((text,), sure=False)], spans)  # `ana rage off, then 6`: to whom?
        elif (self._waiting or self._said) and all(span.senses.keys() == {"colour"} for span in spans):
            # As in "Right then, ...".
            return []
        else:
            understood = self._understand(text, spans, previous, scanner)
        is_forbidden = isinstance(short, IllegalError) and not goes_on  # it was read in full: no word is a filler
        if understood and understood.sure and not (is_forbidden and drops_a_word(text, understood.readings[0].line)):
            self._previous = understood.last
            return understood.readings[0].commands
        short = short or as_short(text, context)
        plain = short if isinstance(short, Parsed) else without_fillers(spans, context)
        if plain and not understood and not is_forbidden:
            return self._as_it_stands(plain, text)
        from hordekeeper.language.talk.refusals import refusal  # a line that is understood never waits for this

        return self._refuse(refusal(text, spans, understood, short if isinstance(short, HordeError) else None, scanner))

    def _awaits_its_target(self, text: str) -> bool:
        """As in "9 then 14 to the ogre"."""
        joint, later = self._waiting[0] if self._waiting else (";", "")
        return text[:1].isdigit() and joint != ";" and later[:1].isdigit()

    def _with_the_rest(self, text: str, scanner: Scanner) -> Understood | None:
        if not self._awaits_its_target(text):
            return None
        amounts = list(takewhile(lambda part: part[0] != ";" and part[1][:1].isdigit(), self._waiting))
        whole = scanner.spans_in(", ".join([text, *(later for _, later in amounts)]))
        together = _as_one_clause(whole, scanner.context) if holds(whole, "name") else None
        if together:
            del self._waiting[: len(amounts)]
        return together

    def _as_it_stands(self, command: str | Parsed, text: str) -> list[str | Parsed]:
        self._previous = text
        return [command]

    def _understand(self, text: str, spans: Spans, previous: Spans, scanner: Scanner) -> Understood | None:
        """The part alone; or else the whole line as one clause; or else with names in place of known words."""
        context = scanner.context
        line = "; ".join([text, *(later for _, later in self._waiting)])
        whole = scanner.spans_in(line) if self._waiting and not self._said else ()
        alone = understand(spans, previous, context)
        is_one_happening = holds(whole, "saved", "failed", "undo")  # "dragon breath 52; Ana fails"
        is_one_happening = is_one_happening or ends_with_a_type(whole)
        if alone and alone.sure and not is_one_happening:
            return alone
        if whole and (together := _as_one_clause(whole, context)) and together.sure:
            self._waiting.clear()
            return together
        if (alone and alone.sure) or len(spans) > _LONGEST_RETRY:
            return alone
        renamed = Scanner(context, names_first=True).spans_in(text)
        retried = understand(renamed, previous, context) if len(names_in(renamed)) > len(names_in(spans)) else None
        return retried if retried and retried.sure else alone

    def _refuse(self, error: HordeError) -> NoReturn:
        """Each reading is offered with the rest of the line around it."""
        rest = [later for _, later in self._waiting]
        error.readings = tuple("; ".join([*self._said, reading, *rest]) for reading in error.readings)
        raise error


def _as_one_clause(parts: Spans, context: Context) -> Understood | None:
    from hordekeeper.language.talk.sentences import understand_clause  # most lines have one part

    return understand_clause(parts, (), context)


def _parts(line: str) -> list[tuple[str, str]]:
    """The stretches between `;` and `then`, each with the break that comes before it."""
    found, start, joint = [], 0, ""
    for match in re.finditer(_BREAK, line) if ";" in line or "then" in line.lower() else ():
        if match[1]:
            found.append((joint, line[start : match.start()].strip()))
            start, joint = match.end(), match[1].strip()
    found.append((joint, line[start:].strip()))
    return [(joint, text) for joint, text in found if text] or [("", line)]


def _require_no_happening(note: str, context: Context) -> None:
    """A line such as "note that Ana is prone" may ask for more than a note."""
    spans = Scanner(context).spans_in(note.removeprefix("note "))
    if holds(spans, "name") and (understood := understand(spans, (), context)):
        from hordekeeper.language.talk.refusals import doubt

        raise doubt((understood.readings[0].line, note))


def _round_of(command: str) -> str:
    """The `round 3` of `round 3: reveal dragon`, which holds for the rest of the line."""
    opening, colon, _ = command.partition(":")
    return opening if colon and opening.lower().startswith("round ") and opening[6:].strip().isdigit() else ""
