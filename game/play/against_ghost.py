"""This module starts a round or a practice in which a replay plays beside the player as a ghost."""

from msgspec.structs import replace

from components.definitions.content import Content
from game.choices import Setup, complete_saved
from game.contest.progress import playable
from game.packs.checks.complaints import complaints_about
from game.packs.loading import plain_content
from game.performer.timing.cues import LEVELS
from game.play.performance import Performance
from game.play.practice import PracticeRun
from game.play.profile import Profile
from game.play.results import Occasion
from game.replay.playback import Playback
from game.storage.records import level_of


def against_ghost(profile: Profile, playback: Playback, has_table: bool = False) -> Performance:
    """Play with the replay's own content, gear and level. `has_table` is only for a verified, unmodded replay."""
    proof = playback.replay.proof
    content, setup = (proof.content, playback.setup) if proof else _in_this_version(playback)
    setup = replace(setup, left_handed=profile.settings.left_handed)
    kind = PracticeRun if setup.round is None else Performance
    level = next((each for each in LEVELS if each == level_of(playback.replay.header.control)), None)
    performance = kind(profile, content, setup, profile.settings.control, level=level)
    performance.ghost = playback
    performance.occasion = Occasion(profile.name, is_borrowed=True, has_table=has_table)
    return performance


def _in_this_version(playback: Playback) -> tuple[Content, Setup]:
    """Give another version's replay today's physics and elements, with its own yo-yo, song and rulebook.

    If its rulebook cannot be played today, the player practises beside the ghost under the usual one.
    """
    base, shown, setup = plain_content(), playback.content, playback.setup
    geared = replace(base, yoyos=base.yoyos | shown.yoyos, music=base.music | shown.music)
    content = replace(geared, rules=base.rules | {setup.rules: playable(playback.rules, geared)})
    if any(any(complaints_about(each, content)) for each in (content.rules[setup.rules], shown.yoyos[setup.yoyo])):
        return base, complete_saved(base, setup.choices(rules=None, round=None))
    return content, setup
