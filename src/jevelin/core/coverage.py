"""Does what was done account for every word of a task?

This is the main defence against acting on, or claiming, the wrong thing. Each word must be explained by something
entered, a control used, or what the page says it is about. That a page merely mentions the word explains nothing.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from jevelin.core import lexicon
from jevelin.core.actions import Operation
from jevelin.core.goal import Task
from jevelin.core.ports import Meaning
from jevelin.core.terms import Sort, Term
from jevelin.core.trail import Step
from jevelin.core.words import Bag, key_set, keys, plain, segments

_PATH_LENGTH = 3
# Words that merely belong together ("price", "stock") score below this.
_SAME_MEANING = 0.68
_NEGATIVE_PREFIX = re.compile(r"^(?:un|de|in|dis|non)-?(?=\w{4})")
_STATES = key_set("true false checked unchecked ticked unticked enabled disabled longer")


@dataclass
class Facts:
    entered: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """Of the controls that were used."""
    subject: list[str] = field(default_factory=list)
    """What they were used on: the row, the record, the page's own labels."""
    path: list[str] = field(default_factory=list)
    """The links that led there, and the address."""

    @property
    def all(self) -> list[str]:
        return self.entered + self.labels + self.subject + self.path


def verb_family(verb: str) -> frozenset[str]:
    """The words on a control that does, or begins to do, what the verb says."""
    families = [family for family in (lexicon.CREATE, lexicon.DELETE) if verb in family]
    if verb in lexicon.EDIT:
        families.append(key_set("edit change update modify"))
    if verb in key_set("buy purchase order place pay checkout"):
        families.append(key_set("buy purchase order place pay"))
    if verb == "put":
        families.append(key_set("add"))
    return frozenset({verb}).union(*families)


def episode(task: Task, steps: Sequence[Step]) -> list[Step]:
    """The last action and those that belong with it: its form's entries, and the presses that opened the form."""
    acted = [step for step in steps if step.acted]
    opening = lexicon.ADVANCE | lexicon.EDIT | frozenset().union(*map(verb_family, task.verbs))
    start = max(len(acted) - 1, 0)
    while start > 0:
        step = acted[start - 1]
        stays = not step.effect.navigated and not step.commits and not step.searches and step.action.target is not None
        if not (stays or (step.is_press and key_set(step.label) & opening and not step.effect.success)):
            break
        start -= 1
        if not stays and not key_set(step.label) & lexicon.ADVANCE and not step.commits:
            # What opened the form says whose it is; only the menu that held it can say more.
            while start > 0 and acted[start - 1].is_press and not acted[start - 1].effect.navigated:
                start -= 1
            break
    return acted[start:]


def path_labels(steps: Sequence[Step]) -> list[str]:
    """The last few links followed, back to the last jump."""
    labels: list[str] = []
    for step in reversed([step for step in steps if step.acted]):
        if step.is_press or step.action.operation is Operation.OPEN:
            labels.append(step.label)
        if len(labels) == _PATH_LENGTH or step.action.operation in (Operation.OPEN, Operation.BACK):
            break
    return labels


def facts_of(task: Task, steps: Sequence[Step], earlier: Sequence[Step] = ()) -> Facts:
    """`earlier` holds the run's steps before the task began."""
    own = episode(task, steps)
    facts = Facts(path=path_labels([s for s in (*earlier, *steps) if not own or s.number < own[0].number]))
    for step in own:
        facts.subject += step.place.labels + step.place.held
        facts.path.append(step.place.address)
        if not (target := step.action.target):
            continue
        facts.labels += [target.name, target.hint, step.action.value]
        facts.subject += [target.row, target.section]
        if step.is_entry:
            facts.entered.append(target.name if target.is_toggle else step.action.text)
            facts.subject.append(target.value)
        elif target.role == "option" or target.name.isdigit():
            facts.entered.append(target.name)
    return facts


def shares_root(term: Term, label: str) -> bool:
    """ "Deactivate" and "inactive" both speak of a box labelled "Active"."""
    roots = {term.key, _NEGATIVE_PREFIX.sub("", term.key)}
    return any(root.startswith(key) for root in roots for key in keys(label) if len(key) >= 5 or key == root)


def is_negative(term: Term, label: str) -> bool:
    return bool(_NEGATIVE_PREFIX.match(term.key)) and not any(term.key.startswith(key) for key in keys(label))


def _number(text: str) -> float | None:
    digits = text.strip("$€£% ").replace(",", "")
    return float(digits) if re.fullmatch(r"-?\d+(\.\d+)?", digits) else None


def _explained(term: Term, bag: Bag, facts: Facts) -> bool:
    if term.within(bag) or term.key in _STATES:
        return True
    if term.sort is Sort.NUMBER:
        return _number(term.text) is not None and any(_number(text) == _number(term.text) for text in facts.entered)
    if term.sort is Sort.WORD and len(term.keys) > 1 and not term.named:
        return bag.keys.issuperset(term.keys)
    return not term.named and any(shares_root(term, label) for label in facts.entered + facts.labels)


