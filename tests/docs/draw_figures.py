"""Draws docs/figures/NAME.svg again, by the manual's own command that ends in `--plot NAME.svg`."""

import os
import re
import subprocess
from pathlib import Path

from console_blocks import BLOCK, EXAMPLE, PAGES, PROGRAMS, ROOT

FIGURES = ROOT / "docs/figures"


def draw_figures(folder: Path) -> None:
    """Each page's commands draw the figures that the page shows."""
    for page in (path.read_text() for path in PAGES):
        for block in BLOCK.finditer(page):
            for example in EXAMPLE.finditer(page, *block.span(1)):
                plot = re.search(r"--plot (\S+\.svg)$", example[1])
                if not plot or f"figures/{plot[1]})" not in page:
                    continue
                subprocess.run(
                    ["bash", "-c", example[1][: plot.start(1)] + '"$0"', folder / plot[1]],
                    check=True,
                    cwd=ROOT,
                    env=os.environ | {"PATH": PROGRAMS + os.pathsep + os.environ["PATH"]},
                    stdout=subprocess.DEVNULL,
                )


if __name__ == "__main__":
    FIGURES.mkdir(exist_ok=True)
    draw_figures(FIGURES)
