import pytest
from msgspec import json
from msgspec.structs import replace
from playing import MUD_IMP, Played

from hordekeeper.bestiary.importers import read_text
from hordekeeper.errors import HordeError
from hordekeeper.fight.engine import apply
from hordekeeper.fight.mechanics.concentration import StopConcentrating
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Monster
from hordekeeper.fight.model.effects import Ref
from hordekeeper.rules.chance import Roller

ANA = "pc Ana hp 900 ac 1 dc 40"


def left(one, name):
    return uses.left(one, uses.limits(one)[name])


def answer(fight, label):
    return fight.say(next(offer.command for line in fight.reply.lines for offer in line.offers if offer.label == label))


def dragon(*commands):
    order = "init Ana 20, Bo 15, Cy 12, dragon 10"
    return Played(ANA, "pc Bo", "pc Cy", "add adult black dragon", order, "next", *commands)


def test_legendary_actions_are_counted_and_come_back_with_its_turn():
    fight = dragon("next")
    assert "(3 left)" in fight.told
    answer(fight, "Pounce").say("legendary", "dragon: cloud of insects on Ana")
    assert left(fight["adult black dragon"], uses.LEGENDARY_ACTIONS) == 0
    assert "legendary action (" not in fight.say("next").told
    assert left(fight.say("next")["adult black dragon"], uses.LEGENDARY_ACTIONS) == 3


def test_the_legendary_action_offered_just_before_its_turn_is_last_rounds():
    fight = answer(dragon("next", "next", "next"), "Pounce")
    assert left(fight["adult black dragon"], uses.LEGENDARY_ACTIONS) == 3


@pytest.mark.parametrize("state", ["hide dragon", "stunned dragon"])
def test_no_legendary_action_is_offered_to_a_hidden_or_helpless_monster(state):
    assert "legendary" not in dragon(state, "next").told


def test_a_monsters_turn_shows_what_it_has_left():
    fight = dragon("dragon: vitriolic sphere 1 on Ana", "next", "next", "next")
    assert "Acid Breath: 60-foot line: DC 18" in fight.told
    assert "1 left each: Speak with Dead\n" in fight.told
    assert "Spent: Vitriolic Sphere" in fight.told


def test_legendary_resistance_undoes_all_that_the_failure_did():
    fight = dragon("dragon: fear on Bo", "hold monster on dragon")
    assert not fight["bo"].effects
    answer(fight, "Legendary Resistance")
    assert "2 left" in fight.told
    assert [[effect.name for effect in fight[name].effects] for name in ("bo", "adult black dragon")] == [
        ["frightened"],
        ["concentrating"],
    ]


def test_legendary_resistance_takes_back_a_kill():
    fight = dragon("set dragon hp 20", "fireball 28 on dragon", "legendary resistance")
    assert (fight["adult black dragon"].hp, fight.fight.score.kills) == (6, {})


def test_legendary_resistance_amends_a_repeated_save_and_each_of_a_group():
    fight = dragon("hold monster on dragon", "next", "next", "next", "next", "legendary resistance")
    assert not fight["adult black dragon"].effects
    fight = Played(ANA, "add 2 liches", "fireball 20 by Ana", "legendary resistance lich 2")
    assert [member.hp for member in fight.horde.members] == [295, 305]
    assert [member.hp for member in fight.say("legendary resistance").horde.members] == [305, 305]


def test_legendary_resistance_is_only_counted_once_the_failure_is_past():
    fight = dragon("fireball 28 on dragon", "hit dragon 1", "legendary resistance")
    assert fight["adult black dragon"].hp == 166
    assert "only counted" in fight.told
    assert "Legendary Resistance" not in fight.say("uses dragon legendary resistance 0", "fireball 2 on dragon").told


def test_a_breath_out_of_turn_is_still_the_dragons():
    assert "uses Acid Breath" in dragon("breath 20 Bo").told


def test_an_attack_recharges_for_the_member_that_made_it():
    fight = Played("edition 2014", ANA, "add 2 giant spiders", "init spiders 9, Ana 1", "next", "spider 2: web Ana")
    assert [member.spent for member in fight.horde.members] == [(), ("Web",)]
    assert fight.horde.weapon is None
    fight.turns(40)
    assert [member.spent for member in fight.horde.members] == [(), ()]


