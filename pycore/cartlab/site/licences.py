"""The licence of everything that the site serves. The bundlers say what that is."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from cartlab.data.bundled import FILES
from cartlab.site.tools import BuildError
from cartlab.site.wheels import unpacked_wheels

KEPT_HERE = Path(__file__).with_name("licence_texts")
"""For what comes without its licence: Pyodide's package, and what is compiled into it."""


def licences(root: Path, bundled: list[str]) -> str:
    """The full texts. `bundled` names the npm packages that went into our own scripts."""
    material = Path(str(distribution("mkdocs-material").locate_file("")))
    theme, wheels = material / "material" / "templates", unpacked_wheels(root)
    texts = {path.stem: path for path in sorted(KEPT_HERE.iterdir())}
    texts["Material for MkDocs"] = next(material.glob("mkdocs_material-*/licenses/LICENSE"))
    texts["Material Design Icons"] = theme / ".icons" / "material" / "LICENSE"
    for name in sorted({*bundled, *_bundled_by_material(theme)}):
        if not (found := list((root / "node_modules" / name).glob("[Ll][Ii][Cc][Ee][Nn]*"))):
            raise BuildError(f"The site serves {name}, but node_modules has no licence for it.")
        texts[name] = found[0]
    for path in sorted(wheels.glob("*.dist-info/**/*")):
        if path.is_file() and re.search(r"dist-info/licen", path.as_posix(), re.I):
            texts[path.relative_to(wheels).as_posix()] = path
    texts |= {f"Data: {path.stem[8:]}": path for path in sorted(FILES.glob("LICENSE-*"))}
    return "\n\n".join(f"==== {name}\n\n{path.read_text('utf-8')}" for name, path in texts.items())


def _bundled_by_material(theme: Path) -> Iterator[str]:
    """Its source maps name them. They are among our own npm packages just for their licences."""
    for source_map in theme.glob("assets/javascripts/**/*.js.map"):
        for source in json.loads(source_map.read_bytes())["sources"]:
            yield from re.findall(r"node_modules/([^/]+)/", source)[-1:]
