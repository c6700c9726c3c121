import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hordekeeper.errors import LimitError
from hordekeeper.rules.nesting import NESTING, check_nesting


@given(st.text('[]{}"\\a'))
def test_only_brackets_outside_strings_count(text):
    document = text
    for _ in range(NESTING.most):
        document = {text: document}
    data = json.dumps(document).encode()
    assert check_nesting(data) == data
    with pytest.raises(LimitError, match="50 levels of nesting"):
        check_nesting(json.dumps([text, document]).encode())


def test_brackets_that_never_close_count_too():
    with pytest.raises(LimitError):
        check_nesting(b'{"unknown": ' + b"[" * 100_000)
