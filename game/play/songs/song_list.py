"""A SongList holds the songs that can be played, and composes the charts that they lack in another process."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.players import Level
from components.definitions.routines import RoutinePlan
from game.audio.song_library import locate
from game.background.workers import Job, Workers
from game.errors import UserError
from game.performer.timing.cues import LEVELS
from game.play.profile import Profile
from game.play.songs.chart_run import ChartRun
from game.play.songs.charts import Song, chart_file, compose_chart, find_chart, keep_chart, songs_of
from game.storage.paths import name_of

Cell = tuple[Song, Level]


class SongList:
    def __init__(self, profile: Profile, content: Content) -> None:
        self.profile, self.content, self._workers = profile, content, Workers()
        self.charts: dict[Cell, RoutinePlan] = {}
        self.faults: dict[Cell, str] = {}  # why a chart could not be composed
        self._job: tuple[Cell, Job[RoutinePlan]] | None = None
        self.look_again()

    def look_again(self) -> None:
        """Take in the songs that have been brought, or whose beat has been corrected."""
        self.songs = songs_of(self.content, self.profile.settings.own_music)
        for cell in self._missing():
            if (plan := find_chart(self.content, *cell)) is not None:
                self.charts[cell] = plan

    def _missing(self) -> list[Cell]:
        cells = ((song, level) for level in LEVELS for song in self.songs)
        return [cell for cell in cells if cell not in self.charts and cell not in self.faults]

    def progress(self, cell: Cell) -> float | None:
        """Return how much of a chart has been composed, or None unless it is being composed now."""
        return self._job[1].progress[0] if self._job and self._job[0] == cell else None

    def update(self, first: Iterable[Cell | None] = ()) -> None:
        """Keep a chart that is finished and start the next, taking `first` before the others. This never waits."""
        if self._job is not None and self._job[1].done():
            (cell, job), self._job = self._job, None
            try:
                self.charts[cell] = plan = job.result()
                self.profile.saver.save(chart_file(*cell), partial(keep_chart, *cell, plan))
            except UserError as error:
                self.faults[cell] = str(error)
        if self._job is None and (missing := self._missing()):
            cell = next((each for each in first if each is not None and each in missing), missing[0])
            self._job = (cell, self._workers.submit(compose_chart, self.content, *cell))

    def start(self, cell: Cell) -> ChartRun:
        """Return a run of a chart that is ready. Raise UserError if the song's file cannot be found."""
        song, level = cell
        if (own := song.own) is not None:
            if (path := locate(self.profile.settings.own_music, own.file, own.digest)) is None:
                raise UserError(f"{own.file} cannot be found. Bring the song again; its charts and bests are kept.")
            song = song._replace(own=replace(own, file=name_of(path)))
        return ChartRun(self.profile, self.content, song, level, self.charts[cell])

    def stop(self) -> None:
        self._workers.stop()
