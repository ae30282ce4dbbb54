"""Makes SIGTERM and SIGHUP end a command as Ctrl-C does: by unwinding, with a message and no traceback."""

import os
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_received = signal.SIGINT.value


def exit_code() -> int:
    """As a shell reports a process that the signal ended."""
    return 128 + _received


def _interrupt() -> NoReturn:
    raise KeyboardInterrupt


def _as_ctrl_c(number: int, frame: FrameType | None) -> None:
    global _received
    _received = number
    if callable(handler := signal.getsignal(signal.SIGINT)):  # asyncio's own, which cancels, while it runs a command.
        handler(number, frame)
    elif (asyncio := sys.modules.get("asyncio.events")) and (loop := asyncio._get_running_loop()):
        loop.call_soon_threadsafe(_interrupt)  # A background job ignores Ctrl-C, and there asyncio has none.
    else:
        _interrupt()


def _is_an_interrupt(error: BaseException | None) -> bool:
    """One that lands in an import may come out as another error."""
    return error is not None and (isinstance(error, KeyboardInterrupt) or _is_an_interrupt(error.__context__))


def _leave() -> NoReturn:
    """Python's own exit would wait for threads, and may end by a SIGINT that nobody sent."""
    try:
        print("jevelin: Interrupted.", file=sys.stderr, flush=True)
        sys.stdout.flush()
    finally:
        os._exit(exit_code())


def _on_unraisable(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an interrupt that lands in a finaliser, and the command would go on to commit."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        _leave()
    sys.__unraisablehook__(lost)


def run_interruptibly(command: Callable[[], None]) -> None:
    try:
        sys.unraisablehook = _on_unraisable
        for number in _ENDINGS:
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, _as_ctrl_c)
        try:
            command()
        finally:
            for number in (signal.SIGINT, *_ENDINGS):
                if callable(signal.getsignal(number)):
                    signal.signal(number, signal.SIG_DFL)
    except BaseException as error:
        if isinstance(error, SystemExit) or not _is_an_interrupt(error):
            raise
        _leave()
