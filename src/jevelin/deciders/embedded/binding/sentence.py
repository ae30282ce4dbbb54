"""A task's terms as one form sees them: which name a field, which are values, and which are taken."""

from collections.abc import Iterator, Sequence

from jevelin.core.goals.goal import Intent, Task, phrases_in
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, keys, segments
from jevelin.core.pages.forms import repeats_another
from jevelin.core.pages.page import Control, Page
from jevelin.deciders.embedded.binding.entries import Entry

_LONGEST_LABEL = 7
_NOT_LABELS = (lexicon.CREATE | lexicon.EDIT | lexicon.FILL) - {"typ"}
_NOTHING = Term(".", 0, 0, Sort.MARK, role=Role.ASIDE)


class Sentence:
    def __init__(self, task: Task, fields: Sequence[Control], page: Page, subject: Bag, entered: Bag) -> None:
        """`subject` is what the page is about; `entered` is what earlier pages of the same form already took."""
        self.task, self.subject, self._page = task, subject, page
        self.terms = task.terms
        self.free = list(fields)
        self.entries: list[Entry] = []
        self.phrases: list[range] = []
        for phrase in phrases_in(self.terms):
            start = self.phrases[-1].stop if self.phrases else 0
            self.phrases.append(range(start, start + len(phrase)))
        taken = (
            p
            for p in self.phrases
            if self[p.start].is_entry and all(self[at].within(entered) for at in p if self[at].matters)
        )
        self.used = {at for phrase in taken if any(self[at].matters for at in phrase) for at in phrase}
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

    def help_for(self, field: Control) -> str:
        near = self._page.lines[field.line : field.line + 2]
        return next((line.text for line in near if not line.term and line.text != field.name), "")

    def is_subject(self, at: int) -> bool:
        return self[at].is_content and self[at].within(self.subject)

    def phrase_at(self, at: int) -> range:
        return next(phrase for phrase in self.phrases if at in phrase)

    def bind(self, entries: Sequence[Entry], *spans: Sequence[int]) -> None:
        self.entries += entries
        self.used.update(*spans)
        taken = [entry.field for entry in entries if entry.field.kind != "select-multiple"]
        groups = {field.group for field in taken} - {""}
        self.free = [field for field in self.free if field not in taken and field.group not in groups]

    def may_enter(self, span: range) -> bool:
        """Words that pick out a record must not be taken for its new value. A new record has no such words."""
        first, task = self[span.start], self.task
        if first.is_entry or first.sort is Sort.SECRET:
            return True
        if first.role not in (Role.NAME, Role.TRAIT, Role.ACCOUNT, Role.QUERY) or (first.inherited and not task.makes):
            return False
        if task.intent is not Intent.CHANGE or task.makes or task.buys:
            return True
        is_the_record = all(self.is_subject(at) for at in span if self[at].matters)
        return first.may_be(Role.VALUE, Role.CHOICE) and not is_the_record

    def values(self) -> Iterator[range]:
        """What could be entered and has not been. A label inside a phrase shows that it was two values."""
        for phrase in self.phrases:
            start = phrase.start
            for at in [*phrase, phrase.stop]:
                if at == phrase.stop or at in self.used or at in self.cue_terms:
                    span = range(start, at) if len(phrase) == at - start else self._trimmed(start, at)
                    start = at + 1
                    yield from [span] if span and self.may_enter(span) else []
        # The tagger has no need to mark a secret.
        secrets = (at for at, term in enumerate(self.terms) if term.sort is Sort.SECRET and term.role is Role.ASIDE)
        yield from (range(at, at + 1) for at in secrets if at not in self.used)

    def _trimmed(self, start: int, end: int) -> range:
        telling = [at for at in range(start, end) if self[at].sort not in (Sort.GLUE, Sort.MARK)]
        return range(telling[0], telling[-1] + 1) if telling else range(0)

    def _find_cues(self, fields: Sequence[Control]) -> dict[str, range]:
        found = [(score, field, span) for field in fields for score, span in self._mentions(field)]
        cues: dict[str, range] = {}
        for _, field, span in sorted(found, key=lambda mention: -mention[0]):
            shares = field.role == "radio" or repeats_another(field)
            if field.ref not in cues and (shares or all(set(span).isdisjoint(other) for other in cues.values())):
                cues[field.ref] = span
        # In "the description of the demo repository", the repository is no field, whatever one is called.
        first_field = min(
            (cue.start for cue in cues.values() if self[cue.start].role is Role.FIELD), default=len(self.terms)
        )
        owners = [ref for ref, cue in cues.items() if cue.start > first_field and self[cue.start].role is Role.KIND]
        return {ref: cue for ref, cue in cues.items() if not (self.task.edits and ref in owners)}

    def _mentions(self, field: Control) -> Iterator[tuple[float, range]]:
        if field.is_toggle and field.role != "radio":
            return
        in_a_row = segments(field.row)[:1] if field.role in ("select", "spinbutton") or field.kind == "number" else []
        labels = (
            [field.section, field.group]
            if field.role == "radio"
            else [field.name, *segments(field.hint)[:3], *in_a_row]
        )
        for rank, label in enumerate(labels):
            wanted, bag = lexicon.telling_keys(label.partition(" (")[0]), Bag([label])
            for start in range(len(self.terms)) if 0 < len(wanted) <= _LONGEST_LABEL else ():
                span = self._spelling(start, bag)
                if not (matched := [self[at] for at in span if self[at].sort is not Sort.GLUE or self[at].aliases]):
                    continue
                by_alias = any(alias == keys(label) for term in matched for alias in term.aliases)
                share = 1 if by_alias else min(sum(len(term.keys) for term in matched) / len(set(wanted)), 1)
                is_a_field = any(term.role in (Role.FIELD, Role.CLEARED) for term in matched)
                # A name, or a word from the markup, has to be the whole label; a field's name may be its main part.
                partial_will_do = rank == 0 and not any(term.role in (Role.NAME, Role.VALUE) for term in matched)
                is_main_part = is_a_field or share >= 0.5 or matched[-1].key == wanted[-1]
                if share == 1 or (partial_will_do and is_main_part):
                    literal = all(bag.has(term.keys) for term in matched)
                    yield (
                        share
                        + 0.1 * len(matched)
                        + 0.15 * literal
                        + 0.3 * is_a_field
                        - 0.3 * bool(rank)
                        - 0.1 * field.secret,
                        span,
                    )

    def _spelling(self, start: int, label: Bag) -> range:
        """The terms from `start` on that are words of the label."""
        end = start
        while self._may_label(end, inside=end > start) and self[end].within(label):
            end += 1
        while end > start and self[end - 1].sort is Sort.GLUE and not self[end - 1].aliases:
            end -= 1
        return range(start, end)

    def _may_label(self, at: int, inside: bool) -> bool:
        term = self[at]
        if term.inherited or term.sort not in (Sort.WORD, Sort.GLUE, Sort.QUOTE):
            return False
        if term.sort is Sort.GLUE:
            return (inside or bool(term.aliases)) and not term.is_entry
        if term.verb:  # "Assign" and "tag" name their fields; "set" and "add" do not.
            return term.key not in _NOT_LABELS - {"assign"} and term.role is Role.VERB
        if term.role in (Role.FIELD, Role.KIND, Role.CLEARED, Role.ON, Role.OFF, Role.ASIDE):
            return term.key not in lexicon.INTRODUCERS - lexicon.TITLES or bool(term.aliases)
        is_a_control = self[self.phrase_at(at).stop].lower in ("field", "box", "dropdown", "input", "list", "menu")
        # "2 adults"
        is_counted = (
            self[at - 1].text.isdecimal() and self.task.makes and term.text.islower() and term.role is not Role.VALUE
        )
        # "Set Site Title to …"
        is_set = self.task.edits and self[self.phrase_at(at).stop].lower == "to" and not self.task.having(Role.FIELD)
        return term.may_be(Role.FIELD) or is_counted or ((is_a_control or is_set) and term.role is Role.NAME)
