"""Tasks that need a whole list looked over first: a count, "the cheapest", "the second", "all except Ada".

A survey gathers the list's records, page by page. Then it either answers, or names the records that are meant, and the
task becomes an ordinary one for each of them.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from jevelin.core.goals.goal import Act, Goal, Intent, Phrase, Task, phrases_in
from jevelin.core.goals.ordering import direction, order_of
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, plain, segments
from jevelin.core.pages.page import Page
from jevelin.core.pages.place import RESULTS, address_words, page_labels, site_words
from jevelin.core.pages.records import Listing, Record, listings_of, next_page, stated_counts, stated_total

_MOST_AT_ONCE = 25
_FACTS = key_set("result value link reference content text")
_WHICH = (Role.KIND, Role.NAME, Role.TRAIT)


def _comparing(task: Task) -> list[Term]:
    return [term for term in task.terms if term.role is Role.PICK and term.lower not in lexicon.ALL]


def takes_all(task: Task) -> bool:
    return any(term.role is Role.PICK and term.lower in lexicon.ALL for term in task.terms)


def _conditions(task: Task) -> list[tuple[Phrase, Phrase]]:
    """Each field that says which records are meant, with the words beside it: "priority high", "most votes"."""
    marked = [phrase for phrase in phrases_in(task.terms) if phrase[0].role not in (Role.ASIDE, Role.VERB)]
    found = []
    for at, phrase in enumerate(marked):
        before, after = marked[at - 1] if at else phrase, marked[min(at + 1, len(marked) - 1)]
        if phrase[0].role is not Role.FIELD or not any(term.is_content for term in phrase):
            continue
        link = task.terms[task.terms.index(phrase[-1]) + 1 : task.terms.index(after[0])]
        adjoins = task.terms.index(before[-1]) + 1 == task.terms.index(phrase[0])
        if before[0].role in (Role.PICK, Role.TRAIT) and adjoins:
            found.append((phrase, before))
        elif (
            after[0].role in (Role.TRAIT, Role.NAME, Role.PICK)
            and at
            and not any(t.lower in ("of", "for", "on") for t in link)
        ):
            found.append((phrase, after))
    return found


def _describing(task: Task) -> list[Term]:
    """The terms that say which records are meant, and not what to do with them."""
    fields = [term for phrase, _ in _conditions(task) for term in phrase]
    destination = lexicon.COLLECTIONS if task.act is Act.COLLECT else frozenset()
    return [t for t in task.needed if (t.role in _WHICH and t.key not in destination) or t in fields]


def _asks_for_names(task: Task) -> bool:
    fields = (term for term in task.terms if term.role is Role.FIELD and (term.matters or term.key in _FACTS))
    asked = [term for term in fields if term not in _describing(task)]
    return (
        task.act is Act.ASK
        and all(term.key in lexicon.TITLES for term in asked)
        and not task.says("when", "where", "how")
    )


def needs_survey(task: Task) -> bool:
    if task.act is Act.COUNT:
        # "How many seats does Pro have?" asks for a figure that the page states.
        return bool(task.phrases(Role.KIND)) and all(term in _describing(task) for term in task.having(Role.FIELD))
    if _comparing(task) and not task.narrows and task.act is not Act.SEARCH:
        return True
    if _asks_for_names(task):
        return takes_all(task) or (task.says("which") and bool(_conditions(task) or task.having(Role.TRAIT)))
    return takes_all(task) and task.intent is Intent.CHANGE


def _about_one(task: Task, name: str) -> Task:
    """The task, said of one record by its name."""
    gone = [*_describing(task), *(term for term in task.terms if term.role in (Role.PICK, Role.EXCLUDED))]
    at = task.terms.index(gone[0])
    terms = [replace(term, role=Role.ASIDE, named=False, odds={}) if term in gone else term for term in task.terms]
    terms.insert(at, Term(name, gone[0].start, gone[0].start, Sort.QUOTE, True, Role.NAME, inherited=True, opens=True))
    return replace(task, terms=terms)


def _is_for_many(task: Task, noun: Term, text: str) -> bool:
    """ "Jobs" and "Select job to change" head a list of jobs. "Job backup" and "/job/backup" are about one."""
    plurals = Bag(word for word in plain(text) if word.endswith("s"))
    labels = (set(lexicon.telling_keys(part)) for part in segments(text) if noun.within(Bag([part])))
    is_all_it_says = any(
        all(key in task.vocabulary | lexicon.VERBS or key.isdigit() for key in label) for label in labels
    )
    is_one_of_them = text.startswith("/") and not noun.within(Bag([text.strip("/ ").rpartition("/")[2]]))
    return (noun.within(plurals) and not is_one_of_them) or (is_all_it_says and not text.startswith("/"))


def _is_a_column_of_figures(noun: Term, listing: Listing) -> bool:
    """Beside each month, "Loans" says how many. Its rows are no loans."""
    titles = (title for title in listing.titles[1:] if keys(title) == noun.keys and title.lower().endswith("s"))
    return any(all(record.facts.get(title, "0")[:1].isdigit() for record in listing.records) for title in titles)


def name_records(goal: Goal, index: int, names: Sequence[str]) -> None:
    goal.tasks[index : index + 1] = [_about_one(goal.tasks[index], name) for name in names]


@dataclass(slots=True)
class Outcome:
    names: list[str]
    evidence: str
    answer: str = ""
    address: str = ""
    """Of the page that lists the first of them."""


class Survey:
    """Serves one task."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._records: list[Record] = []
        self._addresses: dict[str, str] = {}
        self._filters: list[Term] = []
        self._next = ""
        """The label of the control that leads to the rest of the list."""
        self.goes_on = False
        """The list is the right one, and continues on the next page."""

    def see(self, page: Page, path: Sequence[str]) -> Outcome | None:
        """`path` holds the labels of the links that led here, the last one first."""
        task, continues = self._task, self.goes_on and list(path[:1]) == [self._next]
        self.goes_on = False
        if self._is_named_by_a_control(page) or not (listing := self._listing(page, path, continues)):
            return None
        if not continues and any(
            c.usable and key_set(c.name) - {"pag"} in ({"previou"}, {"previous"}, {"prev"}, {"newer"})
            for c in page.controls
            if c.href and not c.href.endswith("#")
        ):
            return None  # The list began on a page that was not seen.
        counts_all = task.act is Act.COUNT and not self._filters and not task.having(Role.EXCLUDED)
        if counts_all and len(stated := set(stated_counts(page))) == 1 and next_page(page):
            ((count, text),) = stated
            return Outcome([], text, f"{count:,} {task.spell(task.phrases(Role.KIND)[0])}")
        known = {record.text for record in self._records} if continues else set()
        fresh = [record for record in listing.records if record.text not in known]
        self._records = self._records * continues + fresh
        self._addresses |= {record.name: page.url for record in fresh}
        by_place = bool(_comparing(task)) and not direction(_comparing(task)) and not task.says("last")
        if (following := next_page(page)) and fresh and not (by_place and self._outcome()):
            self.goes_on, self._next = True, following.label
            return None
        return (
            None
            if (page.scrolls or page.truncated or stated_total(page) > len(self._records)) and not by_place
            else self._outcome()
        )

    def _is_named_by_a_control(self, page: Page) -> bool:
        """ "Mark all as read" and "Latest posts" need no survey."""
        task = self._task
        words = [term for term in task.terms if term.role is Role.PICK]
        if not words or task.having(Role.EXCLUDED) or task.intent is Intent.ASK:
            return False
        words = [term for term in words if term.lower not in lexicon.ALL] or [Term("all", 0, 0, Sort.WORD)]
        rest = task.having(*_WHICH) if task.intent is Intent.OPEN else []
        traits = task.having(Role.TRAIT) if takes_all(task) and task.intent is Intent.CHANGE else []
        if traits and any(
            key_set(c.name) & task.control_verbs and all(t.within(Bag([c.name])) for t in traits)
            for c in page.controls[:500]
            if not c.row or "|" not in c.row
        ):
            return True
        labels = (Bag([label]) for label in [*(c.name for c in page.controls[:500]), *page_labels(page)])
        acts = task.control_verbs if task.intent is Intent.CHANGE else frozenset()
        return any(all(t.within(bag) for t in words + rest) and (not acts or acts & bag.keys) for bag in labels)

    def _listing(self, page: Page, path: Sequence[str], continues: bool) -> Listing | None:
        """The one list that the task's words describe."""
        labels = page_labels(page)
        if (
            RESULTS in labels
            and not any(term.inherited for term in self._task.terms)
            and not self._task.says("result", "results", "hit")
        ):
            return None
        listings = [found for found in listings_of(page) if any(record.name for record in found.records)]
        if not listings:
            return None
        main = max(listings, key=lambda found: sum(len(r.text) for r in found.records) * (2 if found.titles else 1))
        if continues:
            return main
        about = [*labels, address_words(page.url), *path[:1]]
        for listing in sorted(listings, key=lambda found: found is not main):
            own = Bag([listing.heading, *listing.titles[:1]] + about * (listing is main))
            if (filters := self._filters_for(listing, own, Bag(about), page)) is not None:
                self._filters = filters
                return listing
        return None

    def _filters_for(self, listing: Listing, own: Bag, about: Bag, page: Page) -> list[Term] | None:
        """The terms that pick among the list's records. None if the list is of something else."""
        task, rows = self._task, Bag(record.text for record in listing.records)
        counted = (
            [term for term in task.phrases(Role.KIND)[0][-1:] if term.matters or term.key == "pag"]
            if task.act is Act.COUNT
            else []
        )
        if any(_is_a_column_of_figures(noun, listing) for noun in counted):
            return None
        if not all(any(_is_for_many(task, noun, text) for text in own.texts) for noun in counted):
            return None
        terms = [term for term in _describing(task) if term.role is not Role.FIELD]
        elsewhere = [t for t in terms if not t.within(own) and (t.role is Role.KIND or not t.within(about))]
        kinds = [term for term in elsewhere if term.role is Role.KIND]
        # "Cookery books": a list that the other words pick out need not say what its records are.
        is_a_menu = all(record.text == record.name for record in listing.records)
        cells = {keys(cell) for record in listing.records for cell in record.facts.values()}
        by_a_state = task.act is Act.ASK and any(t.role is Role.TRAIT and t.keys in cells for t in elsewhere)
        is_known = by_a_state or (
            any(t not in elsewhere for t in terms) and task.act is not Act.COUNT and not is_a_menu
        )
        nouns = [phrase[-1] for phrase in task.phrases(Role.KIND)]
        unused = [t for t in kinds if is_known and t in nouns and not (t.within(site_words(page)) or t.within(rows))]
        loose = unused + [t for t in kinds if all(t.within(Bag([record.text])) for record in listing.records)]
        filters = [term for term in elsewhere if term not in loose]
        # "The pages under News" are not the one page that is called so.
        titles = {keys(record.name) for record in listing.records}
        if task.act is Act.COUNT and any(
            p[0] in filters and task.says("under", "in", "inside") and keys(task.spell(p)) in titles
            for p in task.phrases(Role.NAME)
        ):
            return None
        anchored = (
            len(filters) < len(terms)
            or (not terms and len(listing.records) > 1)
            or (not kinds and bool(listing.titles))
        )
        # "The cheapest workshop", where several records have that word to themselves.
        parts = Counter(keys(part) for record in listing.records for part in segments(record.text))
        anchored |= bool(filters) and all(parts[term.keys] > 1 for term in filters) and self._task.act is not Act.COUNT
        return filters if anchored and all(term.within(rows) for term in filters) else None

    def _fits(self, record: Record) -> bool:
        for phrase in phrases_in(self._filters):
            field = next((f for f, words in _conditions(self._task) if phrase[0] in words), [])
            columns = [
                v for label, v in record.facts.items() if any(t.matters and t.within(Bag([label])) for t in field)
            ]
            # A state is a cell of its own, and the same word inside a title is none.
            cells = [value for value in record.facts.values() if len(value.split()) <= len(phrase) + 1]
            is_a_cell = any(
                all(t.within(Bag([v])) for t in phrase)
                for r in self._records
                for v in r.facts.values()
                if len(v.split()) <= len(phrase) + 1
            )
            where = columns or (cells if is_a_cell else [record.text])
            if not all(term.within(Bag(where)) for term in phrase):
                return False
        return True

    def _outcome(self) -> Outcome | None:
        task = self._task
        records = [record for record in self._records if self._fits(record)]
        for phrase in task.phrases(Role.EXCLUDED):
            spared = [r for r in records if all(t.within(Bag([r.text])) for t in phrase if t.is_content)]
            if not spared:
                return None
            records = [record for record in records if record not in spared]
        names = [record.name for record in records]
        if task.act is Act.COUNT:
            return (
                Outcome(
                    [],
                    f"counted {len(names)}: {', '.join(names)}",
                    f"{len(names)} {task.spell(task.phrases(Role.KIND)[0])}",
                )
                if names
                else None
            )
        if _comparing(task):
            return self._pick(records)
        distinct = all(names) and 0 < len(set(names)) == len(names) <= _MOST_AT_ONCE
        answer = ", ".join(names) if _asks_for_names(task) else ""
        return (
            Outcome(names, "; ".join(record.text for record in records), answer, self._addresses[names[0]])
            if distinct
            else None
        )

    def _pick(self, records: list[Record]) -> Outcome | None:
        task, words = self._task, _comparing(self._task)
        place = next((lexicon.ORDINALS[term.lower] for term in words if term.lower in lexicon.ORDINALS), None)
        field = next((phrase for phrase, beside in _conditions(task) if beside[0].role is Role.PICK), [])
        order = order_of(records, words, field) if records else None
        if order is None and (place is None or (direction(words) and not task.says("top")) or field):
            return None
        values = order.values if order else list(map(float, range(len(records))))
        ranked, place = sorted(range(len(records)), key=values.__getitem__), place or 0
        if not -len(ranked) <= place < len(ranked) or values.count(values[ranked[place]]) > 1:
            return None
        record = records[ranked[place]]
        figure = f" ({order.label}: {record.facts[order.label]})" if order and order.label else ""
        answer = (record.name + figure if figure or not field else record.text) if _asks_for_names(task) else ""
        if answer and key_set(record.name) <= task.vocabulary:
            return None  # The question gave that name itself.
        return Outcome([record.name], record.text, answer, self._addresses[record.name]) if record.name else None
