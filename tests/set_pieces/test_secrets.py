"""What the players were never shown stays unknown to them."""

import re
from contextlib import suppress
from random import Random

import pytest
from msgspec import json
from playing import RATS, Played

from hordekeeper import HordeError, Table
from hordekeeper.fight.model.integrity import require_consistent
from hordekeeper.table import audience
from hordekeeper.web.screens import players_frame

ANA = "pc Ana hp 40 ac 15"


def sent(table, drawn=True):
    """All that could reach the players, on their screen or in their chat."""
    view = table.view(log=999)
    chat = [audience.result_for_chat(view), audience.recap_for_chat(view)]
    return json.encode([audience.public(view, steps=999), chat, players_frame(view).regions if drawn else ""]).decode()


@pytest.mark.parametrize(
    ("commands", "secret"),
    [
        (["add vampire", "hide vampire", "delete vampire"], "ampire"),
        (["add vampire", "hide vampire", "set vampire name Stranger", "reveal Stranger"], "ampire|undead"),
        (["detach 12 as ambushers", "hide ambushers", "merge"], "mbushers"),
        (["detach 12 as ambushers", "ambushers: attack", "hide rats", "delete rats"], "mbushers"),
        (["wave 20 ghouls round 2", "hide ghouls", "attack 4", "end round"], "houl"),
        (["count vague", "add 137 skeletons", "remove all", "return"], "137"),
        (["count vague", "add 137 skeletons", "rats: kill 40", "skeletons: remove all"], "137|6,?850"),
        (["count vague", "add 137 skeletons", "hypnotic pattern x137 heroic"], "137"),
        (["count vague", "add 137 skeletons", "goal defeat skeletons", "morale dc 30"], "137"),
        (["add 137 skeletons", "count vague"], "137"),
        (["count vague", "add 137 skeletons", "delete skeletons", "count exact"], "137"),
        (["add vampire hidden", "goal defeat vampire", "round 9: reveal vampire", "note vampire"], "ampire"),
        (["add young red dragon hidden ally", "dragon: breath rats", "delete dragon"], "ragon|reath"),
        (["attack", "shield Ana", "landed Ana 2"], "drops|whole party"),
    ],
)
def test_it_leaves_no_trace(commands, secret):
    assert not re.search(secret, sent(Played(ANA, RATS, *commands).table))


def test_an_amended_volley_takes_the_place_of_the_first():
    fight = Played(ANA, "pc Bo hp 99 ac 10", RATS, "attack", "saves 3", "landed Ana 1")
    latest, before = audience.public(fight.table.view()).news
    assert [line.text for line in latest] == [
        "Mire rats attack!",
        "Ana takes 1 hit for 5 damage.",
        "Bo takes 5 hits for 25 damage.",
        "Round 2 begins.",
    ]
    assert "join the fight" in before[0].text


def test_a_field_that_only_looks_empty_looks_won():
    fight = Played(ANA, RATS, "wave ogre round 2", "kill 40")
    assert audience.public(fight.table.view()).fight.outcome == "won"


def test_the_gms_recap_counts_the_hidden_and_the_deleted_and_the_players_does_not():
    fight = Played("add 20 skeletons", "add wight hidden", "hit wight 100", "kill 20", "delete skeletons")
    assert "**XP:** 1,700" in fight.say("recap").told
    assert "**XP:** 0" in fight.say("chat recap").told


def test_a_result_for_the_chat_is_in_the_players_wording_and_names_stay_text():
    fight = Played('pc "@everyone_" hp 9', RATS, "13", "note x")
    assert fight.say("chat").told == "1 mire rat falls."
    assert fight.say('hit "@everyone_" 2', "chat").told == "\\@\u200beveryone\\_ takes 2 damage."


PLAYS = """
    add {count} {new} hp 9 ac 12 attack +4 5 | add {count} {new} hp 9 attack +1 2 hidden | add {new} hp 30 attack +5 9
    add {new} hp 30 attack +5 9 hidden | wave {count} {new} hp 9 attack +1 2 round {round} | wave {count} {who} every 1
    wave {new} hp 30 round {round} | wave {count} {new} hp 9 round {round} hidden | wave off 1 | hide {who} | hide {who}
    hide {who} | reveal {who} | set {who} name {new} | delete {who} | {who}: detach 13 as {new} | merge | merge {who}
    {who}: attack | {who}: attack Ana 3 | shield Ana | hit {who} 20 | kill {who} | {who}: remove all | {who}: return
    {who}: reinforce {count} | fireball 20 dc 13 on {who} | hypnotic pattern dc 13 x5000 heroic by Ana | end round
    zone spirit guardians 9 x3 dc 12 by {who} | prone Ana until end of {who} | frightened Ana held by {who} | next
    {who}: morale dc 40 | goal defeat {who} | goal protect {who} | goal hold 1 | round {round}: hide {who} | 12 by {who}
    round {round}: reveal {who} | round {round}: add {new} hp 5 | note {new} | front {who} | {who}: front Ana | undo
    undo | redo | heal Ana 900 | look {who} | concentrate Ana off | hide {who}; set {who} name {new}
"""


def invent(random):
    return "Zq" + "".join(random.choices("bcdfghjklmnp", k=6)) + "um"


@pytest.mark.parametrize("seed", range(12))
def test_no_name_that_was_never_in_view_and_no_exact_count_is_ever_sent(seed):
    random, plays = Random(seed), [play.strip() for play in re.split(r"[|\n]", PLAYS) if play.strip()]
    with Table.scratch(seed=seed) as table:
        table.run("count vague\nflavour on\npc Ana hp 900 ac 15 dc 14")
        history = [table.fight] * 4
        for turn in range(120):
            fight = table.fight
            command = random.choice(plays).format(
                new=invent(random),
                count=random.randrange(2_100, 3_900),
                round=max(fight.round, 1) + random.randint(1, 2),
                who=f'"{random.choice([one.name for one in fight.npcs] or ["nobody"])}"',
            )
            with suppress(HordeError):
                if command != "undo" or table.view(0).saved.commands > 3:
                    table.say(command)
            require_consistent(table.fight)
            head = table.view(0).saved.commands
            history[head:] = [table.fight]
            in_view = " ".join(one.name.lower() for state in history for one in state.combatants if not one.hidden)
            told = sent(table, drawn=turn % 10 == 0).lower()
            assert [name for name in re.findall(r"zq[a-z]{6}", told) if name not in in_view] == [], command
            assert [count for count in secret_counts(table.fight) if re.search(rf"\b{count}\b", told)] == [], command


def secret_counts(fight):
    """The players can count the slain, who may be as many as a later wave."""
    slain = {*fight.score.kills.values(), *(horde.slain for horde in fight.hordes)}
    counts = {number for horde in fight.hordes for number in (horde.count, horde.removed) if number > 2_000}
    return [spelled for count in counts - slain for spelled in (f"{count}", f"{count:,}")]


def test_kills_of_the_hidden_are_not_on_the_players_scoreboard():
    fight = Played("pc Mira dc 15", "add 20 zombies", "add 3 ghouls hidden", "fireball 60 on 8 zombies, ghouls by Mira")
    assert "Mira 8" in fight.say("chat recap").told
    assert "Mira 11" in fight.say("recap").told
