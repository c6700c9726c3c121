"""What holds whatever is said."""

import tempfile
from contextlib import suppress
from random import Random

import babble
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from playing import RATS, Played

from hordekeeper import HordeError, Table
from hordekeeper.fight.model.integrity import require_consistent
from hordekeeper.language.wording.players import for_players

_CHANGES_THE_TOTAL = ("add", "reinforce", "wave", "set", "delete")


def headcount(fight):
    return sum(horde.count + horde.slain + horde.removed for horde in fight.hordes)


class Evening(RuleBasedStateMachine):
    """A saved fight, beside a plain list of the states that it has been through."""

    @initialize(seed=st.integers(0, 999))
    def sit_down(self, seed):
        self.home = tempfile.TemporaryDirectory()
        self.table = Table.open(self.home.name, seed=seed)
        self.states, self.head = [self.table.fight], 0
        for command in (RATS, "pc Ana hp 60 ac 15"):
            self.say(command)

    def say(self, command):
        before = self.table.fight
        with suppress(HordeError):
            if outcome := self.table.say(command).outcome:
                self.head += 1
                redo = self.states[self.head :] if outcome.only_looks else []
                self.states[self.head :] = [self.table.fight, *redo]
                for_players(outcome, self.table.fight)
        if not command.startswith(_CHANGES_THE_TOTAL) and not before.waves and not before.set_piece.events:
            assert headcount(self.table.fight) == headcount(before)

    @rule(seed=st.integers(0, 10**6))
    def play_a_few(self, seed):
        random = Random(seed)
        for _ in range(4):
            self.say(babble.sensible(random, self.table.fight))

    @precondition(lambda self: self.head)
    @rule()
    def undo(self):
        self.table.say("undo")
        self.head -= 1

    @precondition(lambda self: self.head < len(self.states) - 1)
    @rule()
    def redo(self):
        self.table.say("redo")
        self.head += 1

    @rule()
    def reopen(self):
        self.table.close()
        self.table = Table.open(self.home.name, seed=self.head)

    @rule()
    def export_and_import(self):
        self.table.import_fight(self.table.export_fight())

    @invariant()
    def the_fight_is_the_one_expected_and_sound(self):
        assert self.table.fight == self.states[self.head]
        require_consistent(self.table.fight)

    def teardown(self):
        self.table.close()
        self.home.cleanup()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=25)


def result_or_refusal(table, text):
    """Anything but our own error escapes."""
    before = table.fight
    table.complete(text)
    try:
        return bool(table.say(text).lines)
    except HordeError as error:
        return bool(str(error)) and table.fight == before


@given(st.text(st.characters(), max_size=40))
def test_any_text_gives_a_result_or_our_own_error(text):
    assert result_or_refusal(Played(RATS).table, text)


@pytest.mark.parametrize("seed", range(5))
def test_any_garbled_command_gives_a_result_or_our_own_error(seed):
    table, random = Played(RATS, "pc Ana", "add wight").table, Random(seed)
    for _ in range(200):
        command = babble.garbled(random, table.fight)
        assert result_or_refusal(table, command), command
