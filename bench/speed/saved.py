"""The saved results, and the page and chart that are made from them."""

import os
import platform
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from bench.speed.chart import chart
from bench.table import Table
from jevelin.browser.find import find_browser

DOCS = Path(__file__).parents[2] / "docs"
RESULTS = Path(__file__).with_name("results.json")


@dataclass
class Results:
    machine: str = ""
    tables: dict[str, Table] = field(default_factory=dict)


def load(file: Path) -> Results:
    return msgspec.json.decode(file.read_bytes(), type=Results) if file.is_file() else Results()


def save(results: Results, file: Path) -> None:
    file.write_bytes(msgspec.json.format(msgspec.json.encode(results), indent=0) + b"\n")


def this_machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    browser = subprocess.run([find_browser(), "--version"], capture_output=True, text=True).stdout.split()[:2]
    parts = [platform.freedesktop_os_release()["PRETTY_NAME"], f"Python {platform.python_version()}", " ".join(browser)]
    return f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}, {', '.join(parts)}"


def as_markdown(table: Table) -> str:
    return f"{table}\n\nLoad average at the start: {table.load:.1f}."


def publish(results: Results, order: list[str], docs: Path = DOCS) -> None:
    """Each table takes the place of what stands between its two marks."""
    parts = {name: as_markdown(table) for name, table in results.tables.items()}
    parts["machine"] = f"The machine: {results.machine}."
    text = (docs / "performance.md").read_text()
    marked = r"(?s)(<!-- (\w+) -->\n).*?(<!-- end -->)"
    text = re.sub(marked, lambda old: f"{old[1]}{parts[old[2]]}\n{old[3]}" if old[2] in parts else old[0], text)
    (docs / "performance.md").write_text(text)
    tables = [results.tables[name] for name in order if name in results.tables]
    if leads := {work: lead for table in tables for work, lead in table.leads.items()}:
        (docs / "performance.svg").write_text(chart(leads))
