"""Whatever is added to a line that is understood, it is used, or the line is refused."""

import re
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from talk.corpus import lines, said

from hordekeeper.errors import HordeError
from hordekeeper.language.talk.finding.lexicon import common_words

WITH_ZED = ("pc Zed hp 90 ac 10 init 1",)
SPOKEN = [
    (WITH_ZED + before, line) for before, line, short in lines("=>") if not re.search("^fight|^party|note", short)
]
FIGHT_WORDS = ["Ana", "kobolds", "ogre 2", "ghouls", "mage", "fireball", "web", "3", "12", "-4", "+2", "2d6", "x3"]
WORDS = st.sampled_from(sorted(common_words().phrases)) | st.sampled_from(FIGHT_WORDS)
HAS_NO_DOER = re.compile(r"(^|; |: )(heal|temp|death|prone|stunned) ")
"""Commands of lines.txt that cannot record who did it."""


def command_of(line, before):
    try:
        return said(line, before).command
    except HordeError:
        return None


def with_inserted(*words):
    """Each line with one of the words put in somewhere. Hypothesis would vary them with the modules that are loaded."""
    chance = Random(1)
    for before, line in SPOKEN:
        parts = line.split()
        parts.insert(chance.randint(0, len(parts)), chance.choice(words))
        yield before, line, " ".join(parts)


def test_every_number_is_used():
    for before, _, line in with_inserted("73", "seventy-three", "and 73", "x73"):
        if command := command_of(line, before):
            is_used = "73" in command or "seventy-three" in command
            is_repeated = "x73" in line and len(command.split()) > 73
            is_taken_back = re.search("(73|three) Make that", line)
            is_lessened = "deflects 11" in line and "62" in command
            assert is_used or is_repeated or is_taken_back or is_lessened, line


def test_every_name_is_used():
    for before, _, line in with_inserted("Zed", "and Zed", "on Zed"):
        if command := command_of(line, before):
            is_the_doer = re.search(r"(^|and |you |[,;] )Zed ", line) and HAS_NO_DOER.search(command)
            is_the_doer = is_the_doer or re.search(r"Zed (\w+ )*(nets|dispels) ", line)
            is_left_out = "everyone but" in line or re.search("Zed (misses|evades)|misses Zed", line)
            gives_the_side = re.search("(help|joins) (the )?Zed", line) and command.endswith(" ally")
            assert command == "show" or "Zed" in command or is_the_doer or is_left_out or gives_the_side, line


def test_a_negation_is_never_ignored():
    for before, plain, negated in with_inserted("not", "never", "doesn't", "no", "isn't"):
        if command := command_of(negated, before):
            says_the_same = "but not" in negated or (negated.startswith("no") and command.startswith("undo"))
            is_a_question = command.startswith("show")
            assert command != command_of(plain, before) or says_the_same or is_a_question, negated


@settings(max_examples=300)
@given(st.text(max_size=60) | st.lists(WORDS, max_size=7).map(" ".join))
def test_any_text_gives_a_result_or_our_own_error(text):
    try:
        assert said(text).result is not None
    except HordeError as error:
        refusal = error
        assert str(refusal)
