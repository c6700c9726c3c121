"""The changes that are offered for a lopsided fight."""

import pytest
from forecast.scenes import PARTY, PLAIN, said, set_up

from hordekeeper.forecast import forecast, report, suggest_changes
from hordekeeper.forecast.balancing import changes
from hordekeeper.forecast.tactics.preparation import prepared

SIEGE = (*PLAIN, "add 22 skeletons", "add ogre hidden", "add 10 zombies", "skeletons: wave 10 round 2 every 2 x2")


def offered(*lines):
    fight = set_up(*lines)
    result = forecast(fight, fights=500, seed=1, only="table")
    return fight, result, suggest_changes(fight, result)


@pytest.mark.parametrize(
    "lines",
    [
        (*PLAIN, "add 60 skeletons"),
        (*PLAIN, "add 12 skeletons"),
        (*PARTY, "add 9 ogres", "add hill giant"),
        (*PARTY, "add 60 zombies", "add vampire hidden", "round 2: reveal vampire"),
        (*PARTY, "add 30 zombies", "wave 100 zombies round 2", "wave young red dragon round 3"),
        SIEGE,
    ],
)
def test_each_change_has_the_chance_that_it_claims(lines):
    fight, result, found = offered(*lines)
    assert 1 <= len(found) <= 3
    for change in found:
        after = forecast(said(fight, change.command), fights=2_000, seed=2, only="table").table
        assert change.win == pytest.approx(after.win, abs=change.margin + after.margin)
    assert report.of_forecast(result, found).advice


def test_a_hopeless_fight_is_brought_to_hard():
    _, result, found = offered(*PARTY, "add 8 ogres", "add 2 hill giants")
    assert result.table.win < 0.5
    assert found[0].is_hard


@pytest.mark.parametrize(
    "lines",
    [
        ("add 20 goblins", "goal defeat 20 goblins"),
        ("add 20 guards ally", "add 20 goblins"),
        ("add 10 skeletons",),
        ("add 5 ogres",),
        ("add 9 ogres", "add hill giant"),
    ],
)
def test_an_easy_fight_is_brought_to_hard_even_between_round_counts(lines):
    _, _, found = offered(*PARTY, *lines)
    assert found
    assert all(0.78 <= change.win <= 0.97 for change in found)


def test_a_fight_that_is_hard_gets_no_advice():
    _, result, found = offered(*PARTY, "add 8 ogres", "add hill giant")
    assert 0.5 < result.table.win < 0.99
    assert (found, report.of_forecast(result).advice) == ((), "")


def test_where_no_single_change_will_do_it_offers_to_delete_several():
    _, _, found = offered(*PARTY, "add lich", "add tarrasque", "add 6 ogres")
    assert found[0].label == "Without Lich and Tarrasque"


def test_every_command_makes_the_fight_that_was_played():
    def gist(fight):
        standing = {one.name: (getattr(one, "count", None), getattr(one, "hp", None)) for one in fight.foes}
        return (
            standing,
            fight.reach,
            sorted(map(repr, fight.waves)),
            [(each.who, each.round) for each in fight.set_piece.entrances],
        )

    fight = set_up(*SIEGE, "reach 4")
    ready = prepared(fight)
    edits = [edit for series in (*changes.easier(ready), *changes.harder(ready)) for edit in series]
    for edit in (*edits, *changes.several_deletions(ready)):
        assert gist(said(fight, edit.command)) == gist(edit.make()), edit.command
    assert {edit.command.split()[0] for edit in edits} == {"set", "delete", "reach", "wave", '"Skeletons":'}
