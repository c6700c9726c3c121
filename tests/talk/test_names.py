"""A name that is also a known word is still that name."""

import re

import pytest
from talk.corpus import SETUP, lines, said

from hordekeeper.errors import HordeError

BRAM = re.compile(r"\bbram\b", re.IGNORECASE)
ABOUT_BRAM = [(before, line, short) for before, line, short in lines("=>") if BRAM.search(line)][::3]


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("Will Scarlet", "Will"),
        ("Old Pike", "Pike"),
        ("Mad Max", "Max"),
        ("Rock Hardy", "Rock"),
        ("Nick Bottom", "Nick"),
    ],
)
def test_one_word_of_a_name_means_that_character_or_is_refused(name, called):
    setup = tuple(BRAM.sub(name, command) for command in SETUP)
    understood = 0
    for before, line, short in ABOUT_BRAM:
        earlier = tuple(BRAM.sub(f'"{name}"', command) for command in before)
        renamed = BRAM.sub(lambda found: called if found[0].istitle() else called.lower(), line)
        try:
            command = said(renamed, earlier, setup).command
        except HordeError:
            continue
        assert command.replace('"', "") == BRAM.sub(name, short).replace('"', ""), renamed
        understood += 1
    assert understood > 0.8 * len(ABOUT_BRAM)
