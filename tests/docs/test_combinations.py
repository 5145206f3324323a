"""The tables of what combines, in docs/designs.md, against the command."""

import subprocess

import pytest
from console_blocks import PROGRAMS, ROOT

# What a heading of the table stands for: options, or a change to the formula.
OPTIONS = {
    **{model: {"--model": model} for model in ("logit", "probit", "cloglog", "lpm", "mlogit")},
    "clogit": {"--model": "clogit", "--group": "person"},
    "--frequency": {"--frequency": "(1 + (person > 200))"},
    "--weights": {"--weights": "(1 + person / 500)"},
    "--cluster": {"--cluster": "person"},
    "--strata": {"--strata": "(person > 200)", "--cluster": "person"},
    "--sigma": {"--sigma": "sex"},
    "--prevalence": {"--case-control": None, "--prevalence": "0.1"},
    "--covariance bootstrap": {"--covariance": "bootstrap", "--replicates": "10"},
    "--memory": {"--memory": "64K"},
    "--event": {"--event": "no"},
}
FORMULAS = {
    "cbind": ("visited ~", "cbind(1 * (visited == 'yes'), 1 * (visited == 'no')) ~"),
    "random intercept": ("~", "~ (1 | person) +"),
    "offset": ("~", "~ offset(year / 10) +"),
    "0 +": ("~", "~ 0 +"),
}


def cells(title):
    section = (ROOT / "docs/designs.md").read_text().partition(f"## {title}")[2].split("\n## ")[0]
    (_, *columns), _, *rows = (
        [cell.strip(" `") for cell in line.split("|")[1:-1]]
        for line in section.splitlines()
        if line.startswith("|")
    )
    return [
        (row, column, answer)
        for row, *answers in rows
        for column, answer in zip(columns, answers, strict=True)
        if answer
    ]


def words_for(*headings):
    formula, options = "visited ~ year + plan", {"--where": "person < 900"}
    for heading in headings:
        if heading in FORMULAS:
            formula = formula.replace(*FORMULAS[heading])
        else:
            name, _, value = heading.partition(" ")
            options |= OPTIONS.get(heading, {name: value})
    return [formula, *(word for pair in options.items() for word in pair if word)]


@pytest.mark.parametrize(("row", "column", "answer"), cells("What combines"))
def test_a_pair_is_fitted_or_refused_as_the_table_says(row, column, answer):
    data = ROOT / "examples/rand_years.csv"
    command = [f"{PROGRAMS}/logitude", "fit", data, *words_for(row, column)]
    process = subprocess.run(command, capture_output=True, text=True)
    assert process.returncode == {"yes": 0, "no": 2}[answer], process.stderr
    assert ("does not combine with" in process.stderr) == (answer == "no")


@pytest.mark.parametrize(("row", "column", "answer"), cells("What each verb gives"))
def test_a_verb_answers_or_refuses_as_the_table_says(row, column, answer, tmp_path):
    formula, *options = words_for(column)
    more = {
        "compare": [formula + " + age"],
        "compare --split": ["--split", "(age > 25)"],
        "fit --save": ["--save", tmp_path / "model.json"],
    }.get(row, [])
    data = ROOT / "examples/rand_years.csv"
    command = [f"{PROGRAMS}/logitude", row.split()[0], data, formula, *more, *options]
    process = subprocess.run(command, capture_output=True, text=True)
    assert process.returncode in {"yes": (0,), "no": (2, 4)}[answer], process.stderr
