"""Generate latent.csv by the recipe of Table 1 in Norton and Dowd (2018)."""

import random
from pathlib import Path

ROWS = 5_000
SLOPES = (1, 2, 1, 3)


def row(draws: random.Random) -> str:
    xd = draws.randrange(2)
    xs = [round(draws.gauss(), 2) for _ in SLOPES]
    latent = 0.5 * xd + sum(slope * x for slope, x in zip(SLOPES, xs, strict=True)) + draws.gauss()
    return ",".join(f"{value + 0:g}" for value in (int(latent > 0), xd, *xs))


def main() -> None:
    draws = random.Random(1)
    lines = ["y,xd,x1,x2,x3,x4", *(row(draws) for _ in range(ROWS))]
    Path(__file__).with_name("latent.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
