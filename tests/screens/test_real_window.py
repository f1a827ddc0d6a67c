import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from game.performer.kit import kit_of
from tests.support import ROOT, require
from tools.checks.display import virtual_display


def environment(**changes):
    kept = {
        name: value for name, value in os.environ.items() if name not in ("ARCADE_HEADLESS", "DISPLAY", "PYGLET_AUDIO")
    }
    nowhere = Path(os.environ["YOYO_HOME"]) / "no-server"  # This keeps the game off the developer's own speakers.
    return kept | {"PULSE_SERVER": f"unix:{nowhere}", "ALSOFT_DRIVERS": "null"} | changes


@pytest.fixture
def display():
    require("Xvfb", "xdotool")
    with virtual_display() as name:
        yield environment(DISPLAY=name)


@pytest.mark.parametrize("device", ["keys", "pad"])
def test_a_flicked_combo_a_whip_from_the_list_and_a_routine_that_is_built_reopened_and_played(content, display, device):
    command = [sys.executable, "-m", "tests.screens.at_a_real_window", device]
    result = subprocess.run(command, env=display, cwd=ROOT, capture_output=True, text=True, timeout=120)
    first, *rest = kit_of(content.combos, "1A")[5].elements  # The judges also see the second one begin as a dismount.
    expected = [f"0 missed: breakaway trapeze {first} dismount {' '.join(rest)} trapeze-bind"]
    expected += ["breakaway trapeze eli-hop iron-whip trapeze-bind", "breakaway trapeze eli-hop"]
    assert result.stdout.splitlines() == expected, result.stderr


