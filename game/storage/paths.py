"""The path of a player's song is stored as ordinary text, in which a leading `~/` is the home folder."""

from pathlib import Path, PureWindowsPath

# Python gives each byte of a name that is not UTF-8 as a lone surrogate, which JSON, TOML and MessagePack cannot
# hold. Each is stored as a character from the end of Unicode's last private-use plane.
ESCAPES = {0xDC00 + byte: 0x10FE00 + byte for byte in range(0x80, 0x100)}
UNESCAPES = {stored: surrogate for surrogate, stored in ESCAPES.items()}


def escaped(path: str) -> str:
    return path.translate(ESCAPES)


def name_of(path: Path) -> str:
    """Return the whole path, as it is stored."""
    return escaped(str(path.resolve()))


def is_absolute(file: str) -> bool:
    """Return whether a stored path is absolute on any system, since a player's folder may move between systems."""
    return file.startswith("/") or PureWindowsPath(file).is_absolute()


def with_slashes(file: str) -> str:
    """Convert the backslashes of a path that may have been written on Windows."""
    return file if file.startswith("/") else file.replace("\\", "/")


def path_of(file: str) -> Path:
    file = (with_slashes(file) if is_absolute(file) else file).translate(UNESCAPES)
    return Path.home() / file[2:] if file.startswith("~/") else Path(file)


def without_home(file: str) -> str:
    """Return a stored path in a form that can be shared, since the home folder gives away the user's name."""
    path = path_of(file)
    return escaped(f"~/{path.relative_to(Path.home()).as_posix()}") if path.is_relative_to(Path.home()) else file
