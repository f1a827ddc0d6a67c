"""The timeline draws a routine against its song: all of it in a strip, and the seconds round the cursor in detail."""

from math import ceil, floor
from typing import NamedTuple

from components.command import TICK_RATE
from components.music import BEATS_PER_BAR
from game.audio.instruments import Samples
from game.choices import round_of
from game.routines.editing import Draft
from systems.music import beat_at, tick_of
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import BAD, CYAN, DIM, GOLD, GOOD, INK, LINE, PINK, RAISED, ZEST, faded
from systems.rendering.hud.gauges import clock
from systems.statistics import off_beat

SLICES = 30  # Samples of the waveform in each second.
DETAIL = 12.0  # The seconds that are shown in detail.
STRIP = 22  # The height of the strip.
FULL_SPIN = 800.0  # rad/s, at the top of its graph


class Span(NamedTuple):
    """A span maps a range of seconds onto the width of a rectangle."""

    rect: Rect
    start: float
    seconds: float

    def x_of(self, seconds: float) -> float:
        return self.rect.x + self.rect.width * max(0.0, min(1.0, (seconds - self.start) / self.seconds))

    def seconds_at(self, x: float) -> float:
        return self.start + self.seconds * (x - self.rect.x) / self.rect.width


class Timeline:
    def __init__(self, draft: Draft, loudness: Samples | None) -> None:
        round_ = round_of(draft.content, draft.setup)
        self.draft, self.loudness, self.seconds = draft, loudness, round_.seconds if round_ else DETAIL
        self._start = 0.0

    def times_of(self, index: int) -> tuple[float, float]:
        """Return a step's start and end in seconds. Until the step is predicted, both are the beat that it asks for."""
        foreseen = self.draft.prediction.steps
        if index < len(foreseen):
            return foreseen[index].played.start / TICK_RATE, foreseen[index].played.end / TICK_RATE
        start = tick_of(self.draft.music, self.draft.plan.steps[index].beat or 0.0) / TICK_RATE
        return start, start

    @property
    def at_cursor(self) -> float:
        return self.times_of(self.draft.cursor - 1)[1] if self.draft.cursor else 0.0

    def scroll_to(self, seconds: float, share: float) -> None:
        wanted = max(0.0, min(self.seconds - DETAIL, seconds - DETAIL / 2))
        self._start += (wanted - self._start) * min(1.0, share)

    def _spans(self, rect: Rect) -> tuple[Span, Span]:
        detail = Rect(rect.x, rect.y + STRIP + 4, rect.width, rect.height - STRIP - 4)
        return Span(rect._replace(height=STRIP), 0.0, self.seconds), Span(detail, self._start, DETAIL)

    def cursor_at(self, rect: Rect, x: float, y: float) -> int | None:
        span = next((span for span in self._spans(rect) if span.rect.contains(x, y)), None)
        starts = (self.times_of(index)[0] for index in range(len(self.draft.plan.steps)))
        return None if span is None else sum(start <= span.seconds_at(x) for start in starts)

    def draw(self, canvas: Canvas, rect: Rect, playhead: float) -> None:
        strip, detail = self._spans(rect)
        for span in (strip, detail):
            canvas.panel(span.rect)
        self._draw_wave(canvas, strip, strip.rect, 6)
        self._draw_wave(canvas, detail, detail.rect._replace(y=detail.rect.y + 18, height=44), 4)
        self._draw_beats(canvas, detail)
        self._draw_sections(canvas, strip, detail)
        self._draw_steps(canvas, strip, detail)
        self._draw_spin(canvas, detail)
        left, right = strip.x_of(self._start), strip.x_of(self._start + DETAIL)
        canvas.box(Rect(left, rect.y, right - left, STRIP), INK, 4, 1.5)
        for seconds, colour in ((playhead, PINK), (self.at_cursor, ZEST)):
            if 0 <= seconds - self._start <= DETAIL:
                canvas.line((detail.x_of(seconds), detail.rect.y), (detail.x_of(seconds), rect.bottom), 2, colour)

    def _draw_wave(self, canvas: Canvas, span: Span, rect: Rect, pitch: int) -> None:
        if self.loudness is None:
            return
        stride = max(1, round(span.seconds * SLICES * pitch / rect.width))
        end = min(len(self.loudness), int((span.start + span.seconds) * SLICES))
        for at in range(ceil(span.start * SLICES), end, stride):
            x, half = span.x_of(at / SLICES), float(self.loudness[at : at + stride].mean()) * rect.height / 2
            canvas.line((x, rect.centre_y - half), (x, rect.centre_y + half), 2, LINE)

    def _draw_beats(self, canvas: Canvas, span: Span) -> None:
        music, rect = self.draft.music, span.rect
        first, last = (beat_at(music, seconds * TICK_RATE) for seconds in (span.start, span.start + span.seconds))
        for beat in range(max(0, ceil(first)), floor(last) + 1):
            seconds, is_bar = tick_of(music, beat) / TICK_RATE, beat % BEATS_PER_BAR == 0
            x = span.x_of(seconds)
            canvas.line((x, rect.y + 18), (x, rect.bottom), 1, faded(DIM, 0.5 if is_bar else 0.18))
            if is_bar and x < rect.right - 36:
                canvas.text(clock(seconds), x + 4, rect.y + 24, 11, DIM)

    def _draw_sections(self, canvas: Canvas, strip: Span, detail: Span) -> None:
        draft = self.draft
        for number, passage in enumerate(draft.music.passages):
            bars = (passage.first_bar, passage.first_bar + passage.bars)
            start, end = (tick_of(draft.music, bar * BEATS_PER_BAR) / TICK_RATE for bar in bars)
            canvas.line((strip.x_of(start), strip.rect.y), (strip.x_of(start), strip.rect.bottom), 1.5, GOLD)
            left, right = detail.x_of(start), detail.x_of(end)
            if right - left > 40:
                track = None if draft.setup.own_music else draft.content.music[draft.setup.music]
                name = track.sections[passage.section].name if track else f"Section {number + 1}"
                canvas.box(Rect(left, detail.rect.y, right - left - 2, 16), faded(GOLD, 0.1 + 0.3 * passage.energy), 4)
                canvas.text(name, left + 6, detail.rect.y + 8, 12, INK, "bold", room=right - left - 10)

    def _draw_steps(self, canvas: Canvas, strip: Span, detail: Span) -> None:
        """Draw each step as a box, and each landing as a dot, which is filled if the landing is on a beat."""
        draft, top = self.draft, detail.rect.y + 66
        window = draft.content.rules[draft.setup.rules].evaluation.beat_window
        for index, (step, played, trouble) in enumerate(draft.prediction.steps):
            start, end = self.times_of(index)
            x, y = strip.x_of(start), strip.rect.bottom - 2
            canvas.line((x, y), (strip.x_of(end), y), 6 if trouble else 3, BAD if trouble else CYAN)
            left, right = detail.x_of(start), detail.x_of(max(end, start + 0.3))
            if right - left < 4:
                continue
            box, is_selected = Rect(left, top, right - left - 2, 36), index == draft.cursor - 1
            canvas.box(box, faded(BAD, 0.6) if trouble else RAISED, 5)
            canvas.box(box, ZEST if is_selected else GOLD if step.push else LINE, 5, 2 if is_selected else 1)
            if box.width > 34:
                canvas.paragraph(draft.name_of(step), left + 4, top + 11, box.width - 8, 11, INK, most=2)
            if played.landing is not None and played.worth and 0 < played.landing / TICK_RATE - detail.start < DETAIL:
                at = (detail.x_of(played.landing / TICK_RATE), top - 6)
                is_on = abs(off_beat(draft.music, played.landing)) <= window
                if is_on:
                    canvas.disc(at, 4.5, GOOD)
                else:
                    canvas.arc(at, 3.5, 1.5, DIM)

    def _draw_spin(self, canvas: Canvas, span: Span) -> None:
        """Graph the spin at the end of each step, with a line at the least spin that will climb the string."""
        rect, steps = span.rect, self.draft.prediction.steps

        def height(spin: float) -> float:
            return rect.bottom - 3 - 28 * min(1.0, abs(spin) / FULL_SPIN)

        ends = ((each.played.end / TICK_RATE, each.played.after.yoyo.spin) for each in steps)
        points = [(span.x_of(at), height(spin)) for at, spin in ends if 0 <= at - span.start <= span.seconds]
        least = height(self.draft.prediction.opening.yoyo.climb_spin)
        canvas.line((rect.x + 40, least), (rect.right, least), 1, faded(BAD, 0.6))
        canvas.polyline(points, 2, CYAN)
        canvas.text("SPIN", rect.x + 6, rect.bottom - 10, 11, CYAN, "bold")
