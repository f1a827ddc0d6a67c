"""The end of a contest's round: every replay in it is scored against the whole field, and shelved."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from game.contest.progress import Contest, Played
from game.contest.rivals import Turn
from game.errors import Unusable
from game.replay.container import read, save
from game.replay.making import against_field
from game.replay.model import Replay
from game.replay.shelf import find
from game.scoring.scores import field_of

Shelver = Callable[[Replay, Collection[str]], Path | None]  # with the names that it must not prune


def close_round(contest: Contest, turns: Sequence[Turn], shelve: Shelver, notify: Callable[[str], None]) -> Contest:
    closed = contest.with_round(Played(tuple(turn.card for turn in turns)))
    played, round_, names = closed.played[-1], contest.rounds[len(contest.played)], dict[str, str]()
    fields = {card.player: field_of(card, played.cards, round_) for card in played.cards}
    for card, replay in turns:
        if replay is not None and (path := shelve(against_field(replay, fields[card.player]), names.values())):
            names[card.player] = path.name
    for player, name in played.replays.items():
        try:
            save(against_field(read(find(name)), fields.get(player, ())), find(name))
        except Unusable as error:
            notify(str(error))
    return contest.with_round(Played(tuple(turn.card for turn in turns), names))
