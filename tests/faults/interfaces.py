"""Each interface in a process of its own, behind one face: give it a goal, then hear what it tells its user."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.batch.rows import write_rows
from tests.support.chrome import eventually
from tests.support.cli import COMMAND

_PROGRAM = """
import json, sys, jevelin
try:
    with jevelin.Agent() as agent:
        for line in sys.stdin:
            print(json.dumps(agent.run(*json.loads(line), approve=True).to_dict()), flush=True)
except KeyboardInterrupt:
    pass
"""


class Interface:
    stays = True
    """It outlives a goal, and so must be able to take another."""

    def __init__(self, env, on_start):
        self._env, self._on_start, self._started = os.environ | env, on_start, []

    def _start(self, *command):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self._process = subprocess.Popen(command, env=self._env, text=True, **pipes)
        self._started.append(self._process)
        self._on_start(psutil.Process(self._process.pid))

    def _write(self, message):
        self._process.stdin.write(json.dumps(message) + "\n")
        self._process.stdin.flush()

    def _last_words(self):
        out, said = self._process.communicate(timeout=120)
        self._started.remove(self._process)
        assert "Traceback" not in said
        return out + said

    @property
    def owner(self):
        """The process that holds the browser."""
        return psutil.Process(self._process.pid)

    def told(self):
        return self._last_words()

    def close(self):
        while self._started:
            self._process = self._started[-1]
            self._process.terminate()
            try:
                self._last_words()
            finally:
                self._process.kill()


class Library(Interface):
    def give(self, goal, url):
        if not self._started:
            self._start(sys.executable, "-c", _PROGRAM)
        self._write([goal, url])

    def told(self):
        return self._process.stdout.readline() or self._last_words()


class CommandLine(Interface):
    stays = False

    def give(self, goal, url):
        self._start(*COMMAND, "run", goal, url, "--yes", "--json")


class Steps(Interface):
    def give(self, goal, url):
        self._start(*COMMAND, "run", goal, url, "--yes", "--json", "--session", "default")

    def _residents(self):
        folder = str(Path(self._env["JEVELIN_HOME"], "sessions"))
        return [process for process in psutil.process_iter(["cmdline"]) if folder in (process.info["cmdline"] or [])]

    @property
    def owner(self):
        return self._residents()[0]

    def close(self):
        super().close()
        for resident in self._residents():
            with contextlib.suppress(psutil.NoSuchProcess):
                resident.terminate()
        eventually(lambda: not self._residents())
        assert "Traceback" not in "".join(log.read_text() for log in Path(self._env["JEVELIN_HOME"]).glob("*/*.log"))


class Mcp(Interface):
    def give(self, goal, url):
        if not self._started:
            self._start(*COMMAND, "mcp")
            hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
            self._write({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello})
            self._process.stdout.readline()
            self._write({"jsonrpc": "2.0", "method": "notifications/initialized"})
        call = {"name": "run", "arguments": {"goal": goal, "url": url, "approve": True}}
        self._write({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})

    def told(self):
        line = self._process.stdout.readline()
        return json.loads(line)["result"]["content"][0]["text"] if line else self._last_words()


class Chat(Interface):
    _line = None

    def give(self, goal, url):
        if not self._started:
            self._start(*COMMAND, "chat", "--no-open")
            if not (address := urlsplit(self._process.stdout.readline().strip())).netloc:
                return
            socket, origin = f"ws://{address.netloc}/ws?{address.query}", f"http://{address.netloc}"
            self._line = connect(socket, origin=origin, proxy=None, max_queue=None, open_timeout=60).__enter__()
            self._line.send(json.dumps({"type": "open", "conversation": "a-conversation"}))
        self._text, self._turn = f"Go to {url} and {goal}", {}
        self._line.send(json.dumps({"type": "send", "text": self._text}))
        with contextlib.suppress(ConnectionClosed):
            self._hear_until("waiting", "finished")
            if self._turn["request"]:
                self._line.send(json.dumps({"type": "approve", "request": self._turn["requests"]}))

    def _hear_until(self, *states):
        while self._turn.get("state") not in states:
            if isinstance(news := self._line.recv(120), str) and (turn := json.loads(news).get("turn")):
                self._turn = turn if turn["text"] == self._text else self._turn

    def told(self):
        with contextlib.suppress(ConnectionClosed):
            if self._line:
                self._hear_until("finished")
                return json.dumps(self._turn["conclusion"])
        return self._last_words()

    def close(self):
        super().close()
        if self._line:
            self._line.close()


class Batch(Interface):
    stays = False

    def give(self, goal, url):
        self._start(*COMMAND, "batch", write_rows([{"goal": goal, "url": url}]), "--out", "out.jsonl", "--yes")

    def told(self):
        return self._last_words() + "".join(file.read_text() for file in Path().glob("out.jsonl"))


INTERFACES = {"library": Library, "cli": CommandLine, "mcp": Mcp, "steps": Steps, "chat": Chat, "batch": Batch}
