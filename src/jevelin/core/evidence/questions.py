"""What a question asks for, and whether a given piece of the page answers it."""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from jevelin.core.evidence import coverage
from jevelin.core.goals.goal import Act, Task
from jevelin.core.goals.names import is_shown, near_miss
from jevelin.core.goals.terms import Role, Term
from jevelin.core.language import lexicon
from jevelin.core.language.dates import DATE, DAY_AND_MONTH
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.page import Control, Line, Page
from jevelin.core.pages.place import address_words, page_labels, site_words

_NUMBER = r"\d|(?i:\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b)"
_TIME = (
    rf"{DATE}|{DAY_AND_MONTH}|\b\d{{4}}\b|\d:\d\d|(?i:\d ?[ap]m\b|day\b|\bago\b|version \d|\bnoon\b|\d+(st|nd|rd|th)\b)"
)
_SHAPES = [
    (key_set("email"), r"\S@\S"),
    (key_set("year"), r"\b\d{4}\b"),
    (key_set("date deadline hours"), _TIME),
    (key_set("price cost total phone version number amount limit port width height"), r"\d"),
]
# They say what shape the answer has; a page need not repeat them.
_SHAPE_WORDS = key_set("number year date name amount total address time hours day copy piece")
_UNIT = r"(?:ms|milliseconds?|s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|years?)"
_DURATION = rf"(?:\d ?|(?i:\b(?:an?|one|two|three|four|five|six|ten|twelve|thirty) ))(?:\w+ )?{_UNIT}\b"
_FREQUENCY = rf"{_DURATION}|(?i:\b(?:every|each|once|twice|hourly|daily|nightly|weekly|monthly|yearly|annually)\b)"
# With the kind of answer given by "how long" or "who", these add nothing that a page would have to repeat.
_LIGHT_VERBS = key_set("take get have come go last make give run fit hold need leave put note down stand live belong")


PRICE = r"[$€£¥₹] ?\d[\d.,]*|\d[\d.,]* ?[$€£]"
_EVENTS = frozenset("added introduced removed deprecated changed".split())
_COUNT = re.compile(r"\d ((?:[a-z]+ ?){1,4})")
_OF_ANY_COUNT = key_set(
    "total found match matching registered listed shown available left remaining stock selected altogether"
)
_IN_USE = frozenset("installed used running set configured selected listed mentioned specified".split())
_CODE_THINGS = key_set("setting option flag function method class parameter variable command attribute key")
_ON_OR_OFF = key_set("enabled disabled activated turned switched")
_FACT_NOUNS = key_set("reference link result")
_MONEY = r"[$€£¥₹] ?\d|\d ?(?:[$€£]|USD|EUR|GBP)|\d[.,]\d\d\b"


BARE_DATE, BYLINE = "date", "author posted by opened started created reported added submitted filed"
_SELF_EVIDENT = {
    BARE_DATE: f"{DATE}|{DAY_AND_MONTH}",
    "version": r"(?<![\w.])v?\d+\.\d+\.\d{1,3}(?![\d.]*\d)",
    "email": r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "url link address": r"https?://\S+",
    "phone": r"(?<![\w-])(?!\(?\d{4}-\d\d-\d\d)\+?\(?\d{2,4}\)?[ -]\d[\d -]{2,}\d",
}
_SHORT_LINE = 140
_BY = re.compile(r"\b[Bb]y:? ([A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*)*|@?[a-z][\w.-]*\w(?= on | at | ?[·•|,]|$))")
_LATER_HANDS = key_set("last edited updated modified assigned closed resolved owned approved reviewed powered sorted")


def shape_of(task: Task) -> re.Pattern[str]:
    """What any answer must contain."""
    if task.says("much") and all(term.named for term in task.needed):
        return re.compile(_MONEY)
    if task.says("many") or task.act is Act.COUNT:
        return re.compile(rf"(?<![$€£¥₹\d.,])(?:{_NUMBER})")
    if task.says("much"):
        return re.compile(_NUMBER)
    if task.says("how") and task.says("long", "often"):
        return re.compile(_FREQUENCY if task.says("often") else _DURATION)
    if task.says("when") or (task.says("what") and task.says("time") and not task.says("zone")):
        return re.compile(_TIME)
    if task.says("who", "whom", "whose"):
        return re.compile(r"^(?!\w+://)[^\W\d]\S*$|(?<=\s)[^\W\da-z]\w|^[^\W\da-z]\w+ (is|was|has|\()|@")
    asked = frozenset(term.key for term in head_of(task))
    return re.compile(next((shape for words, shape in _SHAPES if words & asked), r"\w"))


