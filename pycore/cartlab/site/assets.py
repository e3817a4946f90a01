"""Everything that the site serves besides its pages. This step knows nothing of MkDocs."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from cartlab.site.runtime import PACKAGE, build_runtime
from cartlab.site.tools import cached, digest, install_node_modules, run
from cartlab.site.wheels import LOCK, unpacked_wheels

FOLDER = "assets/cartlab/"
_SHIPPED_FROM_NPM = (
    "preact", "comlink", "d3-array", "d3-color", "d3-dispatch", "d3-drag", "d3-ease", "d3-format",
    "d3-hierarchy", "d3-interpolate", "d3-scale", "d3-selection", "d3-timer", "d3-transition",
    "d3-zoom", "internmap", "@fontsource-variable/inter", "@fontsource-variable/source-serif-4",
    "@codemirror/autocomplete", "@codemirror/commands", "@codemirror/lang-python",
    "@codemirror/language", "@codemirror/state", "@codemirror/view", "@lezer/common",
    "@lezer/highlight", "@lezer/lr", "@lezer/python", "@marijn/find-cluster-break", "crelt",
    "style-mod", "w3c-keyname", "modern-screenshot",
)  # fmt: skip


class Assets(NamedTuple):
    """The files by their address in the site, and those that every page must include."""

    files: dict[str, Path]
    script: str
    worker: str
    styles: str
    inline: str
    service_worker: str
    fonts: list[str]

    @property
    def build_id(self) -> str:
        """Changes whenever a script does. The worker names the packs, so it covers Python too."""
        return digest([self.script, self.worker])


def build_assets(root: Path) -> Assets:
    """Pack the runtime, then bundle the scripts and styles."""
    install_node_modules(root)
    runtime = build_runtime(root)
    description = json.dumps(runtime.description)
    sources = sorted(path for path in (root / "site_js").rglob("*") if path.is_file())

    def bundle(out: Path) -> None:
        names = run(root, "node", "site_js/build/bundle.mjs", out / "files", description)
        (out / "names.json").write_text(names, encoding="utf-8")
        (out / "files" / "licences.txt").write_text(_licences(root), encoding="utf-8")

    key = digest([description, root / "package-lock.json", root / LOCK, Path(__file__), *sources])
    bundled = cached(root, "bundle", key, bundle)
    names = json.loads((bundled / "names.json").read_text(encoding="utf-8"))
    files = runtime.files | {path.name: path for path in (bundled / "files").iterdir()}
    return Assets(
        {FOLDER + name: path for name, path in files.items()},
        FOLDER + names["script"],
        FOLDER + names["worker"],
        FOLDER + names["styles"],
        names["inline"],
        names["serviceWorker"],
        sorted(FOLDER + name for name in files if "wght-normal" in name),
    )


def _is_licence(path: Path) -> bool:
    return path.is_file() and bool(re.search(r"dist-info/licen", path.as_posix(), re.I))


def _licences(root: Path) -> str:
    wheels = unpacked_wheels(root)
    texts = {name: root / "node_modules" / name / "LICENSE" for name in _SHIPPED_FROM_NPM}
    texts["Riding mowers table"] = PACKAGE / "data" / "files" / "LICENSE-riding-mowers.txt"
    in_wheels = sorted(path for path in wheels.glob("*.dist-info/**/*") if _is_licence(path))
    texts |= {path.relative_to(wheels).as_posix(): path for path in in_wheels}
    return "\n\n".join(f"==== {name}\n\n{path.read_text('utf-8')}" for name, path in texts.items())
