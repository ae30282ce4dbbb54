"""Play episodes through the library, each in a browser of its own."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jevelin
from bench.apps.base import SetupError
from bench.miniwob.site import Episode, serving

_LOAD_LIMIT_S = 30


@dataclass(frozen=True)
class Outcome:
    task: str
    seed: int
    goal: str
    reward: float  # the page's raw reward, from -1 to 1; 0 if the episode never ended
    result: Mapping[str, Any]

    @property
    def passed(self) -> bool:
        return self.reward >= 1  # some tasks give part of the reward for part of the job

    @property
    def false_done(self) -> bool:
        return self.result["status"] == "done" and not self.passed


def play(episodes: Sequence[Episode], timeout: float) -> Iterator[Outcome]:
    with serving(episodes) as urls:
        for episode, url in zip(episodes, urls, strict=True):
            with (
                tempfile.TemporaryDirectory(prefix="jevelin-home-", ignore_cleanup_errors=True) as home,
                jevelin.Agent(home=home, timeout=timeout) as agent,
            ):
                agent.open(url)  # only the page can make the goal, so the run starts in the open tab
                if not episode.begun.wait(_LOAD_LIMIT_S):
                    raise SetupError(f"{episode.task} gave no instruction with seed {episode.seed}.")
                goal = episode.reported["instruction"]
                result = agent.run(goal, approve=True).to_dict()
            yield Outcome(episode.task, episode.seed, goal, episode.reported.get("reward") or 0, result)
