import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
"""Made-up files, each of a kind that is easy to misread."""

# Without this, scikit-learn's estimator checks skip the one for array inputs.
os.environ["SCIPY_ARRAY_API"] = "1"


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="a built site to test, in place of a new build")


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The site, built by the command from outside the checkout."""
    if built := request.config.getoption("--site"):
        return built.resolve()
    folder = tmp_path_factory.mktemp("site")
    command = [Path(sys.executable).with_name("cartlab"), "build", folder.name]
    built = subprocess.run(command, cwd=folder.parent, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    return folder