def head_of(task: Task) -> list[Term]:
    """The words for the fact itself, as opposed to the thing that it is a fact about."""
    by_its_word = task.says("who", "when", "where") or (task.says("much") and bool(task.having(Role.NAME)))
    asked = [*task.phrases(Role.FIELD), *task.phrases(Role.ON, Role.OFF, Role.TRAIT) * (task.act is Act.WHETHER)]
    # In "the errno module" and "in the glossary", the noun only says where.
    pairs = [
        pair
        for pair in pairwise(task.terms)
        if any(term.role in (Role.NAME, Role.QUERY) and not term.owns for term in pair)
    ]
    beside_a_name = [term for pair in pairs for term in pair]
    kinds = [p for p in task.phrases(Role.KIND) if not set(p) & {*task.containers, *beside_a_name}]
    asked += kinds * (not by_its_word)
    heads = ([term for term in phrase if term.matters or term.aliases] for phrase in asked)
    return next(filter(None, heads), [])


def wanted(task: Task) -> list[Term]:
    """The terms that the answer and its surroundings must account for."""
    telling = [term for term in task.needed if term.named or term.key not in _SHAPE_WORDS]
    if task.says("how", "when", "where", "who", "does") or shape_of(task).pattern != r"\w":
        telling = [term for term in telling if term.named or term.key not in _LIGHT_VERBS]
    # Whether a named setting is enabled is also answered by "Disabled" or "No".
    if task.act is Act.WHETHER and task.having(Role.ON, Role.OFF, Role.FIELD):
        telling = [term for term in telling if term.key not in _ON_OR_OFF]
    head = head_of(task)
    telling += [term for term in head if term.aliases and not term.matters and not task.says("when", "much")]
    # In "the booking reference", the last noun is the fact, however common a word it is.
    last = task.terms[task.terms.index(head[-1]) + 1 :][:1] if head and not head[-1].named else []
    telling += [term for term in last if term.key in _FACT_NOUNS]
    beside_head = [term for term in telling if not term.named]
    by_its_shape = task.says("how") and task.says("long", "often")
    return telling if beside_head or (telling and by_its_shape) else task.needed


@dataclass
class Surroundings:
    """The texts that say what a line or field is about, from its own outward."""

    own: list[str]
    near: list[str]
    far: list[str]
    heading: str = ""
    """The few words that it stands right under, if any."""

    @property
    def all(self) -> list[str]:
        return self.own + self.near + self.far


def page_context(page: Page, path: list[str]) -> list[str]:
    return [*page_labels(page), address_words(page.url), *path[:1]]


def around_line(page: Page, index: int, quote: str, context: list[str]) -> Surroundings:
    """In a table, only the header of the column that holds `quote` speaks for it."""
    line = page.lines[index]
    own = [line.text]
    if line.header is not None:
        own += [title for title, cell in zip(page.lines[line.header].cells, line.cells, strict=False) if quote in cell]
    elif len(line.cells) > 2 and (pair := next((p for p in pairs_in(line) if p[1] == quote), None)):
        own = [" ".join(pair)]
    elif label := label_above(page, index):
        own.append(label)
    if quote and (len(own) == 1 or (line.header is not None and quote not in line.cells)):
        own += [label for label, found in unlabelled_facts(line.text) if found == quote][:1]
    above = [parent.text for parent in page.above(index)]
    card = [other.text for other in page.item_around(index) if other is not line and len(other.text) < 160]
    # The question that unfolds an answer heads it.
    card += [c.name for c in page.unfolded if 0 < index - c.line <= 2] if quote else []
    is_defined = line.parent is not None and page.lines[line.parent].term
    card = [] if is_defined else card
    is_close = line.parent is not None and index - line.parent <= 3 and page.lines[line.parent].level != 1
    heading = above[0].rstrip("¶#") if above and is_close and len(above[0]) < 80 else ""
    return Surroundings(own, card or above[:1], above[not card :] + context, heading)


