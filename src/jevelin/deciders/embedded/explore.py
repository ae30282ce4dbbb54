"""Best-first search of a site, with actions that change nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from urllib.parse import urldefrag

from jevelin.core.evidence.episode import route
from jevelin.core.goals.goal import Intent, Task
from jevelin.core.goals.names import rows_that_fit_alike, runs
from jevelin.core.goals.terms import Term
from jevelin.core.guards import guard
from jevelin.core.guards.scope import are_related, host_of
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys
from jevelin.core.pages.page import CHROME, Control, Page, is_address
from jevelin.core.pages.place import page_labels
from jevelin.core.pages.records import next_page
from jevelin.core.ports import Meaning, Situation
from jevelin.core.steps.actions import Action, Operation, Plan
from jevelin.core.steps.trail import Outcome, Step
from jevelin.deciders.embedded.features import Query
from jevelin.deciders.embedded.ranker import SURE, Ranked, rank_by_meaning, rank_by_words
from jevelin.deciders.embedded.search import search_box, search_for, subject_of

_MAX_STEPS = 42
_MAX_GUESSES = 22
_LIKELY, _PROMISING = 0.5, 0.2
_HOPELESS = 0.003
_LIST_OF_ITS_KIND = 0.84
_WORTH_A_RETURN = 0.05
_REMEMBERED = 25
_OFFERED = 5
_FILES = (".zip", ".gz", ".bz2", ".pdf", ".exe", ".txt", ".csv", ".xml", ".png", ".jpg", ".epub", ".json")
_DEAD_ENDS = key_set("download csv rss atom skip")
_WAYS = ("link", "button", "tab", "menuitem", "treeitem", "option")


def is_a_file(href: str) -> bool:
    return href.partition("?")[0].lower().endswith(_FILES)


def _adds_to_history(step: Step, page: Page) -> bool:
    """A tab may only rewrite the address, and going back from it would leave the page that the run began on."""
    followed = step.action.target is not None and is_address(step.action.target.href)
    return step.action.operation is not Operation.BACK and (followed or step.place.document != page.document)


def _was_out_of_reach(step: Step) -> bool:
    """A menu may keep its links far outside the window, or close and shift one from under the pointer."""
    link, effect = step.action.target, step.effect
    if link is None or not is_address(link.href) or step.action.operation is not Operation.CLICK:
        return False
    came_to_something = effect.navigated or effect.appeared or effect.added or effect.requests or effect.downloads
    is_plain = "#" not in link.href and link.href != step.place.url and not (effect.dialogs or step.commits)
    return step.outcome is Outcome.NOT_EXECUTED or (is_plain and not came_to_something)


def _opens_a_site_menu(step: Step) -> bool:
    """It is on every page, and holds the same there."""
    target = step.action.target
    is_in_the_frame = target is not None and (target.landmark in CHROME or target.line < 8) and "|" not in target.name
    return is_in_the_frame and step.is_press and not step.effect.navigated and not step.searches


def reach(control: Control, page: Page) -> Action | None:
    """The click on a control or, while it is hidden, what reveals it."""
    if not control.hidden:
        return Action(Operation.CLICK, control)
    opener = page.by_ref.get(control.opener)
    if opener is None or not opener.usable:
        # A row's own buttons often show while the pointer is over it.
        mate = next((c for c in page.controls if c.usable and c.row and c.row == control.row), None)
        # So does a menu under a plain caption. A link can be followed without that.
        captions = [] if is_address(control.href) or control.layer else page.pointable
        mate = mate or next((line for line in reversed(captions) if 0 <= control.line - line.line <= 1), None)
        return Action(Operation.HOVER, mate) if mate else None
    leads_away = is_address(opener.href) and "#" not in opener.href and opener.expanded is None
    return Action(Operation.HOVER if leads_away or opener.is_field else Operation.CLICK, opener)


def _lists_its_kind(task: Task, page: Page) -> bool:
    """Many lines begin as the task's subject does: "Order 1", "Order 2"."""
    leads = Counter(key for line in page.lines for key in keys(line.text)[:1])
    return any(leads[term.keys[0]] >= 8 for term in task.needed)


