"""Writes a flow as Playwright for Python. Every text from a page or a user goes in through `repr`, never as code."""

import re

from jevelin.core.flows.model import Flow, Move, Target
from jevelin.core.flows.template import fill, key_of, parts_of
from jevelin.core.secrecy.secrets import PLACEHOLDER
from jevelin.core.secrecy.values import flag_name
from jevelin.core.steps.actions import AT_END, Operation

_HELPERS = {
    "near(": '''def near(page, text, controls):
    """The one of several like controls that stands nearest to this text, as in its row."""
    controls.first.wait_for()
    label = page.get_by_text(text, exact=True).or_(page.locator(f":text-is({json.dumps(text, ensure_ascii=False)})"))
    label = label if label.count() else page.get_by_text(text)
    return label.locator("xpath=ancestor-or-self::*").filter(has=controls).last.locator(controls)''',
    "field(": '''def field(page, label):
    """The field with this label or placeholder or, failing that, the first one after these words."""
    fields = page.locator("input:not([type=hidden]), select, textarea, [contenteditable], [role=combobox]")
    words = re.compile(r"^\\s*" + re.escape(label).replace("/", r"\\/") + r"[\\s:*]*$")
    roles = [page.get_by_role(role, name=words) for role in ("textbox", "combobox", "listbox", "spinbutton")]
    named = functools.reduce(Locator.or_, [*roles, page.get_by_label(words), page.get_by_placeholder(words)])
    after = page.get_by_text(words).locator("xpath=(.//* | following::*)[self::input|self::select|self::textarea][1]")
    named.or_(after).and_(fields).first.wait_for(state="attached")
    return named.and_(fields) if named.and_(fields).count() else after''',
    "opened(": '''def opened(page, click):
    """The tab that a click opens."""
    with page.expect_popup() as popup:
        click()
    return popup.value''',
}
_BROWSER = (
    """BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)"""
)
_LAUNCH = """    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        run(browser.new_page(), VALUES)
        browser.close()"""
_CALLS = {
    Operation.CLICK: "click()",
    Operation.DOUBLE_CLICK: "dblclick()",
    Operation.RIGHT_CLICK: 'click(button="right")',
    Operation.HOVER: "hover()",
}
_SCROLLS = {"up": "0, -800", "top": "0, -100_000", "bottom": "0, 100_000"}
_MODULES = ("functools", "json", "os", "re", "shutil")


def _string(text: str) -> str:
    spelled = repr(text)
    return f'"{spelled[1:-1]}"' if spelled[0] == "'" and '"' not in text else spelled


def _secret(name: str) -> str:
    return f"os.environ[{_string(flag_name(name).upper())}]"


def _expression(template: str) -> str:
    pieces = []
    runs = [("", "")]
    for text, name in parts_of(template):
        runs.append((("" if runs[-1][1] else runs.pop()[0]) + text, name))
    for text, name in runs:
        parts = re.split(PLACEHOLDER, text)
        for plain, secret in zip(parts[::3], [*parts[1::3], ""], strict=True):
            pieces += [_string(plain)] * bool(plain) + [_secret(secret)] * bool(secret)
        pieces += [f"values[{_string(name)}]"] * bool(name)
    return " + ".join(pieces) or '""'


def _by_hint(target: Target, scope: str) -> str:
    """The markup's first word is a field's name or id, and another control's title, id or class."""
    word = fill(target.hint, {}).split(" | ")[0]
    # The reader puts a space where a name changes case.
    quoted = '"' + re.sub(r'["\\]', r"\\\g<0>", re.sub(r"(?<=[a-z]) (?=[A-Z])", "", word)) + '"'
    css = ", ".join(f"[{attribute}={quoted}]" for attribute in ("name", "id", "title", "class"))
    return f"{scope}.locator({_string(css)})"


def _locator(target: Target, move: Move) -> str:
    scope, name = "page", _expression(target.name)
    if target.frame:
        last_part = re.sub(r"[^\w.-]", "", target.frame.rstrip("/").rpartition("/")[2])
        is_inline = not target.frame.startswith("/") or not last_part
        frame = "iframe" if is_inline else f'iframe[src*="{last_part}"]'
        scope = f"page.locator({_string(frame)}).first.content_frame"
    if not target.name:
        found = _by_hint(target, scope) if target.hint else f"{scope}.get_by_role({_string(target.role)})"
    elif move.do in (Operation.TYPE, Operation.SELECT) or target.role in ("file", "textbox", "searchbox", "combobox"):
        found = f"field({scope}, {name})"
    elif target.role == "text" or target.kind in ("plain", "row"):
        found = f"{scope}.get_by_text({name}, exact=True).filter(visible=True)"
    else:
        found = f"{scope}.get_by_role({_string(target.role)}, name={name}, exact=True)"
    if target.row:
        return f"near({scope}, {_expression(target.row.split(' | ')[0])}, {found})"
    if target.twins and target.landmark == "dialog":
        return f"{found}.last"
    if (
        target.twins
        and target.role != "link"
        and (heading := target.section or target.group * (target.role != "radio"))
    ):
        return f"near({scope}, {_expression(heading)}, {found}).first"
    return f"{found}.first" if target.twins else found


