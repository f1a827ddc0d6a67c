"""A new player, who knows nothing of the game but what is drawn: its text, and the notes in its lane."""

import re
from contextlib import nullcontext
from random import Random

from tests.screens.players import unseen

REACTION, WORD, HOLD = 0.25, 0.25, 0.55  # s
GLANCE = 12  # frames between one look at the screen and the next
BIG_KEY, NOTE, RING = 22, 15, 17  # the size of the letters on a lesson's key, and two radii in the lane
BUTTONS = {"Space": "SPACE", "A": "SPACE", "Enter": "ENTER", "B": "B", "R": "R", "Y": "R"}
FLICKS = {"I": "up", "R▲": "up", "L": "right", "K": "down", "J": "left"}


class Newcomer:
    def __init__(self, player, seed=0, timing_error=0.038, before_acting=None):
        self.player, self.chance, self.before_acting = player, Random(seed), before_acting
        self.timing_error = timing_error  # s
        self.frame, self.plans, self.read = 0, [], set()
        self.busy_until, self.aimed_at, self.last_note, self.flicks = 0, 0, None, 0
        self.texts, self.notes, self.rings = [], [], []
        canvas = player.app.canvas
        text, disc, arc = canvas.text, canvas.disc, canvas.arc

        def see_text(words, x, y, size, *rest, **named):
            self.texts.append((words, x, y, size))
            return text(words, x, y, size, *rest, **named)

        def see(places, wanted, draw):
            def seen(at, radius, *rest, **named):
                places.extend([at] * (radius == wanted))
                draw(at, radius, *rest, **named)

            return seen

        canvas.text, canvas.disc, canvas.arc = see_text, see(self.notes, NOTE, disc), see(self.rings, RING, arc)
        canvas.keep = lambda slot, made_for, draw: draw()

    @property
    def seconds(self):
        return self.frame / 60

    def sees(self, words):
        return any(words in text for text, *_ in self.texts)

    def play_until(self, is_there, seconds=180):
        while not is_there():
            assert self.seconds < seconds, [text for text, *_ in self.texts]
            self.player.frames()
            self.frame += 1
            for plan in [plan for plan in self.plans if plan[0] <= self.frame]:
                self.plans.remove(plan)
                plan[1]()
            if self.frame % GLANCE == 0:
                self.look()
                self._watch_notes()
                self._read()

    def look(self):
        for seen in (self.texts, self.notes, self.rings):
            seen.clear()
        with nullcontext() if self.before_acting else unseen():
            self.player.window.on_draw()

    def _in(self, seconds, act):
        self.plans.append((self.frame + round(60 * seconds), act))
        self.busy_until = max(self.busy_until, self.frame + round(60 * (seconds + 2 * REACTION)))

    def _press(self, label, after, held=0.06):
        player = self.player
        for down, delay in ((True, after), (False, after + held)):
            if label in FLICKS:
                self._in(delay, lambda down=down: player.push_stick(FLICKS[label], down))
            else:
                self._in(delay, lambda down=down: player.send(BUTTONS[label], down))

    def _watch_notes(self):
        """Judge the speed of the nearest note from two glances, and aim a press at its meeting with the ring."""
        ring = next((at for at in self.rings if any(y == at[1] for _, y in self.notes)), None)
        ahead = sorted(x - ring[0] for x, y in self.notes if y == ring[1] and x > ring[0]) if ring else []
        before, self.last_note = self.last_note, ahead
        for gap in ahead:
            if (earlier := next((each for each in before or () if each > gap), None)) is None:
                continue
            to_go = gap / (earlier - gap) * GLANCE / 60
            if REACTION <= to_go < 0.7 and self.seconds + to_go > self.aimed_at + 0.12:
                self.aimed_at = self.seconds + to_go
                key = next(text for text, x, y, _ in self.texts if y == ring[1] and 0 < ring[0] - x < 100)
                self._press(key, to_go + self.chance.gauss(0, self.timing_error))

    def _read(self):
        """Read every sentence that is new, and only then do what the screen asks."""
        new = {text for text, *_ in self.texts if len(text.split()) > 3 and re.search(r"[.,]( |$)", text)} - self.read
        self.read |= new
        if new:
            self.busy_until = max(self.busy_until, self.frame) + round(60 * WORD * len(" ".join(new).split()))
        if self.frame < self.busy_until:
            return
        texts = [text for text, *_ in self.texts]
        key = next((text for text, *_, size in self.texts if round(size) == BIG_KEY and text in BUTTONS | FLICKS), None)
        if key is not None:
            self._press(key, REACTION, HOLD if self.sees("and let go") else 0.06)
        elif word := next((word for word in ("Choose", "Go on") if word in texts), None):
            self._press(texts[texts.index(word) - 1], REACTION)
        elif (self.sees("Flick the") or self.sees("I, J, K or L")) and not self.sees("Pause or skip"):
            self._press("ILKJ"[self.flicks % 4], 0.6)
            self.flicks += 1
        elif asked := re.search(r"Press (\w) to (?:bring it home|wind)|rewind with (\w)", " ".join(texts)):
            self._press(asked[asked.lastindex], REACTION)
        if self.before_acting and self.frame < self.busy_until:
            self.before_acting()
