"""How time and memory grow with ten times the rows, columns, levels or clusters.

usage: growth.py LOGITUDE FOLDER
"""

import sys
from dataclasses import replace
from pathlib import Path

from programs import peak_bytes
from run import MEGABYTE, print_row, take_turns
from workloads import CLAIMS, DENSE, REGISTRY, SURVEY, WIDE, Workload

Job = tuple[Workload, list[str]]


def with_levels(count: int) -> Job:
    return REGISTRY, [f"y ~ x1 + factor(floor({count} / (1 + exp(-1.7 * x2))))"]


def with_clusters(size: int) -> Job:
    return SURVEY, [SURVEY.formula, "--cluster", f"floor(id / {size})"]


def whole(workload: Workload) -> Job:
    return workload, [workload.formula]


PAIRS = {
    "Rows of dense, 100,000 to 1,000,000": (whole(replace(DENSE, rows=100_000)), whole(DENSE)),
    "Rows of claims, 1 to 10 million": (whole(CLAIMS), whole(replace(CLAIMS, rows=10_000_000))),
    "Columns of wide, 20 to 200": (whole(replace(WIDE, width=20)), whole(WIDE)),
    "Levels, 30 to 300": (with_levels(30), with_levels(300)),
    "Clusters, 8,750 to 87,500": (with_clusters(10), with_clusters(1)),
}

if __name__ == "__main__":
    program, folder = sys.argv[1], Path(sys.argv[2])
    print_row(["Ten times the", "Time", "Memory"])
    print_row(["---", "--:", "--:"])
    for name, jobs in PAIRS.items():
        commands = [
            [program, "fit", str(workload.file(folder, ".parquet")), *words, "--format=csv"]
            for workload, words in jobs
        ]
        small, large = (peak_bytes(command) / MEGABYTE for command in commands)
        short, long = (run.seconds for run in take_turns(commands, 3))
        print_row([name, f"{short:.2g} to {long:.2g} s", f"{small:.0f} to {large:.0f} MB"])
