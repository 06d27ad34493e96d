"""Draws precision against recall, from `kumiko reproduce joint --json`.

Reads the JSON on standard input, and writes SVG.
"""

import json
import sys

from chart import BAR_COLOUR, GRID_COLOUR, box, text

WIDTH, HEIGHT = 640, 420
LEFT, RIGHT, TOP, BOTTOM = 60, 30, 50, 50
LEAST_PRECISION = 60
TITLE = "Precision and recall of joint, by --min-confidence"
# The name of each curve, the measure that it shows, and its colour.
CURVES = [("case", "dep", BAR_COLOUR), ("zero", "zero", "#c2410c")]

Row = dict[str, float]


def x_of(recall: float) -> float:
    return LEFT + recall / 100 * (WIDTH - LEFT - RIGHT)


def y_of(precision: float) -> float:
    share = (100 - precision) / (100 - LEAST_PRECISION)
    return TOP + share * (HEIGHT - TOP - BOTTOM)


def axes() -> list[str]:
    base = y_of(LEAST_PRECISION)
    shapes = [box(0, 0, WIDTH, HEIGHT, "white"),
              text(WIDTH / 2, 22, TITLE, "middle"),
              text(8, TOP - 14, "Precision", "start"),
              text(x_of(50), base + 38, "Recall", "middle")]
    for recall in range(0, 101, 20):
        shapes += [box(x_of(recall), TOP, 1, base - TOP, GRID_COLOUR),
                   text(x_of(recall), base + 18, str(recall), "middle")]
    for precision in range(LEAST_PRECISION, 101, 10):
        y = y_of(precision)
        shapes += [box(LEFT, y, x_of(100) - LEFT, 1, GRID_COLOUR),
                   text(LEFT - 8, y + 4, str(precision), "end")]
    return shapes


def curve(rows: list[Row], name: str, measure: str, colour: str) -> list[str]:
    # Of several thresholds that keep the same arguments, the last is shown.
    recall, precision = f"{measure} R", f"{measure} P"
    points = {(x_of(row[recall]), y_of(row[precision])): row["least"]
              for row in rows if row[recall] > 0}
    path = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    shapes = [f'<polyline points="{path}" fill="none" stroke="{colour}" '
              'stroke-width="2"/>']
    for (x, y), least in points.items():
        shapes.append(box(x - 3, y - 3, 6, 6, colour))
        if round(10 * least) % 2 == 1:  # All would overlap.
            shapes.append(text(x + 7, y - 3, f"{least:.1f}", "start"))
    x, y = next(iter(points))
    return [*shapes, text(x, y + 20, name, "middle")]


def draw(rows: list[Row]) -> str:
    shapes = axes()
    for name, measure, colour in CURVES:
        shapes += curve(rows, name, measure, colour)
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{HEIGHT}" font-family="sans-serif" font-size="13">',
        f"<title>{TITLE}</title>", *shapes, "</svg>\n"])


if __name__ == "__main__":
    tables = json.load(sys.stdin)["tables"]
    sys.stdout.write(draw(next(
        table["rows"] for table in tables
        if any("least" in row for row in table["rows"]))))
