"""Finds the site's own words for the goal's: its "ticket" may be the site's "issue".

What is found becomes an alias of the goal's terms, which every comparison of words then accepts. Names and typed values
never get one. Encoding a page's labels takes time, so the loop asks only when the words as they stand lead nowhere.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from jevelin.core.evidence.questions import pairs_in
from jevelin.core.goals.goal import Act, Intent, Phrase, Task
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, english, key_set, keys, segments
from jevelin.core.pages.page import Control, Page
from jevelin.core.pages.place import page_labels
from jevelin.core.ports import Meaning
from jevelin.core.steps.trail import Step

SAME = 0.62
"""The similarity from which one wording may stand for another. Training puts near misses below it."""
# Among the few fields of one form, or the options of one list, the best is more often right.
_SAME_AMONG_FEW = 0.46
_MARGIN = 0.03
_LABELS, _LABEL_WORDS = 120, 5
_ACTIONS = key_set("add create new edit change delete remove show view list all my your select manage send")
_SOFT = (Role.KIND, Role.TRAIT, Role.FIELD, Role.CHOICE, Role.ON, Role.OFF, Role.CLEARED)
_LABELLED = re.compile(r"(?:^|[|·•;,] )([^\W\d][^:|·•;,]{1,30}?) ?: ")


def _short(texts: Iterable[str]) -> list[str]:
    """Each distinct label, in lower case and without its numbers and marks."""
    labels = (" ".join(word for word in english(text) if word.isalpha()) for text in texts if len(text) < 70)
    distinct = dict.fromkeys(label for label in labels if 0 < len(label.split()) <= _LABEL_WORDS)
    return list(islice(distinct, _LABELS))


def _name_of(control: Control) -> str:
    return control.name if any(c.isalpha() for c in control.name) else control.hint.rpartition("-")[2]


class _Wording:
    """What a page, and the steps that led to it, call things."""

    def __init__(self, page: Page, steps: Sequence[Step]) -> None:
        used = [step.action.target for step in steps[-12:] if step.action.target and not step.exploring]
        fields = [c for c in [*used, *page.fields] if c.is_field]
        pressed = [c for c in [*used, *page.controls[:600]] if not c.is_field]
        titles = [
            part
            for text in [*page_labels(page), *(t for s in steps[-3:] for t in s.place.labels)]
            for part in segments(text)
        ]
        headers = [cell for line in page.lines if line.term for cell in line.cells or [line.text]]
        inline = [label for line in page.lines[:400] if len(line.text) < 200 for label in _LABELLED.findall(line.text)]
        pairs = [label for line in page.lines[:400] for label, _ in pairs_in(line)]
        # A record's title is a name, and no wording of the site's.
        places = sorted(pressed, key=lambda control: "|" in control.row and control.role == "link")
        self.inputs = _short(c.section or c.group if c.role == "radio" else c.name for c in fields)
        self.facts = _short([*headers, *inline, *pairs, *self.inputs])
        self.options = _short(o for c in fields for o in ([c.name] if c.is_toggle else c.options[:25]))
        self.buttons = _short(_name_of(c) for c in places if c.role != "link" or len(c.name.split()) <= 3)
        things = _short([*titles, *map(_name_of, places)])
        self.places = _short(_without(label, _ACTIONS) or label for label in things)

    def offered_for(self, role: Role, task: Task) -> list[tuple[list[str], float]]:
        """The labels that a phrase in this role could mean, and how alike each must be."""
        if role is Role.FIELD and task.intent is Intent.ASK:
            return [(self.facts, SAME - 0.06)]
        if role in (Role.FIELD, Role.CLEARED):
            return [(self.inputs, _SAME_AMONG_FEW if task.makes else SAME - 0.06), (self.places, SAME)]
        if role is Role.KIND:
            return [(self.places + self.facts * (task.intent is not Intent.OPEN), SAME)]
        # A list's options are all alike, and the nearest to one that it lacks is still the wrong one.
        is_kept = role is Role.CHOICE and task.intent is Intent.CHANGE
        return [(self.options, SAME + 0.06 if is_kept else SAME - 0.06), (self.places, SAME)]


def _without(text: str, words: frozenset[str]) -> str:
    return " ".join(word for word in text.split() if word not in lexicon.GLUE and not key_set(word) <= words)


def _spoken(phrase: Phrase) -> str:
    return " ".join(term.lower or " ".join(english(term.text)) for term in phrase if term.sort is not Sort.MARK)


def _is_contrasted(ours: str, theirs: str) -> bool:
    """ "Monday" and "Tuesday", or "pin" and "unpin", are alike only as alternatives."""
    mine, other = key_set(ours) - key_set(theirs), key_set(theirs) - key_set(ours)
    negated = any(a in (f"un{b}", f"de{b}", f"in{b}") for x, y in ((mine, other), (other, mine)) for a in x for b in y)
    return negated or bool(mine & lexicon.CONTRASTS and other & lexicon.CONTRASTS)


async def _closest(text: str, labels: list[str], least: float, meaning: Meaning) -> str:
    said = frozenset(lexicon.telling_keys(text))
    # "Settings" is a part of "notification settings", and no other word for it.
    labels = [
        label for label in labels if not said >= set(lexicon.telling_keys(label)) and not _is_contrasted(text, label)
    ]
    ranked = sorted(zip(await meaning.similarities(text, labels), labels, strict=True), reverse=True)
    if not ranked or ranked[0][0] < least:
        return ""
    likeness, label = ranked[0]
    rivals = [
        other for score, other in ranked[1:3] if score > likeness - _MARGIN and not key_set(other) & key_set(label)
    ]
    if rivals and likeness < SAME + 0.1:
        return ""
    # Shared words make any two phrases alike: what is left of them must be alike too.
    ours, theirs = _without(text, key_set(label)), _without(label, said)
    if said & key_set(label) and ours and theirs and (await meaning.similarities(ours, [theirs]))[0] < least - 0.15:
        return ""
    return label


def _learn(terms: Sequence[Term], label: str) -> bool:
    alias = keys(label)
    lacking = [term for term in terms if alias and alias not in term.aliases]
    for term in lacking:
        term.aliases.append(alias)
    return bool(lacking)


def _is_soft(phrase: Phrase) -> bool:
    telling = [term for term in phrase if term.matters or term.lower in lexicon.QUESTION_WORDS]
    # A capital inside a sentence makes a name of it: no other word stands for "Kubernetes".
    if (
        phrase[0].role is Role.KIND
        and any(t.named and t.text.istitle() and not t.gloss for t in phrase)
        and len(phrase) == 1
    ):
        return False
    return bool(telling) and all(term.sort in (Sort.WORD, Sort.GLUE) or term.role is Role.FIELD for term in phrase)


async def _ground_verb(task: Task, wording: _Wording, meaning: Meaning) -> bool:
    """Only an action with no usual word needs this, and it never comes to mean a deletion or a purchase."""
    verbs = [term for term in task.terms if term.role is Role.VERB]
    if task.act is not Act.DO or not verbs or any(key_set(label) & task.control_verbs for label in wording.buttons):
        return False
    nouns = frozenset(key for term in task.needed for key in term.keys)
    offered = _short(_without(label, nouns) for label in wording.buttons + wording.options)
    offered = [label for label in offered if not key_set(label) & (lexicon.DELETE | lexicon.PURCHASE | _ACTIONS)]
    for text in dict.fromkeys([_spoken(verbs), task.verb]):
        if label := await _closest(text, offered, SAME + 0.05, meaning):
            return _learn(verbs, label)
    return False


def forget_guesses(task: Task, page: Page) -> None:
    """Once the site is seen to use the goal's own words, no others stand for them."""
    for phrase in (phrase for phrase in task.phrases(Role.KIND, Role.TRAIT) if phrase[-1].aliases):
        names = (Bag([control.name]) for control in page.controls[:600] if control.role == "link")
        if any(all(name.has(term.keys) for term in phrase if term.matters) for name in names):
            for term in phrase:
                term.aliases.clear()


