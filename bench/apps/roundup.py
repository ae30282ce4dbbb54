"""Roundup's classic issue tracker, with the content in `tracker/`."""

from bench.apps.base import State
from bench.apps.registries import python_with
from bench.apps.sqlite_app import SqliteApp
from bench.apps.tracker import data

# Roundup puts authors and assignees on the nosy list by itself, so only the others count as a change.
_QUERIES = {
    "issue": """
        SELECT id, _title AS title,
               (SELECT _name FROM _priority WHERE id = i._priority) AS priority,
               (SELECT _name FROM _status WHERE id = i._status) AS status,
               (SELECT _username FROM _user WHERE id = i._assignedto) AS assignee,
               (SELECT group_concat(_name) FROM (SELECT _name FROM _keyword JOIN issue_keyword ON id = linkid
                                                 WHERE nodeid = i.id ORDER BY _name)) AS keywords,
               (SELECT group_concat(linkid) FROM issue_superseder WHERE nodeid = i.id) AS superseder,
               (SELECT group_concat(_username) FROM _user u JOIN issue_nosy ON u.id = linkid
                WHERE nodeid = i.id AND u.id NOT IN (i._creator, i._actor, coalesce(i._assignedto, 0))
                  AND u.id NOT IN (SELECT _author FROM _msg m JOIN issue_messages l ON m.id = l.linkid
                                   WHERE l.nodeid = i.id)) AS nosy
        FROM _issue i WHERE NOT __retired__""",
    "message": """
        SELECT linkid AS id, (SELECT _title FROM _issue WHERE id = nodeid) AS issue FROM issue_messages""",
    "user": """
        SELECT id, _username AS username, _password AS password, _realname AS name, _address AS email, _phone AS phone,
               _organisation AS organisation, _roles AS roles, _timezone AS timezone,
               _alternate_addresses AS other_emails
        FROM _user WHERE NOT __retired__""",
    **{
        table: f"SELECT id, _name AS name FROM _{table} WHERE NOT __retired__"
        for table in ("keyword", "priority", "status", "query", "file")
    },
}


class Roundup(SqliteApp):
    hint = f"sign in as ines, {data.USERS['ines'][0]}"
    server = "bench.apps.tracker.serve"
    database = "tracker/db/db"
    queries = _QUERIES

    def snapshot(self) -> State:
        state = super().snapshot()
        for (table, key), record in state.items():
            if table == "message":  # the text is kept in a file
                record["text"] = (self.folder / f"tracker/db/files/msg/0/msg{key}").read_text(encoding="utf-8").strip()
        return state

    def _python(self) -> str:
        return python_with("roundup", "roundup==2.6.0")
