"""Bytes as text, and text made tidy."""

import pytest

from hordekeeper.bestiary.decoding import decode, tidy


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["\n", "12", "é", "pc Zoë", "pc “Bo”\nhit Bo 5 – ouch\n"])
def test_even_a_tiny_file_is_decoded_rightly(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_an_empty_file_is_decoded_without_a_warning(caplog):
    assert (decode(b""), caplog.records) == ("", [])


def test_tidy_folds_typography_and_keeps_accents_and_lines():
    assert tidy("\ufeff“Zoe\u0308’s”\xa0ﬁre\r\n−1 –2 \u20113 ½ sil\xadver\x00") == '"Zoë\'s" fire\n-1 -2 -3 1/2 silver'
