"""Imports go one way, in the order that the architecture page gives."""

import re

import pytest

from tests.conftest import ROOT

PAGE = (ROOT / "docs" / "reference" / "architecture.md").read_text()


@pytest.mark.parametrize(
    ("anchor", "folder", "pattern"),
    [
        ("python", "pycore/cartlab", r"(?:from|import) cartlab\.(\w+)"),
        ("page", "site_js", r'(?:from |import\()"\.\./(\w+)/'),
    ],
)
def test_each_part_imports_only_those_above_it(anchor, folder, pattern):
    section = PAGE.split(f"{{#{anchor}}}")[1].split("\n## ")[0]
    parts = re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)
    present = {path.name for path in (ROOT / folder).glob("[a-z]*/")}
    assert set(parts) == present - {"build", "styles"}
    for place, part in enumerate(parts):
        for path in (ROOT / folder / part).rglob("*"):
            if path.suffix in (".py", ".ts", ".tsx"):
                imported = set(re.findall(pattern, path.read_text()))
                assert not imported & set(parts[place + 1 :]), path
