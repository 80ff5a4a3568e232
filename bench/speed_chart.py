"""Draws the chart of docs/performance.md."""

import math
from pathlib import Path

LEFT, WIDTH, ROW, TOP = 130, 520, 34, 50
COLORS = ("#2f7fc1", "#e08a2c")


def write_chart(path: Path, bars: list[tuple[str, float, float]]) -> None:
    """Each bar is a scene, and how many times as fast it is on one thread and on two."""
    most = math.ceil(max(max(one, two) for _, one, two in bars))
    bottom = TOP + ROW * len(bars)
    parts = [f'<rect width="100%" height="100%" fill="#fff"/><text x="{LEFT}" y="18" '
             'font-weight="bold">Times as fast as the faster of SDL2 and pixman</text>']
    for index, label in enumerate(("1 thread", "2 threads")):
        x = LEFT + 100 * index
        parts.append(f'<rect x="{x}" y="28" width="11" height="11" fill="{COLORS[index]}"/>'
                     f'<text x="{x + 16}" y="38">{label}</text>')
    for tick in 1, *range(0, most + 1, 5):
        x = LEFT + WIDTH * tick // most
        stroke = "#666" if tick == 1 else "#ddd"
        parts.append(f'<path d="M{x} {TOP - 4}V{bottom}" stroke="{stroke}"/>'
                     f'<text x="{x}" y="{bottom + 14}" text-anchor="middle">{tick}</text>')
    for row, (name, one, two) in enumerate(bars):
        y = TOP + ROW * row
        parts.append(f'<text x="{LEFT - 8}" y="{y + 17}" text-anchor="end">{name}</text>')
        for index, ratio in enumerate((one, two)):
            length, top = round(WIDTH * ratio / most), y + 13 * index
            parts.append(f'<rect x="{LEFT}" y="{top}" width="{length}" height="12" '
                         f'fill="{COLORS[index]}"/>'
                         f'<text x="{LEFT + length + 4}" y="{top + 10}">{ratio:.1f}</text>')
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 40}" '
                    f'height="{bottom + 24}" font-family="sans-serif" font-size="12" fill="#222">\n'
                    + "\n".join(parts) + "\n</svg>\n")
