"""The goals that only measure. Do not read them if you work on jevelin."""

from bench.goals.held_out import django_admin, dokuwiki, python_docs

GOALS = [*django_admin.GOALS, *dokuwiki.GOALS, *python_docs.GOALS]
