"""A run as one HTML page that needs nothing else and runs no script."""

from html import escape

from jevelin.api import StepReport
from jevelin.api.history import OUTSIDE_STEPS, PHASES, Trace, total_ms

_STYLE = """
:root { color-scheme: light dark; --faint: light-dark(#5c6470, #9aa3af); --rule: light-dark(#e3e6ea, #30353c) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
body { overflow-wrap: anywhere }
h1 { font-size: 1.35rem; margin-bottom: .3rem } h2 { font-size: 1.05rem; margin-top: 2rem }
small, dt, th, .faint { color: var(--faint); font-weight: normal } small { display: block }
dl { display: grid; grid-template-columns: 6rem 1fr; gap: .2rem 1rem } dd { margin: 0 }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
td, th { padding: .45rem .5rem; border-top: 1px solid var(--rule); text-align: left; vertical-align: top }
.number { text-align: right; font-variant-numeric: tabular-nums }
.bar { display: flex; height: .9rem; margin: .3rem 0 } .bar span { flex: none }
.key { display: inline-block; width: .7em; height: .7em; margin-right: .35em } .legend > span { margin-right: 1.2em }
.legend > span { display: inline-block }
.deciding { background: #8b5cf6 } .acting { background: #f59e0b } .settling { background: #0ea5e9 }
.first { background: #94a3b8 } .done { color: light-dark(#15803d, #4ade80) }
.short { color: light-dark(#b45309, #fbbf24) }
"""


def _bar(parts: dict[str, float], total: float, start: float = 0.0) -> str:
    spans = (
        f'<span class="{name.split()[0]}" style="width:{ms / total:.2%}" title="{name}: {ms:.0f} ms"></span>'
        for name, ms in parts.items()
    )
    return f'<div class="bar"><span style="width:{start / total:.2%}"></span>{"".join(spans)}</div>'


def _row(step: StepReport, effects: list[str], start: float, total: float) -> str:
    notes = [f"{step.outcome.replace('_', ' ')}, picked by {step.decider}, on {step.url or 'a blank page'}", *effects]
    bar = _bar({phase: getattr(step, name) for phase, name in PHASES.items()}, total, start)
    told = escape(step.description) + "".join(f"<small>{escape(note)}</small>" for note in notes)
    return f'<tr><td class="number">{step.number}<td>{told}<td class="number">{total_ms(step):.0f}<td>{bar}'


def page_of(trace: Trace) -> str:
    summary, ending, spent = trace.summary, trace.ending, trace.profile
    in_steps, rows, start = sum(map(total_ms, trace.steps)) or 1, [], 0.0
    for step, effects in zip(trace.steps, trace.effects, strict=True):
        rows.append(_row(step, effects, start, in_steps))
        start += total_ms(step)
    facts = [("answer", ending.answer), *(("evidence", quote) for quote in trace.evidence), ("why", ending.detail)]
    facts += [("from", trace.start_url), ("ended at", ending.url)]
    if (usage := trace.usage).requests:
        facts.append(("remote", f"{usage.requests} requests, {usage.tokens:,} tokens, ${usage.cost:.5f}"))
    legend = (f'<span><i class="key {name.split()[0]}"></i>{name} {ms:.0f} ms</span>' for name, ms in spent.items())
    page = f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Run {escape(summary.run_id)}</title><style>{_STYLE}</style>
<h1>{escape(summary.goal)}</h1>
<p><b class="{"done" if summary.status == "done" else "short"}">{escape(summary.status)}</b>
<span class="faint">· run {escape(summary.run_id)} · {escape(summary.started_at)} · {sum(spent.values()):.0f} ms</span>
<dl>{"".join(f"<dt>{name}<dd>{escape(text)}" for name, text in facts if text)}</dl>
<h2>Where the time went</h2>{_bar(spent, sum(spent.values()) or 1)}<p class="legend">{"".join(legend)}
<h2>Steps</h2><table><tr><th class="number" style="width:1.8rem">#<th>Action<th class="number" style="width:3rem">ms
<th style="width:36%">Timeline, without {OUTSIDE_STEPS}
{chr(10).join(rows)}</table></html>"""
    return page.encode("ascii", "xmlcharrefreplace").decode()
