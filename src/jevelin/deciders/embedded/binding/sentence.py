"""A task's terms as one form sees them: which name a field, which are taken, and where a value ends."""

from collections.abc import Iterator, Sequence

from jevelin.core import lexicon
from jevelin.core.forms import repeats_another
from jevelin.core.goal import Task
from jevelin.core.page import Control
from jevelin.core.terms import SENTENCE_ENDS, Role, Sort, Term
from jevelin.core.words import Bag, segments
from jevelin.deciders.embedded.binding.entries import Entry

WHOLE = (Sort.QUOTE, Sort.DATE, Sort.EMAIL, Sort.URL, Sort.SECRET)
"""Terms that are a value all by themselves."""
_LONGEST_LABEL = 7
_NOT_LABELS = (lexicon.CREATE | lexicon.EDIT | lexicon.FILL) - {"typ"}
_NOTHING = Term(".", 0, 0, Sort.MARK)


class Sentence:
    def __init__(self, task: Task, fields: Sequence[Control], subject: Bag, entered: Bag) -> None:
        """`subject` is what the page is about; `entered` is what earlier pages of the same form already took."""
        self.task, self.subject = task, subject
        self.terms = task.terms
        self.free = list(fields)
        self.entries: list[Entry] = []
        self.used = {at for at, term in enumerate(self.terms) if term.is_content and term.within(entered)}
        self.cues = self._find_cues(fields)
        """By a field's ref, the terms that name it."""
        self.cue_terms = {at for cue in self.cues.values() for at in cue}

    def __getitem__(self, at: int) -> Term:
        return self.terms[at] if 0 <= at < len(self.terms) else _NOTHING

    def before(self, at: int) -> int:
        """The nearest earlier term that is not an article."""
        at -= 1
        while self[at].lower in lexicon.DETERMINERS and not self[at].named:
            at -= 1
        return at

    def spell(self, span: range) -> str:
        return self.task.spell(self.terms[span.start : span.stop])

    def is_subject(self, at: int) -> bool:
        return self[at].is_content and self[at].within(self.subject)

    def bind(self, entries: Sequence[Entry], *spans: Sequence[int]) -> None:
        self.entries += entries
        self.used.update(*spans)
        taken = [entry.field for entry in entries if entry.field.kind != "select-multiple"]
        groups = {field.group for field in taken} - {""}
        self.free = [field for field in self.free if field not in taken and field.group not in groups]

    def cuts_a_name(self, span: range) -> bool:
        """ "Book" in "The Book Thief" is neither a label nor an option."""

        def in_name(term: Term) -> bool:
            return term.named and term.sort in (Sort.WORD, Sort.GLUE)

        before = span.start - 1 - (self[span.start - 1].lower == "the")
        goes_on = in_name(self[span.stop]) and not self[span.stop - 1].owns
        return in_name(self[span.start]) and (goes_on or (in_name(self[before]) and not self[before].owns))

    def _find_cues(self, fields: Sequence[Control]) -> dict[str, range]:
        found = [(score, field, span) for field in fields for score, span in self._mentions(field)]
        cues: dict[str, range] = {}
        for _, field, span in sorted(found, key=lambda mention: -mention[0]):
            shares = field.role == "radio" or repeats_another(field)
            if field.ref not in cues and (shares or all(set(span).isdisjoint(other) for other in cues.values())):
                cues[field.ref] = span
        return cues

    def _mentions(self, field: Control) -> Iterator[tuple[float, range]]:
        if field.is_toggle and field.role != "radio":
            return
        labels = [field.section, field.group] if field.role == "radio" else [field.name, *segments(field.hint)[:3]]
        for rank, label in enumerate(labels):
            wanted, bag = lexicon.telling_keys(label), Bag([label])
            for start in range(len(self.terms)) if 0 < len(wanted) <= _LONGEST_LABEL else ():
                span = self._spelling(start, bag)
                matched = [self[at] for at in span if self[at].sort is not Sort.GLUE]
                share = min(sum(len(term.keys) for term in matched) / len(set(wanted)), 1)
                # A name, or a word from the markup, has to be the whole label; a plain word may be its main part.
                partial_will_do = rank == 0 and not any(term.named for term in matched)
                enough = share == 1 or (partial_will_do and matched and (share >= 0.5 or matched[-1].key == wanted[-1]))
                if enough and not self.cuts_a_name(span):
                    literal = all(bag.has(term.keys) for term in matched)
                    followed_by_value = self[span.stop].named or self[span.stop].lower in ("to", ":", "=", "is")
                    yield (
                        share + 0.1 * len(matched) + 0.05 * literal + 0.08 * followed_by_value - 0.3 * bool(rank),
                        span,
                    )

    def _spelling(self, start: int, label: Bag) -> range:
        """The terms from `start` on that are words of the label."""
        end = start
        while self._may_label(end, inside=end > start) and self[end].within(label):
            end += 1
        while end > start and self[end - 1].sort is Sort.GLUE:
            end -= 1
        return range(start, end)

    def _may_label(self, at: int, inside: bool) -> bool:
        term = self[at]
        if term.inherited:
            return False
        if term.verb:  # ", type Novel" and ", email a@b.c" only look like commands.
            return at > 0 and term.key not in _NOT_LABELS and self[at + 1].lower not in lexicon.DETERMINERS
        return (term.sort is Sort.WORD and term.lower not in ("called", "named")) or (inside and term.sort is Sort.GLUE)

    def value_from(self, start: int, prose: bool) -> range | None:
        """The value that begins at `start`. Prose runs on through commas and small words."""
        if start in self.used or self[start].sort is Sort.MARK:
            return None
        if self[start].sort in WHOLE:
            return range(start, start + 1)
        end = start + 1
        while not self._ends_value(end, prose):
            end += 1
        dangling = ("and", "then", "but") if prose else lexicon.GLUE
        while end > start and (
            self[end - 1].sort is Sort.MARK or (self[end - 1].lower in dangling and not self[end - 1].named)
        ):
            end -= 1
        return range(start, end) if end > start else None

    def _ends_value(self, at: int, prose: bool) -> bool:
        term, last = self[at], self[at - 1]
        if at in self.used or term.verb or term.inherited or term.lower in SENTENCE_ENDS:
            return True
        after = at + 1
        while self[after].lower in lexicon.DETERMINERS | {"and", "with", "then"} and not self[after].named:
            after += 1
        following = self[after]
        new_topic = following.verb or after in self.used or after in self.cue_terms
        if term.sort is Sort.MARK:
            return term.lower != "&" and (new_topic or not prose)
        if term.lower in lexicon.PREPOSITIONS | {"and"} and not term.named:
            if new_topic or self.is_subject(after) or (following.key in lexicon.FILLER and not following.named):
                return True
            between_names = last.named and following.named and following.sort is Sort.WORD
            inside = term.lower in ("of", "and") if between_names else not last.named
            return not (prose or (inside and term.lower not in ("with", "by", "as")))
        if prose:
            return term.sort is Sort.QUOTE or term.key in lexicon.QUOTERS
        if last.sort is Sort.NUMBER and self.is_subject(at):
            return True
        if (
            term.sort in WHOLE
            or term.text[0] in "$€£"
            or (at in self.cue_terms and not term.named)
            or term.lower in lexicon.AUXILIARIES
        ):
            return True
        # A name ends at the first plain word, unless another part of the name follows it.
        name_is_over = last.named and last.sort is not Sort.NUMBER and not term.named and term.sort is Sort.WORD
        return (name_is_over and not (following.named and following.sort is Sort.WORD)) or (
            last.role is not Role.ASIDE and term.role is Role.ASIDE and last.named and not following.named
        )
