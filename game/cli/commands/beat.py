"""`yoyo beat`."""

from argparse import Namespace

from components.command import TICK_RATE
from components.music import BEATS_PER_BAR
from game.audio.own_music import LISTEN_SECONDS, beat_of, doubts_about, hear
from game.cli.outcome import Outcome, note, print_table
from systems.music import own_music, tick_of


def run(arguments: Namespace) -> Outcome:
    song = hear(arguments.file)
    own = beat_of(song)
    doubts = list(doubts_about(song, own))
    for doubt in doubts:
        note(doubt)
    music = own_music(own, min(song.seconds, LISTEN_SECONDS))
    sections = [
        {"start": tick_of(music, each.first_bar * BEATS_PER_BAR) / TICK_RATE, "bars": each.bars, "energy": each.energy}
        for each in music.passages
    ]
    data = {"bpm": own.bpm, "first_beat": own.first_beat, "seconds": song.seconds, "steady": not own.bars}

    def show() -> None:
        drift = "" if not own.bars else f", drifting from {240 / max(own.bars):.0f} to {240 / min(own.bars):.0f}"
        print(f"{own.bpm:g} bpm{drift}. The first beat is at {own.first_beat:g} s, of {song.seconds:.1f}.")
        print_table(("s", "bars", "energy"), ((f"{s['start']:.1f}", s["bars"], s["energy"]) for s in sections))

    return Outcome(data | {"sections": sections, "bar_lines": music.bar_lines, "notes": doubts}, show)
