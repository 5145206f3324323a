import re

import pytest
from console_blocks import BLOCK, PAGES, matches, refreshed, run_examples
from draw_figures import FIGURES, draw_figures

PRINTED = ["title", "", "age 1.5", "sex 2.5", "", "the end"]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_commands_print_what_the_page_shows(page):
    examples = list(run_examples(page.read_text()))
    assert examples
    for example in examples:
        assert example.ended_as_shown(), "\n".join([example.command, *example.printed])
        if not matches(example.shown, example.printed):
            current = refreshed(example.shown, example.printed)
            assert example.shown == current, f"If `{example.command}` is right: make refresh-docs"


def test_the_figures_shown_have_the_words_and_numbers_that_are_drawn_today(tmp_path):
    def text_in(figure):
        return re.sub("<[^>]*>", "", figure.read_text()).split()

    draw_figures(tmp_path)
    shown = {name for page in PAGES for name in re.findall(r"figures/(\S+)\)", page.read_text())}
    assert shown == {figure.name for figure in tmp_path.iterdir()}
    for name in shown:
        assert text_in(FIGURES / name) == text_in(tmp_path / name), "If it is right: make figures"


def test_no_example_stands_where_no_test_runs_it():
    def pages_with(block):
        return {page.name for page in PAGES if re.search(block, page.read_text())}

    assert pages_with(r"```sh\n(?:[^`\n].*\n)*logitude ") == set()
    assert pages_with("```cpp") == {"cpp.md"}  # By CMakeLists.txt here.
    assert pages_with("```python") == {"README.md", "python.md", "scale.md"}  # By their own tests.


def test_only_an_ellipsis_skips_lines():
    assert matches(["title", "…", "sex 2.5", "…"], PRINTED)
    assert not matches(["title"], PRINTED)
    assert not matches(["…", "sex 2.4", "…"], PRINTED)
    assert not matches(["…", "sex 2.5", "…", "age 1.5", "…"], PRINTED)


def test_refreshing_keeps_the_cuts():
    shown = ["old title", "…", "sex 9.5", "…", "an end"]
    assert refreshed(shown, PRINTED) == ["title", "…", "sex 2.5", "…", "the end"]


def test_a_failure_is_noticed_behind_a_pipe_and_a_continued_line():
    (example,) = run_examples("```console\n$ logitude \\\n    fti | cat\n```\n")
    assert example.status == 2
    assert not example.ended_as_shown()
