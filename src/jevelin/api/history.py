"""Runs as the store has recorded them: their list, each one's steps, and where its time went."""

import contextlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from jevelin.api.orders import DIRECT_GOAL
from jevelin.api.settings import load_settings
from jevelin.core.errors import UsageError
from jevelin.core.runs.events import StepReport
from jevelin.core.runs.usage import Usage
from jevelin.core.steps.trail import Step
from jevelin.store.runs import Ending, RunStore, Summary

PHASES = {"deciding": "decide_ms", "acting": "act_ms", "settling": "settle_ms"}
OUTSIDE_STEPS = "first load and verifying"


def total_ms(step: StepReport) -> float:
    return step.decide_ms + step.act_ms + step.settle_ms


@dataclass
class Trace:
    summary: Summary
    ending: Ending
    start_url: str
    steps: list[StepReport]
    effects: list[list[str]]
    """For each step, what came of it, in words."""
    evidence: list[str]
    usage: Usage

    @property
    def profile(self) -> dict[str, float]:
        """Milliseconds, by what they were spent on."""
        spent = {phase: sum(getattr(step, name) for step in self.steps) for phase, name in PHASES.items()}
        spent[OUTSIDE_STEPS] = max(self.summary.elapsed_ms - sum(spent.values()), 0)
        return {phase: round(ms, 1) for phase, ms in spent.items()}

    def to_dict(self) -> dict[str, Any]:
        steps = [asdict(step) | {"effects": effects} for step, effects in zip(self.steps, self.effects, strict=True)]
        rest = {"start_url": self.start_url, "steps": steps, "evidence": self.evidence, "usage": asdict(self.usage)}
        return asdict(self.summary) | asdict(self.ending) | rest | {"profile": self.profile}

    def lines(self) -> list[str]:
        summary, ending = self.summary, self.ending
        lines = [f"run {summary.run_id}, started {summary.started_at}", f"goal: {summary.goal}"]
        for step, effects in zip(self.steps, self.effects, strict=True):
            ms = total_ms(step)
            lines.append(f"{step.number:>3}  {step.description}  ({step.outcome}, by {step.decider}, {ms:.0f} ms)")
            lines += [f"       {effect}" for effect in effects]
        lines.append(summary.status + (f" in {summary.elapsed_ms / 1000:.2f} s" if summary.elapsed_ms else ""))
        rows = [("answer", ending.answer), *(("evidence", quote) for quote in self.evidence), ("page", ending.url)]
        return lines + [f"  {name:<9} {text}" for name, text in [*rows, ("why", ending.detail)] if text]


def _effects(step: Step) -> list[str]:
    effect = step.effect
    told = [step.problem, "a commitment" * step.commits, "led to another page" * effect.navigated]
    told += [f"the site said: {text}" for text in (effect.success, effect.complaint) if text]
    told += [f"{d.kind} dialog, {'accepted' if d.accepted else 'dismissed'}: {d.message}" for d in effect.dialogs]
    told += [*map(str, effect.requests), *(f"saved {file.path}" for file in effect.downloads if file.path)]
    return list(filter(None, told))


def _labelled(summary: Summary) -> Summary:
    """Nobody verifies direct actions, so their record is never `done`."""
    summary.status = "direct" if summary.goal == DIRECT_GOAL else summary.status
    return summary


def _store(home: str | None) -> contextlib.closing[RunStore]:
    return contextlib.closing(RunStore(Path(load_settings(home=home).home)))


def list_runs(limit: int = 20, *, home: str | None = None) -> list[Summary]:
    """The latest first."""
    with _store(home) as store:
        return list(map(_labelled, store.latest(limit)))


def trace_of(run_id: str | None = None, *, home: str | None = None) -> Trace:
    """By default, of the latest run."""
    with _store(home) as store:
        if not (run_id := run_id or next((run.run_id for run in store.latest(1)), None)):
            raise UsageError("There are no runs yet.", "Run a goal first.")
        summary, ending, state = store.recorded(run_id)
    return Trace(
        _labelled(summary),
        ending,
        state.start_url,
        [StepReport.of(step) for step in state.steps],
        [_effects(step) for step in state.steps],
        [f"{finding.task}: {finding.evidence}" for finding in state.findings],
        Usage.of(state.calls, [step.decide_ms for step in state.steps if step.decide_ms]),
    )
