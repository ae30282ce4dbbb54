"""A code forge: tabs, menus made of `details`, settings at two levels, and a name to type before deleting."""

import re
from typing import ClassVar

from bench.practice.kit.site import Site
from bench.practice.kit.tables import NotFoundError, Row
from bench.practice.kit.visit import Reply, Visit


class Forge(Site):
    name = "forge"
    login: ClassVar = {"username": "imogen", "password": "cobalt-Ferry-417"}
    walled = True

    def show(self, visit: Visit) -> Reply | None:
        db, query = visit.db, visit.query
        match visit.route:
            case []:
                return visit.page("dashboard")
            case ["explore"]:
                return visit.page("explore", repos=db["repo"].search(query.get("q", ""), "name", "description"))
            case ["repo", "create" as name] | ["user", "settings", "profile" | "keys" | "emails" as name]:
                return visit.page(name)
            case ["imogen", name]:
                return visit.page("code", repo=_repo(visit, name))
            case ["imogen", name, "issues"]:
                found = db["issue"].search(query.get("q", ""), "title", "body")
                state = query.get("state", "open")
                issues = [row for row in visit.filtered(found, "label") if (row["repo"], row["state"]) == (name, state)]
                return visit.page("issues", repo=_repo(visit, name), issues=issues[::-1], state=state)
            case ["imogen", name, "issues", key] if key != "new":
                return visit.page("issue", repo=_repo(visit, name), issue=db["issue"].row(key))
            case ["imogen", name, *_, "new" | "releases" | "branches" | "settings" | "collaborators" as tab]:
                return visit.page(tab, repo=_repo(visit, name))
        return None

    def act(self, visit: Visit) -> Reply | None:
        db, form = visit.db, visit.form
        match visit.route:
            case ["repo", "create"] if db["repo"].where(name=form["name"]) or not re.fullmatch(r"[\w-]+", form["name"]):
                return visit.page("create", error="The repository name is already used, or is not valid.")
            case ["repo", "create"]:
                return visit.redirect(f"/imogen/{db['repo'].add(visit.ticked('private'))['name']}")
            case ["user", "settings", "profile"]:
                db["account"].change("1", visit.ticked("hide_email"))
                return visit.back("Your profile has been updated.")
            case ["user", "settings", "keys", key, "delete"]:
                db["key"].remove(key)
                return visit.back("The SSH key has been removed.")
            case ["imogen", name, *rest]:
                return _act_on_repo(visit, _repo(visit, name), rest)
        return None


def _repo(visit: Visit, name: str) -> Row:
    if found := visit.db["repo"].where(name=name):
        return found[0]
    raise NotFoundError(name)


def _act_on_repo(visit: Visit, repo: Row, route: list[str]) -> Reply | None:
    db, form, name = visit.db, visit.form, repo["name"]
    match route:
        case ["star"]:
            db["repo"].flip(repo["id"], "starred")
        case ["issues", "new"]:
            return visit.redirect(f"/imogen/{name}/issues/{db['issue'].add(form | {'repo': name})['id']}")
        case ["issues", key]:
            if form.get("comment"):
                db["comment"].add({"text": form["comment"], "issue": key})
            db["issue"].change(key, form)
        case ["branches", key, "delete"]:
            return visit.back(f'Branch "{db["branch"].remove(key)["name"]}" has been deleted.')
        case ["settings"]:
            db["repo"].change(repo["id"], visit.ticked("private"))
            return visit.back("The repository settings have been updated.")
        case ["settings", "collaborators"] if form["name"] not in ("kofi", "kofi-bot", "lena", "ravi"):
            return visit.page("collaborators", repo=repo, error="The user does not exist.")
        case ["settings", "collaborators"]:
            db["collaborator"].add(form | {"repo": name})
            return visit.back("The collaborator has been added.")
        case ["delete"] if form["confirm"] == name:
            db["repo"].remove(repo["id"])
            return visit.redirect("/", "The repository has been deleted.")
        case _:
            return None
    return visit.back()
