"""Where the player's files live, and how they are written so that nothing is ever lost."""

import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from game.errors import Unusable

RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3)


def home() -> Path:
    if chosen := os.environ.get("YOYO_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("yoyo-freestyle", appauthor=False)


def _replace(new: Path, old: Path) -> None:
    """On Windows a virus scanner, or another copy of the game, may have either open for a moment."""
    for pause in RETRY_SECONDS:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(pause)
    new.replace(old)


def write_atomically(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is safely on the disk."""
    temporary = None
    try:
        if path.exists() and not path.is_file():
            raise OSError("it is a folder; give the name of a file" if path.is_dir() else "it is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:40]}.")
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(temporary).chmod(path.stat().st_mode & 0o777 if path.exists() else 0o644)
        _replace(Path(temporary), path)
    except OSError as error:
        if temporary is not None:
            with suppress(OSError):
                Path(temporary).unlink()
        raise Unusable(f"could not save {path}: {error.strerror or error}") from error


def refuse_to_replace(path: Path | None, opening: bytes, kind: str) -> None:
    """Unless it is empty, or opens as one of this kind does."""
    if path is None or not path.exists():
        return
    if path.is_dir():
        raise Unusable(f"{path} is a folder; give the name of a file")
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(opening)) not in (b"", opening):
                raise Unusable(f"{path} is not {kind}, so it has not been replaced; give another name")
