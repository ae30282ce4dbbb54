"""Says whether a request would change something, from its own words and from the action that set it off.

Rules apply in order. A command in the request outranks the control's label, since a misleading label is the very case
that this line is for. A request that gives no sign either way is harmless only if the action accounts for it.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from urllib.parse import unquote, urlsplit

from jevelin.core.guards.presses import fills_cart
from jevelin.core.language import lexicon
from jevelin.core.language.words import english, key_set, keys, stem
from jevelin.core.pages.forms import is_search_field, is_sign_in, words_of
from jevelin.core.pages.page import Page
from jevelin.core.secrecy.values import spaced
from jevelin.core.steps.actions import ENTRIES, Action, Operation
from jevelin.core.steps.effects import site_of
from jevelin.core.steps.outgoing import Outgoing

READING_METHODS = ("GET", "HEAD", "OPTIONS", "QUERY", "SEARCH", "PROPFIND", "REPORT")

_BUYS = key_set("buy pay purchase place reserve donate transfer charge refund")
_DELETES = (lexicon.DELETE - key_set("clear drop")) | key_set("del unlink deactivate")
_SENDS = lexicon.SEND - key_set("post release forward")
GRAVE = _DELETES | _BUYS | _SENDS | (lexicon.OTHER_COMMITS - key_set("block reset import"))
_KEEPS = key_set("save autosave submit create add insert update upsert set put patch write store apply")
_CHANGES = (GRAVE | _KEEPS | lexicon.TOGGLES - key_set("lock unlock watch")) | key_set(
    """confirm complete finish commit mutate change modify rename move assign toggle enable disable activate mark
    register signup revoke grant accept clear reset"""
)
_READS = key_set(
    """get list search find query fetch load read view show filter sort lookup suggest suggestion autocomplete typeahead
    preview validate validation check count render browse describe retrieve export download print calculate estimate
    quote refresh poll result detail more paginate onchange info availability qsearch index tree children"""
)
# What a plain POST makes one more of.
_MADE = key_set(
    """order payment checkout booking book reservation subscription transaction donation message comment post
    invitation application transfer purchase charge refund invite reply vote"""
)
_SIGNING_IN = key_set(
    "signin signout session auth authenticate authorize oauth token sso saml otp mfa captcha challenge"
)
_TELEMETRY = key_set(
    """analytic telemetry collect collector track beacon metric rum ping heartbeat keepalive vital pixel impression
    pageview envelope csp consent presence"""
)
_BOOKKEEPING = key_set(
    "event log stat error activity draft lock layout workspace ui seen viewed visit recent cookie hit click"
)
_TELEMETRY_FIELDS = re.compile(
    r"^(events?( name| type)?|metrics?|referr?er|user agent|viewport|(anonymous|distinct|visitor) id)$"
)
_STEPS = key_set("checkout wizard step")
_COMMAND_FIELD = re.compile(
    r"(?i)^[\W_]*(action|act|do|op|cmd|command|method|operation(_?name)?|call|fn|func|intent|route|eventtarget)$"
)
_READING_FIELDS = key_set(
    """q query search term keyword prefix filter sort orderby page offset limit cursor skip per length draw tab view
    viewstate facet fields expand"""
)
_CONTENT_FIELDS = key_set("amount recipient payee iban message comment body text content quantity qty")
_POINTING_FIELDS = key_set("id ids pk key slug uuid sku ref path url lang locale version")
_BROWSING_LABELS = key_set(
    "more load next previous prev page older newer refresh reload preview edit export download print"
)
_QUERYING_LABELS = key_set("search find filter sort")
_GRAPH = re.compile(r"(?:^|\})\s*mutation\b\s*(\w*)[^{]*\{\s*(?:\w+\s*:\s*)?(\w+)")
_GRAPH_QUERY = re.compile(r"\s*(query\b[^{]*|fragment\b[^{]*|subscription\b[^{]*)?\{")
_AN_ID = re.compile(r"(?i)\d+|[0-9a-f-]{8,}|v\d+")
_TELLING_ENTRY = 3


class Weight(IntEnum):
    HARMLESS = 0
    UNEXPLAINED = 1
    """Nothing shows that it only reads."""
    WRITES = 2
    GRAVE = 3
    """It says that it deletes, pays, sends or the like."""


def _words(text: str) -> tuple[str, ...]:
    return english(spaced(text[:200]))


def _keys(text: str) -> frozenset[str]:
    return frozenset(map(stem, _words(text)))


def _leaf(name: str) -> str:
    return name.rpartition(".")[2]


def _verb_in(command: str) -> str:
    """The first: `getDeleteReasons` reads and `saveSearch` writes. "Deleted" and "transfers" name things."""
    said = (stem(word) for word in _words(command) if stem(word) in _READS or not lexicon.is_inflected(word))
    return next((key for key in said if key in _READS | _CHANGES), "")


@dataclass
class Sending:
    request: Outgoing
    action: Action
    page: Page
    """On which the action was taken."""
    entered: Collection[str] = ()
    """What the run has typed, searches apart."""

    def __post_init__(self) -> None:
        request, target = self.request, self.action.target
        self.segments = [s for s in unquote(urlsplit(request.url).path).split("/") if s and not _AN_ID.fullmatch(s)]
        self.names = [_keys(_leaf(name)) for name, _ in request.fields]
        queries = [text for name, text in request.fields if _leaf(name) == "query"]
        self.mutations = [name for text in queries for found in _GRAPH.findall(text) for name in found[::-1] if name]
        self.asks_graph = not self.mutations and any(_GRAPH_QUERY.match(text) for text in queries)
        self.commands = self.mutations + self._commands()
        self.about = _keys(" ".join([*self.commands, *self.segments]))
        verbs = [verb for verb in map(_verb_in, self.commands) if verb]
        self.verb = "delet" if request.method == "DELETE" else self._gravest(verbs) or self._verb_of_path()
        self.label = words_of(target) if target else frozenset()
        self.beside = self.page.beside(target) if target else []

    def _commands(self) -> list[str]:
        """Fields that name the operation, and those of a pressed button, such as `do[save]`."""
        fields = self.request.fields
        named = [text for name, text in fields if _COMMAND_FIELD.match(_leaf(name))]
        pressed = (re.fullmatch(r"(?:_|do\[)([a-z]+)\]?", name) for name, _ in fields)
        return named + [found[1] for found in pressed if found]

    @staticmethod
    def _gravest(verbs: list[str]) -> str:
        return max(verbs, key=lambda verb: (verb in GRAVE, verb in _CHANGES), default="")

    def _verb_of_path(self) -> str:
        """Before the last segment only a bare command counts, as in `/delete/account`."""
        bare = (verb for s in self.segments[-2:-1] if len(_words(s)) == 1 and (verb := _verb_in(s)) in _DELETES)
        return _verb_in("".join(self.segments[-1:])) or next(bare, "")

    @property
    def says(self) -> frozenset[str]:
        """What the request says that it does, in the words that a goal would use."""
        made = _keys("".join(self.segments[-1:])) & _MADE
        return frozenset({self.verb}) & _CHANGES or made

    @property
    def names_a_commitment(self) -> bool:
        """It says that it deletes, buys, sends or the like, and not merely that it keeps something."""
        return bool(self.says & (GRAVE | lexicon.BUY | lexicon.SEND | {"checkout"}))

    @property
    def carries_an_entry(self) -> bool:
        entered = [text for text in self.entered if len(text) >= _TELLING_ENTRY]
        return any(text in value for _, value in self.request.fields for text in entered)

    def weight(self) -> Weight:
        if self.request.method in READING_METHODS:
            return Weight.GRAVE if self._deletes_by_get() else Weight.HARMLESS
        if self.asks_graph or self._only_fills_a_cart():
            return Weight.HARMLESS
        if self.verb in GRAVE - key_set("send"):
            return Weight.GRAVE
        if self._signs_in() or self._is_background() or self._is_a_step_of_several():
            return Weight.HARMLESS
        if self.verb in _CHANGES:
            return Weight.GRAVE if self.verb in GRAVE else Weight.WRITES
        if self.mutations or (self.request.method != "POST" and self.verb not in _READS):
            return Weight.WRITES
        if self._sends_a_filled_form():
            return Weight.WRITES if self.says else Weight.UNEXPLAINED
        if self.verb in _READS or self._asks_for_a_part():
            return Weight.HARMLESS
        if self.says and not self._echoes_the_control():
            return Weight.WRITES
        return Weight.HARMLESS if self._is_accounted_for() else Weight.UNEXPLAINED

    def _deletes_by_get(self) -> bool:
        """A page about deleting is only a page, but a script has no other reason to ask for such an address."""
        commands = [*self.commands, *self.segments[-1:]]
        is_bare = any(_words(command) in (("delete",), ("destroy",), ("unsubscribe",)) for command in commands)
        return is_bare and self.request.method == "GET" and not self.request.navigates

    def _only_fills_a_cart(self) -> bool:
        target = self.action.target
        if self.verb in _BUYS | key_set("submit confirm complete") or self.says & key_set("order payment"):
            return False
        by_its_button = target is not None and fills_cart(target) and self.verb not in GRAVE - key_set("remove")
        return by_its_button or (bool(self.about & lexicon.CART) and "checkout" not in self.says)

    def _signs_in(self) -> bool:
        if self.verb in _CHANGES - key_set("create submit send confirm"):
            return False
        if self.label & key_set("register signup") and "signin" not in self.label:
            return False
        federated = any(re.match(r"(?i)saml|id_token", name) for name, _ in self.request.all_fields)
        named = bool(_keys(" ".join([*self.commands, *self.segments[-2:]])) & _SIGNING_IN) and not self.says & _MADE
        return named or federated or bool(self.label & {"signin", "signout"}) or is_sign_in(self.beside)

    def _is_background(self) -> bool:
        """Telemetry, and what a page notes about itself."""
        request = self.request
        if request.navigates:
            return False
        last = _keys(" ".join([*self.commands, *self.segments[-2:]]))
        if last & _TELEMETRY or _keys(urlsplit(request.url).hostname or "") & _TELEMETRY:
            return self.verb not in _CHANGES - _KEEPS - key_set("send")
        if ("lock" in last or any(key.startswith("draft") for key in last)) and self.verb not in GRAVE:
            return True
        if self.carries_an_entry or self.says & _MADE:
            return False
        if any(_TELEMETRY_FIELDS.match(" ".join(_words(_leaf(name)))) for name, _ in request.fields):
            return request.method == "POST"
        is_of_another_site = site_of(request.url) != site_of(self.page.url) and not self._is_of_the_targets_frame()
        is_mute = request.method == "POST" and not self.says and not self.mutations
        has_a_title = any(name & key_set("title") for name in self.names) and request.method == "POST"
        notes = bool(last & _BOOKKEEPING) and self.verb not in _CHANGES - _KEEPS - {"mark"} and not has_a_title
        return notes or {"mark", "read"} <= last or (is_mute and (request.is_beacon or is_of_another_site))

    def _is_of_the_targets_frame(self) -> bool:
        return bool(self.action.target and site_of(self.action.target.frame) == site_of(self.request.url))

    def _advances(self) -> bool:
        target = self.action.target
        sends = target is not None and (target.submits or any(control.is_field for control in self.beside))
        return target is not None and sends and (lexicon.advances(target.label) or self.action.text == "Enter")

    def _is_a_step_of_several(self) -> bool:
        """A checkout keeps each step's answers, and commits to nothing before its last."""
        is_the_last = self.verb in _CHANGES - _KEEPS or "order" in self.says
        enters = "checkout" in self.label or self._advances() or self.action.operation in ENTRIES
        return enters and bool(self.about & _STEPS) and not is_the_last

    def _sends_a_filled_form(self) -> bool:
        """A form's own button, unless it says that it searches, previews or goes on, has its fields kept."""
        target = self.action.target
        if (
            target is None
            or self.verb in _READS
            or self.label & (_QUERYING_LABELS | _BROWSING_LABELS)
            or self._advances()
        ):
            return False
        fields = (control for control in self.beside if control.is_field and not is_search_field(control, self.page))
        return (target.submits or bool(self.label & _KEEPS)) and any(fields)

    def _asks_for_a_part(self) -> bool:
        asks = any(name & _READING_FIELDS for name in self.names) or "VIEWSTATE" in self.request.body.upper()
        return asks and not self._has_content()

    def _has_content(self) -> bool:
        fields = zip(self.names, self.request.fields, strict=True)
        return any(name and name <= _CONTENT_FIELDS and text for name, (key, text) in fields if "search" not in key)

    def _only_points(self) -> bool:
        return all(name & _POINTING_FIELDS for name in self.names)

    def _echoes_the_control(self) -> bool:
        """A tab called "Orders" that posts to `/orders` asks for them."""
        target = self.action.target
        if target is None or self.action.operation in ENTRIES:
            return False
        said = self.about | _keys(" ".join(text[:40] for _, text in self.request.fields[:8]))
        leads_there = bool(target.href) and urlsplit(target.href).path == urlsplit(self.request.url).path
        plainly = self._only_points() or (len(self.names) == 1 and not self._has_content())
        return plainly and (leads_there or not said.isdisjoint(lexicon.telling_keys(target.label)))

    def _is_accounted_for(self) -> bool:
        target, operation = self.action.target, self.action.operation
        boxes = [control for control in self.beside if control.takes_text]
        if target and target.takes_text:
            searches = is_search_field(target, self.page) or target.role == "combobox"
        else:
            has_only_a_search = bool(boxes) and all(is_search_field(box, self.page) for box in boxes)
            searches = has_only_a_search and target is not None and target.form is not None
        if searches or self.label & _QUERYING_LABELS or self._advances():
            return True
        if self._has_content() and not self.label & key_set("preview"):
            return False
        if operation in ENTRIES:
            return operation is Operation.SELECT and self._only_points()
        turns_a_page = (
            target is None or self.label & _BROWSING_LABELS or not any(map(str.isalpha, "".join(keys(target.name))))
        )
        path = urlsplit(self.request.url).path
        # With nothing in it, a request can still change the record that its address names.
        points = self._only_points() and bool(self.names or not re.search(r"/\d+(/|$)", path))
        posts_back = path == urlsplit(self.page.url).path
        return bool(turns_a_page) or points or posts_back or self._echoes_the_control()
