"""The guard's judgement of one link or button: rules in order, of which the first that applies decides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from jevelin.core.goals.goal import Intent, Task
from jevelin.core.goals.terms import Role
from jevelin.core.language import lexicon, phrasebook
from jevelin.core.language.dates import find_date
from jevelin.core.language.words import Bag, english, is_foreign, key_set, keys, plain, senses_in
from jevelin.core.pages.forms import buttons_of, is_search_field, is_sign_in, takes_payment, words_of
from jevelin.core.pages.page import Control, Page, is_address
from jevelin.core.pages.place import address_words, page_labels

_GRAVE = lexicon.DELETE | lexicon.BUY | lexicon.SEND | lexicon.OTHER_COMMITS
_COMMITS = _GRAVE | key_set("save submit confirm yes accept agree disable deactivate enable activate")
# A link usually leads to a page about its words, so only a plain command counts.
_LINK_COMMANDS = _COMMITS - key_set("order book post release place payment import block transfer clear reply join")
_LINK_TOGGLES = lexicon.TOGGLES | key_set("mark unmark stop")
_ON_A_RECORD = re.compile(r"(?:/\d+/|[?&](?:action|do|op|cmd)=)([a-z_-]+)/?(?:$|[?&])")
_SCRIPT = re.compile(r"/([a-z]+)\.php\?")
_SIGNED = re.compile(r"(?i)[?&](_?csrf\w*|\w*nonce|sectok|authenticity_token|sesskey)=\w")
_ADDRESS_COMMANDS = key_set("delete remove destroy unsubscribe approve publish revoke toggle")
# Harmless before any object ("Show invoices"), and harmless only among themselves ("Close menu", not "Close account").
_VIEWING_VERBS = key_set(
    """search find filter sort show hide view see read expand collapse load browse next previous prev back edit new
    preview copy print download export"""
)
_VIEWING_WORDS = _VIEWING_VERBS | key_set(
    """open close dismiss toggle go skip more less older newer first last menu navigation nav sidebar dialog window
    details help refresh reload today hamburger options actions settings home signin signout page month year tools"""
)
_ALSO_NOUNS = key_set(
    """book order post report count list release review type flag block start head query transfer archive import export
    place mark view display new upgrade file log email contact schedule"""
)
_HARMLESS_VERBS = _VIEWING_WORDS | _ALSO_NOUNS | lexicon.ADVANCE
_NOUNS = """account profile notifications preferences manage members assignee assignees labels tags milestone priority
    category filters columns status"""
_PLACES = [*map(keys, _NOUNS.split()), keys("due date")]
_DROPS_DOWN = re.compile(r"[▾▼⌄▸]$|^\w+( \w+)?: \S")
_OPENS_AN_EDITOR = key_set("compose reply forward write")
_QUERYING = key_set("search find filter go show view apply refresh sort")
_SYMBOLS = frozenset("‹ › « » < > ← → … ... ⋮ ⋯ ☰".split())
_STEP_OF_SEVERAL = re.compile(r"(?i)\bstep (\d+) (?:of|/) (?!\1\b)\d+")


def _is_open_to_doubt(label: str) -> bool:
    """A foreign label whose translation cannot show that it is harmless.

    A word of it may have a graver sense, or be a verb that we lack. German, for one, puts the verb last.
    """
    if not is_foreign(label):
        return False
    names = frozenset(plain(" ".join(word for word in label.split()[1:] if word.istitle())))
    for at, (words, entry) in enumerate(phrasebook.read(plain(label))):
        said = key_set(" ".join(words))
        is_known = entry or words[0] in names or not words[0].isalpha() or said <= _VIEWING_WORDS | lexicon.FILLER
        is_verb = entry and any(own[0].startswith(phrasebook.OPENS) for own in entry.senses.values())
        if not is_known or (at and is_verb and not said <= _HARMLESS_VERBS):
            return True
    return bool((senses_in(label) - key_set(label)) & _COMMITS) or ("and" in senses_in(label) and bool(names))


def fills_cart(control: Control) -> bool:
    words = words_of(control)
    if "and" in senses_in(control.name):  # What else it does may be in a word that we lack.
        return False
    return bool(words & lexicon.CART and words & key_set("add put update remove")) and not words & lexicon.BUY


def names_a_commitment(control: Control) -> bool:
    return bool(words_of(control) & _COMMITS)


def address_commits(url: str) -> bool:
    static = urlsplit(url).path.endswith((".html", ".htm")) and not urlsplit(url).query
    verbs = [verb for verb in _ON_A_RECORD.findall(url) if not lexicon.is_inflected(verb)]
    script = _SCRIPT.search(url)
    toggles = bool(script and script[1] in lexicon.TOGGLES) or any(
        key_set(verb) & (_LINK_TOGGLES | lexicon.OTHER_COMMITS) for verb in verbs
    )
    return toggles or (not static and bool(key_set(address_words(url)) & _ADDRESS_COMMANDS))


def is_an_avatar(control: Control) -> bool:
    """The picture or the initials that open the account's menu."""
    if control.role != "button" or control.submits:
        return False
    looks_it = re.fullmatch(r"[A-Z]{1,2} ?[▾▼⌄]?", control.name) or "avatar" in f"{control.name} {control.hint}".lower()
    is_up_top = control.landmark in ("banner", "navigation") or control.line < 6
    return bool(looks_it) and is_up_top


