"""The goals to develop against."""

from bench.goals.main import django_admin, dokuwiki, oscar, python_docs, roundup, todomvc

GOALS = [*django_admin.GOALS, *dokuwiki.GOALS, *python_docs.GOALS, *todomvc.GOALS, *roundup.GOALS, *oscar.GOALS]
