"""Goals on apps that jevelin is never debugged on. Whoever changes jevelin should not read this folder."""

from bench.goals.sealed import datasette, wagtail

GOALS = [*wagtail.GOALS, *datasette.GOALS]
