"""The table of bests on one course: everybody who plays here, and friends whose replays have been checked."""

from msgspec.structs import replace

from game.play.profile import Profile
from game.replay.model import Replay
from game.storage.files import home
from game.storage.journal import GUESTS_FILE, JOURNAL_FILE, Course, Journal, Outing
from game.storage.people import folder_of


def table_of(profile: Profile, course: Course) -> list[Outing]:
    """Best first, with one line for each player in each style of control."""
    outings = list(Journal(home() / GUESTS_FILE, profile.notify).outings)
    for key, name in profile.everyone.items():
        journal = profile.journal if key == profile.key else Journal(folder_of(key) / JOURNAL_FILE, profile.notify)
        outings += [replace(each, player=name) for each in journal.outings if each.course == course]
    best: dict[tuple[str, str], Outing] = {}
    for outing in sorted((each for each in outings if each.course == course), key=lambda each: -each.final):
        best.setdefault((outing.player, outing.control), outing)
    return list(best.values())


def enter_guest(profile: Profile, outing: Outing, replay: Replay) -> None:
    """`outing` is as `admitted` gave it. A friend who has kept the name that the game gave them is told from you."""
    guests = Journal(home() / GUESTS_FILE, profile.notify)
    if outing.player in profile.everyone.values():
        outing = replace(outing, player=f"{outing.player} (guest)")
    known = [replace(each, replay="") for each in guests.outings]
    is_own = any((each.course, each.final) == (outing.course, outing.final) for each in profile.journal.outings)
    if outing not in known and not is_own:
        file = profile.shelve(replay, keep=True)
        guests.add(replace(outing, replay=file.name if file else ""))
