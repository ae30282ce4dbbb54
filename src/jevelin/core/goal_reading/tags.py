"""The encoder's scores for a goal, as odds: where each task begins, what it does, and what each word is for.

`training/data/README.md` defines the labels. A change to them, or to their order, needs new weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from statistics import fmean

from jevelin.core.goals.goal import Act
from jevelin.core.goals.terms import Role

USUAL_VERBS = [
    "",
    *"""accept activate approve archive block book cancel close complete deactivate decline duplicate follow hide
    import join leave like lock merge mute pause pay pin publish refresh refund reject renew reopen reset
    resolve restart restore retry revert revoke run share star start stop subscribe suspend unarchive unblock
    unfollow unlock unpin unpublish unstar unsubscribe upload vote watch""".split(),
]
"""What the button for an action of no usual kind may say. The first stands for any other."""
OUTPUTS = [len(Role), 1, 1, len(Act), len(USUAL_VERBS)]
"""The scores for each term: its role, that it begins a phrase or a task, and the task's act and verb."""


def _softmax(logits: Sequence[float]) -> list[float]:
    top = max(logits)
    weights = [exp(logit - top) for logit in logits]
    total = sum(weights)
    return [weight / total for weight in weights]


@dataclass(slots=True)
class Tag:
    roles: dict[Role, float]
    opens_phrase: float
    opens_task: float


class Tagging:
    def __init__(self, scores: Sequence[Sequence[float]]) -> None:
        size = len(Role)
        self._of_tasks = [row[size + 2 :] for row in scores]
        self.tags = [
            Tag(
                dict(zip(Role, _softmax(row[:size]), strict=True)), *(_softmax([x, 0])[0] for x in row[size : size + 2])
            )
            for row in scores
        ]

    def act(self, start: int, end: int) -> tuple[dict[Act, float], dict[str, float]]:
        """What the task in these terms does, and the usual verb for it."""
        mean = list(map(fmean, zip(*self._of_tasks[start:end], strict=True)))
        acts, verbs = _softmax(mean[: len(Act)]), _softmax(mean[len(Act) :])
        return dict(zip(Act, acts, strict=True)), dict(zip(USUAL_VERBS, verbs, strict=True))
