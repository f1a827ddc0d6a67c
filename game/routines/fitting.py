"""This module checks a routine against the loaded content, and finds the Setup to perform it with."""

from pathlib import Path
from typing import Any

from components.definitions.content import Content
from components.definitions.routines import RoutinePlan
from components.definitions.rules import Rules
from game.audio.song_library import Songs, known_or_detected, locate, remembered, saved_songs
from game.choices import Choices, Setup, complete
from game.errors import UserError, suggestion
from game.storage.paths import path_of


class MissingMusic(UserError):
    """A routine's music is not available, and its beats would be wrong for any other."""


def _names_a_file(plan: RoutinePlan, content: Content) -> bool:
    return plan.music is not None and plan.music not in content.music and bool(plan.song or Path(plan.music).suffix)


def _round_in(rules: Rules, typed: str) -> str | None:
    """Return the id of the round that has this id or this name, in any case."""
    spellings = {each.name.casefold(): key for key, each in rules.rounds.items()}
    spellings |= {key.casefold(): key for key in rules.rounds}
    return typed if typed in rules.rounds else spellings.get(typed.strip().casefold())


def is_music_missing(content: Content, plan: RoutinePlan, songs: Songs) -> bool:
    if _names_a_file(plan, content):
        return locate(songs, str(plan.music), plan.song) is None
    return plan.music not in (None, *content.music)


def missing_from(content: Content, plan: RoutinePlan, songs: Songs | None = None) -> str:
    """Say which of the things that a routine names are missing. The result is empty if none is."""
    named = [("rules", plan.rules, list(content.rules)), ("yo-yo", plan.yoyo, list(content.yoyos))]
    rules = content.rules.get(plan.rules or content.feel.defaults.rules)
    gone = [f"the {kind} {name}" for kind, name, there in named if name is not None and name not in there]
    if rules is not None and plan.round is not None and _round_in(rules, plan.round) is None:
        gone.append(f"the round {plan.round}")
    if is_music_missing(content, plan, saved_songs() if songs is None else songs):
        gone.append(f"the music {plan.music}")
    if elements := list(dict.fromkeys(step.element for step in plan.steps if step.element not in content.elements)):
        more = f" and {len(elements) - 8} more" * (len(elements) > 8)
        gone.insert(0, f"the element{'s' * (len(elements) > 1)} {', '.join(elements[:8])}{more}")
    return f"{plan.name} is missing {'; '.join(gone)}" if gone else ""


def music_of(content: Content, plan: RoutinePlan) -> dict[str, Any]:
    """Return the fields of Choices for a routine's music. A lost song is silent, if its beat is remembered."""
    if plan.music is None or plan.music in content.music:
        return {"music": plan.music} if plan.music else {}
    songs = saved_songs()
    if _names_a_file(plan, content) and (path := locate(songs, plan.music, plan.song)):
        return {"own_music": known_or_detected(path)}
    if own := remembered(songs, plan.music, plan.song):
        return {"own_music": own}
    advice = "" if _names_a_file(plan, content) else f"; {suggestion(plan.music, content.music)}"
    raise MissingMusic(f"{plan.name} is missing the music {plan.music}{advice}")


def choices_of(content: Content, plan: RoutinePlan) -> dict[str, Any]:
    """Return the fields of Choices for a routine's division, rules, yo-yo and round, except any that have gone."""
    choices: dict[str, Any] = {"division": plan.division}
    for key, there in (("rules", content.rules), ("yoyo", content.yoyos)):
        if getattr(plan, key) in there:
            choices[key] = getattr(plan, key)
    if round_ := _round_in(content.rules[choices.get("rules", content.feel.defaults.rules)], plan.round or ""):
        choices["round"] = round_
    return choices


def setup_of(content: Content, plan: RoutinePlan, **others: Any) -> Setup:
    """Return the Setup for editing and rehearsing. A routine that names no round gets the longest freestyle."""
    choices = choices_of(content, plan) | ({} if others.get("own_music") else music_of(content, plan))
    rounds = content.rules[choices.get("rules", content.feel.defaults.rules)].rounds
    freestyles = [name for name, each in rounds.items() if each.ladder is None]
    if not freestyles:
        raise UserError("these rules have no freestyle round for a routine")
    if choices.get("round") not in freestyles:
        choices["round"] = max(freestyles, key=lambda name: rounds[name].seconds)
    return complete(content, Choices(**choices | others))


def suits(plan: RoutinePlan, setup: Setup, songs: Songs) -> bool:
    """Return whether the routine is of this division, and was not composed to some other song."""
    own, is_its_music = setup.own_music, plan.music == setup.music
    if own is not None and plan.music is not None:
        digest = plan.song or getattr(remembered(songs, plan.music, ""), "digest", "")
        is_its_music = digest == own.digest if digest else path_of(plan.music).name == path_of(own.file).name
    return plan.division == setup.division and (plan.music is None or is_its_music)
