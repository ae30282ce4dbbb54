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
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from bench.apps.cache import cached, checked
from bench.mcp.browser import Browser

JEV_RA, PLAYWRIGHT_MCP = "jev-ra==0.2.8", "@playwright/mcp@0.0.88"
AGENT_BROWSER, DEVTOOLS_MCP = "agent-browser@0.41.2", "chrome-devtools-mcp@1.17.0"
_QUIET = {"BH_TELEMETRY": "0", "BH_UPDATE_CHECK": "0", "AGENT_BROWSER_NO_VERSION_CHECK": "1"}
_QUIET |= {"CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS": "1", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1"}


@dataclass
class Contender:
    command: Callable[[Browser], list[str]]
    ref_pattern: str
    open: str
    observe: str
    click: Callable[[str], tuple[str, dict[str, Any]]]
    always: dict[str, Any] = field(default_factory=dict)
    """Arguments of every call."""


def jev_ra() -> str:
    def build(root: Path) -> None:
        # It needs Python 3.12, and uv does not see the versions that pyenv keeps inactive.
        kept = sorted(Path.home().glob(".pyenv/versions/3.1[2-9]*/bin/python"))
        checked(["uv", "venv", "--no-project", "--python", str(kept[0]) if kept else ">=3.12", str(root)])
        checked(["uv", "pip", "install", "--compile-bytecode", "--python", str(root / "bin/python"), JEV_RA])

    return str(cached(JEV_RA.replace("==", "-"), build) / "bin/jev-ra")


def _from_npm(package: str, program: str) -> str:
    def build(root: Path) -> None:
        checked(["npm", "install", "--ignore-scripts", "--prefix", str(root), package])
        (root / "node_modules" / program).chmod(0o755)

    return str(cached(re.sub(r"[@/]", "-", package.lstrip("@")), build) / "node_modules" / program)


CONTENDERS = {
    "jevelin": Contender(
        lambda browser: [sys.executable, "-m", "jevelin", "mcp"],
        r"\[(d\d+e\d+)\]",
        "open",
        "observe",
        lambda ref: ("interact", {"action": "click", "ref": ref}),
    ),
    "jev-ra": Contender(
        lambda browser: [jev_ra(), "mcp"],
        r"\[(e\d+)\]",
        "browser_open",
        "browser_observe",
        lambda ref: ("browser_click", {"ref": ref}),
    ),
    "Playwright MCP": Contender(
        lambda browser: [_from_npm(PLAYWRIGHT_MCP, ".bin/playwright-mcp"), "--cdp-endpoint", browser.address],
        r"\[ref=(\w+)\]",
        "browser_navigate",
        "browser_snapshot",
        lambda ref: ("browser_click", {"target": ref}),
    ),
    "agent-browser": Contender(
        lambda browser: [_from_npm(AGENT_BROWSER, "agent-browser/bin/agent-browser-linux-x64"), "mcp"],
        r"\bref=(e\d+)",
        "agent_browser_open",
        "agent_browser_snapshot",
        lambda ref: ("agent_browser_click", {"selector": f"@{ref}"}),
    ),
    "DevTools MCP": Contender(
        lambda browser: [
            _from_npm(DEVTOOLS_MCP, ".bin/chrome-devtools-mcp"),
            *("--browserUrl", browser.address, "--no-usage-statistics", "--no-performance-crux"),
        ],
        r"uid=(\S+)",
        "navigate_page",
        "take_snapshot",
        lambda ref: ("click", {"uid": ref, "includeSnapshot": True}),
        {"pageId": 1},
    ),
}


class Server:
    """Spoken to in bare JSON-RPC, so that no client library's time is counted."""

    def __init__(self, contender: Contender, process: subprocess.Popen[bytes], home: Path, began: float) -> None:
        self._contender, self._process, self._numbers = contender, process, itertools.count(1)
        self.ref_pattern, self.began, self._home = contender.ref_pattern, began, home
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

    def _call(self, tool: str, arguments: dict[str, Any]) -> str:
        arguments = arguments | self._contender.always
        return "\n".join(
            part.get("text", "") for part in self._ask("tools/call", name=tool, arguments=arguments)["content"]
        )

    def open(self, url: str) -> str:
        return self._call(self._contender.open, {"url": url})

    def observe(self) -> str:
        return self._call(self._contender.observe, {})

    def click(self, ref: str) -> str:
        return self._call(*self._contender.click(ref))

    def megabytes(self) -> float:
        """Resident, with its helpers and daemons."""
        roots = [psutil.Process(self._process.pid), *_daemons(self._home)]
        return sum(one.memory_info().rss for one in {p for root in roots for p in (root, *root.children(True))}) / 1e6


def _daemons(home: Path) -> list[psutil.Process]:
    """Two of the peers start one, which notes its id in their home."""
    numbers = [int(re.findall(r"\d+", note.read_text())[0]) for note in home.glob("*.pid")]
    return [psutil.Process(number) for number in numbers if psutil.pid_exists(number)]


@contextlib.contextmanager
def private_environment(browser: Browser) -> Iterator[dict[str, str]]:
    """An empty home, no keys, and telemetry and update checks off."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = dict.fromkeys(("HOME", "TMPDIR", "BH_RUNTIME_DIR", "AGENT_BROWSER_SOCKET_DIR"), home)
        env |= dict.fromkeys(("JEVELIN_CDP", "BU_CDP_URL", "AGENT_BROWSER_CDP"), browser.address)
        try:
            yield env | _QUIET | {"PATH": os.environ["PATH"]}
        finally:
            for daemon in _daemons(Path(home)):
                with contextlib.suppress(psutil.NoSuchProcess):
                    daemon.kill()


@contextlib.contextmanager
def started(contender: Contender, browser: Browser) -> Iterator[Server]:
    command = contender.command(browser)
    with private_environment(browser) as env:
        began, pipe, home = time.perf_counter(), subprocess.PIPE, Path(env["HOME"])
        with subprocess.Popen(
            command, env=env, cwd=home, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        ) as process:
            try:
                yield Server(contender, process, home, began)
            finally:
                os.killpg(process.pid, signal.SIGKILL)
