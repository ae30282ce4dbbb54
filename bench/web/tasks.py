"""Reads either benchmark's task file, as one JSON list or as one object a line."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MIND2WEB, WEBVOYAGER = "Online-Mind2Web", "WebVoyager"
_FIELDS = {MIND2WEB: ("task_id", "confirmed_task", "website"), WEBVOYAGER: ("id", "ques", "web")}


@dataclass
class Task:
    benchmark: str
    id: str
    goal: str
    url: str
    reference_length: int | None


def _task(entry: Any, number: int) -> Task:
    for benchmark, names in _FIELDS.items():
        if isinstance(entry, dict) and all(isinstance(entry.get(name), str) and entry[name].strip() for name in names):
            key, goal, url = (entry[name].strip() for name in names)
            if not re.fullmatch(r"\w[\w .-]{0,150}", key):
                raise ValueError(f"the id of task {number} cannot name a folder")
            return Task(benchmark, key, goal, url if "://" in url else f"https://{url}", entry.get("reference_length"))
    wanted = " nor ".join(f"{benchmark}'s {', '.join(names)}" for benchmark, names in _FIELDS.items())
    raise ValueError(f"task {number} has neither {wanted}")


def read_tasks(file: Path) -> list[Task]:
    """Raises `ValueError` or `OSError`."""
    data = file.read_bytes()
    text = data.decode(json.detect_encoding(data)).strip()
    entries = json.loads(text) if text.startswith("[") else [json.loads(row) for row in text.split("\n") if row.strip()]
    tasks = [_task(entry, number) for number, entry in enumerate(entries, 1)]
    if not tasks or len({task.id.lower() for task in tasks}) < len(tasks):
        raise ValueError("two tasks have the same id" if tasks else "it holds no task")
    return tasks
