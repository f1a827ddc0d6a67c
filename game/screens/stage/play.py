"""Play is the screen of the live stage. Rounds, practice and lessons each extend it."""

from functools import partial
from math import ceil

from components.command import TICK_RATE
from components.definitions.looks import CameraName
from components.events import EventKind, Missed, PhysicsEvent
from components.judge import Clickers
from components.yoyo import HELD
from game.audio.stage_sounds import StageSounds
from game.performer.guided import Guided
from game.performer.timing.cues import CueKind
from game.play.looks import first_camera
from game.play.performance import Performance
from game.scoring.judging import card_of
from game.scoring.scores import deducted
from game.screens.shell.app import App
from game.screens.shell.stage_picture import StagePicture
from game.screens.stage.count_in import CountIn
from game.screens.stage.guided_panel import GuidedPanel
from game.screens.stage.hints import Hints
from game.screens.stage.layout import UPRIGHT_SIZE, fit_camera
from game.screens.stage.manual_panel import ManualPanel
from game.screens.stage.panel import ControlPanel
from game.screens.stage.pause import Pause
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry, Widget
from game.session import LONGEST_FRAME
from systems.music import beat_at
from systems.rendering.camera import Camera
from systems.rendering.frame import Cues, Frame, Standing
from systems.rendering.hud.board import top_of_board
from systems.rendering.scene import Look, Moment, Scene
from systems.rendering.schedule import FRAME, render

LIVE_CAMERAS: tuple[CameraName, ...] = ("play", "close", "wide", "first-person")
LAST_OF_THE_COUNT = 0.2  # In these last seconds of a count-in, letting go can end a held note.
UNDER_THE_HINTS = 350  # The hints fit on the left only if the scoreboard's top is below this y.
RUMBLES = {EventKind.MOUNTED: 0.5, EventKind.RETURNED: 0.8, EventKind.UNWOUND: 0.35, EventKind.BOUND: 0.4}


