"""The notation in which commands declare their syntax, held to Python's own regular expressions."""

import re
from itertools import product

import pytest

from hordekeeper.language.parsing.nodes import Word
from hordekeeper.language.parsing.syntax import Parser, compile_syntax


def read(syntax, terminals, **phrases):
    parser = Parser(compile_syntax(syntax, phrases))
    for terminal in terminals:
        parser.feed(terminal, Word(terminal, terminal))
    return parser


@pytest.mark.parametrize("syntax", ["", "A B?", "(A | B C)* C", "A+ (B | ) C*", "(A? B?)* C | A B", "((A | B)+ C)+"])
def test_it_accepts_what_the_same_regular_expression_does(syntax):
    for words in (words for length in range(6) for words in product("ABC", repeat=length)):
        expected = re.fullmatch(syntax.replace(" ", ""), "".join(words))
        assert (read(syntax, words).finish() is None) == (expected is None), words


def test_the_inner_phrase_takes_a_word_that_fits_in_two_places():
    node = read("(N | aim | _pair)*", "NWNWPP", aim="W N?", _pair="P P").finish()
    assert [(child.kind, child.spelling) for child in node.children] == [
        ("N", "N"), ("aim", "W N"), ("aim", "W"), ("P", "P"), ("P", "P"),
    ]  # fmt: skip


def test_it_says_what_may_come_next():
    assert read('A (B | "off")? | A C', "A").expected() == ["B", '"off"', "C"]
