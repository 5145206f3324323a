"""Running one side of a comparison, and measuring it.

Every program prints CSV: `estimate`, usually `std_error`, and columns that tell its rows apart. It
is timed as a whole process, unless it prints `seconds: X` on standard error to time only a part.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

PEERS = Path(__file__).resolve().parent / "peers"
SAMPLING_SECONDS = 0.001


class ProgramError(Exception):
    pass


@dataclass(frozen=True)
class Program:
    """A command in which {logitude}, {data}, {formula} and {scratch} are yet to be filled in."""

    name: str
    words: tuple[str, ...]

    def command(self, fields: Mapping[str, str]) -> list[str]:
        return [word.format_map(fields) for word in self.words]


def logitude(verb: str, *options: str) -> Program:
    words = ("{logitude}", verb, "{data}", "{formula}", *options, "--quiet")
    if "-o" not in options:
        words += ("--format", "csv")
    return Program(f"logitude {verb}", words)


def peer(name: str, script: str, *arguments: str) -> Program:
    """A Python or R script in peers/, which is given the data's path and then `arguments`."""
    python = Path(sys.executable)
    interpreter = python.with_name("Rscript") if script.endswith(".R") else python
    if "spark" in script:
        interpreter = Path(os.environ.get("SPARK_ENV", "build/spark"), "bin/python")
    return Program(name, (str(interpreter), str(PEERS / script), "{data}", *arguments))


@dataclass(frozen=True)
class Run:
    seconds: float
    answer: pl.DataFrame


def run(command: list[str]) -> Run:
    with tempfile.NamedTemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
        if process.returncode:
            raise ProgramError(f"{command[0]} ended with {process.returncode}: {process.stderr}")
        own_timing = re.search(r"^seconds: (\S+)$", process.stderr, re.MULTILINE)
        answer = pl.read_csv(
            Path(output.name).read_bytes(), infer_schema_length=10_000, raise_if_empty=False
        )
        return Run(float(own_timing[1]) if own_timing else seconds, answer)


def peak_bytes(command: list[str], with_files: bool = False) -> int:
    """The most memory that a run holds, mapped files aside unless `with_files`.

    The kernel's own peak counts mapped files, so this watches the process, which slows it: a run
    is either watched or timed.
    """
    peak, key = 0, "VmHWM" if with_files else "RssAnon"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        status = Path(f"/proc/{process.pid}/status")
        while process.poll() is None:
            if resident := re.search(key + r":\s*(\d+) kB", status.read_text()):
                peak = max(peak, 1024 * int(resident[1]))
            time.sleep(SAMPLING_SECONDS)
    return peak
