import pytest
from harness import LAPTOP, Server, chromium


@pytest.fixture
def server(home):
    with Server(home) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Open a link in a browser of its own. A script error or a breach of the page's policy fails the test."""
    contexts, faults = [], []

    def visit(link, device=LAPTOP, **options):
        # Drawing the tokens as they fade would take much of the tests' time.
        contexts.append(browser.new_context(**device, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto(link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
