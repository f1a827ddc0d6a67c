"""Makes a copy of the product, for the tools that break or rebuild it."""

import runpy
import shutil
import sys
from pathlib import Path

from csrc.build_kernel import library_name

ROOT = Path(__file__).resolve().parents[2]
PARTS = ("components", "systems", "game", "content", "csrc", "tests", "tools", "docs")
KERNEL = Path("systems", "physics", library_name(sys.platform))


def copy_to(folder: Path) -> Path:
    for part in PARTS:
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / file, folder)
    return folder


def compile_kernel(folder: Path, compiler: str, optimisation: str) -> None:
    """Compile the copy's kernel from the copy's own source."""
    build = runpy.run_path(str(folder / "csrc" / "build_kernel.py"))
    build["compile_library"](folder / KERNEL, [compiler], [optimisation])


def pythons_in(words: list[str]) -> list[str]:
    """Return this Python and the named ones, as absolute paths, since they are run from another folder."""
    if unknown := [word for word in words if not shutil.which(word)]:
        sys.exit(f"There is no program {', '.join(unknown)}.")
    return [sys.executable, *(str(Path(shutil.which(word) or word).absolute()) for word in words)]
