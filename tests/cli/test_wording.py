"""What the tables of a fit call their rows."""

import csv
import datetime
import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def days(scratch):
    """The event has odds of 1 to 3 where d is 0, and of 3 to 1 where it is 1."""
    rows = [
        [int(i % 4 == 0) ^ (i // 40), i // 40, datetime.date(2020, 1, 1 + i * 7 % 29)]
        for i in range(80)
    ]
    with Path("days.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["y", "d", "day"], *rows])


def answer(logitude, *words):
    return json.loads(logitude(*words, "--format", "json").stdout)


def test_a_reversed_dummy_has_one_line_on_which_all_is_reversed(logitude):
    words = ["fit", "days.csv", "y ~ d", "--reference", "d=1"]
    tables = answer(logitude, *words)["tables"]
    assert tables["effects"][0]["estimate"] == pytest.approx(-0.5)
    assert tables["odds_ratios"][0]["estimate"] == pytest.approx(1 / 9)
    assert logitude(*words).stdout.count("→") == 1


@pytest.mark.parametrize("formula", ["y ~ d + day", "y ~ 0 + d", "y ~ d:day", "y ~ d * day"])
def test_a_reference_never_changes_the_fit(logitude, formula):
    usual = answer(logitude, "fit", "days.csv", formula)
    turned = answer(logitude, "fit", "days.csv", formula, "--reference", "d=1")
    assert turned["summary"] == pytest.approx(usual["summary"])


def test_a_date_moves_by_the_day_also_in_a_saved_model(logitude):
    assert "per day" in logitude("fit", "days.csv", "y ~ day", "--save", "m.json").stdout
    assert "+7 days" in logitude("effects", "days.csv", "--from", "m.json", "--change", "7").stdout


def test_the_range_of_a_date_has_whole_days(logitude):
    rows = answer(logitude, "predict", "days.csv", "y ~ day", "--at", "day=range")["tables"]
    expected = [f"2020-01-{day:02}" for day in range(1, 30)]
    assert [row["at"]["day"] for row in rows["predictions"]] == expected


def test_the_columns_of_a_curve_have_no_odds_ratios(logitude):
    formula = "visited ~ poly(age, 2) + sex * ns(income, 2) + limited"
    ratios = answer(logitude, "fit", "examples/rand.csv", formula)["tables"]["odds_ratios"]
    assert [row["term"] for row in ratios] == ["sex[male]", "limited[yes]"]
