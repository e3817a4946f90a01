"""A page with unmodified Pyodide and NumPy (less its tests and type stubs) in a worker."""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path

from playwright.sync_api import Page

from cartlab.site.wheels import LOCK, unpacked_wheels

ROOT = Path(__file__).parent.parent
_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
const worker = new Worker("stock-worker.js", { type: "module" });
const answer = () => new Promise((ok, fail) => { worker.onmessage = ok; worker.onerror = fail; });
window.ready = answer().then(() => performance.now());
window.python = async (code) => {
  await ready;
  worker.postMessage(code);
  return (await answer()).data;
};
</script>"""
_LOAD_OURS = """
from pyodide.http import pyfetch
for name in ("cartlab", "benchmarks"):
    await (await pyfetch(name + ".zip")).unpack_archive()
"""


def write_stock(folder: Path) -> None:
    """Write the page, and beside it the sources that `load_sources` fetches."""
    shutil.copytree(ROOT / "node_modules" / "pyodide", folder, dirs_exist_ok=True)
    shutil.copy(Path(__file__).with_name("stock-worker.js"), folder)
    (folder / "index.html").write_text(_PAGE)
    lock = json.loads((ROOT / LOCK).read_text())
    numpy = lock["packages"]["numpy"]
    wheels, archive = unpacked_wheels(ROOT), folder / "numpy.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path in sorted(wheels.glob("numpy*/**/*")):
            wheel.write(path, path.relative_to(wheels))
    numpy["sha256"] = hashlib.sha256(archive.read_bytes()).hexdigest()
    archive.rename(folder / numpy["file_name"])
    (folder / LOCK).write_text(json.dumps(lock))
    for parent, name in ((ROOT / "pycore", "cartlab"), (ROOT, "benchmarks")):
        shutil.make_archive(str(folder / name), "zip", parent, name)


def load_sources(page: Page) -> None:
    """Let the page's Python import `cartlab` and `benchmarks`."""
    page.evaluate("code => python(code)", _LOAD_OURS)
