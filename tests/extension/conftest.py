import os
import subprocess
from pathlib import Path

import pytest

from bench.extension.browsers import BROWSERS
from bench.extension.panel import Panel

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="package")
def dist(tmp_path_factory):
    if built := os.environ.get("EXTENSION_DIST"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([ROOT / "scripts/build-extension", folder], check=True)
    return folder


@pytest.fixture(scope="module", params=list(BROWSERS))
def installed(request, dist, tmp_path_factory):
    """The panel, open in a browser that has just been given the built package."""
    browser = BROWSERS[request.param](dist, tmp_path_factory.mktemp(request.param))
    try:
        yield Panel(browser)
    finally:
        browser.close()


@pytest.fixture
def panel(installed):
    browser = installed.browser
    earlier = set(browser.tabs())
    yield installed
    print(installed.turn())  # Shown if the test fails.
    for tab in browser.tabs().keys() - earlier:
        browser.close_tab(tab)
    browser.forget_logins()


@pytest.fixture
def browser(panel):
    return panel.browser
