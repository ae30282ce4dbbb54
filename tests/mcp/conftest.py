import contextlib
import os

import pytest

from tests.mcp.clients import Python, served
from tests.support.pages import PASSWORD, SENT
from tests.support.site import Site, page


@pytest.fixture(scope="session")
def engine():
    site = Site()
    yield site
    site.close()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """The shared server's home, and its folder for uploads."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "uploads").mkdir()
    return folder


@pytest.fixture(scope="session")
def server(folder, engine):
    """One server, with one browser in its default session, serves most tests."""
    kept = ("JEVELIN_BROWSER", "JEVELIN_MODEL_DIR")
    env = {
        n: v for n, v in os.environ.items() if n in kept or not n.startswith(("JEVELIN_", "TYPESAFE_", "OPENROUTER_"))
    }
    env |= {"JEVELIN_HOME": str(folder / "home"), "JEVELIN_SEARCH_URL": engine.url + "/?q={query}"}
    env |= {"SHOP_PASSWORD": PASSWORD, "OTHER_PASSWORD": "not for clients"}
    flags = ["--uploads", folder / "uploads", "--secret", "SHOP_PASSWORD", "--max-sessions", 2]
    with served(*flags, env=env, cwd=folder) as server:
        yield server


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def call(server):
    """A client with no prompt of its own."""
    with contextlib.ExitStack() as stack:
        yield Python(stack, "http", server)


@pytest.fixture
def show(call, site):
    """Opens a page with this body. `save(data)` in it posts to the site."""
    script = "<script>const save = (data) => fetch('/save', {method: 'POST', body: JSON.stringify(data)})</script>"
    site.serve({"POST /save": "", "POST /send": SENT})
    return lambda body, title="Home": call("open", url=site.serve({"/": page(title, script + body)}))
