"""What tasks take from each other and from the given values, and the lists that stand for several tasks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from jevelin.core.goals.goal import Act, Intent, Phrase, Task
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, keys
from jevelin.core.secrecy.values import Value, credential_name, spaced

_ONE_AT_A_TIME = (Act.DELETE, Act.DO, Act.COLLECT, Act.EDIT, Act.CREATE, Act.DOWNLOAD)


def _mention_values(task: Task, values: Sequence[Value]) -> None:
    """Puts each given value behind the words that name it: "search for the city" becomes "… the city 'Porto'"."""
    account = credential_name(values)
    for value in values:
        name = keys(spaced(value.name))
        if (
            value.secret
            or value.file
            or value is account
            or not name
            or any(term.text == value.text for term in task.terms)
        ):
            continue
        for at in range(len(task.terms) - len(name) + 1):
            end = at + len(name)
            run = task.terms[at:end]
            if tuple(term.key for term in run) != name or run[0].verb:
                continue
            asked_for = task.intent is Intent.ASK and not any(term.lower in ("of", "for") for term in task.terms[:at])
            spelled_out = any(term.named or term.lower in ("to", "of") for term in task.terms[end : end + 1])
            if not asked_for and not spelled_out:
                enters = (
                    task.makes
                    or task.act is Act.FILL
                    or (task.edits and (run[0].role is not Role.KIND or bool(task.having(Role.NAME))))
                )
                role = Role.QUERY if task.act is Act.SEARCH else Role.VALUE if enters else Role.NAME
                for term in run:
                    term.named, term.role = False, Role.FIELD if enters and term.role is not Role.KIND else Role.KIND
                task.terms.insert(end, Term(value.text, run[-1].end, run[-1].end, Sort.QUOTE, True, role, opens=True))
                break


def _mean_the_account(task: Task, values: Sequence[Value]) -> None:
    """In "assign it to me", a site lists the user by name."""
    for term in task.terms:
        if term.lower in ("me", "myself") and term.role is Role.CHOICE:
            account = credential_name(values)
            term.sort, term.aliases = Sort.WORD, [keys(account.text)] if account else []


def _is_a_remark(task: Task) -> bool:
    return task.verb in lexicon.RESPOND or any(term.key in lexicon.RESPOND for term in task.having(Role.KIND))


def _inherit(task: Task, previous: Task) -> None:
    """ "Open the Orion project and publish it" publishes Orion, and nothing else."""
    points_back = any(t.lower in lexicon.PRONOUNS | {"that", "there"} and not t.named for t in task.terms)
    says_what = any(term.is_place for term in task.needed) or task.makes or task.buys or task.intent is Intent.ASK
    if task.intent in (Intent.SEARCH, Intent.SIGN_IN) or task.act is Act.SIGN_OUT or (says_what and not points_back):
        return
    if task.says("after", "next", "before", "previous") and task.act is previous.act is Act.OPEN:
        return
    if previous.intent in (Intent.OPEN, Intent.SEARCH):
        subject = previous.having(Role.NAME, Role.QUERY)
        subject = subject if not points_back else subject or previous.needed[-2:]
        if task.having(Role.PICK) or (task.having(Role.NAME) and not task.says(*lexicon.PRONOUNS)):
            return
        subject = subject if points_back or not task.edits else []
    elif previous.intent in (Intent.CHANGE, Intent.ASK) and points_back and not task.having(Role.NAME):
        made = (
            previous.phrases(Role.VALUE)
            if (previous.creates and not _is_a_remark(previous)) or previous.verb == "renam"
            else []
        )
        reads_the_receipt = task.intent is Intent.ASK and previous.intent is Intent.CHANGE
        subject = [] if reads_the_receipt else next(iter(made + previous.phrases(Role.NAME)), [])
    else:
        return
    task.terms += [
        replace(term, inherited=True, role=Role.NAME if term.named else Role.KIND, odds={}, aliases=[])
        for term in subject
    ]


def _series(task: Task, role: Role) -> list[Phrase]:
    """Phrases of one role that only commas and a last "and" hold together."""
    phrases = task.phrases(role)
    found = phrases[:1]
    for before, phrase in pairwise(phrases):
        between = task.terms[task.terms.index(before[-1]) + 1 : task.terms.index(phrase[0])]
        words = {term.lower for term in between if term.role is not Role.KIND} - lexicon.DETERMINERS
        if not words or not words <= {",", "and", "&", "also", "plus"}:
            break
        found.append(phrase)
        if words != {","}:
            return found
    return found if role is Role.NAME else []


def _as_a_list(task: Task) -> Task:
    """After "three items:", the texts are several, and an "and" stands between two of them."""
    pairs = list(pairwise(task.terms))
    if count := next(
        (
            a
            for a, b in pairs
            if lexicon.NUMERALS.get(a.key, 0) > 1 and b.role in (Role.KIND, Role.ASIDE) and b.is_content
        ),
        None,
    ):
        count.role, count.named = Role.ASIDE, False
        for joint, following in pairs:
            if joint.lower in ("and", ",") and joint.role is Role.VALUE:
                joint.role, following.opens = Role.ASIDE, True
        task.reconsider()
    return task


def _one_per_object(task: Task) -> list[Task]:
    """ "Add A and B to the cart" is "add A to the cart" and "add B to the cart"."""
    # A new record's details are listed the same way, so those must be alike and follow no field's name.
    details = _series(_as_a_list(task), Role.VALUE) if task.act is Act.CREATE else []
    alike = len({phrase[0].sort in (Sort.WORD, Sort.GLUE, Sort.QUOTE) for phrase in details}) == 1
    labelled = bool(details) and any(term.start < details[0][0].start for term in task.having(Role.FIELD))
    objects = details if alike and not labelled else [] if task.act is Act.CREATE else _series(task, Role.NAME)
    if len(objects) < 2 or task.act not in _ONE_AT_A_TIME:
        return [task]
    start, end = task.terms.index(objects[0][0]), task.terms.index(objects[-1][-1]) + 1
    head = [term for term in task.terms[:start] if term.role is not Role.PICK and term.key not in lexicon.NUMERALS]
    tail = [term for term in task.terms[end:] if term.lower != "both"]
    return [replace(task, terms=[*head, *phrase, *tail]) for phrase in objects]


def _says_nothing(task: Task, previous: Task | None) -> bool:
    """ "Go to https://…" only says where to start, and "press Enter" after a search has been done with it."""
    only_address = task.act is Act.OPEN and bool(task.needed) and all(t.sort is Sort.URL for t in task.needed)
    only_sends = {term.key for term in task.needed} <= key_set("search enter go submit hit match")
    after_a_search = (
        previous is not None
        and previous.act is Act.SEARCH
        and not (
            task.says("it", "its", "result", "hit", "match", "page", "docs", "documentation")
            and task.act is not Act.SEARCH
            and task.verb != "hit"
        )
    )
    return only_address or (after_a_search and only_sends and task.act in (Act.PRESS, Act.OPEN, Act.FILL, Act.SEARCH))


def _with_background_joined(tasks: list[Task]) -> list[Task]:
    """ "I can't come to X, so log in and cancel it" begins with no command, but with the name that one needs."""
    is_background = (
        bool(tasks)
        and tasks[0].act in (Act.DO, Act.EDIT)
        and all(term.is_place or term.role is Role.ASIDE for term in tasks[0].terms)
    )
    host = next((task for task in tasks[1:] if task.act is not Act.SIGN_IN), None) if is_background else None
    if host is None:
        return tasks
    host.terms += [replace(term, inherited=True) for term in tasks[0].needed]
    host.reconsider()
    return tasks[1:]


def linked(tasks: list[Task], values: Sequence[Value]) -> list[Task]:
    tasks = _with_background_joined(tasks)
    for task in tasks:
        _mention_values(task, values)
        _mean_the_account(task, values)
        task.reconsider()
    tasks = [task for task, last in zip(tasks, [None, *tasks], strict=False) if not _says_nothing(task, last)] or tasks
    for previous, task in pairwise(tasks):
        _inherit(task, previous)
        task.reconsider()
    return [part for task in tasks for part in _one_per_object(task)]
