"""The apps that goals run against, by name."""

from bench.apps.base import App
from bench.apps.datasette import Datasette
from bench.apps.django_admin import DjangoAdmin
from bench.apps.dokuwiki import DokuWiki
from bench.apps.oscar import Oscar
from bench.apps.python_docs import PythonDocs
from bench.apps.roundup import Roundup
from bench.apps.todomvc import TodoMvc
from bench.apps.wagtail import Wagtail

APPS: dict[str, type[App]] = {
    "django": DjangoAdmin,
    "wiki": DokuWiki,
    "docs": PythonDocs,
    "todo": TodoMvc,
    "roundup": Roundup,
    "oscar": Oscar,
    "wagtail": Wagtail,
    "datasette": Datasette,
}