def _seek(situation: Situation) -> Action | None:
    """Scrolls for a name that a long list has not drawn. A number is first sought with the word before it."""
    task, page = situation.task, situation.page
    shown = Bag(page.texts)
    names = (task.spell(run) for run in runs(task, [term for term in task.needed if term.named and term.is_place]))
    if not (subject := next((name for name in names if not shown.has(keys(name))), "")):
        return None
    with_kind = [f"{kind.text} {subject}" for kind, name in pairwise(task.needed) if name.text == subject]
    sought = {s.action.text for s in situation.own_steps if s.place.url == page.url and not s.action.target}
    words = next((text for text in [*with_kind * subject.isdecimal(), subject] if text not in sought), "")
    return Action(Operation.SEEK, text=words) if words else None


def _has_another_number(control: Control, numbered: dict[str, str]) -> bool:
    """ "Story 2" is no way to story 250."""
    words = keys(control.name) if numbered else ()
    return len(words) == 2 and words[1].isdecimal() and numbered.get(words[0], words[1]) != words[1]


def _sorts(control: Control, page: Page) -> bool:
    return (
        0 <= control.line < len(page.lines)
        and page.lines[control.line].term
        and len(page.lines[control.line].cells) > 2
    )


def _is_the_file(link: Control, task: Task) -> bool:
    """A file leads nowhere, so it is fetched only if it is all that the task names."""
    words = Bag([link.name, link.row, link.href.rpartition("/")[2]])
    return task.intent is Intent.OPEN and bool(task.needed) and all(term.within(words) for term in task.needed)


def _is_elsewhere(link: Control, situation: Situation) -> bool:
    """Another site is gone to only if the goal names it, or the link is all that the goal asks to open."""
    there, here, task = host_of(link.href), host_of(link.frame or situation.page.url), situation.task
    if are_related(there, here):
        return False
    is_named = any(Bag([there]).has(term.keys) and len(term.key) > 3 and "." in term.text for term in task.needed)
    is_the_goal = task.intent is Intent.OPEN and all(term.within(Bag([link.name, there])) for term in task.needed)
    return not (is_named or is_the_goal)


