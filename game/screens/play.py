"""The stage, live: a round, practice, or a bot to watch."""

from collections.abc import Callable
from datetime import date
from functools import partial
from math import ceil

from components.command import TICK_RATE
from components.definitions.players import Bot
from components.events import Happened, Missed
from components.music import BEATS_PER_BAR
from components.yoyo import HELD
from game.audio.effects import sound_of
from game.audio.synthesis import synthesise
from game.contest.judging import card_of, score_against_par
from game.contest.scoring import deducted, mean, net
from game.performer.bot import BotPlayer
from game.performer.guided import Guided
from game.screens.app import App
from game.screens.guided_panel import GuidedPanel
from game.screens.instruments import COLUMN, MARGIN, Standing, draw_stage
from game.screens.pause import Pause
from game.screens.screen import Screen
from game.screens.sheet import Sheet
from game.screens.widgets import Widget, draw_key
from game.session import Session
from game.staging import PRACTICE_SECONDS, Setup, build
from game.storage.records import Best, best_key, with_result, with_tally
from systems.music import beat_at
from systems.rendering.camera import Camera
from systems.rendering.canvas import Rect
from systems.rendering.cues import draw_beat_lane
from systems.rendering.lettering import width_of
from systems.rendering.palette import INK, NIGHT, PANEL, RAISED, ZEST, faded
from systems.rendering.scene import Moment, Scene

BOW_SECONDS = 1.2  # between the end of a round and its score sheet
RUMBLES = {"mounted": 0.5, "returned": 0.8, "unwound": 0.35, "bound": 0.4}


