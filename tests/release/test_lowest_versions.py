"""The package works with the lowest version that it declares of each dependency."""

import os
import re
import sys
import tomllib

from tests.conftest import CASES, ROOT
from tests.programs import run

OLDEST_SCIKIT_LEARN = "scikit-learn==1.5.0"
CROSS_VALIDATE = """
from sklearn import datasets, model_selection
from cartlab import DecisionTreeClassifier
X, y = datasets.load_iris(return_X_y=True)
print(model_selection.cross_val_score(DecisionTreeClassifier(), X, y, cv=3).min())
"""


def test_the_lowest_declared_versions(tmp_path):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = settings["project"]
    declared = [*settings["build-system"]["requires"], *project["dependencies"]]
    assert all(">=" in requirement for requirement in declared)
    declared += project["optional-dependencies"]["site"]
    lowest = [re.sub(r">=([^,]*).*", r"==\1", requirement) for requirement in declared]
    run(sys.executable, "-m", "venv", tmp_path / "env")
    python, cartlab = (tmp_path / "env" / "bin" / name for name in ("python", "cartlab"))
    pip = [python, "-m", "pip", "install", "--no-compile"]
    run(*pip, *lowest, OLDEST_SCIKIT_LEARN, "pytest", "hypothesis")

    for library_only, has_course in (("1", False), ("", True)):
        environment = os.environ | {"CARTLAB_LIBRARY_ONLY": library_only}
        run(*pip, "--no-build-isolation", "--force-reinstall", "--no-deps", ROOT, env=environment)
        assert bool(list(tmp_path.glob("env/**/cartlab/site/built/index.html"))) == has_course

    for command in ("fit", "predict", "serve", "build"):
        assert "Usage:" in run(cartlab, command, "--help")
    assert "Read 40 rows" in run(cartlab, "fit", CASES / "merged.xlsx", "--target", "y")
    assert float(run(python, "-c", CROSS_VALIDATE)) > 0.9
    tests = ["data/test_reading.py", "data/test_one_rule.py", "study/test_command.py"]
    tests += ["tree/test_against_brute_force.py"]
    run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests, cwd=ROOT / "tests")
