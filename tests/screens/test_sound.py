import subprocess
import sys
import time

import numpy as np
import pytest

from components.definitions.music import OwnMusic
from game.audio.effects import RECIPES, effect
from game.audio.instruments import RATE
from game.audio.songs import song_for
from game.choices import Choices, complete
from systems.chance import normal
from tests.screens.fake_player import FakePlayer
from tests.support import ROOT, require


def test_every_effect_starts_and_ends_at_silence():
    for name in RECIPES:
        assert max(abs(effect(name)[0]), abs(effect(name)[-1])) < 1e-4 < 0.03 < np.abs(effect(name)).max() < 0.3


def test_if_the_players_music_is_gone_it_plays_silently_and_says_so(content):
    own, notices = OwnMusic(file="gone.mp3", bpm=100.0, first_beat=0.0, sections=((8, 1.0),)), []
    assert song_for(content, complete(content, Choices(own_music=own)), notices.append) is None
    assert "gone.mp3 is not there" in notices[0]


def test_calibrated_music_is_heard_within_20_ms_through_drift_and_pauses(offscreen):
    from game.audio.sources import Clip
    from game.audio.speakers import Speakers
    from game.screens.settings.latency import PERIOD, delay_from

    players, lateness = [], 0.2
    delay = delay_from([PERIOD * number + lateness + 0.01 * normal(4, number) for number in range(16)])
    speakers = Speakers(print, lambda: players.append(FakePlayer()) or players[-1])
    song, worst = Clip(np.zeros(190 * 100, dtype=np.float32), 100), 0.0
    for frame in range(180 * 60):
        if frame % 1080 == 1079:
            speakers.hush()
        speakers.follow(song, frame / 60 + delay)
        worst = max(worst, abs(players[-1].time - lateness - frame / 60))
        players[-1].time += 1.001 / 60  # The device's clock runs a little fast.
    assert (len(players), worst < 0.02) == (11, True)


@pytest.mark.parametrize("breaks_at", [0, 5])
def test_a_failing_sound_device_gives_one_notice_and_the_same_score(app, content, breaks_at):
    from game.audio.speakers import Speakers
    from game.performer.bots.bot import BotPlayer
    from game.screens.menus.round_picker import play_screen_for
    from tests.support import bot_round

    app.speakers = Speakers(app.notify, lambda: FakePlayer(breaks_at))
    app.profile.asked_for = {"seed": 0}
    app.push(play := play_screen_for(app, "wildcard"))
    play.session.performer, notices = BotPlayer(play.session.simulation, content.bots["pro"], 0), set()
    while play.round_state.phase != "over":
        app.update(0.1)
        notices |= set(app.notices)
    assert (len(notices), play.session.simulation.fingerprint()) == (
        1,
        bot_round(content, round="wildcard").fingerprint(),
    )


def test_a_failure_stops_the_sounds_that_were_playing_since_nothing_could_stop_them_later(offscreen):
    from game.audio.speakers import Speakers

    players, notices = [FakePlayer(), FakePlayer(), FakePlayer(breaks_at=0)], []
    speakers = Speakers(notices.append, iter(players).__next__)
    for _ in range(3000):
        speakers.theme("title", 0.1)
        if players[0].is_playing:
            break
        time.sleep(0.01)  # The first bar is mixed on another thread.
    speakers.crowd(1.0)
    assert [player.is_playing for player in players] == [True, True, False]
    speakers.play("move")
    assert (len(notices), [player.is_playing for player in players]) == (1, [False] * 3)


def test_a_pickup_sounds_once_and_again_when_a_retry_has_taken_the_clock_back(offscreen, content):
    from game.audio.speakers import Speakers
    from game.audio.stage_sounds import StageSounds

    speakers, played = Speakers(print, FakePlayer), []
    speakers.play = lambda name, *_, **__: played.append(name)
    sounds = StageSounds(speakers, content, complete(content, Choices(music="redline")), print)
    for attempts in (1, 2):
        for tick in range(300, 480):
            sounds.announce([(480, 1)], tick / 120, 1.0)
        assert played == ["pickup-1"] * attempts


