"""Wagtail's admin over the site in `museum/`. A sealed app: measure on it, never debug on it."""

import re

from bench.apps.base import State
from bench.apps.museum import data
from bench.apps.registries import python_with
from bench.apps.sqlite_app import DjangoApp

# A page's fields are those of its latest revision, and `status` says whether that one is published.
_QUERIES = {
    "page": """
        SELECT p.id, json_extract(content, '$.title') AS title, json_extract(content, '$.slug') AS slug,
               json_extract(content, '$.summary') AS summary, json_extract(content, '$.body') AS body,
               json_extract(content, '$.seo_title') AS seo_title,
               json_extract(content, '$.search_description') AS search_description,
               nullif(json_extract(content, '$.show_in_menus'), 0) AS in_menus, nullif(locked, 0) AS locked,
               (SELECT title FROM wagtailcore_page WHERE path = substr(p.path, 1, length(p.path) - 4)) AS parent,
               CASE WHEN NOT live THEN 'draft' WHEN has_unpublished_changes THEN 'live + draft'
                    ELSE 'live' END AS status
        FROM wagtailcore_page p LEFT JOIN wagtailcore_revision r ON r.id = latest_revision_id""",
    "contact": "SELECT * FROM museum_contact",
    "redirect": """
        SELECT id, old_path, redirect_link, nullif(is_permanent, 1) AS permanent
        FROM wagtailredirects_redirect WHERE NOT automatically_created""",
    "user": """
        SELECT id, username, password, first_name, last_name, email, is_active, is_superuser,
               (SELECT group_concat(name) FROM auth_group g JOIN auth_user_groups ON g.id = group_id
                WHERE user_id = u.id) AS groups
        FROM auth_user u""",
    "group": "SELECT * FROM auth_group",
    "collection": "SELECT id, name FROM wagtailcore_collection",
    "site": "SELECT id, hostname, port, site_name FROM wagtailcore_site",
    "moderation": "SELECT id, status FROM wagtailcore_workflowstate",
    "workflow": "SELECT id, name, active FROM wagtailcore_workflow",
    "comment": "SELECT id, text FROM wagtailcore_comment",
    "privacy": "SELECT id, restriction_type FROM wagtailcore_pageviewrestriction",
}


class Wagtail(DjangoApp):
    home = "/admin/"
    hint = f"sign in as helen, {data.USERS['helen'][0]}"
    package = "bench.apps.museum"
    queries = _QUERIES

    def snapshot(self) -> State:
        state = super().snapshot()
        for (table, _), record in state.items():
            if table == "page":  # the editor rewrites the markup on every save
                record["body"] = re.sub(r"<[^>]*>", "", record["body"])
        return state

    def _python(self) -> str:
        return python_with("wagtail", "wagtail==8.1.1", "django~=5.2.0")
