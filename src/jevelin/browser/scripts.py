"""The scripts that are put into pages. A build hook makes them from `web/page/`."""

from functools import cache
from pathlib import Path


@cache
def bundle(name: str) -> str:
    return (Path(__file__).with_name("bundle") / f"{name}.js").read_text(encoding="utf-8")
