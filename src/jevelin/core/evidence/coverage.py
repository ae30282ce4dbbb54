"""Does what was done account for every word of a task?

This is the main defence against acting on, or claiming, the wrong thing. Each word must be explained by something
entered, a control used, or what the page says it is about. That a page merely mentions the word explains nothing.
"""

from collections.abc import Sequence

from jevelin.core.evidence import mistakes
from jevelin.core.evidence.episode import Facts, episode, facts_of
from jevelin.core.goals import switches
from jevelin.core.goals.goal import Act, Intent, Phrase, Task, phrases_in
from jevelin.core.goals.names import is_shown, near_miss
from jevelin.core.goals.ordering import number_in
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, plain
from jevelin.core.pages.page import Page
from jevelin.core.pages.place import makers_of, site_words
from jevelin.core.steps.actions import AT_END, Operation
from jevelin.core.steps.trail import Step

_GENERIC = key_set("number address name date count level code setting amount time type")
_KINDS_OF_SETTING = key_set("email notification alert feature mode setting")
_KINDS_OF_MESSAGE = key_set("message enquiry inquiry question note request query")
_ON_FILE = key_set("saved usual default existing stored")
_TICKED = switches.YES | switches.NO | key_set("longer done complete finished")


class _Accounts:
    """What each role's words may be explained by."""

    def __init__(self, task: Task, facts: Facts, own: Sequence[Step], page: Page) -> None:
        self._task, self._facts, self._own, self._page = task, facts, own, page
        self._used = used = facts.entered + facts.labels
        # An earlier link may have been a wrong turn, so it cannot vouch for a name.
        self._untyped = Bag(facts.labels + facts.subject + facts.path[:1])
        self._entered, self._chosen = Bag(facts.entered), Bag(facts.chosen)
        self._worded = Bag(text for text in facts.entered if " " in text or not ("@" in text or "://" in text))
        self._anywhere = Bag(used + facts.subject + facts.path)

    def explain(self, term: Term) -> bool:
        if term in self._task.containers and is_shown(term, [*self._facts.route, *makers_of(self._page)]):
            return True
        # A checkout offers what the account has kept, without calling it so.
        if self._task.buys and term.key in _ON_FILE and not term.named:
            return True
        match term.role:
            case Role.NAME:
                return self._is_there(term) or (self._may_be_entered(term) and self._is_entered(term))
            case Role.VALUE | Role.QUERY | Role.ACCOUNT:
                at = self._task.terms.index(term)
                if term.key in lexicon.UNITS and self._task.terms[at - 1].sort is Sort.NUMBER:
                    # Any other unit than the field's own would make the figure wrong.
                    return term.within(Bag(self._used)) or term.key in lexicon.FILLER
                is_one = term.lower in ("1", "one") and self._task.act in (Act.COLLECT, Act.BUY)
                return (
                    self._is_entered(term)
                    or is_one
                    or (term.may_be(Role.NAME, Role.KIND, Role.FIELD) and self._is_there(term))
                )
            case Role.CHOICE | Role.ON | Role.OFF | Role.CLEARED:
                return self._is_set(term)
            case Role.PICK:
                return self._is_picked(term)
            case Role.EXCLUDED:
                return True
            case Role.TRAIT if self._task.narrows and term.within(Bag(self._facts.unfolded)):
                # To unfold a filter is not to set it.
                others = (text for text in self._anywhere.texts if text not in self._facts.unfolded)
                return term.within(Bag(others)) or any(step.is_entry for step in self._own)
            case Role.FIELD if self._task.edits and self._facts.entered and not self._labels_an_entry(term):
                return False
        if self._task.act is Act.SEND and term.key in _KINDS_OF_MESSAGE and self._facts.prose and not term.named:
            return True
        is_entered = term.sort is Sort.NUMBER and self._is_entered(term)
        spelled_apart = not term.named and self._anywhere.keys.issuperset(term.keys)
        return term.within(self._anywhere) or is_entered or spelled_apart or self._by_a_box(term)

    def _labels_an_entry(self, term: Term) -> bool:
        """That the page has a field of this name does not mean that the value went into it."""
        phrase = next(phrase for phrase in phrases_in(self._task.terms) if term in phrase)
        targets = [step.action.target for step in self._own if step.action.target]
        around = [text for target in targets for text in (target.section, target.row.partition(" | ")[0])]
        texts = Bag([*self._used, *around, *self._facts.path[:1]])
        if any(step.action.over not in (None, AT_END) for step in self._own):
            return True  # The text that was replaced says where.
        picks_the_record = not any(other.is_entry for other in self._task.terms if other.start > term.start)
        return picks_the_record or any(
            other.matters and (other.within(texts) or self._by_a_box(other)) for other in phrase
        )

    def _is_there(self, term: Term) -> bool:
        return is_shown(term, self._untyped.texts) if term.key.isdecimal() else term.within(self._untyped)

    def _may_be_entered(self, term: Term) -> bool:
        task = self._task
        if term.inherited or task.makes or task.buys or task.intent is not Intent.CHANGE:
            in_prose_alone = not term.within(Bag(t for t in self._facts.entered if t not in self._facts.prose))
            return not in_prose_alone or term.may_be(Role.VALUE)
        return term.may_be(Role.VALUE, Role.CHOICE, Role.ON, Role.OFF)

    def _is_entered(self, term: Term) -> bool:
        numbers = {number_in(text) for text in self._facts.entered if len(text.split()) == 1}
        number = number_in(term.text) if term.sort is Sort.NUMBER else lexicon.NUMERALS.get(term.key)
        # A name is not entered by being part of an address.
        texts = self._worded if term.sort is Sort.WORD and term.text.isalpha() else self._entered
        return term.within(texts) or number in numbers - {None}

    def _by_a_box(self, term: Term) -> bool:
        ticked = self._facts.ticked and term.key in _TICKED
        return not term.named and (ticked or any(switches.shares_root(term, label) for label in self._used))

    def _is_set(self, term: Term) -> bool:
        """What is set is the control's own word, or that of the short row or section that it stands in."""
        targets = [step.action.target for step in self._own if step.action.target]
        near = [text for target in targets for text in (target.row.partition(" | ")[0], target.section)]
        if term.role is Role.ON and all(step.is_press or step.action.operation is Operation.TYPE for step in self._own):
            # Typing switches nothing on.
            pressed = [
                text
                for target in targets
                if not target.takes_text
                for text in (target.label, target.hint, target.row, target.section)
            ]
            if not term.within(Bag(pressed)) and any(target.takes_text for target in targets):
                return self._is_entered(term)
        if term.within(Bag(self._used)) or self._is_entered(term) or self._by_a_box(term):
            return True
        if term.role is not Role.CHOICE:
            held = [target.value for target in targets if target.takes_text]
            # "The weekly digest emails" is the box "Weekly digest".
            said = frozenset(key for other in self._task.needed for key in other.keys)
            is_all_said = any(t.is_toggle and frozenset() < set(lexicon.telling_keys(t.name)) <= said for t in targets)
            is_loose = term.key in _KINDS_OF_SETTING and not term.opens and is_all_said
            return term.within(Bag(near + held)) or (
                self._is_partly_set(term) and (is_loose or term.within(self._anywhere))
            )
        loosely = self._task.makes or self._task.buys or term.may_be(Role.NAME, Role.KIND, Role.TRAIT, least=0.3)
        return loosely and self._is_there(term)

    def _is_partly_set(self, term: Term) -> bool:
        """ "Email notifications" may be the box "Email" on the page "Notifications"."""
        phrase = next(phrase for phrase in phrases_in(self._task.terms) if term in phrase)
        is_a_switch = any(key_set(step.label) & (lexicon.SWITCH_ON | lexicon.SWITCH_OFF) for step in self._own)
        return is_a_switch or any(other.matters and other.within(Bag(self._used)) for other in phrase)

    def _is_picked(self, term: Term) -> bool:
        says_all = term.lower in lexicon.ALL and "all" in Bag(self._used).keys and not self._task.having(Role.EXCLUDED)
        if self._task.act is Act.SORT or says_all or term.within(Bag(self._used)):
            return True  # A list's order is checked on the list.
        spared = self._task.having(Role.EXCLUDED)
        if term.lower in lexicon.ALL and spared and all(other.within(self._entered) for other in spared):
            return self._facts.ticked and self._task.makes
        targets = [step.action.target for step in self._own if step.action.target]
        has_twins = any(c.label == t.label and c.row != t.row for t in targets if t.row for c in self._page.controls)
        for_the_whole = not has_twins and not self._task.having(Role.EXCLUDED)
        traits = self._task.having(Role.TRAIT, Role.ON, Role.OFF)
        by_its_words = bool(traits) and all(trait.within(Bag(self._facts.labels)) for trait in traits)
        return term.lower in lexicon.ALL and for_the_whole and (by_its_words or self._task.narrows)

    def excuse(self, phrase: Phrase) -> bool:
        """The site may have its own word for a field, if the value itself shows which field it is."""
        marked = [other for other in phrases_in(self._task.terms) if other[0].role is not Role.ASIDE]
        at = marked.index(phrase)
        values = [
            v for v in marked[max(at - 1, 0) : at + 2] if v[0].role in (Role.CHOICE, Role.VALUE, Role.NAME, Role.TRAIT)
        ]
        by_option = any(
            all(term.within(self._chosen) for term in value if term.matters) and value[0].sort is not Sort.NUMBER
            for value in values
        )
        by_shape = any(v[0].sort in (Sort.EMAIL, Sort.URL) and v[0].within(self._entered) for v in values)
        titles = all(term.key in lexicon.TITLES for term in phrase if term.matters) and bool(self._facts.entered)
        # "Phone number" is the field "Phone".
        telling = [term for term in phrase if term.matters and term.key not in _GENERIC]
        telling = telling or [
            term for term in self._task.having(Role.FIELD) if term not in phrase and at and marked[at - 1][0].is_entry
        ]
        by_the_rest = bool(telling) and all(term.within(Bag(self._facts.labels)) for term in telling)
        return by_option or by_the_rest or (self._task.makes and (by_shape or titles))


