"""A first lab on the logit: log odds, odds ratios and probabilities, from one fitted model.

usage: python lab.py [FOLDER]     FOLDER gets the curve as SVG and the effects as LaTeX

The data are generated here. Each result is also worked out by hand, and the two must agree.
"""

import sys
from pathlib import Path

import logitude as lg
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def generate(rows: int = 400, seed: int = 1) -> dict[str, Array]:
    random = np.random.default_rng(seed)
    x, z = random.normal(size=(2, rows))
    latent = -0.4 + 0.9 * x - 0.5 * z + random.logistic(size=rows)
    return {"y": (latent > 0).astype(float), "x": x, "z": z}


def logistic(index: Array) -> Array:
    return 1 / (1 + np.exp(-index))


def show(what: str, value: float, by_hand: float) -> None:
    np.testing.assert_allclose(value, by_hand, rtol=1e-6, err_msg=what)
    print(f"  {what:<44}{value:8.4f}")


data = generate()
model = lg.logit(data=data, y="y", x=["x", "z"], covariance="nonrobust", missing="raise")
print(model)

design = np.column_stack([np.ones_like(data["x"]), data["x"], data["z"]])
beta: Array = model.coefficients["estimate"]
p = logistic(design @ beta)
density = p * (1 - p)

print("\nOne model, three scales")
coefficient = model.coefficients.row("x")
odds_ratio = model.odds_ratios.row("x")
effects = model.effects()
effect = effects.row("x")
information = design.T * density @ design
# The intercept's score equation makes the average fitted probability equal the event rate.
show("Average fitted probability", model.summary["mean_probability"], data["y"].mean())
print(f"  {'Coefficient of x':<44}{coefficient['estimate']:8.4f}")
show("Its standard error", coefficient["std_error"], np.linalg.inv(information)[1, 1] ** 0.5)
show("Odds ratio", odds_ratio["estimate"], np.exp(beta[1]))
show("Average marginal effect", effect["estimate"], beta[1] * density.mean())
steepest = lg.convert(log_odds_ratio=beta[1], baseline=0.5).row()
show("The steepest slope there can be, at p = 0.5", steepest["slope"], beta[1] / 4)

print("\nThe fitted curve over the range of x, with z at its mean")
curve = model.predict(at={"x": "range", "z": "mean"})
ends = logistic(beta[0] + beta[1] * np.sort(data["x"])[[0, -1]] + beta[2] * data["z"].mean())
show("At the smallest x", curve["estimate"][0], ends[0])
show("At the largest x", curve["estimate"][-1], ends[1])

print(
    "\nExercise 1. The odds ratio's interval is the coefficient's, exponentiated, so it is skewed"
)
show("Lower limit", odds_ratio["ci_low"], np.exp(coefficient["ci_low"]))
show("Upper limit", odds_ratio["ci_high"], np.exp(coefficient["ci_high"]))

print("\nExercise 2. One odds ratio is a different change and risk ratio at each baseline")
for unit in lg.convert(odds_ratio=odds_ratio["estimate"], baseline=[0.05, 0.5]):
    before = unit["baseline"]
    odds = before / (1 - before) * np.exp(beta[1])
    after = odds / (1 + odds)
    show(f"From {before}, the probability becomes", unit["probability"], after)
    show("  a change of", unit["difference"], after - before)
    show("  and a ratio of", unit["risk_ratio"], after / before)

print("\nExercise 3. At the means p is near 0.5, where the curve is steeper than on average")
central = logistic(design.mean(axis=0) @ beta).item()
at_means = model.effects(of="x", at_means=True).row()
show("Slope at the means", at_means["estimate"], beta[1] * central * (1 - central))

print("\nExercise 4. A whole unit differs from the slope, the more so the larger the coefficient")
step = model.effects(of="x", change=1).row()
show("Average change for x + 1", step["estimate"], (logistic(design @ beta + beta[1]) - p).mean())

print("\nExercise 5. The delta method gives the average effect its standard error")
gradient = beta[1] * (density * (1 - 2 * p)) @ design / len(p) + [0, density.mean(), 0]
error = np.sqrt(gradient @ model.covariance_matrix @ gradient)
for term, found, by_hand in zip(
    ["Intercept", "x", "z"], effects.jacobian[0], gradient, strict=True
):
    show(f"Derivative in the coefficient of {term}", found, by_hand)
show("Standard error", effect["std_error"], error)
show("Lower limit", effect["ci_low"], effect["estimate"] - 1.959964 * error)
show("Upper limit", effect["ci_high"], effect["estimate"] + 1.959964 * error)

print(f"\nExercise 6. Not '{odds_ratio['estimate']:.2f} times as likely', but:")
for sentence in model.sentences:
    print(" ", sentence)

if len(sys.argv) > 1:
    folder = Path(sys.argv[1])
    curve.plot().save(folder / "curve.svg")
    effects.to_latex(folder / "effects.tex", table="effects")
