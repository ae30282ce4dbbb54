"""Settles what a task does, and the usual verb for it."""

from itertools import pairwise

from jevelin.core.goal_reading.repairs import NEGATIONS, ONLY_LOOK, PICKING, repair
from jevelin.core.goals.goal import Act, Task
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, stem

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
_GRAVE = lexicon.DELETE - key_set("drop clear") | lexicon.OTHER_COMMITS | lexicon.SEND - key_set("forward")
_GRAVE |= key_set("buy pay purchase")
_SURE, _UNLIKELY = 0.85, 0.01


def _is_possible(act: Act, terms: list[Term]) -> bool:
    said = {key for term in terms for key in term.keys}
    has_text = any(term.role is Role.VALUE and term.sort is not Sort.NUMBER for term in terms)
    match act:
        case Act.LIMIT:
            return any(term.lower in NEGATIONS for term in terms)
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
            return bool(said & key_set("download export file pdf csv zip copy backup")) and not any(
                t.verb and t.key in key_set("upload attach") for t in terms
            )
        case Act.SIGN_IN:
            return "signin" in said or "cod" not in said
        case Act.OPEN:
            return not any(term.role is Role.VERB and term.key in key_set("fill upload") for term in terms)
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
    if act in ONLY_LOOK and spoken in _GRAVE | lexicon.TOGGLES - key_set("watch follow close"):
        return Act.DO
    if act is Act.DO and not spoken and all(term.role in (Role.KIND, Role.NAME, Role.ASIDE) for term in terms):
        return Act.OPEN if odds[Act.OPEN] > 0.1 else act
    if spoken in lexicon.GESTURES and act is not Act.LIMIT:
        return Act.PRESS
    return act


def _fills_and_presses(terms: list[Term], commands: list[Term]) -> bool:
    """ "Select Blue and click Submit" is one form, and more than a press."""
    picks = len(commands) == 2 and commands[0].key in PICKING and commands[1].key in lexicon.PRESS
    return picks and terms[terms.index(commands[1]) - 1].lower in ("and", "then", ",")


def task_of(terms: list[Term], source: str, acts: dict[Act, float], verbs: dict[str, float]) -> Task:
    first = terms[0]
    if first.key == "open" and first.may_be(Role.VERB, least=0.02) and not any(term.verb for term in terms):
        first.role, first.named = Role.VERB, False
    commands = [term for term in terms if term.role is Role.VERB and term.sort is Sort.WORD]
    spoken = commands[0].key if commands else ""
    act = Act.FILL if _fills_and_presses(terms, commands) else _act(acts, terms, spoken)
    if act is Act.DO:
        usual = max(verbs, key=verbs.__getitem__)
        is_own_word = spoken in _GRAVE or not usual or verbs[usual] < 0.5
        verb = spoken if is_own_word else stem(usual)
    else:
        plain, usual = _VERBS[act]
        verb = next((term.key for term in commands if term.key in plain), usual)
    repair(terms, act, spoken)
    # Filling in would be done without "… and book it".
    for before, term in pairwise(terms) if act is Act.FILL else ():
        if (
            term in commands[1:]
            and before.lower in ("and", "then", ",")
            and term.key in lexicon.SAVE | lexicon.BUY | lexicon.SEND | lexicon.PRESS
        ):
            term.role = Role.CLOSER
    closers = [term.key for term in terms if term.role is Role.CLOSER and term.sort is Sort.WORD]
    if closers and act is Act.FILL:
        act = Act.CREATE
    # A second command that was read into this task is not dropped: a result has to account for it.
    for term in commands[1:] if act is not Act.LIMIT else []:
        is_a_noun = term.key not in lexicon.VERBS and term.odds[Role.VERB] < _SURE
        if term.role is Role.VERB and (is_a_noun or (term.key in _GRAVE and term.key not in lexicon.verb_family(verb))):
            term.role = Role.KIND
    return Task(act, terms, source, verb, closers[-1] if closers and act not in (*ONLY_LOOK, Act.DELETE) else "")
