"""The encoder on onnxruntime-web, which runs in a worker of its own."""

from collections.abc import Sequence

from jevelin.deciders.embedded.encoding import Encoding, Job
from jevelin.extension.bridge import Bridge


class WebEncoder(Encoding):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge

    async def _cut(self, texts: list[str]) -> list[list[int]]:
        return list(await self._bridge.ask("cut", texts))

    async def _run(self, jobs: list[Job]) -> list[Sequence[float]]:
        return list(await self._bridge.ask("run", jobs))
