"""A player: their name, settings, records, contests and replays."""

from collections.abc import Callable, Collection
from datetime import date
from functools import cached_property
from pathlib import Path
from secrets import randbits
from typing import Any

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.routines import RoutinePlan
from game.career.daily import PREFIX as DAILY
from game.choices import Choices, Setup, complete_saved, round_of
from game.contest.progress import Contest, ContestFile
from game.errors import Unusable
from game.replay.model import SIMULATION_VERSION, Replay
from game.replay.shelf import shelve
from game.routines.editing import Draft
from game.routines.files import find_routine
from game.routines.fitting import missing_from, setup_of, suits
from game.scoring.scores import Score, mean_net
from game.storage.files import home
from game.storage.journal import JOURNAL_FILE, Journal
from game.storage.people import FIRST, PEOPLE_FILE, People, checked_name, everyone, folder_of, next_key, with_name
from game.storage.records import Best, Records, with_result, with_tally
from game.storage.saves import SaveFile
from game.storage.settings import SETTINGS_FILE, SHARED, Settings


class Profile:
    def __init__(self, notify: Callable[[str], None], key: str | None = None) -> None:
        """Whoever played last, unless a key is given. What goes wrong with a file is told to `notify`."""
        self.notify = notify
        self._people = SaveFile(home() / PEOPLE_FILE, People, notify)
        self.everyone = everyone(self._people.value)
        self.key = key or (self._people.value.current if self._people.value.current in self.everyone else FIRST)
        self._folder = folder = folder_of(self.key)
        self._shared = SaveFile(home() / SETTINGS_FILE, Settings, notify)
        self._settings = self._shared if self.key == FIRST else SaveFile(folder / SETTINGS_FILE, Settings, notify)
        self._records = SaveFile(folder / "records.json", Records, notify)
        self.settings = self._all_settings()
        self.asked_for: dict[str, Any] = {}  # Choices from the command line, which outrank the settings
        self.asked_routine: RoutinePlan | None = None  # the same

    # ---- Who ----

    @property
    def name(self) -> str:
        return self.everyone.get(self.key, f"Player {self.key}")

    def other(self, key: str) -> "Profile":
        return self if key == self.key else Profile(self.notify, key)

    def give_name(self, typed: str, key: str | None = None) -> str:
        """To a new player, unless a key is given. Returns their key; raises Unusable if the name will not do."""
        self._people.fresh()
        key = key or next_key(self._people.value)
        name = checked_name(self._people.value, key, typed)
        self._people.change(lambda people: with_name(people, key, name))
        self.everyone = everyone(self._people.value)
        return key

    def make_current(self) -> None:
        self._people.change(lambda people: replace(people, current=self.key))

    # ---- Settings ----

    def _all_settings(self) -> Settings:
        return replace(self._settings.value, **{name: getattr(self._shared.value, name) for name in SHARED})

    def set(self, **changes: Any) -> None:
        self.asked_for = {name: value for name, value in self.asked_for.items() if name not in changes}
        self.asked_routine = None if changes.keys() & {"routine", "music", "division"} else self.asked_routine
        shared = {name: changes.pop(name) for name in SHARED if name in changes}
        self._shared.change(lambda settings: replace(settings, **shared))
        self._settings.change(lambda settings: replace(settings, **changes))
        self.settings = self._all_settings()

    def with_own_gear(self, content: Content, setup: Setup) -> Setup:
        """For a round that somebody else has set up."""
        own = self.settings
        yoyo = own.yoyo if own.division == setup.division else None
        gear = setup.choices(yoyo=yoyo, string_length=own.string_length, left_handed=own.left_handed)
        return complete_saved(content, gear)

    def setup(self, content: Content, round_: str | None = None, mode: str | None = None) -> Setup:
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
        rules = mode or choices.rules
        if rules is None or rules not in content.rules or round_ not in (None, *content.rules[rules].rounds):
            rules = content.feel.defaults.rules
        divisions: list[str] = list(content.rules[rules].divisions)
        division = choices.division if choices.division in divisions else divisions[0]
        yoyo = choices.yoyo if division == choices.division else None
        return complete_saved(content, replace(choices, rules=rules, division=division, yoyo=yoyo))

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
        return Draft(content, setup_of(content, plan, **own), plan, file)

    # ---- Records ----

    @property
    def records(self) -> Records:
        return self._records.value

    @cached_property
    def journal(self) -> Journal:
        return Journal(folder_of(self.key) / JOURNAL_FILE, self.notify)

    def best(self, setup: Setup, control: str) -> Best | None:
        return self.records.best.get(_key(setup, control))

    def keep_score(self, setup: Setup, control: str, score: Score) -> None:
        result = Best(score.final, mean_net(score.card), date.today().isoformat(), SIMULATION_VERSION)
        self._records.change(lambda saved: with_result(saved, _key(setup, control), result))

    def keep_tally(self, landed: list[str], missed: list[str]) -> None:
        self._records.change(lambda saved: with_tally(saved, landed, missed))

    def keep_lesson(self, name: str) -> None:
        self._records.change(lambda saved: replace(saved, lessons=tuple(sorted({*saved.lessons, name}))))

    # ---- The contest under way, and replays ----

    @cached_property
    def _contests(self) -> dict[str, SaveFile[ContestFile]]:
        """A file for each kind, so that none puts an end to another."""
        kinds = ("contest", "event", "daily")
        return {kind: SaveFile(self._folder / f"{kind}.json", ContestFile, self.notify) for kind in kinds}

    def _file_for(self, event: str) -> SaveFile[ContestFile]:
        return self._contests["daily" if event.startswith(DAILY) else "event" if event else "contest"]

    @property
    def contest(self) -> Contest | None:
        return self._file_for("").value.contest

    def saved_contest(self, event: str = "") -> Contest | None:
        """Whichever has the place that one of this event would take, as it is on the disk now."""
        return self._file_for(event).fresh().contest

    def keep_contest(self, contest: Contest | None) -> None:
        """Unless another copy of the game has got further with it."""

        def kept(file: ContestFile) -> ContestFile:
            return file if contest and contest.is_behind(file.contest) else replace(file, contest=contest)

        self._file_for(contest.event if contest else "").change(kept)

    def shelve(self, replay: Replay, spare: Collection[str] = (), keep: bool = False) -> Path | None:
        """The replays of the contests under way are spared from pruning, whoever's they are."""
        contests = (file.value.contest for key in self.everyone for file in self.other(key)._contests.values())
        rounds = [played for each in contests if each for played in (*each.played, each.own_turn)]
        in_contests = {name for played in rounds if played for name in played.replays.values()}
        try:
            return shelve(replay, {*in_contests, *spare}, keep)
        except Unusable as error:
            self.notify(str(error))
            return None


def _key(setup: Setup, control: str) -> str:
    return f"{setup.rules}/{setup.round}/{setup.division}/{control}"
