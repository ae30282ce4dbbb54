"""An old forum: nested tables, fields with no label elements, a control panel, and "click here to return" pages."""

from typing import ClassVar
from urllib.parse import quote

from bench.practice.kit.site import Site
from bench.practice.kit.visit import Reply, Visit

PUBLIC = ("/", "/viewforum.php", "/viewtopic.php", "/search.php", "/memberlist.php", "/faq.php")


class Forum(Site):
    name = "forum"
    login: ClassVar = {"username": "gravelgus", "password": "spoke-Nettle-58"}

    def show(self, visit: Visit) -> Reply | None:
        db, query = visit.db, visit.query
        if visit.path not in PUBLIC and not visit.session.user:
            return visit.redirect(f"/login?next={quote(visit.link())}")
        match visit.path, query.get("mode"):
            case "/viewforum.php", _:
                forum = db["forum"].row(query.get("f", ""))
                return visit.paged("topics", db["topic"].where(forum=forum["id"]), 5, title=forum["name"], forum=forum)
            case "/viewtopic.php", _:
                topic = db["topic"].row(query.get("t", ""))
                return visit.page("topic", topic=topic, title=topic["subject"])
            case "/search.php", _ if query.get("keywords") or query.get("author"):
                found = visit.filtered(db["topic"].search(query.get("keywords", ""), "subject", "message"), "author")
                return visit.paged("topics", found, 20, title=f"Search found {len(found)} matches")
            case "/memberlist.php", "viewprofile":
                return visit.page("member", member=db["member"].row(query.get("u", "")), title="Viewing profile")
            case "/watch.php", _:
                topic = db["topic"].flip(query.get("t", ""), "watched")
                return _notice(visit, f"You are {'now' if topic['watched'] else 'no longer'} watching this topic.")
            case "/posting.php", "edit" | "delete" as mode:
                post = db["post"].row(query.get("p", ""))
                return visit.page("posting" if mode == "edit" else "confirm", item=post, title=f"{mode.title()} post")
            case "/posting.php", mode:
                return visit.page("posting", item={}, title="Post a reply" if mode == "reply" else "Post a new topic")
            case "/ucp.php", mode:
                return visit.page("ucp", mode=mode or "overview", title="User Control Panel")
            case path, _ if path in PUBLIC:
                return visit.page(path.strip("/").removesuffix(".php") or "index")
        return None

    def act(self, visit: Visit) -> Reply | None:
        db, query, form = visit.db, visit.query, visit.form
        match query.get("mode"):
            case _ if not visit.session.user:
                return visit.redirect("/login")
            case "post" | "reply" | "edit" if "preview" in form or visit.blank(*form.keys() & {"subject", "message"}):
                error = "" if "preview" in form else "You must give both a subject and a message."
                return visit.page("posting", item=form, error=error, title="Preview" if "preview" in form else "Post")
            case "post":
                topic = db["topic"].add(form | {"forum": query["f"]})
                return _notice(visit, "Your message has been entered successfully.", topic["id"])
            case "reply":
                db["post"].add(form | {"topic": query["t"]})
                return _notice(visit, "Your message has been entered successfully.")
            case "edit":
                return _notice(visit, "Your message has been edited.", db["post"].change(query["p"], form)["topic"])
            case "delete" if "confirm" in form:
                return _notice(visit, "Your message has been deleted.", db["post"].remove(query["p"])["topic"])
            case "delete":
                return visit.redirect(f"/viewtopic.php?t={db['post'].row(query['p'])['topic']}")
            case "compose" if not db["member"].where(name=form["to"]):
                return visit.page("ucp", mode="compose", title="User Control Panel", error="No such user exists.")
            case "compose":
                db["message"].add(form)
                return _notice(visit, "Your message has been sent.")
            case "profile" | "signature" | "prefs":
                db["member"].change("1", form)
                return _notice(visit, "Your profile has been updated.")
        return None


def _notice(visit: Visit, text: str, topic: str = "") -> Reply:
    return visit.page("notice", title="Information", text=text, topic=topic or visit.query.get("t"))
