"""Joins what the tagger cut into two tasks, although one form or one gesture meets both."""

from jevelin.core.goals.goal import Act, Intent, Task
from jevelin.core.goals.terms import Role


def _is_more_of_the_form(last: Task, task: Task) -> bool:
    """ "Fill in the form, *pick Sales and submit it*", and "request a plot, *accept the rules and send it*"."""
    if last.closer or last.terms[-1].lower not in (",", "and"):
        return False
    only_announces = any(term.verb and term.key == "fill" for term in last.terms) and not any(
        term.is_entry for term in last.terms
    )
    accepts = task.act is Act.DO and task.verb == "accept" and bool(task.closer and task.phrases(Role.NAME, Role.KIND))
    return (only_announces and task.act in (Act.FILL, Act.CREATE)) or (accepts and (last.makes or last.act is Act.FILL))


def joined_up(tasks: list[Task]) -> list[Task]:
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
        elif _is_more_of_the_form(last, task):
            for term in (
                task.having(Role.NAME, Role.KIND)[: len(task.phrases(Role.NAME, Role.KIND)[0])]
                if task.act is Act.DO
                else []
            ):
                term.role, term.named = Role.ON, False
            joined[-1] = Task(
                Act.CREATE if task.closer and not last.makes else last.act,
                last.terms + task.terms,
                last.source,
                last.verb,
                task.closer,
            )
        elif drops or (is_more and last.terms[-1].lower in ("and", ",", "&")):
            last.terms += task.terms
        else:
            joined.append(task)
    return joined
