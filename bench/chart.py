"""The chart of speed-ups over thebeast, as SVG."""

import math
from html import escape

from report import Speedup

WIDTH, LEFT, RIGHT = 760, 230, 70
TOP, ROW, BAR, BOTTOM = 48, 26, 16, 32
BAR_COLOUR, GRID_COLOUR = "#3b6ea5", "#d4d4d4"
TITLE = "Times faster than thebeast (log scale)"


def text(x: float, y: float, words: str, anchor: str) -> str:
    return (f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">'
            f"{escape(words)}</text>")


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" '
            f'height="{height:.0f}" fill="{colour}"/>')


def draw(speedups: list[Speedup]) -> str:
    logs = [0, *(math.log10(speedup.factor) for speedup in speedups)]
    low, high = math.floor(min(logs)), math.ceil(max(logs))
    base = TOP + ROW * len(speedups)

    def position(factor: float) -> float:
        share = (math.log10(factor) - low) / (high - low)
        return LEFT + share * (WIDTH - LEFT - RIGHT)

    shapes = [box(0, 0, WIDTH, base + BOTTOM, "white"),
              text(WIDTH / 2, TOP / 2, TITLE, "middle")]
    for tick in (10 ** power for power in range(low, high + 1)):
        shapes += [box(position(tick), TOP - 6, 1, base - TOP + 6,
                       GRID_COLOUR),
                   text(position(tick), base + 16, f"{tick:,}×", "middle")]
    for index, speedup in enumerate(speedups):
        y = TOP + ROW * index
        start, end = sorted((position(1), position(speedup.factor)))
        shapes += [text(LEFT - 10, y + BAR - 3, speedup.label, "end"),
                   box(start, y, end - start, BAR, BAR_COLOUR),
                   text(WIDTH - 8, y + BAR - 3, str(speedup), "end")]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{base + BOTTOM}" font-family="sans-serif" font-size="13">',
        f"<title>{TITLE}</title>", *shapes, "</svg>\n"])
