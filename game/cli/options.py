"""These functions act on the options that several commands share."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from components.command import TICK_RATE, ticks
from components.definitions.content import Content
from game.choices import Choices, Setup, complete
from game.cli.outcome import note, tell
from game.errors import UserError
from game.packs.faults import BrokenPack
from game.packs.files import MANIFEST
from game.packs.installed.listing import load_installed
from game.packs.loading import Library
from game.storage.files import refuse_to_replace, write_file

if TYPE_CHECKING:
    from game.replay.model import Replay
    from game.replay.playback import Playback


def library_for(arguments: Namespace, strict: bool = True) -> Library:
    """Load the packs. A broken one is reported and left out, but is an error if `strict` and --pack named it."""
    library = load_installed(arguments.pack)
    for path, faults in library.left_out.items():
        if strict and any(path in (named, named.parent) for named in arguments.pack):
            raise BrokenPack(faults)
        tell(f"a pack was left out: {BrokenPack(faults)}")
    return library


def content_with_destination(arguments: Namespace) -> Content:
    """Load the packs, and also the pack that --into names if it exists. Refuse an --into that is not a folder."""
    into, packs = arguments.into, arguments.pack
    if into is not None and into.exists() and not into.is_dir():
        raise UserError(f"{into} is not a folder; --into takes a pack, which is made if need be")
    if into is not None and (into / MANIFEST).exists():
        packs = [*packs, into]
    return library_for(Namespace(pack=packs)).content


def setup_for(arguments: Namespace, content: Content) -> Setup:
    """Return the Setup that the options ask for, with defaults for whatever they leave out."""
    return complete(content, Choices(**setup_changes(arguments, content)))


def span_of(arguments: Namespace, playback: "Playback") -> tuple[int, int]:
    """Return the first and last ticks that --from and --to ask for. The options are seconds of the round's clock."""
    first = max(0, playback.first) if arguments.start is None else ticks(arguments.start)
    last = playback.last if arguments.end is None else min(playback.last, ticks(arguments.end))
    if not playback.first <= first <= last:
        limits = f"{max(0, playback.first) / TICK_RATE:.2f} to {playback.last / TICK_RATE:.2f} s"
        raise UserError(f"--from and --to must be in order, and within the replay's {limits}")
    return first, last


def write_out(path: Path, data: bytes) -> None:
    """Write a file that a command was asked for."""
    note_replaced(path, write_file(path, data))


def note_replaced(path: Path, kept: Path | None) -> None:
    if kept is not None:
        note(f"the old {path.name} is kept as {kept}")


def check_saving(arguments: Namespace) -> None:
    """Refuse a --save path that holds something other than a replay. Call this before the work, so none is wasted."""
    from game.replay.container import MAGIC

    refuse_to_replace(arguments.save, MAGIC, "a replay")


def save_or_watch(arguments: Namespace, library: Library, replay: "Replay") -> None:
    """Save the replay if --save was given, and show it if --watch was."""
    from game.replay.container import save
    from game.screens.launching import watch

    if arguments.save:
        note_replaced(arguments.save, save(replay, arguments.save))
    if arguments.watch:
        watch(library, replay, not arguments.no_audio)


def require_suffix(path: Path | None, *suffixes: str) -> None:
    if path is not None and path.suffix.lower() not in suffixes:
        raise UserError(f"{path} should end in {' or '.join(suffixes)}")


def setup_changes(arguments: Namespace, content: Content) -> dict[str, Any]:
    """Return the fields of a Setup that the options give. `--music` is a track's id, or else an audio file."""
    names = ("rules", "round", "division", "yoyo", "music", "seed", "string_length", "left_handed")
    given = {name: getattr(arguments, name, None) for name in names}
    changes = {name: value for name, value in given.items() if value is not None and value is not False}
    music = changes.get("music")
    if music is not None and music not in content.music and (Path(music).suffix or Path(music).exists()):
        from game.audio.own_music import LONG_SILENCE
        from game.audio.song_library import known_or_detected

        changes["own_music"] = known_or_detected(Path(changes.pop("music")))
        if (silence := changes["own_music"].first_beat) > LONG_SILENCE:
            note(f"the music opens with at least {silence:.0f} s of silence")
    return changes
