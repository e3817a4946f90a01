"""Put a built site into a folder, deleting nothing but the files of an earlier build."""

import shutil
from contextlib import suppress
from pathlib import Path

from cartlab.site.tools import BuildError

_RECORD = ".cartlab-files"


def check_folder(folder: Path) -> None:
    """Refuse a folder that is not new, empty or an earlier build. Hidden files do not count."""
    if not folder.exists() or (folder / "assets" / "cartlab").is_dir():
        return
    if not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir()):
        raise BuildError(f"{folder} holds other files. Choose a new or empty folder.")


def place(site: Path, folder: Path) -> None:
    """Copy the files in, then remove those that the last build wrote and this one did not."""
    record = folder / _RECORD
    before = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    names = sorted(p.relative_to(site).as_posix() for p in site.rglob("*") if p.is_file())
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for old in (folder / name for name in set(before) - set(names)):
        if old.is_file() and old.resolve().is_relative_to(folder.resolve()):
            old.unlink()
            with suppress(OSError):  # it still holds something
                old.parent.rmdir()
    record.write_text("\n".join(names), encoding="utf-8")
