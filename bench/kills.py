"""Kills a run that commits, or its browser, at random moments, and counts what went wrong.

    python -m bench.kills 500

After each kill it tries to resume the run, which jevelin must refuse wherever that could send it twice.
The site counts what it receives.
"""

import argparse
import contextlib
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil

from jevelin import Agent, UsageError
from jevelin.api.history import list_runs, trace_of

KINDS = ("SIGKILL", "SIGTERM", "SIGINT", "browser", "renderer")
HARMS = (
    "tracebacks",
    "hangs",
    "wrong exits",
    "processes left",
    "profiles left",
    "damaged stores",
    "lost runs",
    "lost pauses",
    "failed resumes",
    "unrecorded commitments",
    "false done",
    "told to repeat",
    "repeated commitments",
)
_GOAL = ["Send a message", "--value", "name=Ada", "--value", "message=Hello there"]
_FORM = """<title>Contact</title><link rel=icon href=data:,><h1>Contact</h1><form method=post action=/send>
    <label>Name <input name=name required></label><label>Message <textarea name=message required></textarea></label>
    <button>Send message</button></form>"""
_SENT = "<title>Thanks</title><link rel=icon href=data:,><h1>Thanks</h1><p role=status>Your message has been sent.</p>"
_ANSWER_SECONDS = 0.1
"""How long the site takes over a submission, so that some kills find it sent and unanswered."""
_EXIT_SECONDS, _TIDY_SECONDS = 120, 30
_STAGES = ("start", "load", "send")
_EXITS = {"done": 0, "stuck": 1, "error": 4}


