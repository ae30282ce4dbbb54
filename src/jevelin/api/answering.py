"""Answers typed questions about a page: Jev where there is a key, and otherwise the embedded reader."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from jevelin.api.models import Models
from jevelin.core.errors import ProviderError, UsageError
from jevelin.core.goals.asking import Question, Reply
from jevelin.core.pages.human_check import shows_human_check
from jevelin.core.pages.page import Page
from jevelin.core.runs.usage import Call, Usage
from jevelin.core.secrecy.secrets import Mask
from jevelin.deciders.embedded.encoder import Encoder
from jevelin.reading.judge import Judge


@dataclass
class Answers:
    url: str
    replies: dict[str, Reply] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)
    notices: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> Reply:
        return self.replies[name]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def check_questions(questions: Mapping[str, Question]) -> None:
    if not (isinstance(questions, Mapping) and questions and all(isinstance(q, Question) for q in questions.values())):
        raise UsageError("There is no question to ask.", "Give one or more, each a YesNo, Choice or Score, by name.")


async def answer(
    questions: Mapping[str, Question], page: Page, mask: Mask, models: Models, encoder: Encoder, only_jev: bool
) -> Answers:
    calls: list[Call] = []
    answers, replies = Answers(page.url, notices=page.notices), list[Reply]()
    if consultation := models.consultation(calls):
        from jevelin.deciders.jev.asking import ask_jev

        try:
            if shows_human_check(page):
                raise ProviderError("The page shows a human check, so it is not sent.", "Pass the check first.")
            replies = await ask_jev(consultation, list(questions.values()), page, mask)
        except ProviderError as error:
            if only_jev:
                raise
            answers.notices.append(f"{error} The embedded decider answered.")
    if not replies:
        judge = Judge(page, encoder)
        replies = [await judge.reply(question) for question in questions.values()]
    answers.replies, answers.usage = dict(zip(questions, replies, strict=True)), Usage.of(calls)
    return mask.hide(answers)
