"""The goals: model-written, from using the apps and without sight of jevelin's code or training data.

Develop against `main`. `held-out` has the same mix of kinds and only measures: whoever changes jevelin should not
read `held_out/` or run it with `--verbose`. The same goes for `sealed`, whose apps appear in no other set.
"""

from bench.goal import Goal
from bench.goals import held_out, main, sealed

SETS: dict[str, list[Goal]] = {
    "main": main.GOALS,
    "held-out": held_out.GOALS,
    "sealed": sealed.GOALS,
    "all": main.GOALS + held_out.GOALS + sealed.GOALS,
}


def is_held_out(goal: Goal) -> bool:
    return goal in held_out.GOALS or goal in sealed.GOALS
