"""Puts right the roles that a task's plain wording contradicts."""

from itertools import pairwise, takewhile

from jevelin.core.goals.goal import Act, phrases_in
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, keys

ONLY_LOOK = (Act.OPEN, Act.SEARCH, Act.FILTER, Act.SORT, Act.FILL)
PICKING = key_set("select choose pick")
_INTERFACE = key_set("frame iframe popup pane widget modal dialog overlay embedded nested icon")
_WHAT_IS_CLOSED = key_set("change setting preference edit deletion removal action prompt")
_MEASURES = {"big": "size", "large": "size", "old": "age", "tall": "height", "wide": "width", "heavy": "weight"}
NEGATIONS = frozenset("don't don’t dont not never no nothing without stop before short hold skip leave avoid".split())


def _heed_the_switch(terms: list[Term]) -> None:
    """Where one verb says on or off in so many words, that holds for all of the task's settings."""
    commands = {term.key for term in terms if term.role is Role.VERB and term.sort is Sort.WORD}
    particles = {term.lower for term in terms if term.role in (Role.VERB, Role.ASIDE)} & {"on", "off"}
    turned = particles if commands & key_set("turn switch") else set()
    on = bool(commands & (lexicon.SWITCH_ON | key_set("tick check cross"))) or turned == {"on"}
    off = bool(commands & lexicon.SWITCH_OFF) or turned == {"off"}
    if on != off and len(commands) == 1 and not any(term.lower in NEGATIONS for term in terms):
        for term in (term for term in terms if term.role in (Role.ON, Role.OFF)):
            term.role = Role.ON if on else Role.OFF


def _mark_the_interface(terms: list[Term], act: Act) -> None:
    """ "In the frame", "accept the dialog" and "save the changes" say where and how, and name nothing on the page."""
    closed = False
    for phrase in (p for p in phrases_in(terms) if p[0].is_entry and p[-1].text == "form"):
        lead = [term.lower for term in terms[: terms.index(phrase[0])]][-2:]
        for term in phrase if lead[:1] in (["with"], ["using"], ["via"], ["through"]) and lead[1:] == ["the"] else []:
            term.role, term.named = Role.KIND, False
    for term in terms if act is not Act.OPEN else []:
        closed |= term.role is Role.CLOSER
        is_general = term.key in _INTERFACE or (closed and term.key in _WHAT_IS_CLOSED)
        if is_general and term.text.islower() and not term.verb and term.role not in (Role.VALUE, Role.QUERY):
            term.role, term.named = Role.ASIDE, False


def _mark_a_purpose(terms: list[Term]) -> None:
    """ "The page where I can change my password" describes a place, and is no name of one."""
    words = [term.lower for term in terms]
    for term in terms[words.index("where") :] if "where" in words else []:
        if term.role is Role.NAME and (term.text.islower() or term.sort is Sort.GLUE) and term.sort is not Sort.QUOTE:
            term.role, term.named = Role.KIND, False


def _mark_a_measure(terms: list[Term]) -> None:
    """ "How long" says what shape the answer has, in words that no page repeats."""
    for how, measure in pairwise(terms):
        if how.lower == "how" and measure.lower in ("long", "often"):
            how.role = measure.role = Role.ASIDE
        elif how.lower == "how" and (noun := _MEASURES.get(measure.lower)):
            how.role, measure.role, measure.opens = Role.ASIDE, Role.FIELD, True
            measure.aliases.append(keys(noun))


def _heed_negations(terms: list[Term], act: Act) -> None:
    """ "Not done" and "hide the done ones" must never be met by "Done"."""
    for term, following in pairwise(terms):
        negates = term.lower in ("not", "without") or term.lower.endswith(("n't", "n’t"))
        if negates and following.role is Role.CHOICE and act is Act.EDIT:
            term.role, following.role = Role.ASIDE, Role.OFF
        elif negates and following.role is Role.TRAIT:
            term.role, term.sort, term.opens, following.opens = Role.TRAIT, Sort.WORD, True, False
        elif term.key in key_set("hide exclude") and act in ONLY_LOOK and not term.named:
            term.role = Role.TRAIT


def _mark_a_tag_taken_off(terms: list[Term]) -> None:
    """In "remove the tag urgent from X", only X is a record."""
    phrases = phrases_in(terms)
    for kind, tag, after in zip(phrases, phrases[1:], phrases[2:], strict=False):
        if kind[-1].key in lexicon.kin("tag") and tag[0].role is Role.NAME and after[0].lower in ("from", "off"):
            kind[-1].role = Role.FIELD
            for term in tag:
                term.role = Role.OFF


def _mark_the_search(terms: list[Term]) -> None:
    """Without a verb of its own, the task has taken "search for" into its query."""
    for verb, link, first in zip(terms, terms[1:], terms[2:], strict=False):
        if (verb.lower, link.lower, verb.role) == ("search", "for", Role.QUERY) and not any(t.verb for t in terms):
            verb.role, link.role, verb.named, link.named, first.opens = Role.VERB, Role.ASIDE, False, False, True