class Play(Screen):
    theme = ""
    head = 0.0  # The camera keeps the play out of this many units at the top of the screen.

    def __init__(self, app: App, performance: Performance) -> None:
        super().__init__(app)
        self.performance = performance
        self.session = app.last_session = performance.session
        self.camera, self.hints = Camera(first_camera(app.settings)), Hints(app.settings.uses)
        self.picture = StagePicture(app.canvas, app.view, self._look(), self.camera)
        self.sounds = StageSounds(app.speakers, performance.content, performance.setup, app.notify, performance.pace)
        self._count_in: CountIn | None = None
        self.take_hands()
        if isinstance(self.panel, ManualPanel) and self.panel.style_keys.needs_room and app.settings.camera is None:
            self.camera.name = "wide"

    def _look(self) -> Look:
        return self.app.look_for(self.performance.setup.round, stage=self.performance.occasion.stage)

    def take_hands(self) -> None:
        """Build the panel for the performance's hands. Call this whenever they are replaced."""
        router, hands = self.app.router, self.performance.hands
        self.hands, self.round_state = hands, hands.pilot.round_state
        self.clickers = hands.pilot.simulation.all(Clickers)
        panel = GuidedPanel(hands, router) if isinstance(hands, Guided) else ManualPanel(hands, router)
        self.panel: ControlPanel = panel
        self.panel.settings = self.app.settings
        self.panel.keep_fingers()
        self.context, self.camera.is_steady = self.panel.context, True
        self.camera.is_head_on = not isinstance(hands, Guided)

    # ---- For each kind of play to fill in ----

    def pause_entries(self) -> list[Entry]:
        return []

    def advice(self) -> str:
        if self._count_in and self._is_in_a_hold():
            return "You were in a hold. Hold its button, and let go on the note."
        return self.panel.advice()

    def draw_over_the_stage(self, frame: Frame) -> None:
        """Draw whatever else needs this frame's lens."""

    def scene(self) -> Scene:
        hands = self.hands.pilot.hands
        catching = hands.step.catch if hands.status == "running" and not hands.step.on_other else 0
        # A count-in winds the notes back. The body must not go back with them, since its hands are held still.
        held = self._count_in.left * self.performance.speed * self.performance.pace if self._count_in else 0.0
        beat = beat_at(self.session.simulation.music, self.shown_tick() + held * TICK_RATE)
        scene = self.session.scene()._replace(ghost=self.performance.ghost_pose(), catching=catching)
        return scene if self.round_state.phase == "over" else scene._replace(beat=beat)

    # ---- Input ----

    def on_press(self, action: str) -> None:
        if action in dict(self.panel.legend):
            self.hints.use(action)
        if action == "pause":
            self.interrupt()
        elif action == "list":
            self.app.set(shows_list=not self.app.settings.shows_list)
            self.panel.settings = self.app.settings
        elif action == "camera":
            self.camera.cycle(LIVE_CAMERAS)
        else:
            self.panel.input_tick = self.tick_in(-self.app.clock.overrun)
            self.panel.on_press(action)

    def on_release(self, action: str) -> None:
        """Pass a release on. A count-in is for taking up a hold again, so letting go in it does not end the hold."""
        if not (self._count_in and self._count_in.left > LAST_OF_THE_COUNT and self._is_in_a_hold()):
            self.panel.input_tick = self.tick_in(-self.app.clock.overrun)
            self.panel.on_release(action)

    def _is_in_a_hold(self) -> bool:
        cue = self.hands.timing.next if isinstance(self.hands, Guided) else None
        return cue is not None and cue.kind is CueKind.RELEASE

    def resume(self) -> None:
        """Count in after a pause, unless the yo-yo is at rest in the hand."""
        self._save_hint_uses()
        self.hints.uses = dict(self.app.settings.uses)  # The settings may have brought the hints back.
        pilot = self.hands.pilot
        if self.round_state.phase == "playing" and (pilot.yoyo.state != HELD or pilot.planner.is_busy):
            self._count_in = CountIn(self.session.simulation.music, self.tick_in(0.0), self.performance.pace)
        if self._is_in_a_hold():
            self.app.router.take_up_held(self)

    def interrupt(self) -> None:
        self._count_in = None
        self.panel.let_go()
        self._save_hint_uses()
        self.app.push(Pause(self.app, self, self.pause_entries))

    def on_point(self, x: float, y: float) -> None:
        self.panel.point(x, y, self.camera)
        self.hints.point(self.canvas, x, y)

    def widgets(self) -> list[Widget]:
        return [*self.panel.widgets(), *self.hint_buttons()]

    def hint_buttons(self) -> list[Widget]:
        bottom = self.canvas.height - self.panel.foot(self.canvas)
        self.hints.wanted, self.hints.is_under_heading = self.panel.wanted_hints(), self.panel.parts.heading
        buttons = self.hints.buttons(self.canvas.width, bottom, self.panel.legend)
        is_out = self.session.simulation.yoyos[0].state != HELD
        return [each._replace(label="Catch") if is_out and each.action == "action" else each for each in buttons]

    # ---- Time ----

    def minds_stalls(self) -> bool:
        """Practice has no end, so it leaves time to collect garbage whenever the yo-yo is in the hand."""
        return self.round_state.round is not None or self.hands.pilot.yoyo.state != HELD

    def tick_in(self, seconds: float) -> float:
        """Return the round's tick after this many real seconds. During a count-in it is behind the simulation's."""
        seconds -= self._count_in.left if self._count_in else 0.0
        return (self.session.seconds + seconds * self.performance.speed * self.performance.pace) * TICK_RATE

    def shown_tick(self) -> float:
        """Return the tick to draw the notes and the beat at, which is the one at which this frame will be seen."""
        return self.tick_in(self.app.settings.picture_delay_ms / 1000)

    def _run_count_in(self, seconds: float) -> float:
        """Run any count-in, and return the seconds that are left for the stage."""
        if (count_in := self._count_in) is None:
            return seconds
        rest = count_in.run(min(seconds, LONGEST_FRAME))
        if count_in.take_click(self.app.speakers.delay):
            self.app.speakers.play("count")
        self._count_in = count_in if count_in.left else None
        return rest

    def update(self, seconds: float) -> None:
        app, session = self.app, self.session
        self.panel.settings = app.settings
        self.panel.read_held()
        counted = ceil(-session.seconds)
        moments = self.performance.advance(self._run_count_in(seconds))
        if self.round_state.phase == "count-in" and ceil(-session.seconds) != counted:
            app.speakers.play("count")
        has_music = self.performance.speed == 1 and self.round_state.phase != "over"
        heard = self.tick_in(0.0) / TICK_RATE if has_music else None
        self.sounds.play(moments, heard, session.simulation.yoyos[0].spin)
        for mark in self.panel.update(seconds):
            self.sounds.grade(mark.grade, mark.error, mark.cue.tick)
        if isinstance(self.hands, Guided):
            notes = ((cue.tick, cue.side) for cue in self.hands.timing.cues)
            self.sounds.announce(notes, self.tick_in(0.0) / TICK_RATE, self.performance.speed)
        self._rumble(moments)
        speed = self.performance.speed * self.performance.pace
        if self._count_in is None:
            self.picture.follow(session.trail[-2], session.trail[-1], seconds, speed)
        self.hints.update(seconds)

    def _rumble(self, moments: list[Moment]) -> None:
        for *_, event in moments if self.app.settings.rumble else ():
            if isinstance(event, PhysicsEvent) and event.kind in RUMBLES:
                self.app.pads.rumble(RUMBLES[event.kind], 0.07)
            elif isinstance(event, Missed):
                self.app.pads.rumble(1.0, 0.25)

    def leave(self) -> None:
        self.performance.leave()
        self._save_hint_uses()

    def _save_hint_uses(self) -> None:
        if self.hints.has_unsaved_uses:
            self.hints.has_unsaved_uses = False
            self.app.set(uses=self.app.settings.uses | self.hints.uses)

    # ---- Drawing ----

    def standing(self) -> Standing:
        state, simulation = self.round_state, self.session.simulation
        seconds = state.round.seconds if state.round else 0.0
        return Standing(
            title=state.round.name if state.round else "Practice",
            seconds_left=min(seconds, seconds - self.session.seconds) if state.round else None,
            seconds=seconds,
            clickers=[(each.plus, each.minus) for each in self.clickers],
            deducted=deducted(card_of(simulation, ""), state.rules) if simulation.log.deductions else 0.0,
            climb_spin=simulation.yoyos[0].climb_spin,
            rubbing_lean=state.physics.kernel.lean_clearance,
            minds_lean=self.context != "guided" or len(self.panel.lean_buttons) > 1 or bool(self.hands.buttons.lean),
            has_clock=self.panel.parts.clock,
        )

    def cues(self, tick: float) -> Cues:
        buttons, state, weakest = self.hands.buttons, self.round_state, self.hands.pilot.feel.weakest_power
        count = str(self._count_in.number()) if self._count_in else ""
        banners = {"playing": count, "count-in": str(ceil(-state.tick / TICK_RATE))}
        return Cues(
            tick=tick,
            charge=None if buttons.charging_since is None else (buttons.charge() - weakest) / (1 - weakest or 1),
            advice=self.advice(),
            banner=banners.get(state.phase, "Finished!"),
            since_perfect=self.panel.since_perfect(),
        )

    def upright_size(self) -> tuple[float, float]:
        return UPRIGHT_SIZE

    def fit_camera(self) -> None:
        fit_camera(self.camera, self.canvas.width, self.canvas.height, self.head, self.panel.foot(self.canvas))

    def draw(self) -> None:
        canvas, scene, app = self.canvas, self.scene(), self.app
        if app.screen is not self:
            self.picture.look = self._look()  # the settings can be reached from the pause
        frame = self.picture.frame(scene)
        frame.standing, frame.cues = self.standing(), self.cues(self.shown_tick())
        self.fit_camera()
        render(frame, FRAME)
        self.panel.draw(frame)
        self.draw_over_the_stage(frame)
        has_room = canvas.width > canvas.height and top_of_board(frame) > UNDER_THE_HINTS
        self.hints.has_left_column = has_room and not self.panel.fills_left_column()
        self.hints.draw(canvas, self.hint_buttons(), partial(app.router.prompt, self.context), app.router.is_held)
