"""What the docs show but doctest does not run."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])


def test_the_players_example_passes(tmp_path, assert_picture):
    *_, source = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "testing.md").read_text("utf-8"), re.DOTALL
    )
    exec(source, names := {})
    names["test_the_two_of_clubs_starts_a_sequence"](tmp_path, assert_picture)


def test_the_worked_example_is_the_package_that_the_tests_install():
    names = "pyproject.toml", "golf/rules.py", "golf/table.toml"
    files = [(ROOT / "docs/examples/golf" / name).read_text("utf-8") for name in names]
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs" / "games.md").read_text("utf-8"), re.DOTALL)
    assert all(block in file for block, file in zip(blocks, files, strict=True))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`(?!\])", "", page.read_text("utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w\- ]", "", each).lower().replace(" ", "-") for each in headings]
