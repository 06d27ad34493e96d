#!/usr/bin/env python3
"""Times kumiko beside its peers. See docs/performance.md."""

import argparse
import json
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import page
from bench import QUICK_SHARE, Bench, MissingInput, generate
from process import Failure
from programs import Kumiko, Samplers, Thebeast
from report import Report
from sections import SECTIONS

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "build" / "bench-results"


def absolute(text: str) -> Path:
    return Path(text).absolute()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("--thebeast", type=absolute, metavar="PATH",
        help="a program that runs the thebeast script given as its argument")
    add("--alchemy", type=absolute, metavar="PATH",
        help="Alchemy's program `infer`")
    add("--pracmln", type=absolute, metavar="PATH",
        help="a Python that has pracmln")
    add("--ginza", type=absolute, metavar="PATH",
        help="a Python that has GiNZA and its model ja_ginza")
    add("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS),
        metavar="NAME", help=f"sections to run: {', '.join(SECTIONS)}")
    add("--kumiko", type=absolute, default=ROOT / "build" / "kumiko",
        metavar="PATH", help="the build to time (default: build/kumiko)")
    add("--shared", type=absolute, default=ROOT.parent / "shared",
        metavar="DIR",
        help="holds the data sets (default: ../shared)")
    add("--json", action="store_true", help="print JSON instead of Markdown")
    add("--generate", type=absolute, metavar="DIR",
        help="only write the generated workloads' files")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--quick", action="store_true",
        help=f"use {QUICK_SHARE * 100:.0f}%% of the worlds, as a smoke test")
    add("--write-docs", action="store_true",
        help="put the tables and the chart into docs/performance.md")
    arguments = parser.parse_args()
    for program in (arguments.kumiko, arguments.thebeast):
        if program and not arguments.generate and not program.is_file():
            parser.error(f"{program} is not a program")
    return arguments


def run_section(name: str, bench: Bench) -> Report:
    print(f"Running {name}", file=sys.stderr)
    try:
        return SECTIONS[name](bench)
    except MissingInput as missing:
        print(f"Skipped {name}: {missing}", file=sys.stderr)
        return Report()
    except Failure as failure:
        return Report(faults=[str(failure)])


def publish(name: str, report: Report, arguments: argparse.Namespace) -> None:
    """Hands a section's results out at once, as a full run takes minutes."""
    for fault in report.faults:
        print(f"FAULT in {name}: {fault}", file=sys.stderr)
    if not report.tables:
        return
    if not arguments.json:
        print(f"## {name}\n\n{report.markdown()}\n", flush=True)
    if arguments.write_docs:
        RESULTS.mkdir(parents=True, exist_ok=True)
        (RESULTS / f"{name}.json").write_text(json.dumps(asdict(report)))
        page.update(ROOT / "docs" / "performance.md", name, report, RESULTS)


def main() -> int:
    arguments = parse_arguments()
    if arguments.generate:
        arguments.generate.mkdir(parents=True, exist_ok=True)
        generate(arguments.generate, QUICK_SHARE if arguments.quick else 1)
        return 0
    reports = {}
    with tempfile.TemporaryDirectory(prefix="kumiko-bench-") as scratch:
        folder = Path(scratch)
        thebeast = arguments.thebeast and Thebeast(arguments.thebeast, folder)
        samplers = Samplers(arguments.pracmln, arguments.alchemy)
        bench = Bench(Kumiko(arguments.kumiko), thebeast, samplers,
                      arguments.ginza, arguments.shared, folder,
                      arguments.quick)
        for name in arguments.only:
            reports[name] = run_section(name, bench)
            publish(name, reports[name], arguments)
    if arguments.json:
        print(json.dumps({name: asdict(report)
                          for name, report in reports.items()}, indent=2))
    return int(any(report.faults for report in reports.values()))


if __name__ == "__main__":
    sys.exit(main())
