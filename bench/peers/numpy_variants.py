"""The jobs beyond a plain logit, by hand in Polars and NumPy, with each format's fastest reader.

usage: numpy_variants.py FILE FORMULA [OPTION ...]     (the predictors must be plain numbers)
"""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

Array = NDArray[np.float64]

MOST_STEPS = 25


class Fitted(NamedTuple):
    coefficients: Array
    covariance: Array
    probability: Array
    slopes: Array
    jacobian: Array


def read(path: Path, columns: list[str]) -> pl.DataFrame:
    if path.suffix == ".xlsx":
        return pl.read_excel(path, columns=columns)
    if path.suffix == ".dta":
        import pandas

        return pl.from_pandas(pandas.read_stata(path, columns=columns))
    if path.suffix == ".sav":
        import pyreadstat

        stored = pyreadstat.read_sav(path, usecols=columns, output_format="dict")[0]
        return pl.DataFrame(stored, nan_to_null=True).fill_nan(None)
    scan = {".parquet": pl.scan_parquet, ".feather": pl.scan_ipc}.get(path.suffix, pl.scan_csv)
    return scan(path).select(columns).collect()  # type: ignore[operator, no-any-return]


def curve(model: str, index: Array) -> tuple[Array, Array, Array]:
    """The probability, its derivative, and the derivative of that one's logarithm."""
    if model == "probit":
        from scipy.special import ndtr

        return ndtr(index), np.exp(-index * index / 2) / np.sqrt(2 * np.pi), -index
    if model == "cloglog":
        hazard = np.exp(index)
        return -np.expm1(-hazard), np.exp(index - hazard), 1 - hazard
    if model == "lpm":
        return index, np.ones_like(index), np.zeros_like(index)
    probability = np.reciprocal(1 + np.exp(-index))
    return probability, probability - probability**2, 1 - 2 * probability


def fit(frame: pl.DataFrame, names: list[str], options: argparse.Namespace) -> Fitted:
    x = frame.select(*names, intercept=1.0).to_numpy(order="fortran")
    y = frame["y"].cast(pl.Float64).to_numpy()
    weight = frame[options.weights].to_numpy() if options.weights else np.ones(len(y))
    coefficients, scaled = np.zeros(x.shape[1]), np.empty_like(x)
    for _ in range(MOST_STEPS):
        p, density, bend = curve(options.model, x @ coefficients)
        score, curvature = y - p, density
        if options.model in ("probit", "cloglog"):
            score = score * density / (p - p * p)
            curvature = score * (score - bend)
        np.multiply(x, np.sqrt(weight * curvature)[:, None], out=scaled)
        covariance = np.linalg.inv(scaled.T @ scaled)
        gradient = (weight * score) @ x
        if gradient @ covariance @ gradient < 1e-12:
            break
        coefficients += covariance @ gradient

    score, count = weight * score, len(y)
    if options.covariance == "hc3":
        score /= 1 - np.einsum("ij,ij->i", scaled @ covariance, scaled)
    if options.cluster or options.weights or options.covariance or options.model == "lpm":
        totals = np.multiply(x, score[:, None], out=scaled)
        if options.cluster:
            cluster = frame[options.cluster].rank("dense").to_numpy() - 1
            totals = np.column_stack([np.bincount(cluster, column) for column in totals.T])
            count = len(totals)
        lost = 0 if options.covariance == "hc3" else x.shape[1] if options.model == "lpm" else 1
        covariance = covariance @ (totals.T @ totals) @ covariance * count / (count - lost)
    share = weight * density / weight.sum()
    jacobian = share.sum() * np.eye(x.shape[1]) + np.outer(coefficients, (share * bend) @ x)
    return Fitted(coefficients, covariance, p, share.sum() * coefficients, jacobian)


def slopes_of(fitted: Fitted, names: list[str]) -> pl.DataFrame:
    errors = np.sqrt(((fitted.jacobian @ fitted.covariance) * fitted.jacobian).sum(axis=1))
    return pl.DataFrame({"term": names, "estimate": fitted.slopes[:-1], "std_error": errors[:-1]})


def rows_of(fitted: Fitted, frame: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    x = frame.select(*names, intercept=1.0).to_numpy(order="fortran")
    index, error = x @ fitted.coefficients, np.sqrt(np.einsum("ij,ij->i", x @ fitted.covariance, x))
    p = fitted.probability
    low, high = (curve("logit", index + z * error)[0] for z in (-1.959963985, 1.959963985))
    columns = {"estimate": p, "std_error": p * (1 - p) * error, "ci_low": low, "ci_high": high}
    return pl.DataFrame(columns).with_row_index("row", 1)


def area_under_roc(fitted: Fitted, frame: pl.DataFrame) -> pl.DataFrame:
    ranks, events = pl.Series(fitted.probability).rank().to_numpy(), frame["y"].to_numpy() > 0
    count = events.sum()
    area = (ranks[events].sum() - count * (count + 1) / 2) / count / (len(events) - count)
    return pl.DataFrame({"estimate": [area]})


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("file", type=Path)
    parser.add_argument("formula")
    parser.add_argument("--model", default="logit")
    for name in ("--weights", "--cluster", "--covariance", "--job", "-o"):
        parser.add_argument(name)
    options = parser.parse_args()
    names = [name.strip() for name in options.formula.partition("~")[2].split("+")]
    roles = [name for name in (options.weights, options.cluster) if name]
    frame = read(options.file, ["y", *names, *roles]).drop_nulls()
    if options.job == "crosstab":
        tables = [frame.group_by(name).agg(estimate=pl.mean("y")) for name in names]
        answer = pl.concat(table.select("estimate") for table in tables)
    elif options.job == "rows":
        answer = rows_of(fit(frame, names, options), frame, names)
    elif options.job == "diagnose":
        answer = area_under_roc(fit(frame, names, options), frame)
    else:
        models = [names[:2], names] if options.job == "compare" else [names]
        answer = pl.concat(slopes_of(fit(frame, terms, options), terms) for terms in models)
    if options.o:
        (answer.write_csv if options.o.endswith(".csv") else answer.write_parquet)(options.o)
    else:
        answer.write_csv(sys.stdout)


if __name__ == "__main__":
    main()
