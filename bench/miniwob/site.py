"""Serve MiniWoB++'s pages on loopback, one address an episode, and keep what each episode reports."""

import json
import os
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bench.apps.registries import pypi_folder
from bench.apps.static import FileHandler, serving_files

_SCRIPT = Path(__file__).with_name("episode.js")


@dataclass
class Episode:
    task: str
    seed: int
    reported: dict[str, Any] = field(default_factory=dict)  # `instruction`, then `reward` if the episode ends
    begun: threading.Event = field(default_factory=threading.Event)


def tasks() -> list[str]:
    """Those that the package registers. It ships five more pages that it does not, and FlightWoB."""
    return sorted(re.findall(r'subdomain = "(.+)"', (_package() / "envs/miniwob_envs.py").read_text(encoding="utf-8")))


@contextmanager
def serving(episodes: Sequence[Episode]) -> Iterator[list[str]]:
    """Yield each episode's address, which does not give away its task's name."""
    by_path = {f"/episode/{number}": episode for number, episode in enumerate(episodes)}
    with serving_files(partial(_Handler, by_path, directory=str(_package() / "html"))) as origin:
        yield [origin + path for path in by_path]


def _package() -> Path:
    return pypi_folder("miniwob", "1.1.0")


class _Handler(FileHandler):
    def __init__(self, episodes: dict[str, Episode], *args: Any, **kwargs: Any) -> None:
        self._episodes = episodes
        super().__init__(Path(os.devnull), *args, **kwargs)

    def do_GET(self) -> None:
        path, _, facts = self.path.partition("?")
        if facts and path in self._episodes:
            return self._take_report(self._episodes[path], facts)
        if (episode := self._episodes.get(self.path)) is None:
            return super().do_GET()
        script = f'<script data-seed="{episode.seed}">{_SCRIPT.read_text()}</script></body>'
        page = Path(self.directory, "miniwob", f"{episode.task}.html").read_bytes().replace(b"</body>", script.encode())
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)
        return None

    def _take_report(self, episode: Episode, facts: str) -> None:
        # The first report stands: neither a second press of Submit nor a reload is another try.
        episode.reported = json.loads(unquote(facts)) | episode.reported
        episode.begun.set()
        self.send_response(204)
        self.end_headers()
