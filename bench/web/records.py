"""A task's folder, in the layout that its benchmark's judge reads."""

import json
from pathlib import Path
from typing import Any

from bench.web.adapter import View
from bench.web.tasks import MIND2WEB, Task
from jevelin import Result, StepReport

Trail = list[tuple[StepReport | None, View]]
"""The start page, then each step with the window as its decision left it."""

_VERBS = {"type": "TYPE", "select": "SELECT", "hover": "HOVER", "press": "PRESS_KEY", "wait": "WAIT"}
_VERBS |= {"scroll": "SCROLL", "seek": "SCROLL"}
_OF_THE_PAGE = {"open": "NAVIGATE", "back": "GO_BACK", "reload": "REFRESH"}


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _answer(result: Result) -> str | None:
    """Only a verified run claims anything."""
    return _one_line(result.answer or "; ".join(result.evidence) or "Done.") if result.done else None


def _dump(file: Path, data: Any) -> None:
    file.write_text(json.dumps(data, indent=1) + "\n")


def _action(step: StepReport | None) -> tuple[str, str]:
    if step is None:
        return "page -> NAVIGATE -> open the task's website | SUCCESS", "SUCCESS"
    status = "SUCCESS" if step.outcome == "executed" else "FAILED"
    said = _one_line(step.description).replace("->", "→").replace("|", "/")
    verb = _OF_THE_PAGE.get(step.operation)
    lead = f"page -> {verb}" if verb else f"{_VERBS.get(step.operation, 'CLICK')} page"
    return f"{lead} -> {said} | {status}", status


def _for_mind2web(folder: Path, task: Task, trail: Trail, last: View, result: Result) -> None:
    """The judge drops the last step, which holds the answer, so that it sees only what was done."""
    (pictures := folder / "trajectory").mkdir()
    ending = f"TASK_COMPLETE -> ANSWER: {_answer(result) or ''}".rstrip(), None
    history = []
    for number, ((action, status), view) in enumerate([*((_action(s), v) for s, v in trail), (ending, last)]):
        (pictures / (name := f"{number:04}.png")).write_bytes(view.screenshot)
        entry = {"step": number, "screenshot": name, "url": view.url, "action": action}
        history.append(entry | {"action_status": status, "thought": None})
    about = {"schema_version": "online-mind2web-v2", "task": task.goal, "task_id": task.id}
    rest = {"agent_final_answer": _answer(result), "reference_length": task.reference_length, "action_history": history}
    _dump(folder / "result.json", about | rest)


def _for_webvoyager(folder: Path, task: Task, trail: Trail, last: View, result: Result) -> None:
    """The judge finds the task and the answer by patterns that end at a line break and at a square bracket."""
    for number, view in enumerate([*(view for _, view in trail), last], 1):
        (folder / f"screenshot{number}.png").write_bytes(view.screenshot)
    messages = [
        ("system", "jevelin"),
        ("user", f"Now given a task: {_one_line(task.goal)}  Please interact with {task.url}"),
    ]
    messages += [("assistant", f"Action: {step.description}") for step, _ in trail if step]
    answer = (_answer(result) or "").replace("[", "(").replace("]", ")")
    messages.append(("assistant", f"Action: ANSWER; [{answer}]" if answer else f"Stopped: {result.reason}"))
    _dump(folder / "interact_messages.json", [{"role": role, "content": text} for role, text in messages])


def folder_name(task: Task) -> str:
    return task.id if task.benchmark == MIND2WEB else f"task{task.id}"


def write(folder: Path, task: Task, trail: Trail, last: View, result: Result) -> None:
    folder.mkdir(parents=True)
    (_for_mind2web if task.benchmark == MIND2WEB else _for_webvoyager)(folder, task, trail, last, result)
