"""Build the course's site into the wheel, so that an installed copy needs no Node or network."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_LIBRARY_ONLY = os.environ.get("CARTLAB_LIBRARY_ONLY", "") not in ("", "0")


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    """Without Node, or with `CARTLAB_LIBRARY_ONLY` set, the wheel has no course."""

    def dependencies(self) -> list[str]:
        if _LIBRARY_ONLY or not _has_node():
            return []
        lines = Path(self.root, "constraints.txt").read_text(encoding="utf-8").split()
        pins = {_name_in(line): line for line in lines}
        project = self.metadata.config["project"]
        wanted = ["pip", *project["dependencies"], *project["optional-dependencies"]["site"]]
        return wanted + [pins[name] for name in map(_name_in, wanted) if name in pins]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable" or _LIBRARY_ONLY:
            return
        if not _has_node():
            self.app.display_warning(
                "Node 20 or later is not on the PATH, so the course is left out."
            )
            return
        # MkDocs finds plugins by their entry points, and this package is not installed yet.
        (stand_in := Path(self.scratch.name, "cartlab-0.dist-info")).mkdir()
        (stand_in / "METADATA").write_text("Name: cartlab\nVersion: 0\n")
        plugin = self.metadata.config["project"]["entry-points"]["mkdocs.plugins"]["cartlab"]
        (stand_in / "entry_points.txt").write_text(f"[mkdocs.plugins]\ncartlab = {plugin}\n")
        paths = [str(Path(self.root, "pycore")), self.scratch.name, os.environ.get("PYTHONPATH")]
        settings = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "NO_MKDOCS_2_WARNING": "1"}
        site = Path(self.scratch.name, "site")
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", str(site)]
        subprocess.check_call(command, cwd=self.root, env=os.environ | settings)
        build_data["force_include"][str(site)] = "cartlab/site/built"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


def _has_node() -> bool:
    node = shutil.which("npm") and shutil.which("node")
    version = subprocess.check_output([node, "--version"], text=True) if node else "v0"
    return int(version.lstrip("v").partition(".")[0]) >= 20


def _name_in(requirement: str) -> str:
    return re.split(r"[^\w-]", requirement)[0].lower().replace("_", "-")