def _prefer_the_capitals(terms: list[Term]) -> None:
    """In "we'll sell poetry. Create a Poetry category", the second spelling is the name."""
    for loose in (p[0] for p in phrases_in(terms) if len(p) == 1 and p[0].role is Role.VALUE and p[0].text.islower()):
        if name := next((t for t in terms if t.text == loose.text.title() and t.start > loose.start), None):
            loose.role, loose.named, name.role, name.named, name.opens = Role.ASIDE, False, Role.VALUE, True, True


def _mark_a_relative_clause(terms: list[Term]) -> None:
    """ "The page that Help links to" gives no text."""
    for text in (p for p in phrases_in(terms) if p[0].role is Role.VALUE and p[-1].lower in lexicon.PREPOSITIONS):
        if any(term.lower in ("that", "which") for term in terms[: terms.index(text[0])][-2:]):
            for term in text:
                term.role, term.named, term.odds = Role.TRAIT, False, {}


def _mark_what_is_picked(terms: list[Term]) -> None:
    """What is selected is on offer already, however much it looks like a name or a text."""
    start = next(at for at, term in enumerate(terms) if term.verb) + 1
    for term in takewhile(lambda term: not term.verb and term.lower not in lexicon.PREPOSITIONS, terms[start:]):
        if term.role in (Role.NAME, Role.VALUE, Role.ACCOUNT) and term.sort in (Sort.WORD, Sort.QUOTE):
            term.role = Role.CHOICE


def _mark_a_controls_kind(terms: list[Term]) -> None:
    """In "click button TWO", the first word is no part of the name."""
    for verb, kind, name in zip(terms, terms[1:], terms[2:], strict=False):
        if verb.verb and kind.text in ("button", "link", "tab") and kind.role is name.role is Role.NAME:
            kind.role, kind.named, name.opens = Role.ASIDE, False, True


def _mark_a_page_number(terms: list[Term]) -> None:
    """ "The second page of books" is no book."""
    for ordinal, page in pairwise(terms):
        if ordinal.role is Role.PICK and page.lower == "page" and lexicon.ORDINALS.get(ordinal.lower, 0) > 0:
            ordinal.role = Role.TRAIT
            ordinal.aliases.append((str(lexicon.ORDINALS[ordinal.lower] + 1),))


def _keep_units(terms: list[Term]) -> None:
    """ "5 minutes" must not be met by a 5 of anything else."""
    for number, unit in pairwise(terms):
        if (
            number.role is Role.VALUE
            and number.sort is Sort.NUMBER
            and unit.role is Role.ASIDE
            and unit.key in lexicon.UNITS
        ):
            unit.role, unit.opens = Role.VALUE, False


def _mark_what_is_counted(terms: list[Term]) -> None:
    """In "how many invoices are paid", the last word says which, and is no fact to look up."""
    words = [term for term in terms if term.sort is not Sort.MARK]
    if len(words) > 3 and words[-2].lower in ("are", "were") and words[-1].role is Role.FIELD:
        words[-1].role = Role.TRAIT


def _mark_what_is_deleted(terms: list[Term]) -> None:
    """In "remove the ui component", with no record that it is part of, "ui" is a name and no setting."""
    has_a_kind = any(term.role is Role.KIND for term in terms)
    if not any(term.role is Role.NAME for term in terms):
        for term in (term for term in terms if term.role is Role.OFF):
            term.role, term.named = Role.NAME if has_a_kind else Role.KIND, has_a_kind


def repair(terms: list[Term], act: Act, spoken: str) -> None:
    """`spoken` is the key of the task's first verb."""
    _heed_the_switch(terms)
    _mark_a_purpose(terms if act is Act.OPEN else [])
    _mark_what_is_deleted(terms if act is Act.DELETE else [])
    _mark_a_tag_taken_off(terms if act is Act.EDIT and spoken in lexicon.DELETE else [])
    _mark_what_is_counted(terms if act is Act.COUNT else [])
    _keep_units(terms)
    _mark_a_page_number(terms if act is Act.OPEN else [])
    _mark_a_controls_kind(terms)
    if spoken in PICKING and act in (Act.FILL, Act.CREATE) and any(t.key in lexicon.PRESS and t.verb for t in terms):
        _mark_what_is_picked(terms)
    for term in (term for term in terms if term.role is Role.CHOICE and term.lower in ("everyone", "everybody")):
        term.role = Role.PICK if any(other.role is Role.EXCLUDED for other in terms) else term.role
    _mark_the_search(terms)
    _prefer_the_capitals(terms if act is Act.CREATE else [])
    _mark_a_relative_clause(terms)
    _mark_a_measure(terms)
    _heed_negations(terms, act)
    if (
        spoken in key_set("replace swap")
        and len(texts := [p for p in phrases_in(terms) if p[0].role is Role.VALUE]) == 2
    ):
        for term in texts[0]:
            term.role = Role.NAME
    _mark_the_interface(terms, act)
