"""Tasks that are met by being somewhere: on a page, among search results, or signed in."""

import re
from itertools import pairwise
from urllib.parse import unquote_plus

from jevelin.core.evidence import coverage
from jevelin.core.evidence.episode import label_of_way, path_labels, route
from jevelin.core.goals import names
from jevelin.core.goals.goal import Task
from jevelin.core.goals.subjects import account_in, search_fields, search_of
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.glossary import translated
from jevelin.core.language.words import Bag, key_set, keys, plain, segments
from jevelin.core.pages.forms import is_search_field, sign_in_form
from jevelin.core.pages.page import CHROME, Page
from jevelin.core.pages.place import address_words, asks_to_sign_in, makers_of, page_labels, place_of, site_words
from jevelin.core.steps.actions import Operation
from jevelin.core.steps.effects import failed_request, refusal
from jevelin.core.steps.trail import Step
from jevelin.core.verify.case import Case, Judgement, confirmed, not_met

_LONG_PAGE = 400
_DOING = key_set("new add create edit delete remove")
_PURPOSES = key_set("manage configure see view find kept stored")
_MINE = frozenset("my mine me your".split())
_ABSENT = re.compile(
    r"(?i)\bnot found|does ?n[o'’]t exist|no such|(permission|access) denied|not (allowed|authori[sz]ed)"
)


def _settings(task: Task) -> list[Term]:
    """The terms that say where or whose the page is, which the way there can vouch for."""
    owners = [term for name in task.phrases(Role.NAME) if name[-1].owns for term in name]
    return task.containers + owners * any(
        term.is_place and term.start > owners[-1].start for term in task.needed if owners
    )


def _is_about(label: str, task: Task, terms: list[Term]) -> bool:
    """Whether a label is a name for what the terms say, and not for something larger that mentions it."""
    inside = [term for term in terms if term.within(Bag([label]))]
    whole_names = [run for run in names.runs(task, terms) if all(term in inside for term in run)]
    if (
        not inside
        or not lexicon.telling_keys(label)
        or (any(term.named and term not in _settings(task) for term in terms) and not whole_names)
    ):
        return False
    words = lexicon.telling_keys(label)
    # "New ticket" is no list of tickets, and "Delete Dune" is not Dune's page.
    if words[0] in _DOING and not lexicon.kin(words[0]) & {key for term in task.terms for key in term.keys}:
        return False
    # "User 3" is one of the users, and no list of them.
    is_for_many = not task.having(Role.NAME) and any(
        term.lower.endswith("s") and term.lower not in plain(label) for term in inside
    )
    if is_for_many and any(before in {t.key for t in inside} and word.isdigit() for before, word in pairwise(words)):
        return False
    extra = [key for key in words if key not in task.vocabulary and not key[0].isdigit()]
    # A number or several words pick out a record, however long its title.
    identifies = any(
        len(run) > 1 or any(c.isdigit() for c in run[0].text) for run in whole_names if run[0].role is Role.NAME
    )
    return (identifies or len(extra) <= len(inside)) and not names.near_miss(
        task, [term for term in inside if term.named], [label]
    )


def names_a_view(task: Task, label: str) -> bool:
    """The label says some of what the task does, and nothing else but a count."""
    words = {key for key in lexicon.telling_keys(label) if not key.isdigit()}
    narrowing = task.having(Role.TRAIT, Role.CHOICE) or task.needed
    return words <= task.vocabulary and any(term.within(Bag([label])) for term in narrowing)


def _link_followed(step: Step | None) -> str:
    """The label of a step that led somewhere, as opposed to one that opened a menu."""
    if step is None or step.is_entry or step.searches:
        return ""
    return " | ".join(label_of_way(step).split(" | ")[:2]) if step.effect.navigated or step.effect.shows_prose else ""


def _absence(page: Page) -> str:
    signs = [line.text for line in page.lines if line.level or line.tone == "error"][:3]
    return next((text for text in [page.title, *signs] if len(text) < 120 and _ABSENT.search(translated(text))), "")


def _own_list(case: Case, context: Bag) -> str:
    """ "My tickets" is not the list of all tickets, where the site has one of the user's own."""
    task = case.task
    if not task.says("my", "mine") or _MINE & context.keys or task.having(Role.NAME):
        return ""
    ways = (
        c.name for c in case.page.controls[:300] if not c.is_field and _MINE & set(plain(c.name)) and len(c.name) < 30
    )
    fitting = (
        name
        for name in ways
        if not lexicon.telling_keys(name)
        or set(lexicon.telling_keys(name)) <= {term.key for term in task.needed} | key_set("assigned open")
    )
    return next(fitting, "")


