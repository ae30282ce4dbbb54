"""An answer stands only if the page shows it, in surroundings that speak of what was asked."""

from jevelin.core.evidence import questions
from jevelin.core.evidence.episode import path_labels
from jevelin.core.verify.case import Case, Judgement, confirmed, not_met


def answered(case: Case) -> Judgement:
    answer, page = case.answer, case.page
    if answer is None:
        return not_met("no answer was found")
    context = questions.page_context(page, path_labels(case.acted))
    if field := page.by_ref.get(answer.ref):
        source, around = f"{field.name} {questions.value_of(field)}", questions.around_field(field, page, context)
    elif 0 <= answer.line < len(page.lines):
        source, around = page.lines[answer.line].text, questions.around_line(page, answer.line, answer.quote, context)
    else:
        return not_met("the answer is no longer on the page")
    fact = around.heading if questions.is_headed_by_the_answer(case.task, answer.quote, around) else answer.quote
    if answer.quote not in source or not questions.shape_of(case.task).search(fact):
        return not_met("the page does not show that answer")
    if why := questions.objection(case.task, around, page):
        return not_met(why)
    return confirmed(source if len(source) <= 300 else answer.quote)