@dataclass
class Press:
    control: Control
    page: Page
    tasks: Sequence[Task]
    """What the run has still to do."""

    def __post_init__(self) -> None:
        self.worded = bool(re.search(r"[^\W\d_]", self.control.name))
        self.words = key_set(self.control.name) if self.worded else words_of(self.control)
        if not self.worded and self.control.label in ("more", "menu", "settings", "edit", "search", "account"):
            self.words = key_set(self.control.label)
        self.doubtful = _is_open_to_doubt(self.control.name) or self._may_save_an_edit()
        self.form = self.page.form_of(self.control)
        self.posts = self.control.submits and self.form is not None and self.form.method == "post"

    def _may_save_an_edit(self) -> bool:
        """Under a form, "Modifier" and "Modifica" say what "Save" says."""
        if "edit" not in self.words or not is_foreign(self.control.name):
            return False
        beside = self.page.beside(self.control)
        return self.control.submits or any(c.takes_text and not is_search_field(c, self.page) for c in beside)

    def commits(self) -> bool:
        rules = (self._by_role, self._as_link, self._by_its_form, self._by_its_words, self._as_advance, self._as_submit)
        return next((verdict for rule in rules if (verdict := rule()) is not None), not self._is_browsing())

    def _by_role(self) -> bool | None:
        control = self.control
        if control.is_field or control.kind == "row" or fills_cart(control):
            return False
        if control.kind == "plain" and any(
            t.intent is not Intent.PRESS and self._is_a_card_of(t) for t in self.tasks[:1]
        ):
            return False
        if control.role in ("tab", "option", "treeitem") or (control.expanded is not None and not control.submits):
            return (
                bool({*keys(control.name)[:1], lexicon.command_in(control.name)} & lexicon.DELETE)
                and control.role != "tab"
            )
        return None

    def _as_link(self) -> bool | None:
        control, spelled = self.control, english(self.control.name)
        if not is_address(control.href) or control.submits:
            return None
        lead = "" if self._is_a_title() else lexicon.command_in(control.label)
        is_a_page = urlsplit(control.href).path.endswith(".html") or control.landmark == "navigation"
        if lead in _LINK_TOGGLES and len(spelled) <= 5 and "(" not in control.name and not is_a_page:
            return True
        # A link is signed against forgery only if following it does something.
        if _SIGNED.search(control.href) and not self.words & {"signin", "signout"}:
            links = [other.href for other in self.page.controls[:60] if is_address(other.href)]
            if sum(bool(_SIGNED.search(href)) for href in links) * 2 < len(links):
                return True
        # "remove()" names a function.
        commands = lead in _LINK_COMMANDS and len(spelled) <= 6 and "(" not in control.name
        # A menu's "Pay someone" and "Trash" are places.
        commands &= control.landmark != "navigation" or (lead in lexicon.DELETE and len(spelled) > 1)
        return commands or (lead in lexicon.BUY and "now" in (spelled[0], spelled[-1])) or address_commits(control.href)

    def _is_a_title(self) -> bool:
        """The record that the task is about may be called "Send the invoices", or "deploy-web"."""
        words, task = keys(self.control.name), next(iter(self.tasks), None)
        if (
            task is None
            or len(words) < 2
            or (task.intent not in (Intent.CHANGE, Intent.ASK) and not task.having(Role.KIND))
        ):
            return False
        lines = self.page.lines[self.control.line : self.control.line + 1]
        is_listed = bool(self.control.row) or any(line.level or line.begins for line in lines)
        return task.intent is not Intent.PRESS and is_listed and task.is_a_name(self.control.name)

    def _by_its_form(self) -> bool | None:
        beside = self.page.beside(self.control)
        has_fields = any(control.is_field and not is_search_field(control, self.page) for control in beside)
        if self.words and self.words <= _OPENS_AN_EDITOR and not (self.control.submits or has_fields or self.doubtful):
            return False
        if self.words & (_GRAVE | key_set("save")) or self.control not in buttons_of(beside):
            return None
        typed = [control for control in beside if control.takes_text]
        searches = self.control.submits and bool(typed) and all(is_search_field(box, self.page) for box in typed)
        return False if is_sign_in(beside) or (searches and not self.posts) else None

    def _by_its_words(self) -> bool | None:
        only_backs_out = self.words <= key_set("cancel clear filter search reset") and not self.control.submits
        if self.words and only_backs_out and self.words != {"clear"} and not self.doubtful:
            return False
        return True if self.words & _COMMITS else None

    def _as_advance(self) -> bool | None:
        """ "Continue" can be a last step, so it is harmless only with a sign that another one follows."""
        turns_a_page = self.words & key_set("page month year slide") and not self.control.submits
        does_more = self.doubtful or self.words & (lexicon.CREATE | lexicon.EDIT)
        if not lexicon.advances(self.control.name) or turns_a_page or does_more:
            return None
        page, beside = self.page, self.page.beside(self.control)
        labels = page_labels(page)
        about = key_set(
            " ".join([*labels[1:], self.control.section, urlsplit(self.form.action).path if self.form else ""])
        )
        if takes_payment(beside) or any(control.secret for control in beside) or about & _COMMITS - key_set("book"):
            return True
        if "signin" in key_set(" ".join(labels)) or not (self.posts or any(control.is_field for control in beside)):
            return False
        return not any(task.buys for task in self.tasks) and not any(_STEP_OF_SEVERAL.search(t) for t in page.texts)

    def _as_submit(self) -> bool | None:
        if not self.control.submits:
            return None
        if self.doubtful:
            return True
        if self.posts or self.form is None:
            return not self.words & key_set("search find filter signin signout preview edit")
        return not self.words & _QUERYING and not self._is_browsing()

    def _is_browsing(self) -> bool:
        control = self.control
        telling = lexicon.telling_keys(control.name)
        picks_a_number = control.name.isdigit() or find_date(control.name) is not None
        if self.worded and not picks_a_number:
            by_words = (
                bool(telling)
                and not self.doubtful
                and (telling[0] in _VIEWING_VERBS or _VIEWING_WORDS.issuperset(telling) or telling in _PLACES)
            )
        else:
            by_words = (
                picks_a_number
                or control.name in _SYMBOLS
                or keys(control.label) in _PLACES
                or bool(self.words & _VIEWING_WORDS - key_set("toggle go"))
            )
        in_a_menu = control.landmark == "navigation" and not self.words & (lexicon.CREATE | lexicon.EDIT)
        drops_down = _DROPS_DOWN.search(control.name) and not self.words & lexicon.VERBS - _VIEWING_WORDS
        reveals = control.popup or drops_down or is_an_avatar(control) or self._has_a_menu()
        return by_words or (not control.submits and (bool(reveals) or in_a_menu or self._names_a_place()))

    def _has_a_menu(self) -> bool:
        """Hidden links follow it, and it has no command of its own."""
        hidden = (c for c in self.page.controls if c.opener == self.control.ref and c.role in ("link", "menuitem"))
        return not self.words & lexicon.VERBS and not self.doubtful and any(hidden)

    def _names_a_place(self) -> bool:
        """After "open the Orion project", a button that says only "Orion" is the way there."""
        if not self.tasks or not self.worded:
            return False
        task = self.tasks[0]
        if self.words & lexicon.VERBS:
            return False
        looks = task.intent is Intent.ASK or task.narrows or (task.intent is Intent.OPEN and task.verb in lexicon.OPEN)
        acts_on_it = task.intent is Intent.CHANGE and task.closer not in lexicon.PRESS
        places = [term for term in task.needed if looks or (acts_on_it and term.role in (Role.NAME, Role.FIELD))]
        spelled = tuple(key for key in lexicon.telling_keys(self.control.name) if key not in lexicon.FILLER)
        return Bag([" ".join(term.text for term in places)]).has(spelled) or any(spelled in t.aliases for t in places)

    def _is_a_card_of(self, task: Task) -> bool:
        """One of a list's items, which shows the name that the task has and does not begin with a command."""
        control, label = self.control, Bag([self.control.name])
        is_an_item = any(line.begins for line in self.page.lines[max(control.line - 1, 0) : control.line + 1])
        views = (Role.TRAIT, Role.CHOICE) if task.selects else ()
        names = ([term for term in name if term.is_content] for name in task.phrases(Role.NAME, Role.KIND, *views))
        shown = [term for name in names if all(term.within(label) for term in name) for term in name]
        lead = lexicon.command_in(control.name)
        commands = lead in lexicon.VERBS and not any(lead in term.keys and term.named for term in shown)
        is_all_it_says = len(label.keys) <= len({key for term in shown for key in term.keys}) + 1
        return is_an_item and bool(shown) and not commands and not (is_all_it_says and lead in _LINK_COMMANDS)
