"""The table of bests on one course: everybody who plays here, and friends whose replays have been checked."""

from msgspec.structs import replace

from game.play.profile import Profile
from game.replay.model import Replay
from game.storage.files import home
from game.storage.journal import GUESTS_FILE, JOURNAL_FILE, Course, Journal, Outing
from game.storage.people import folder_of


def _played_here(profile: Profile, course: Course) -> list[Outing]:
    outings = []
    for key, name in profile.everyone.items():
        journal = profile.journal if key == profile.key else Journal(folder_of(key) / JOURNAL_FILE, profile.notify)
        outings += [replace(each, player=name) for each in journal.outings if each.course == course]
    return outings


def table_of(profile: Profile, course: Course) -> list[Outing]:
    """Best first, with one line for each player in each way of playing."""
    guests = [each for each in Journal(home() / GUESTS_FILE, profile.notify).outings if each.course == course]
    best: dict[tuple[str, str, bool], Outing] = {}
    for outing in sorted(guests + _played_here(profile, course), key=lambda each: -each.final):
        best.setdefault((outing.player, outing.control, outing.is_modded), outing)
    return list(best.values())


def enter_guest(profile: Profile, outing: Outing, replay: Replay) -> None:
    """`outing` is as `admitted` gave it. A friend who has the name of somebody here is told from them."""
    guests = Journal(home() / GUESTS_FILE, profile.notify)
    known = [*guests.outings, *_played_here(profile, outing.course)]
    if all((each.course, each.date, each.final) != (outing.course, outing.date, outing.final) for each in known):
        file, player = (
            profile.shelve(replay, keep=True),
            outing.player + " (guest)" * (outing.player in profile.everyone.values()),
        )
        guests.add(replace(outing, player=player, replay=file.name if file else ""))
