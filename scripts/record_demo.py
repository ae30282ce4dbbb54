# /// script
# requires-python = ">=3.11"
# dependencies = ["jevelin", "pillow"]
# [tool.uv.sources]
# jevelin = { path = "..", editable = true }
# ///
"""Records the demo as docs/demo.gif, one frame a decision. It needs the font DejaVu Sans Mono."""

import io
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from jevelin import Acted, Agent, Decided, Finished
from jevelin.cli.demo import GOALS
from jevelin.cli.demo_site import demo_site

OUT = Path(__file__).resolve().parent.parent / "docs/demo.gif"
TEXT_WIDTH, PAGE_WIDTH, HEIGHT, LINE_HEIGHT, COLUMNS = 500, 620, 505, 19, 60
GOAL, STEP, VERDICT, FACT = "#6cd4e8", "#9aa4ae", "#6fdc8c", "#f2f4f6"
STEP_MS, PAUSE_MS = 1200, 2000
Line = tuple[str, str]


def moments(agent: Agent, url: str) -> Iterator[tuple[list[Line], int]]:
    """What has just been said, and how long to show it. The run waits meanwhile."""
    for number, (goal, values) in enumerate(GOALS):
        said = [("", GOAL)] * bool(number) + [(goal, GOAL)]
        for event in agent.stream(goal, None if number else url, values=values, approve=True):
            if isinstance(event, Acted):
                said.append((f"{event.step.number:>3}  {event.step.description}", STEP))
            elif isinstance(event, Decided) and said:
                yield said, STEP_MS
                said = []
            elif isinstance(event, Finished):
                result = event.result
                if not result.done:
                    raise SystemExit(f"The demo failed: {result.detail}")
                fact = f"  answer: {result.answer}" if result.answer else f"  evidence: {result.evidence[-1]}"
                yield [*said, (result.status, VERDICT), (fact, FACT)], PAUSE_MS


def frame_of(lines: list[Line], picture: bytes) -> Image.Image:
    frame, page = Image.new("RGB", (TEXT_WIDTH + PAGE_WIDTH, HEIGHT), "#14181c"), Image.open(io.BytesIO(picture))
    left = (page.width - PAGE_WIDTH) // 2
    frame.paste(page.crop((left, 0, left + PAGE_WIDTH, HEIGHT)), (TEXT_WIDTH, 0))
    rows = [
        (row, ink) for text, ink in lines for row in textwrap.wrap(text, COLUMNS, subsequent_indent="     ") or [""]
    ]
    pen, font = ImageDraw.Draw(frame), ImageFont.truetype("DejaVuSansMono.ttf", 13)
    for at, (row, ink) in enumerate(rows[1 - HEIGHT // LINE_HEIGHT :]):
        pen.text((14, 14 + at * LINE_HEIGHT), row, ink, font)
    return frame.quantize(128, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)


def main() -> None:
    lines: list[Line] = []
    frames, durations = [], []
    with tempfile.TemporaryDirectory() as home, demo_site() as url, Agent(home=home, decider="embedded") as agent:
        for said, ms in moments(agent, url):
            lines += said
            frames.append(frame_of(lines, agent.screenshot()))
            durations.append(ms)
    durations[-1] *= 3
    frames[0].save(OUT, save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=True)
    print(f"{OUT}: {len(frames)} frames, {OUT.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
