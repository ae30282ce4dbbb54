"""A search engine's page as a list of addresses, and the passage of a found page that answers the query."""

import ipaddress
from dataclasses import asdict, dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from jevelin.core.goal_reading import read_goal
from jevelin.core.goals.goal import Act
from jevelin.core.guards import guard
from jevelin.core.guards.scope import are_related, host_of
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, shorten
from jevelin.core.pages.excerpt import best_first, content_keys, relevance
from jevelin.core.pages.page import CHROME, Page
from jevelin.core.ports import Decider, Meaning, Situation
from jevelin.core.steps.actions import Action, Operation

_MOST = 20
_QUOTE_LENGTH = 400
_LEAST_COVERAGE = 0.6


@dataclass(slots=True)
class Hit:
    title: str
    url: str
    read: bool = False
    quote: str = ""
    """The passage of that page that best answers the query, verbatim."""
    merit: float = 0.0


@dataclass(slots=True)
class Search:
    query: str
    answer: str | None = None
    source: str | None = None
    results: list[Hit] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _site(url: str) -> tuple[str, int | None]:
    return host_of(url), urlsplit(url).port


def _is_of(url: str, engine: str) -> bool:
    (host, port), (home, its_port) = _site(url), _site(engine)
    return port == its_port and are_related(host, home)


def _is_private(url: str) -> bool:
    try:
        return not ipaddress.ip_address(host_of(url)).is_global
    except ValueError:
        return "." not in host_of(url) or host_of(url).endswith((".localhost", ".local", ".internal"))


def _destination(href: str, engine: str) -> str:
    """Where a link leads, past the engine's own redirect, and without its tracking. Empty if it is no web address."""
    try:
        inner = (value for _, value in parse_qsl(urlsplit(href).query) if value.startswith(("http://", "https://")))
        parts = urlsplit(next(inner, href) if _is_of(href, engine) else href)
        query = parse_qsl(parts.query, keep_blank_values=True)
        kept = [(name, value) for name, value in query if not name.startswith("utm_")]
        url = parts._replace(query=parts.query if kept == query else urlencode(kept), fragment="").geturl()
        return url if parts.scheme in ("http", "https") and _site(url)[0] else ""
    except ValueError:
        return ""


def hits_on(page: Page, query: str) -> list[Hit]:
    engine, hits = page.url, dict[object, Hit]()
    for link in page.controls:
        url = _destination(link.href, engine) if link.name and link.in_reach and link.landmark not in CHROME else ""
        # A public engine has no business sending us into the user's own network.
        if not url or (_is_private(url) and not _is_private(engine)):
            continue
        if not guard.commits(Action(Operation.OPEN, text=url), page):
            parts = urlsplit(url)
            hits.setdefault((_site(url), parts.path.rstrip("/"), parts.query), Hit(link.name, url))
    elsewhere = [hit for hit in hits.values() if not _is_of(hit.url, engine)]
    # A site's own search lists the site's own pages, and then their titles are the ones that fit the query.
    frame = ("", "/", urlsplit(engine).path)
    own = [hit for hit in hits.values() if hit not in elsewhere and urlsplit(hit.url).path not in frame]
    wanted = content_keys(query)
    groups = filter(None, [elsewhere, own])
    return max(groups, key=lambda group: sum(bool(wanted & key_set(hit.title)) for hit in group), default=[])[:_MOST]


async def quote_from(page: Page, query: str, reader: Decider, meaning: Meaning) -> tuple[str, float]:
    """The passage and its merit: above 1 for a fact that `reader` vouches for, and 0 for none."""
    goal = await read_goal(query, [], meaning)
    if goal.tasks:
        goal = replace(goal, tasks=[replace(goal.tasks[-1], act=Act.ASK)])
        answer = (await reader.decide(Situation("", goal, 0, [], page, []))).answer
        if answer:
            return shorten(page.lines[answer.line].text if answer.line >= 0 else answer.text, _QUOTE_LENGTH), 2.0
    wanted = content_keys(query)
    lines = [line.text for line in page.lines if not (line.only_controls or line.level or line.landmark in CHROME)]
    for text in (lines[at] for at in best_first(relevance(lines, query))[:1]):
        own, around = key_set(text), key_set(f"{text} {page.title}")
        coverage = sum(bool(lexicon.kin(key) & around) for key in wanted) / max(len(wanted), 1)
        if coverage >= _LEAST_COVERAGE and wanted & own:
            return shorten(text, _QUOTE_LENGTH), round(coverage, 2)
    return "", 0.0
