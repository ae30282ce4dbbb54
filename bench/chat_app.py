"""Runs `jevelin chat` in a process of its own, and a second browser in which to use it as a person does."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from jevelin.browser.find import find_browser

# Browsers refuse port 1 without trying it, so nothing can reach a real engine, provider or keyring by accident.
_NOWHERE = {
    "JEVELIN_SEARCH_URL": "http://127.0.0.1:1/?q={query}",
    "TYPESAFE_BASE_URL": "http://127.0.0.1:1",
    "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
}
_KEPT = ("JEVELIN_BROWSER", "JEVELIN_MODEL_DIR")


@dataclass
class Chat:
    process: subprocess.Popen[str]
    address: str
    home: Path


@contextlib.contextmanager
def running_chat(home: Path, variables: Mapping[str, str] | None = None) -> Iterator[Chat]:
    ours = ("JEVELIN_", "TYPESAFE_", "OPENROUTER_")
    env = {name: text for name, text in os.environ.items() if name in _KEPT or not name.startswith(ours)}
    env |= {**_NOWHERE, "JEVELIN_HOME": str(home), **(variables or {})}
    home.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "jevelin", "chat", "--no-open"]
    with subprocess.Popen(command, env=env, cwd=home, text=True, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield Chat(process, process.stdout.readline().strip(), home)
        finally:
            process.terminate()


@contextlib.contextmanager
def persons_browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = find_browser(os.environ.get("JEVELIN_BROWSER", ""))
        with contextlib.closing(playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])) as browser:
            yield browser