@pytest.mark.parametrize("device", ["keys", "pad"])
def test_a_newcomer_who_follows_the_screen_is_in_the_first_event_within_three_minutes(display, device):
    command = [sys.executable, "-m", "tests.screens.at_the_opening", device]
    result = subprocess.run(command, env=display, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    event, lesson, seconds = result.stdout.splitlines()[0].split()
    assert (event, lesson, int(seconds) < 180) == ("road-to-worlds/first-night", "opening", True)


# The real game, which also says after each frame how things stand, so that a test need not guess how long to wait.
TELLING = """
import sys
from game.cli.main import main
import game.screens.launching as launching

def opened(*arguments, usual=launching.open_window):
    import pyglet

    def tell(_):
        simulation = window.app.last_session.simulation
        landings = [credit.landing.element for credit in simulation.log.credits]
        size = "fullscreen" if window.fullscreen else "windowed"
        print("now:", simulation.round_state.phase, size, *landings, file=sys.stderr, flush=True)

    window = usual(*arguments)
    pyglet.clock.schedule_interval(tell, 0.02)
    return window

launching.open_window = opened
sys.exit(main(sys.argv[1:]))
"""


def test_the_real_loop_plays_with_no_sound_or_pad_goes_fullscreen_and_reports_on_ctrl_c(display, pack):
    def wait_for(word):
        for line in game.stderr:
            assert "Traceback" not in line
            if line.startswith("now:") and word in line.split():
                return
        raise AssertionError(f"the game ended before it was {word}")

    def xdotool(*words):
        subprocess.run(["xdotool", *words], env=display, check=True, timeout=60)

    prompt = pack({"feel.toml": "count_in_seconds = 0.2"})
    command = [sys.executable, "-c", TELLING, "play", "--round", "prelim", "--pack", prompt, "--json"]
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
    with subprocess.Popen(
        command,
        env=display,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=hear_ctrl_c,
    ) as game:
        try:
            xdotool("search", "--sync", "--onlyvisible", "--name", "^Yo-yo Freestyle$", "windowfocus", "--sync")
            wait_for("playing")
            for key, outcome in (
                ("space", "sleeper"),
                ("space", "playing"),
                ("F11", "fullscreen"),
                ("F11", "windowed"),
            ):
                xdotool("key", key)
                wait_for(outcome)
        finally:
            game.send_signal(signal.SIGINT)
        printed, complaints = game.communicate(timeout=60)
    report = json.loads(printed)
    assert (game.returncode, report["throws"], report["elements"][0]["id"]) == (0, 1, "sleeper")
    assert "Traceback" not in complaints


def test_f11_works_again_when_its_release_went_to_the_window_that_fullscreen_replaced(display):
    script = """
import subprocess, time
from game.packs.loading import load
from game.screens.shell.opening import open_window

window, presses = open_window(load()), []
window.on_key_press = lambda symbol, modifiers: presses.append(symbol)
for count in (1, 2):
    window.activate()
    subprocess.run(["xdotool", "keydown", "F11"], check=True)
    deadline = time.monotonic() + 20
    while len(presses) < count and time.monotonic() < deadline:
        window.dispatch_events()
    subprocess.run(["xdotool", "keyup", "F11"], check=True)
    window.fill_the_screen(count == 1)
print(len(presses))
"""
    assert subprocess.check_output([sys.executable, "-c", script], env=display, cwd=ROOT, text=True) == "2\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("is_named", [False, True], ids=["no display", "a display that is not there"])
def test_with_no_display_it_says_so_in_one_line(tmp_path, is_named):
    changes = {"DISPLAY": str(tmp_path / "no-server")} if is_named else {}
    result = subprocess.run(
        [sys.executable, "-m", "game"], env=environment(**changes), cwd=ROOT, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "OpenGL 3.3" in result.stderr


def test_no_audio_never_loads_a_sound_driver(display):
    script = """
import os, sys
import game.screens.launching as launching
from game.cli.main import main

class Onlooker:
    # Sees each import that is tried, whether or not this machine has the driver's library.
    tried = set()
    def find_spec(self, name, *_):
        self.tried.add(name)

sys.meta_path.insert(0, Onlooker())

def opened(*arguments, usual=launching.open_window):
    usual(*arguments)
    print(bool(Onlooker.tried & {"pyglet.media.drivers.pulse", "pyglet.media.drivers.openal"}), flush=True)
    os._exit(0)

launching.open_window = opened
main(sys.argv[1:])
"""

    def tries_a_driver(*words):
        return subprocess.check_output([sys.executable, "-c", script, "play", *words], env=display, cwd=ROOT, text=True)

    assert (tries_a_driver(), tries_a_driver("--no-audio")) == ("True\n", "False\n")


def test_a_round_starts_by_itself_under_the_pointer(display):
    script = """
from game.cli.main import main
from game.screens.shell.window import GameWindow

def update(window, seconds, usual=GameWindow.on_update, frames=iter(range(40))):
    usual(window, 0.1) if next(frames, None) is not None else window.on_close()

GameWindow.on_update = update
main(["play", "--round", "prelim", "--no-audio", "--json"])
"""
    subprocess.run(["xdotool", "mousemove", "400", "300"], env=display, check=True)
    assert json.loads(subprocess.check_output([sys.executable, "-c", script], env=display, cwd=ROOT))["time"] > 1


def test_keys_go_by_position_on_any_layout_files_can_be_dropped_and_a_scaled_window_keeps_its_size(display):
    require("setxkbmap", "xrdb")
    subprocess.run(["xrdb", "-nocpp", "-merge"], input=b"Xft.dpi: 192\n", env=display, check=True)
    command = [sys.executable, "-m", "tests.screens.at_a_foreign_desk"]
    result = subprocess.run(command, env=display, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert result.stdout.splitlines() == [
        "fr _1 Q B: 1 A B",
        "cz _1 Q B: 1 Q B",
        "ru _1 Q B: 1 Й И",
        "de key:W undo redo",
        "fr undo redo key:W",
        "ru key:W redo undo",
        "after Shift: {}",
        "after coming back: SPACE SPACE",
        "ages: True True",
        "dropped: /a b/é.zip",
        "sizes: (500, 300) (1000, 600) (500, 300)",
        "icon: 16 24 32 48 64",
        "in a work area: 359 202",
        "painted: True",
    ], result.stderr
