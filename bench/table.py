"""A benchmark's figures, as docs/performance.md holds them."""

from dataclasses import dataclass, field

MISSED = "**missed**"


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)
    leads: dict[str, float] = field(default_factory=dict)
    """For the chart: how many times as fast as its best peer jevelin is at some work."""
    load: float = 0.0

    def add(self, *cells: str | float | None) -> None:
        self.rows.append([cell if isinstance(cell, str) else "" if cell is None else number(cell) for cell in cells])

    @property
    def misses(self) -> bool:
        return any(MISSED in cell for row in self.rows for cell in row)

    def __str__(self) -> str:
        lines = [f"| {' | '.join(row)} |" for row in (self.header, *self.rows)]
        return "\n".join([lines[0], f"|{'---|' * len(self.header)}", *lines[1:]])


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or isinstance(value, int) else f"{value:.1f}"


def target(wording: str, met: bool) -> str:
    return f"{wording}: {'met' if met else MISSED}"
