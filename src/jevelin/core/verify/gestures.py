"""Tasks that are met by one named input, or by a file arriving."""

from jevelin.core.goals.gestures import Gesture, is_named, menu_name
from jevelin.core.goals.goal import Intent
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.page import Page
from jevelin.core.steps.actions import Operation
from jevelin.core.steps.effects import refusal, was_declined
from jevelin.core.steps.trail import Step
from jevelin.core.verify.case import Case, Judgement, confirmed, not_met

_AFFIRMING = lexicon.AFFIRM | lexicon.PRESS | key_set("accept dialog confirmation alert popup prompt asked deletion")
_FETCHES = key_set("download export generate")


def gestured(case: Case, gesture: Gesture) -> Judgement:
    last = case.own[-1] if case.own else None
    if gesture.operation is Operation.SEEK:
        shown = (line.text for line in case.page.lines if all(term.within(Bag([line.text])) for term in gesture.on))
        return confirmed(line) if (line := next(shown, "")) else not_met(f'"{gesture.text}" is not shown')
    if last is None or last.action.operation is not gesture.operation or last.action.text != gesture.text:
        return not_met(f"there has been no {gesture.operation.replace('_', ' ')}")
    for control, terms in ((last.action.target, gesture.on), (last.action.onto, gesture.onto)):
        if terms and not (control and is_named(control, terms, case.task)):
            return not_met(f"{last.action} is not what the goal asks for")
    if why := refusal(last) or ("the site asks for confirmation" if was_declined(last) else ""):
        return not_met(why)
    if not last.effect.happened and gesture.operation is not Operation.SCROLL:
        return not_met(f"{last.action} had no effect")
    if _fell_elsewhere(last, case.page):
        return not_met(f'"{last.label}" did not end up there')
    return confirmed(last.effect.success or next(iter(last.effect.added), f"{last.action} took effect"))


def _fell_elsewhere(step: Step, page: Page) -> bool:
    """What was dropped on a heading must now be under it, if it is still shown."""
    onto = step.action.onto
    headings = [line for line in page.lines if onto and line.level and line.ref == onto.ref]
    places = [at for at, line in enumerate(page.lines) if line.text == step.label]
    return bool(headings and places) and not any(headings[0] in page.above(at) for at in places)


def opened_menu(case: Case) -> str:
    """The first entry of the menu that the task says to open, if the last step revealed it."""
    last, name = case.own[-1] if case.own else None, menu_name(case.task)
    if not (name and last and last.action.target and is_named(last.action.target, name, case.task)):
        return ""
    shown = [] if last.effect.navigated else filter(None, map(case.page.by_ref.get, last.effect.appeared))
    return next((entry.label for entry in shown if entry.in_reach), "")


def accepted_dialog(case: Case) -> str:
    """ "… and confirm" is met by the dialog that the step before it had answered."""
    words = {case.task.verb, *(term.key for term in case.task.needed)}
    only_affirms = words <= _AFFIRMING and not words.isdisjoint(lexicon.AFFIRM | {"accept"})
    dialogs = case.acted[-1].effect.dialogs if only_affirms and case.index and case.acted else []
    return next((dialog.message for dialog in dialogs if dialog.accepted and dialog.kind != "beforeunload"), "")


def is_about_a_file(case: Case) -> bool:
    """It says to download; or it says to open or export something, and a file came."""
    task, came = case.task, bool(case.own and case.own[-1].effect.downloads)
    return "download" in task.verbs or (came and (task.intent is Intent.OPEN or bool(task.verbs & _FETCHES)))


def downloaded(case: Case) -> Judgement:
    files = case.own[-1].effect.downloads if case.own else []
    if not (saved := next((file for file in files if file.path), None)):
        return not_met(f"the download of {files[0].name} failed" if files else "no file has been downloaded")
    why = case.objection(case.own)
    return not_met(why) if why else confirmed(f"{saved.name} was saved as {saved.path}")
