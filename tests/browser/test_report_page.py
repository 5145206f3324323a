"""The report as a reader meets it. `make test-browser` runs this."""

import csv
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
LOGITUDE = Path(os.environ.get("LOGITUDE_BIN", ROOT / "build/release/bin")) / "logitude"
RAND = ROOT / "examples/rand.csv"
FORMULAS = ["visited ~ plan", "visited ~ plan + age + sex + health + income"]
MARKUP = ["</script><script>window.ran=1</script>", '"><img src=x onerror=window.ran=1>', "<b>&lt;"]


def logitude(*words):
    return subprocess.check_output([LOGITUDE, *words], text=True)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    logitude("report", RAND, *FORMULAS, "-o", path)
    return path


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if its page asks for anything else, or its script fails."""
    faults = []

    def open_page(path, **options):
        page = browser.new_page(offline=True, **options)
        page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def test_findings_come_first_and_every_link_leads_to_its_section(visit, report):
    page = visit(report)
    headings = page.locator("h2").all_inner_texts()
    assert headings[:2] == ["Findings", "Figures"]
    assert page.locator("nav a").all_inner_texts() == headings
    for link in page.locator("nav a").all():
        assert page.locator(link.get_attribute("href") + " h2").inner_text() == link.inner_text()


@pytest.mark.parametrize("baseline", [0.1, 5, 50, 93.5])
def test_the_slider_agrees_with_convert(visit, report, baseline):
    page = visit(report)
    fitted = json.loads(logitude("fit", RAND, FORMULAS[-1], "--format", "json"))
    for position, ratio in enumerate(fitted["tables"]["odds_ratios"]):
        page.get_by_label("Odds ratio", exact=True).select_option(index=position)
        page.get_by_label("Baseline probability").fill(str(baseline))
        question = f"--odds-ratio {ratio['estimate']} --baseline {baseline / 100} --format json"
        limits = f"--interval={ratio['ci_low']},{ratio['ci_high']}"
        answer = json.loads(logitude("convert", *question.split(), limits))
        (row,) = answer["tables"]["conversions"]
        _, _, after, points, _, low, high, risk = numbers_in(page.inner_text("#meaning"))
        names = ["probability", "difference", "difference_low", "difference_high"]
        expected = [100 * row[name] for name in names]
        assert [after, points, low, high] == pytest.approx(expected, abs=0.051)
        assert points == pytest.approx(expected[1], rel=0.051)
        assert risk == pytest.approx(row["risk_ratio"], abs=0.0051)


def test_the_keyboard_moves_the_slider(visit, report):
    page = visit(report)
    page.get_by_role("slider").press("Home")
    page.get_by_role("slider").press("ArrowRight")
    assert page.get_by_role("status").inner_text().startswith("From a baseline of 0.2%")


@pytest.mark.parametrize("width", [320, 390, 768])
def test_a_phone_needs_no_sideways_scrolling_and_can_read_the_figures(visit, report, width):
    page = visit(report, viewport={"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    drawings = page.locator("figure svg:visible")
    assert drawings.count() == page.locator("figure").count() == 6
    for drawing in drawings.all():
        points = float(drawing.get_attribute("viewBox").split()[2])
        assert (
            8 * drawing.bounding_box()["width"] / points >= 8.5
        )  # Pixels of the smallest letters.


def test_print_keeps_the_figures_and_the_sentence_but_not_the_controls(visit, report):
    page = visit(report, viewport={"width": 680, "height": 900})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= 680
    assert page.locator("figure svg:visible").count() == 6
    assert page.locator("#meaning").is_visible()
    assert not page.locator("#baseline").is_visible()


def test_every_figure_has_a_name_and_no_id_is_repeated(visit, report):
    page = visit(report)
    assert page.get_by_role("img", name=re.compile(r"\w+ \w+")).count() == 6
    ids = page.eval_on_selector_all("[id]", "all => all.map(element => element.id)")
    assert len(ids) == len(set(ids))


def test_without_scripts_only_the_slider_is_missing(visit, report):
    page = visit(report, java_script_enabled=False)
    assert not page.locator("#explorer").is_visible()
    assert page.locator("figure svg:visible").count() == 6


def test_markup_in_names_stays_text(visit, tmp_path):
    data = tmp_path / "<i>data.csv"
    with data.open("w", newline="") as file:
        rows = [[int(i % 7 < 2 + i % 3), MARKUP[i % 3], i % 11] for i in range(300)]
        csv.writer(file).writerows([["y", "<u>group", "</svg><s>x"], *rows])
    formulas = ["y ~ `<u>group`", "y ~ `<u>group` + `</svg><s>x`"]
    logitude("report", data, *formulas, "-o", tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    assert page.evaluate("window.ran") is None
    assert page.locator("script").count() == 1
    assert page.locator("img, b, i, u, s").count() == 0
    for level in MARKUP:
        assert level in page.inner_text("#tables")
        assert level in page.inner_text("#ratio")
    assert "</svg><s>x" in page.locator("figure svg").first.text_content()
