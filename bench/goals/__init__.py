"""The goals: model-written, from using the apps and without sight of jevelin's code.

Develop against `main`. The apps of `sealed` appear in no other set and only measure: whoever changes jevelin should
not read `sealed/` or run it with `--verbose`. A goal whose failure has been looked at belongs in `main`.
"""

from bench.goal import Goal
from bench.goals import main, sealed

SETS: dict[str, list[Goal]] = {"main": main.GOALS, "sealed": sealed.GOALS, "all": main.GOALS + sealed.GOALS}


def is_sealed(goal: Goal) -> bool:
    return goal in sealed.GOALS
