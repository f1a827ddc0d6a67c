"""Builds the kernel as a plain shared library, and describes it to cffi. Neither step needs Python's headers."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from cffi import FFI

FOLDER = Path(__file__).resolve().parent
PUBLIC_HEADERS = ("kernel.h", "watcher/watcher.h", "runner/runner.h", "search/trial.h", "search/forecast.h")

# Zig's C compiler installs from PyPI. Unless it is told otherwise, it uses every instruction of the present processor.
ZIG_PACKAGE = "ziglang~=0.17.1"
ZIGLANG = (sys.executable, "-m", "ziglang")
ZIG = (*ZIGLANG, "cc", "-mcpu=baseline", "-s")

# What the kernel may take from each of Windows' own libraries. The link fails if it needs anything else.
IMPORTS = {
    "ucrtbase.dll": "floor nearbyint sqrt sqrtf memchr memcmp memcpy memmove memset "
    "strchr strcmp strcspn strlen strncmp strpbrk tolower",
    "ntdll.dll": "__chkstk",
}

# Fused multiply-add is forbidden, because it rounds differently and would make results depend on the processor.
EXACT = ("-std=c11", "-ffp-contract=off")
# Pairing x and y in vector registers costs more in shuffles than it saves. The rope's loops are vectorised.
# Where the functions lie in memory can change a step's time by a fifth. Aligning them makes that less likely.
FAST = ("-O3", "-fno-math-errno", "-fno-trapping-math", "-fno-tree-slp-vectorize", "-falign-functions=64")
# Vectors of three doubles are passed through memory, so gcc's usual limits on inlining cost a sixth of a step.
LIMITS = (
    "inline-unit-growth=400",
    "large-function-growth=1000",
    "max-inline-insns-auto=200",
    "early-inlining-insns=60",
)
INLINING = ("-fno-semantic-interposition", *(f"--param={limit}" for limit in LIMITS))


def system_compiler() -> tuple[str, ...] | None:
    """Return the command of the machine's own compiler, if it is to be used in place of Zig's.

    Windows has none that takes these flags, and a Mac's `cc` may be only a prompt to install one.
    """
    found = None if sys.platform in ("win32", "darwin") else shutil.which("cc")
    return (found, *INLINING) if found else None


def library_name(platform: str) -> str:
    return "libyoyo.dll" if platform == "win32" else "libyoyo.so"


@contextmanager
def _build_folder(library: Path) -> Iterator[Path]:
    """Yield a scratch folder in which to make the library, and then copy the library from there to its place.

    The folder holds kernel.c, which includes every source file so that calls between them can be inlined.
    """
    includes = [f'#include "{path.relative_to(FOLDER).as_posix()}"\n' for path in sorted(FOLDER.rglob("*.c"))]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "kernel.c").write_text("".join(includes), encoding="utf-8")
        yield Path(scratch)
        library.parent.mkdir(parents=True, exist_ok=True)
        library.unlink(missing_ok=True)  # Writing over it would crash a game that has it loaded.
        shutil.copy(Path(scratch, library.name), library)


def compile_library(library: Path, compiler: Sequence[str], speed: Sequence[str] = FAST) -> None:
    """Build the kernel for this Linux or macOS machine."""
    command = [*compiler, *EXACT, *speed, "-shared", "-fPIC", f"-I{FOLDER}", "kernel.c", "-o", library.name, "-lm"]
    with _build_folder(library) as folder:
        subprocess.run(command, cwd=folder, check=True)


def compile_for_windows(library: Path) -> None:
    """Build the kernel for Windows, on any system.

    `zig cc` would first spend two minutes compiling a C runtime. The kernel needs only a few functions that every
    Windows has, so this calls the compiler and the linker directly.
    """
    headers = Path(str(files("ziglang")), "lib")
    target = ["-target", "x86_64-windows-gnu", "-D_UCRT", "-nostdinc", f"-I{FOLDER}"]
    target += [f"-isystem{headers / each}" for each in ("include", "libc/include/any-windows-any")]
    linking = ["-dll", "-noentry", "-lldmingw", "-export-all-symbols", "-alternatename:___chkstk_ms=__chkstk"]
    with _build_folder(library) as folder:

        def zig(*words: str) -> None:
            subprocess.run([*ZIGLANG, *words], cwd=folder, check=True)

        zig("clang", *target, *EXACT, *FAST, "-c", "kernel.c", "-o", "kernel.obj")
        for dll, functions in IMPORTS.items():
            (folder / f"{dll}.def").write_text("\n".join(["EXPORTS", *functions.split()]), encoding="utf-8")
            zig("dlltool", "-m", "i386:x86-64", "-D", dll, "-d", f"{dll}.def", "-l", f"{dll}.lib")
        zig("lld-link", *linking, "kernel.obj", *(f"{dll}.lib" for dll in IMPORTS), f"-out:{library.name}")


def declarations() -> FFI:
    """Return the public headers in the form from which cffi writes `systems.physics._declarations`."""
    headers = "".join((FOLDER / name).read_text(encoding="utf-8") for name in PUBLIC_HEADERS)
    ffi = FFI()
    ffi.cdef(re.sub(r"^#(ifndef|endif|include|define \w+_H$).*$", "", headers, flags=re.MULTILINE))
    ffi.set_source("systems.physics._declarations", None)
    return ffi
