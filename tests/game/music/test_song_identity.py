"""A song is known by its sound, and a routine is never put to another song unasked."""

import shutil
import wave

import av
import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from components.command import ticks
from components.definitions.music import OwnMusic
from components.music import Music
from game.audio.own_music import with_bars_moved
from game.audio.song_identity import digest_of
from game.audio.song_library import identified, key_of, known_or_detected
from game.audio.songs import song_for
from game.choices import Choices, complete
from game.play.profile import Profile
from game.routines.drafting import blank
from game.routines.files import find_routine, read_routine, routine_bytes
from game.routines.fitting import MissingMusic, setup_of, suits
from systems.music import beat_at, own_music, tick_of
from systems.statistics import off_beat
from tests.support import SAMPLES


def clicks(path, bpm):
    seconds = np.arange(8 * 22050) / 22050
    samples = np.sin(2 * np.pi * 300 * seconds) * np.exp(-40 * (seconds % (60 / bpm)))
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes((20000 * samples).astype("<i2").tobytes())
    return path


def brought(path, profile=None, **corrections):
    profile, own = profile or Profile(pytest.fail), replace(known_or_detected(path), **corrections)
    profile.set(own_music=profile.settings.own_music | {key_of(profile.settings.own_music, own): own})
    return own


@pytest.fixture
def routine(content, tmp_path):
    own, file = brought(clicks(tmp_path / "show" / "song.wav", 100), first_beat=0.25), tmp_path / "show" / "mine.toml"
    file.write_bytes(routine_bytes(blank(complete(content, Choices(round="prelim", own_music=own)), "Mine"), file))
    return file


def test_another_song_at_the_same_path_has_its_own_tempo_and_is_not_played_for_the_first(content, tmp_path):
    first, notices = brought(clicks(tmp_path / "song.wav", 100)), []
    second = known_or_detected(clicks(tmp_path / "song.wav", 130))
    assert (round(first.bpm), round(second.bpm)) == (100, 130)
    assert song_for(content, complete(content, Choices(own_music=first)), notices.append) is None
    assert "holds another song now" in notices[0]


def test_a_song_that_is_retagged_is_the_same_song(tmp_path):
    with av.open(SAMPLES / "song-2.opus") as old, av.open(tmp_path / "tagged.opus", "w") as new:
        stream = new.add_stream_from_template(old.streams.audio[0])
        stream.metadata["title"] = "A new title"
        for packet in filter(lambda each: each.size, old.demux()):
            packet.stream = stream
            new.mux(packet)
    assert b"A new title" in (tmp_path / "tagged.opus").read_bytes()
    assert digest_of(tmp_path / "tagged.opus") == digest_of(SAMPLES / "song-2.opus") != ""


def test_two_copies_each_keep_the_song_that_they_bring(tmp_path):
    for profile, bpm in zip([Profile(pytest.fail), Profile(pytest.fail)], (100, 130), strict=True):
        brought(clicks(tmp_path / f"{bpm}.wav", bpm), profile)
    assert [round(each.bpm) for each in Profile(pytest.fail).settings.own_music.values()] == [100, 130]


@pytest.mark.parametrize("change", ["renamed", "folder moved", "swapped", "to the music folder", "brought again"])
def test_a_routine_finds_its_song_again_with_the_corrected_beat(content, routine, home, tmp_path, change):
    song = routine.with_name("song.wav")
    if change == "folder moved":
        routine = routine.parent.rename(tmp_path / "elsewhere") / routine.name
        now = routine.with_name("song.wav")
    else:
        folder = {"to the music folder": home / "music", "brought again": tmp_path / "far"}.get(change, song.parent)
        folder.mkdir(exist_ok=True)
        now = song.rename(folder / "new name.wav")
    clicks(song, 130) if change == "swapped" else brought(now) if change == "brought again" else None
    plan = read_routine(routine)
    setup = setup_of(content, plan)
    assert (setup.own_music.file, setup.own_music.first_beat, suits(plan, setup, {})) == (str(now), 0.25, True)


def test_a_routine_whose_song_is_gone_keeps_its_beat_or_is_refused(content, routine, home, yoyo):
    clicks(routine.with_name("song.wav"), 130)
    assert round(setup_of(content, read_routine(routine)).own_music.bpm) == 100
    shutil.rmtree(home)
    with pytest.raises(MissingMusic, match=r"song\.wav"):
        setup_of(content, read_routine(routine))
    assert "--music" in yoyo("run", "--routine", routine, code=2)


@pytest.mark.parametrize("written", ["music/song.wav", "music\\song.wav"])
def test_a_relative_path_is_from_the_routines_own_folder(content, tmp_path, written):
    song, file = clicks(tmp_path / "show" / "music" / "song.wav", 100), tmp_path / "show" / "mine.toml"
    file.write_text(f"name = 'Mine'\nmusic = '{written}'\nsteps = []")
    assert setup_of(content, read_routine(file)).own_music.file == str(song)


@pytest.mark.parametrize("folder", ["/home/player/yoyo/music/", r"C:\\Users\\player\\Music\\"])
def test_a_released_folder_finds_its_song_after_a_move_and_again_after_a_renaming(content, home, folder):
    shutil.copytree(SAMPLES / "career-2", home)
    for file in (home / "settings.json", home / "routines" / "to-my-song.toml"):
        file.write_bytes(file.read_bytes().replace(b"/home/player/yoyo/music/", folder.encode()))
    profile = Profile(pytest.fail, "1")
    (stored,) = profile.settings.own_music.values()
    profile.set(own_music=identified(profile.settings.own_music))
    now = next((home / "music").iterdir()).rename(home / "music" / "renamed.opus")
    found = setup_of(content, find_routine(content, "to-my-song")).own_music
    assert found == replace(stored, file=str(now), digest=digest_of(now))


@pytest.mark.parametrize("bars", [(), (2.0, 2.0, 2.4, 2.4)])
@pytest.mark.parametrize(("beats", "first"), [(1, 0.75), (-1, 1.75)])
def test_the_player_can_move_the_bars_and_the_beats_stay(bars, beats, first):
    own = msgspec.convert({"file": "a", "bpm": 120, "first_beat": 0.25, "bars": bars}, OwnMusic)
    moved = with_bars_moved(own, beats)
    lines = [tick_of(own_music(moved, 60), 4 * bar) for bar in range(4)]
    assert moved.first_beat == first
    assert [beat_at(own_music(own, 60), tick) % 4 for tick in lines] == pytest.approx([beats % 4] * 4, abs=0.02)


def test_a_landing_is_off_the_beat_by_the_tempo_of_its_own_part_of_a_medley():
    music = Music(120, (), 0.0, False, (0.0, 2.0, 4.0, 8.0, 12.0))
    assert [off_beat(music, ticks(seconds)) for seconds in (1.1, 5.1)] == pytest.approx([0.1, 0.1])
