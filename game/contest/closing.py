"""The end of a contest's round: every replay in it is scored against the whole field, and shelved."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.contest.progress import Contest, Played
from game.contest.rivals import Turn
from game.errors import Unusable
from game.replay.container import read, save
from game.replay.making import against_field
from game.replay.model import Replay
from game.replay.shelf import find


def close_round(
    contest: Contest, turns: Sequence[Turn], shelve: Callable[[Replay], Path | None], notify: Callable[[str], None]
) -> Contest:
    own, rivals = contest.own_turn or Played((), {}), tuple(turn.card for turn in turns)
    names = {}
    for card, replay in turns:
        field = [other for other in (*own.cards, *rivals) if other is not card]
        if replay is not None and (path := shelve(against_field(replay, field))):
            names[card.player] = path.name
    try:
        for path in map(find, own.replays.values()):
            save(against_field(read(path), rivals), path)
    except Unusable as error:
        notify(str(error))
    return contest.with_round(Played(rivals, names))
