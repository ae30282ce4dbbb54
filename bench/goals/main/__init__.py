"""The goals to develop against."""

from bench.goals.main import django_admin, dokuwiki, python_docs

GOALS = [*django_admin.GOALS, *dokuwiki.GOALS, *python_docs.GOALS]
