"""What the sentence alone suggests each term is for. The page has the last word."""

from itertools import dropwhile, pairwise, takewhile

from jevelin.core import lexicon
from jevelin.core.clauses import Clause
from jevelin.core.terms import Role, Sort, Term
from jevelin.core.words import key_set

_REWRITES = key_set("change set update rename correct edit modify fix replace raise lower increase decrease bump")
_ACTS_ON_A_RECORD = key_set("mark flag rename assign move activate deactivate") | lexicon.DELETE
_CONTAINERS = key_set("frame iframe editor popup pane widget modal dialog window overlay embedded nested inner new")
_ADDRESSED = key_set("email contact invite pay transfer")
_SWITCHED_OFF = frozenset({"false", "unchecked", "unticked", "disabled"})
_DESTINATIONS = frozenset({"to", "on", "onto", "into", "under"})


def mark_command(clause: Clause) -> None:
    _mark_polarity(clause)
    _mark_quantity(clause)
    if clause.verb in _ACTS_ON_A_RECORD:
        for term in takewhile(lambda t: t.lower not in ("to", "as", "with", ",", "and"), clause.object):
            term.role = Role.SUBJECT if term.named else term.role
    if clause.verb in ("mark", "flag"):
        # In "mark it shipped" and "mark X as paid", the state is no place to go to.
        for term in dropwhile(lambda t: t.lower not in ("as", "it", "them"), clause.object):
            term.role = Role.VALUE if term.role is Role.PLAIN and not term.named else term.role
    if clause.verb in _REWRITES:
        _mark_new_values(clause)
    elif clause.verb in (lexicon.MAKE | lexicon.RESPOND) - lexicon.CREATE:
        for term in clause.object:
            # A reply is to something that exists; all else here is for the form.
            is_text = term.sort is not Sort.WORD and term.sort is not Sort.NUMBER
            term.role = Role.VALUE if term.named and (is_text or clause.verb in _ADDRESSED) else term.role
    elif clause.verb in lexicon.CREATE and not any(term.key in lexicon.COLLECTIONS for term in clause.terms):
        _mark_details(clause)
    _mark_containers(clause)
    # In "deactivate that account", the noun only points back.
    for before, term in pairwise(clause.terms):
        if before.lower in ("that", "those") and not term.named:
            term.role = Role.ASIDE


def _mark_containers(clause: Clause) -> None:
    """ "In the frame" and "inside the embedded widget" say where to look, and name nothing on the page."""
    for at, term in enumerate(clause.terms):
        if term.lower in ("in", "inside", "within", "into") and clause.verb not in lexicon.OPEN:
            phrase = list(takewhile(lambda t: t.lower == "the" or t.is_content, clause.terms[at + 1 :]))
            words = [word for word in phrase if word.is_content]
            for word in words if all(w.key in _CONTAINERS and not w.named for w in words) else []:
                word.role = Role.ASIDE


def _mark_polarity(clause: Clause) -> None:
    words = clause.words
    all_off = clause.verb in lexicon.SWITCH_OFF or (clause.verb in ("turn", "switch") and "off" in words)
    all_off = all_off or not _SWITCHED_OFF.isdisjoint(words)
    negated = False
    for term in clause.terms:
        negated = term.lower in ("not", "no", "without") or (negated and term.lower not in (",", "and", "but", "with"))
        term.off = all_off != negated


def _mark_new_values(clause: Clause) -> None:
    arrow = "with" if clause.verb == "replac" else "to"
    parts: list[list[Term]] = [[]]
    for term in clause.object:
        parts += [[]] if term.sort is Sort.MARK or term.lower == "and" else []
        parts[-1].append(term)
    for part in parts:
        # The record's own name may hold a "to", so the last one counts.
        start = max((at + 1 for at, term in enumerate(part) if term.lower == arrow), default=len(part))
        for term in takewhile(lambda t: t.lower not in ("on", "for", "in"), part[start:]):
            # A plain word may be a paraphrase of an option, so only a name has to be found among the entries.
            term.role = Role.NEW_VALUE if term.named else Role.VALUE


def _mark_quantity(clause: Clause) -> None:
    """In "buy 3 notebooks", the number is nowhere to be found: it has to be entered."""
    buys = clause.verb in lexicon.PURCHASE - {"pay"} or any(term.key in lexicon.CART for term in clause.terms)
    for count, following in pairwise(clause.object[:2] if buys else []):
        if count.text.isdecimal() and following.sort is not Sort.MARK and following.lower != "to":
            count.role = Role.ASIDE if count.text == "1" else Role.NEW_VALUE


def _mark_details(clause: Clause) -> None:
    """In "add a book called X at price 5 to the Poetry shelf", only the book and the shelf are places."""
    detail, in_object = False, True
    for term in clause.object:
        if term.lower in _DESTINATIONS or (term.lower in ("at", "of") and not detail):
            detail = in_object = False
        elif term.key in lexicon.INTRODUCERS | lexicon.QUOTERS or term.lower in ("with", ":", ",", "by"):
            detail = True
        detail |= term.named and in_object
        if detail or (term.named and term.sort not in (Sort.WORD, Sort.QUOTE, Sort.GLUE)):
            term.role = Role.VALUE


def mark_remark(remark: Clause, host: list[Term], creates: bool) -> None:
    """A remark's plain words are hints. Its names count where the command leans on them."""
    refers_back = any(term.lower in lexicon.PRONOUNS | {"that", "those"} for term in host)
    if remark.words[0] in ("so", "because", "since"):
        subject, names_count = [], False
    else:
        subject = _subject(remark) if refers_back else []
        states_values = not {"is", "are", ":", "="}.isdisjoint(remark.words) and creates
        names_count = refers_back or states_values or not any(term.named for term in host)
    if subject[1:] and subject[1].named and subject[0].text.istitle():
        subject[0].named = True
    for term in remark.terms:
        if not (term in subject or (term.named and names_count)):
            term.role = Role.ASIDE
        elif creates and term.named:
            term.role = Role.VALUE


def _subject(remark: Clause) -> list[Term]:
    """The words before its verb: "the user jsmith has left" is about the user jsmith."""
    subject: list[Term] = []
    for term in remark.terms:
        is_verb = subject and not term.named and (subject[-1].named or lexicon.is_inflected(term.lower))
        if term.is_content and not is_verb:
            subject.append(term)
        elif subject or term.lower not in lexicon.DETERMINERS:
            break
    return subject
