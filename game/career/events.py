"""This module makes a contest from a career's event, and plays the runs that set the event's medals."""

from collections.abc import Mapping
from math import floor
from secrets import token_hex

from msgspec.structs import replace

from components.definitions.careers import CareerEvent, Medal
from components.definitions.content import Content
from components.definitions.players import Bot
from game.choices import Choices, Setup, complete
from game.contest.progress import Contest
from game.contest.rivals import Entrant, play_round, seed_of
from game.errors import UserError
from game.packs.checks.careers import event_complaints
from game.replay.making import replay_of
from game.replay.model import BOT, SIMULATION_VERSION, Replay
from game.scoring.judging import score_of
from game.session import Session
from game.storage.journal import LeaderboardKey

# A bot's keys at form 1 and at form -1.
BEST = {"power": 1.0, "timing_error": 0.012, "hesitation": 0.0, "variety": 1.0, "roaming": 1.0}
WORST = {"power": 0.7, "timing_error": 0.085, "hesitation": 2.5}
HARDEST = 10  # the most clicks that an element may have for a bot at form 1 to try it


def event_key(career: str, event: str) -> str:
    return f"{career}/{event}"


def leaderboard_key(setup: Setup) -> LeaderboardKey:
    return LeaderboardKey(SIMULATION_VERSION, setup.rules, str(setup.round), setup.division, setup.music, setup.seed)


def last_round(content: Content, event: CareerEvent) -> Setup:
    """Return the setup of an event's last round. Raise UserError if a later pack has removed what it names."""
    for key, message in event_complaints(event, content):
        raise UserError(f"{event.name} cannot be held with the packs that are loaded: {key}: {message}")
    *_, round_ = event.rounds or content.rules[event.rules].rounds
    choices = Choices(rules=event.rules, round=round_, division=event.division, music=event.music, seed=event.seed)
    return complete(content, choices)


def in_form(style: Bot, form: float) -> Bot:
    """Return a bot adjusted for its form. Form above 0 moves its keys towards BEST, and below 0 towards WORST."""
    extreme = BEST if form > 0 else WORST
    moved = {key: getattr(style, key) + abs(form) * (value - getattr(style, key)) for key, value in extreme.items()}
    hardest = style.hardest + round(max(0.0, form) * (HARDEST - style.hardest))
    return replace(style, hardest=hardest, **moved)


def player_in(content: Content, event: CareerEvent, name: str) -> Bot:
    return in_form(content.players[name], event.form.get(name, 0.0))


def enter_event(content: Content, key: str, event: CareerEvent, people: Mapping[str, str]) -> Contest:
    setup = last_round(content, event)
    styles = {style.name: style for style in (player_in(content, event, name) for name in event.field)}
    field = tuple(Entrant(style, event.division) for name, style in styles.items() if name not in people)
    return Contest(
        complete(content, setup.choices(round=None, yoyo=None)), content.rules[event.rules], field,
        people=dict(people), only=event.rounds, id=token_hex(8), event=key, fixture=event,
    )  # fmt: skip


def _medal_session(content: Content, event: CareerEvent, medal: Medal, recorded: bool) -> Session:
    """Play a medal's run, with the seed that `yoyo run` would use.

    If the event names a `rival`, a member of its field uses their contest seed instead, so that the medal is the run
    that the player competes against.
    """
    setup, style = last_round(content, event), player_in(content, event, medal.by)
    seed = seed_of(setup, style) if event.rival and medal.by in event.field else setup.seed
    return play_round(content, setup, style, seed, recorded)


def medal_run(content: Content, event: CareerEvent, medal: Medal) -> Replay:
    """Play a medal's run afresh, which takes less room than storing a replay."""
    return replay_of(_medal_session(content, event, medal, True), player_in(content, event, medal.by).name, BOT)


def medal_score(content: Content, event: CareerEvent, medal: Medal) -> float:
    """Return the score of a medal's run, rounded down so that the run itself reaches it."""
    return floor(10 * score_of(_medal_session(content, event, medal, False).simulation, "").final) / 10
