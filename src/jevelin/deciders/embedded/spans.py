"""Binds the goal's own words to a form's fields.

The form reads the sentence: words that match a label are cues, words that match an option are choices, words that
the page already is are its subject, and what is left over is a value. So only spans of the goal are ever typed.
"""

from collections.abc import Sequence

from jevelin.core import coverage, lexicon
from jevelin.core.forms import words_of
from jevelin.core.goal import Intent, Task
from jevelin.core.page import Control
from jevelin.core.ports import Meaning
from jevelin.core.terms import Sort
from jevelin.core.words import Bag, key_set, keys, segments
from jevelin.deciders.embedded.entries import Entry, fits, option_for, telling_keys
from jevelin.deciders.embedded.given import split_name

_LINKS = frozenset(": = is to as of be should at into".split())
_PREPOSITIONS = frozenset("for in on by at to from with as into under and".split())
_WHOLE = (Sort.QUOTE, Sort.DATE, Sort.EMAIL, Sort.URL, Sort.SECRET)
_NAME_FIELDS = key_set("name title subject username headline label")
_PROSE = key_set("text content body message line sentence note paragraph")
_SHAPES = {
    Sort.EMAIL: key_set("email"),
    Sort.DATE: key_set("date day born published due when"),
    Sort.URL: key_set("url website link"),
}
_TICKING = key_set("tick check untick uncheck accept agree enable disable turn mark select complete finish subscribe")
_SIMILAR = 0.4


