"""Joins what the tagger cut into two tasks, although one form or one gesture meets both."""

from jevelin.core.goals.goal import Act, Intent, Task
from jevelin.core.goals.terms import Role
from jevelin.core.language.words import key_set

_SENDS_A_FORM = key_set("submit save")


def _as_its_closer(last: Task, task: Task) -> Task | None:
    """ "Enter the code and *submit it*", and "create and *publish a page*"."""
    only_sends = last.act is Act.FILL and task.act is Act.DO and task.verb in _SENDS_A_FORM and not task.needed
    shares_its_object = last.creates and not last.needed and last.terms[-1].lower == "and"
    verbs = [term for term in task.terms if term.role is Role.VERB]
    if not (verbs and task.intent is Intent.CHANGE and (only_sends or shares_its_object)):
        return None
    for verb in verbs:
        verb.role = Role.CLOSER
    return Task(last.act if last.creates else Act.CREATE, last.terms + task.terms, last.source, last.verb, verbs[0].key)


def _as_more_of_its_form(last: Task, task: Task) -> Task | None:
    """ "Fill in the form, *pick Sales and submit it*", and "request a plot, *accept the rules and send it*"."""
    if last.closer or last.terms[-1].lower not in (",", "and"):
        return None
    says_fill = any(term.verb and term.key == "fill" for term in last.terms)
    is_announced = says_fill and task.act in (Act.FILL, Act.CREATE) and not any(term.is_entry for term in last.terms)
    accepted = task.phrases(Role.NAME, Role.KIND)[:1] if task.act is Act.DO and task.verb == "accept" else []
    if not (is_announced or (accepted and task.closer and (last.makes or last.act is Act.FILL))):
        return None
    for term in accepted[0] if accepted else []:
        term.role, term.named = Role.ON, False
    act = Act.CREATE if task.closer and not last.makes else last.act
    return Task(act, last.terms + task.terms, last.source, last.verb, task.closer)


def _as_more_objects(last: Task, task: Task) -> Task | None:
    """ "Add A and *B to the cart*", and "drag A and *drop it on B*"."""
    is_verbless = task.act is last.act and task.intent is Intent.CHANGE and not any(term.verb for term in task.terms)
    drops = last.verb == "drag" and task.says("drop", "release")
    is_more = drops or (is_verbless and last.terms[-1].lower in ("and", ",", "&"))
    return Task(last.act, last.terms + task.terms, last.source, last.verb, last.closer) if is_more else None


def joined_up(tasks: list[Task]) -> list[Task]:
    joined = tasks[:1]
    for task in tasks[1:]:
        last = joined[-1]
        if both := _as_its_closer(last, task) or _as_more_of_its_form(last, task) or _as_more_objects(last, task):
            joined[-1] = both
        else:
            joined.append(task)
    return joined
