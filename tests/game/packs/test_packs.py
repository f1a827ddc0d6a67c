import gc
import json
import os
import subprocess
import sys
import tomllib
import zipfile
from contextlib import nullcontext
from random import Random

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.packs import loading
from game.packs.editor_schemas import editor_schemas
from game.packs.faults import BrokenPack
from game.packs.files import MOST_FILE_BYTES, MOST_FILES
from game.packs.loading import BASE, load
from game.packs.provenance import UNSOURCED, cited
from tests.support import POSIX_ONLY

MINE = 'extends = "trapeze"\nname = "Trapèze à moi"\nclicks = 2\n'
MANIFEST = 'id = "mine"\nformat = 1\n'


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def faults_in(path):
    library = load([path])
    assert [pack.manifest.id for pack in library.packs] == ["base"]
    return [str(fault) for fault in library.left_out[path]]


def test_an_entry_takes_what_it_does_not_say_from_the_one_it_extends(pack, content):
    mine = load([pack({"elements/mine.toml": MINE})]).content.elements["mine"]
    assert (mine.name, mine.clicks, mine.script) == ("Trapèze à moi", 2, content.elements["trapeze"].script)


def test_an_entry_that_extends_its_own_id_is_a_patch_and_tables_merge(pack):
    patch = 'extends = "iyyf-2026"\n[rounds]\nwildcard = false\n[rounds.prelim]\nseconds = 45'
    rules = load([pack({"rules/iyyf-2026.toml": patch})]).content.rules["iyyf-2026"]
    assert (list(rules.rounds), rules.rounds["prelim"].seconds, rules.rounds["prelim"].technical) == (
        ["prelim", "semi", "final"],
        45,
        60,
    )


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + MINE.encode(),
        MINE.replace("\n", "\r\n").encode(),
        MINE.replace("\n", "\r").encode(),
        MINE.encode("utf-16"),
    ],
    ids=["BOM", "CRLF", "CR", "UTF-16"],
)
def test_a_file_loads_the_same_however_an_editor_saved_it(pack, saved):
    assert (
        load([pack({"Elements/Mine.TOML": saved}, "a")]).content
        == load([pack({"elements/mine.toml": MINE}, "b")]).content
    )


@pytest.mark.parametrize("prefix", ["", "wrapper/", "two\\deep\\"])
def test_a_zip_loads_like_a_folder_whatever_wraps_it(pack, tmp_path, prefix):
    files = {"pack.toml": MANIFEST, "elements/mine.toml": MINE, "elements/._mine.toml": b"\0\5", "README.txt": "hello"}
    archive = zipped(
        tmp_path / "a.zip", {prefix + name: data for name, data in files.items()} | {"__MACOSX/pack.toml": b"\0"}
    )
    assert load([archive]).content == load([pack({"elements/mine.toml": MINE})]).content


