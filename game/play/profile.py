"""A player: their settings, records, contest and replays."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from secrets import randbits
from typing import Any

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.routines import RoutinePlan
from game.choices import Choices, Setup, complete_saved, round_of
from game.contest.progress import Contest, ContestFile
from game.errors import Unusable
from game.replay.model import Replay
from game.replay.shelf import shelve
from game.routines.editing import Draft
from game.routines.files import find_routine
from game.routines.fitting import missing_from, stage_of, suits
from game.scoring.scores import Score, mean, net
from game.storage.files import home
from game.storage.records import Best, Records, with_result, with_tally
from game.storage.saves import SaveFile
from game.storage.settings import SETTINGS_FILE, Settings


class Profile:
    def __init__(self, notify: Callable[[str], None]) -> None:
        """What goes wrong with a file is told to `notify`, and play goes on."""
        self.notify = notify
        self._settings = SaveFile(home() / SETTINGS_FILE, Settings, notify)
        self._records = SaveFile(home() / "records.json", Records, notify)
        self._contest = SaveFile(home() / "contest.json", ContestFile, notify)
        self.asked_for: dict[str, Any] = {}  # Choices from the command line, which outrank the settings
        self.asked_routine: RoutinePlan | None = None  # the same

    # ---- Settings ----

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def set(self, **changes: Any) -> None:
        self.asked_for = {name: value for name, value in self.asked_for.items() if name not in changes}
        self.asked_routine = None if changes.keys() & {"routine", "music", "division"} else self.asked_routine
        self._settings.change(lambda settings: replace(settings, **changes))

    def setup(self, content: Content, round_: str | None = None) -> Setup:
        """A saved choice whose pack has gone falls back to the default."""
        settings = self.settings
        saved = Choices(
            round=round_,
            rules=settings.rules,
            division=settings.division,
            yoyo=None if "division" in self.asked_for else settings.yoyo,
            music=settings.music,
            own_music=None if "music" in self.asked_for else settings.own_music.get(settings.music or ""),
            seed=randbits(31),
            string_length=settings.string_length,
            left_handed=settings.left_handed,
        )
        choices = replace(saved, **self.asked_for)
        rules = choices.rules
        if rules is None or rules not in content.rules or round_ not in (None, *content.rules[rules].rounds):
            rules = content.feel.defaults.rules
        divisions: list[str] = list(content.rules[rules].divisions)
        division = choices.division if choices.division in divisions else divisions[0]
        return complete_saved(content, replace(choices, rules=rules, division=division))

    def routine(self, content: Content, setup: Setup) -> RoutinePlan | None:
        """The one that the player has chosen, if it is for this division and song."""
        round_, chosen = round_of(content, setup), self.settings.routine
        if round_ is None or round_.ladder is not None:
            return None
        try:
            plan = self.asked_routine or (find_routine(content, chosen) if chosen else None)
        except Unusable as error:
            self.notify(f"Improvising: {error}")
            return None
        if plan is None or not (plan is self.asked_routine or suits(plan, setup)):
            return None
        if missing := missing_from(content, plan):
            self.notify(f"{missing}.")
        return plan

    def draft(self, content: Content, plan: RoutinePlan, file: Path | None = None) -> Draft:
        """To be edited, with this player's hand and string."""
        own = {"left_handed": self.settings.left_handed, "string_length": self.settings.string_length}
        return Draft(content, stage_of(content, plan, **own), plan, file)

    # ---- Records ----

    @property
    def records(self) -> Records:
        return self._records.value

    def best(self, setup: Setup, control: str) -> Best | None:
        return self.records.best.get(_key(setup, control))

    def keep_score(self, setup: Setup, control: str, score: Score) -> None:
        result = Best(score.final, mean([net(each) for each in score.card.clicks.values()]), date.today().isoformat())
        self._records.change(lambda saved: with_result(saved, _key(setup, control), result))

    def keep_tally(self, landed: list[str], missed: list[str]) -> None:
        self._records.change(lambda saved: with_tally(saved, landed, missed))

    def keep_lesson(self, name: str) -> None:
        self._records.change(lambda saved: replace(saved, lessons=tuple(sorted({*saved.lessons, name}))))

    # ---- The contest under way, and replays ----

    @property
    def contest(self) -> Contest | None:
        return self._contest.value.contest

    def keep_contest(self, contest: Contest) -> None:
        self._contest.change(lambda file: replace(file, contest=contest))

    def shelve(self, replay: Replay, keep: bool = False) -> Path | None:
        """The replays of the present contest are spared from pruning."""
        rounds = (*self.contest.played, self.contest.own_turn) if self.contest else ()
        try:
            return shelve(replay, {name for played in rounds if played for name in played.replays.values()}, keep)
        except Unusable as error:
            self.notify(str(error))
            return None


def _key(setup: Setup, control: str) -> str:
    return f"{setup.rules}/{setup.round}/{setup.division}/{control}"