class Play(Screen):
    context = "guided"

    def __init__(self, app: App, setup: Setup, bot: Bot | None = None) -> None:
        super().__init__(app)
        self.setup, self.bot = setup, bot
        simulation = build(app.content, setup)
        performer = BotPlayer(simulation, bot, setup.seed) if bot else Guided(simulation)
        self.panel = GuidedPanel(performer.guided if isinstance(performer, BotPlayer) else performer, app.router)
        self.session = app.last_session = Session(simulation, setup, performer)
        self.stage = simulation.stage
        self.camera = Camera(close=app.settings.close_camera)
        self.song_seconds = self.stage.round.seconds if self.stage.round else PRACTICE_SECONDS
        self._bowing = 0.0
        app.speakers.load_music(partial(synthesise, app.content.music[str(setup.music)], self.song_seconds))

    def again(self) -> Screen:
        return Play(self.app, self.setup, self.bot)

    # ---- Input ----

    def on_press(self, action: str) -> None:
        if action == "pause":
            self.interrupt()
        elif action == "camera":
            self.camera.close = not self.camera.close
        elif self.bot is None:
            self.panel.on_press(action)

    def on_release(self, action: str) -> None:
        if self.bot is None:
            self.panel.on_release(action)

    def interrupt(self) -> None:
        if self.bot is None:
            self.panel.let_go()
        self.app.push(Pause(self.app, self))

    def on_point(self, x: float, y: float) -> None:
        self.panel.hovered = next(
            (i for i, widget in enumerate(self.panel.widgets()) if widget.rect.contains(x, y)), -1
        )

    def widgets(self) -> list[Widget]:
        return [*self.panel.widgets(), *self._buttons()]

    def _buttons(self) -> list[Widget]:
        prompt = partial(self.app.router.prompt, self.context)
        out = self.session.simulation.yoyos[0].state != HELD
        labels = [(action, "Catch" if action == "action" and out else label) for action, label in self.panel.buttons]
        widths = [
            max(22, 13 * width_of(prompt(action), "bold") + 10) + 14 * width_of(label, "plain") + 20
            for action, label in self.panel.buttons
        ]
        x, widgets = (self.canvas.width - sum(widths) - 5 * (len(widths) - 1)) / 2, []
        for (action, label), width in zip(labels, widths, strict=True):
            widgets.append(Widget(Rect(x, self.canvas.height - 42, width, 34), label, action=action))
            x += width + 5
        return widgets

    # ---- Time ----

    def update(self, seconds: float) -> None:
        app, session = self.app, self.session
        if self.bot is None:
            self.panel.read_held()
        counted = ceil(-session.seconds)
        self._sound(session.advance(seconds))
        if self.stage.phase == "count-in" and ceil(-session.seconds) != counted:
            app.speakers.play("count")
        heard = session.seconds + app.settings.latency_ms / 1000
        app.speakers.follow(heard if self.stage.round else heard % self._loop_seconds())
        app.speakers.spin(abs(session.simulation.yoyos[0].spin))
        self.camera.follow(session.trail[-1], seconds)
        app.view.ease(session.trail[-1], seconds)
        if self.stage.phase == "over":
            self._bowing += seconds
            if self._bowing >= BOW_SECONDS:
                self.finish()

    def _loop_seconds(self) -> float:
        music = self.session.simulation.music
        return (music.passages[-1].first_bar + music.passages[-1].bars) * BEATS_PER_BAR * 60 / music.bpm

    def _sound(self, moments: list[Moment]) -> None:
        for name in dict.fromkeys(filter(None, (sound_of(moment.event) for moment in moments))):
            self.app.speakers.play(name)
        for moment in moments if self.app.settings.rumble and self.bot is None else ():
            if isinstance(moment.event, Happened) and moment.event.kind in RUMBLES:
                self.app.pads.rumble(RUMBLES[moment.event.kind], 0.07)
            elif isinstance(moment.event, Missed):
                self.app.pads.rumble(1.0, 0.25)

    def finish(self) -> None:
        app, setup = self.app, self.setup
        score = score_against_par(self.session.simulation, self.bot.name if self.bot else "You")
        key = best_key(str(setup.rules), str(setup.round), setup.division, app.settings.control)
        best = app.records.value.best.get(key)
        if self.bot is None:
            result = Best(
                score.final, mean([net(clicks) for clicks in score.card.clicks.values()]), date.today().isoformat()
            )
            app.records.change(lambda records: with_result(records, key, result))
        verdict = (
            ""
            if self.bot
            else "New best!"
            if best is None or score.final > best.final
            else f"Your best is {best.final:.1f}"
        )
        buttons: list[tuple[str, Callable[[], None]]] = [("Again", lambda: app.swap(self.again())), ("Done", app.pop)]
        app.swap(Sheet(app, self.stage, self.session.simulation.routine, score, verdict, buttons))
        app.speakers.play("applause")

    def leave(self) -> None:
        routine = self.session.simulation.routine
        if self.bot is None:
            landed, missed = (
                [credit.landing.element for credit in routine.credits],
                [miss.element for miss in routine.misses],
            )
            self.app.records.change(lambda records: with_tally(records, landed, missed))

    # ---- Drawing ----

    def standing(self) -> Standing:
        stage, simulation = self.stage, self.session.simulation
        seconds = stage.round.seconds if stage.round else 0.0
        return Standing(
            title=stage.round.name if stage.round else "Practice",
            seconds_left=min(seconds, seconds - self.session.seconds) if stage.round else None,
            seconds=seconds,
            clickers=[(each.plus, each.minus) for each in self.session.clickers],
            deducted=deducted(card_of(simulation, ""), stage.rules) if simulation.routine.deductions else 0.0,
            climb_spin=simulation.yoyos[0].climb_spin,
            rubbing_lean=stage.content.physics.kernel.lean_clearance,
        )

    def draw(self) -> None:
        canvas, scene = self.canvas, self.session.scene()
        draw_stage(canvas, self.app.view, self.camera, scene, self.app.look, self.standing())
        self.panel.draw(canvas, self.camera, scene)
        self._draw_lane(scene)
        for widget in self._buttons():
            held = self.app.router.is_held(widget.action)
            canvas.box(widget.rect, RAISED if held else PANEL)
            width = draw_key(
                canvas,
                self.app.router.prompt(self.context, widget.action),
                widget.rect.x + 6,
                widget.rect.centre_y,
                held,
            )
            canvas.text(widget.label, widget.rect.x + width + 12, widget.rect.centre_y, 14)
        if self.bot is None and (advice := self.panel.advice()):
            canvas.box(Rect(MARGIN, canvas.height - 140, COLUMN, 76), PANEL, 12)
            canvas.paragraph(advice, MARGIN + 14, canvas.height - 122, COLUMN - 28, 15, INK, most=3)
        banner = {"count-in": str(ceil(-self.stage.tick / TICK_RATE)), "overtime": "Time!", "over": "Time!"}.get(
            self.stage.phase
        )
        if banner:
            canvas.text(banner, canvas.width / 2 + 3, 128 + 3, 96, faded(NIGHT, 0.7), "display", "centre")
            canvas.text(banner, canvas.width / 2, 128, 96, ZEST, "display", "centre")

    def _draw_lane(self, scene: Scene) -> None:
        music, landing = self.session.simulation.music, self.panel.next_landing()
        window = self.stage.rules.evaluation.beat_window * music.bpm / 60
        cues = [passage.first_bar * BEATS_PER_BAR for passage in music.passages]
        rect = Rect(self.canvas.width / 2 - 210, MARGIN, 420, 32)
        draw_beat_lane(
            self.canvas, rect, scene.beat, None if landing is None else beat_at(music, round(landing)), window, cues
        )
