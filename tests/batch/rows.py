"""Files of rows, and what came of them."""

import csv
import json
from pathlib import Path

from tests.flows.pages import GOAL


def members(count):
    return [{"name": f"Member {n:03}", "email": f"m{n}@example.test", "city": f"00{n}"} for n in range(1, count + 1)]


def write_rows(rows, url=None, name="rows.csv"):
    """With `url`, each row gets it and the goal."""
    rows = [({"goal": GOAL, "url": url} if url else {}) | row for row in rows]
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({name: "" for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
    return name


def results(name="out.jsonl"):
    return [json.loads(line) for line in Path(name).read_text(encoding="utf-8").splitlines()]


def statuses(name="out.jsonl"):
    return [line["status"] for line in results(name)]


def by_name(sent):
    return sorted(sent, key=lambda fields: fields["name"])