class Explorer:
    """Remembers, for one task, where it has been and which links it has yet to try."""

    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        self._visited: set[str] = set()
        self._unopened: dict[str, float] = {}
        self._first_seen: dict[str, str] = {}
        """By a link's address, that of the first page that had it."""
        self._returns: Counter[str] = Counter()
        self._frontier: dict[str, tuple[float, Control]] = {}

    def sure_plan(self, situation: Situation) -> Plan | None:
        ranked = rank_by_words(Query(situation.task, situation.page), self._untried(situation))
        best = next(self._plans(ranked, situation), None)
        return best if best and not best.exploring else None

    async def plans(self, situation: Situation, terms: Sequence[Term] = ()) -> list[Plan]:
        """`terms` narrows the search to where some of the task's terms lead."""
        steps = [step for step in situation.own_steps if step.action.operation is not Operation.SEEK]
        guesses = sum(step.exploring and step.confidence < _LIKELY and not step.is_entry for step in steps)
        if len(steps) >= _MAX_STEPS or guesses >= _MAX_GUESSES:
            return []
        self._returns = Counter(step.action.text for step in steps if step.action.operation is Operation.OPEN)
        tried = {step.label for step in steps if step.acted and (step.effect.navigated or _opens_a_site_menu(step))}
        appeared = steps[-1].effect.appeared if steps and not steps[-1].effect.navigated else []
        fresh = self._fresh_links(situation.page, steps)
        query = Query(situation.task, situation.page, terms, tried, route(situation.steps), frozenset(appeared), fresh)
        ranked = rank_by_words(query, self._untried(situation))
        if (best := next(self._plans(ranked, situation), None)) is None or best.exploring:
            ranked = await rank_by_meaning(query, ranked, self._meaning)
        plans = list(islice(self._plans(ranked, situation), _REMEMBERED))
        # A page that was reached on a mere guess lends little weight to its own guesses.
        if steps and steps[-1].exploring and steps[-1].confidence < _LIKELY and not query.is_at_subject:
            for plan in plans:
                plan.probability *= 0.4 if plan.probability < _LIKELY else 1
        elsewhere = self._frontier_beside(plans, tried, situation.page)
        for plan in elsewhere if query.is_at_subject else []:
            plan.probability *= 0.3
        plans += elsewhere + ([] if terms else self._lookups(situation, query))
        if not plans and steps and steps[-1].effect.navigated and _adds_to_history(steps[-1], situation.page):
            plans = [Plan([Action(Operation.BACK)], _HOPELESS, exploring=True)]
        # The task before may have ended on a receipt that leads nowhere.
        before = next((step.place for step in reversed(situation.steps) if not step.place.from_post), None)
        if not plans and not steps and before and before.url != situation.page.url:
            plans = [Plan([Action(Operation.OPEN, text=before.url)], _HOPELESS, exploring=True)]
        return sorted(plans, key=lambda plan: -plan.probability)[:_OFFERED]

    def _fresh_links(self, page: Page, steps: Sequence[Step]) -> frozenset[str]:
        links = {control.href for control in page.controls if is_address(control.href)}
        self._first_seen |= dict.fromkeys(links - self._first_seen.keys(), page.url)
        last = next((step for step in reversed(steps) if step.effect.navigated), None)
        is_on_the_way = last and (last.confidence >= _PROMISING or last.searches) and len(self._visited) > 1
        return frozenset(link for link in links if is_on_the_way and self._first_seen[link] == page.url)

    def _untried(self, situation: Situation) -> list[Control]:
        page = situation.page
        steps = [
            s for s in situation.own_steps if s.action.operation is not Operation.HOVER and not _was_out_of_reach(s)
        ]
        used = [(step, step.action.target) for step in steps if step.action.target]
        self._visited |= {page.url, urldefrag(page.url).url} | {c.href for _, c in used if is_address(c.href)}
        numbered = {
            kind.key: n.key for kind, n in pairwise(situation.task.terms) if kind.matters and n.text.isdecimal()
        }
        pressed = {control.identity for step, control in used if step.place.url == page.url or control.role == "tab"}
        leads_nowhere = _DEAD_ENDS - situation.task.vocabulary - situation.task.control_verbs
        menus = Counter(control.identity for step, control in used if _opens_a_site_menu(step))
        pressed |= {identity for identity, times in menus.items() if times > 1}
        undecided = rows_that_fit_alike(situation.task, page)
        return [
            control
            for control in page.controls
            if control.row not in undecided
            if control.role in _WAYS and not (control.disabled or control.covered or control.expanded)
            if control.identity not in pressed and control.href not in self._visited
            if not (control.href.startswith("http") and _is_elsewhere(control, situation))
            if control.href.startswith(("http", "file", "javascript")) or not control.href
            if control.label.lower() not in ("close", "cancel") and not key_set(control.label) & leads_nowhere
            if not _has_another_number(control, numbered) and (situation.task.narrows or not _sorts(control, page))
            if not is_a_file(control.href) or _is_the_file(control, situation.task)
        ]

    def _plans(self, ranked: list[Ranked], situation: Situation) -> Iterator[Plan]:
        for entry in takewhile(lambda entry: entry.probability >= _HOPELESS, ranked):
            control, features = entry.control, entry.features
            related = features.gain > 0.1 or features.verb
            opens = features.opens or features.opens_subject or features.just_appeared or control.landmark == "dialog"
            opens = opens and control.role != "option"
            leads_on = not features.same_page and (
                control.role == "link" or is_address(control.href) or control.landmark == "navigation"
            )
            if (related or opens or leads_on) and (action := self._harmless_way(control, situation)):
                yield Plan([action], entry.probability, exploring=entry.probability < SURE)

    def _harmless_way(self, control: Control, situation: Situation) -> Action | None:
        page = situation.page
        sends_a_form = control.submits and any(c.takes_text for c in page.beside(control))
        click = Action(Operation.CLICK, control)
        # A button that only opens an editor may well be a POST.
        opens_editor = key_set(control.name) - lexicon.FILLER == {"edit"} and not guard.commits(click, page)
        looks = opens_editor or guard.only_looks(click, page, situation.goal, situation.index, situation.steps)
        if sends_a_form or not looks:
            return None
        if any(_was_out_of_reach(step) and step.label == control.label for step in situation.own_steps):
            return Action(Operation.OPEN, control, control.href) if is_address(control.href) else None
        action = reach(control, page)
        if not control.hidden:
            return action
        if action and guard.only_looks(action, page) and all(step.action != action for step in situation.own_steps):
            return action
        return Action(Operation.OPEN, control, control.href) if is_address(control.href) else None

    def _frontier_beside(self, plans: list[Plan], tried: set[str], page: Page) -> list[Plan]:
        """The best links of earlier pages. A link keeps the best score that any page gave it."""
        here = set()
        for plan in plans:
            action = plan.actions[0]
            if action.target and is_address(href := action.target.href) and action.operation is not Operation.HOVER:
                plan.probability = max(plan.probability, self._frontier.get(href, (0.0,))[0])
                self._frontier[href] = plan.probability, action.target
                here.add(href)
        # A page's menus and buttons have no address, so it is the page that is worth coming back to.
        unopened = sorted(
            plan.probability for plan in plans if plan.actions[0].target and not is_address(plan.actions[0].target.href)
        )
        leaves = bool(plans) and max(plan.probability for plan in plans) > max(unopened, default=0)
        self._unopened[page.url] = (
            0.0 if page.from_post or not unopened else unopened[-1] if leaves or len(unopened) == 1 else unopened[-2]
        )
        returns = [
            Plan([Action(Operation.OPEN, text=url)], 0.3 * probability, True)
            for url, probability in self._unopened.items()
            if url != page.url and probability > _WORTH_A_RETURN and self._returns[url] < 2
        ]
        return returns + [
            Plan(
                [Action(Operation.OPEN, link, href)],
                probability * (0.2 if link.name in tried and not link.row else 0.9),
                True,
            )
            for href, (probability, link) in self._frontier.items()
            if href not in here and href not in self._visited and urldefrag(href).url not in self._visited
        ]

    def _lookups(self, situation: Situation, query: Query) -> list[Plan]:
        """The site's own search and its next page, for a subject that no link names."""
        page, task = situation.page, situation.task
        subject = subject_of(task, Bag([*page_labels(page), *route(situation.steps)[:1]]))
        # One task has one subject. If its words together find nothing, the most telling one may.
        wordings = [subject.lstrip("#"), max(subject.split() or [""], key=len).lstrip("#")]
        if any(step.searches and step.action.text not in ("Enter", *wordings) for step in situation.own_steps):
            subject = ""
        lists_records = sum(bool(line.cells) and line.header is not None for line in page.lines) > 1
        related = any(wanted.known and wanted.terms[0].matters for wanted in query.wanted)
        plans = []
        following = next_page(page)
        if subject and following and following.href not in self._visited:
            action = self._harmless_way(following, situation)
            if action and (lists_records or related or following.role == "button"):
                plans.append(Plan([action], 0.45 if related else 0.3, exploring=True))
        # A list of other things is scrolled only where the user put us, not on every page that a guess leads to.
        has_wandered = any(step.exploring and step.effect.navigated for step in situation.own_steps)
        may_hold_it = page.scrolls and not following and (not has_wandered or _lists_its_kind(task, page))
        if may_hold_it and (seek := _seek(situation)):
            plans.append(Plan([seek], _LIST_OF_ITS_KIND if _lists_its_kind(task, page) else 0.4, exploring=True))
        box = search_box(page)
        untried = (
            text for text in wordings[: 1 + (not lists_records)] if box and not self._was_searched(text, box, situation)
        )
        if subject and box and (text := next(untried, "")):
            # A list that is all on show has nothing more to give its own search.
            worthwhile = following or not lists_records or box.landmark not in ("main", "search")
            is_name = any(term.named and term.text in subject for term in task.needed)
            plans += (
                [
                    Plan(
                        search_for(text, box),
                        (0.55 if is_name else 0.15) * (1 if text == wordings[0] else 0.4),
                        exploring=True,
                    )
                ]
                if worthwhile
                else []
            )
        return plans

    @staticmethod
    def _was_searched(subject: str, box: Control, situation: Situation) -> bool:
        """A box in the site's frame is the same on every page; one in the content is its page's own."""
        path, form = situation.page.url.partition("?")[0], situation.page.form_of(box)
        searches = [step for step in situation.steps if step.searches and step.action.text == subject]
        # Two steps on, a search has arrived at its results.
        results = [later.place.url for s in searches for later in situation.steps[s.number + 1 : s.number + 2]]
        if form and any(url.partition("?")[0] == form.action.partition("?")[0] for url in results):
            return True
        return (
            any((box.landmark != "main" and not box.section) or s.place.url.partition("?")[0] == path for s in searches)
            or box.value == subject
        )
