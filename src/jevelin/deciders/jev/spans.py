"""The stretches of a goal that could be meant for typing. Jev picks among them, and never writes."""

import re
from itertools import groupby

from jevelin.core.goals.terms import Sort, read_terms

_DICTATED = re.compile(
    r"(?i)(?:\b(?:saying|says|called|named|titled|to|for|as)\b|:) +([^\"“'‘].*?)(?=,| and | then |[.;](?:\s|$)|$)"
)
_WHOLE = (Sort.QUOTE, Sort.DATE, Sort.EMAIL, Sort.URL, Sort.NUMBER)


def spans_of(goal: str) -> list[str]:
    """Likeliest first. `goal` has placeholders for its secrets, and no span holds one."""
    terms = read_terms(goal)
    spans = [term.text for term in terms if term.sort in _WHOLE]
    unquoted = [term if term.sort is not Sort.QUOTE and term.is_content else None for term in terms]
    names = [[t for t in run if t] for named, run in groupby(unquoted, lambda t: bool(t and t.named)) if named]
    phrases = [[t for t in run if t] for matters, run in groupby(unquoted, lambda t: bool(t and t.matters)) if matters]
    spans += [goal[run[0].start : run[-1].end] for run in names]
    spans += _DICTATED.findall(goal)
    spans += [goal[run[0].start : run[-1].end] for run in phrases]
    # "Ada Byron" may be two fields, and "username ada" a label and its value.
    spans += [term.text for run in names + phrases for term in run]
    return [span for span in dict.fromkeys(spans) if span.strip() and "<secret:" not in span]
