"""One chaotic scene, whose hash every compiler and processor must match. It proves sameness, not correctness."""

import platform
import re
import subprocess

import pytest

from csrc.build_kernel import EXACT
from tests.support import ROOT, THOROUGH, require
from tools.checks.mutants_drawn import AREAS
from tools.checks.mutate import KERNEL_TESTS, OTHER_TESTS, chosen

HASH = "c8ec035475ccf20c"  # It changes whenever the physics does.
KERNEL = sorted(
    each for each in (ROOT / "csrc").rglob("*.c") if each.parent.name not in ("watcher", "runner", "search")
)


def built(folder, compiler, *flags, program="chaos"):
    require(compiler)
    sources = [*KERNEL, ROOT / "tests" / "kernel" / f"{program}.c"]
    command = [compiler, *EXACT, f"-I{ROOT / 'csrc'}", *flags, *sources, "-lm", "-o", folder / program]
    subprocess.run(command, check=True)
    return folder / program


def printed(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def check_hashes(*program):
    found, counts = printed(*program, "400", "1", "0").splitlines()
    assert found == HASH
    assert min(int(count.split()[0]) for count in counts.split(", ")) > 0


@pytest.mark.parametrize(
    ("compiler", "level"), [("gcc", "-O0"), ("clang", "-O3"), *[("gcc", "-O3"), ("clang", "-O0")] * THOROUGH]
)
@pytest.mark.long
def test_the_same_bits_from_each_compiler(tmp_path, compiler, level):
    check_hashes(built(tmp_path, compiler, level))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the other tests are on ARM already")
@pytest.mark.long
def test_the_same_bits_on_arm(tmp_path):
    require("qemu-aarch64")
    check_hashes("qemu-aarch64", built(tmp_path, "aarch64-linux-gnu-gcc", "-O3", "-static"))


@pytest.mark.long
def test_the_extremes_of_content_are_finite_and_clean_under_the_sanitisers(tmp_path):
    program = built(
        tmp_path, "gcc", "-O1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"
    )
    assert "hooks" in printed(program, "1500" if THOROUGH else "600", "2", "1")


def test_the_longest_path_of_a_flying_rope_fits_in_its_array(tmp_path):
    program = built(tmp_path, "gcc", "-O0", "-fsanitize=bounds", "-fno-sanitize-recover=all", program="tangle")
    assert subprocess.run([program]).returncode == 0


def test_the_kernel_takes_nothing_from_libm_but_sqrt(tmp_path):
    require("nm")
    library = built(tmp_path, "gcc", "-O2", "-shared", "-fPIC", "-fno-stack-protector", "-U_FORTIFY_SOURCE")
    wanted = {line.split()[-1].partition("@")[0] for line in printed("nm", "-u", library).splitlines() if " U " in line}
    assert wanted <= {"sqrt", "sqrtf", "memmove", "memset", "memcpy", "printf", "atol", "atoi", "strtol"}


def test_each_file_calls_only_those_before_it_in_the_internal_header(tmp_path):
    require("gcc", "nm")
    listed = re.findall(
        r"^/\* ([\w/]+)\.c \*/$", (ROOT / "csrc" / "internal.h").read_text(encoding="utf-8"), re.MULTILINE
    )
    order, defined = ["portable_math", *listed, "step"], set()
    assert sorted(order) == sorted(path.relative_to(ROOT / "csrc").with_suffix("").as_posix() for path in KERNEL)
    for name in order:
        subprocess.run(["gcc", "-std=c11", "-c", ROOT / "csrc" / f"{name}.c", "-o", tmp_path / "one.o"], check=True)
        symbols = re.findall(r"([TUi]) _?(yy_\w+)", printed("nm", tmp_path / "one.o"))
        assert {symbol for kind, symbol in symbols if kind == "U"} <= defined, name
        defined |= {symbol for kind, symbol in symbols if kind != "U"}


def test_every_mutant_still_has_something_to_break():
    assert len(chosen()) >= 80
    assert [mutant for mutant in chosen() if mutant.at < 0] == []


def test_the_tests_and_sources_that_mutants_are_tried_with_exist():
    named = [*KERNEL_TESTS, *OTHER_TESTS, *(path for area in AREAS.values() for path in area.sources + area.tests)]
    assert [path for path in named if not any(ROOT.glob(path))] == []
