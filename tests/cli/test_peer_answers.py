"""The command against R's answers, which peer_answers.R and design_answers.R wrote down."""

import json
from pathlib import Path

import pytest

CASES = [
    case
    for name in ("peer_answers.json", "design_answers.json")
    for case in json.loads(Path(__file__).with_name(name).read_text())
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["words"][2:]))
def test_estimates_and_errors_equal_those_of_r(logitude, case):
    rows = json.loads(logitude(*case["words"], "--format", "json").stdout)["tables"][case["table"]]
    # marginaleffects takes finite differences, which cost it digits.
    tolerance = case.get("tolerance", 1e-6 if case["table"] == "coefficients" else 1e-3)
    for key in ("estimate", "std_error"):
        assert [row[key] for row in rows] == pytest.approx(case[key], rel=tolerance)