def without_classifiers(missing: list[Term], task: Task, subject: Bag, literal: Bag) -> list[Term]:
    """Drops a noun that only says what kind of thing a found name is ("the task 'Buy milk'").

    One that the site uses itself is meant literally, and stays.
    """
    marked = [phrase for phrase in phrases_in(task.terms) if phrase[0].role not in (Role.ASIDE, Role.VERB)]

    def classifies(at: int) -> bool:
        beside = (phrase for phrase in marked[max(at - 1, 0) : at + 2] if phrase[0].role is Role.NAME)
        names = [name for name in beside if all(term.within(subject) for term in name if term.matters)]
        # In "Ada's orders" and "the orders of Ada", the name is not an order's.
        own = any(not _is_an_owner(name, marked[at], task) for name in names)
        nouns = [term for term in marked[at] if term.matters]
        is_meant = any(t.named for t in nouns) or _is_the_sites_word(nouns, task, subject, literal)
        return marked[at][0].role is Role.KIND and own and not is_meant and sum(noun in missing for noun in nouns) == 1

    excused = {term for at, phrase in enumerate(marked) if classifies(at) for term in phrase}
    return [term for term in missing if term not in excused]


def _is_the_sites_word(nouns: Phrase, task: Task, subject: Bag, literal: Bag) -> bool:
    """ "Atlas settings" is a place where a link says "Settings". "Repositories" and "New repository" only show that the
    site has such things, which matters where the subject is said to be of another kind that it has."""
    if not all(literal.has(term.keys) for term in nouns):
        return False
    places = [label for label in literal.texts if not key_set(label) & (lexicon.NEW | {"search"})]
    spelled = {word for label in places for word in plain(label)}
    kinds = {keys(label)[0] for label in places if len(keys(label)) == 1 and label.endswith("s")}
    return any(term.lower in spelled for term in nouns) or bool(kinds & subject.keys - task.vocabulary)