async def ground(task: Task, page: Page, steps: Sequence[Step], meaning: Meaning) -> bool:
    """Whether anything new was learned."""
    phrases = [phrase for phrase in task.phrases(*_SOFT) if _is_soft(phrase)]
    phrases = [phrase for phrase in phrases if task.act is not Act.SIGN_UP or phrase[0].role is not Role.KIND]
    # "Only novels" is not met by the list of all books.
    phrases = [p for p in phrases if not (task.narrows and p[0].role is Role.KIND and set(task.needed) <= set(p))]
    if not phrases and task.act is not Act.DO:
        return False
    wording, learned = _Wording(page, steps), False
    # Of "the billing thread", the site may have its own word for the last noun alone.
    nouns = [
        phrase[-1:] for phrase in phrases if len(phrase) > 1 and phrase[0].role is Role.KIND and phrase[-1].matters
    ]
    for phrase in phrases + nouns:
        groups = wording.offered_for(phrase[0].role, task)
        needed = [term for term in phrase if term.matters]
        if phrase[0].role is Role.FIELD and task.edits and keys(_spoken(phrase)) in map(keys, wording.inputs):
            phrase[0].is_the_sites = True
        if phrase[0].is_the_sites:
            continue
        # A word that the site uses itself is meant literally.
        if needed and any(all(t.spelled_in(Bag([label])) for t in needed) for labels, _ in groups for label in labels):
            continue
        # The site's word for another of the task's phrases is taken.
        others = {term.keys for term in task.needed if term not in phrase}
        for labels, least in (
            ([label for label in group if keys(label) not in others], least) for group, least in groups
        ):
            if label := await _closest(_spoken(phrase), labels, least, meaning):
                learned |= _learn(phrase, label)
                break
    return await _ground_verb(task, wording, meaning) or learned