def is_headed_by_the_answer(task: Task, quote: str, around: Surroundings) -> bool:
    """ "Which setting halts on a warning?" describes a thing, whose name heads the sentence that says so."""
    words = [term for term in task.terms if term.is_content]
    if not (around.heading and task.act is Act.ASK and task.terms[0].lower == "which" and len(words) > 3):
        return False
    noun, sentence = words[0], Bag([quote])
    is_of_the_kind = noun.within(Bag([around.heading])) or (
        noun.key in _CODE_THINGS and " " not in around.heading.partition("(")[0]
    )
    return is_of_the_kind and all(term.within(sentence) for term in words[1:] if term.matters)


def unlabelled_facts(text: str) -> list[tuple[str, str]]:
    """The values in a short line that show by their shape what they are, each with words for that."""
    if len(text) > _SHORT_LINE:
        return []
    facts = [(label, found[0]) for label, shape in _SELF_EVIDENT.items() for found in re.finditer(shape, text)]
    # "Edited by" and "assigned by" name someone else than the author.
    others = " by" in text and key_set(text.partition(" by")[0]) & _LATER_HANDS
    return facts + [(BYLINE, found[1]) for found in _BY.finditer(text) if found[1] not in lexicon.GLUE and not others]


def pairs_in(line: Line) -> list[tuple[str, str]]:
    """A row with no header above it may hold labels and values by turns."""
    by_turns = len(line.cells) == 2 or (line.header is None and len(line.cells) == 4)
    return [pair for pair in zip(line.cells[::2], line.cells[1::2], strict=False) if by_turns and all(pair)]


def around_field(field: Control, page: Page, context: list[str]) -> Surroundings:
    """An editor may say which record it is for only in its first fields."""
    mates = (f for f in page.fields if f.form == field.form is not None and f.takes_text and 0 < len(f.value) < 80)
    return Surroundings([field.name], [field.row], [field.section, *context, *(f.value for f in islice(mates, 3))])


def label_above(page: Page, index: int) -> str:
    """What names a line: the one before it, or a lesser heading with next to nothing else under it."""
    line, following = page.lines[index], page.lines[index + 1 : index + 2]
    if index and is_label(page, index - 1):
        return page.lines[index - 1].text
    if line.parent is None or line.level or line.cells or line.only_controls or index - line.parent > 2:
        return ""
    above = page.lines[line.parent : index]
    ends = not following or following[0].level or following[0].term or following[0].landmark != line.landmark
    is_a_tile = above[0].level > 1 and ends and all(len(part.text) <= 40 for part in [*above, line])
    return " ".join(part.text for part in above) if is_a_tile else ""


def is_label(page: Page, index: int) -> bool:
    """Whether a line names the one after it."""
    line = page.lines[index]
    following = "".join(line.text for line in page.lines[index + 1 : index + 2])
    # A tile shows a few words over a figure.
    is_tile = (
        not line.only_controls
        and not re.search(r"[\d.:]", line.text)
        and bool(re.fullmatch(r"\W{0,2}\d[\d.,]*\W?\w{0,3}", following))
    )
    return len(line.text) <= 60 and not line.cells and (line.term or line.text.endswith(":") or is_tile)


def value_of(field: Control) -> str:
    return ("yes" if field.checked else "no") if field.is_toggle else field.value