def _is_an_owner(name: Phrase, noun: Phrase, task: Task) -> bool:
    first, second = sorted([name, noun], key=lambda phrase: task.terms.index(phrase[0]))
    between = task.terms[task.terms.index(first[-1]) + 1 : task.terms.index(second[0])]
    is_created = task.makes and first is noun and bool(between)
    return (
        name[-1].owns
        or is_created
        or name[0].inherited
        or any(t.lower in lexicon.PREPOSITIONS for t in between if task.intent is Intent.OPEN or first is noun)
    )


def unexplained(task: Task, facts: Facts, own: Sequence[Step], page: Page) -> list[Term]:
    accounts, literal = _Accounts(task, facts, own, page), site_words(page)
    missing = [term for term in task.needed if not accounts.explain(term)]
    for phrase in task.phrases(Role.FIELD):
        absent = [term for term in phrase if term in missing]
        is_a_label = any(all(t.spelled_in(Bag([f.name])) for t in absent) for f in page.fields if f.usable)
        if absent and not is_a_label and accounts.excuse(phrase):
            missing = [term for term in missing if term not in absent]
    if task.selects and any(term not in missing for term in task.having(Role.TRAIT, Role.CHOICE)):
        # A list need not say what its records are.
        missing = [term for term in missing if term.role is not Role.KIND or term.named or literal.has(term.keys)]
    # "Extra large" is not the option "Large".
    half_chosen = [p for p in task.phrases(Role.KIND) if any(t.matters and t.within(Bag(facts.chosen)) for t in p[-1:])]
    subject = Bag(text for text in facts.subject + facts.route if text not in facts.entered)
    left = without_classifiers(missing, task, subject, literal)
    return [term for term in missing if term in left or any(term in phrase for phrase in half_chosen)]


def objection(task: Task, steps: Sequence[Step], earlier: Sequence[Step], page: Page) -> str:
    """Why the steps do not amount to the task, or nothing if they do."""
    facts, own = facts_of(task, steps, earlier), episode(task, steps)
    if missing := unexplained(task, facts, own, page):
        return "nothing accounts for " + ", ".join(f'"{term.text}"' for term in missing)
    if mistake := next(filter(None, mistakes.found_in(task, facts, own, page)), ""):
        return mistake
    used, strict = Bag(facts.entered + facts.labels), bool(task.verbs & lexicon.DELETE)
    subject = [t for t in task.needed if t.is_place and not t.within(used) and (strict or not t.owns)]
    kinds = [term for term in subject if term.key not in lexicon.EVERYWHERE]
    subject = [term for term in subject if term.named and term not in task.containers] or kinds
    # An editor's text is no name of anything.
    if longer := near_miss(task, subject, [text for text in facts.subject if "\n" not in text] + facts.path[:1]):
        return f'the page shows "{longer}", which is not what the goal names'
    return ""