def test_a_stream_is_the_whole_track_and_its_layers_come_with_a_streak_and_go_with_a_miss(offscreen, content):
    from components.events import Credited, Missed
    from game.audio.speakers import Speakers
    from game.audio.stage_sounds import StageSounds
    from game.audio.synthesis import Rendition
    from systems.rendering.scene import Moment

    players = []
    speakers = Speakers(print, lambda: players.append(FakePlayer()) or players[-1])
    speakers.effects_volume = 0.0
    sounds = StageSounds(speakers, content, complete(content, Choices(music="redline")), print)
    landing = Moment(0, 0, 0, Credited(**dict.fromkeys(Credited.__annotations__, 0)))
    miss = Moment(0, 0, 0, Missed(**dict.fromkeys(Missed.__annotations__, 0)))

    def second_after(moments):
        sounds.play(moments, 0.0, 0.0)
        players[0].source.seek(0.0)
        return np.frombuffer(players[0].source.get_audio_data(4 * RATE).data, "<i2").reshape(-1, 2)[RATE // 2 :] / 32767

    plain, one, two, missed = map(second_after, ([landing] * 3, [landing], [landing] * 6, [miss]))
    assert np.abs(plain - Rendition(content.music["redline"], 120).read(RATE // 2, RATE // 2)).max() < 1e-4
    assert min((one - plain).std(), (two - one).std()) > 0.1 * plain.std()
    assert np.array_equal(missed, plain)


def test_the_title_has_a_theme_that_goes_on_through_the_menus_and_stops_for_a_round(app):
    from game.audio.speakers import Speakers
    from game.screens.menus.round_picker import play_screen_for
    from game.screens.widgets.screen import Screen

    players = []
    app.speakers = Speakers(app.notify, lambda: players.append(FakePlayer()) or players[-1])
    app.push(Screen(app))
    app.screen.update = lambda seconds: time.sleep(0.01)
    for _ in range(3000):
        if not players:
            app.update(0.1)
    theme = players[0]
    theme.source.seek(theme.source.rendition.length / RATE - 0.01)
    assert theme.source.get_audio_data(4000).length == 4000  # It goes round without a gap.
    app.push(Screen(app))
    app.update(0.1)
    assert (len(players), theme.volume > 0) == (1, True)
    app.push(play_screen_for(app, "wildcard"))
    app.push(Screen(app))  # as the pause menu does
    for _ in range(8):
        app.update(0.1)
    assert (len(players), theme.volume) == (1, 0)


@pytest.mark.long
def test_what_is_really_played_neither_clips_nor_clicks(tmp_path):
    """A private PulseAudio server records the game. Under the whine alone, a click is a jump between samples."""
    require("pulseaudio", "parec")
    socket = tmp_path / "s"
    environment = {
        "PATH": "/usr/bin:/bin",
        "HOME": str(tmp_path),
        "XDG_RUNTIME_DIR": str(tmp_path),
        "PULSE_SERVER": f"unix:{socket}",
        "PYGLET_AUDIO": "pulse",
        "PYGLET_SHADOW_WINDOW": "0",
        "YOYO_HOME": str(tmp_path),
    }
    modules = [
        "-L",
        "module-null-sink sink_name=t rate=44100 norewinds=1",
        "-L",
        f"module-native-protocol-unix socket={socket} auth-anonymous=1",
    ]
    options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]

    def record(part):
        with (tmp_path / "heard").open("wb") as heard:
            parec = ["parec", "-d", "t.monitor", "--format=s16le", "--channels=1", "--rate=44100", "--latency-msec=50"]
            with subprocess.Popen(parec, env=environment, stdout=heard) as recorder:
                try:
                    subprocess.run(
                        [sys.executable, "-m", "tests.screens.at_the_speakers", part],
                        env=environment,
                        cwd=ROOT,
                        check=True,
                        timeout=90,
                    )
                finally:
                    recorder.terminate()
        data = (tmp_path / "heard").read_bytes()
        return np.frombuffer(data, "<i2", len(data) // 2) / 32768

    with subprocess.Popen(["pulseaudio", *options, *modules], env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(200):
                if socket.exists():
                    break
                time.sleep(0.05)
            everything, whine = record("round"), record("whine")
        finally:
            server.terminate()
    assert 0.2 < np.abs(everything).max() < 0.98
    sounding = np.flatnonzero(np.abs(whine) > 0.01)
    steady = whine[sounding[0] + RATE // 2 : sounding[-1] - RATE // 2]
    bends = np.abs(np.diff(steady, 3))
    assert len(steady) > RATE
    assert bends.max() < 4 * np.percentile(bends, 99.9)
