"""A stand-in for pyglet's sound player, which needs no device."""


class FakePlayer:
    """Its `time` moves only when a test moves it. It fails if it is sent to `breaks_at` seconds or later."""

    def __init__(self, breaks_at=None):
        self.time, self.volume, self.source, self.breaks_at = 0.0, 1.0, None, breaks_at
        self.is_playing = False

    def queue(self, source):
        self.source = source

    def seek(self, seconds):
        if self.breaks_at is not None and seconds >= self.breaks_at:
            raise RuntimeError("device lost")
        self.time = seconds

    def play(self):
        self.seek(self.time)
        self.is_playing = True

    def pause(self):
        self.is_playing = False

    def delete(self):
        assert not self.is_playing
