"""The concepts: what interfaces offer, in their words and in people's."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent / "data" / "concepts"
_LINE = re.compile(r"(?P<labels>.+?) = (?P<wordings>.+?)(?: @(?P<hubs>.*?))?(?: !(?P<others>.*))?")


@dataclass(frozen=True)
class Concept:
    labels: list[str]
    wordings: list[str]
    hubs: list[str]
    others: list[str]

    @property
    def names(self) -> list[str]:
        return self.labels + self.wordings


def is_held_out(wording: str) -> bool:
    """A wording that training never sees, in any concept."""
    return zlib.crc32(wording.encode()) % 10 == 0


def concepts() -> list[Concept]:
    lines = (line for file in sorted(FOLDER.glob("*.txt")) for line in file.read_text(encoding="utf-8").splitlines())
    return [
        Concept(
            *([name.strip().lower() for name in (part or "").split(";") if name.strip()] for part in found.groups())
        )
        for line in lines
        if (found := _LINE.fullmatch(line.strip()))
    ]