@pytest.mark.parametrize(
    ("commands", "hp"),
    [
        (["hit troll 30 slashing"], 79),
        (["hit troll 5"], 94),
        (["hit troll 30 fire"], 64),
        (["hit troll 30 acid", "next", "next"], 79),
        (["hit troll 30", "uses troll regeneration 0"], 64),
        (["hit troll 200 slashing"], 15),
        (["hit troll 200 slashing", "hit troll 1 fire"], 0),
        (["hit troll 1 fire", "hit troll 200 slashing"], 0),
        (["hit troll 200 slashing", "kill troll"], 0),
        (["kill troll"], 0),
    ],
)
def test_regeneration(commands, hp):
    assert Played(ANA, "add troll", "init Ana 20, troll 5", "next", *commands, "next")["troll"].hp == hp


def test_a_troll_at_0_is_not_slain_and_takes_its_turn():
    fight = Played(ANA, "add troll", "init Ana 20, troll 5", "next", "hit troll 200 slashing")
    assert "slain" not in fight.told
    assert not fight.fight.score.kills
    assert fight.turns(1) == ["Troll"]


def test_each_troll_of_a_group_regenerates_and_rises_by_itself():
    fight = Played(ANA, "add 4 trolls", "init Ana 20, trolls 5", "next")
    fight.say("hit troll 1 30 fire", "hit troll 2 30 cold", "hit troll 3 200 cold", "hit troll 4 200 cold")
    answer(fight, "Finish it").say("next")
    assert ([(one.number, one.hp) for one in fight.horde.members], fight.horde.slain) == (
        [(1, 64), (2, 79), (3, 15)],
        1,
    )


def test_regeneration_eases_a_pooled_hordes_tally():
    setup = ANA, "add 20 trolls", "init Ana 20, trolls 5", "next"
    assert Played(*setup, "40 cold", "next").standing == (20, 25)
    assert Played(*setup, "fireball 40 x1 heroic", "next").standing == (20, 40)


def test_a_players_rider_is_asked_and_keeps_the_turn_together():
    fight = Played("edition 2014", ANA, "pc Bo hp 900", "add 40 ghouls", "attack Ana 8 with claws")
    assert answer(fight, "Failed")["ana"].has("paralyzed")
    assert fight.say("attack Bo 8").fight.round == 2


def test_a_monsters_rider_is_rolled():
    fight = Played(
        "edition 2014", "add ogre", "set ogre con -30", "add 20 ghouls ally", "ghouls: attack ogre 4 with claws"
    )
    fight.say("landed ogre 1")
    assert "DC 10 Constitution save against Claws" in fight.told
    assert fight["ogre"].has("paralyzed")


@pytest.mark.parametrize(("target", "falls"), [("ogre", False), ("bandit", True)])
def test_a_wolf_trips_only_what_is_small_enough(target, falls):
    fight = Played(f"add {target} hp 500", "add wolf ally", "wolf: attack", f"landed {target} 1")
    assert fight[target].has("prone") == falls


def test_a_hit_gives_its_condition_for_as_long_as_the_stat_block_says():
    fight = Played(ANA, "add lich", "init lich 20, Ana 1", "next", "use paralyzing touch on Ana", "landed Ana 1")
    assert fight.say("next")["ana"].has("paralyzed")
    assert not fight.say("next")["ana"].effects
    fight = Played(ANA, "add lich", "lich: use paralyzing touch on Ana", "landed Ana 1")
    assert fight["ana"].has("paralyzed")
    assert not fight.say("end round")["ana"].effects


