"""Puts a caller's typed questions about a page to Jev, all in one request."""

from collections.abc import Sequence
from functools import partial

from jevelin.core.goals.asking import Choice, Question, Reply, Score
from jevelin.core.pages.excerpt import best_first, excerpt, relevance
from jevelin.core.pages.page import Page
from jevelin.core.secrecy.secrets import Mask
from jevelin.deciders.jev import wire, wording
from jevelin.deciders.jev.consultation import Consultation
from jevelin.deciders.jev.decider import NAME
from jevelin.deciders.jev.fields import describe_field
from jevelin.deciders.jev.providers import Capacity
from jevelin.deciders.jev.wire import NONE, Json, Reading, Request

_TEXT_LENGTH = 24_000
_FIELDS = 40


class _Draft:
    def __init__(self, questions: Sequence[Question], page: Page, mask: Mask, capacity: Capacity, scale: float) -> None:
        seen = excerpt(page, " ".join(question.text for question in questions), int(_TEXT_LENGTH * scale), mask)
        shown = [field for field in page.fields if field.in_reach and (field.role != "radio" or field.checked)]
        fields = [describe_field(field, mask) for field in shown[: int(_FIELDS * scale)]]
        asked = {f"q{at}": _on_the_wire(q, seen["text"], capacity) for at, q in enumerate(questions)}
        self.request = Request({"page": seen | ({"fields": "\n".join(fields)} if fields else {})}, asked)


def _on_the_wire(question: Question, text: str, capacity: Capacity) -> Json:
    instructions = wording.ABOUT_THE_PAGE.format(question=question.text)
    if isinstance(question, Score):
        return wire.score(instructions, list(question.levels))
    if isinstance(question, Choice):
        kept = sorted(best_first(relevance(question.options, text))[: capacity.options - 1])
        return wire.choice(instructions, {f"o{at}": question.options[at] for at in kept} | {NONE: wording.NO_OPTION})
    return wire.yes_no(instructions)


def _reply(question: Question, reading: Reading) -> Reply:
    if reading.declined:
        return Reply(None, decider=NAME)
    spread = reading.probabilities
    answer: bool | str | float | None
    if isinstance(question, Score):
        answer, spread = reading.number, {question.levels[int(level)]: p for level, p in spread.items()}
    elif isinstance(question, Choice):
        names = {f"o{at}": option for at, option in enumerate(question.options)}
        answer, spread = names.get(reading.choice), {names[name]: p for name, p in spread.items() if name != NONE}
    else:
        answer, spread = reading.number >= 0.5, {"yes": reading.number, "no": 1 - reading.number}
    confidence = reading.number if reading.choice else max(spread.values(), default=0.0)
    return Reply(answer, round(confidence, 2), {name: round(p, 2) for name, p in spread.items()}, decider=NAME)


async def ask_jev(consultation: Consultation, questions: Sequence[Question], page: Page, mask: Mask) -> list[Reply]:
    """More questions than the provider takes at once go in further requests."""
    capacity, replies = consultation.capacity, []
    for start in range(0, len(questions), capacity.questions):
        batch = questions[start : start + capacity.questions]
        _, readings = await consultation.ask(partial(_Draft, batch, page, mask, capacity), mask)
        replies += [_reply(question, readings[f"q{at}"]) for at, question in enumerate(batch)]
    return replies
