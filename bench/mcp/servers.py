"""Each MCP server, installed on first use and attached to a browser, behind the same three verbs."""

import contextlib
import itertools
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.apps.cache import cached, checked
from bench.mcp.browser import Browser

JEV_RA, PLAYWRIGHT_MCP = "jev-ra==0.2.8", "@playwright/mcp@0.0.88"


@dataclass
class Contender:
    command: Callable[[Browser], list[str]]
    ref_pattern: str
    open: str
    observe: str
    click: Callable[[str], tuple[str, dict[str, str]]]


def _jev_ra() -> str:
    def build(root: Path) -> None:
        # It needs Python 3.12, and uv does not see the versions that pyenv keeps inactive.
        kept = sorted(Path.home().glob(".pyenv/versions/3.1[2-9]*/bin/python"))
        checked(["uv", "venv", "--no-project", "--python", str(kept[0]) if kept else ">=3.12", str(root)])
        checked(["uv", "pip", "install", "--compile-bytecode", "--python", str(root / "bin/python"), JEV_RA])

    return str(cached(JEV_RA.replace("==", "-"), build) / "bin/jev-ra")


def _playwright() -> str:
    def build(root: Path) -> None:
        checked(["npm", "install", "--ignore-scripts", "--prefix", str(root), PLAYWRIGHT_MCP])

    return str(cached(re.sub(r"[@/]", "-", PLAYWRIGHT_MCP[1:]), build) / "node_modules/.bin/playwright-mcp")


CONTENDERS = {
    "jevelin": Contender(
        lambda browser: [sys.executable, "-m", "jevelin", "mcp", "--cdp", browser.address],
        r"\[(d\d+e\d+)\]",
        "open",
        "observe",
        lambda ref: ("interact", {"action": "click", "ref": ref}),
    ),
    "jev-ra": Contender(
        lambda browser: [_jev_ra(), "mcp"],
        r"\[(e\d+)\]",
        "browser_open",
        "browser_observe",
        lambda ref: ("browser_click", {"ref": ref}),
    ),
    "Playwright MCP": Contender(
        lambda browser: [_playwright(), "--cdp-endpoint", browser.address],
        r"\[ref=(\w+)\]",
        "browser_navigate",
        "browser_snapshot",
        lambda ref: ("browser_click", {"target": ref}),
    ),
}


class Server:
    """Spoken to in bare JSON-RPC, so that no client library's time is counted."""

    def __init__(self, contender: Contender, process: subprocess.Popen[bytes], began: float) -> None:
        self._contender, self._process, self._numbers = contender, process, itertools.count(1)
        self.ref_pattern = contender.ref_pattern
        client = {"name": "bench", "version": "1"}
        self._ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self._tell(method="notifications/initialized")
        self.list_bytes = len(json.dumps(self._ask("tools/list")["tools"], separators=(",", ":")))
        self.start_ms = (time.perf_counter() - began) * 1000

    def _tell(self, **message: Any) -> None:
        assert self._process.stdin
        self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._process.stdin.flush()

    def _ask(self, method: str, **params: Any) -> Any:
        self._tell(id=(number := next(self._numbers)), method=method, params=params)
        return next(reply for reply in map(json.loads, self._process.stdout or ()) if reply.get("id") == number)[
            "result"
        ]

    def _call(self, tool: str, arguments: dict[str, str]) -> str:
        return "\n".join(
            part.get("text", "") for part in self._ask("tools/call", name=tool, arguments=arguments)["content"]
        )

    def open(self, url: str) -> str:
        return self._call(self._contender.open, {"url": url})

    def observe(self) -> str:
        return self._call(self._contender.observe, {})

    def click(self, ref: str) -> str:
        return self._call(*self._contender.click(ref))


@contextlib.contextmanager
def started(contender: Contender, browser: Browser) -> Iterator[Server]:
    """With an empty home, no keys, and telemetry and update checks off."""
    command = contender.command(browser)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home, "BH_RUNTIME_DIR": home}
        env |= {"BU_CDP_URL": browser.address, "BH_TELEMETRY": "0", "BH_UPDATE_CHECK": "0"}
        began, pipe = time.perf_counter(), subprocess.PIPE
        with subprocess.Popen(
            command, env=env, cwd=home, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        ) as process:
            try:
                yield Server(contender, process, began)
            finally:
                os.killpg(process.pid, signal.SIGKILL)
                for note in Path(home).glob("*.pid"):  # jev-ra starts a daemon, which notes its id in that home.
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(int(re.findall(r"\d+", note.read_text())[0]), signal.SIGKILL)
