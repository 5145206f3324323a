"""The commands in the manual's ```console blocks, and the output shown under them.

usage: console_blocks.py [PAGE ...]     rewrites shown output that is no longer what is printed

A command starts with `$ ` and goes on over lines that end in a backslash. A page's commands run in
order, in a folder of their own that holds a copy of examples/. Shown output must be all that is
printed, except that `…` alone on a line stands for any lines. A command that shows none need only
succeed; to have its output filled in, put any line under it and run this script.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = os.environ.get("LOGITUDE_BIN", str(ROOT / "build/release/bin"))
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SKIP = "…"

BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLE = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


@dataclass
class Example:
    command: str
    shown: list[str]
    shown_at: slice  # Of the page's text.
    printed: list[str]
    status: int

    def ended_as_shown(self) -> bool:
        """It may fail only to show an error message. A pipe into `head` is no failure."""
        shows_error = any(line.startswith("logitude: ") for line in self.shown)
        return self.status in ((2, 3, 4) if shows_error else (0, 128 + signal.SIGPIPE))


def lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().splitlines()]


def run_examples(page: str) -> Iterator[Example]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", Path(folder) / "examples")
        for block in BLOCK.finditer(page):
            for example in EXAMPLE.finditer(page, *block.span(1)):
                process = subprocess.run(
                    ["bash", "-o", "pipefail", "-c", example[1]],
                    cwd=folder,
                    env=os.environ | {"PATH": PROGRAMS + os.pathsep + os.environ["PATH"]},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                )
                shown_at = slice(example.start(2), example.start(2) + len(example[2].rstrip()))
                printed = lines_of(process.stdout)
                yield Example(
                    example[1], lines_of(example[2]), shown_at, printed, process.returncode
                )


def portable(lines: list[str]) -> str:
    """The text without the last digits of long numbers, which differ between processors."""
    return re.sub(r"\d+\.\d{10,}", lambda number: f"{float(number[0]):.7g}", "\n".join(lines))


def matches(shown: list[str], printed: list[str]) -> bool:
    parts = [r"(?:.*\n)*" if line == SKIP else re.escape(portable([line])) + "\n" for line in shown]
    return not shown or re.fullmatch("".join(parts), portable(printed) + "\n") is not None


def refreshed(shown: list[str], printed: list[str]) -> list[str]:
    """`printed`, cut as `shown` is: each run of lines becomes the run that is most like it."""
    if SKIP not in shown:
        return printed
    run, rest = shown[: shown.index(SKIP)], shown[shown.index(SKIP) + 1 :]
    remaining = printed[len(run) :]
    if SKIP in rest:
        wanted = rest[: rest.index(SKIP)]

        def likeness(start: int) -> float:
            window = remaining[start : start + len(wanted)]
            return SequenceMatcher(None, "\n".join(wanted), "\n".join(window), False).ratio()

        tail = refreshed(rest, remaining[max(range(len(remaining) + 1), key=likeness) :])
    else:
        tail = remaining[-len(rest) :] if rest else []
    return [*printed[: len(run)], SKIP, *tail]


def refresh(path: Path) -> None:
    page = path.read_text()
    for example in reversed(list(run_examples(page))):
        if not example.ended_as_shown():
            sys.exit("\n".join([f"{path}: $ {example.command}", *example.printed]))
        if not matches(example.shown, example.printed):
            text = "\n".join(refreshed(example.shown, example.printed))
            page = page[: example.shown_at.start] + text + page[example.shown_at.stop :]
            print(f"{path.name}: refreshed $ {example.command}")
    path.write_text(page)


if __name__ == "__main__":
    for name in sys.argv[1:] or PAGES:
        refresh(Path(name))
