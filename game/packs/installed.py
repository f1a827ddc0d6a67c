"""The packs in the player's own folder."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

from game.packs.loading import Library, load
from game.storage.files import home


def installed() -> list[Path]:
    """In order of name, whatever order the file system keeps."""
    try:
        found = [path for path in (home() / "packs").iterdir() if path.is_dir() or path.suffix.lower() == ".zip"]
    except OSError:
        return []
    return sorted(
        (path for path in found if not path.name.startswith((".", "__"))), key=lambda p: (p.name.lower(), p.name)
    )


def _disabled() -> Collection[str]:
    """Only a glance at the settings: setting a damaged file aside is for the game, which can say so."""
    try:
        return list(json.loads((home() / "settings.json").read_bytes())["disabled_packs"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return ()


def load_installed(extra: Sequence[Path] = (), disabled: Collection[str] | None = None) -> Library:
    """The base pack, the installed packs that are enabled, and then `extra`."""
    disabled = _disabled() if disabled is None else disabled
    named = {path.resolve(): path for path in extra}
    return load(
        [*(path for path in installed() if path.name not in disabled and path.resolve() not in named), *named.values()]
    )
