from jevelin import Agent

SAVE = """<script>async function save(fields) {
    const reply = await fetch('/save', {method: 'POST', body: JSON.stringify(fields)});
    const note = document.createElement('p');
    note.role = 'status';
    note.textContent = reply.ok ? 'Your changes have been saved.' : 'Error';
    document.body.append(note) }</script>"""


def ref(agent: Agent, name: str) -> str:
    """Of the control, or else the line, that a fresh observation shows with this name."""
    seen = agent.observe()
    refs = [control.ref for control in seen.controls if control.name == name]
    refs += [line.ref for line in seen.lines if line.text == name and line.ref]
    assert refs, ([control.name for control in seen.controls], [line.text for line in seen.lines])
    return refs[0]


def on_another_site(url: str) -> str:
    """The browser gives such a frame a process of its own."""
    return url.replace("127.0.0.1", "localhost")


def form(fields: str, button: str = "Save") -> str:
    return f"<form method=post action=/save>{fields}<p><button>{button}</button></form>"


def assert_done(result) -> None:
    assert result.done, (result.status, result.detail, [(s.description, s.problem) for s in result.steps])
