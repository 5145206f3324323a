"""Draw the ratios in docs/benchmarks.md as docs/speed.svg."""

import math
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
LEFT, DECADE, LINE, TOP = 190, 130, 15, 44
ROW = re.compile(r"^\| ([\w-]+) \|.*?\| ([\d,.]+)× \|[ *]*(?:([\d.]+)×)?", re.MULTILINE)


def place(ratio: float) -> float:
    return round(LEFT + DECADE * math.log10(ratio), 1)


def text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'


def main() -> None:
    found = ROW.findall((DOCS / "benchmarks.md").read_text())
    # A ratio near 1 or below sets logitude against itself.
    rows = sorted((float(ratio.replace(",", "")), name, goal) for name, ratio, goal in found)
    rows = [row for row in rows if row[0] > 1.1]
    bottom = TOP + LINE * len(rows)
    marks = [text(LEFT, 16, "The peer's time over ours. A stroke marks the target.", "start")]
    for tick in (1, 2, 10, 100, 1000):
        marks.append(f'<path d="M{place(tick)} {TOP - 6}V{bottom}" stroke="#ccc"/>')
        marks.append(text(place(tick), TOP - 10, f"{tick:,}×", "middle"))
    for line, (ratio, name, goal) in enumerate(rows):
        y = TOP + LINE * line
        colour = "#d55e00" if goal and ratio < float(goal) else "#0072b2"
        marks.append(text(LEFT - 8, y + 10, name, "end"))
        marks.append(
            f'<path d="M{LEFT} {y + 6}H{place(ratio)}" stroke="{colour}" stroke-width="9"/>'
        )
        if goal:
            marks.append(f'<path d="M{place(float(goal))} {y - 1}v14" stroke="#000"/>')
    size = f'width="{LEFT + 4 * DECADE}" height="{bottom + 8}"'
    (DOCS / "speed.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">\n'
        f'<rect {size} fill="#fff"/>\n' + "\n".join(marks) + "\n</svg>\n"
    )


if __name__ == "__main__":
    main()
