"""This screen shows a whole career, as a road with a stop for each event."""

from collections.abc import Sequence
from functools import partial
from math import cos, sin

from components.definitions.careers import Career, CareerEvent, Tier
from game.career.achievements import Achievements
from game.career.collection import rival_of
from game.career.events import event_key
from game.screens.career.event import EventScreen
from game.screens.career.goals import Goals
from game.screens.career.road import ROAD_AT, course_of, draw_country, draw_road, stops_along
from game.screens.routines.combos.offer import ComboOffer
from game.screens.shell.app import App
from game.screens.widgets.progress import draw_bar
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, choice
from systems.rendering.flat.awards import draw_cup, draw_medal, draw_star
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.landscapes import LANDSCAPES
from systems.rendering.flat.lettering import width_of
from systems.rendering.flat.palette import (
    DIM,
    GOLD,
    GOOD,
    INK,
    LINE,
    NIGHT,
    PANEL,
    PAPER,
    PINK,
    PLUM,
    WALL,
    WALL_SHADE,
    ZEST,
    blend,
)

ROW, TOP = 116, 92
WIDE, FOLDED = (5, 5), (3, 10)  # the most stops in a row, and rows on a page
STOP = 33  # the radius of a stop
Row = tuple[str, list[tuple[str, CareerEvent]]]  # a tier, and some of its events


def rows_of(career: Career, across: int) -> list[Row]:
    every = {tier: list(career.events_of(tier).items()) for tier in career.tiers}
    return [(tier, events[at : at + across]) for tier, events in every.items() for at in range(0, len(events), across)]


