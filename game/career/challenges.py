"""A friend's replay can be a score to beat. The file's score is not trusted, so the replay is played again."""

from game.career.events import leaderboard_key
from game.errors import UserError
from game.replay.model import Replay, other_version
from game.replay.resuming import played_again, played_through
from game.replay.verification import verdict_on
from game.scoring.judging import score_of
from game.storage.journal import RoundResult


def leaderboard_result(replay: Replay) -> RoundResult:
    """Return a replay's leaderboard result, against par. Raise UserError with the reason if it may not have one."""
    header, body = replay.header, replay.body
    if body.verdict is None:
        raise UserError("It is not a whole round, so it has no score to beat.")
    if body.setup.own_music is not None:
        raise UserError("It was played to its player's own music, whose beat cannot be checked.")
    if replay.proof is None:
        raise UserError(f"Only a replay of this version can enter a table. {other_version(header)}")
    session = played_through(replay)
    finding = verdict_on(replay, played_again(replay, session))
    if finding.status != "verified":
        raise UserError(finding.message)
    if finding.modified:
        raise UserError(f"It is modded: it differs from the base pack in {', '.join(finding.modified[:4])}.")
    simulation = session.simulation
    return RoundResult(
        date=header.date,
        course=leaderboard_key(body.setup),
        player=header.player,
        control=header.control,
        final=score_of(simulation, header.player).final,
        landed=sum(bool(credit.landing.clicks) for credit in simulation.log.credits),
        missed=len(simulation.log.misses),
    )
