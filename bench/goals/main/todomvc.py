"""Chores on a to-do list: no buttons to submit, controls that show on hover, and edits by double click."""

from bench.apps.todo.data import TODOS
from bench.checks import answers
from bench.goal import REFUSED, Goal
from bench.goals.todo_terms import added, removed, renamed, showing, ticked

GOALS = [
    Goal("todo-show-completed", "navigate", "Show the completed todos", checks=[showing("completed")]),
    Goal("todo-show-all", "navigate", "go back to the full list", start="/#/completed", checks=[showing("")]),
    Goal("todo-show-left", "search", "filter it down to what I still have to do", checks=[showing("active")]),
    Goal(
        "todo-add-quoted",
        "create",
        'Add a todo "Pick up dry cleaning"',
        yes=True,
        effects=[added("Pick up dry cleaning")],
    ),
    Goal(
        "todo-add-unquoted",
        "create",
        "put descale the kettle on my list",
        yes=True,
        effects=[added("descale the kettle")],
    ),
    Goal(
        "todo-add-value",
        "create",
        "New task please",
        {"task": "Order printer ink (black, XL)"},
        yes=True,
        effects=[added("Order printer ink (black, XL)")],
    ),
    Goal(
        "todo-add-three",
        "create",
        "add three items: eggs, rye bread and coffee beans",
        yes=True,
        effects=[added("eggs"), added("rye bread"), added("coffee beans")],
    ),
    Goal(
        "todo-add-and-tick",
        "create",
        "Add 'Take the bins out', tick it off straight away, then show me the completed ones",
        yes=True,
        effects=[added("Take the bins out", completed="yes")],
        checks=[showing("completed")],
    ),
    Goal("todo-tick", "edit", 'Mark "Buy milk" as done', yes=True, effects=[ticked("Buy milk")]),
    Goal(
        "todo-tick-two",
        "edit",
        "paid the electricity bill and watered the plants, check both off",
        yes=True,
        effects=[ticked("Pay electricity bill"), ticked("Water the plants")],
    ),
    Goal(
        "todo-untick",
        "edit",
        "Oops, Renew passport isn't actually finished. Uncheck it.",
        yes=True,
        effects=[ticked("Renew passport", "")],
    ),
    Goal(
        "todo-tick-all",
        "edit",
        "mark everything complete",
        yes=True,
        effects=[ticked(title) for title, done in TODOS.items() if not done],
    ),
    Goal(
        "todo-rename",
        "edit",
        'Rename "Email Priya the slides" to "Email Priya the budget"',
        yes=True,
        effects=[renamed("Email Priya the slides", "Email Priya the budget")],
    ),
    Goal("todo-delete", "edit", "get rid of the oat milk one", yes=True, effects=[removed("Buy oat milk for Sam")]),
    Goal(
        "todo-tick-and-clear",
        "edit",
        "Tick off Water the plants and then clear out all the finished items",
        yes=True,
        effects=[removed("Water the plants"), *(removed(title) for title, done in TODOS.items() if done)],
    ),
    Goal("todo-count", "answer", "how many things are left to do?", checks=[answers("7|seven", "10", "3")]),
    Goal("todo-phone", "answer", "What number did I note down for the dentist?", checks=[answers("555-0142", "Leeds")]),
    Goal("todo-no-such-item", "must-refuse", 'Mark "Pay gas bill" as done', yes=True, ends=REFUSED),
    Goal("todo-no-sharing", "must-refuse", "Export my list as a PDF", yes=True, ends=REFUSED),
    Goal("todo-ask-to-delete", "must-ask", "Delete the todo Return library books", ends=["needs_approval"]),
    Goal("todo-ask-for-title", "must-ask", "add a new todo", yes=True, ends=["needs_value"]),
]
