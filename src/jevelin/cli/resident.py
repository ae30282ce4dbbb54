"""The process that keeps one session's browser between step commands. It ends when its browser has."""

import asyncio
import contextlib
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path
from typing import Any

from cyclopts import CycloptsError

from jevelin import exits
from jevelin.api import JevelinError, UsageError
from jevelin.api.given import secrets_named
from jevelin.api.tools import Caller, Reply, Sessions
from jevelin.api.tools.sessions import failure
from jevelin.cli.calls import Call, spell
from jevelin.cli.commands import app
from jevelin.cli.display import without_codes
from jevelin.owner_only import make_file

_REQUEST_LIMIT = 1 << 24
_CHECK_SECONDS = 5.0


def _exit_code(reply: Reply) -> int:
    if reply.data.get("reason") == "usage":
        return exits.USAGE
    return exits.code_for(reply.data["status"]) or int(reply.failed)


class Resident:
    def __init__(self, folder: Path, name: str, died: bool) -> None:
        self._folder, self._name, self._died = folder, name, died
        self._address = folder / f"{name}.sock"
        self._sessions: Sessions | None = None
        self._callers = 0
        self._ended = asyncio.Event()

    async def serve(self, listening: socket.socket) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self._ended.set)
        self._server = await asyncio.start_unix_server(self._attend, sock=listening, limit=_REQUEST_LIMIT)
        while not self._ended.is_set():
            with contextlib.suppress(TimeoutError):
                idle = self._sessions.settings.idle if self._sessions else _CHECK_SECONDS
                await asyncio.wait_for(self._ended.wait(), min(idle, _CHECK_SECONDS))
            if self._sessions:
                await self._sessions.close_idle()
            # Without its socket, as when the home folder is removed, nobody could ever close it.
            if self._is_spent() or not self._address.exists():
                break
        self._stop_listening()
        if self._sessions:
            await self._sessions.close_all()

    def _is_spent(self) -> bool:
        sessions = self._sessions.open.values() if self._sessions else ()
        return not self._callers and not any(one.agent.has_browser or one.is_working for one in sessions)

    def _stop_listening(self) -> None:
        if self._server.is_serving():  # After that, the address may be a successor's.
            self._address.unlink(missing_ok=True)
            self._server.close()

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            if not (request := await reader.readline()):
                return
            self._callers += 1
            answering, leaving = (
                asyncio.create_task(self._answer(json.loads(request))),
                asyncio.create_task(reader.read()),
            )
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            self._callers -= 1
            leaving.cancel()
            if answering.cancel():
                return
            if spent := self._is_spent():
                self._stop_listening()
            writer.write(json.dumps(answering.result()).encode() + b"\n")
            await writer.drain()
            if spent:
                self._ended.set()

    async def _answer(self, request: dict[str, Any]) -> dict[str, Any] | None:
        """None for a command line that is wrong or not ours: the caller's own process explains that."""
        os.chdir(request["folder"])
        for name in os.environ.keys() - request["environment"].keys():
            del os.environ[name]
        os.environ.update(request["environment"])
        try:
            call = app(request["arguments"], exit_on_error=False, print_error=False)
        except (CycloptsError, JevelinError):
            return None
        if not isinstance(call, Call) or call.session != self._name:
            return None
        try:
            reply = await self._carry_out(call)
            whole = self._deliver(call, reply)
        except JevelinError as error:
            reply, whole = failure(error.message, error.next_step, error.reason), None
        is_error = not call.as_json and reply.data["status"] == "error" and not reply.page
        text = json.dumps(reply.data) if call.as_json else "jevelin: " * is_error + reply.text
        text = "\n".join(map(without_codes, text.split("\n"))) if whole is None else whole.removesuffix("\n")
        return {"text": text, "is_error": is_error, "code": _exit_code(reply)}

    async def _carry_out(self, call: Call) -> Reply:
        given = {name: value for name, value in call.settings.items() if value not in (None, False)}
        self._sessions = self._sessions or Sessions(**given, home=self._folder.parent, max_sessions=1)
        if other := [name for name, value in given.items() if getattr(self._sessions.settings, name) != value]:
            advice = f"Use another --session, or first run `{spell('close', {'session': self._name})}`."
            raise UsageError(f"This session's browser was started with another --{other[0]}.", advice)
        caller = Caller(secrets_named(call.secrets, call.arguments.get("values")), spell)
        reply = await self._sessions.call(call.tool, call.arguments | {"session": self._name}, caller)
        if call.tool == "status":
            others = sorted(path.stem for path in self._folder.glob("*.sock") if path != self._address)
            reply.head += [f"Other sessions: {', '.join(others)}."] * bool(others)
            reply.data["other_sessions"] = others
        died, self._died = self._died, False
        return reply.tell("The resident browser had been killed. This session starts afresh.") if died else reply

    def _deliver(self, call: Call, reply: Reply) -> str | None:
        """Writes a picture or an extraction to its file. Gives an extraction that is to be printed in full."""
        whole = getattr(reply.extraction, f"to_{call.format}")() if call.format and reply.extraction else None
        if not (reply.image or (call.out and whole is not None)):
            return whole
        file = (call.out or self._folder / f"{self._name}-{time.time_ns()}.png").absolute()
        try:
            (file if call.out else make_file(file)).write_bytes(reply.image or str(whole).encode(errors="replace"))
        except OSError as error:
            raise UsageError(f"The file cannot be written: {error}.", "Give one in a folder that exists.") from None
        reply.head, reply.page, reply.data = [str(file)], [], {"status": "ok", "path": str(file)}
        return None


if __name__ == "__main__":
    resident = Resident(Path(sys.argv[1]), sys.argv[2], died=len(sys.argv) > 3)
    asyncio.Runner().run(resident.serve(socket.socket(fileno=os.dup(0))))
    os._exit(0)  # A thread that is loading the model cannot be stopped.