@pytest.mark.parametrize(
    ("adding", "command", "trait", "is_told"),
    [
        ("add flesh golem", "hit golem 5 lightning", "Lightning Absorption", True),
        ("add flesh golem", "hit golem 5 cold", "Lightning Absorption", False),
        ("add 20 magmin", "40 cold", "Death Burst", True),
        ("add 20 magmin", "1 cold", "Death Burst", False),
        ("add knight", "hit knight 5", "Parry", True),
        ("add knight", "fireball 5 dc 9 on knight", "Parry", False),
        ("add 20 kobolds", "attack", "Sunlight Sensitivity", True),
    ],
)
def test_a_trait_is_told_when_it_applies(adding, command, trait, is_told):
    assert (trait in Played(ANA, adding, command).told) == is_told


def test_an_imported_actions_text_is_shown_when_it_is_used():
    text = MUD_IMP + "***Mud Song.*** Each listener hums for 1d4 days.\n"
    fight = Played(ANA)
    fight.table.monsters.save(read_text(text).monsters[0].block)
    assert "hums for 1d4 days" in fight.say("add mud imp", "mud imp: use mud song").told
    assert "Melee Weapon Attack" not in fight.say("mud imp: use slap x9").told
    assert "hums" not in fight.overheard


def test_an_imported_routine_that_was_not_all_read_is_shown():
    text = MUD_IMP + "***Multiattack.*** It makes two Slap attacks, or three if it is hungry.\n"
    fight = Played(ANA)
    block = read_text(text).monsters[0].block
    passages = tuple(
        replace(each, unused=("three",)) if each.name == "Multiattack" else each for each in block.passages
    )
    fight.table.monsters.save(replace(block, passages=passages))
    assert "if it is hungry" in fight.say("add mud imp", "mud imp: attack").told


def test_a_leader_that_the_first_release_removed_returns_with_its_spent_breath():
    fight = Played(ANA, "add young red dragon", "concentrate Ana").fight
    stored = json.decode(json.encode(fight.monsters[0])) | {"removed": True, "held_by": 1, "spent": ["Fire Breath"]}
    fight = fight.put(json.decode(json.encode(stored), type=Monster))
    (dragon,) = apply(fight, StopConcentrating((Ref(1),)), Roller(1))[0].monsters
    assert (dragon.standing, left(dragon, "Fire Breath")) == (True, 0)


def test_a_rider_belongs_to_the_hit_that_landed_on_that_character():
    party = ("edition 2014", "pc Ana hp 90 ac 10", "pc Bo hp 90 ac 10", "add 12 ghouls", "add 12 wolves")
    fight = Played(*party, "ghouls: attack Ana", "wolves: attack Bo", "rider Ana failed")
    assert (fight["ana"].has("paralyzed"), fight["ana"].has("prone")) == (True, False)
    assert "Bo fails against Bite" in fight.say("rider Bo failed").told


def test_a_rider_that_no_hit_called_for_must_be_named():
    fight = Played("edition 2014", "pc Ana hp 90 ac 10", "add 12 ghouls", "attack", "attack", "landed 0")
    with pytest.raises(HordeError, match="No hit on Ana") as refusal:
        fight.say("rider Ana failed")
    assert fight.say(*refusal.value.readings)["ana"].has("paralyzed")


def test_sneak_attack_follows_advantage():
    fight = Played("edition 2014", "pc Finn hp 200 ac 1", "add spy")
    assert "not applied: Sneak Attack" in fight.say("attack").told
    assert "Sneak Attack +7" in fight.say("attack adv").told


def test_a_charge_makes_the_attack_that_it_goes_with():
    fight = Played("edition 2014", "pc Finn hp 200 ac 1", "add minotaur")
    assert "Charge +9" in fight.say("attack Finn charge").told
    assert "Greataxe" in fight.say("attack Finn").told


def test_a_hordes_hits_on_the_helpless_say_that_rolling_would_make_them_critical():
    fight = Played("pc Ana hp 90 ac 10", "add 30 goblins", "paralyzed Ana", "attack Ana 4")
    assert "not applied: critical hits" in fight.told
    assert "not applied: critical hits" not in fight.say("roll Ana").told


def test_a_troll_that_will_rise_is_not_yet_lost():
    fight = Played("add 30 goblins", "add troll", "hit troll 200")
    assert "has lost" not in fight.told
    assert "has lost Troll" in fight.say("hit troll 1 fire").told