def test_the_order_of_a_listing_changes_nothing(tmp_path):
    files = [("pack.toml", MANIFEST), *((f"elements/{name}.toml", MINE) for name in "abcde")]
    orders = set()
    for seed in range(20):
        Random(seed).shuffle(files)
        orders.add(tuple(load([zipped(tmp_path / "a.zip", dict(files))]).content.elements))
    assert len(orders) == 1


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("elements/a.toml", MINE + "catch_window = nan", "a.toml:4: catch_window: nan is not a usable number"),
        ("elements/a.toml", MINE + "clics = 1", "a.toml:4: clics: unknown key; did you mean 'clicks'?"),
        ("elements/a.toml", 'extends = "a"', "a cycle: a extends a"),
        ("elements/a.toml", 'extends = "trapese"', "did you mean 'trapeze'?"),
        ("elements/a.toml", MINE + 'plane = "sde"', "did you mean 'side'?"),
        ("elements/a.toml", MINE + 'yoyo = "Abyss"', "did you mean 'abyss'?"),
        (
            "elements/a.toml",
            MINE + 'pattern = [\n{at = "open"},\n{at = "trapese"},\n]',
            "a.toml:6: pattern[1]: there is no formation",
        ),
        ("elements/a.toml", MINE + 'pattern = [{at = "open"}, {hold = 1}]', "exactly one of"),
        ("elements/a.toml", MINE + "name = 3", "not valid TOML"),
        ("elements/a.toml", MINE.encode("cp1252"), "save the file as UTF-8"),
        ("elements/a.toml", "x = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("elements/a.toml", "x" + ".x" * 100_000 + " = 1", "nested too deeply"),
        ("elements/a.toml", "#" * (MOST_FILE_BYTES + 1), "larger than the limit"),
        ("elements/my trick .toml", MINE, "call it my-trick.toml"),
        ("element/a.toml", MINE, "did you mean 'elements'?"),
        ("yoyos/a.toml", 'extends = "imperial"\ngap_mm = -1', "gap_mm: expected a number >= 1"),
        (
            "rules/a.toml",
            'extends = "nyyl"\n[rounds.final]\ntechnical = 70',
            "rounds.final: technical 70 and evaluation 40 add up to 110",
        ),
        ("pack.toml", 'id = "mine"\nformat = 2', "update the game"),
        ("pack.toml", MANIFEST + 'requires = ["other"]', "'mine' needs the pack 'other'"),
        ("inner/pack.toml", MANIFEST, "more than one pack"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_told_with_its_place_and_its_fix(pack, file, text, told):
    assert told in faults_in(pack({file: text}))[0]


def test_all_faults_are_found_at_once(pack, yoyo):
    files = {
        "elements/a.toml": MINE + 'catch_window = nan\nplain = 1\nplane = "x"',
        "elements/b.toml": 'extends = "c"',
        "elements/c.toml": 'extends = "b"',
    }
    faults = yoyo("check", pack(files), code=1)["faults"]
    assert sorted((fault["file"][-6], fault["key"]) for fault in faults) == [
        ("a", "catch_window"),
        ("a", "plain"),
        ("a", "plane"),
        ("b", "extends"),
        ("c", "extends"),
    ]


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"../evil.toml": ""}, "leaves the pack"),
        ({"/etc/evil.toml": ""}, "leaves the pack"),
        ({"elements/a.toml": MINE, "elements/A.toml": MINE}, "the same id"),
        ({"elements/a.toml": " " * 20_000_000}, "larger than the limit"),
        ({f"{number}.txt": "" for number in range(MOST_FILES)}, "more than the limit"),
        ({f"elements/a{number}.toml": " " * MOST_FILE_BYTES for number in range(40)}, "come to more than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_past_the_limits_is_refused(tmp_path, files, told):
    assert told in faults_in(zipped(tmp_path / "a.zip", {"pack.toml": MANIFEST, **files}))[0]


@POSIX_ONLY
def test_a_link_that_leaves_the_pack_is_refused(pack, tmp_path):
    (tmp_path / "outside.toml").write_text(MINE)
    folder = pack({"elements/a.toml": MINE})
    (folder / "elements" / "b.toml").symlink_to(tmp_path / "outside.toml")
    assert "leaves the pack" in faults_in(folder)[0]


def test_a_pack_loads_after_what_it_requires_and_a_cycle_names_both(pack):
    def needing(name, other):
        return pack({"pack.toml": f'id = "{name}"\nformat = 1\nrequires = {json.dumps(other)}'}, name)

    library = load([needing("a", ["b"]), needing("b", []), needing("c", ["d"]), needing("d", ["c"])])
    assert [each.manifest.id for each in library.packs] == ["base", "b", "a"]
    assert all("'c'" in str(faults[0]) and "'d'" in str(faults[0]) for faults in library.left_out.values())


def test_a_broken_installed_pack_is_left_out_and_the_rest_load(home, yoyo, pack):
    (home / "packs").mkdir(parents=True)
    good = zipped(home / "packs" / "good.zip", {"pack.toml": MANIFEST, "elements/mine.toml": MINE})
    (home / "packs" / "cut.zip").write_bytes(good.read_bytes()[:-30])
    assert [item["id"] for item in yoyo("list", "packs")["items"]] == ["base", "mine"]
    assert "cut.zip" in yoyo("list", "packs", "--pack", home / "packs" / "cut.zip", code=2)


@settings(max_examples=25)
@given(
    st.randoms(use_true_random=False), st.sampled_from(["elements/eli-hop.toml", "rules/nyyl.toml", "yoyos/abyss.toml"])
)
def test_a_mangled_pack_loads_or_is_reported(tmp_path_factory, chance, file):
    words = (BASE / file).read_text(encoding="utf-8").split(" ")
    for _ in range(3):
        words[chance.randrange(len(words))] = chance.choice([*words, "nan", "1e999", "-1", "[]", "{}", '""', "9" * 30])
    archive = zipped(tmp_path_factory.mktemp("fuzz") / "a.zip", {"pack.toml": MANIFEST, file: " ".join(words)})
    data = bytearray(archive.read_bytes())
    data[chance.randrange(len(data))] ^= chance.choice([0, 0, 1, 255])
    archive.write_bytes(data)
    library = load([archive])
    assert len(library.packs) + len(library.left_out) == 2


def test_check_notes_what_never_lands_and_what_fires_with_another(pack, yoyo):
    idle = 'extends = "eli-hop"\nscript = [{ seconds = 0.5 }]'
    report = yoyo("check", pack({"elements/idle.toml": idle, "elements/mine.toml": MINE}), code=1)
    assert ["idle never lands" in fault["message"] for fault in report["faults"]] == [True]
    assert any("mine always fires with trapeze" in note["message"] for note in report["notes"])


def test_a_new_pack_passes_check_and_never_overwrites(tmp_path, yoyo):
    yoyo("new", tmp_path / "My Pack")
    assert yoyo("check", tmp_path / "My Pack")["faults"] == []
    assert "already" in yoyo("new", tmp_path / "My Pack", code=2)


def test_the_shipped_schemas_are_current_and_accept_the_shipped_packs():
    for name, text in editor_schemas().items():
        assert (BASE.parent / "schemas" / name).read_text(encoding="utf-8") == text
        validator, kind = jsonschema.Draft202012Validator(json.loads(text)), name.removesuffix(".json")
        for path in [*BASE.parent.glob(f"*/{kind}/*.toml"), *BASE.parent.glob(f"*/{kind}.toml")]:
            validator.validate(tomllib.loads(path.read_text(encoding="utf-8")))
        assert not validator.is_valid({"no_such_key": 1})


def test_every_constant_and_rule_value_has_a_source(library):
    assert len(cited(library)) > 100
    assert [value for value in cited(library) if value.tag == UNSOURCED] == []


def test_a_changed_value_does_not_inherit_a_source(pack, yoyo):
    mod = pack({"yoyos/a.toml": 'extends = "abyss"\ngap_mm = 4'})
    assert yoyo("sources", "--pack", mod)["tally"][UNSOURCED] == 1


def test_the_garbage_collector_runs_again_after_the_base_pack_has_failed_to_load(tmp_path, monkeypatch):
    (tmp_path / "pack.toml").write_text("id = ")
    monkeypatch.setattr(loading, "BASE", tmp_path)
    with pytest.raises(BrokenPack):
        load()
    assert gc.isenabled()


def test_accented_names_are_listed_under_a_c_locale(pack):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "game",
        "list",
        "elements",
        "--pack",
        pack({"elements/mine.toml": MINE}),
    ]
    result = subprocess.run(
        command, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, capture_output=True
    )
    assert (result.returncode, b"moi" in result.stdout) == (0, True)
    assert b"arcade" not in result.stderr


def test_the_order_in_which_a_folder_is_walked_changes_nothing(pack, monkeypatch):
    folder, scan, chance = pack({f"elements/{name}.toml": MINE for name in "abcde"}), os.scandir, Random(0)
    listings = set()

    def shuffled(path):
        chance.shuffle(entries := list(scan(path)))
        listings.add(tuple(entry.name for entry in entries))
        return nullcontext(entries)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", shuffled)
        assert len({tuple(load([folder]).content.elements) for _ in range(20)}) == 1
    assert len(listings) > 10


def test_two_packs_with_one_id_are_both_named(pack):
    first, second = (pack({"pack.toml": MANIFEST}, name) for name in ("first", "second"))
    (fault,) = load([first, second]).left_out[second]
    assert str(first) in str(fault) and str(second) in str(fault)
