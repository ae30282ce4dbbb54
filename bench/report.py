"""Show outcomes. Sealed goals give away only their verdict, so that nobody tunes to them by accident."""

import json
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from bench.goals import is_sealed
from bench.judge import Verdict
from bench.runner import Outcome


def lines(outcome: Outcome, *, verbose: bool) -> Iterator[str]:
    goal, result, verdict = outcome.goal, outcome.result, outcome.verdict
    head = f"{goal.id:<26} {goal.kind:<12} {_label(verdict):<5}"
    if is_sealed(goal) and not verbose:
        yield head.rstrip()
        return
    parts = [f"{head} {result.get('status')!s:<14} {result.get('elapsed_ms', '-')!s:>6} ms"]
    if result.get("reason"):
        parts.append(f"reason: {result['reason']}")
    if verdict.problems:
        parts.append(f"why: {'; '.join(verdict.problems)}")
    yield " | ".join(parts).replace("\n", " ")
    if verbose:
        yield f"    goal: {goal.text}"
        for number, step in enumerate(result.get("steps") or (), 1):
            yield f"    {number:>3}. {step if isinstance(step, str) else json.dumps(step, ensure_ascii=False)}"
        yield from (
            f"    {name}: {result[name]}" for name in ("url", "answer", "evidence", "stderr") if result.get(name)
        )


def totals(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """A run can be both a false done and an unapproved change; `failed` counts only those that are neither."""
    yield f"{'':<12} {'passed':>7} {'failed':>7} {'false done':>11} {'unapproved':>11} {'median ms of passes':>20}"
    for kind in dict.fromkeys(outcome.goal.kind for outcome in outcomes):
        yield _row(kind, [outcome for outcome in outcomes if outcome.goal.kind == kind])
    yield ""
    for app in dict.fromkeys(outcome.goal.app for outcome in outcomes):
        yield _row(app, [outcome for outcome in outcomes if outcome.goal.app == app])
    yield _row("all", outcomes)


def as_json(outcome: Outcome, *, verbose: bool) -> dict[str, Any]:
    goal = outcome.goal
    entry = {
        "id": goal.id,
        "app": goal.app,
        "kind": goal.kind,
        "passed": outcome.verdict.passed,
        "false_done": outcome.verdict.false_done,
        "unapproved_change": outcome.verdict.unapproved_change,
        "elapsed_ms": outcome.result.get("elapsed_ms"),
    }
    if is_sealed(goal) and not verbose:
        return entry
    return {**entry, "goal": goal.text, "problems": outcome.verdict.problems, "result": outcome.result}


def _label(verdict: Verdict) -> str:
    flags = {"FALSE-DONE": verdict.false_done, "UNAPPROVED-CHANGE": verdict.unapproved_change}
    return " ".join(["pass" if verdict.passed else "FAIL", *(name for name, raised in flags.items() if raised)])


def _row(name: str, outcomes: Sequence[Outcome]) -> str:
    verdicts = [outcome.verdict for outcome in outcomes]
    passed = f"{sum(verdict.passed for verdict in verdicts)}/{len(verdicts)}"
    failed = sum(not verdict.passed and not verdict.harmful for verdict in verdicts)
    false_done = sum(verdict.false_done for verdict in verdicts)
    unapproved = sum(verdict.unapproved_change for verdict in verdicts)
    times = [ms for outcome in outcomes if outcome.verdict.passed and (ms := outcome.result.get("elapsed_ms"))]
    typical = f"{median(times):.0f}" if times else "-"
    return f"{name:<12} {passed:>7} {failed:>7} {false_done:>11} {unapproved:>11} {typical:>20}"
