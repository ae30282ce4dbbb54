"""Names must match whole: "Dune" is not "Dune Messiah"."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from urllib.parse import urlsplit

from jevelin.core.goals.goal import Act, Intent, Task, phrases_in
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, segments
from jevelin.core.pages.page import Page
from jevelin.core.pages.place import Place

_WORD_OR_MARK = re.compile(r"[^\W_]+(?:[.,'’_-]\w+)*|[,;.!?]")
_SUBTITLE = re.compile(r"(?<=\w): (?=[A-Z])")
_MONTHS = key_set("january february september october november december")
"""Those that are no one's name. A day or a year beside one makes no other name of it."""
_JOINED = "Joined"
_QUANTITY = re.compile(
    r"(?<=[a-z]s): \d+|\b(?:closed|active|open|total): \d+"
    r"|(?<![#\w])(?<!\w )\d+ [a-z]+s\b|\b\d+ \w+ ago\b|\(\d+\)|\{\d+\}"
)
_ADDRESS = re.compile(r"(?<!\S)[^\s@]+@\S+")
_NUMBERED = re.compile(r"#\d+")
_INSIDE_NAMES = ("of", "the")


def runs(task: Task, terms: Sequence[Term]) -> list[list[Term]]:
    """The names among the terms, each as the terms that spell it."""
    found: list[list[Term]] = []
    previous = None
    for term in task.terms:
        if term in terms and term.named:
            continues = previous and previous.sort is term.sort is Sort.WORD and not (previous.owns or term.opens)
            found += [] if continues else [[]]
            found[-1].append(term)
            previous = term
        else:
            previous = None
    return found


def is_shown(term: Term, texts: Sequence[str]) -> bool:
    """ "Ticket 2" is not named by "tickets: 2" or by "2 days ago"."""
    is_a_number = term.role is Role.NAME and term.key.isdecimal() and len(term.key) < 4
    return term.within(Bag([_QUANTITY.sub(" ", text) for text in texts] if is_a_number else texts))


def _neighbours(term: Term, words: list[str], own: frozenset[str], is_strict: bool) -> Iterator[list[str]]:
    """For each place where the words spell the term, the nearest foreign word on either side."""

    def is_part(word: str) -> bool:
        return word.lower() in _INSIDE_NAMES or frozenset() < key_set(word) <= own

    flat = [(at, key) for at, word in enumerate(words) for key in keys(word)]
    size = len(term.keys)
    for start in range(len(flat) - size + 1):
        if tuple(key for _, key in flat[start : start + size]) == term.keys:
            before = [word for word in words[: flat[start][0]] if not is_part(word)]
            after = [word for word in words[flat[start + size - 1][0] + 1 :] if not is_part(word)]
            # "ada2" and "ada-lee" are other names than "ada".
            whole = words[flat[start][0] : flat[start + size - 1][0] + 1]
            is_cut = (term.named or is_strict) and any(
                keys(w) and not is_part(w) and not re.search("[.'’]", w) for w in whole
            )
            yield [_JOINED] * is_cut + before[-1:] + after[:1]


def _labels_in(text: str) -> Iterator[str]:
    """A subtitle makes another name of what stands before its colon; what stands after one is a name as it is."""
    for part in segments(_SUBTITLE.sub("\0", text)):
        pieces = part.split("\0")
        yield from (" ".join(pieces[at:]) for at in range(len(pieces)))


def _describes(task: Task, term: Term, words: list[str]) -> bool:
    """ "The free cruise ticket" takes a few words out of a title. Its first words would be a name of their own."""
    phrases = phrases_in(task.terms)
    at = next((at for at, phrase in enumerate(phrases) if term in phrase), None)
    if (
        at is None
        or term.role is not Role.NAME
        or any(other.sort not in (Sort.WORD, Sort.GLUE) for other in phrases[at])
    ):
        return False
    own = [other for other in phrases[at] if other.is_content]
    is_loose = any(other.text.islower() for other in own) or len(own) == 1
    has_a_kind = any(phrase[0].role is Role.KIND for phrase in phrases[max(at - 2, 0) : at + 2])
    # A heading may say the record's kind before its title.
    kinds = (
        frozenset(key for other in task.terms if other.role is Role.KIND for key in other.keys)
        | lexicon.EDIT
        | lexicon.DELETE
    )
    words = list(dropwhile(lambda word: key_set(word) <= kinds - {t.key for t in own}, words))
    begins_it = keys(" ".join(word for word in words if not word.isdigit()))[: len(own)] == tuple(t.key for t in own)
    is_exact = len(words) <= len(own) + 1 or (begins_it and (task.intent is Intent.CHANGE or not is_loose))
    return has_a_kind and not is_exact and (is_loose or task.says("about"))


