import csv
import json
import math
import subprocess
from pathlib import Path

import pytest
from pytest import approx

DATA = "examples/rand.csv"


@pytest.fixture
def answer(logitude):
    """Answers about a 2×2 table, for which every result has a closed form."""
    Path("table.csv").write_text("y,x,n\n1,0,10\n0,0,30\n1,1,30\n0,1,20\n")

    def tables(verb, *words):
        words = [verb, "table.csv", "y ~ x", "--frequency=n", "--format", "json", *words]
        return json.loads(logitude(*words).stdout)["tables"]

    return tables


def test_fit_gives_the_difference_of_two_proportions(answer):
    tables = answer("fit")
    (effect,) = tables["effects"]
    assert effect["estimate"] == approx(0.6 - 0.25)
    assert effect["std_error"] == approx(math.sqrt(0.6 * 0.4 / 50 + 0.25 * 0.75 / 40))
    assert tables["odds_ratios"][-1]["estimate"] == approx(4.5)


def test_effects_gives_the_risk_ratio(answer):
    assert answer("effects", "--measure", "risk-ratio")["effects"][0]["estimate"] == approx(2.4)


def test_predict_gives_each_groups_proportion(answer):
    rows = answer("predict", "--by", "x")["predictions"]
    assert [row["estimate"] for row in rows] == approx([0.25, 0.6])


def test_a_word_with_one_dash_is_a_value_or_an_operand(answer):
    assert answer("effects", "--change", "-1:0")["effects"][0]["estimate"] == approx(0.25 - 2 / 29)
    assert answer("test", "-x")["estimates"][0]["estimate"] == approx(-math.log(4.5))
    assert answer("test", "--", "--x")["estimates"][0]["estimate"] == approx(math.log(4.5))


def test_a_list_may_hold_an_expression_with_commas(logitude):
    by = ["--by", "cut(age, c(-1,30,99)),sex"]
    output = logitude("predict", DATA, "visited ~ age", *by, "--format", "csv").stdout
    assert len(list(csv.DictReader(output.splitlines()))) == 4


def test_standard_input_is_read_once_for_the_model_and_the_question(logitude):
    question = ["visited ~ age", "--by", "sex", "--among", "income > 5"]
    piped = logitude("effects", "-", *question, input=Path(DATA).read_text())
    assert piped.stdout == logitude("effects", DATA, *question).stdout


def test_the_example_program_agrees_with_statsmodels():
    output = subprocess.check_output(["example_effects", DATA], text=True)
    assert float(output.split()[-1]) == approx(-0.1943034, abs=1e-6)


@pytest.mark.parametrize(
    ("words", "status", "mention"),
    [
        (["fti"], 2, "Did you mean 'fit'?"),
        (["--quiet", "fit"], 2, "must be a verb"),
        (["fit", DATA], 2, "FORMULA is missing"),
        (["fit", DATA, "visited", "~", "age"], 2, "Put quotes around a formula"),
        (["fit", "visited ~ age", DATA], 2, "data come before the formula"),
        (["fit", DATA, "visited ~ age", "-where", "age > 1"], 2, "two dashes"),
        (["fit", DATA, "visited ~ age", "--wher", "age > 1"], 2, "Did you mean --where?"),
        (["fit", DATA, "visited ~ age", "--where", "--quiet"], 2, "--where is missing a value"),
        (["fit", DATA, "visited ~ age", "--by", "sex"], 2, "an option of effects"),
        (["fit", DATA, "visited ~ age +"], 2, "visited ~ age +"),
        (["fit", "absent.csv", "visited ~ age"], 3, "absent.csv"),
        (["fit", DATA, "visited ~ agee"], 3, "Did you mean 'age'?"),
        (["effects", DATA, "visited ~ visits"], 4, "--firth"),
    ],
)
def test_a_failure_has_its_status_and_one_message(logitude, words, status, mention):
    assert mention in logitude(*words, status=status).stderr


@pytest.mark.parametrize(("other", "is_said"), [("lpm", True), ("probit", False)])
def test_compare_says_when_likelihoods_are_of_different_kinds(logitude, other, is_said):
    text = logitude("compare", DATA, "visited ~ age", "--model", f"logit,{other}").stdout
    assert ("compare only within a kind" in " ".join(text.split())) == is_said
