"""Derive rand.csv and rand_years.csv from the copy of the RAND data that statsmodels ships."""

from importlib.resources import files
from pathlib import Path

import polars as pl

ORIGINAL = files("statsmodels.datasets.randhie") / "src" / "randhie.csv"
PANEL_COLUMNS = ["person", "year", "visited", "admitted", "plan", "age", "sex", "health"]


def yes_no(condition: pl.Expr) -> pl.Expr:
    return condition.replace_strict({True: "yes", False: "no"})


def tidy(original: pl.DataFrame) -> pl.DataFrame:
    plan = pl.col("coins").replace_strict(
        {0: "free", 25: "pay25", 50: "pay50", 95: "pay95"}, default=None
    )
    health = pl.col("hlthg") + 2 * pl.col("hlthf") + 3 * pl.col("hlthp")
    return original.select(
        person=pl.col("zper").rank("dense"),
        year="year",
        visited=yes_no(pl.col("mdvis") > 0),
        visits="mdvis",
        admitted=yes_no(pl.col("totadm") > 0),
        plan=pl.when(pl.col("idp") == 1).then(pl.lit("individual")).otherwise(plan),
        age=pl.col("xage").floor().cast(int),
        sex=pl.col("female").replace_strict({0: "male", 1: "female"}),
        health=health.replace_strict({0: "excellent", 1: "good", 2: "fair", 3: "poor"}),
        # A value between 0 and 1 is an imputation, not an answer.
        limited=pl.col("physlm").replace_strict({0.0: "no", 1.0: "yes"}, default=None),
        income=(pl.col("income") / 1000).round(2),
        education=pl.col("educdec").round(1),
        family="num",
        site="site",
    ).sort("person", "year")


if __name__ == "__main__":
    years = tidy(pl.read_csv(ORIGINAL.read_bytes(), infer_schema_length=None))
    here = Path(__file__).parent
    years.filter(pl.col("year") == 1).drop("person", "year").write_csv(here / "rand.csv")
    years.select(PANEL_COLUMNS).write_csv(here / "rand_years.csv")