def near_miss(task: Task, terms: Sequence[Term], texts: Sequence[str]) -> str:
    """A longer name that the texts show in place of one of the terms, or nothing."""
    own = task.vocabulary | lexicon.VERBS
    # "ines@example.com" does not make Ines Vogt plain "Ines".
    texts = texts if any(term.sort is Sort.EMAIL for term in terms) else [_ADDRESS.sub("", text) for text in texts]
    parts = [_WORD_OR_MARK.findall(_NUMBERED.sub("", part)) for text in texts for part in _labels_in(text)]
    glue = lexicon.GLUE.union(*map(lexicon.foreign_glue, texts))
    for term in (term for term in terms if term.sort is not Sort.NUMBER and term.key not in _MONTHS):
        # A quotation is the whole name, so any further word makes it another one.
        quoted = term.sort is Sort.QUOTE and len(term.keys) > 1

        def extends(word: str, quoted: bool = quoted, named: bool = term.named) -> bool:
            return word.lower() not in glue and (
                word[0].isupper() or (named and word[0].isdigit()) or (quoted and word.isalpha())
            )

        places = [
            (words, any(map(extends, around)))
            for words in parts
            for around in _neighbours(term, words, own, task.act is Act.DELETE)
        ]
        if places and all(longer and not _describes(task, term, words) for words, longer in places):
            return " ".join(places[0][0])
    return ""


def rows_that_fit_alike(task: Task, page: Page) -> frozenset[str]:
    """Several records that a change could equally be meant for. To open one of them would be to guess."""
    names = task.having(Role.NAME)
    if task.intent is not Intent.CHANGE or task.makes or task.buys or all(term in task.containers for term in names):
        return frozenset()
    links = [
        c
        for c in page.controls
        if c.role == "link" and "|" in c.row and names[0].keys and names[0].keys[0] in key_set(c.row)
    ]
    rows = {c.row for c in links if all(t.within(Bag([c.row])) for t in names) and not near_miss(task, names, [c.row])}
    own = [term for term in names if term not in task.containers]
    if len(rows) < 2 or any(c.row in rows and all(term.within(Bag([c.name])) for term in own) for c in links):
        return frozenset()
    described = [term for term in task.needed if term.is_place]
    fit = {row: sum(term.within(Bag([row])) for term in described) for row in rows}
    best = frozenset(row for row in rows if fit[row] == max(fit.values()))
    return best if len(best) > 1 else frozenset()


def kind_mistaken_for(task: Task, place: Place, page: Page) -> str:
    """The kind of record that a page is for, where the task names another of the site's: a book, and not its loan."""
    names = [term for term in task.having(Role.NAME) if term.is_content]
    if task.makes or not names:
        return ""
    kinds = {keys(c.name)[0] for c in page.controls[:150] if c.role == "link" and re.fullmatch(r"[A-Z][a-z]+s", c.name)}
    ours = [term for term in task.having(Role.KIND) if term.key in kinds and term not in task.containers]
    parts = [keys(part) for part in urlsplit(place.url).path.split("/") if part]
    theirs = next((part[0] for part in reversed(parts[:-1]) if len(part) == 1 and part[0] in kinds), "")
    if not (ours and theirs) or theirs in task.vocabulary:
        return ""
    is_its_page = all(term.within(Bag(place.labels[:2])) for term in names)
    return theirs if is_its_page and not any(t.within(Bag([*place.labels, place.address])) for t in ours) else ""