class CareerScreen(Screen):
    fold = 680

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._choose(next(iter(app.content.careers)))
        within_reach = [each for tier, events in self._rows() for each in events if tier in self.open]
        stars = [self.won.stars(event_key(self.name, event_id), event) for event_id, event in within_reach]
        self.focus = stars.index(min(stars))

    def _choose(self, name: str) -> None:
        self.name, self.career, self.page_number = name, self.app.content.careers[name], 0
        self.title, self.cleared = self.career.name, Achievements(self.app.profile.journal).cleared(name, self.career)
        self.open = Achievements(self.app.profile.journal).open_tiers(name, self.career)
        self.resume()

    def resume(self) -> None:
        self.won = Achievements(self.app.profile.journal)
        before, self.cleared = self.cleared, self.won.cleared(self.name, self.career)
        was_open, self.open = self.open, self.won.open_tiers(self.name, self.career)
        news = ""
        for tier in (self.career.tiers[key] for key in self.cleared if key not in before):
            prize = self.app.content.palettes.get(tier.prize or "")
            news = f"You have cleared {tier.name}!" + (f" {prize.name} are now in Your look." if prize else "")
        if news:
            self._celebrate(news, [self.career.tiers[key] for key in self.open if key not in was_open])

    def _celebrate(self, news: str, opened: Sequence[Tier]) -> None:
        """Give the news, beside the first of the combos that a newly opened tier brings if there are any."""
        app, combos = self.app, self.app.content.combos
        if brought := [name for tier in opened for name in tier.brings if name in combos]:
            listed = ", ".join(combos[name].name for name in brought)
            words = f"{news}\n{opened[0].description}\nNew combos: {listed}."
            app.push(ComboOffer(app, f"{opened[0].name} is open", brought[0], combos[brought[0]], words))
        else:
            app.notify(news)
        app.speakers.play("applause")

    def _rows(self) -> Sequence[Row]:
        across, down = FOLDED if self.is_folded else WIDE
        rows = rows_of(self.career, across)
        self.page_number = min(self.page_number, (len(rows) - 1) // down)  # The window may have changed its shape.
        return self.on_page(rows, down)

    def _area(self, row: int) -> Rect:
        return self.at(250, TOP + ROW * row, self.page.width - 310, ROW)

    def _stops(self) -> list[tuple[Rect, str, str, CareerEvent]]:
        """Return the rectangle, tier, id and event of each stop on this page."""
        return [
            (rect, tier, *event)
            for row, (tier, events) in enumerate(self._rows())
            for rect, event in zip(stops_along(self._area(row), len(events), row), events, strict=True)
        ]

    def _open(self, tier: str, event_id: str) -> None:
        if tier in self.open:
            self.app.push(EventScreen(self.app, event_key(self.name, event_id), self.career.events[event_id]))
        else:
            before = list(self.career.tiers.values())[list(self.career.tiers).index(tier) - 1]
            self.app.notify(f"It opens once you have {before.to_clear} stars from {before.name}.")

    def widgets(self) -> list[Widget]:
        (across, down), page = FOLDED if self.is_folded else WIDE, self.page
        app, count = self.app, len(rows_of(self.career, across))
        widgets = [
            Widget(rect, "", partial(self._open, tier, event_id), hint=f"{self._kind(event)}. {event.description}")
            for rect, tier, event_id, event in self._stops()
        ]
        is_crowded = self.is_folded and (len(app.content.careers) > 1 or count > down)
        widgets.append(
            Widget(
                Rect(page.right - 248, page.y + (2 if is_crowded else 34), 188, 40),
                "Open goals",
                lambda: app.push(Goals(app)),
            )
        )
        if len(app.content.careers) > 1:
            careers = [(name, each.name) for name, each in app.content.careers.items()]
            rect = self.at(512, 46, 188, 40) if self.is_folded else self.at(764, 34, 260, 40)
            widgets.append(choice(rect, "", careers, self.name, self._choose))
        if count > down:
            widgets.append(
                self.pager(self.at(304, 46, 200, 40) if self.is_folded else self.at(516, 34, 240, 40), count, down)
            )
        return widgets

    def _kind(self, event: CareerEvent) -> str:
        rules = self.app.content.rules.get(event.rules)
        kind = rules.name if rules and rules.mode else "Contest" if len(event.rounds) != 1 else ""
        kind = kind or (rules.rounds[event.rounds[0]].name if rules and event.rounds[0] in rules.rounds else "")
        return f"{event.division} {kind}"

    def draw_widget(self, widget: Widget, is_focused: bool) -> None:
        if widget.label or widget.value:  # The others are the stops.
            super().draw_widget(widget, is_focused)

    def draw(self) -> None:
        """Draw the usual wallpaper only above and below the landscape, which covers most of the screen."""
        canvas, top, bottom = self.canvas, self._area(0).y, self._area(len(self._rows())).y
        for band in ((0.0, top), (bottom, canvas.height)):
            canvas.wallpaper(WALL, WALL_SHADE, *band)
        canvas.line((0, bottom), (canvas.width, bottom), 3, NIGHT)
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, rows, tiers, courses = self.canvas, self._rows(), list(self.career.tiers), []
        for row, (tier, events) in enumerate(rows):
            area, landscape = self._area(row), LANDSCAPES[tiers.index(tier) * len(LANDSCAPES) // len(tiers)]
            canvas.wallpaper(landscape.ground, blend(landscape.ground, PLUM, 0.1), area.y, area.bottom)
            if row == 0 or rows[row - 1][0] != tier:
                canvas.line((0, area.y), (canvas.width, area.y), 3, NIGHT)
            country = (area, landscape, stops_along(area, len(events), row))
            canvas.keep(("country", row), country, partial(draw_country, canvas, *country))
            turn = self._area(row + 1).y - area.y if row + 1 < len(rows) else 0
            courses.append((course_of(area, row, turn), tier in self.open))
        canvas.keep("road", courses, partial(draw_road, canvas, courses))
        if rows[-1][0] == tiers[-1]:
            x, y = courses[-1][0][-1]
            draw_cup(canvas, (x, y + 14), 62, GOLD)
        for row, (tier, _) in enumerate(rows):
            if row == 0 or rows[row - 1][0] != tier:
                self._draw_tier(self.at(24, TOP + ROW * row + 18, 184, 76), tier)
        for index, (rect, tier, event_id, event) in enumerate(self._stops()):
            self._draw_stop(rect, event, tier in self.open, index == self.focus)
            if tier in self.open:
                self._draw_winnings(rect, event_key(self.name, event_id), event)

    def _draw_tier(self, rect: Rect, key: str) -> None:
        canvas, tier, stars = self.canvas, self.career.tiers[key], self.won.stars_in(self.name, self.career, key)
        colour = GOOD if key in self.cleared else GOLD if key in self.open else DIM
        canvas.panel(rect)
        canvas.text(tier.name, rect.x + 14, rect.y + 21, 24, INK, "display", room=rect.width - 28)
        words = f"{stars}: cleared" if key in self.cleared else f"{stars} of {tier.to_clear}"
        draw_star(canvas, (rect.x + 23, rect.y + 48), 8, key in self.open)
        canvas.text(words, rect.x + 40, rect.y + 48, 16, colour, "bold")
        draw_bar(canvas, Rect(rect.x + 14, rect.y + 62, rect.width - 28, 5), stars / tier.to_clear, colour, NIGHT)

    def _draw_stop(self, rect: Rect, event: CareerEvent, is_open: bool, is_focused: bool) -> None:
        """Draw a stop: a lock, or else one of the rivals who wait there. The player stands by the one in focus."""
        canvas, content, x, y = self.canvas, self.app.content, rect.centre_x, rect.y + ROAD_AT
        colour = ZEST if is_focused else PAPER if is_open else PANEL
        rival = rival_of(content, event) or content.players.get(event.field[-1]) if event.field else None
        if is_open:
            self.portrait(rival.name if rival else self.app.profile.name, (x, y), STOP, colour)
        else:
            canvas.inked_disc((x, y), 24, colour, 2)
            canvas.arc((x, y - 4), 6, 3, LINE)
            canvas.box(Rect(x - 10, y - 3, 20, 15), LINE, 3)
        width = min(rect.width, 16 * width_of(event.name, "display") + 22)
        canvas.panel(plate := Rect(x - width / 2, y + STOP - 3, width, 26), colour, 8, 2)
        ink = DIM if colour == PANEL else NIGHT
        canvas.text(event.name, x, plate.centre_y, 16, ink, "display", "centre", rect.width - 14)
        if is_focused:
            hop = 6 * abs(sin(4 * self.app.backdrop.session.seconds)) * (not self.app.settings.reduced_motion)
            canvas.limb((x - 72, y - 20 - hop), (x - 72, y + 4 - hop), 16, 2, NIGHT)
            self.portrait(self.app.profile.name, (x - 72, y - 28 - hop), 24, PINK)

    def _draw_winnings(self, rect: Rect, key: str, event: CareerEvent) -> None:
        """Draw the event's stars and medals in an arch over its stop."""
        canvas, won = self.canvas, self.won
        stars = [name in won.goals[key] for name in event.goals] + [won.places.get(key) == 1] * bool(event.field)
        for at in range(event.stars):
            angle, rank = 0.42 * (at - (event.stars - 1) / 2), at - len(stars)
            place = (rect.centre_x + (STOP + 9) * sin(angle), rect.y + ROAD_AT - (STOP + 9) * cos(angle))
            if rank < 0:
                draw_star(canvas, place, 7.5, stars[at])
            else:
                draw_medal(canvas, place, 6.5, rank, rank < won.medals[key])
