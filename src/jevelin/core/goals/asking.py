"""Typed questions about a page, and their replies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from jevelin.core.errors import UsageError

MOST_OPTIONS = 254
MOST_LEVELS = 10


@dataclass(frozen=True)
class YesNo:
    text: str

    def __post_init__(self) -> None:
        _check_text(self.text)


@dataclass(frozen=True)
class Choice:
    text: str
    options: Sequence[str]

    def __post_init__(self) -> None:
        _check_text(self.text)
        _check_list(self.options, "A choice", "options", MOST_OPTIONS)


@dataclass(frozen=True)
class Score:
    text: str
    levels: Sequence[str]
    """From low to high. The answer counts them from 0."""

    def __post_init__(self) -> None:
        _check_text(self.text)
        _check_list(self.levels, "A score", "levels", MOST_LEVELS)


Question = YesNo | Choice | Score


@dataclass(slots=True)
class Reply:
    answer: bool | str | float | None
    """Yes or no, the option, or the expected level. None where the page does not say."""
    confidence: float = 0.0
    probabilities: Mapping[str, float] = field(default_factory=dict)
    evidence: str = ""
    """The line that the embedded decider went by."""
    decider: str = "embedded"


def _check_text(text: object) -> None:
    if not isinstance(text, str) or not text.strip():
        raise UsageError("A question is empty.", 'Put it in words, as in "Is the item in stock?".')


def _check_list(items: object, whose: str, what: str, most: int) -> None:
    texts = list(items) if isinstance(items, list | tuple) else []
    worded = all(isinstance(text, str) and text.strip() for text in texts)
    if not (worded and 2 <= len(set(texts)) == len(texts) <= most):
        raise UsageError(f"{whose} needs 2 to {most} different {what}, each in words.", f"Correct its {what}.")
