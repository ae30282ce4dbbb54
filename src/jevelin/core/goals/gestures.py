"""Tasks that name the very input to give: a double or right click, a hover, a drag, a key or a scroll."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from jevelin.core.goals.goal import Intent, Task
from jevelin.core.goals.names import near_miss
from jevelin.core.goals.terms import Term
from jevelin.core.language import lexicon
from jevelin.core.language.keyboard import read_chord
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.page import Control
from jevelin.core.steps.actions import Operation

_BY_VERB = {
    "doubleclick": Operation.DOUBLE_CLICK,
    "rightclick": Operation.RIGHT_CLICK,
    "hover": Operation.HOVER,
    "drag": Operation.DRAG,
}
_ONTO = frozenset("to onto into on over in above below before after".split())
_BOARD = key_set("card column lane board")
_KINDS_OF_THING = _BOARD | key_set("row file folder task zone icon cell element tile slot mouse")
_KEY_WORDS = key_set("key keyboard shortcut combination")
_WAYS = {"up": "up", "down": "down", "top": "top", "bottom": "bottom", "end": "bottom"}


@dataclass
class Gesture:
    operation: Operation
    on: list[Term] = field(default_factory=list)
    onto: list[Term] = field(default_factory=list)
    text: str = ""
    optional: bool = False
    """The task may be met in some other way."""


def _naming(terms: Sequence[Term]) -> list[Term]:
    """The words that pick a thing out. "Done" and "Top" are a column's names as well as small words."""
    telling = [term for term in terms if term.matters and (term.named or term.key not in _KINDS_OF_THING)]
    return telling or [term for term in terms if term.is_content]


def _is_a_verb(term: Term) -> bool:
    return term.key in lexicon.VERBS and not term.named


def chord_in(task: Task) -> str:
    """The key that the task says to press. A bare word that could be a button's label is none."""
    start = next((at + 1 for at, t in enumerate(task.terms) if t.verb and t.key in ("press", "hit")), len(task.terms))
    rest = [term for term in task.terms[start:] if term.lower != "the"]
    says_key = any(term.key in _KEY_WORDS for term in rest)
    rest = [term for term in rest if term.key not in _KEY_WORDS]
    for length in range(min(len(rest), 4), 0, -1):
        chord = read_chord("+".join(t.text for t in rest[:length])) or read_chord(task.spell(rest[:length]))
        could_be_a_label = chord and not chord.modifiers and chord.key not in ("Enter", "Escape", "Tab", "Space")
        if chord and (says_key or not could_be_a_label or chord.key.startswith(("Arrow", "Page", "F"))):
            return str(chord)
    return ""


def _drag(task: Task, optional: bool) -> Gesture | None:
    terms = [term for term in task.terms if not term.verb]
    cut = max((at for at, term in enumerate(terms) if term.lower in _ONTO and not term.named), default=0)
    source = terms[: next((at for at, term in enumerate(terms[:cut]) if term.lower in ("from", "out")), cut)]
    on, onto = _naming(source), _naming(terms[cut:])
    return Gesture(Operation.DRAG, on, onto, optional=optional) if on and onto else None


def _scroll(task: Task) -> Gesture:
    if named := [term for term in task.needed if term.named]:
        return Gesture(Operation.SEEK, named, text=" ".join(term.text for term in task.needed))
    ways = [_WAYS[term.lower] for term in task.terms if term.lower in _WAYS]
    return Gesture(Operation.SCROLL, text=ways[-1] if ways else "down")


def gesture_of(task: Task) -> Gesture | None:
    if task.verb == "mov":
        return _drag(task, optional=True)
    if task.intent is not Intent.PRESS:
        return None
    if task.says("back") and not any(term.is_content for term in task.terms) and not task.says("click", "press"):
        return Gesture(Operation.BACK)
    if task.verb == "drag":
        return _drag(task, optional=False)
    if task.verb in _BY_VERB:
        purpose = (at for at, (to, verb) in enumerate(pairwise(task.terms)) if to.lower == "to" and _is_a_verb(verb))
        return Gesture(_BY_VERB[task.verb], _naming(task.terms[: next(purpose, None)]))
    if task.verb == "scrol":
        return _scroll(task)
    return Gesture(Operation.PRESS, text=chord) if (chord := chord_in(task)) else None


def menu_name(task: Task) -> list[Term]:
    """The words before "menu" in "open the Account menu"."""
    opens_a_menu = task.intent is Intent.OPEN and task.says("menu", "dropdown", "submenu")
    return [term for term in task.needed if term.lower != "submenu"] if opens_a_menu else []


def speaks_of_a_board(task: Task) -> bool:
    return any(term.key in _BOARD for term in task.terms)


def is_named(control: Control, terms: Sequence[Term], task: Task) -> bool:
    """Whether the terms name the control, in its own words or with its row's, and not something longer."""
    own, texts = Bag([control.label]), [control.label, control.row]
    everything = all(term.within(Bag(texts)) for term in terms) and any(term.within(own) for term in terms)
    return everything and not near_miss(task, list(terms), texts)


def surplus(control: Control, terms: Sequence[Term]) -> int:
    """How many words of the control's label the terms do not have."""
    return len(set(lexicon.telling_keys(control.label)) - {key for term in terms for key in term.keys})
