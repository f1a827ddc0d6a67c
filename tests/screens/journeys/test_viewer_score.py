"""The replay viewer shows the score that the player saw."""

import pytest
from msgspec.structs import replace

from game.choices import Choices, complete
from game.performer.bots.bot import BotPlayer
from game.play.performance import Performance
from game.replay.container import read, save
from game.replay.making import against_field
from game.replay.playback import Playback
from game.replay.running_score import score_at
from game.scoring.judging import against_par
from game.scoring.running import card_so_far
from tests.support import SAMPLES, bot_replay


@pytest.mark.parametrize(("rules", "round_"), [(None, "prelim"), ("arcade", None)])
def test_the_viewer_has_the_running_score_of_each_moment_even_after_a_contest(app, rules, round_):
    from game.screens.viewer.viewer import Viewer

    round_ = round_ or next(iter(app.content.rules[rules].rounds))
    run = Performance(app.profile, app.content, complete(app.content, Choices(rules=rules, round=round_)), "guided")
    session, live = run.session, {}
    session.performer = BotPlayer(session.simulation, app.content.bots["novice"], 1)
    while session.round_state.tick < 2400:
        session.tick()
        if session.round_state.tick % 60 == 0:
            live[session.round_state.tick] = against_par(card_so_far(session.simulation), session.simulation).final
    run.give_up()
    result = run.finish()
    viewer = Viewer(app, against_field(result.replay, [bot_replay().body.verdict.card]))
    live[viewer.playback.last], shown = result.score.final, {}
    for tick in reversed(live):
        viewer.seek(tick)
        shown[tick] = viewer.standing().score
    assert shown == pytest.approx(live)
    assert live[2400] > live[0] == 0


def test_the_running_score_ignores_faulty_rules_in_the_content_that_is_only_for_showing(tmp_path):
    replay = bot_replay(round_="prelim")
    body, name = replay.body, replay.body.setup.rules
    rules = body.content.rules[name]
    unknown = {code: replace(each, mix={"zest": 1.0}) for code, each in rules.categories.items()}
    content = replace(body.content, rules={name: replace(rules, categories=unknown)})
    save(replace(replay, body=replace(body, content=content)), tmp_path / "edited.yoyo")
    assert score_at(Playback(read(tmp_path / "edited.yoyo")), 3000) == score_at(Playback(replay), 3000) > 0


def test_a_replay_from_another_version_counts_clicks(app):
    from game.screens.viewer.viewer import Viewer

    assert Viewer(app, read(SAMPLES / "pro-prelim-2.yoyo")).standing().score is None
