"""From a frame in memory to an answer, by logitude or by a peer. Reading the file is not timed.

usage: in_memory.py FILE.parquet FORMULA WHO pandas|polars COMMAND

WHO is logitude, numpy, statsmodels or glum. COMMAND is the built logitude, beside whose folder the
package is. Text is categorical in the frame that each is given.
"""

import sys
from pathlib import Path
from typing import Any

import polars as pl
from stopwatch import timed


def by_logitude(frame: Any, formula: str) -> pl.DataFrame:
    sys.path.insert(0, str(Path(sys.argv[5]).parents[1] / "python"))
    import logitude as lg

    return timed(lambda: lg.logit(formula, frame).effects()).to_polars()


def by_numpy(frame: Any, _formula: str) -> pl.DataFrame:
    """From a matrix that is made beforehand."""
    from numpy_logit import arrays_of, average_slopes

    arrays = arrays_of(frame)
    rows = [(term, *found) for term, found in timed(lambda: average_slopes(*arrays)).items()]
    return pl.DataFrame(rows, ["term", "estimate", "std_error"], orient="row")


def by_statsmodels(frame: Any, formula: str) -> pl.DataFrame:
    from statsmodels.formula.api import logit

    found = timed(lambda: logit(formula, frame).fit(disp=False).get_margeff())
    terms = found.results.model.exog_names[1:]
    return pl.DataFrame({"term": terms, "estimate": found.margeff, "std_error": found.margeff_se})


def by_glum(frame: Any, formula: str) -> pl.DataFrame:
    """The bare fit, on columns that are made beforehand: its fastest way. It has no effects."""
    from glum import GeneralizedLinearRegressor

    columns = frame.drop(columns="y").assign(square=frame.age**2, product=frame.age * frame.female)
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, drop_first=True)
    timed(lambda: model.fit(columns, frame.y))
    return pl.DataFrame({"term": model.feature_names_, "estimate": model.coef_})


if __name__ == "__main__":
    path, formula, who, library = sys.argv[1:5]
    data = pl.read_parquet(path).cast({pl.String: pl.Categorical}).rechunk()
    ways = {
        "logitude": by_logitude,
        "numpy": by_numpy,
        "statsmodels": by_statsmodels,
        "glum": by_glum,
    }
    print(ways[who](data.to_pandas() if library == "pandas" else data, formula).write_csv(), end="")
