"""Settings hold what the player has chosen."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from components.definitions.base import Colour, Definition, Share
from components.definitions.gear import StringLength
from components.definitions.looks import Build, CameraName, Hair, Hat, Legs, QualityName, Top
from components.definitions.music import OwnMusic
from components.definitions.players import ControlStyle, Level
from game.storage.files import home
from game.storage.old_forms import convert_bindings, convert_own_music, song_path, table_in
from game.storage.saver import Saver
from game.storage.saves import Saved, SaveFile

SETTINGS_FILE = "settings.json"
# These belong to the machine. The first player's file has them, for everybody.
SHARED = (
    "fullscreen",
    "window",
    "quality",
    "music_volume",
    "effects_volume",
    "latency_ms",
    "picture_delay_ms",
    "disabled_packs",
    "own_music",
    "ceremonies",
)
DELAYS_MS = (-200, 500)  # the least and the most
Delay = Annotated[int, Meta(ge=DELAYS_MS[0], le=DELAYS_MS[1])]


class Alterations(Definition, frozen=True, kw_only=True):
    """These are the player's changes to their outfit. Each field replaces the outfit's key of the same name."""

    build: Build | None = None
    skin: Colour | None = None
    hair: Hair | None = None
    hair_colour: Colour | None = None
    hat: Hat | None = None
    glasses: bool | None = None
    top: Top | None = None
    top_colour: Colour | None = None
    trim_colour: Colour | None = None
    legs: Legs | None = None
    legs_colour: Colour | None = None


class Settings(Saved, frozen=True, kw_only=True):
    format: int = 3
    is_welcome_due: bool = False  # from the first start in an empty home, until the player has answered it
    control: ControlStyle = "guided"
    shows_list: bool = False  # of numbered elements, as well as the kit
    level: Level = "easy"  # how many notes Guided control asks for
    leniency: Annotated[float, Meta(ge=1, le=3)] = 1.0  # multiplies the window of every timed input
    game_speed: Annotated[float, Meta(ge=0.4, le=1)] = 1.0
    routine: str | None = None
    song: str | None = None  # whose chart was played last
    left_handed: bool = False
    rules: str | None = None
    division: str = "1A"
    yoyo: str | None = None
    music: str | None = None
    own_music: dict[str, OwnMusic] = {}  # `music` may be one of these keys
    string_length: StringLength | None = None
    camera: CameraName | None = None
    quality: QualityName | None = None  # measured, unless it is chosen
    stage: str | None = None  # each round's own, unless one is chosen
    outfit: str | None = None
    alterations: Alterations = Alterations()
    uses: dict[str, int] = {}  # of each action that has a hint on the stage, until it is learned
    string_colour: Colour = "#e6ff4a"
    yoyo_colour: Colour | None = None
    reduced_motion: bool = False
    ceremonies: bool = True
    fullscreen: bool = False
    window: tuple[Annotated[int, Meta(ge=1, le=20_000)], Annotated[int, Meta(ge=1, le=20_000)]] = (1280, 720)
    music_volume: Share = 0.8
    effects_volume: Share = 0.8
    latency_ms: Delay = 0  # The music is played this much earlier.
    picture_delay_ms: Delay = 0  # The notes are drawn this much earlier.
    rumble: bool = True
    dead_zone: Annotated[float, Meta(ge=0, le=0.6)] = 0.2
    invert_y: bool = False
    bindings: dict[str, str] = {}  # only those that differ from the usual
    disabled_packs: tuple[str, ...] = ()

    @staticmethod
    def upgrade(document: dict[str, Any]) -> dict[str, Any]:
        """Convert formats 1 and 2. Format 1 had only two cameras, and knew a key by the symbol that is on it."""
        if document.pop("close_camera", False) and not document.get("camera"):
            document["camera"] = "close"
        if not document.pop("binds_by_position", False):
            bindings = table_in(document, "bindings")
            for action, name in bindings.items():
                if isinstance(name, str) and name.startswith("key:"):
                    bindings[action] = name.replace("key:", "symbol:", 1)
        convert_bindings(table_in(document, "bindings"))
        if songs := table_in(document, "own_music"):
            document["own_music"] = {song_path(key): own for key, own in songs.items()}
        for key in songs:
            convert_own_music(table_in(songs, key))
        if "music" in document:
            document["music"] = song_path(document["music"])
        return document


def saved_settings() -> Settings:
    """Read the settings for the command line, which never writes them."""
    return SaveFile(home() / SETTINGS_FILE, Settings, Saver(print), read_only=True).value


def with_changes(latest: Settings, before: Settings, changes: dict[str, Any]) -> Settings:
    """Make changes that were meant for `before` to `latest`, which another copy of the game may have written since."""
    merged = {name: _merged(getattr(before, name), new, getattr(latest, name)) for name, new in changes.items()}
    return replace(latest, **merged)


def _merged(old: Any, ours: Any, theirs: Any) -> Any:
    """Merge this game's change with another copy's. In a collection, ours wins only for the entries that it changed."""
    if isinstance(ours, dict):
        kept = {key: value for key, value in theirs.items() if key in ours or key not in old}
        return kept | {key: value for key, value in ours.items() if key not in old or old[key] != value}
    if isinstance(ours, Alterations):
        return Alterations(**_merged(asdict(old), asdict(ours), asdict(theirs)))
    if isinstance(ours, tuple) and all(isinstance(each, str) for each in ours):
        return tuple(_merged(*map(dict.fromkeys, (old, ours, theirs))))
    return ours