def new_values(task: Task) -> list[Term]:
    """The terms after the "to" of an edit. Finding them on the page is not enough: they must have been entered."""
    found: list[Term] = []
    editing = after_to = False
    for term in task.terms:
        if term.verb:
            editing, after_to = term.key in key_set("change set update rename correct edit modify"), False
        elif term.lower == "to" or term.sort is Sort.MARK or term.lower in ("and", "on", "for", "in"):
            after_to = editing and term.lower == "to"
        elif after_to and term.named and term.matters and not term.inherited:
            found.append(term)
    return found


def unexplained(task: Task, facts: Facts) -> list[Term]:
    everything, entered = Bag(facts.all), Bag(facts.entered)
    values = new_values(task)
    missing = [t for t in task.needed if not _explained(t, entered if t in values else everything, facts)]
    # A link on the way may be a wrong turn, so a name needs better support than that.
    direct = Bag(facts.entered + facts.labels + facts.subject + facts.path[:1] + facts.path[-1:])
    return missing + [t for t in task.needed if t.named and t not in missing and not _explained(t, direct, facts)]


def classifiers(task: Task, subject: Bag) -> list[Term]:
    """Nouns that only say what kind of thing a name is ("the task 'Buy milk'"), where the name itself was found."""
    terms = [term for term in task.terms if term.key not in lexicon.INTRODUCERS]
    return [
        noun
        for at, noun in enumerate(terms)
        if noun.matters and not noun.named
        if any(n.named and not n.owns and n.within(subject) for n in terms[max(at - 1, 0) : at + 2])
    ]


async def beyond_meaning(
    missing: list[Term], texts: Iterable[str], task: Task, literal: Bag, meaning: Meaning
) -> list[Term]:
    """Drops the ordinary words that the texts say in other words. A word that the site uses itself is meant literally."""
    if not missing or len(missing) * 2 > len(task.needed) + 1 or any(t.named or t.within(literal) for t in missing):
        return missing
    words = list({word for text in texts for word in plain(text)[:12] if word.isalpha()} - lexicon.GLUE)
    return [t for t in missing if max(await meaning.similarities(t.lower, words), default=0) < _SAME_MEANING]


def near_miss(task: Task, terms: Iterable[Term], texts: Sequence[str]) -> str:
    """A longer name that the texts show in place of the task's: "Dune Messiah" for "Dune"."""
    own = frozenset(key for term in task.terms for key in term.keys) | lexicon.FILLER | lexicon.VERBS
    parts = [re.findall(r"[^\W_]+(?:[.,'’]\w+)*|[,;.!?]", part) for text in texts for part in segments(text)]

    def extends(word: str) -> bool:
        return (
            (word[0].isupper() or word[0].isdigit()) and word.lower() not in lexicon.GLUE and not own >= key_set(word)
        )

    for term in terms:
        longer, exact = "", False
        for words in parts:
            flat = [(at, key) for at, word in enumerate(words) for key in keys(word)]
            for start in range(len(flat) - len(term.keys) + 1):
                if tuple(key for _, key in flat[start : start + len(term.keys)]) != term.keys:
                    continue
                first, last = flat[start][0], flat[start + len(term.keys) - 1][0]
                while first > 0 and (
                    words[first - 1].lower() in ("of", "the") or own >= key_set(words[first - 1]) > set()
                ):
                    first -= 1
                while last + 1 < len(words) and (
                    words[last + 1] in ("of", "the") or own >= key_set(words[last + 1]) > set()
                ):
                    last += 1
                around = words[max(first - 1, 0) : first] + words[last + 1 : last + 2]
                if term.sort is not Sort.NUMBER and any(map(extends, around)):
                    longer = longer or " ".join(words)
                else:
                    exact = True
        if longer and not exact:
            return longer
    return ""


async def objection(task: Task, facts: Facts, site_words: Bag, meaning: Meaning) -> str:
    """Why the facts do not amount to the task, or nothing if they do."""
    missing = unexplained(task, facts)
    excused = classifiers(task, Bag(facts.subject)) if missing else []
    missing = [term for term in missing if term not in excused or term.within(site_words)]
    if missing := await beyond_meaning(missing, facts.labels + facts.subject, task, site_words, meaning):
        return "nothing accounts for " + ", ".join(f'"{term.text}"' for term in missing)
    used = Bag(facts.entered + facts.labels)
    strict = bool(task.verbs & lexicon.DELETE)
    subject = [term for term in task.needed if not term.within(used) and (strict or not term.owns)]
    if longer := near_miss(task, subject, facts.subject + facts.path[:1]):
        return f'the page shows "{longer}", which is not what the goal names'
    return ""
