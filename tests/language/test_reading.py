from contextlib import suppress

import pytest
from playing import RATS, Played

from hordekeeper.errors import AmbiguousError, HordeError, LimitError, MalformedError
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.parse import parse
from hordekeeper.language.parsing.verbs import opening_terms, read_verb
from hordekeeper.language.plurals import plural, singular


def hits(command):
    return [str(hit) for hit in parse(command, Context(Played(RATS).fight, Catalogue())).intent.hits]


@pytest.mark.parametrize(
    ("command", "meaning"),
    [
        ("9 11", ["9", "11"]),
        ("9, 11 fire", ["9 fire", "11 fire"]),
        ("12 + 3", ["15"]),
        ("12+3 fire", ["15 fire"]),
        ("8 slash 7 fire", ["8 slashing", "7 fire"]),
        ("8 slashing magic + 7 fire", ["8 slashing + 7 fire magic"]),
        ("light 12", ["12 lightning"]),
        ("fire 3 4", ["3 fire", "4 fire"]),
        ("3 4 pierc silvered", ["3 piercing silver", "4 piercing silver"]),
        ("2D6 − 1", ["2d6-1"]),
        ("3 1d8+2 crit", ["3", "1d8+1d8+2 critical"]),
        ("1,200", ["1200"]),
    ],
)
def test_how_damage_is_read(command, meaning):
    assert hits(command) == meaning


@pytest.mark.parametrize(
    ("command", "name", "block"),
    [
        ("  ADD  5\u00a0 SKEL ", "Skeletons", "Skeleton"),
        ("add 5 wolves", "Wolves", "Wolf"),
        ("add 5 goblins", "Goblins", "Goblin Warrior"),
        ("add 5 gob", "Goblins", "Goblin Warrior"),
        ("add 5 goblin min", "Goblin Minions", "Goblin Minion"),
        ("add 5 thugs", "Thugs", "Thug"),
        ("add 5 swarms of bats", "Swarms of Bats", "Swarm of Bats"),
        ("add 5 will-o’-wisps", "Will-o'-Wisps", "Will-o'-Wisp"),
        ("add 5 bog things hp 3", "Bog things", "Bog thing"),
        ("add 5 skel hp 3 homebrew", "Skel", "Skel"),
        ("add 5 “attack dogs” hp 3", "Attack dogs", "Attack dog"),
    ],
)
def test_how_a_monster_is_found(command, name, block):
    fight = Played(command)
    assert (fight.horde.name, fight.horde.block.name) == (name, block)
    assert block in fight.told


@pytest.mark.parametrize("name", ["zoe", "ZOË R", "ravn", '"Zoë Ravn"'])
def test_a_name_may_be_cut_and_lose_its_accents(name):
    assert Played("pc Zoë Ravn hp 9", "pc Zed hp 9", f"hit {name} 4").hps == [5, 9]


def test_numbered_leaders_are_told_apart():
    fight = Played("add 12 ghouls leaders", "hit ghoul#1 1", "hit gh#12 2", "add wight", "add wight", "hit wight#2 3")
    assert [one.name for one in fight.fight.monsters if one.hp < one.max_hp] == ["Ghoul#1", "Ghoul#12", "Wight#2"]


def test_a_quoted_name_is_never_a_keyword():
    assert Played(RATS, "pc Flat hp 50", "pc Bo hp 50", 'attack 8 "flat"').hps == [40, 50]


