"""Average slopes of a logit by hand, in Polars and NumPy: the fastest way there is without us.

usage: numpy_logit.py FILE     (.csv or .parquet; `y` on all other columns, which must be numbers)

It checks nothing, and knows no factors, squares, weights or missing values.
"""

import sys

import numpy as np
import polars as pl
from numpy.typing import NDArray

Array = NDArray[np.float64]

MOST_STEPS = 50
CONVERGED = 1e-12  # Newton's decrement, twice the gain that one more step would bring.


def arrays_of(frame: pl.DataFrame) -> tuple[Array, Array, list[str]]:
    """The outcome, the design with its intercept last, and the predictors' names."""
    terms = frame.drop("y").with_columns(intercept=1.0)
    outcome = frame.get_column("y").cast(pl.Float64).to_numpy()
    return outcome, terms.to_numpy(order="fortran"), terms.columns[:-1]


def average_slopes(
    outcome: Array, design: Array, names: list[str]
) -> dict[str, tuple[float, float]]:
    """Each predictor's average slope, with its standard error by the delta method."""
    rows, width = design.shape

    coefficients = np.zeros(width)
    scaled = np.empty_like(design)
    for _ in range(MOST_STEPS):
        probability = np.reciprocal(1 + np.exp(design @ -coefficients))
        density = probability - probability**2
        np.multiply(design, np.sqrt(density)[:, np.newaxis], out=scaled)
        covariance = np.linalg.inv(scaled.T @ scaled)
        gradient = (outcome - probability) @ design
        if gradient @ covariance @ gradient < CONVERGED:
            break
        coefficients += covariance @ gradient

    mean_density = density.sum() / rows
    its_gradient = (density - 2 * density * probability) @ design / rows
    jacobian = np.diag(np.full(width, mean_density)) + coefficients[:, np.newaxis] * its_gradient
    errors = np.sqrt(((jacobian @ covariance) * jacobian).sum(axis=1))
    slopes = mean_density * coefficients
    return {name: (slopes[j], errors[j]) for j, name in enumerate(names)}


if __name__ == "__main__":
    path = sys.argv[1]
    data = pl.read_csv(path) if path.endswith(".csv") else pl.read_parquet(path)
    print("term,estimate,std_error")
    for term, (slope, error) in average_slopes(*arrays_of(data)).items():
        print(term, slope, error, sep=",")
