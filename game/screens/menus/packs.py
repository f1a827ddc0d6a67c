"""This screen lists the installed packs: what each adds and changes, what is wrong with it, and whether it is on."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from game.packs.faults import BrokenPack, Fault
from game.packs.installed.changes import changes_of
from game.packs.installed.installing import bring_back, replaced, turned_off_after
from game.packs.installed.listing import installed
from game.packs.pack import Pack, open_pack
from game.screens.shell.app import App
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, column, page_of, switch
from game.storage.files import home
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import BAD, CYAN, DIM, GOLD, GOOD, INK

ROWS, FAULTS = 8, 4  # on a page


class Packs(Screen):
    title = "Packs"
    fold, column_moves = 680, ((520, -490, 510),)

    def __init__(self, app: App, chosen: Path | None = None) -> None:
        super().__init__(app)
        self._reload()
        self.page_number, self.focus = divmod(self.found.index(chosen) if chosen in self.found else 0, ROWS)
        self.chosen, self.fault_page = chosen, 0

    def _reload(self) -> None:
        self.replaced = replaced()
        self.found = list(dict.fromkeys([*installed(), *self.app.extra_packs, *self.replaced]))
        self.app.library = library = self.app.packs_on_disk()
        self.packs: dict[Path, Pack] = {pack.path: pack for pack in library.packs}
        self.faults: dict[Path, list[Fault]] = dict(library.left_out)
        for path in (path for path in self.found if path not in self.packs):
            with suppress(BrokenPack):
                self.packs[path] = open_pack(path)
        self.changes = {path: changes_of(self.packs[path], library) for path in self.found if path in self.packs}

    def _enable(self, path: Path, on: bool) -> None:
        others = tuple(name for name in self.app.settings.disabled_packs if name != path.name)
        self.app.set(disabled_packs=others if on else (*others, path.name))
        self._reload()

    def _bring_back(self, path: Path) -> None:
        app, change = self.app, bring_back(path)
        app.set(disabled_packs=turned_off_after(change, app.settings.disabled_packs))
        app.swap(Packs(app, change.path))
        app.notify(change.news)

    def _row(self, rect: Rect, path: Path) -> Widget:
        if path in self.replaced:
            hint = "It changes places with the installed pack that has its id."
            return Widget(rect, path.name, partial(self._bring_back, path), "Bring back", hint=hint)
        if path in self.app.extra_packs:
            return Widget(rect, path.name, self._reload, "given by --pack")
        return switch(rect, path.name, path.name not in self.app.settings.disabled_packs, partial(self._enable, path))

    def widgets(self) -> list[Widget]:
        row, shown = column(*self.either((60, 170, 440, 44), (60, 170, 640, 44))), self.on_page(self.found, ROWS)
        if self.focus < len(shown) and shown[self.focus] != self.chosen:
            self.chosen, self.fault_page = shown[self.focus], 0
        widgets = [self._row(row(), path) for path in shown]
        widgets.append(Widget(self.at(60, 610, 190, 44), "Look again", self._reload))
        if len(self.found) > ROWS:
            widgets.append(self.pager(self.at(258, 610, 242, 44), len(self.found), ROWS))
        if (count := len(self.faults.get(self.chosen or Path(), ()))) > FAULTS:
            turn_to = partial(setattr, self, "fault_page")
            pages = page_of(self.at(900, 602, 300, 40), count, FAULTS, self.fault_page, turn_to)
            widgets.append(pages._replace(label="Faults"))
        return widgets

    def draw_content(self) -> None:
        canvas, page = self.canvas, self.page
        words = "A pack adds or changes tricks, gear, modes and careers. Drop its zip on this window, or put it in:"
        y = canvas.paragraph(words, page.x + 60, page.y + 102, page.width - 120, 18, DIM)
        canvas.text(str(home() / "packs"), page.x + 60, y + 2, 18, INK, "bold", room=page.width - 120)
        if not self.found:
            words = "None is installed. The command “yoyo new my-pack” writes one to start from."
            canvas.paragraph(words, page.x + 60, page.y + 200, page.width - 120, 20)
        for index, path in enumerate(self.on_page(self.found, ROWS)):
            is_off = path in self.replaced or path.name in self.app.settings.disabled_packs
            colour = BAD if path in self.faults else DIM if is_off else GOOD
            canvas.box(self.at(48, 170 + 52 * index, 6, 44), colour, 3)
        if self.chosen in self.found and self.chosen is not None:
            self._draw_pack(self.at(520, 170, 700, 484), self.chosen)

    def _draw_pack(self, rect: Rect, path: Path) -> None:
        canvas, pack, faults, x = self.canvas, self.packs.get(path), self.faults.get(path, []), rect.x + 20
        order = [each.path for each in self.app.library.packs]
        state = f"Number {order.index(path)} after the base pack" if path in order else "Off"
        state = "Replaced" if path in self.replaced else state
        state = f"Left out: {len(faults)} fault{'s' * (len(faults) > 1)}" if faults else state
        canvas.panel(rect)
        name = pack.manifest.name or pack.manifest.id if pack else path.name
        colour = BAD if faults else GOOD if path in order else DIM
        canvas.text(name, x, rect.y + 32, 26, INK, "display", room=400)
        canvas.text(state, rect.right - 20, rect.y + 33, 16, colour, "bold", "right")
        y = canvas.paragraph(pack.manifest.description if pack else "", x, rect.y + 66, 660, 16, DIM, most=2) + 10
        for fault in faults[self.fault_page * FAULTS :][:FAULTS]:
            words = str(fault).replace(f"{path.as_posix()}/", "").replace(str(path), path.name)
            y = canvas.paragraph(words, x, y, 660, 16, BAD, most=3) + 10
        if faults or path not in self.changes:
            return
        lines = [
            (word, colour, kind, names)
            for word, colour, kinds in zip(("Adds", "Changes"), (CYAN, GOLD), self.changes[path], strict=True)
            for kind, names in kinds.items()
        ]
        pitch = min(50.0, (rect.bottom - y) / max(1, len(lines)))
        for row, (word, colour, kind, names) in enumerate(lines):
            top, size = y + pitch * row, min(16.0, pitch)
            canvas.text(f"{word} {kind} ({len(names)})", x, top, size, colour, "bold", room=200)
            canvas.paragraph(", ".join(names[:40]), x + 210, top, 450, size, INK, most=1 + (pitch > 44))
