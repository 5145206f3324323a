"""Time logitude beside its peers, check that the answers agree, and print a Markdown table."""

import argparse
import math
import os
import re
import resource
import statistics
import sys
from pathlib import Path

import numpy as np
import polars as pl
from comparisons import COMPARISONS, Comparison
from programs import ProgramError, Run, peak_bytes, run
from workloads import Workload

MEGABYTE = 1e6
ENOUGH_SECONDS = 20  # A program that has used this much time is not run again.
HEADINGS = [
    "Work", "Rows", "Ours", "Peer", "Its time", "Ratio", "Target", "Answers differ by",
    "Our memory", "Bound",
]  # fmt: skip


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="names of comparisons, or their beginnings")
    parser.add_argument("--logitude", default="build/release/bin/logitude")
    parser.add_argument("--data", type=Path, default=Path("build/bench-data"), metavar="FOLDER")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of rows")
    parser.add_argument("--width", type=int, help="the number of numeric predictors")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=5, help="of each program; the median counts")
    options = parser.parse_args()
    names = [comparison.name for comparison in COMPARISONS]
    for wanted in options.only:
        if not any(name.startswith(wanted) for name in names):
            parser.error(f"there is no comparison {wanted}; there are {', '.join(names)}")
    return options


def prepare_machine() -> None:
    """Sets what every program inherits."""
    # These would hold OpenBLAS back from the kernels that suit the processor.
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    # A peer that outgrows the machine must fail alone.
    cap = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 3 // 4
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else os.uname().machine}, {len(os.sched_getaffinity(0))} cores"


def take_turns(commands: list[list[str]], runs: int) -> list[Run]:
    """Each command's median time and its answer. Taking turns shares out the machine's moods."""
    histories: list[list[Run]] = [[] for _ in commands]
    for _ in range(runs):
        for command, history in zip(commands, histories, strict=True):
            if sum(past.seconds for past in history) < ENOUGH_SECONDS:
                history.append(run(command))
    return [Run(statistics.median(r.seconds for r in each), each[0].answer) for each in histories]


def disagreement(ours: pl.DataFrame, theirs: pl.DataFrame) -> float:
    """The largest relative difference. An estimate near 0 is judged by its standard error."""
    values = sorted({"estimate", "std_error"} & set(theirs.columns))
    keys = [name for name in theirs.columns if name not in values]
    both = theirs.join(ours.select(keys + values), on=keys, suffix="_ours")
    if not len(both) == len(ours) == len(theirs):
        return math.inf
    expected = both.select(values).to_numpy()
    found = both.select(f"{name}_ours" for name in values).to_numpy()
    return float(np.max(abs(found - expected) / np.maximum(abs(expected), abs(expected[:, -1:]))))


def memory_bound(workload: Workload, command: list[str]) -> float:
    """1.5 times the columns that `command` names, plus 150 MB. Text takes a 4-byte code."""
    few = pl.DataFrame(workload.draw(np.random.default_rng(), 1000, workload.width))
    named = set(re.findall(r"\w+", " ".join(command)))
    types = [kind for name, kind in few.schema.items() if name in named]
    width = sum(4 if kind == pl.String else 8 for kind in types)
    return 1.5 * workload.rows * width + 150 * MEGABYTE


def judged(text: str, passes: bool) -> str:
    return text if passes else f"**{text}, missed**"


def compare(comparison: Comparison, options: argparse.Namespace) -> tuple[list[str], bool]:
    """A row of the table, and whether the answers agree."""
    workload = comparison.workload.resized(options.scale, options.width, options.seed)
    data = workload.file(options.data, comparison.suffix)
    formula = comparison.formula.format(predictors=workload.formula.partition("~")[2])
    fields = {
        "logitude": options.logitude,
        "data": str(data),
        "scratch": str(options.data / "written"),
        "programs": str(Path(options.logitude).parent),
        "formula": formula or workload.formula,
    }
    commands = [program.command(fields) for program in (comparison.ours, comparison.theirs)]

    # This first run also brings the file into the page cache, for both sides.
    memory = ["", ""]
    if comparison.ours.words[0] == "{logitude}":
        peak = peak_bytes(commands[0], with_files=comparison.most_bytes is not None)
        bound = comparison.most_bytes or memory_bound(workload, commands[0])
        memory = [f"{peak / MEGABYTE:.0f} MB", judged(f"{bound / MEGABYTE:.0f} MB", peak <= bound)]
    ours, theirs = take_turns(commands, options.runs)
    ratio = theirs.seconds / ours.seconds
    agree, difference = True, ""
    if comparison.tolerance is not None:
        distance = disagreement(ours.answer, theirs.answer)
        agree = distance <= comparison.tolerance
        difference = judged(f"{distance:.0e}", agree)
    return [
        comparison.name,
        f"{workload.rows:,}",
        judged(f"{ours.seconds:.3g} s", ours.seconds <= (comparison.most_seconds or math.inf)),
        comparison.theirs.name,
        f"{theirs.seconds:.3g} s",
        f"{ratio:,.{2 if ratio < 1 else 1}f}×",
        judged(f"{comparison.target:.3g}×", ratio >= comparison.target)
        if comparison.target
        else "",
        difference,
        *memory,
    ], agree


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> int:
    options = parse_options()
    prepare_machine()
    print(f"{machine()}. Medians of up to {options.runs} runs.\n")
    print_row(HEADINGS)
    print_row(["---" if heading in ("Work", "Peer") else "--:" for heading in HEADINGS])
    faults = []
    for comparison in COMPARISONS:
        if not comparison.name.startswith(tuple(options.only) or ""):
            continue
        try:
            cells, agree = compare(comparison, options)
        except ProgramError as error:
            faults.append(f"{comparison.name}: {error}")
            continue
        print_row(cells)
        if not agree:
            faults.append(f"{comparison.name}: the answers do not agree")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
