from playing import RATS
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from hordekeeper.cli.play import _glance, _prompted, _Words


def test_ctrl_c_clears_the_line_and_ctrl_d_leaves(table):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("half typed\x0313 fire\r\x04")
        assert list(_prompted(table)) == ["13 fire"]


def test_the_prompt_completes_the_fights_own_names(table):
    table.say("pc Zoë")
    (first, *_) = _Words(table).get_completions(Document("heal z"), None)
    assert (first.text, first.start_position) == ("heal Zoë ", -6)


def test_the_count_and_the_next_kill_are_always_in_view(table):
    table.run(f"{RATS}\n13")
    assert _glance(table) == "Mire rats: 39 standing, 7 to the next kill"