def _is_someone_elses(case: Case) -> bool:
    """ "My profile" is not the one behind any name on the page."""
    task, link = case.task, case.own[-1].action.target if case.own else None
    if not (link and task.says("my") and task.says("profile", "account")) or task.having(Role.NAME):
        return False
    label, account = Bag([link.label]), keys(account_in(task, case.values))
    is_ours = label.has(account) or label.keys & (task.vocabulary | _MINE)
    return case.own[-1].exploring and link.landmark not in CHROME and not is_ours


def _to_the_letter(case: Case, terms: list[Term], context: Bag) -> str:
    """ "Settings" will do for "preferences", unless the site has a link of that very name."""
    if case.task.having(Role.NAME):
        return ""
    loosely_met = {term.keys for term in terms if not context.has(term.keys) and term.within(context)}
    links = (
        c
        for c in case.page.controls[:300]
        if c.role in ("link", "tab", "button") and not c.submits and c.href != case.page.url and not c.current
    )
    return next((link.name for link in links if keys(link.name) in loosely_met), "")


def _section_sought(case: Case, terms: list[Term]) -> list[str]:
    """Instructions may be one section of a page, where no link leads to a better place for them."""
    task, page = case.task, case.page
    if not task.says("docs", "documentation", "instructions", "section") or len(page.lines) > _LONG_PAGE:
        return []

    def says_it(text: str) -> bool:
        return _is_about(text, task, terms) and all(term.within(Bag([text])) for term in terms)

    headings = (
        line for line in page.lines if line.level > 1 and not line.only_controls and line.landmark not in CHROME
    )
    found = [line.text for line in headings if says_it(line.text)][:1]
    return [] if found and any(says_it(c.name) for c in page.controls if c.role == "link") else found


def _only_echoes_a_search(case: Case) -> bool:
    """A wiki offers to create a page for any words that were searched for, and names it after them."""
    queries = {lexicon.telling_keys(step.action.text) for step in case.own if step.searches and step.is_entry}
    links = (step.action.target for step in case.own if step.action.target and "=edit" in step.action.target.href)
    if not (offered := {lexicon.telling_keys(link.name) for link in links} & queries):
        return False
    return any(lexicon.telling_keys(part) in offered for label in page_labels(case.page) for part in segments(label))


def turns_the_page(task: Task) -> bool:
    """ "The next chapter" and "the page after it" name no place of their own."""
    return task.says("next", "after") and all(term.lower == "next" for term in task.needed)


def arrived(case: Case) -> Judgement:
    task, page = case.task, case.page
    terms = (
        [
            t
            for t in task.needed
            if t.lower not in lexicon.ALL
            and t.role is not Role.EXCLUDED
            and not (t.key == "search" and task.says("use"))
        ]
        or [term for term in task.terms if term.is_content]
        or [term for term in task.terms if not term.verb and term.keys][-1:]
    )
    if terms and all(term.sort is Sort.URL for term in terms):
        there = page.url.startswith(terms[0].text.rstrip("/"))
        return confirmed(page.url) if there else not_met(f"the page is {page.url}")
    labels = page_labels(page)
    if turns_the_page(task):
        last = case.own[-1] if case.own else None
        turned = last and last.effect.navigated and key_set(last.label) & key_set("next") and len(case.own) == 1
        return confirmed(labels[0] if labels else page.url) if turned else not_met("the next page has not been opened")
    if asks_to_sign_in(page) and not any("signin" in term.keys for term in task.terms):
        return not_met("the site asks to sign in first")
    if (absent := _absence(page)) and not key_set(absent) & key_set("found exist denied") & task.vocabulary:
        return not_met(absent)
    last = case.own[-1] if case.own else None
    if last and last.searches and any(field.value for field in page.fields if is_search_field(field, page)):
        return not_met("the page only lists search results")
    if _only_echoes_a_search(case):
        return not_met("the page only offers to create what was searched for")
    followed = _link_followed(last)
    # An editor says which record it is for only in its fields.
    held = [
        field.value for field in page.fields if field.takes_text and field.in_reach and not is_search_field(field, page)
    ]
    labels += [value for value in held[:3] if len(value) < 120] if task.says("edit", "editor", "editing") else []
    labels += _section_sought(case, terms)
    abouts = [text for text in [*labels, followed] if any(_is_about(s, task, terms) for s in [text, *segments(text)])]
    if task.narrows and not names_a_view(task, followed):
        return not_met("the list has not been narrowed")
    if not abouts:
        return not_met(f'the page is "{labels[-1] if labels else page.url}"')
    if _is_someone_elses(case):
        return not_met(f'"{followed}" may be someone else')
    if names.kind_mistaken_for(task, place_of(page), page):
        return not_met(f'"{abouts[0]}" is another kind of record')
    context = [*labels, followed, address_words(page.url), *path_labels(case.acted)[1:]]
    link = last.action.target if last and followed else None
    wider = Bag([*context, link.section, link.row] if link else context)
    way = Bag([*route(case.acted), *makers_of(page)])
    missing = [term for term in terms if not term.within(Bag(context) if term.named else wider)]
    settings = _settings(task)
    missing = [term for term in missing if not (term in settings and term.within(way))]
    owners = [term for term in settings if term not in task.containers]
    if other := names.near_miss(task, owners, [*context, *way.texts]):
        return not_met(f'the page is that of "{other}"')
    # "The office's rooms" are not the office, even if the way there led past them.
    owned = [
        term for term in terms if any(t.owns and t.start < term.start for t in terms) and term not in task.containers
    ]
    # Nor are "the parts from Boltco" Boltco.
    many = [t for t in terms if t.role is Role.KIND and t.lower.endswith("s") and t not in task.containers]
    owned = owned[-1:] + many * (task.says("from", "by", "of", "for") and bool(task.having(Role.NAME)))
    own_words = Bag([*context[: len(labels) + 2], *(line.text for line in page.lines[:200] if line.level)])
    missing += [term for term in dict.fromkeys(owned) if term not in missing and not term.within(own_words)]
    # "Where I can set my password" is the page "Change password".
    purposes = _PURPOSES | (lexicon.EDIT if wider.keys & (lexicon.EDIT | lexicon.kin("setting")) else frozenset())
    missing = [term for term in missing if term.named or not (task.says("where") and term.key in purposes)]
    if own := _own_list(case, Bag(context)) or _to_the_letter(case, terms, Bag(context)):
        return not_met(f'the site has "{own}"')
    if missing := coverage.without_classifiers(
        missing, task, Bag([*abouts, *way.texts * bool(task.containers or task.says("for", "of"))]), site_words(page)
    ):
        return not_met(f'"{abouts[0]}" does not account for "{missing[0].text}"')
    return confirmed(abouts[0] if abouts[0] in labels else f'followed "{followed}" to "{page.title or page.url}"')


