import re

import pytest

from scripts import reference

PAGES = [reference.DOCS.parent / "README.md", *sorted(reference.DOCS.glob("*.md"))]


def test_the_reference_pages_are_current():
    stale = [file.name for file, text in reference.pages().items() if file.read_text("utf-8") != text]
    assert not stale, "run: python -m scripts.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_every_page(page):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text("utf-8")
