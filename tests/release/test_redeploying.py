import json
import os
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser import server
from tests.browser.test_offline import IMPURITY, save, until_cached
from tests.conftest import ROOT


def second_build(tmp_path):
    """The same course with a changed figure, in Python, and a changed sentence."""
    copy = tmp_path / "checkout"
    left_out = shutil.ignore_patterns(".*", "node_modules", "__pycache__", "tests")
    shutil.copytree(ROOT, copy, ignore=left_out)
    (copy / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copytree(
        ROOT / ".cache", copy / ".cache", ignore=shutil.ignore_patterns("lock", "site", "tmp*")
    )
    figure, page = (
        copy / "pycore/cartlab/course/lawn_mowers/figures/mower_split.py",
        copy / "docs/index.md",
    )
    figure.write_text(figure.read_text().replace('Readout("Gain"', 'Readout("Profit"'))
    page.write_text(page.read_text().replace("by growing them", "by pruning them"))
    command = [sys.executable, "-m", "mkdocs", "build", "-q", "-d", tmp_path / "second"]
    subprocess.run(
        command, cwd=copy, env={**os.environ, "PYTHONPATH": str(copy / "pycore")}, check=True
    )
    return tmp_path / "second"


def test_a_new_deployment_reaches_a_reader_who_saved_the_old_one(new_visit, site, tmp_path):
    second, hosted = second_build(tmp_path), tmp_path / "hosted"
    hosted.symlink_to(site)
    with server.serve(hosted) as base:
        save(visit := new_visit(base, housekeeping=True))
        visit.exercise(IMPURITY, "write-gini").write("mine = 1")
        hosted.unlink()
        hosted.symlink_to(second)
        visit.open("", "first-tree")
        expect(visit.page.locator("h1")).to_contain_text("by pruning them")
        files = json.loads((second / "offline.json").read_text())["files"]
        until_cached(visit.page, [base + name for name in files])
    figure = visit.open("lessons/lawn-mowers/?mower-split.income=41", "mower-split")
    assert figure.scene["readouts"][2]["label"] == "Profit"
    assert visit.exercise(IMPURITY, "write-gini").code == "mine = 1"
    assert len(visit.page.evaluate("caches.keys()")) == 2
