"""Starts a browser of our own, connected by a pipe: no port is open, and it exits when we do, however we do."""

import asyncio
import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import IO

from jevelin.browser import leftovers
from jevelin.browser.auth import without_credentials
from jevelin.browser.connection import Connection
from jevelin.browser.cookies import keep_session_cookies
from jevelin.core.errors import BrowserError

_FLAGS = """--remote-debugging-pipe --no-first-run --no-default-browser-check --no-startup-window --disable-sync
    --disable-background-networking --disable-component-update --disable-default-apps --disable-breakpad
    --disable-background-timer-throttling --disable-backgrounding-occluded-windows --disable-renderer-backgrounding
    --disable-search-engine-choice-screen --password-store=basic --use-mock-keychain --window-size=1280,900
    """.split()
# The browser draws parts of its own window as web pages, headless too. That is over half the work of starting.
UNUSED_FEATURES = """Translate OptimizationHints MediaRouter AutofillServerCommunication PasswordLeakDetection
    InitialWebUI WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIReloadButton PreloadTopChromeWebUI
    """.split()
# With RenderDocument, each navigation builds its frame anew, for a tenth more work.
SWITCHED_OFF = f"--disable-features={','.join(UNUSED_FEATURES)},RenderDocument"
_FLAGS.append(SWITCHED_OFF)
# The shell hands the browser its pipe as descriptors 3 and 4, and outlives even a killed owner to remove the scratch.
# SIGVTALRM ends every process of the browser's at once, and spares the shell.
_SHELL = """scratch=$1; shift; trap : VTALRM; "$@" 3<&0 4>&1 </dev/null >/dev/null
    trap '' VTALRM; kill -s VTALRM 0; rm -rf "$scratch" || { sleep 1; rm -rf "$scratch"; }"""
_EXIT_SECONDS = 5
_LOG_PREFIX = re.compile(r"\[\d+:\d+:\S+\] ")
# The browser puts a socket under the scratch folder, and dies if its path passes 107 bytes.
_TEMPORARY_PATH_LENGTH = 40


def _make_scratch() -> str:
    too_deep = sys.platform == "linux" and len(tempfile.gettempdir()) > _TEMPORARY_PATH_LENGTH
    return tempfile.mkdtemp(prefix="jevelin-", dir="/tmp" if too_deep else None)


def _spawn(command: list[str], reads: int, writes: int, scratch: str, log: IO[bytes]) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(end) for end in (reads, writes)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        command.append(f"--remote-debugging-io-pipes={handles[0]},{handles[1]}")
        inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, startupinfo=inherited)
    shell = ["/bin/sh", "-c", _SHELL, "jevelin-browser", scratch, *command]
    environment = {**os.environ, "TMPDIR": scratch}
    return subprocess.Popen(
        shell, stdin=reads, stdout=writes, stderr=log, env=environment, start_new_session=True, umask=0o077
    )


def _kill(process: subprocess.Popen[bytes], scratch: str) -> None:
    if sys.platform == "win32":
        process.kill()
    elif process.poll() is None:
        with contextlib.suppress(ProcessLookupError, PermissionError):  # The shell may have ended meanwhile.
            os.killpg(process.pid, signal.SIGVTALRM)
            shutil.rmtree(scratch, ignore_errors=True)  # Until it is gone, the shell must live, in case we do not.
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


async def _exit_cleanly(connection: Connection, process: subprocess.Popen[bytes]) -> None:
    """Only a clean exit writes a profile's cookies out."""
    with contextlib.suppress(TimeoutError, subprocess.TimeoutExpired):
        await asyncio.wait_for(keep_session_cookies(connection), _EXIT_SECONDS)
        connection.send("Browser.close")
        await asyncio.to_thread(process.wait, _EXIT_SECONDS)


def _listen(pipe: int, loop: asyncio.AbstractEventLoop, connection: Connection, log: IO[bytes]) -> None:
    parts: list[bytes] = []
    spoke = False
    with open(pipe, "rb", buffering=0) as stream, log, contextlib.suppress(RuntimeError):  # The loop may close first.
        while chunk := stream.read(1 << 20):
            *whole, rest = chunk.split(b"\0")
            for part in whole:
                loop.call_soon_threadsafe(connection.receive, b"".join([*parts, part]))
                parts.clear()
            parts.append(rest)
            spoke = True
        log.seek(0)
        # Without a desktop, its last words are often about the message bus, which it can do without.
        said = [line for line in log.read().decode(errors="replace").splitlines() if line and "dbus" not in line]
        error = BrowserError("The browser closed unexpectedly.", "Run the goal again.")
        if not spoke:
            advice = "Check that it starts by itself; --headed needs a display."
            error = BrowserError(
                f"The browser did not start. {_LOG_PREFIX.sub('', ' '.join(said[-2:]))[-400:]}".strip(), advice
            )
        loop.call_soon_threadsafe(connection.fail, error)


@contextlib.asynccontextmanager
async def launched(
    binary: str,
    profile: Path | None,
    headed: bool,
    proxy: str = "",
    flags: Sequence[str] = (),
    home: Path | None = None,
) -> AsyncIterator[Connection]:
    """Without `profile`, the browser gets a temporary one that goes with it. `home` keeps a note of the browser."""
    scratch = _make_scratch()
    if home:
        leftovers.note(home, scratch)
    command = [binary, *_FLAGS, f"--user-data-dir={profile or Path(scratch, 'profile')}"]
    command += [] if headed else ["--headless", "--disable-gpu"]
    # The browser would otherwise keep loopback addresses from the proxy.
    command += [f"--proxy-server={without_credentials(proxy)}", "--proxy-bypass-list=<-loopback>"] if proxy else []
    command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command += flags
    (browser_reads, we_write), (we_read, browser_writes) = os.pipe(), os.pipe()
    log = tempfile.TemporaryFile()  # noqa: SIM115 - the listening thread closes it
    process = _spawn(command, browser_reads, browser_writes, scratch, log)
    os.close(browser_reads)
    os.close(browser_writes)
    pipe = open(we_write, "wb")  # noqa: SIM115 - closing it can fail, which must not hide an error

    def write(text: str) -> None:
        with contextlib.suppress(OSError, ValueError):  # The listener reports a browser that has gone.
            pipe.write(text.encode() + b"\0")
            pipe.flush()

    connection = Connection(write)
    threading.Thread(target=_listen, args=(we_read, asyncio.get_running_loop(), connection, log), daemon=True).start()
    try:
        yield connection
    finally:
        try:
            if profile:
                await _exit_cleanly(connection, process)
        finally:
            _kill(process, scratch)
            with contextlib.suppress(OSError):
                pipe.close()
            shutil.rmtree(scratch, ignore_errors=True)
