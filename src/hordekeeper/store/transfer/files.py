"""Writing a file whole or not at all."""

import errno
import os
from pathlib import Path


def write_new(path: Path, content: bytes) -> None:
    """Never overwrites a file, and leaves none behind if the disk fills or the process is killed."""
    if path.exists():
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
