"""Settles what a task does, and the usual verb for it."""

from itertools import pairwise

from jevelin.core.goals.goal import Act, Intent, Task, phrases_in
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, keys, stem

# The verbs that say no more than the act does, and the one that stands for any other.
_VERBS: dict[Act, tuple[frozenset[str], str]] = {
    Act.OPEN: (lexicon.OPEN, "open"),
    Act.SEARCH: (frozenset(), "search"),
    Act.SIGN_IN: (frozenset(), "signin"),
    Act.SIGN_OUT: (frozenset(), "signout"),
    Act.SIGN_UP: (frozenset(), "register"),
    Act.PRESS: (lexicon.PRESS | lexicon.GESTURES | key_set("continue proceed"), "click"),
    Act.DOWNLOAD: (frozenset(), "download"),
    Act.FILL: (lexicon.FILL, "fill"),
    Act.FILTER: (frozenset(), "filter"),
    Act.SORT: (frozenset(), "sort"),
    Act.CREATE: (lexicon.CREATE - key_set("register signup") | lexicon.RESPOND, "add"),
    Act.EDIT: (lexicon.EDIT - lexicon.CREATE, "chang"),
    Act.DELETE: (lexicon.DELETE, "delet"),
    Act.COLLECT: (frozenset(), "add"),
    Act.BUY: (lexicon.PURCHASE, "buy"),
    Act.SEND: (lexicon.SEND | lexicon.MAKE - lexicon.CREATE, "send"),
    **dict.fromkeys([Act.ASK, Act.COUNT, Act.WHETHER, Act.LIMIT], (frozenset(), "")),
}
_QUESTIONS = (Act.ASK, Act.COUNT, Act.WHETHER)
_ONLY_LOOK = (Act.OPEN, Act.SEARCH, Act.FILTER, Act.SORT, Act.FILL)
_GRAVE = lexicon.DELETE - key_set("drop clear") | lexicon.OTHER_COMMITS | lexicon.SEND - key_set("forward")
_GRAVE |= key_set("buy pay purchase")
_NEGATIONS = frozenset("don't don’t dont not never no nothing without stop before short hold skip leave avoid".split())
_INTERFACE = key_set("frame iframe popup pane widget modal dialog overlay embedded nested icon")
_WHAT_IS_CLOSED = key_set("change setting preference edit deletion removal action prompt")
_MEASURES = {"big": "size", "large": "size", "old": "age", "tall": "height", "wide": "width", "heavy": "weight"}
_SURE, _UNLIKELY = 0.85, 0.01


def _is_possible(act: Act, terms: list[Term]) -> bool:
    said = {key for term in terms for key in term.keys}
    has_text = any(term.role is Role.VALUE and term.sort is not Sort.NUMBER for term in terms)
    match act:
        case Act.LIMIT:
            return any(term.lower in _NEGATIONS for term in terms)
        case Act.COLLECT:
            names = sum(term.role is Role.NAME and term.opens for term in terms)
            return bool(said & lexicon.COLLECTIONS) or (not has_text and names == 1)
        case Act.SEARCH:
            return bool(said & key_set("search find look query lookup")) or any(t.role is Role.QUERY for t in terms)
        case Act.SORT:
            return (
                bool(said & key_set("sort order arrange rank by")) or sum(term.role is Role.PICK for term in terms) > 1
            )
        case Act.SIGN_OUT:
            return bool(said & key_set("signout out off leave end quit exit disconnect close"))
        case Act.DOWNLOAD:
            return bool(said & key_set("download export file pdf csv zip copy backup"))
    return True


def _act(odds: dict[Act, float], terms: list[Term], spoken: str) -> Act:
    if [term.sort for term in terms if term.sort is not Sort.MARK] == [Sort.URL]:
        return Act.OPEN
    act = max((act for act in Act if _is_possible(act, terms)), key=odds.__getitem__)
    if spoken in ("signin", "signout") and act is not Act.LIMIT and odds[Act(spoken)] > _UNLIKELY:
        return Act(spoken)
    words = [term.lower for term in terms]
    if act is Act.OPEN and {("open", "a"), ("open", "an")} & set(pairwise(words)) and odds[Act.CREATE] > _UNLIKELY:
        return Act.CREATE
    if act is Act.OPEN and ("search", "results") in pairwise(words) and "for" in words:
        return Act.SEARCH
    if act is Act.SEARCH and "use" in words and {("get", "to"), ("go", "to"), ("to", "open")} & set(pairwise(words)):
        return Act.OPEN
    asks = words[0] in lexicon.QUESTION_WORDS or words[0].startswith("how ")
    asks |= words[-1] == "?" and not key_set(" ".join(words)) & key_set("search find look")
    if act is Act.SEARCH and asks:
        return Act.ASK
    finds_out = ("find", "out") in pairwise(words) and not lexicon.QUESTION_WORDS.isdisjoint(words)
    if finds_out and act not in _QUESTIONS:
        return max(_QUESTIONS, key=odds.__getitem__)
    if act is Act.CREATE and spoken in key_set("trigger run execute") and not any(t.role is Role.VALUE for t in terms):
        return Act.DO
    if (
        ("rid", "of") in pairwise(words)
        and act is Act.EDIT
        and not any(t.role in (Role.NAME, Role.CLEARED) for t in terms)
    ):
        return Act.DELETE
    if act is Act.PRESS and spoken == "open":
        return Act.OPEN
    if act is Act.OPEN and "back" in words and not any(term.is_content for term in terms):
        return Act.PRESS
    if act is Act.OPEN and any(term.role is Role.QUERY for term in terms):
        return Act.SEARCH
    if act is Act.DELETE and spoken not in lexicon.DELETE:
        return act if odds[act] > _SURE and spoken not in _GRAVE else Act.DO
    if act in _ONLY_LOOK and spoken in _GRAVE | lexicon.TOGGLES - key_set("watch follow close"):
        return Act.DO
    if act is Act.DO and not spoken and all(term.role in (Role.KIND, Role.NAME, Role.ASIDE) for term in terms):
        return Act.OPEN if odds[Act.OPEN] > 0.1 else act
    if spoken in lexicon.GESTURES and act is not Act.LIMIT:
        return Act.PRESS
    return act


