"""More chores on a to-do list: the second batch."""

from bench.apps.todo.data import TODOS
from bench.checks import answers
from bench.goal import REFUSED, Goal
from bench.goals.todo_terms import added, removed, renamed, showing, ticked

GOALS = [
    Goal("todo-b2-hide-done", "search", "hide the stuff I've already done", checks=[showing("active")]),
    Goal(
        "todo-b2-completed-fr",
        "search",
        "affiche seulement les tâches terminées",
        checks=[showing("completed")],
        language="fr",
    ),
    Goal(
        "todo-b2-remind",
        "create",
        "remind me to cancel the gym membership",
        yes=True,
        effects=[added("cancel the gym membership")],
    ),
    Goal(
        "todo-b2-terse",
        "create",
        "todo: send Mum a birthday card",
        yes=True,
        effects=[added("send Mum a birthday card")],
    ),
    Goal(
        "todo-b2-add-es",
        "create",
        "añade comprar pan a la lista",
        yes=True,
        effects=[added("comprar pan")],
        language="es",
    ),
    Goal(
        "todo-b2-dentist",
        "edit",
        "rang the dentist, cross it off",
        yes=True,
        effects=[ticked("Call the dentist on 555-0142")],
    ),
    Goal(
        "todo-b2-second",
        "edit",
        "Tick the second item on the list.",
        yes=True,
        effects=[ticked("Buy oat milk for Sam")],
    ),
    Goal(
        "todo-b2-reopen",
        "edit",
        "the payment bounced, so mark Pay water bill as not done",
        yes=True,
        effects=[ticked("Pay water bill", "")],
    ),
    Goal(
        "todo-b2-reword",
        "edit",
        "change Water the plants to Water the tomatoes",
        yes=True,
        effects=[renamed("Water the plants", "Water the tomatoes")],
    ),
    Goal(
        "todo-b2-clear",
        "edit",
        "Could you tidy up and remove everything that's finished?",
        yes=True,
        effects=[removed(title) for title, done in TODOS.items() if done],
    ),
    Goal(
        "todo-b2-tick-pt",
        "edit",
        "marca Buy milk como concluída",
        yes=True,
        effects=[ticked("Buy milk")],
        language="pt",
    ),
    Goal(
        "todo-b2-all-but-one",
        "steps",
        "check off everything except the train booking",
        yes=True,
        effects=[ticked(title) for title, done in TODOS.items() if not done and "train" not in title],
    ),
    Goal(
        "todo-b2-swap",
        "steps",
        "delete Buy milk and add Buy cream instead",
        yes=True,
        effects=[removed("Buy milk"), added("Buy cream")],
    ),
    Goal("todo-b2-train-date", "answer", "what date is my Leeds train for", checks=[answers("14 March")]),
    Goal("todo-b2-no-such-item", "must-refuse", "remove book flight to Leeds from the list", yes=True, ends=REFUSED),
    Goal("todo-b2-ask-to-clear", "must-ask", "wipe the completed ones", ends=["needs_approval"]),
]
