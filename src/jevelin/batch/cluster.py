"""Workers on a Ray cluster: one actor a browser.

An actor cannot call the driver, so it answers each of its calls with what it next needs: a turn, leave to send,
or nothing more. It goes on only at the next call, so one that has lost its driver sends nothing.
"""

import asyncio
import contextlib
import logging
import os
import socket
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import urlsplit

from jevelin.api import Flow, JevelinError, Status, UsageError
from jevelin.api.chores import Chore
from jevelin.api.rows import Ending, Gate, RowRunner
from jevelin.api.settings import Settings, load_settings
from jevelin.batch.dispatch import failure, stopped

# Each machine has its own of these.
_OF_A_MACHINE = ("home", "browser", "model_dir", "downloads", "uploads", "headed")
_CONNECT_SECONDS = 10
_PLACING_SECONDS = 120
_DEATHS_IN_A_ROW = 5


@dataclass
class _Need:
    method: str
    arguments: tuple[str, ...]


class BrowserActor:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._runner: RowRunner | None = None
        self._needs: asyncio.Queue[_Need | Ending] = asyncio.Queue()
        self._met: asyncio.Queue[None] = asyncio.Queue()

    async def start(self) -> tuple[str, str] | None:
        """The fault that keeps it from starting, if any."""
        try:
            self._runner = self._runner or RowRunner(load_settings(**self._settings))
            await self._runner.start()
        except JevelinError as error:
            return error.message, error.next_step
        return None

    async def begin(self, chore: Chore, taught: Flow | None) -> _Need | Ending:
        self._row = asyncio.create_task(self._run(chore, taught))
        return await self._needs.get()

    async def go_on(self) -> _Need | Ending:
        self._met.put_nowait(None)
        return await self._needs.get()

    async def _run(self, chore: Chore, taught: Flow | None) -> None:
        assert self._runner
        try:
            self._needs.put_nowait(await self._runner.run(chore, taught, self))
        except Exception as error:
            self._needs.put_nowait(Ending(failure(error)))

    async def _ask(self, method: str, *arguments: str) -> None:
        self._needs.put_nowait(_Need(method, arguments))
        await self._met.get()

    async def wait_turn(self, url: str) -> None:
        await self._ask("wait_turn", url)

    async def slow_down(self, url: str) -> None:
        await self._ask("slow_down", url)

    async def about_to_send(self) -> None:
        await self._ask("about_to_send")


class RemoteWorker:
    def __init__(self, ray: Any, settings: dict[str, Any], peers: list["RemoteWorker"]) -> None:
        self._ray, self._settings, self._peers = ray, settings, peers
        self._actor: Any = None
        self.is_up = False

    async def start(self) -> None:
        """A lost actor is replaced wherever there is room. While there is none, the others do its share."""
        deaths = 0
        while not self.is_up:
            options = {"num_cpus": 1, "scheduling_strategy": "SPREAD"}
            self._actor = self._ray.remote(**options)(BrowserActor).remote(self._settings)
            try:
                fault = await self._placed()
            except self._ray.exceptions.RayError as error:
                if (deaths := deaths + 1) == _DEATHS_IN_A_ROW:
                    advice = "Check that every node has this version of jevelin."
                    raise JevelinError(f"A worker does not start: {str(error).splitlines()[-1]}", advice) from None
                continue
            if fault:
                raise JevelinError(f"On a worker: {fault[0]}", fault[1])
            self.is_up = True

    async def _placed(self) -> Any:
        started = asyncio.wrap_future(self._actor.start.remote().future())
        started.add_done_callback(lambda done: done.cancelled() or done.exception())
        while not (await asyncio.wait([started], timeout=_PLACING_SECONDS))[0]:
            if not any(peer.is_up for peer in self._peers):
                raise JevelinError("The cluster has no free CPU for a browser.", "Add a node, and run the batch again.")
        return started.result()

    async def run(self, chore: Chore, taught: Flow | None, gate: Gate) -> Ending:
        try:
            need = await self._actor.begin.remote(chore, taught)
            while isinstance(need, _Need):
                await getattr(gate, need.method)(*need.arguments)
                need = await self._actor.go_on.remote()
        except self._ray.exceptions.RayError:
            self.is_up = False
            self._ray.kill(self._actor)
            result = stopped(Status.ERROR, "worker_lost", "The worker was lost with this row.", "Run the batch again.")
            return Ending(result, lost=True)
        assert isinstance(need, Ending)
        return need


@contextlib.contextmanager
def actors(address: str, settings: Settings, count: int | None, rows: int) -> Iterator[list[RemoteWorker]]:
    """By default, one for each CPU of the cluster."""
    # Under `uv run`, Ray would otherwise copy the working folder, rows and secrets included, to every node.
    os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    try:
        import ray
    except ImportError:
        raise UsageError("Ray is not installed.", 'Install it with the extra: pip install ".[ray]".') from None
    try:
        if (parts := urlsplit(address if "//" in address else f"//{address}")).port:
            # Ray itself would try a wrong address for many minutes.
            socket.create_connection((parts.hostname or "", parts.port), _CONNECT_SECONDS).close()
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except ray.exceptions.AuthenticationError:
        advice = "Set RAY_AUTH_MODE=token, and RAY_AUTH_TOKEN to the cluster's token."
        raise JevelinError(f"The Ray cluster at {address} wants its token.", advice) from None
    except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
        advice = "Start one with `ray start --head`, and give the address that it prints."
        raise JevelinError(
            f"No Ray cluster answers at {address} ({str(error).partition(chr(10))[0]}).", advice
        ) from None
    try:
        shared = {name: value for name, value in asdict(settings).items() if name not in _OF_A_MACHINE}
        workers: list[RemoteWorker] = []
        count = count or max(int(ray.cluster_resources().get("CPU", 1)), 1)
        workers += [RemoteWorker(ray, shared, workers) for _ in range(min(count, rows))]
        yield workers
    finally:
        ray.shutdown()
