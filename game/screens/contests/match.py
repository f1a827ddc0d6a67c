"""This screen comes between the turns of a match. It gives the last turn's verdict, and starts the next turn."""

from functools import partial
from math import ceil

from components.command import TICK_RATE
from game.contest.matches import Match, MatchTurn
from game.play.commentary import task_of, verdict_on, who_leads, whose
from game.play.contest import ContestRun
from game.replay.container import read
from game.replay.playback import Playback
from game.replay.store import find
from game.scoring.scores import shown_score
from game.screens.contests.rival_turn import RivalTurn
from game.screens.contests.scoreboard import PLAYERS_HEIGHT, TRICK_HEIGHT, draw_players, draw_tricks
from game.screens.contests.turn import ContestRound
from game.screens.shell.app import App
from game.screens.stage.sheet import Sheet
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry, Widget, choice
from systems.rendering.camera import Camera
from systems.rendering.flat.canvas import wrap
from systems.rendering.flat.palette import BAD, DIM, GOLD, GOOD, INK, ZEST
from systems.rendering.frame import Frame
from systems.rendering.schedule import ROOM, render, smoothing
from systems.rendering.solids.onlookers import AT_EASE, IN_THE_AIR, ON_THE_HEAD, draw_aside, standing
from systems.rendering.solids.ribbons import draw_ribbons, shadow_aside

READING_SECONDS = 3.0  # A verdict is shown for this long before a rival's turn starts by itself.
PLACES = ((-1.2, 0.9, 0.45), (1.2, 0.9, -0.45))  # The x and z in metres, and the yaw, of each player who is shown.
UPRIGHT_SPREAD = 0.45  # In an upright window, the players stand this share of their usual distance apart.
TEXT, MOST_LINES = 18, 8
COLOURS = {"called": INK, "no-call": DIM, "repeated": DIM, "answered": GOOD, "failed": BAD}


