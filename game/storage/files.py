"""Where the player's files live, and how they are written so that nothing is ever lost."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from game.errors import Unusable


def home() -> Path:
    if chosen := os.environ.get("YOYO_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("yoyo-freestyle", appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is safely on the disk."""
    temporary = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:40]}.")
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(temporary).chmod(path.stat().st_mode & 0o777 if path.exists() else 0o644)
        Path(temporary).replace(path)
    except OSError as error:
        if temporary is not None:
            with suppress(OSError):
                Path(temporary).unlink()
        raise Unusable(f"could not save {path}: {error.strerror or error}") from error