def searched(case: Case) -> Judgement:
    page = case.page
    query, scope = search_of(case.task, case.values)
    typed = [s for s in case.own if s.action.operation is Operation.TYPE and keys(s.action.text) == keys(query)]
    if not typed:
        return not_met(f'"{query}" has not been searched for')
    entry, last = typed[-1], case.own[-1]
    where = Bag([*entry.place.labels, entry.place.address, entry.label, *path_labels(case.acted)])
    if outside := [
        term.text for term in scope if term.is_place and not term.within(where) and term.within(site_words(page))
    ]:
        return not_met(f'the search was not made in "{outside[0]}"')
    if unused := [term.text for term in search_fields(case.task) if not term.within(Bag([entry.label]))]:
        return not_met(f'the search was not made by "{unused[0]}"')
    sent = last is not entry and last.is_press and last.searches
    if sent and (failed := failed_request(last.effect.requests, last.place.url)):
        return not_met(str(failed))
    if sent and last.effect.changed and not asks_to_sign_in(page):
        shown = next((text for text in last.effect.added if Bag([text]).has(keys(query))), "")
        in_address = Bag([unquote_plus(page.url)]).has(keys(query))
        if shown or in_address or any(keys(field.value) == keys(query) for field in page.fields):
            return confirmed(shown or page.url)
    # Results that come while typing are the search where the goal picks one of them, or nothing is left to send.
    offered, following = Bag(entry.effect.added), case.next_task
    picks = following is not None and bool(following.needed) and all(t.within(offered) for t in following.needed)
    if picks or (sent and not last.effect.navigated and (entry.effect.added or entry.effect.removed)):
        return confirmed(next(iter(entry.effect.added), f'the list now shows only "{query}"'))
    return not_met("no results have been shown")


def signed_in(case: Case) -> Judgement:
    page = case.page
    if sign_in_form(page):
        return not_met("the page still asks to sign in")
    # A second chore that was read into this one is not done by signing in.
    if case.task.closer in key_set("save send publish") and case.task.having(Role.VALUE, Role.CHOICE):
        return not_met("the goal asks for more than signing in")
    offers = {control.name: key_set(control.name) for control in page.controls if len(control.name) < 40}
    way_out = next((name for name, words in offers.items() if "signout" in words), "")
    secrets = [s.number for s in case.acted if s.is_entry and s.action.target and s.action.target.secret]
    sent = next((step for step in case.acted if secrets and step.number > secrets[-1] and step.is_press), None)
    if sent is None:
        account = account_in(case.task, case.values)
        frame = Bag(line.text for at, line in enumerate(page.lines) if line.landmark in CHROME or at < 8)
        already = way_out and (not account or frame.has(keys(account)))
        return confirmed(way_out) if already else not_met("nobody has signed in")
    if way_out:
        return confirmed(way_out)
    if refused := refusal(sent):
        return not_met(refused)
    if {"signin"} in offers.values() or any(field.secret and field.in_reach for field in page.fields):
        return not_met("the page still offers to sign in")
    return confirmed(sent.effect.success or f'the sign-in form gave way to "{page.title or page.url}"')
