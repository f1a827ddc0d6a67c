"""This ceremony announces the performer, the round, the goals and any opponent."""

from components.command import TICK_RATE
from game.play.performance import Performance
from game.screens.ceremony.ceremony import Ceremony
from game.screens.shell.app import App
from game.screens.shell.stage_picture import StagePicture
from game.screens.widgets.wording import song_name
from systems.music import beat_at
from systems.rendering.camera import Camera
from systems.rendering.flat.awards import draw_star
from systems.rendering.flat.canvas import wrap
from systems.rendering.flat.palette import DIM, GOLD, INK, PINK, ZEST, faded
from systems.rendering.hud.gauges import clock

SWEEP, SWEEP_SECONDS = 0.7, 6.0  # The camera swings round to the front by this many radians, in this time.


class Introduction(Ceremony):
    fold = 600

    def __init__(self, app: App, performance: Performance, title: str, opponent: str | None) -> None:
        super().__init__(app)
        self.performance, self.contest_title, self.opponent = performance, title, opponent
        look = app.look_for(performance.setup.round, stage=performance.occasion.stage)
        camera = Camera("orbit", elevation=0.02, edges=[0.5, 1.0, 0.5, 0.7, 0.0, 0.0])
        self.picture = StagePicture(app.canvas, app.view, look, camera)
        self.cues = [(0.0, "applause")]

    def draw(self) -> None:
        scene, is_still = self.performance.session.scene(), self.app.settings.reduced_motion
        self.picture.view.turn = 0.0
        self.picture.camera.bearing = 0.15 + SWEEP * max(0.0, 1 - self.age / SWEEP_SECONDS) ** 2 * (not is_still)
        tick = TICK_RATE * self.age
        scene = scene._replace(tick=tick, beat=beat_at(scene.music, tick), energy=0.5)
        self.picture.draw_within(self.at(640, 20, 600, 680), scene)
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, performance, (x, y, *_) = self.canvas, self.performance, self.at(60, 0, 0, 0)
        state, setup = performance.session.round_state, performance.setup
        assert state.round is not None
        about, goals = state.round.description or state.rules.description * state.rules.mode, performance.occasion.goals
        height = 314 + 40 * bool(self.opponent) + 24.3 * min(3, len(wrap(about, 530 / 18))) + 58 * len(goals)
        canvas.panel(self.at(30, 40, 590, height + 10), corner=20, shadow=8)
        canvas.text(self.contest_title.upper(), x, y + 80, 18, GOLD, "bold", room=430)
        canvas.text("Next on stage", x, y + 140, 22, DIM)
        slide, ink = 40 * (1 - self.arrived(0.15)), faded(ZEST, self.arrived(0.15))
        canvas.text(performance.occasion.player, x + slide, y + 196, 72, ink, "display", room=530)
        if self.opponent:
            canvas.text(f"against {self.opponent}", x, y + 254, 28, INK, "display", room=530)
            self.portrait(self.opponent, (x + 520, y + 100), 76, PINK)
            canvas.text("VS", x + 440, y + 120, 44, GOLD, "display", "centre")
        y += 310 if self.opponent else 270
        heading = f"{setup.division} {state.round.name}   {clock(state.round.seconds)}"
        canvas.text(heading, x, y, 28, INK, "display", room=530)
        song, yoyo = song_name(performance.content, setup), performance.content.yoyos[setup.yoyo].name
        canvas.text(f"Song: {song}  ·  Yo-yo: {yoyo}", x, y + 34, 18, DIM, room=530)
        y = canvas.paragraph(about, x, y + 74, 530, 18, INK, most=3) + 16
        for number, goal in enumerate(goals.values()):
            draw_star(canvas, (x + 12, y + 58 * number + 10), 12, is_won=False)
            canvas.text(goal.name, x + 38, y + 58 * number, 20, INK, "bold", room=490)
            canvas.text(goal.description, x + 38, y + 58 * number + 23, 15, DIM, room=490)
