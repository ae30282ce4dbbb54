"""Small practice apps, to find general faults on pages of many kinds: `python -m bench --set practice`.

The apps, their data and their goals are all model-written, without sight of jevelin's code, and none was adjusted to
what jevelin passes. They are for development: a score here says nothing about unseen real apps.

Each app's folder holds its routes, `pages.html`, `seed.txt` and `goals.py`. To try one by hand, run
`python -m bench --serve --app kanban`.
"""

from importlib import import_module

from bench.practice.kit.goals import Goals

_NAMES = ("kanban", "links", "feeds", "gastos", "forum", "helpdesk", "forge", "uptime", "lager", "booking")
_BOOKS: list[Goals] = [import_module(f"{__name__}.{name}.goals").g for name in _NAMES]

APPS = {book.site.name: book.site for book in _BOOKS}
GOALS = [goal for book in _BOOKS for goal in book.all]
