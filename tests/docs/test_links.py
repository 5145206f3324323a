import re

import pytest
from console_blocks import PAGES, ROOT

ALL_PAGES = [*PAGES, ROOT / "CONTRIBUTING.md", ROOT / "examples/README.md"]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link."""
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / name).resolve() if name else page, anchor


def dead_links(page):
    return [
        (target.name, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    assert dead_links(page) == []


def test_a_missing_file_and_a_missing_heading_are_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# In C++, too\n[a](#in-c-too) [b](page.md#none) [c](none.md) [d](https://x)")
    assert dead_links(page) == [("page.md", "none"), ("none.md", "")]


def test_the_readme_leads_to_every_page():
    readme, *pages = PAGES
    assert set(pages) <= {target for target, _ in links(readme)}
