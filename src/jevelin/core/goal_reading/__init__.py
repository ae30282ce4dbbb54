"""Reads a goal into tasks.

The tagger proposes where tasks begin, what each does and what each word is for. The rules here only make its mistakes
fail safely: a doubtful word still has to be accounted for, a doubtful deletion is none, and a "don't" always holds.
"""

from collections.abc import Sequence
from itertools import pairwise

from jevelin.core.goal_reading import acts, joins, limits, links, roles
from jevelin.core.goal_reading.commands import further_commands, missed_command
from jevelin.core.goal_reading.looks import words_of
from jevelin.core.goal_reading.tags import Tagging
from jevelin.core.goals.goal import Act, Goal, Task
from jevelin.core.goals.terms import Role, Sort, read_terms
from jevelin.core.ports import Meaning
from jevelin.core.secrecy.values import Value


def _edges(tagging: Tagging, marked: Sequence[bool]) -> list[int]:
    """Where tasks begin and end. Words that ask for nothing go with a neighbour."""
    edges, last = [0], max((at for at, is_marked in enumerate(marked) if is_marked), default=0)
    for at, tag in enumerate(tagging.tags[: last + 1]):
        if tag.opens_task > 0.5 and any(marked[edges[-1] : at]):
            edges.append(at)
    return [*edges, len(marked)] if marked else []


async def read_goal(text: str, values: Sequence[Value], meaning: Meaning) -> Goal:
    terms = read_terms(text)
    scores = await meaning.tag(words := words_of(terms))
    if cut := missed_command(terms, tagging := Tagging(scores)):
        tagging = Tagging(await meaning.tag(words[:cut]) + await meaning.tag(words[cut:]))
        tagging.tags[cut].opens_task = 1.0
    roles.assign(terms, tagging.tags)
    for at in further_commands(terms):
        tagging.tags[at].opens_task, terms[at].role = 1.0, Role.VERB
    marked = [term.role is not Role.ASIDE and term.sort not in (Sort.MARK, Sort.SECRET) for term in terms]
    tasks = [acts.task_of(terms[a:b], text, *tagging.act(a, b)) for a, b in pairwise(_edges(tagging, marked))]
    tasks = joins.joined_up(tasks)
    tasks, forbidden = limits.taken_out(tasks)
    # With nothing to do, there is still one task, which nothing can meet.
    return Goal(text, links.linked(tasks, values) or [Task(Act.OPEN, [], text)], forbidden)
