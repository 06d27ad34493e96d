"""Writes measured figures into docs/performance.md."""

import json
import os
import re
from pathlib import Path

import chart
from report import Report, Speedup

CHART = "performance.svg"


def machine() -> str:
    model = re.search(r"model name\s*: (.*)",
                      Path("/proc/cpuinfo").read_text())
    gigabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
    return (f"Measured on {len(os.sched_getaffinity(0))} cores of "
            f"{model[1] if model else os.uname().machine}, "
            f"with {gigabytes:.0f} GB of memory.")


def replace_block(page: str, name: str, body: str) -> str:
    """Replaces what stands between `<!-- name -->` and `<!-- end -->`."""
    opening, closing = f"<!-- {name} -->\n", "<!-- end -->"
    if opening not in page:  # The page shows only some of the sections.
        return page
    before, rest = page.split(opening)
    return f"{before}{opening}\n{body}\n\n{rest[rest.index(closing):]}"


def saved_speedups(results: Path) -> list[Speedup]:
    return [Speedup(**fields) for path in sorted(results.glob("*.json"))
            for fields in json.loads(path.read_text("utf-8"))["speedups"]]


def update(path: Path, section: str, report: Report, results: Path) -> None:
    """Other sections keep their tables, and their saved bars."""
    blocks = {section: report.markdown(), "machine": machine()}
    if speedups := saved_speedups(results):
        path.with_name(CHART).write_text(chart.draw(speedups), "utf-8")
        blocks["chart"] = f"![{chart.TITLE}]({CHART})"
    page = path.read_text("utf-8")
    for name, body in blocks.items():
        page = replace_block(page, name, body)
    path.write_text(page, "utf-8")
