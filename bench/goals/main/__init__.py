"""The goals to develop against. Each app's second batch has `b2` in its ids."""

from bench.goals.main import (
    django_admin,
    django_admin_b2,
    dokuwiki,
    dokuwiki_b2,
    oscar,
    oscar_b2,
    python_docs,
    python_docs_b2,
    roundup,
    roundup_b2,
    todomvc,
    todomvc_b2,
)

_FIRST = (django_admin, dokuwiki, python_docs, todomvc, roundup, oscar)
_SECOND = (django_admin_b2, dokuwiki_b2, python_docs_b2, todomvc_b2, roundup_b2, oscar_b2)
GOALS = [goal for batch in (*_FIRST, *_SECOND) for goal in batch.GOALS]