def _heed_the_switch(terms: list[Term]) -> None:
    """Where one verb says on or off in so many words, that holds for all of the task's settings."""
    commands = {term.key for term in terms if term.role is Role.VERB and term.sort is Sort.WORD}
    particles = {term.lower for term in terms if term.role in (Role.VERB, Role.ASIDE)} & {"on", "off"}
    turned = particles if commands & key_set("turn switch") else set()
    on = bool(commands & (lexicon.SWITCH_ON | key_set("tick check cross"))) or turned == {"on"}
    off = bool(commands & lexicon.SWITCH_OFF) or turned == {"off"}
    if on != off and len(commands) == 1 and not any(term.lower in _NEGATIONS for term in terms):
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
        elif term.key in key_set("hide exclude") and act in _ONLY_LOOK and not term.named:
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


def _mark_a_relative_clause(terms: list[Term]) -> None:
    """ "The page that Help links to" gives no text."""
    for text in (p for p in phrases_in(terms) if p[0].role is Role.VALUE and p[-1].lower in lexicon.PREPOSITIONS):
        if any(term.lower in ("that", "which") for term in terms[: terms.index(text[0])][-2:]):
            for term in text:
                term.role, term.named = Role.TRAIT, False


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


def task_of(terms: list[Term], source: str, acts: dict[Act, float], verbs: dict[str, float]) -> Task:
    first = terms[0]
    if first.key == "open" and first.may_be(Role.VERB, least=0.02) and not any(term.verb for term in terms):
        first.role, first.named = Role.VERB, False
    commands = [term for term in terms if term.role is Role.VERB and term.sort is Sort.WORD]
    spoken = commands[0].key if commands else ""
    act = _act(acts, terms, spoken)
    if act is Act.DO:
        usual = max(verbs, key=verbs.__getitem__)
        is_own_word = spoken in _GRAVE or not usual or verbs[usual] < 0.5
        verb = spoken if is_own_word else stem(usual)
    else:
        plain, usual = _VERBS[act]
        verb = next((term.key for term in commands if term.key in plain), usual)
    _heed_the_switch(terms)
    _mark_a_purpose(terms if act is Act.OPEN else [])
    _mark_what_is_deleted(terms if act is Act.DELETE else [])
    _mark_a_tag_taken_off(terms if act is Act.EDIT and spoken in lexicon.DELETE else [])
    _mark_what_is_counted(terms if act is Act.COUNT else [])
    _keep_units(terms)
    _mark_the_search(terms)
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
    closers = [term.key for term in terms if term.role is Role.CLOSER and term.sort is Sort.WORD]
    if closers and act is Act.FILL:
        act = Act.CREATE
    # A second command that was read into this task is not dropped: a result has to account for it.
    for term in commands[1:] if act is not Act.LIMIT else []:
        is_a_noun = term.key not in lexicon.VERBS and term.odds[Role.VERB] < _SURE
        if is_a_noun or (term.key in _GRAVE and term.key not in lexicon.verb_family(verb)):
            term.role = Role.KIND
    return Task(act, terms, source, verb, closers[-1] if closers and act not in (*_ONLY_LOOK, Act.DELETE) else "")


def with_verbless_joined(tasks: list[Task]) -> list[Task]:
    """In "add A and B to the cart", what follows the "and" is more of the same task."""
    joined = tasks[:1]
    for task in tasks[1:]:
        last = joined[-1]
        is_more = task.act is last.act and task.intent is Intent.CHANGE and not any(term.verb for term in task.terms)
        drops = last.verb == "drag" and task.says("drop", "release")
        if last.creates and not last.needed and last.terms[-1].lower == "and" and task.intent is Intent.CHANGE:
            # "Create and publish a page"
            for term in (term for term in task.terms if term.role is Role.VERB):
                term.role, last.closer = Role.CLOSER, last.closer or term.key
            last.terms += task.terms
            last.reconsider()
        elif drops or (is_more and last.terms[-1].lower in ("and", ",", "&")):
            last.terms += task.terms
        else:
            joined.append(task)
    return joined
