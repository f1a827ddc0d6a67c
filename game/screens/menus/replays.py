"""This screen lists the stored replays, to watch, challenge, keep or remove."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from game.replay import store
from game.replay.container import read
from game.replay.model import Header
from game.scoring.scores import shown_score
from game.screens.career.challenge import open_challenge
from game.screens.shell.app import App
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, choice
from game.storage.files import set_aside
from systems.rendering.flat.palette import DIM

ROWS = 10
ABOUT_KEEPING = "The game never deletes a replay that you keep."
ABOUT_CHALLENGES = "Play against its score and its ghost. To challenge a friend's replay, drop it on the window."
ORDERS: dict[str, Callable[[Header], tuple[object, ...]]] = {
    "Newest": lambda header: (),
    "Best score": lambda header: (header.final is None, -(header.final or 0)),
    "Player": lambda header: (header.player,),
    "Round": lambda header: (header.title,),
}


def _when(header: Header) -> str:
    try:
        return f"{datetime.fromisoformat(header.date).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return header.date


def _score_or_length(header: Header) -> str:
    return f"{header.seconds:.0f} s" if header.final is None else shown_score(header.final)


class Replays(Screen):
    fold = 680
    title = "Replays"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.to_remove: store.StoredReplay | None = None  # A second press of Remove sets this one aside.
        self._list(next(iter(ORDERS)))

    def resume(self) -> None:
        self._list(self.order)  # A round against a ghost adds a replay, and may prune another.

    def _list(self, order: str) -> None:
        self.order, self.items = order, list(store.listing())
        self.items.sort(key=lambda item: (item.header.date if item.header else "", item.path), reverse=True)
        self.items.sort(key=lambda item: (0, *ORDERS[order](item.header)) if item.header else (1,))
        self.page_number = min(self.page_number, max(0, len(self.items) - 1) // ROWS)

    def widgets(self) -> list[Widget]:
        widgets, foot = [], 1166 if self.is_folded else 620
        for row, item in enumerate(self.on_page(self.items, ROWS)):
            header, y = item.header, 96 + (106 if self.is_folded else 51) * row
            x, under = (288, y + 49) if self.is_folded else (808, y)
            label = f"{header.player}  ·  {header.title}  ·  {_when(header)}" if header else item.path.name
            value = _score_or_length(header) if header else "unreadable"
            keep, remove = "Kept" if item.is_kept else "Keep", "Sure?" if item == self.to_remove else "Remove"
            widgets += [
                Widget(self.at(60, y, 640 if self.is_folded else 740, 44), label, partial(self._watch, item), value),
                Widget(self.at(x, under, 132, 44), "Beat it", partial(self._take_up, item), hint=ABOUT_CHALLENGES),
                Widget(self.at(x + 140, under, 132, 44), keep, partial(self._keep, item), hint=ABOUT_KEEPING),
                Widget(self.at(x + 280, under, 132, 44), remove, partial(self._delete, item)),
            ]
        return [
            *widgets,
            choice(self.at(60, foot, 330, 42), "Sort by", [(name, name) for name in ORDERS], self.order, self._list),
            self.pager(self.at(400, foot, 300, 42), len(self.items), ROWS),
        ]

    def _watch(self, item: store.StoredReplay) -> None:
        self.app.push(Viewer(self.app, read(item.path)))

    def _take_up(self, item: store.StoredReplay) -> None:
        open_challenge(self.app, read(item.path))

    def _keep(self, item: store.StoredReplay) -> None:
        store.set_kept(item, not item.is_kept)
        self._list(self.order)

    def _delete(self, item: store.StoredReplay) -> None:
        if item == self.to_remove:
            self.app.notify(f"It has been moved to {set_aside(item.path)}")
            self._list(self.order)
        self.to_remove = item

    def draw_content(self) -> None:
        page, words = self.page, f"The newest {store.MOST_UNKEPT} stay, with your bests and any that you keep."
        self.canvas.text(words, page.right - 60, page.y + (1230 if self.is_folded else 641), 16, DIM, align="right")
        if not self.items:
            self.canvas.text("Every round that you finish will be here.", page.x + 62, page.y + 130, 22, DIM)
