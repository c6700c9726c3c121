"""Several hordes, detachments, the score, and what the players are told."""

import re

import pytest
from msgspec import json
from playing import RATS, Played

from hordekeeper.fight.events import EVENT_TYPES
from hordekeeper.fight.players_view import players_view
from hordekeeper.language.wording.topics import WORDINGS
from hordekeeper.web.screens import players_frame


def test_only_add_and_a_prefix_move_the_focus():
    fight = Played(RATS, "add 9 moles hp 10", "add 9 militia hp 10 ally", "add Gnash hp 10", "hit rats 10", "10")
    assert [horde.count for horde in fight.fight.hordes] == [39, 8, 9]
    fight.say("rats: 10", "militia: 10", "10")
    assert [horde.count for horde in fight.fight.hordes] == [37, 8, 8]


def test_a_second_horde_comes_with_advice():
    assert "reinforce 9" in Played(RATS, RATS.replace("40", "9")).told
    assert "one kind" in Played(RATS, "add 9 moles hp 3").told


def test_a_detachment_has_its_own_attack_and_shares_its_hordes_turn():
    fight = Played(
        "add 30 skeletons", "pc Ana hp 999", "reach 4", "detach 20 as archers with shortbow", "archers: attack"
    )
    assert fight.fight.amendable.volley.groups[0].attackers == 20
    assert set(fight.turns(4)) == {"Ana", "Skeletons"}


@pytest.mark.parametrize("pool", ["on", "off"])
def test_detaching_and_merging_loses_and_makes_nothing(pool):
    fight = Played(f"rule pool {pool}", RATS, "detach 10 as flank", "flank: kill 2", "flank: remove 3", "flank: 1")
    fight.say("rats: 6", "merge flank", "rule pool on")
    assert [(horde.count, horde.tally, horde.slain, horde.removed) for horde in fight.fight.hordes] == [(35, 7, 2, 3)]


def test_two_tallies_that_make_a_kill_wait_for_the_next_hit():
    fight = Played(RATS, "8", "detach 10 as flank", "flank: 7", "merge")
    assert fight.standing == (40, 15)
    assert fight.say("1").standing == (39, 6)


def test_the_recap_credits_kills_by_turn_or_by_name():
    fight = Played("edition 2014", "pc Ana", "pc Bo", "add 40 goblins", "init goblins -5", "next", "14", "7 by Bo")
    assert fight.say("next", "fireball 30", "remove 2", "recap").reply.text.splitlines() == [
        "## Goblins",
        "- **Rounds:** 1",
        "- **Goblins:** 19 slain, 2 removed",
        "- **XP:** 1,050 (525 each)",
        "- **Kills:** Bo 17, Ana 2",
        "- **Biggest blow:** 16 goblins slain by Bo with Fireball",
    ]


def test_markup_in_a_name_stays_text_in_the_recap():
    told = Played(RATS, 'pc "*[x](y) <b> @everyone"', '10 by "*[x](y) <b> @everyone"', "recap").reply.text
    assert r"\*\[x\](y) \<b\> \@" + "\u200beveryone" in told


def test_the_party_lasts_until_a_long_rest_restores_it():
    fight = Played("rules classic", "edition 2014", "pc Ana hp 30", RATS, "hit Ana 12", "rage Ana", "fight new")
    assert (fight.hps, fight.fight.hordes, fight["ana"].effects) == ([18], [], ())
    assert (fight.fight.edition, fight.fight.settings.area) == ("2014", "close")
    assert fight.say("long rest").hps == [30]
    assert fight.say("fight new party none").hps == []
    assert fight.say("fight new party 1").hps == [18]


def test_flavour_is_off_until_asked_for_and_does_not_repeat():
    fight = Played("add 99 skeletons")
    assert len(fight.say("13 fire").reply.lines) == 1
    fight.say("flavour on")
    lines = [fight.say("13 fire").reply.lines[1].text for _ in range(30)]
    assert len(set(lines)) == 30
    assert ("Flame" in lines[0], "Grave dust" in lines[0]) == (True, True)
    assert len({fight.say("look").reply.text for _ in range(30)}) == 30


def test_every_topic_has_its_sentence():
    assert set(WORDINGS) == set(EVENT_TYPES)


def test_no_secret_figure_or_hidden_name_reaches_the_players():
    fight = Played("pc Ana hp 60 ac 12", "add 6 moles hp 7919 ac 7907 attack +4 3 pooled", "add Gnash hp 7901 ac 7883")
    fight.say("add Lurker hp 99 attack +30 2 hidden", "wave 4 ghouls round 9", "7877", "hit Gnash 23", "heal Gnash 5")
    fight.say(
        "fireball 30 dc 9 and Gnash, Lurker", "Lurker: attack Ana", "set moles tally 7873", "heal moles 1", "split"
    )
    fight.say(
        "next", "next", "next", "next", "prone Ana until end of Lurker", "zone tar 3 x2 dc 9 by Lurker", "zone off"
    )
    everything = fight.overheard + json.encode(players_view(fight.fight)).decode()
    assert "Ana takes" in everything
    assert not re.search(r"7,?[89]\d\d|Lurker|[Gg]houl|next kill|tally|\b(23|42)\b", everything)


def test_hiding_reaches_back_into_the_log_and_a_wave_appears_as_it_comes():
    fight = Played(RATS, "add Gnash hp 9", "wave 4 ghouls round 2", "hide Gnash")
    assert "Gnash" not in fight.overheard
    assert "A wave of 4 ghouls arrives!" in fight.say("attack").overheard


def test_a_vague_count_gives_no_number():
    fight = Played("add 777 moles hp 9 attack +1 1", "pc Ana", "reinforce 111", "attack", "saves", "count vague")
    everything = fight.overheard + json.encode(players_view(fight.fight)).decode()
    assert "hundreds" in everything
    assert not re.search("777|111|888", everything)


@pytest.mark.parametrize("secret", ["wave 9 round 5", "add Lurker hp 9 init 5 hidden"])
def test_the_players_screen_is_the_same_with_and_without_a_secret(secret):
    def screen(*commands):
        return players_frame(Played(*commands).table.view())

    ending = "pc Ana init 9", "next", "kill all"
    lurkers_turn = ["next"] * ("Lurker" in secret)
    assert screen(RATS + " init 1", secret, *ending, *lurkers_turn) == screen(RATS + " init 1", *ending)
