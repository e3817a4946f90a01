"""In the browser: add the whole standard library to the small part that Python started with."""

import importlib
import sys


def add(archive: str) -> None:
    """Let imports fall back on `archive`.

    Adding it to `sys.path` is not enough: a package found in the start-up archive looks
    for its submodules only there. So those already imported are told of the second place.
    """
    start_up = next(entry for entry in sys.path if entry.endswith(".zip"))
    sys.path.append(archive)
    for name, module in list(sys.modules.items()):
        path = getattr(module, "__path__", None)
        if isinstance(path, list) and path and path[0].startswith(start_up):
            path.append(f"{archive}/{name.replace('.', '/')}")
    sys.path.remove(start_up)  # packages not yet imported now come whole from the archive
    importlib.invalidate_caches()  # last, for it imports more of the library itself
