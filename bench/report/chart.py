"""Ratios as bars on a logarithmic axis."""

import math
from html import escape

WIDTH, LABELS, RIGHT, TOP, LINE = 980, 500, 50, 46, 19
AHEAD, BEHIND, GRID, INK, FAINT = "#2563eb", "#ea780c", "#e2e5ea", "#212936", "#6e7784"


def times(ratio: float) -> str:
    return f"{ratio:.0f}×" if ratio >= 100 else f"{ratio:#.3g}×"


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK, weight: int = 400) -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}" font-weight="{weight}">'
        f"{escape(words)}</text>"
    )


def chart(groups: dict[str, list[tuple[str, float]]]) -> str:
    """`groups` has the labelled ratios under each heading. All are above 0."""
    powers = [math.log10(ratio) for bars in groups.values() for _, ratio in bars]
    low, high = min([-1.0, *powers]) - 0.6, max([0.3, *powers]) + 0.2
    height = TOP + LINE * (len(powers) + len(groups)) + 16

    def x(power: float) -> float:
        return LABELS + (power - low) / (high - low) * (WIDTH - LABELS - RIGHT)

    parts = [text(WIDTH - RIGHT, 18, "voxway ÷ the peer. Further left is better.", "end", FAINT)]
    for power in range(math.ceil(low), math.floor(high) + 1):
        parts.append(f'<path d="M{x(power):.1f} {TOP}V{height - 10}" stroke="{GRID if power else FAINT}"/>')
        parts.append(text(x(power), TOP - 6, f"{10.0**power:g}×", "middle", FAINT))
    y = TOP
    for heading, bars in groups.items():
        y += LINE
        parts.append(text(12, y, heading, weight=700))
        for label, ratio in bars:
            y += LINE
            end, behind = x(math.log10(ratio)), ratio > 1
            parts.append(text(24, y, label if len(label) <= 80 else label[:79] + "…"))
            parts.append(f'<path d="M{x(0):.1f} {y - 4}H{end:.1f}" stroke="{BEHIND if behind else AHEAD}" stroke-width="12"/>')
            parts.append(text(end + (5 if behind else -5), y, times(ratio), "start" if behind else "end"))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" '
        'font-family="Helvetica, Arial, sans-serif" font-size="12">'
    )
    return "\n".join([opening, f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>', *parts, "</svg>\n"])
