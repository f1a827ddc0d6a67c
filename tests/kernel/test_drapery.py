"""Slack that nobody casts is shown as moving rope, worked out from poses alone."""

from itertools import pairwise
from math import dist
from statistics import median

import pytest

from game.replay.container import read
from game.replay.playback import Playback
from systems.physics.slack_animation import SlackAnimator
from tests.support import SAMPLES


@pytest.fixture(scope="module")
def released_replay():
    return Playback(read(SAMPLES / "club-wildcard-1.yoyo"))


def shown(playback, ticks):
    return [(playback.pose(tick).yoyos[0], playback.scene(tick).drapes[0]) for tick in ticks]


def test_a_replay_from_before_rope_could_fly_shows_its_slack(released_replay):
    frames = shown(released_replay, range(0, released_replay.last, 3))
    assert not any(drape for yoyo, drape in frames if yoyo.slack == 0)
    loose = [(yoyo, drape) for yoyo, drape in frames if yoyo.slack > 0.1 and drape]
    assert len(loose) > 10
    spares = [
        sum(sum(dist(*link) for link in pairwise(run)) - dist(run[0], run[-1]) for run in drape) / yoyo.slack
        for yoyo, drape in loose
    ]
    assert 0.6 < median(spares) < max(spares) < 1.5  # a link may be short, as a wrinkled piece of string is


def test_a_seek_shows_the_rope_that_playing_up_to_it_shows(released_replay):
    poses = released_replay.pose
    loosest = max(range(released_replay.last), key=lambda tick: poses(tick).yoyos[0].slack)
    played, sought = (SlackAnimator(released_replay.content.physics.kernel) for _ in range(2))
    for tick in range(loosest - 240, loosest):
        played.at(tick, poses)
    assert played.at(loosest, poses) == sought.at(loosest, poses) != [()]


def test_the_animation_goes_on_when_the_poses_between_two_frames_are_forgotten(released_replay):
    """Live play keeps only a short trail, which one slow frame can outrun."""
    drapery = SlackAnimator(released_replay.content.physics.kernel)
    for tick in range(0, released_replay.last, 12):
        pose = released_replay.pose(tick)
        (drape,) = drapery.at(tick, lambda _, pose=pose: pose)
        assert len(drape) in (0, len(pose.yoyos[0].contacts) + 1)
