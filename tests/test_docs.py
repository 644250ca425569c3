"""The manual names every flag, route, field and variable, and its links lead somewhere."""

import os
import re
from pathlib import Path

import pytest

from memoryweb.api import api
from tests import commands_page

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_page_of_commands_is_what_their_help_says():
    """MEMORYWEB_TEST_REWRITE=1 writes it anew."""
    path, page = ROOT / "docs/commands.md", commands_page.page()
    if os.environ.get("MEMORYWEB_TEST_REWRITE"):
        path.write_text(page)
    assert path.read_text() == page


def test_the_reference_has_every_route_parameter_and_field():
    reference = (ROOT / "docs/reference.md").read_text()
    described = api.get_openapi_schema(path_prefix="/")
    assert [path for path in described["paths"] if f"{path}`" not in reference] == []
    schemas = described["components"]["schemas"].values()
    fields = {name for schema in schemas for name in schema.get("properties", ())}
    assert sorted(name for name in fields if f"`{name}`" not in reference) == []


def test_the_manual_has_every_variable_that_an_owner_can_set():
    sources = (
        path for package in ("claims", "memoryweb") for path in (ROOT / package).rglob("*.py")
    )
    named = {
        name for path in sources for name in re.findall(r'"(MEMORYWEB_\w+)"', path.read_text())
    }
    settings = (ROOT / "docs/running.md").read_text()
    assert [name for name in named if f"`{name}`" not in settings] == ["MEMORYWEB_DEMO"]


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(
        r"`((?:claims|memoryweb|review|tests|\.ci)/[\w/.-]*)`",
        (ROOT / "docs/architecture.md").read_text(),
    )
    assert named and [path for path in named if not (ROOT / path).exists()] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles]
