import pytest

from bench.chat_app import persons_browser, running_chat
from bench.jev.standin import StandIn
from tests.chat.window import Window
from tests.support.site import Site


# Playwright holds the thread's event loop, which the tests outside this package need back.
@pytest.fixture(scope="package")
def browser():
    with persons_browser() as browser:
        yield browser


@pytest.fixture(scope="package")
def engine():
    engine = Site()
    yield engine
    engine.close()


@pytest.fixture(scope="package")
def chat(tmp_path_factory, engine):
    with running_chat(tmp_path_factory.mktemp("chat"), {"JEVELIN_SEARCH_URL": engine.url + "/find?q={query}"}) as chat:
        yield chat


@pytest.fixture
def window_on(browser):
    """Opens an address of the app. A script error, or a breach of its own policy, fails the test."""
    windows = []

    def open_window(address, **options):
        windows.append(Window(browser, address, **options))
        return windows[-1]

    yield open_window
    for window in windows:
        window.page.context.close()
    assert [fault for window in windows for fault in window.faults] == []


@pytest.fixture
def window(chat, window_on):
    """On a new conversation."""
    return window_on(chat.address)


@pytest.fixture
def standin():
    standin = StandIn()
    yield standin
    standin.close()
