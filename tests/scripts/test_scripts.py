"""The unit tests of `site_js`, which run under Node."""

from pathlib import Path

import pytest

from tests.programs import run_script


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.js")), ids=lambda p: p.stem)
def test_script(path):
    assert "fail 0" in run_script(path)
