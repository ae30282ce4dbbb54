"""Draws how many times as fast as its best peer jevelin is, on a scale that gives a lead and a lag the same length."""

from collections.abc import Mapping
from html import escape
from math import log2

_LABELS, _WIDTH, _ROW, _TOP = 380, 800, 22, 48
_STYLE = """text { font: 12px system-ui, sans-serif; fill: #1f2328 } line { stroke: #d0d7de } .even { stroke: #1f2328 }
    .ahead { fill: #0b7f73 } .behind { fill: #c2410c }"""


def chart(leads: Mapping[str, float]) -> str:
    powers = [log2(lead) for lead in leads.values()]
    low, high, bottom = int(min(0, *powers)) - 1, int(max(0, *powers)) + 1, _TOP + _ROW * len(leads)

    def across(power: float) -> float:
        return round(_LABELS + (power - low) / (high - low) * (_WIDTH - _LABELS - 50), 1)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{bottom + 10}">',
        f'<style>{_STYLE}</style><rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="20" font-weight="bold">Times as fast as the fastest peer at each work</text>',
    ]
    for tick in range(low, high + 1):
        x, label = across(tick), f"{2**tick}" if tick >= 0 else f"1/{2**-tick}"
        parts.append(f'<line x1="{x}" x2="{x}" y1="{_TOP - 4}" y2="{bottom}" class="{"" if tick else "even"}"/>')
        parts.append(f'<text x="{x}" y="{_TOP - 8}" text-anchor="middle">{label}</text>')
    for row, ((work, lead), power) in enumerate(zip(leads.items(), powers, strict=True)):
        y, (left, right) = _TOP + _ROW * row, sorted((across(0), across(power)))
        side = "ahead" if lead >= 1 else "behind"
        parts.append(f'<text x="{_LABELS - 10}" y="{y + 14}" text-anchor="end">{escape(work)}</text>')
        parts.append(f'<rect x="{left}" y="{y + 3}" width="{right - left:.1f}" height="14" class="{side}"/>')
        parts.append(f'<text x="{right + 5:.1f}" y="{y + 14}">{lead:.{1 if lead >= 1 else 2}f}</text>')
    return "\n".join([*parts, "</svg>\n"])
