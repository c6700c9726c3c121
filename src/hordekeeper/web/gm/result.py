"""The last result: sentences to read aloud, the questions that they raise, and a volley as a table."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.events import Attacked, Toll
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.line import Line, VolleyRow
from hordekeeper.language.wording.words import counted
from hordekeeper.table import Reply, View
from hordekeeper.table.audience import result_for_chat
from hordekeeper.web.parts.controls import Button

# Above so many characters, a result is set smaller.
_LONG, _DENSE = 130, 300
# The marks of a heading, a list and bold type, and the backslash before a character that is no mark.
_MARKDOWN = re.compile(r"^## |^- |\*\*|\\(.)", re.MULTILINE)
# A question's closing words on what to type, for which its buttons stand in.
_WHAT_TO_TYPE = re.compile(r"(?<=:) `.*|(?<=[.?]) [^.?:`]*`.*")


class LineView(Struct, frozen=True):
    text: str
    tone: str
    working: tuple[str, ...]
    offers: tuple[Button, ...]
    offers_recap: bool
    save_of: int | None = None

    @property
    def asks(self) -> bool:
        return bool(self.offers) or self.offers_recap


class RowView(Struct, frozen=True):
    who: int
    name: str
    attacks: int
    hits: int
    damage: int
    left: int | None
    remark: str
    fewer: Button
    more: Button
    reactions: tuple[Button, ...]
    offers: tuple[Button, ...]


class VolleyView(Struct, frozen=True):
    sentence: str
    rows: tuple[RowView, ...]
    working: str


class Result(Struct, frozen=True):
    before: tuple[LineView, ...] = ()
    volley: VolleyView | None = None
    after: tuple[LineView, ...] = ()
    size: str = ""
    for_chat: str = ""
    """As the players may know it."""


def answer(reply: Reply) -> Result:
    lines = _lines(reply.lines)
    return Result(lines, size=_size(lines))


def latest(view: View) -> Result:
    """A volley stays in view for as long as it can be amended, and a question until it is answered or passed over."""
    if not view.log:
        return Result()
    reply, questions = view.log[-1], _lines(_open_questions(view.log))
    for_chat = result_for_chat(view, 0)
    step = next((reply for reply in reversed(view.log) if not _only_looks(reply)), reply)
    rows = [place for place, line in enumerate(step.lines) if line.row]
    if not view.fight.amendable or not rows:
        return replace(answer(reply), after=questions, for_chat=for_chat)
    first, last = rows[0], rows[-1] + 1
    before = step.lines[:first] if step is reply else reply.lines
    after = _lines(step.lines[last:]) if step is reply else ()
    volley, after = _with_saves_in_rows(_volley(view.fight, step, step.lines[first:last]), after + questions)
    return Result(_lines(before), volley, after, "dense", for_chat)


def _only_looks(reply: Reply) -> bool:
    return reply.outcome is not None and reply.outcome.only_looks


def _open_questions(log: Sequence[Reply]) -> list[Line]:
    """Of the questions that one command raised, those that are left while she answers the others."""
    questions: list[Line] = []
    for earlier, reply in pairwise(log):
        questions += [line for line in earlier.lines if line.offers and not line.row]
        answered = next((line for line in questions if reply.command in (offer.command for offer in line.offers)), None)
        if answered:
            questions.remove(answered)
        elif not _only_looks(reply):
            questions = []
        questions = [line for line in questions if line not in reply.lines]
    return questions


def _volley(fight: Fight, reply: Reply, lines: Sequence[Line]) -> VolleyView:
    assert reply.outcome
    event = [event for event in reply.outcome.events if isinstance(event, Attacked)][-1]
    tolls = {toll.who: toll for toll in event.harm}
    rows = tuple(
        _row(fight[line.target], line, line.row, tolls[line.target])
        for line in lines
        if line.row and line.target in tolls
    )
    attacks, hits = sum(row.attacks for row in rows), sum(row.hits for row in rows)
    attacker = reply.outcome.participants[event.attacker].name
    sentence = f"{attacker}: {hits:,} of {counted(attacks, 'attack')} hit."
    return VolleyView(sentence, rows, "\n".join(working for line in lines for working in line.working))


def _with_saves_in_rows(volley: VolleyView, lines: tuple[LineView, ...]) -> tuple[VolleyView, tuple[LineView, ...]]:
    """A row that calls for one kind of save takes that question's buttons. Returns the lines that are left, too."""
    rows = []
    for row in volley.rows:
        asked = [line for line in lines if line.save_of == row.who]
        if len(asked) == 1:
            lines = tuple(line for line in lines if line is not asked[0])
            named = (replace(offer, name=f"{offer.label}: {row.name}") for offer in asked[0].offers)
            rows.append(replace(row, offers=(*row.offers, *named)))
        else:
            rows.append(row)
    return replace(volley, rows=tuple(rows)), lines


def _row(target: Combatant, line: Line, row: VolleyRow, toll: Toll) -> RowView:
    name, hits = target.name, row.hits
    whom = "" if target is THE_PARTY else f" {quoted(name)}"
    reactions = (
        Button("Shield", f"shield{whom}", name=f"Shield {name}", disabled=not hits),
        Button("½", f"uncanny{whom}", name=f"Uncanny Dodge for {name}", disabled=not hits),
    )
    return RowView(
        who=target.id,
        name=name,
        attacks=row.attacks,
        hits=hits,
        damage=row.damage,
        left=toll.left,
        remark=row.remark,
        fewer=Button("−", f"landed{whom} {hits - 1}", name=f"One hit fewer on {name}", disabled=not hits),
        more=Button("+", f"landed{whom} {hits + 1}", name=f"One hit more on {name}", disabled=hits == row.attacks),
        reactions=reactions if isinstance(target, Character) else (),
        offers=_offers(line),
    )


def _lines(lines: Iterable[Line]) -> tuple[LineView, ...]:
    """Without the list of what a monster can do on its turn, since its card shows that."""
    return tuple(_line(line) for line in lines if not line.repeats_stat_block)


def _line(line: Line) -> LineView:
    if line.tone == "document" and line.text.startswith("## "):  # the recap, which is Markdown
        title, *rows = _MARKDOWN.sub(r"\1", line.text).splitlines()
        return LineView(title, "result", tuple(rows), (), offers_recap=True)
    text = _WHAT_TO_TYPE.sub("", line.text) if line.offers else line.text
    return LineView(text, line.tone, line.working, _offers(line), _offers_recap(line), line.save_of)


def _offers(line: Line) -> tuple[Button, ...]:
    return tuple(Button(offer.label, offer.command) for offer in line.offers if offer.command != "recap")


def _offers_recap(line: Line) -> bool:
    """The recap has a panel of its own."""
    return any(offer.command == "recap" for offer in line.offers)


def _size(lines: Sequence[LineView]) -> str:
    length = sum(len(line.text) for line in lines)
    if length > _DENSE:
        return "dense"
    return "long" if length > _LONG or len(lines) > 2 else ""
