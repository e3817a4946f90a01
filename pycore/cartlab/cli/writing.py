"""Write a file whole, or not at all."""

import os
import shutil
import tempfile
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Whatever is at `path` stays as it is until all of `content` is on the disk."""
    if path.exists() and not path.is_file():  # a pipe or a device holds nothing to lose
        path.write_bytes(content)
        return
    path = path.resolve()  # a link stays a link
    with tempfile.TemporaryDirectory(prefix=".cartlab-", dir=path.parent) as folder:
        with (draft := Path(folder, "draft")).open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            path.open("ab").close()  # fails, as writing would, if the file is read-only
            shutil.copymode(path, draft)
        draft.replace(path)