@pytest.mark.parametrize(
    ("command", "error", "message"),
    [
        ("fierball 9", MalformedError, "Did you mean fireball"),
        ("9 slshing", MalformedError, "Did you mean slashing"),
        ("add 9 zombees", MalformedError, "Did you mean Zombie"),
        ("hit Anna 3", MalformedError, "Did you mean Ana"),
        ("rtas: 3", MalformedError, "Nobody in the fight"),
        ("zone spirt guardians 9 x4", MalformedError, "spirit guardians"),
        ("re 3", AmbiguousError, "reinforce"),
        ("add 9 ancient", AmbiguousError, "homebrew"),
        ("Ana: 12", AmbiguousError, "by Ana or on Ana"),
        ("fireball 28 20", MalformedError, "not both"),
        ("attack Ana, Ana", MalformedError, "twice"),
        ("attack rolls 24 3", MalformedError, "1 to 20"),
        ("rats: rules classic", MalformedError, "Leave out"),
        ("rule hp 7", MalformedError, "exact, 5 or 10"),
        ("heal Ana", MalformedError, "needs an amount"),
        ("add 9 moles hp 0", HordeError, "at least 1"),
        ("concentrate rats", HordeError, "cannot concentrate"),
        ("set rats level 3", HordeError, "no “level”"),
        ("heal 8", HordeError, "For whom"),
        ("attack 6 Ana 3 rats", AmbiguousError, "follows its name"),
        ("attack rolls 14", MalformedError, "attack rolls 14 7"),
        ("", MalformedError, "Say a command"),
        ("add 1000001 skeletons", LimitError, "1,000,000"),
        ("reinforce 999961", LimitError, "1,000,000"),
        ("add 199 ghouls leaders", LimitError, "200"),
        ("1001d6", LimitError, "1,000 dice"),
        ("600d6 fire + 600d6 cold", LimitError, "1,000 dice"),
        ("1 " * 501, LimitError, "1,000 characters"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(command, error, message):
    fight = Played(RATS, "pc Ana")
    before = fight.table.view()
    with pytest.raises(error, match=message):
        fight.say(command)
    assert fight.table.view() == before


@pytest.mark.parametrize(
    ("arrival", "command"),
    [
        ("pc Thorn", "thorn 5"),
        ("pc Rad", "rad 12"),
        ("add 9 swarms of rats", "swarm 12"),
        ("add shield guardian", "guardian 12"),
    ],
)
def test_a_name_is_not_taken_for_a_word_cut_short(arrival, command):
    assert Played(RATS, command).horde.count < 40
    fight = Played(RATS, arrival)
    with suppress(AmbiguousError):  # a monster takes the damage, and for a character it is asked about
        fight.say(command)
    assert fight.standing == (40, 0)


def test_a_spell_is_still_cut_short_beside_a_like_name():
    assert Played(RATS, "pc Thorn", "add fire giant", "wall of th 5", "fireb 28").horde.count == 21


def test_every_spelling_of_a_verb_opens_its_own_command():
    context = Context(Played(RATS).fight, Catalogue())
    for verb in (term for term in opening_terms(context) if term.kind == "VERB"):
        assert {read_verb(spelling, 0, context)[1] for spelling in (verb.spelling, *verb.also)} == {verb.spelling}


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("fireb", "fireball "),
        ("add 50 skel", "add 50 Skeleton "),
        ("add 50 goblin b", "add 50 Goblin Boss "),
        ("13 bl", "13 bludgeoning "),
        ("attack ", "attack Mire rats "),
        ("heal z", "heal Zoë "),
        ("rule rolls o", "rule rolls odds "),
        ("mire rats: hyp", "mire rats: hypnotic pattern "),
    ],
)
def test_completion_offers_the_likeliest_first(typed, line):
    assert Played(RATS, "pc Zoë").table.complete(typed)[0].line == line


def test_a_preview_is_the_result_but_never_shows_dice():
    fight = Played(RATS, "pc Ana ac 12")
    assert fight.table.preview("fireb 28").text == fight.say("fireb 28").reply.text
    assert fight.table.preview("fireb").text == "fireball: this rolls dice."
    assert "rolls dice" in fight.table.preview("attack dice").text
    assert fight.standing == (24, 0)


@pytest.mark.parametrize(
    ("one", "many"),
    [("Mummy", "Mummies"), ("Zombie", "Zombies"), ("Werewolf", "Werewolves"), ("Lich", "Liches"), ("Shaman", "Shamans"),
     ("Swarm of Rats", "Swarms of Rats"), ("Lizardfolk", "Lizardfolk"), ("Swordsman", "Swordsmen")],
)  # fmt: skip
def test_plurals_go_both_ways(one, many):
    assert (plural(one), singular(many)) == (many, one)


@pytest.mark.parametrize(
    ("natural", "plain"),
    [
        ("attack all with advantage on Ana", "attack adv Ana"),
        ("attack Ana at disadvantage", "attack Ana dis"),
        ("attack dis adv", "attack"),
        ("attack Ana with shortbow", "attack with shortbow Ana"),
        ("7 damage", "7"),
        ("7 by Ana bludgeoning", "7 bludgeoning by Ana"),
        ("fireball 28 DC15", "fireball 28 dc 15"),
        ("add a wight hp20 ac12", "add wight hp 20 ac 12"),
        ("pc Sir Max hp 9", 'pc "Sir Max" hp 9'),
        ("help fireball", "help fireb"),
        ("help dmg", "help hit"),
    ],
)
def test_what_a_gm_would_naturally_type(natural, plain):
    first, second = (Played("add 40 skeletons", "pc Ana hp 99", command) for command in (natural, plain))
    assert (first.told, first.fight) == (second.told, second.fight)


def test_several_characters_join_at_once():
    assert [one.name for one in Played("pc Ana, Bo Ravn, Cy").fight.characters] == ["Ana", "Bo Ravn", "Cy"]


def test_a_members_number_is_not_taken_for_damage():
    fight = Played("add 8 moles hp 20", "split")
    assert [one.hp for one in fight.say("hit mole 3 12", "hit mole4 11", "hit mole#5 10").horde.members[2:5]] == [
        8,
        9,
        10,
    ]
    assert fight.say("hit mole 2").horde.members[2].hp == 6
    assert fight.say("hit moles 1 2").horde.members[2].hp == 3


@pytest.mark.parametrize(
    ("commands", "hint"),
    [
        (["set Ana hp 2029"], "new maximum"),
        (["spirit guardians 9"], "`zone`"),
        (["split", "rule pool on"], "keep their own setting"),
        (["add Sol hp 9"], "`homebrew`"),
        (["wave 9 ghouls round 2", "kill all", "attack"], "`Ghouls:`"),
    ],
)
def test_what_may_not_be_what_was_meant_is_pointed_out(commands, hint):
    assert hint in Played(RATS, "pc Ana hp 44", *commands).told
