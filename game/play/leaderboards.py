"""A leaderboard lists the best scores of everybody who plays here, and of friends whose replays were checked."""

from msgspec.structs import replace

from game.play.profile import Profile
from game.replay.model import Replay
from game.storage.journal import LeaderboardKey, RoundResult
from game.storage.records import level_of


def _is_on(result: RoundResult, board: LeaderboardKey) -> bool:
    """Return whether the result belongs on this leaderboard, in any version of the game."""
    return result.course._replace(version=board.version) == board


def _played_here(profile: Profile, board: LeaderboardKey) -> list[RoundResult]:
    results = []
    for key, name in profile.everyone.items():
        results += [replace(each, player=name) for each in profile.other(key).journal.results if _is_on(each, board)]
    return results


def table_of(profile: Profile, board: LeaderboardKey) -> list[RoundResult]:
    """Return the fair scores, best first, and then the modded ones. Scores from earlier versions come last.

    Levels are kept apart, with the player's own first. Each player here has a line for each way of playing.
    Every guest's replay has its own line, since two friends may have the same name.
    """
    best: dict[tuple[str, str, bool, int], RoundResult] = {}
    for result in sorted(_played_here(profile, board), key=lambda each: -each.final):
        best.setdefault((result.player, result.control, result.is_modded, result.course.version), result)
    guests = [each for each in profile.household.guests.results if _is_on(each, board)]
    own = profile.settings.level if profile.settings.control == "guided" else ""

    def order(result: RoundResult) -> tuple[object, ...]:
        level = level_of(result.control)
        return -result.course.version, level != own, level, result.is_modded, -result.final

    return sorted([*guests, *best.values()], key=order)


def enter_guest(profile: Profile, result: RoundResult, replay: Replay) -> None:
    """Add a friend's result, as `leaderboard_result` returned it. Mark a friend who has the name of a player here."""
    known = [*profile.household.guests.results, *_played_here(profile, result.course)]
    if all((each.course, each.date, each.final) != (result.course, result.date, result.final) for each in known):
        player = result.player + " (guest)" * (result.player in profile.everyone.values())
        profile.household.guests.add(replace(result, player=player, replay=profile.save_replay(replay, keep=True).name))
