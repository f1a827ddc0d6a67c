import pytest

from game.errors import UserError
from game.screens.shell.opening import open_window
from tests.screens.players import PadPlayer, Player
from tests.support import missing

SIZE = (1280, 720)  # The tests give the mouse's place in a window of this size.


@pytest.fixture(scope="session")
def offscreen(library):
    try:
        window = open_window(library, offscreen=True)
    except UserError as error:
        return missing(f"OpenGL without a display ({error})")
    if window.get_size() != SIZE:  # Outside Linux the window is a real one, which has shrunk to fit a small desktop.
        window.set_size(*SIZE)
    return window


@pytest.fixture
def window(offscreen, library):
    """Yield the window on the title screen, with nothing saved."""
    from game.screens.menus.title import Title
    from game.screens.shell.app import App

    offscreen.switch_to()
    offscreen.app = App(offscreen.ctx, library)
    offscreen.app.push(Title(offscreen.app))
    yield offscreen
    offscreen.app.pop(len(offscreen.app.screens))


@pytest.fixture
def app(window):
    return window.app


@pytest.fixture
def keys(window):
    from pyglet.window import key

    return Player(
        window, lambda name, down: (window.on_key_press if down else window.on_key_release)(getattr(key, name), 0)
    )


@pytest.fixture
def pad(window):
    from tests.screens.fake_pad import FakePad

    return PadPlayer(window, FakePad())


@pytest.fixture(params=["keys", "pad"])
def player(request):
    return request.getfixturevalue(request.param)
