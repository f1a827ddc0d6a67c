"""A device with no hardware behind it, under pyglet's real mapping and scaling."""

from game.controls.pads import pyglet_input

XBOX_360 = "030000005e0400008e02000010010000"
BUTTONS = ["a", "b", "x", "y", "leftshoulder", "rightshoulder", "back", "start", "guide", "leftstick", "rightstick"]


class FakePad:
    def __init__(self, trigger_range=(0, 255)):
        base = pyglet_input().base
        self.buttons = {name: base.Button(name) for name in BUTTONS}
        ranges = dict.fromkeys(("x", "y", "rx", "ry"), (-32768, 32767)) | dict.fromkeys(("z", "rz"), trigger_range)
        self.axes = {name: base.AbsoluteAxis(name, *ranges[name]) for name in ("x", "y", "z", "rx", "ry", "rz")}
        self.axes |= {
            "hat_x": base.AbsoluteAxis("hat_x", -1, 1),
            "hat_y": base.AbsoluteAxis("hat_y", -1, 1, inverted=True),
        }
        self.device = base.Device(None, "fake")
        self.device.get_controls = lambda: [*self.buttons.values(), *self.axes.values()]
        self.controller = base.Controller(self.device, pyglet_input().controller.get_mapping(XBOX_360))

    def hold(self, name, down=True):
        if name in self.buttons:
            self.buttons[name].value = int(down)
        else:
            axis, way = {"up": ("hat_y", -1), "down": ("hat_y", 1), "left": ("hat_x", -1), "right": ("hat_x", 1)}[name]
            self.axes[axis].value = way * down

    def tap(self, name):
        self.hold(name)
        self.hold(name, False)

    def stick(self, side, x, y):
        """Up is +1, as a player sees it."""
        prefix = "r" if side == "right" else ""
        self.axes[prefix + "x"].value, self.axes[prefix + "y"].value = round(32767 * x), round(-32767 * y)
