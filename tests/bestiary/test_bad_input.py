"""Any input gives monsters fit for play, or a refusal that names the cause."""

import json

import msgspec
import pytest
import yaml
from bestiary.gnashers import FILES, only
from hypothesis import given, settings
from hypothesis import strategies as st

from hordekeeper.bestiary.importers import Reading, documents, read_file, read_text
from hordekeeper.errors import HordeError, LimitError, MalformedError
from hordekeeper.rules import limits

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
CYCLE = {"monster": [{"name": "Hen", "_copy": {"name": "Egg"}}, {"name": "Egg", "_copy": {"name": "Hen"}}]}


def creature(name="Hound", hp=9, **fields):
    return {"name": name, "hit_points": hp, **fields}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"%PDF-1.7 ...", "a PDF"),
        (b"Buy milk.", "No stat block was found"),
        (b'{"name": "Hound",\n "hit_points": ', "JSON breaks at line 2"),
        (b'{"spell": [{"name": "Mud Bolt"}]}', "holds no monster"),
        (b'{"hit_points": ' + b"9" * 5_000 + b"}", "number too long"),
        (b"name: Hound\nhp: [9", "YAML breaks"),
        (b"name: Hound\nac: 12\nhp: 9\nactions:\n\t- name: Bite", "YAML breaks at its line 5"),
        (b"name: &self [*self]\nhp: 9", "alias"),
        (b"<compendium><monster>\n<name>Hound</monster>", "XML breaks at line 2"),
        (b"<compendium><spell/></compendium>", "holds no monster"),
        (b'<!DOCTYPE a [<!ENTITY x "y">]><compendium>&x;</compendium>', "declares entities"),
        (b'{"name": "Hound", "hit_points": 0}', "Hound: Its hit points"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_nothing_readable_names_the_cause(data, cause):
    with pytest.raises(MalformedError, match=cause):
        read_file(data)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (" " * (limits.FILE.most + 1), "20 MB"),
        ("[" * 100_000, "nesting"),
        ("[" * 60 + "]" * 60, "nesting"),
        ("hp:\n" + "- " * 100_000, "nesting"),
        ("<compendium>" + "<a>" * 100_000, "nesting"),
        ("a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 60)), "nesting"),
        (json.dumps({"name": "Hound", "hit_points": 9, "actions_json": "[" * 5_000}), "nesting"),
        (ALIAS_BOMB, "alias"),
        (f"```statblock\n{ALIAS_BOMB}```", "alias"),
        (json.dumps(CYCLE), "copy of itself"),
        ("(" * 100_000, "in a line"),
        ("|AC|" * 500_000, "in a line"),
        (json.dumps([{}] * 30_000), "entries in a list"),
        (json.dumps(creature(name="x" * 101)), "in a name"),
        (json.dumps(creature(hp=10**10)), "any number"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_past_a_limit_the_refusal_names_it(text, limit):
    with pytest.raises(LimitError, match=limit):
        read_file(text.encode())


def test_yaml_is_read_alike_without_libyaml(monkeypatch):
    usual = only(FILES["foundry-5.yml"])
    monkeypatch.setattr(documents, "_LOADER", yaml.BaseLoader)
    assert only(FILES["foundry-5.yml"]) == usual
    with pytest.raises(LimitError, match="nesting"):
        read_text("hp:\n" + "- " * 5_000)


def test_bad_creatures_are_named_and_the_rest_are_read_once():
    creatures = [creature(), creature(), creature("HOUND", 5), {"name": "Wisp"}, 7, creature('Old "Peg"\x07')]
    steps = []
    reading = read_text(json.dumps(creatures), lambda done, total: steps.append((done, total)))
    assert [each.block.name for each in reading.monsters] == ["Hound", "Old 'Peg'"]
    assert reading.failures == [
        "HOUND: An earlier creature in the file has the same name and other figures.",
        "Wisp: It has no hit points.",
        "Creature 5: It has no name.",
    ]
    assert steps == [(done, 6) for done in range(1, 7)]


@pytest.mark.parametrize(
    ("old", "new", "doubt"),
    [
        ("two with its claws", "500 with its claws", "Multiattack: it could not be read. The limit is 100 attacks"),
        ("(1d4 + 1)", "(5000d4)", "Sling: it could not be read. The limit is 1,000 dice"),
        ("+3 to hit", "its level to hit", "Sling: its attack bonus could not be read"),
        ('"hit_points": 39', '"hit_points": "5 + its level"', "Hit Points: “5 + its level” is taken as 5."),
        ('"challenge_rating": "2"', '"challenge_rating": "high"', "Challenge: “high” could not be read."),
    ],
)
def test_a_bad_part_is_named_and_costs_only_itself(old, new, doubt):
    monster = only(FILES["open5e-v1.json"].replace(old, new))
    assert [each[: len(doubt)] for each in monster.doubts] == [doubt]
    assert monster.block.attacks[0].average == 10


def test_half_a_character_in_a_file_never_reaches_a_message():
    reading = read_text(json.dumps({"monster": [{"name": "A", "hp": 1}, {"name": "B", "_copy": {"name": "\ud800x"}}]}))
    assert "“x”" in reading.failures[0]


def assert_playable_or_refused(text):
    try:
        reading = read_text(text)
    except HordeError as error:
        message = str(error)
    else:
        message = reading.format
        assert msgspec.json.decode(msgspec.json.encode(reading), type=Reading) == reading
        for block in (monster.block for monster in reading.monsters):
            assert 1 <= block.hp <= limits.NUMBER.most
            assert 0 < len(block.name) <= limits.NAME.most
            assert '"' not in block.name
            assert {name for name, _ in block.multiattack} <= {attack.name for attack in block.attacks}
            assert sum(count for _, count in block.multiattack) <= limits.ATTACKS.most
    assert message.encode()


SCRAPS = st.text(max_size=4) | st.sampled_from(
    ["\n", '"', "²", "İ", "9" * 13, "0d0", "**", "[[", "{@", "}}", "<b", "@mod", "\nAC 1\nHP 2\n", "Hit: ", "\ud800"]
)
ODD_VALUES = SCRAPS | st.sampled_from([None, True, -1, 1e300, 10**30, [], {}, [[]], [None], {"name": []}])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from(sorted(FILES)), st.lists(st.tuples(st.integers(0, 4_000), st.integers(0, 30), SCRAPS)))
def test_any_damage_to_a_file(file, edits):
    text = FILES[file]
    for place, cut, scrap in edits:
        at = place % (len(text) + 1)
        text = text[:at] + scrap + text[at + cut :]
    assert_playable_or_refused(text)


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places_in(value[key])]]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from([file for file, text in FILES.items() if text.startswith("{\n")]),
    st.lists(st.tuples(st.integers(0, 1_000), ODD_VALUES), min_size=1),
)
def test_any_value_in_any_field(file, edits):
    document = json.loads(FILES[file])
    places = places_in(document)
    for place, value in edits:
        holder, key = places[place % len(places)]
        holder[key] = value
    assert_playable_or_refused(json.dumps(document))
