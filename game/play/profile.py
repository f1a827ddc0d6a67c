"""A Profile holds one player's name, settings, records, contests and replays."""

from collections.abc import Callable, Collection
from datetime import date
from pathlib import Path
from secrets import randbits
from typing import Any

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.players import Level
from components.definitions.routines import RoutinePlan
from game.choices import Choices, Setup, complete_saved, round_of
from game.contest.progress import Contest
from game.contest.saved import SavedContests
from game.errors import UserError
from game.packs.survivors import with_survivors
from game.performer.kit import Kit
from game.play.household import Household
from game.replay.model import SIMULATION_VERSION, Replay
from game.replay.store import new_name
from game.routines.combos.own import OwnCombos
from game.routines.editing import Draft
from game.routines.files import find_routine
from game.routines.fitting import missing_from, setup_of, suits
from game.scoring.scores import Score, mean_net
from game.storage.journal import JOURNAL_FILE, Journal, Placing
from game.storage.people import FIRST, folder_of
from game.storage.records import Best, Records, SongBest, with_result, with_song, with_tally
from game.storage.saves import SaveFile
from game.storage.settings import SETTINGS_FILE, SHARED, Settings, with_changes

MODDED = " (modded)"  # after the style of control, in the key of a best


class Profile:
    def __init__(self, notify: Callable[[str], None], key: str | None = None, beside: "Profile | None" = None) -> None:
        """Open whoever played last, unless a key is given. `beside` is another player in the same running game."""
        self.notify = notify
        self.household: Household = beside.household if beside else Household(notify)
        self.key, self.saver = key or self.household.current, self.household.saver
        self._opened: dict[str, Profile] = beside._opened if beside else {}
        self._opened[self.key] = self
        self.folder, shared = folder_of(self.key), self.household.settings
        self._settings = shared if self.key == FIRST else SaveFile(self.folder / SETTINGS_FILE, Settings, self.saver)
        self._records = SaveFile(self.folder / "records.json", Records, self.saver)
        self.journal = Journal(self.folder / JOURNAL_FILE, self.saver)
        self.contests = SavedContests(self.folder, self.saver)
        self.combos = OwnCombos(self.folder, self.saver)
        self.asked_for: dict[str, Any] = {}  # Choices from the command line, which outrank the settings
        self.asked_routine: RoutinePlan | None = None  # a routine from the command line
        self.asked_level: Level | None = None  # likewise
        self.asked_kit: Kit | None = None  # likewise, for the division that its combos are of

    # ---- Players ----

    @property
    def everyone(self) -> dict[str, str]:
        return self.household.everyone

    @property
    def name(self) -> str:
        return self.everyone.get(self.key, f"Player {self.key}")

    def other(self, key: str) -> "Profile":
        return self._opened.get(key) or Profile(self.notify, key, self)

    # ---- Settings ----

    @property
    def settings(self) -> Settings:
        own, shared = self._settings.value, self.household.settings.value
        own = own if own is shared else replace(own, **{name: getattr(shared, name) for name in SHARED})
        return own if self.asked_level is None else replace(own, level=self.asked_level)

    def set(self, **changes: Any) -> None:
        self.asked_for = {name: value for name, value in self.asked_for.items() if name not in changes}
        self.asked_routine = None if changes.keys() & {"routine", "music", "division"} else self.asked_routine
        self.asked_level = None if "level" in changes else self.asked_level
        before, shared = self.settings, {name: changes.pop(name) for name in SHARED if name in changes}
        self.household.settings.change(lambda latest: with_changes(latest, before, shared))
        self._settings.change(lambda latest: with_changes(latest, before, changes))

    def with_own_gear(self, content: Content, setup: Setup) -> Setup:
        """Return a Setup that somebody else made, changed to use this player's yo-yo, string and hand."""
        own = self.settings
        yoyo = own.yoyo if own.division == setup.division else None
        gear = setup.choices(yoyo=yoyo, string_length=own.string_length, left_handed=own.left_handed)
        return complete_saved(content, gear)

    def setup(self, content: Content, round_: str | None = None, mode: str | None = None) -> Setup:
        """Return the Setup for this player's settings. A choice whose pack has gone falls back to the default."""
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

    def practice_setup(self, content: Content, division: str) -> Setup:
        """Return the Setup in which a combo is tried: no clock, the usual rules, and this player's song and gear."""
        own = self.setup(content)
        yoyo = own.yoyo if own.division == division else None
        return complete_saved(content, own.choices(rules=None, division=division, yoyo=yoyo, seed=0))

    def kit(self, content: Content, division: str) -> Kit:
        """Return the kit from the command line if it is of this division, and otherwise the player's own."""
        kit = self.asked_kit
        if kit and all(each.division == division for each in kit if each):
            return kit
        return self.combos.kit(content, division)

    def routine(self, content: Content, setup: Setup) -> RoutinePlan | None:
        """Return the routine that the player has chosen, if it is for this division and song."""
        round_, chosen = round_of(content, setup), self.settings.routine
        if round_ is None or round_.ladder is not None or setup.call:
            return None
        try:
            plan = self.asked_routine or (find_routine(content, chosen) if chosen else None)
        except UserError as error:
            self.notify(f"Improvising: {error}")
            return None
        if plan is None or plan.division != setup.division:
            return None
        if not (plan is self.asked_routine or suits(plan, setup, self.settings.own_music)):
            return None
        if missing := missing_from(content, plan, self.settings.own_music):
            self.notify(f"{missing}.")
        return plan

    def draft(self, content: Content, plan: RoutinePlan, file: Path | None = None) -> Draft:
        """Open a routine for editing, with this player's hand and string."""
        own = {"left_handed": self.settings.left_handed, "string_length": self.settings.string_length}
        setup, plan = setup_of(content, plan, **own), with_survivors(plan, content.survivors)
        return Draft(content, setup, plan, self.saver, file, self.settings.level, self.settings.leniency)

    # ---- Records ----

    @property
    def records(self) -> Records:
        return self._records.value

    def best(self, setup: Setup, control: str, is_modded: bool = False) -> Best | None:
        return self.records.best.get(_key(setup, control, is_modded))

    def keep_score(self, setup: Setup, control: str, score: Score, is_modded: bool) -> None:
        result = Best(score.final, mean_net(score.card), date.today().isoformat(), SIMULATION_VERSION)
        self._records.change(lambda saved: with_result(saved, _key(setup, control, is_modded), result))

    def song_best(self, song: str, control: str, is_modded: bool = False) -> SongBest | None:
        return self.records.songs.get(_song_key(song, control, is_modded))

    def keep_song(self, song: str, control: str, is_modded: bool, final: float, accuracy: float) -> None:
        key = _song_key(song, control, is_modded)
        self._records.change(lambda saved: with_song(saved, key, SongBest(final, accuracy)))

    def keep_tally(self, landed: list[str], missed: list[str]) -> None:
        self._records.change(lambda saved: with_tally(saved, landed, missed))

    def keep_lesson(self, name: str) -> None:
        self._records.change(lambda saved: replace(saved, lessons=tuple(sorted({*saved.lessons, name}))))

    # ---- Contests and replays ----

    def keep_contest(self, contest: Contest) -> None:
        self.note_placings()  # A new contest may take over the file of a finished one.
        self.contests.keep(contest)
        self.note_placings()

    def note_placings(self) -> None:
        """Put every finished contest into the journals of the people who played it, once, under its own date."""
        for contest, ended in self.contests.finished():
            places, when = contest.placings(), ended.isoformat(timespec="seconds")
            for player in contest.people.keys() & places.keys():
                journal = self.other(contest.people[player]).journal
                if all(each.contest != contest.id for each in journal.placings):
                    placing = Placing(
                        date=when, event=contest.event, contest=contest.id, title=contest.title,
                        place=places[player], of=len(places),
                        ahead_of=tuple(name for name, place in places.items() if place > places[player]),
                    )  # fmt: skip
                    journal.add(placing)

    def save_replay(self, replay: Replay, spare: Collection[str] = (), keep: bool = False, name: str = "") -> Path:
        """Save a replay. Those of the saved contests are spared from pruning, whoever's they are."""
        contests = (each for key in self.everyone for each in self.other(key).contests.all())
        rounds = [played for each in contests for played in (*each.played, each.own_turn)]
        in_contests = {file for played in rounds if played for file in played.files}
        return self.household.replays.add(replay, name or new_name(), {*in_contests, *spare}, keep)


def _song_key(song: str, control: str, is_modded: bool) -> str:
    return f"{SIMULATION_VERSION}/{song}/{control}{MODDED * is_modded}"


def _key(setup: Setup, control: str, is_modded: bool) -> str:
    return f"{setup.rules}/{setup.round}/{setup.division}/{control}{MODDED * is_modded}"
