import re
from pathlib import Path

import pytest
from talk.corpus import lines, said

from hordekeeper.errors import HordeError


@pytest.mark.parametrize(("before", "line", "short"), lines("=>"))
def test_a_line_becomes_short_commands_that_do_the_same(before, line, short):
    spoken, typed = said(line, before), said(short, before)
    assert spoken.command == typed.command == short
    assert spoken.result == typed.result


@pytest.mark.parametrize(("before", "line", "readings"), lines("??"))
def test_a_doubtful_line_is_offered_its_readings(before, line, readings):
    with pytest.raises(HordeError) as refusal:
        said(line, before)
    assert " | ".join(refusal.value.readings) == readings
    for reading in refusal.value.readings:
        assert said(reading, before).command == reading


@pytest.mark.parametrize(("before", "line", "words"), lines("!!"))
def test_a_refusal_names_its_cause(before, line, words):
    with pytest.raises(HordeError, match=re.escape(words)):
        said(line, before)


def test_the_manual_shows_what_its_lines_become():
    manual = (Path(__file__).parents[2] / "docs/talking.md").read_text("utf-8")
    table = manual.partition("## What you can say")[2].partition("## Names")[0]
    examples = dict(re.findall(r"^\| `(.+)` \| `(.+)` \|$", table, re.MULTILINE))
    assert len(examples) > 20
    assert {line: said(line).command for line in examples} == examples
