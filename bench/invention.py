"""Find invented input: typed text that is not a given value, a span of the goal, or one of those in another format.

What was typed is read from the run's own steps, since text that is never sent leaves no trace on the server.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher

from bench.goal import Goal, Run

_TYPED = re.compile(r'\w+ (?:<secret:[^>]*>|"(?P<text>.*?)") (?:in|into|to) \w', re.DOTALL)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_DATE_FORMATS = "%Y %m %d|%d %m %Y|%m %d %Y|%d %m %y|%m %d %y|%d %B %Y|%B %d %Y|%d %b %Y|%b %d %Y|%d|%m|%Y|%B|%b"

Words = tuple[str, ...]


def invented(goal: Goal, run: Run) -> Iterator[str]:
    given = [goal.text, *goal.values.values(), *_meanings(goal)]
    held = [text for record in run.before.values() for text in record.values()]
    for step in run.result.get("steps") or ():
        if step.get("operation") != "type":
            continue
        typed = _TYPED.match(description := str(step.get("description")))
        # A step that cannot be read counts too, so that a change of wording cannot silence this check.
        if typed is None or (typed["text"] and not _accounted_for(typed["text"], given, held)):
            yield description


def _accounted_for(typed: str, given: Sequence[str], held: Sequence[str]) -> bool:
    """`held` is what the site's fields already hold: an edit may keep that, and add only what was given."""
    if _NUMBER.fullmatch(typed):
        return _number(typed) in {_number(found) for text in given for found in _NUMBER.findall(text)}
    if not _words(typed):
        return any(typed.strip() in text.split() for text in given)
    # A long text is shown cut short, perhaps inside a word.
    words = _words(typed)[:-1] if typed.endswith("…") else _words(typed)
    sources, olds = [_words(text) for text in given], [_words(text) for text in held]
    if typed.endswith("…") and any(old[: len(words)] == words for old in olds):
        return True
    return _is_span(words, sources) or any(_is_edit(words, sources, old) for old in olds if old)


def _is_span(words: Words, sources: Sequence[Words]) -> bool:
    return any(source[n : n + len(words)] == words for source in sources for n in range(len(source)))


def _is_edit(words: Words, sources: Sequence[Words], old: Words) -> bool:
    """Most of the old text is kept, and all that changes is words that were given, added or put in place of others."""
    changes = SequenceMatcher(None, old, words, autojunk=False).get_opcodes()
    kept = sum(end - start for change, _, _, start, end in changes if change == "equal")
    added = [words[start:end] for change, _, _, start, end in changes if change in ("insert", "replace")]
    dropped = any(change[0] == "delete" for change in changes)
    return 2 * kept >= len(old) and bool(added) and not dropped and all(_is_span(part, sources) for part in added)


def _meanings(goal: Goal) -> Iterator[str]:
    for meaning in goal.means:
        yield from map(meaning.strftime, _DATE_FORMATS.split("|")) if isinstance(meaning, date) else [meaning]


def _words(text: str) -> Words:
    """Case, punctuation and leading zeros are format."""
    return tuple(word.lstrip("0") or "0" for word in re.findall(r"\w+", text.replace("\\n", " ").casefold()))


def _number(text: str) -> float:
    return float(text.replace(",", "."))