def _statement(move: Move, flow: Flow) -> str:
    text = _expression(move.text)
    if move.do is Operation.TYPE and move.value and not move.text and key_of(move.value) not in flow.parameters:
        text = _secret(move.value)
    control = _locator(move.target, move) if move.target else ""
    match move.do:
        case Operation.OPEN:
            return f"page.goto({text})"
        case Operation.BACK:
            return "page.go_back()"
        case Operation.RELOAD:
            return "page.reload()"
        case Operation.WAIT:
            return "page.wait_for_load_state()"
        case Operation.SCROLL:
            return f"page.mouse.wheel({_SCROLLS.get(move.text, '0, 800')})"
        case Operation.SEEK:
            return f"while not page.get_by_text({text}).count():\n    page.mouse.wheel(0, 400)"
        case Operation.PRESS:
            return f"{control or 'page.keyboard'}.press({text})"
        case Operation.TYPE if move.over:
            start, end = (None, None) if move.over == AT_END else move.over
            rest = "held" if start is None else f"held[:{start}]", "" if end is None else f" + held[{end}:]"
            return f"held = {control}.input_value()\n{control}.fill({rest[0]} + {text}{rest[1]})"
        case Operation.TYPE:
            return f"{control}.fill({text})"
        case Operation.SELECT:
            return f"{control}.select_option(label={text})"
        case Operation.CHECK:
            return f"{control}.{'check' if move.on else 'uncheck'}()"
        case Operation.UPLOAD if move.target and move.target.role != "file":
            choose = f"chooser.value.set_files({text}.splitlines())"
            return f"with page.expect_file_chooser() as chooser:\n    {control}.click()\n{choose}"
        case Operation.UPLOAD:
            return f"{control}.set_input_files({text}.splitlines())"
        case Operation.DRAG if move.onto:
            return f"{control}.drag_to({_locator(move.onto, move)})"
    return f"{control}.{_CALLS.get(move.do, 'click()')}"


def _indented(code: str) -> str:
    return "\n".join(f"    {line}" for line in code.split("\n"))


def _step(move: Move, flow: Flow) -> str:
    code = _statement(move, flow)
    if move.downloads:
        keep = "download.value.save_as(os.path.basename(download.value.suggested_filename))"
        code = f"with page.expect_download() as download:\n{_indented(code)}\n{keep}"
    elif move.tabs > 0 and "\n" not in code:
        code = f"page = opened(page, lambda: {code})"
    elif move.tabs < 0:
        code = f"opener = page.opener()\n{code}\npage = opener"
    elif move.sends:
        code = f'with page.expect_response(lambda response: response.request.method != "GET"):\n{_indented(code)}'
    if move.confirms:
        reply = _expression(move.reply) if move.reply else ""
        code = f'page.once("dialog", lambda dialog: dialog.accept({reply}))\n{code}'
    return code


def _ending(flow: Flow) -> list[str]:
    last = next((move for move in reversed(flow.steps) if not move.aside), None)
    lines = []
    if flow.ends_with:
        shown = f"page.get_by_text({_expression(flow.ends_with)}).filter(visible=True).first"
        lines.append(f"expect({shown}).to_be_visible()")
    elif flow.ends_without:
        lines.append(f"expect(page.get_by_text({_expression(flow.ends_without)}, exact=True)).to_have_count(0)")
    elif last and last.target and last.do is Operation.TYPE and last.text and not last.over:
        lines.append(f"expect({_locator(last.target, last)}).to_have_value({_expression(last.text)})")
    elif last and last.target and last.do is Operation.CHECK:
        lines.append(f"expect({_locator(last.target, last)}).to_be_checked(checked={last.on})")
    else:
        lines.append("page.wait_for_load_state()")
    return lines + [f"print(page.get_by_text({_expression(label)}).first.inner_text())" for label in flow.answers]


def script_for(flow: Flow, as_test: bool = False) -> str:
    steps = [f"page.goto({_expression(flow.url)})", *(_step(move, flow) for move in flow.steps), *_ending(flow)]
    body = "\n".join(map(_indented, steps))
    used = {name: text for name, text in flow.parameters.items() if f"values[{_string(name)}]" in body}
    values = "".join(f"    {_string(name)}: {_string(text)},\n" for name, text in used.items())
    entry = f"def test_flow():\n{_LAUNCH}" if as_test else f'if __name__ == "__main__":\n{_LAUNCH}'
    helpers = [code for call, code in _HELPERS.items() if call in body]
    code = "\n\n\n".join([*helpers, f"def run(page: Page, values: dict[str, str]) -> None:\n{body}", entry])
    imports = "\n".join(f"import {name}" for name in _MODULES if re.search(rf"\b{name}\.\w", _BROWSER + code))
    names = ", ".join(
        name for name in ("Locator", "Page", "expect", "sync_playwright") if re.search(rf"\b{name}\b", code)
    )
    constants = (
        f"GOAL = {_string(fill(flow.goal, flow.parameters))}\nVALUES = {{{values and chr(10)}{values}}}\n{_BROWSER}"
    )
    return f"{imports}\n\nfrom playwright.sync_api import {names}\n\n{constants}\n\n\n{code}\n"
