import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from jevelin import Agent, Result
from tests.support.chrome import Chrome
from tests.support.site import Site

# These say where the machine keeps things; any other setting of the developer's would change what is tested.
_KEPT_SETTINGS = ("JEVELIN_BROWSER", "JEVELIN_MODEL_DIR")
_LACKING = {"unix": os.name != "posix", "linux": sys.platform != "linux"}
# These need it throughout, some even to be imported: Debian's packages, Ray's clusters, signals and sockets.
_NEEDING = {
    "linux": [
        "test_real_apps.py",
        "test_bench_*",
        "chat/test_back_office.py",
        "batch/test_cluster.py",
        "extension",
        "faults",
    ],
    "unix": ["test_browser.py", "mcp/test_serving.py", "mcp/test_step_commands.py"],
}
collect_ignore_glob = [path for system, paths in _NEEDING.items() if _LACKING[system] for path in paths]


def pytest_runtest_setup(item: pytest.Item) -> None:
    for mark in item.iter_markers():
        if _LACKING.get(mark.name):
            pytest.skip(f"needs {mark.name}")


@pytest.fixture(autouse=True)
def home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty JEVELIN_HOME for each test, and a working folder with no `.env`."""
    for name in list(os.environ):
        if name.startswith(("JEVELIN_", "TYPESAFE_", "OPENROUTER_")) and name not in _KEPT_SETTINGS:
            monkeypatch.delenv(name)
    monkeypatch.setenv("JEVELIN_HOME", str(tmp_path / "home"))
    # No test may reach a real search engine or the developer's keyring. Browsers refuse port 1 without trying it.
    monkeypatch.setenv("JEVELIN_SEARCH_URL", "http://127.0.0.1:1/?q={query}")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def site() -> Iterator[Site]:
    site = Site()
    yield site
    site.close()


@pytest.fixture
def other_site() -> Iterator[Site]:
    """Another origin."""
    site = Site()
    yield site
    site.close()


@pytest.fixture(scope="session")
def shared_chrome(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Chrome]:
    chrome = Chrome(tmp_path_factory.mktemp("chrome"))
    yield chrome
    chrome.close()


@pytest.fixture
def chrome(shared_chrome: Chrome) -> Iterator[Chrome]:
    """One browser serves the whole suite; each test finds it with no tabs and no cookies."""
    yield shared_chrome
    shared_chrome.reset()


@pytest.fixture
def agent(chrome: Chrome) -> Iterator[Agent]:
    with Agent(cdp=chrome.address) as agent:
        yield agent


@pytest.fixture
def run(agent: Agent) -> Callable[..., Result]:
    """`run(goal, url, values=…, approve=…)`. A second call without a url goes on in the same tab."""
    return agent.run
