"""The ways to cut a page into records: table rows, runs of lines that repeat a pattern, or the page as one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from jevelin.core.evidence.questions import is_label, value_of
from jevelin.core.pages.page import CHROME, Control, Line, Page

_LABELLED = re.compile(r"^([^\W\d][^:]{0,40}): +(.+)$")
_PART_END = re.compile(r" [|·•–—-] |; ")


@dataclass
class Block:
    labelled: dict[str, str] = field(default_factory=dict)
    loose: list[str] = field(default_factory=list)
    """Its texts that have no label, in order."""
    links: list[Control] = field(default_factory=list)


class Cutter:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._content = [at for at, line in enumerate(page.lines) if line.landmark not in CHROME]
        self._controls: dict[int, list[Control]] = {}
        for control in page.controls:
            self._controls.setdefault(control.line, []).append(control)

    def cuts(self) -> Iterator[list[Block]]:
        lines = self._page.lines
        for header in dict.fromkeys(line.header for line in lines if line.header is not None):
            yield [self._row(at, lines[header]) for at in self._content if lines[at].header == header]
        prose = [at for at in self._content if lines[at].header is None and not (lines[at].cells and lines[at].term)]
        marks = [self._mark(at) for at in prose]
        for mark, count in Counter(marks).items():
            if count > 1:
                yield self._runs(prose, [n for n, other in enumerate(marks) if other == mark])
        whole = self._block(prose)
        whole.labelled |= {f.label: value_of(f) for f in self._page.fields if f.in_reach and value_of(f)}
        yield [whole]

    def _mark(self, at: int) -> tuple[int, str, str]:
        """What the first lines of a page's cards have in common."""
        line = self._page.lines[at]
        if line.level:
            return line.level, "", ""
        labelled = _LABELLED.match(line.text)
        label = line.text if line.term else labelled[1] if labelled else ""
        roles = " ".join(control.role for control in self._controls.get(at, []))
        return 0, label or (line.cells[0] if line.cells else "digits" * any(map(str.isdigit, line.text))), roles

    def _runs(self, prose: list[int], starts: list[int]) -> list[Block]:
        """The last run has no next one to end it, so it gets no more lines than the longest before it."""
        runs = [prose[start:end] for start, end in pairwise(starts)]
        runs.append(prose[starts[-1] :][: max(map(len, runs))])
        return [self._block(run) for run in runs]

    def _links(self, run: Sequence[int]) -> list[Control]:
        return [control for at in run for control in self._controls.get(at, []) if control.href.startswith("http")]

    def _row(self, at: int, header: Line) -> Block:
        cells = self._page.lines[at].cells
        return Block(dict(zip(header.cells, cells, strict=False)), list(filter(None, cells))[:1], self._links([at]))

    def _block(self, run: Sequence[int]) -> Block:
        page, block = self._page, Block(links=self._links(run))
        for at in run:
            line, text = page.lines[at], page.lines[at].text
            for button in (c for c in self._controls.get(at, []) if c.role == "button" and c.name):
                text = text.removesuffix(button.name).strip()
            if len(line.cells) == 2:
                block.labelled.setdefault(line.cells[0].rstrip(":"), line.cells[1])
            elif at - 1 in run and is_label(page, at - 1) and not line.term:
                block.labelled.setdefault(page.lines[at - 1].text.rstrip(": "), text)
            elif line.level:
                block.loose.append(text)
            elif not is_label(page, at):
                for part in filter(None, _PART_END.split(text)):
                    if labelled := _LABELLED.match(part):
                        block.labelled.setdefault(labelled[1], labelled[2])
                    else:
                        block.loose.append(part)
        return block