class MatchScreen(Screen):
    fold = 700

    def __init__(self, app: App, run: ContestRun, number: int, player: str) -> None:
        """Show this player's match in the round with this number, whether it is under way or over."""
        super().__init__(app)
        self.run, self.number, self.player, self.round = run, number, player, run.contest.rounds[number]
        self.stage = run.contest.fixture.stage if run.contest.fixture else None
        self._followed: object = None
        self._rest = app.backdrop.session.scene()
        self.resume()

    def resume(self) -> None:
        self.age, self.focus, self._followed = 0.0, 0, None
        self._follow()
        self.chosen = len(self.match.judged) - 1  # The turn whose score sheet the last button opens.

    def _follow(self) -> None:
        """Work out the match as far as it has been seen. A rival's turn is played before it is shown."""
        if self._followed is not self.run.contest:
            self._followed = self.run.contest
            whole = next(each for each in self.run.contest.matches(self.number) if self.player in each.players)
            unseen = [at for at, turn in enumerate(whole.turns) if turn.replay in self.run.unwatched]
            self.match: Match = whole.before(unseen[0]) if unseen else whole
            self._unseen: MatchTurn | None = whole.turns[unseen[0]] if unseen else None

    def update(self, seconds: float) -> None:
        self.age += min(seconds, 0.1)
        self.repeat_held(seconds)
        self.run.update_match()
        self._follow()
        if self._unseen and self.match.judged and self.age > READING_SECONDS and not self.focus:
            self._watch()

    def _watch(self) -> None:
        if self._unseen is not None:
            self.app.push(RivalTurn(self.app, self.match, self.run.unwatched.pop(self._unseen.replay), self.stage))

    def _open_sheet(self) -> None:
        app, turn = self.app, self.match.turns[self.chosen]
        playback = Playback(read(find(turn.replay)))
        buttons: list[Entry] = [("Replay", lambda: app.push(Viewer(app, playback.replay))), ("Done", app.pop)]
        if (score := playback.score()) is not None:
            is_own, verdict = turn.player in self.run.contest.people, f"Turn {self.chosen + 1}"
            app.push(Sheet(app, playback.rules, self.round, playback.log(), score, verdict, buttons, is_own))

    def widgets(self) -> list[Widget]:
        app, match, name = self.app, self.match, self.match.whose_turn
        rect = self.either((440, 500, 400, 60), (190, 1060, 400, 60))
        if name is None or self.run.trouble:
            first = Widget(rect, "Done", app.pop, hint=self.run.trouble)
        elif name in self.run.contest.people:
            hint = "The call is in the first slot of your kit." if match.tricks_to_answer else "There is one try."
            first = Widget(rect, f"Play {whose(name)} turn", lambda: app.push(ContestRound(app, self.run)), hint=hint)
        else:
            label = f"Watch {whose(name)} turn" if self._unseen else f"{name} is getting ready…"
            first = Widget(rect, label, self._watch)
        turns = [(at, f"{at + 1}. {it.player}, {shown_score(it.points)}") for at, it in enumerate(match.turns)]
        if not turns:
            return [first]
        below = rect._replace(y=rect.y + 68, height=42)
        turn = choice(below, "Turn", turns, self.chosen, partial(setattr, self, "chosen"))
        return [first, turn, Widget(below._replace(y=below.y + 50), "Its score sheet and replay", self._open_sheet)]

    def draw(self) -> None:
        with smoothing(self.canvas, self.app.view):
            self._draw_players()
        self.draw_menu()

    def _draw_players(self) -> None:
        """Draw two players face to face. Whoever the last turn or the result went against holds their head."""
        match, page = self.match, self.page
        last, is_over = match.judged[-1] if match.judged else None, match.whose_turn is None
        involved = [last.turn.player, *([last.call.player] if last.call else [])] if last else []
        involved = [*match.places()][:1] * is_over + involved + [str(match.whose_turn), *match.players]
        pair = [name for name in dict.fromkeys(involved) if name in match.players][:2]
        gainer = None
        if is_over:
            gainer = next(iter(match.places()))
        elif last and last.call:
            gainer = last.turn.player if last.outcome == "answered" else last.call.player
        scene = self._rest._replace(tick=TICK_RATE * self.age, moments=(), energy=0.0)
        camera = Camera("wide", (page.centre_x, page.centre_y + (20 if self.is_folded else -30)))
        look = self.app.look_for(self.run.contest.round_ids[self.number], stage=self.stage)
        room = Frame(self.canvas, self.app.view, camera, standing(scene, AT_EASE, 0.0), look)
        render(room, ROOM)
        for figure, (name, (x, z, yaw)) in enumerate(zip(sorted(pair, key=match.players.index), PLACES, strict=False)):
            glee, alarm = float(name == gainer), float(gainer not in (None, name))
            own = standing(scene, IN_THE_AIR if glee else ON_THE_HEAD if alarm else AT_EASE, x)
            frame = Frame(self.canvas, self.app.view, camera, own, self.look_of(name), figure=figure)
            draw_aside(frame, glee, alarm, place := (x * (UPRIGHT_SPREAD if self.is_folded else 1.0), z, yaw))
            if self.app.view.quality.samples:
                draw_ribbons(frame, shadow_aside(frame, place))

    def draw_content(self) -> None:
        canvas, match, contest = self.canvas, self.match, self.run.contest
        top = self.either((275, 14, 730, PLAYERS_HEIGHT + 30), (25, 20, 730, PLAYERS_HEIGHT + 30))
        canvas.panel(top)
        lap = f"  ·  call {match.lap} of {match.rule.calls}" * (match.rule.calls > 1)
        heading = f"{contest.title}  ·  {self.round.name}{lap}".upper()
        canvas.text(heading, top.centre_x, top.y + 17, 14, GOLD, "bold", "centre", top.width - 24)
        draw_players(self, top._replace(y=top.y + 28, height=PLAYERS_HEIGHT), match)
        self._draw_card()

    def _draw_card(self) -> None:
        """Draw who is ahead, the last turn's verdict or else the rules, and then the next turn's task and tricks."""
        canvas, match, known = self.canvas, self.match, self.run.content.elements
        card, across = self.either((420, 110, 440, 0), (25, 116, 730, 0)), 2 if self.is_folded else 1
        x, room, lead = card.x + 18, card.width - 36, who_leads(match) * bool(match.judged)
        words, colour = self.round.description or self.run.contest.rules.description, INK
        if match.judged:
            words, colour = verdict_on(match, self.round, self.run.content), COLOURS[match.judged[-1].outcome]
        task = task_of(match, self.round) if match.whose_turn else ""
        tricks = [(known[each].name if each in known else each, False) for each in match.tricks_to_answer if task]
        lines = min(MOST_LINES, len(wrap(words, room / TEXT))) + (len(wrap(task, room / TEXT)) if task else 0)
        height = 46 * bool(lead) + 1.35 * TEXT * lines + TRICK_HEIGHT * ceil(len(tricks) / across) + 36
        canvas.panel(card._replace(height=height))
        canvas.text(lead, card.centre_x, card.y + 30, 30, ZEST, "display", "centre", room)
        y = canvas.paragraph(words, x, card.y + 25 + 46 * bool(lead), room, TEXT, colour, most=MOST_LINES)
        y = canvas.paragraph(task, x, y + 8, room, TEXT, GOLD) if task else y
        draw_tricks(canvas, card._replace(x=x - 6, y=y - 8, width=room + 12), tricks, match.rule.in_order, across)
