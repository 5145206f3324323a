import hashlib
import html
import re
import subprocess
from pathlib import Path

import pytest

DATA = "examples/rand.csv"
FORMULA = "visited ~ plan + age"


def sections_of(page):
    return re.findall(r'<section id="([a-z-]+)"', page)


def test_several_formulas_add_a_comparison_to_a_report_on_the_last(logitude):
    page = logitude("report", DATA, "visited ~ plan", FORMULA).stdout
    assert sections_of(page) == [
        *["findings", "figures", "odds-ratios", "tables"],
        *["comparison", "diagnostics", "notes", "reproduce"],
    ]
    alone = logitude("report", DATA, FORMULA).stdout
    assert "comparison" not in sections_of(alone)
    tables = re.compile(r'<section id="tables">.*?</section>', re.DOTALL)
    assert tables.search(page)[0] == tables.search(alone)[0]


def test_the_command_that_it_gives_makes_the_same_page(logitude):
    logitude("report", DATA, FORMULA, "--where", "sex == 'male' & age > 17", "-o", "my report.html")
    page = Path("my report.html").read_text()
    Path("my report.html").unlink()
    subprocess.run(html.unescape(re.search("<pre>(.*)</pre>", page)[1]), shell=True, check=True)
    assert Path("my report.html").read_text() == page


def test_the_checksum_is_that_of_the_data_even_from_a_pipe(logitude):
    checksum = hashlib.sha256(Path(DATA).read_bytes()).hexdigest()
    assert checksum in logitude("report", DATA, FORMULA).stdout
    assert checksum in logitude("report", "-", FORMULA, input=Path(DATA).read_text()).stdout


def test_it_refers_to_nothing_outside_itself(logitude):
    page = logitude("report", DATA, FORMULA).stdout
    assert not re.search(r'https?:|src=|url\(|@import|href="(?!#)', page)


@pytest.mark.parametrize(
    ("words", "has_effects", "has_odds_ratios"),
    [
        ([FORMULA, "--model", "probit"], True, False),
        ([FORMULA, "--model", "lpm"], True, False),
        (["visited ~ sex * age"], True, False),
        (["visited ~ 1"], False, False),
        ([FORMULA, "--case-control"], False, True),
        ([FORMULA, "--model", "clogit", "--group", "family", "--where", "age > 55"], False, True),
        (["health ~ age", "--model", "mlogit"], True, False),
    ],
)
def test_it_leaves_out_what_the_model_does_not_have(logitude, words, has_effects, has_odds_ratios):
    page = logitude("report", DATA, *words).stdout
    assert ("Effect on the probability" in page) == has_effects
    assert ("<script>" in page) == has_odds_ratios
    assert {"findings", "tables", "diagnostics", "reproduce"} <= set(sections_of(page))


@pytest.mark.parametrize("words", [["-o", "r.pdf"], ["--format", "json"], ["--plot", "f.svg"]])
def test_other_formats_are_refused(logitude, words):
    logitude("report", DATA, FORMULA, *words, status=2)