def objection(task: Task, around: Surroundings, page: Page) -> str:
    """Why a text in these surroundings is not about what the task asks, or nothing if it is."""
    if is_headed_by_the_answer(task, around.own[0], around):
        return ""
    terms, head, unsaid = wanted(task), head_of(task), implied(around.own)
    everything = Bag(around.all + unsaid)
    # The word for the fact itself must stand by the answer; a page about "status" does not make every line one.
    close = Bag(around.own + around.near + unsaid)
    attribute = [
        t
        for t in [t for t in head if t in terms][-1:]
        if not t.named and not task.says("many", "which", "who", "when", "where", "how")
    ]
    missing = [term for term in terms if not term.within(close if term in attribute else everything)]
    missing += [
        term for term in terms if term.key.isdecimal() and term not in missing and not is_shown(term, around.all)
    ]
    unexcused = coverage.without_classifiers(missing, task, everything, site_words(page))
    missing = [term for term in missing if term in unexcused or term in head]
    if task.says("when") and around.own[1:2] == [BARE_DATE]:
        missing = [term for term in missing if term.role is not Role.FIELD]
    # "Added" is what the question is about, however idle it looks.
    events = [
        term for term in task.terms if term.lower in _EVENTS and not term.named and task.says("version", "versión")
    ]
    missing += [term for term in events if term not in missing and not term.within(close)]
    # In "which version of X is installed", the last word only says that there is one.
    if task.says("which", "what") and head and task.having(Role.NAME) and not set(missing) & set(head):
        missing = [term for term in missing if term.lower not in _IN_USE]
    if task.says("year") and Bag(around.own[1:]).keys == {"year"}:
        missing = [term for term in missing if term.lower not in ("published", "released", "written", "made")]
    # With the fact and its owner both found, a loose word about them is no reason to doubt.
    is_pinned = bool(head) and bool(task.having(Role.NAME)) and not set(missing) & set(head)
    if is_pinned and len(missing) == 1 and missing[0].role is Role.KIND and not missing[0].named:
        missing = [term for term in missing if term.spelled_in(site_words(page)) or term.key in lexicon.CONTRASTS]
    if missing:
        return f'the text does not speak of "{missing[0].text}"'
    names = [term for term in terms if term.named and term not in task.containers]
    if around.own[1:2] == ["version"] and not all(term.within(Bag(around.own)) for term in names):
        return "that may be the version of something else"
    if task.act is Act.COUNT and " | " not in around.own[0] and (rest := _narrowing_of_a_count(task, around.own[0])):
        return f'that only counts those "{rest}"'
    # A row that ends "by Ann" is not about Ann.
    if " | " in around.own[0] and not task.says("by", "who", "which") and not any(term.owns for term in names):
        unsigned = Bag(_BY.sub("", text) for text in around.all)
        if signer := next((term for term in names if not term.within(unsigned)), None):
            return f'the row is only by "{signer.text}"'
    if not head and ("what", "in") in pairwise(term.lower for term in task.terms if term.lower not in ("is", "are")):
        return "the text does not say what it holds"
    asks_what_it_is = not head and not task.says("who", "when", "where", "much", "many", "long", "often")
    if asks_what_it_is and names and not names[-1].within(close):
        return f'the text is not about "{names[-1].text}"'
    if (
        all(term.named for term in terms)
        and not _defines(terms, around)
        and not task.says("when", "many", "much", "long", "often")
        and not (task.says("who") and around.own[1:2] == [BYLINE])
    ):
        return "the text mentions the name without saying what it is"
    own = Bag(around.own)
    subject = [term for term in terms if term not in head and not term.owns and (term.named or not term.within(own))]
    if longer := near_miss(task, subject, [text for text in around.all if len(text) < 300]):
        return f'the page shows "{longer}", which is not what the goal names'
    return ""


def _narrowing_of_a_count(task: Task, text: str) -> str:
    """ "120 members joined in 2026" does not say how many there are."""
    nouns = [phrase[-1] for phrase in task.phrases(Role.KIND)[:1]]
    claims = [claim for claim in _COUNT.findall(text) if any(noun.within(Bag([claim])) for noun in nouns)]
    extras = [
        [w for w in claim.split() if not set(lexicon.telling_keys(w)) <= task.vocabulary | _OF_ANY_COUNT]
        for claim in claims
    ]
    return " ".join(extras[0]) if extras and all(extras) else ""


def _defines(terms: list[Term], around: Surroundings) -> bool:
    """The text begins with the name, or stands under it."""
    openings = [" ".join(text.split()[: len(terms) + 2]) for text in around.own + around.near]
    return all(term.within(Bag(openings)) for term in terms)


def implied(texts: list[str]) -> list[str]:
    """`size=10` in a signature says "default" without the word, and a sum by itself says "price"."""
    if len(texts) == 1 and re.fullmatch(PRICE, texts[0]):
        return ["price"]
    paid = ["pay spend"] * any("total" in key_set(text) and re.search(PRICE, text) is not None for text in texts)
    return paid + ["default parameter"] * any(re.search(r"\(.*\w ?= ?\S", text) is not None for text in texts)