class SpanBinder:
    def __init__(self, task: Task, fields: Sequence[Control], subject: Bag, entered: Bag) -> None:
        """`subject` is what the page is about; `entered` is what earlier pages of the same form already took."""
        self.task, self.subject = task, subject
        self.terms = [term for term in task.terms if not term.inherited]
        self.free = list(fields)
        self.entries: list[Entry] = []
        self.unvalued: list[Control] = []
        """Fields that the goal names without saying what goes in them."""
        self.used = {at for at, term in enumerate(self.terms) if term.is_content and term.within(entered)}
        self.edits = task.intent is Intent.CHANGE and task.verb in lexicon.EDIT - lexicon.CREATE
        self.cues = self._find_cues(fields)
        self._cue_terms = {at for span in self.cues.values() for at in span}

    def bind_named(self) -> None:
        """Binds what the goal ties to a field in so many words."""
        self._bind_options()
        self._bind_boxes()
        for field in [field for field in self.free if field.ref in self.cues and not field.is_toggle]:
            cue = self.cues[field.ref]
            span = self._value_at(cue, field)
            if span and self._take(field, span):
                self.used.update(cue)
            elif not self.terms[cue[0]].within(self.subject):
                self.unvalued.append(field)

    def adopt(self, entries: Sequence[Entry]) -> None:
        """Takes in entries that were bound another way."""
        self.entries += entries
        self.free = [field for field in self.free if all(entry.field is not field for entry in entries)]

    def _word(self, at: int) -> str:
        return self.terms[at].lower if 0 <= at < len(self.terms) else "."

    def _before(self, at: int) -> int:
        """The nearest earlier term that is not an article."""
        at -= 1
        while self._word(at) in lexicon.DETERMINERS and not self.terms[at].named:
            at -= 1
        return at

    def _find_cues(self, fields: Sequence[Control]) -> dict[str, range]:
        found: list[tuple[float, Control, range]] = []
        for field in fields:
            labels = [field.section] if field.role == "radio" else [field.name, *segments(field.hint)[:3]]
            for rank, label in enumerate(labels):
                wanted = frozenset(telling_keys(label))
                bag = Bag([label])
                for start in range(len(self.terms)) if wanted and len(wanted) < 8 else []:
                    end = start
                    while (
                        end < len(self.terms)
                        and self._may_cue(end, start)
                        and (self.terms[end].within(bag) or (end > start and bag.has(self.terms[end].keys)))
                    ):
                        end += 1
                    while end > start and self.terms[end - 1].sort is Sort.GLUE:
                        end -= 1
                    matched = [t for t in self.terms[start:end] if t.sort is not Sort.GLUE]
                    share = sum(len(t.keys) for t in matched) / len(wanted)
                    in_a_name = any(t.named for t in matched) and (share < 1 or self._continues_name(start, end))
                    if (
                        matched
                        and not in_a_name
                        and (share >= 0.5 or matched[-1].key == telling_keys(label)[-1])
                        and (rank == 0 or share >= 1)
                    ):
                        exact = all(bag.has(t.keys) for t in matched)
                        found.append(
                            (
                                min(share, 1) + 0.1 * len(matched) + 0.05 * exact - 0.3 * bool(rank),
                                field,
                                range(start, end),
                            )
                        )
        cues: dict[str, range] = {}
        for _, field, span in sorted(found, key=lambda entry: -entry[0]):
            shared = field.role == "radio" or bool(words_of(field) & key_set("confirm confirmation again repeat"))
            if (
                field.ref not in cues
                and not field.role == "checkbox"
                and (shared or not any(set(span) & set(other) for other in cues.values()))
            ):
                cues[field.ref] = span
        return cues

    def _may_cue(self, at: int, start: int) -> bool:
        term = self.terms[at]
        as_verb = (
            term.verb
            and at > 0
            and self._word(at + 1) not in lexicon.DETERMINERS
            and term.key not in lexicon.CREATE | lexicon.EDIT | lexicon.FILL - {"typ"}
        )
        return (
            term.sort is Sort.WORD and (not term.verb or as_verb) and term.key not in lexicon.INTRODUCERS - {"titl"}
        ) or (term.sort is Sort.GLUE and at > start)

    def _continues_name(self, start: int, end: int) -> bool:
        neighbours = self.terms[max(start - 1, 0) : start] + self.terms[end : end + 1]
        return any(t.named and t.sort in (Sort.WORD, Sort.GLUE) for t in neighbours) and not self.terms[end - 1].owns

    def _is_new_value(self, start: int, field: Control) -> bool:
        """In an edit, words that pick out the record must not be taken for its new value."""
        before = self._before(start)
        cue = self.cues.get(field.ref)
        chosen = before >= 0 and self.terms[before].verb and self.terms[before].key in lexicon.FILL
        return (
            not self.edits
            or chosen
            or self._word(before) in ("to", "as", "into", ":", "=")
            or bool(cue and before in cue and start > 2)
        )

    def _occurrences(self, text: str) -> list[range]:
        wanted, found = telling_keys(text) or keys(text), []
        for start, first in enumerate(self.terms):
            if (first.keys[:1] != wanted[:1] and first.sort is not Sort.QUOTE) or (first.verb and len(wanted) == 1):
                continue
            got: tuple[str, ...] = ()
            end = start
            while end < len(self.terms) and len(got) < len(wanted):
                got += telling_keys(self.terms[end].text) if telling_keys(text) else self.terms[end].keys
                end += 1
            span = range(start, end)
            if wanted and got == wanted and not self.used.intersection(span):
                article = start > 0 and self.terms[start - 1].named and self.terms[start - 1].sort is Sort.GLUE
                if not (first.named and first.sort is Sort.WORD and self._continues_name(start - article, end)):
                    found.append(span)
        return found

    def _bind_options(self) -> None:
        found: list[tuple[float, Control, str, range]] = []
        for field in self.free:
            cue = self.cues.get(field.ref)
            for option in (field.name,) if field.role == "radio" else field.options:
                for span in self._occurrences(option):
                    before = self._before(span[0])
                    near_cue = bool(cue and (span[0] - cue[-1] in (1, 2, 3) or cue[0] - span[-1] in (1, 2, 3)))
                    for_another = not near_cue and (
                        before in self._cue_terms or self.terms[before].key in lexicon.INTRODUCERS
                    )
                    plain_word = (
                        not telling_keys(option)
                        or self.terms[span[0]].sort is Sort.NUMBER
                        or key_set(option) <= lexicon.FILLER
                    )
                    stays = option == field.value or bool(field.checked)
                    if (
                        for_another
                        or (plain_word and not near_cue)
                        or not (stays or self._is_new_value(span[0], field))
                    ):
                        continue
                    if (
                        not near_cue
                        and not stays
                        and (
                            set(span) <= self._cue_terms
                            or (
                                all(self.terms[at].within(self.subject) for at in span)
                                and not self.terms[span[0]].named
                                and not self.edits
                            )
                        )
                    ):
                        continue
                    found.append(
                        (
                            len(span)
                            + near_cue
                            + 2 * (self._word(before) == "to")
                            - 3 * (self._word(before) == "from" and self.edits),
                            field,
                            option,
                            span,
                        )
                    )
        for _, field, option, span in sorted(found, key=lambda entry: -entry[0]):
            if field in self.free and not self.used.intersection(span):
                self.entries.append(Entry(field, "" if field.is_toggle else option))
                self.used.update(span, self.cues.get(field.ref, ()))
                if field.kind != "select-multiple":
                    self.free = [
                        f for f in self.free if f is not field and not (field.group and f.group == field.group)
                    ]

    def _bind_boxes(self) -> None:
        ticks = any(term.verb and term.key in _TICKING for term in self.terms)
        found: list[tuple[float, Control, list[int]]] = []
        for box in (field for field in self.free if field.is_toggle and field.role != "radio"):
            by_row = (
                bool(box.row)
                and ticks
                and not any(
                    t.matters and t.within(Bag([box.name])) and not t.within(Bag([box.row])) for t in self.terms
                )
            )
            label = segments(box.row)[0] if by_row else box.name
            bag, size = Bag([label]), len(set(telling_keys(label)) - lexicon.FILLER) or 1
            matched = [
                at
                for at, term in enumerate(self.terms)
                if at not in self.used
                and (term.matters or term.verb)
                and (term.within(bag) or (not term.named and coverage.shares_root(term, label)))
                if by_row or not term.within(self.subject) or ticks or (size == 1 and not term.named)
            ]
            words = sum(len(self.terms[at].keys) for at in matched)
            only_verb = all(self.terms[at].verb for at in matched)
            if (
                matched
                and (words / size >= 0.5 or (ticks and not only_verb))
                and not (only_verb and size > 1 and self.terms[matched[0]].key in lexicon.EDIT | lexicon.CREATE)
            ):
                if by_row or not key_set(label) & lexicon.DELETE or self.task.verbs & lexicon.DELETE:
                    found.append((words + words / size, box, matched))
        for _, box, matched in sorted(found, key=lambda entry: -entry[0]):
            own = [at for at in matched if at not in self.used and not (self.terms[at].verb and len(matched) > 1)]
            if own and (len(own) * 2 >= len(matched) or len(matched) == 1):
                term = self.terms[own[-1]]
                off = (
                    term.off
                    or coverage.is_negative(term, box.name)
                    or (self.task.verb in lexicon.DELETE and not key_set(box.name) & lexicon.DELETE)
                )
                off = off or any(self._word(own[-1] + step) in ("no", "off") for step in (1, 2))
                self.entries.append(Entry(box, on=not off))
                self.used.update(matched)
                self.free.remove(box)

    def _extent(self, start: int, prose: bool) -> range | None:
        """The value that begins at `start`."""
        if start >= len(self.terms) or start in self.used or self.terms[start].sort is Sort.MARK:
            return None
        if self.terms[start].sort in _WHOLE:
            return range(start, start + 1)
        end = start
        while end < len(self.terms) and end not in self.used:
            term, following = self.terms[end], end + 1
            while (
                self._word(following) in lexicon.DETERMINERS | {"and", "with", "then"}
                and not self.terms[following].named
            ):
                following += 1
            next_term = self.terms[following] if following < len(self.terms) else None
            turns = next_term is None or next_term.verb or following in self.used or following in self._cue_terms
            if (
                term.verb
                or (term.sort in _WHOLE and not prose)
                or (end in self._cue_terms and not prose and not term.named)
            ):
                break
            if term.sort is Sort.MARK and term.lower != "&" and (turns or not prose or term.lower in ".;\n"):
                break
            if term.lower in _PREPOSITIONS and not term.named and end > start:
                to_the_page = next_term is not None and (
                    next_term.within(self.subject) or next_term.key in lexicon.FILLER
                )
                inside_name = term.lower in ("and", "in", "on", "to") and bool(
                    next_term and next_term.named and next_term.sort is Sort.WORD and self.terms[end - 1].named
                )
                if (
                    turns
                    or to_the_page
                    or not (prose or inside_name or (not self.terms[end - 1].named and term.lower not in ("with", "by")))
                ):
                    break
            elif (
                end > start
                and self.terms[end - 1].named
                and not term.named
                and not prose
                and term.sort is Sort.WORD
                and not (next_term and next_term.named and next_term.sort is Sort.WORD)
                and self.terms[end - 1].sort is not Sort.NUMBER
            ):
                break
            end += 1
        while end > start and (
            self.terms[end - 1].sort is Sort.MARK
            or (
                self._word(end - 1) in lexicon.GLUE
                and not self.terms[end - 1].named
                and (not prose or self._word(end - 1) in ("and", "then"))
            )
        ):
            end -= 1
        return range(start, end) if end > start else None

    def _value_at(self, cue: range, field: Control) -> range | None:
        prose, before, after = field.kind == "multiline", self._before(cue[0]), cue[-1] + 1
        if (
            self._word(before) in ("as", "for", "in", "into")
            and before > 0
            and (self._word(before) == "as" or self.terms[before - 1].sort in (*_WHOLE, Sort.NUMBER))
        ):
            start = before - 1
            while (
                start > 0
                and self.terms[start].sort not in _WHOLE
                and start - 1 not in self.used
                and (self.terms[start - 1].matters and self.terms[start - 1].named == self.terms[start].named)
            ):
                start -= 1
            if (
                self.terms[start].is_content
                and start not in self.used
                and not (self.edits and self.terms[start].within(self.subject))
            ):
                return range(start, before)
        if (
            cue[0]
            and self.terms[cue[0] - 1].sort is Sort.NUMBER
            and cue[0] - 1 not in self.used
            and cue[0] - 2 not in self._cue_terms
            and self._word(after) not in _LINKS
        ):
            if not (after < len(self.terms) and self.terms[after].sort is Sort.NUMBER):
                return range(cue[0] - 1, cue[0])
        if self.edits or self._word(after) in ("of", "for", "from"):
            ahead = next(
                (
                    at
                    for at in range(after, len(self.terms))
                    if self._word(at) == "to" or self.terms[at].verb or self._word(at) in ",;."
                ),
                None,
            )
            if (
                ahead is not None
                and self._word(ahead) == "to"
                and not any(
                    at in self._cue_terms and not self.terms[at].within(self.subject) for at in range(after, ahead)
                )
            ):
                return self._extent(ahead + 1, prose)
            if self.edits and self._word(after) in ("of", "for", "on"):
                return None
        while (
            after < len(self.terms)
            and (
                self._word(after) in _LINKS
                or self.terms[after].key in lexicon.INTRODUCERS | lexicon.QUOTERS | key_set("field set number address")
            )
            and not self.terms[after].named
        ):
            after += 1
        if (
            self._word(after) in lexicon.GLUE
            and not (after < len(self.terms) and self.terms[after].named)
            and not (prose and after > cue[-1] + 1)
        ):
            return None
        span = self._extent(after, prose)
        about_the_page = span and after == cue[-1] + 1 and all(self.terms[at].within(self.subject) for at in span)
        return (
            None
            if about_the_page
            or (span and not any(self.terms[at].matters or self.terms[at].sort is Sort.SECRET for at in span))
            else span
        )

    def _take(self, field: Control, span: range) -> bool:
        terms = [self.terms[at] for at in span]
        if field.kind == "number" and terms[0].sort is Sort.NUMBER:
            terms = terms[:1]
        text = self.task.spell(terms)
        if (terms[0].sort is Sort.SECRET) != field.secret:
            return False
        if field.secret:
            name = text.removeprefix("<secret:").removesuffix(">")
            twins = [
                f
                for f in self.free
                if f.secret and (f is field or words_of(f) & key_set("confirm confirmation again repeat"))
            ]
            self.entries += [Entry(twin, value=name) for twin in twins]
            self.free = [f for f in self.free if f not in twins or f is field]
        elif field.role == "select":
            if not (option := option_for(text, field.options)):
                return False
            self.entries.append(Entry(field, option))
        elif not fits(field, text) or field not in self.free:
            return False
        else:
            self.entries.append(Entry(field, text))
        self.used.update(span)
        self.free.remove(field)
        return True

    def _leftovers(self) -> list[range]:
        spans: list[range] = []
        at = 0
        while at < len(self.terms):
            term, before = self.terms[at], self._before(at)
            lead = self.terms[before] if before >= 0 else term
            introduced = (
                lead.key in lexicon.INTRODUCERS | lexicon.QUOTERS
                or lead.lower == ":"
                or (self.edits and lead.lower in ("to", "with"))
            )
            opens = (
                term.matters
                or term.sort is Sort.SECRET
                or (term.sort is Sort.GLUE and (term.named or lead.key in lexicon.QUOTERS))
            )
            is_value = introduced or term.sort is Sort.SECRET or (term.sort is Sort.QUOTE and not self._is_subject(at))
            if not is_value and not self.edits and not term.within(self.subject) and at not in self._cue_terms:
                # "Add an invoice" names a kind of thing; "add the group editors" names one.
                follows_kind = at > 0 and self.terms[at - 1].is_content and self.terms[at - 1].within(self.subject)
                alone = (
                    len([f for f in self.free if f.takes_text]) == 1
                    and at > 0
                    and self.terms[at - 1].verb
                    and self.task.verb in lexicon.CREATE | lexicon.FILL
                )
                is_value = term.named or follows_kind or alone or (at == 1 and self.task.says("as"))
            prose = lead.key in lexicon.QUOTERS | _PROSE or (
                lead.lower == ":"
                and any(f.kind == "multiline" for f in self.free)
                and self.terms[before - 1].key in _PROSE
            )
            span = self._extent(at, prose) if opens and is_value and at not in self.used else None
            spans += [span] if span else []
            at = span.stop if span else at + 1
        return spans

    def _is_subject(self, at: int) -> bool:
        return self.terms[at].within(self.subject) or (self.edits and self._word(at + 1) in ("to", "with", "as"))

    async def bind_leftovers(self, meaning: Meaning) -> None:
        """Finds fields for the values that come with no label of the form's."""
        for span in self._leftovers():
            if any(self.terms[at].text == entry.text for at in span for entry in self.entries):
                continue
            if self._edit_in_place(span):
                continue
            if len(span) > 1 and not any(key_set(f.name) == {"nam"} or "titl" in key_set(f.name) for f in self.free):
                if not self.edits and (
                    parts := split_name(
                        self.task.spell([self.terms[at] for at in span]), [f for f in self.free if not f.filled]
                    )
                ):
                    self.adopt(parts)
                    continue
            if field := await self._field_for(span, meaning):
                self._take(field, span)

    def _edit_in_place(self, span: range) -> bool:
        """ "Change A to B" and "replace A with B", where a field holds A."""
        before = self._before(span[0])
        if not self.edits or self._word(before) not in ("to", "with"):
            return False
        new = self.task.spell([self.terms[at] for at in span])
        for old in (t for t in reversed(self.terms[:before]) if t.named and t.is_content):
            for field in self.free:
                whole = field.value == old.text and old.sort is not Sort.WORD and self.task.says("from", "replace")
                if (
                    field.takes_text
                    and (whole or (field.kind == "multiline" and not old.within(self.subject)))
                    and field.value.count(old.text) == 1
                ):
                    start = field.value.index(old.text)
                    self.entries.append(Entry(field, new, over=None if whole else (start, start + len(old.text))))
                    self.free.remove(field)
                    return True
        return False

    async def _field_for(self, span: range, meaning: Meaning) -> Control | None:
        first, before = self.terms[span[0]], self._before(span[0])
        text = self.task.spell([self.terms[at] for at in span])
        lead = self.terms[before] if before >= 0 else first
        if first.sort is Sort.SECRET:
            return next(
                (f for f in self.free if f.secret and bool(words_of(f) & key_set("old current")) == ("old" in text)),
                None,
            )
        if (
            first.within(self.subject)
            and lead.key in lexicon.INTRODUCERS
            and not any(words_of(f) & _NAME_FIELDS for f in self.free)
        ):
            return None
        lists = [f for f in self.free if f.options and option_for(text, f.options) and self._is_new_value(span[0], f)]
        if len(lists) == 1 and lead.lower in _PREPOSITIONS:
            return lists[0]
        typed = [f for f in self.free if (f.takes_text or f.role == "combobox") and not f.secret and fits(f, text)]
        writable = [
            f for f in typed if not f.filled or self.edits or f.kind == "multiline" or f.value.strip("0.") == ""
        ]
        shaped = [f for f in writable if f.kind == first.sort or words_of(f) & _SHAPES.get(first.sort, frozenset())]
        hints = [
            t
            for t in self.terms[max(before - 3, 0) : span[0]] + self.terms[span.stop : span.stop + 1]
            if t.matters and not t.named and not t.within(self.subject) and self.terms.index(t) not in self.used
        ]
        if len(shaped) == 1 and not (self.edits and first.sort is Sort.NUMBER):
            return shaped[0]
        long = [f for f in writable if f.kind == "multiline"]
        named = [f for f in writable if words_of(f) & _NAME_FIELDS and f.kind != "multiline"]
        if (lead.key in lexicon.INTRODUCERS or (self.task.verb == "renam" and lead.lower == "to")) and named:
            return named[0]
        if long and (
            lead.key in lexicon.QUOTERS | _PROSE or any(t.key in _PROSE for t in self.terms[: before + 1][-5:])
        ):
            return long[0]
        if hints and (shaped or writable) and not (before == 1 and not self.edits):
            choices = shaped or writable
            similarities = await meaning.similarities(" ".join(t.text for t in hints), [f.label for f in choices])
            if (best := max(similarities)) >= _SIMILAR:
                return choices[similarities.index(best)]
        if (
            (self.edits
            and not (long and first.sort is Sort.QUOTE and self.task.says("add", "append")))
            or first.sort not in (Sort.WORD, Sort.QUOTE, Sort.GLUE)
            or lead.lower in ("by", "in", "for", "on", "to", "from")
        ):
            return None
        if long and (len(writable) == 1 or long[0].filled or not named) and first.sort is Sort.QUOTE:
            return long[0]
        plain = [f for f in writable if f.kind in ("text", "search") and not f.filled]
        return next(
            iter([f for f in named if f.required] or [f for f in plain if f.required] or named or plain[:1] or long),
            None,
        )