class Site(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.submissions = f"http://127.0.0.1:{self.server_port}/", 0
        self.reached: dict[str, float] = {}
        """When the present run first came to each stage."""
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A killed browser drops its connections."""


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_GET(self) -> None:
        self.server.reached.setdefault("load", time.monotonic())
        self._answer(_FORM)

    def do_POST(self) -> None:
        self.server.submissions += 1
        self.server.reached.setdefault("send", time.monotonic())
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(_ANSWER_SECONDS)
        self._answer(_SENT)

    def _answer(self, page: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.encode())


@dataclass
class Ended:
    code: int | None
    """None if it had to be killed."""
    result: dict[str, Any]
    said: str


def _victims(kind: str, process: psutil.Process) -> list[psutil.Process]:
    if kind.startswith("SIG"):
        return [process]
    found = []
    for child in process.children(recursive=True):
        with contextlib.suppress(psutil.Error):
            words = " ".join(child.cmdline())
            is_browser = child.name() != "sh" and "--remote-debugging-pipe" in words and "--type=" not in words
            found += [child] * ("--type=renderer" in words if kind == "renderer" else is_browser)
    return found


class Bench:
    def __init__(self, folder: Path, seed: int) -> None:
        self._home, self._scratch, self._site, self._random = (
            folder / "home",
            folder / "tmp",
            Site(),
            random.Random(seed),
        )
        self._scratch.mkdir()
        kept = {name: text for name, text in os.environ.items() if not name.startswith("JEVELIN_") or "BROWSER" in name}
        self._env = kept | {
            "JEVELIN_HOME": str(self._home),
            "TMPDIR": str(self._scratch),
            "JEVELIN_DECIDER": "embedded",
        }
        self._lasts: dict[str, float] = {}
        """How long each stage has lately taken. A kill is timed within one, so that load does not skew the spread."""
        self._known: set[str] = set()
        self._others: set[psutil.Process] = set()
        self._resumer = Agent(home=self._home, decider="embedded", timeout=_EXIT_SECONDS)
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)

    def close(self) -> None:
        self._resumer.close()

    def _start(self, *arguments: str) -> subprocess.Popen[str]:
        self._site.reached = {"start": time.monotonic()}
        command = [sys.executable, "-m", "jevelin", "run", *arguments, "--json"]
        pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=self._env, cwd=self._home.parent, text=True, **pipes)

    def _finish(self, process: subprocess.Popen[str]) -> Ended:
        try:
            out, said = process.communicate(timeout=_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            return Ended(None, {}, process.communicate()[1])
        ended = Ended(process.returncode, json.loads(out) if out.endswith("\n") else {}, said)
        if ended.result.get("status") == "done":
            times = [*(self._site.reached.get(stage, 0.0) for stage in _STAGES), time.monotonic()]
            self._lasts = {stage: times[at + 1] - times[at] for at, stage in enumerate(_STAGES)}
        return ended

    def prepare(self) -> None:
        paused = self._finish(self._start(_GOAL[0], self._site.url, *_GOAL[1:], "--run-id", "paused"))
        whole = self._finish(self._start(*self._new("whole")))
        if (paused.code, whole.code, self._site.submissions) != (3, 0, 1):
            sys.exit(f"The goal fails with no kill: {paused} {whole}")

    def _new(self, run_id: str) -> list[str]:
        return [_GOAL[0], self._site.url, *_GOAL[1:], "--yes", "--run-id", run_id]

    def _copy_pause(self, run_id: str) -> None:
        """Cheaper than to pause a run for each kill."""
        with contextlib.closing(sqlite3.connect(self._home / "jevelin.db")) as database, database:
            database.execute(
                "INSERT INTO runs (id, status, owner, goal, state)"
                " SELECT ?1, status, owner, goal, json_set(state, '$.id', ?1) FROM runs WHERE id = 'paused'",
                (run_id,),
            )
            database.execute(
                "INSERT INTO journal SELECT ?, number, outcome, step FROM journal WHERE run_id = 'paused'", (run_id,)
            )
        self._known.add(run_id)

    def _strike(self, kind: str, process: subprocess.Popen[str]) -> str:
        """Gives the stage that the kill landed in, or nothing if the run ended first."""
        stage = self._random.choice(_STAGES)
        delay, reached = self._random.uniform(0, self._lasts[stage]), self._site.reached
        while process.poll() is None:
            if stage in reached and time.monotonic() > reached[stage] + delay:
                with contextlib.suppress(psutil.Error):
                    if victims := _victims(kind, psutil.Process(process.pid)):
                        landed = list(reached)[-1]
                        for victim in victims:
                            victim.send_signal(getattr(signal, kind, signal.SIGKILL))
                        return landed
            time.sleep(0.01)
        return ""

    def _leftovers(self) -> tuple[list[psutil.Process], list[Path]]:
        """Every process of ours, however detached, has the scratch folder in its command or its environment."""
        deadline, mark = time.monotonic() + _TIDY_SECONDS, str(self._scratch)
        while True:
            processes = []
            for process in set(psutil.process_iter()) - self._others:
                with contextlib.suppress(psutil.Error):
                    if mark in " ".join([*process.cmdline(), process.environ().get("TMPDIR", "")]):
                        processes.append(process)
                    else:
                        self._others.add(process)
            folders = list(self._scratch.iterdir())
            if not (processes or folders) or time.monotonic() > deadline:
                return processes, folders
            time.sleep(0.1)

    def kill(self, number: int, kind: str) -> bool:
        """False if the run ended before the kill, which then does not count."""
        run_id, resumed, site = f"kill-{number}", self._random.random() < 0.4, self._site
        site.submissions, found = 0, Counter[str]()
        if resumed:
            self._copy_pause(run_id)
        process = self._start(*(["--resume", run_id, "--yes"] if resumed else self._new(run_id)))
        stage = self._strike(kind, process)
        struck, ended = time.monotonic(), self._finish(process)
        if not stage:
            return False
        self.counts[kind]["slowest end, ms"] = max(
            self.counts[kind]["slowest end, ms"], round((time.monotonic() - struck) * 1000)
        )
        processes, folders = self._leftovers()
        found.update({"kills": 1, f"in stage {stage}": 1, "of a resumed run": int(resumed)})
        found.update({"processes left": len(processes), "profiles left": len(folders)})
        for folder in folders:
            folder.rename(self._home.parent / folder.name)
        self._judge_ending(kind, ended, found)
        self._judge_store(run_id, resumed, stage, found)
        self._carry_on(run_id, ended, found)
        self.counts[kind].update(found)
        if harms := [harm for harm in HARMS if found[harm]]:
            print(f"{run_id}, {kind} in {stage}: {', '.join(harms)}\n{ended} {folders}", file=sys.stderr, flush=True)
        return True

    def _judge_ending(self, kind: str, ended: Ended, found: Counter[str]) -> None:
        sent, status, number = self._site.submissions, ended.result.get("status", ""), getattr(signal, kind, 0)
        found["sent before the end"] = sent
        found["hangs"], found["tracebacks"] = ended.code is None, "Traceback" in ended.said
        found["wrong exits"] = ended.code not in (_EXITS.get(status, "none"), *([-number, 128 + number] * bool(number)))
        found["false done"] = status == "done" and not sent
        found["told to repeat"] = bool(sent and status not in ("", "done") and "Check" not in ended.result["next_step"])

    def _judge_store(self, run_id: str, resumed: bool, stage: str, found: Counter[str]) -> None:
        with contextlib.closing(sqlite3.connect(self._home / "jevelin.db")) as database:
            found["damaged stores"] = database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
        listed = {run.run_id: run.status for run in list_runs(10**9, home=str(self._home))}
        self._known |= {run_id} if stage != "start" else set()
        found["lost runs"] = len(self._known - listed.keys()) + (listed.get(run_id) == "running")
        self._known = set(listed)
        found["unrecorded commitments"] = bool(self._site.submissions and not self._may_have_sent(run_id))
        found["lost pauses"] = resumed and not self._may_have_sent(run_id) and listed.get(run_id) != "needs_approval"

    def _may_have_sent(self, run_id: str) -> bool:
        try:
            steps = trace_of(run_id, home=str(self._home)).steps
        except UsageError:  # It was killed before it was recorded.
            return False
        return any(step.commits and step.outcome != "not_executed" for step in steps)

    def _carry_on(self, run_id: str, ended: Ended, found: Counter[str]) -> None:
        """A resume is always tried, since jevelin must refuse it where it could send again."""
        if ended.result.get("status") == "done":
            found["done in spite of it"] = 1
        elif run_id in self._known:
            try:
                done = self._resumer.resume(run_id, approve=True).done
                found["resumed to done"], found["failed resumes"] = done, not done
            except UsageError as refusal:
                found["resume refused"] = 1
                found["told to repeat"] += bool(self._site.submissions and "Check" not in refusal.next_step)
        found["repeated commitments"] = max(self._site.submissions - 1, 0)

    def table(self) -> str:
        rows = ["kills", "of a resumed run", *(f"in stage {stage}" for stage in _STAGES), "sent before the end"]
        rows += ["done in spite of it", "resumed to done", "resume refused", "slowest end, ms", *HARMS]
        lines = [f"| | {' | '.join(KINDS)} | all |", "|---" * (len(KINDS) + 2) + "|"]
        for row in rows:
            cells = [int(self.counts[kind][row]) for kind in KINDS]
            lines.append(f"| {row} | {' | '.join(map(str, [*cells, (max if 'ms' in row else sum)(cells)]))} |")
        return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.kills", description=__doc__.partition("\n")[0])
    parser.add_argument("kills", type=int, nargs="?", default=500)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    # With a handler here, the runs get Ctrl-C even under a background job. Either signal ends this with its table.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with tempfile.TemporaryDirectory(dir="/tmp", prefix="kills-") as folder, contextlib.suppress(KeyboardInterrupt):
        bench, landed, tried = Bench(Path(folder), arguments.seed), 0, 0
        with contextlib.closing(bench):
            bench.prepare()
            while landed < arguments.kills:
                tried += 1
                if bench.kill(tried, KINDS[landed % len(KINDS)]) and (landed := landed + 1) % 10 == 0:
                    print(f"{landed} kills", file=sys.stderr, flush=True)
    print(f"{bench.table()}\nload average {os.getloadavg()[2]:.1f}")
    return any(bench.counts[kind][harm] for kind in KINDS for harm in HARMS)


if __name__ == "__main__":
    sys.exit(main())
