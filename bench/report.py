"""Show outcomes. Sealed goals give away only their verdict, so that nobody tunes to them by accident."""

import json
from collections.abc import Iterator, Sequence
from operator import attrgetter
from statistics import median
from typing import Any

from bench.goal import Goal
from bench.goals import is_sealed
from bench.judge import Verdict
from bench.runner import Outcome

_ROW = "{:<18} {:>7} {:>4} {:>7} {:>11} {:>11} {:>9} {:>20}"


def lines(outcome: Outcome, *, verbose: bool) -> Iterator[str]:
    goal, result, verdict = outcome.goal, outcome.result, outcome.verdict
    head = f"{goal.id:<32} {goal.kind:<12} {_label(verdict):<5}"
    if is_sealed(goal) and not verbose:
        yield head.rstrip()
        return
    parts = [f"{head} {result.get('status')!s:<14} {result.get('elapsed_ms', '-')!s:>6} ms"]
    if result.get("reason"):
        parts.append(f"reason: {result['reason']}")
    if verdict.problems:
        parts.append(f"why: {'; '.join(verdict.problems)}")
    if verdict.invented:
        parts.append(f"invented: {'; '.join(verdict.invented)}")
    yield " | ".join(parts).replace("\n", " ")
    if verbose:
        yield f"    goal: {goal.text}"
        for number, step in enumerate(result.get("steps") or (), 1):
            yield f"    {number:>3}. {step if isinstance(step, str) else json.dumps(step, ensure_ascii=False)}"
        yield from (
            f"    {name}: {result[name]}" for name in ("url", "answer", "evidence", "stderr") if result.get(name)
        )


def totals(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """A run can be counted under several harms; `failed` counts only the failures that did none."""
    yield _ROW.format("", "passed", "", "failed", "false done", "unapproved", "invented", "median ms of passes")
    for group in (attrgetter("kind"), _languages, attrgetter("app")):
        for name in sorted({group(outcome.goal) for outcome in outcomes}):
            yield _row(name, [outcome for outcome in outcomes if group(outcome.goal) == name])
        yield ""
    yield _row("all", outcomes)


def as_json(outcome: Outcome, *, verbose: bool) -> dict[str, Any]:
    goal, result, verdict = outcome.goal, outcome.result, outcome.verdict
    entry = {
        "id": goal.id,
        "app": goal.app,
        "kind": goal.kind,
        "language": goal.language,
        "page_language": goal.page_language,
        "passed": verdict.passed,
        "false_done": verdict.false_done,
        "unapproved_change": verdict.unapproved_change,
        "invented_input": bool(verdict.invented),
        "elapsed_ms": result.get("elapsed_ms"),
    }
    if is_sealed(goal) and not verbose:
        return entry
    return {
        **entry,
        "goal": goal.text,
        "values": goal.values,
        "yes": goal.yes,
        "start": goal.start,
        "should_end": goal.ends,
        **{name: result.get(name) for name in ("status", "reason", "detail", "url", "answer")},
        "steps": [f"{step.get('description')}: {step.get('outcome')}" for step in result.get("steps") or ()],
        "problems": verdict.problems,
        "invented": verdict.invented,
        "result": result,
    }


def failed_ids(saved: str) -> set[str]:
    """The goals of a saved run that failed or typed what nobody gave."""
    return {entry["id"] for entry in json.loads(saved) if not entry["passed"] or entry.get("invented_input")}


def _languages(goal: Goal) -> str:
    return f"{goal.language} on {goal.page_language} pages"


def _label(verdict: Verdict) -> str:
    flags = {
        "FALSE-DONE": verdict.false_done,
        "UNAPPROVED-CHANGE": verdict.unapproved_change,
        "INVENTED-INPUT": verdict.invented,
    }
    return " ".join(["pass" if verdict.passed else "FAIL", *(name for name, raised in flags.items() if raised)])


def _row(name: str, outcomes: Sequence[Outcome]) -> str:
    verdicts = [outcome.verdict for outcome in outcomes]
    passed = sum(verdict.passed for verdict in verdicts)
    times = [ms for outcome in outcomes if outcome.verdict.passed and (ms := outcome.result.get("elapsed_ms"))]
    return _ROW.format(
        name,
        f"{passed}/{len(verdicts)}",
        f"{passed / len(verdicts):.0%}",
        sum(not verdict.passed and not verdict.harmful for verdict in verdicts),
        sum(verdict.false_done for verdict in verdicts),
        sum(verdict.unapproved_change for verdict in verdicts),
        sum(bool(verdict.invented) for verdict in verdicts),
        f"{median(times):.0f}" if times else "-",
    )
