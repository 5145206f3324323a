"""The data sets that are timed, generated from a seed.

usage: workloads.py FOLDER [NAME ...]     writes each as CSV and Parquet, and prints its formula
"""

import gzip
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Columns = dict[str, NDArray[Any] | pl.Series]

PANEL_GROUP_SIZE = 10
PART_ROWS = 1_000_000
CLAIMS_FACTORS = {"plan": 3, "region": 5, "specialty": 8, "state": 50}
CLAIMS_FORMULA = (
    "y ~ age + I(age^2) + income + visits + female + age:female + plan + region + specialty + state"
)


@dataclass(frozen=True)
class Workload:
    name: str
    draw: Callable[[np.random.Generator, int, int], Columns]
    rows: int
    width: int = 0  # The number of numeric predictors, where that can vary.
    fixed_formula: str = ""
    seed: int = 1

    @property
    def formula(self) -> str:
        return self.fixed_formula or "y ~ " + " + ".join(predictor_names(self.width))

    def resized(self, scale: float, width: int | None, seed: int) -> "Workload":
        new_width = width if width and self.width else self.width
        return replace(self, rows=round(self.rows * scale), width=new_width, seed=seed)

    def file(self, folder: Path, suffix: str) -> Path:
        """The workload in `folder`, in the format of `suffix`. It is written only once."""
        path = folder / f"{self.name}-{self.rows}x{self.width}-seed{self.seed}{suffix}"
        if not path.exists():
            folder.mkdir(parents=True, exist_ok=True)
            partial = path.with_name("partial-" + path.name)
            random = np.random.default_rng(self.seed)
            if suffix == ".parts":
                self._write_parts(random, partial)
            else:
                write(pl.DataFrame(self.draw(random, self.rows, self.width)), partial)
            partial.rename(path)
        return path

    def _write_parts(self, random: np.random.Generator, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for part, first in enumerate(range(0, self.rows, PART_ROWS)):
            columns = self.draw(random, min(PART_ROWS, self.rows - first), self.width)
            write(pl.DataFrame(columns), folder / f"part-{part}.parquet")


def write(frame: pl.DataFrame, path: Path) -> None:
    match path.suffix:
        case ".csv":
            frame.write_csv(path)
        case ".gz":
            path.write_bytes(gzip.compress(frame.write_csv().encode(), 6))
        case ".parquet":
            frame.write_parquet(path)
        case ".feather":
            frame.write_ipc(path, compression="lz4")
        case ".xlsx":
            frame.write_excel(path)
        case ".dta":
            frame.to_pandas().to_stata(path, write_index=False, version=118)
        case ".sav":
            import pyreadstat

            pyreadstat.write_sav(frame.to_pandas(), path, row_compress=True)


def predictor_names(width: int) -> list[str]:
    return [f"x{j + 1}" for j in range(width)]


def events(random: np.random.Generator, index: NDArray[np.float64]) -> NDArray[np.int64]:
    return (index + random.logistic(size=len(index)) > 0).astype(np.int64)


def predictors(
    random: np.random.Generator, rows: int, width: int
) -> tuple[Columns, NDArray[np.float64]]:
    """Normal columns with correlation 0.2 and six decimals, and an index of about unit spread."""
    common = random.normal(size=rows)
    x = (np.sqrt(0.8) * random.normal(size=(width, rows)) + np.sqrt(0.2) * common).round(6)
    slopes = random.uniform(0.5, 1.5, width) * (-1) ** np.arange(width) / np.sqrt(width)
    return dict(zip(predictor_names(width), x, strict=True)), slopes @ x - 0.4


def numeric(random: np.random.Generator, rows: int, width: int) -> Columns:
    columns, index = predictors(random, rows, width)
    return {"y": events(random, index), **columns}


def claims(random: np.random.Generator, rows: int, _width: int) -> Columns:
    age = random.integers(18, 91, rows)
    income = random.lognormal(3.8, 0.6, rows).round(2)
    visits = random.negative_binomial(2, 0.35, rows)
    female = random.integers(0, 2, rows)
    columns: Columns = {"age": age, "income": income, "visits": visits, "female": female}
    index = -3.2 + 0.07 * age - 0.0005 * age**2 - 0.004 * income + 0.08 * visits
    index += female * (0.6 - 0.008 * age)
    for name, levels in CLAIMS_FACTORS.items():
        shares = 1 / np.sqrt(np.arange(1, levels + 1))
        codes = random.choice(levels, rows, p=shares / shares.sum())
        columns[name] = pl.Series([f"{name}{j + 1:02}" for j in range(levels)]).gather(codes)
        index += random.normal(0, 0.3, levels)[codes]
    return {"y": events(random, index), **columns}


def panel(random: np.random.Generator, rows: int, width: int) -> Columns:
    """`y` has a random intercept for each `id`; `choice` is one of four outcomes."""
    columns, index = predictors(random, rows, width)
    group = np.arange(rows) // PANEL_GROUP_SIZE
    y = events(random, index + random.normal(size=group[-1] + 1)[group])
    utilities = random.normal(0, 0.4, (4, width)) @ np.array(list(columns.values()))
    choice = (utilities + random.gumbel(size=(4, rows))).argmax(axis=0)
    return {"y": y, "choice": pl.Series(list("abcd")).gather(choice), "id": group + 1, **columns}


def survey(random: np.random.Generator, rows: int, width: int) -> Columns:
    """Weights, strata, clusters of about 8 scattered rows, and 1% gaps in three predictors."""
    columns = numeric(random, rows, width)
    for name in predictor_names(3):
        columns[name] = pl.Series(columns[name]).scatter(random.choice(rows, rows // 100), None)
    cluster = random.integers(0, rows // 8, rows)
    weight = random.lognormal(0, 0.5, rows).round(4)
    return {**columns, "w": weight, "id": cluster, "stratum": cluster % 40}


def registry(random: np.random.Generator, rows: int, width: int) -> Columns:
    """Mostly text that no model uses, some of it quoted, and a factor with many levels."""
    columns = numeric(random, rows, width)
    words = pl.Series(["routine visit", "referred, urgent", 'said "no change"', "follow-up"])
    for j in range(6):
        codes = pl.Series(random.integers(0, 10**9, rows)).cast(pl.String)
        columns[f"note{j}"] = words.gather(random.integers(0, 4, rows)) + " " + codes
    clinic = "clinic" + pl.Series(random.integers(0, rows // 1000, rows)).cast(pl.String)
    return {**columns, "clinic": clinic}


def health(random: np.random.Generator, rows: int, _width: int) -> Columns:
    """Shaped like a health survey: whether an adult had a prescription."""
    age = random.integers(18, 65, rows)
    female = random.binomial(1, 0.54, rows)
    uninsured = random.binomial(1, 0.22, rows)
    index = -1.2 + 0.039 * age + 0.84 * female - 1.26 * uninsured
    return {"y": events(random, index), "age": age, "female": female, "uninsured": uninsured}


LAB = Workload("lab", numeric, rows=400, width=2)
DENSE = Workload("dense", numeric, rows=1_000_000, width=20)
WIDE = Workload("wide", numeric, rows=200_000, width=200)
CLAIMS = Workload("claims", claims, rows=1_000_000, fixed_formula=CLAIMS_FORMULA)
PANEL = Workload("panel", panel, rows=200_000, width=5)
SURVEY = Workload("survey", survey, rows=700_000, width=12)
REGISTRY = Workload("registry", registry, rows=600_000, width=4)
HEALTH = Workload("health", health, rows=16_278, fixed_formula="y ~ age + female + uninsured")

if __name__ == "__main__":
    for workload in (LAB, DENSE, WIDE, CLAIMS, PANEL, SURVEY, REGISTRY, HEALTH):
        if workload.name in sys.argv[2:] or not sys.argv[2:]:
            for suffix in (".csv", ".parquet"):
                print(workload.file(Path(sys.argv[1]), suffix))
            print(workload.formula)
