"""When a contest's round ends, every replay in it is scored against the whole field and saved."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.contest.matches import MatchTurn
from game.contest.progress import Contest, PlayedRound
from game.contest.rivals import Turn
from game.errors import UserError
from game.replay.container import MOST_FILE_BYTES, encode, read
from game.replay.making import against_field
from game.replay.model import Replay
from game.replay.store import find, is_unsaved
from game.scoring.scores import Card, field_of
from game.storage.files import contents, write_file
from game.storage.saver import Saver

ReplaySaver = Callable[[Replay, Collection[str]], Path]  # saves a replay, and prunes none of the named files


def close_round(contest: Contest, turns: Sequence[Turn], save_replay: ReplaySaver, saver: Saver) -> Contest:
    if contest.rounds[len(contest.played)].call:
        return contest.with_round(PlayedRound(turns=saved_match_turns(turns, save_replay)))
    cards = tuple(turn.card for turn in turns)
    closed = contest.with_round(PlayedRound(cards))
    played, round_, names = closed.played[-1], contest.rounds[len(contest.played)], dict[str, str]()
    fields = {card.player: field_of(card, played.cards, round_) for card in played.cards}
    for card, replay, _ in turns:
        if replay is not None:
            names[card.player] = save_replay(against_field(replay, fields[card.player]), names.values()).name
    for player, name in played.replays.items():
        saver.save((name, "rescored"), partial(_rescore, name, fields.get(player, ()), saver))
    return contest.with_round(PlayedRound(cards, names))


def saved_match_turns(turns: Sequence[Turn], save_replay: ReplaySaver) -> tuple[MatchTurn, ...]:
    """Save the replays of rivals' turns in matches. Each is scored against par, so none is scored again."""
    saved: list[MatchTurn] = []
    for _, replay, turn in turns:
        assert turn is not None
        name = save_replay(replay, [each.replay for each in saved]).name if replay else ""
        saved.append(replace(turn, replay=name))
    return tuple(saved)


def _rescore(name: str, field: Sequence[Card], saver: Saver) -> None:
    """Score a person's replay again, since it was saved before the rest of the field had played."""
    path = find(name)
    if is_unsaved(name, saver):
        raise UserError(f"could not save {path} with the scores of its round")
    try:
        seen, replay = contents(path, MOST_FILE_BYTES), read(path)
    except UserError as error:
        saver.notify(str(error))
    else:
        if replay.proof is not None:  # Another version's file stays as it is, so that its release can still verify it.
            write_file(path, encode(against_field(replay, field)), seen)
