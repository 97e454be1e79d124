"""Input devices made with uinput inside the machine, so that their events pass through the kernel and udev."""

import time

from machine import Machine
from screens import Place, wait_for

KEY, ABSOLUTE = 1, 3
TOUCHING = 0x14A
SLOT, FINGER_X, FINGER_Y, TRACKING = 0x2F, 0x35, 0x36, 0x39
TOOL, PALM = 0x37, 2

Event = tuple[int, int, int]
# The time in seconds, and what the device reports then.
Report = tuple[float, list[Event]]


def mask(kind: int, codes: list[int]) -> list[str]:
    bits = sum(1 << code for code in codes).to_bytes(max(codes, default=0) // 64 * 8 + 8, "little")
    return [f"B: {kind:02x} {bits[at : at + 8].hex(' ')}" for at in range(0, len(bits), 8)]


class Gadget:
    # The bus, the maker, the product and its version.
    IDENTITY = "0006 0001 0001 0001"
    PROPERTIES = 0

    def __init__(self, machine: Machine, name: str, keys: list[int], axes: dict[int, Place]) -> None:
        self.machine = machine
        description = ["# EVEMU 1.3", f"N: {name}", f"I: {self.IDENTITY}"]
        description += [f"P: {self.PROPERTIES:02}" + " 00" * 7]
        description += (
            mask(0, [0, KEY] + [ABSOLUTE] * bool(axes)) + mask(KEY, keys) + mask(ABSOLUTE, list(axes))
        )
        description += [f"A: {axis:02x} {least} {most} 0 0 5" for axis, (least, most) in axes.items()]
        machine.write(f"/run/{name}", description)
        machine.run(f"modprobe uinput; stdbuf -oL evemu-device /run/{name} > /run/{name}.node &")
        wait_for(f"a {name}", lambda: "/dev/input" in machine.run(f"cat /run/{name}.node"))
        self.node = machine.run(f"udevadm settle; cat /run/{name}.node").split()[-1]
        time.sleep(1)

    def play(self, reports: list[Report]) -> None:
        lines = [
            f"E: {1 + seconds:.6f} {kind:04x} {code:04x} {value}"
            for seconds, events in reports
            for kind, code, value in [*events, (0, 0, 0)]
        ]
        self.machine.write("/run/reports", lines)
        self.machine.run(f"evemu-play {self.node} < /run/reports")

    def press(self, *keys: int, seconds: float = 0.01) -> None:
        for key in keys:
            self.play([(0, [(KEY, key, 1)]), (seconds, [(KEY, key, 0)])])


class Remote(Gadget):
    UP, LEFT, RIGHT, DOWN, OK, SELECT, BACK, MENU = 103, 105, 106, 108, 0x160, 0x161, 158, 139

    def __init__(self, machine: Machine) -> None:
        keys = [self.UP, self.LEFT, self.RIGHT, self.DOWN, self.OK, self.SELECT, self.BACK, self.MENU]
        super().__init__(machine, "remote", keys, {})


class Gamepad(Gadget):
    SOUTH, EAST, NORTH, WEST, START = 0x130, 0x131, 0x133, 0x134, 0x13B
    STICK_X, STICK_Y, PAD_X, PAD_Y = 0, 1, 0x10, 0x11

    def __init__(self, machine: Machine) -> None:
        axes = {self.STICK_X: (-99, 99), self.STICK_Y: (-99, 99), self.PAD_X: (-1, 1), self.PAD_Y: (-1, 1)}
        super().__init__(machine, "gamepad", [self.SOUTH, self.EAST, self.NORTH, self.WEST, self.START], axes)

    def push(self, axis: int, value: int) -> None:
        self.play([(0, [(ABSOLUTE, axis, value)]), (0.01, [(ABSOLUTE, axis, 0)])])


class Xbox360Pad(Gadget):
    """Its driver gives the left button, X, the code that other pads give their top one."""

    IDENTITY = "0003 045e 028e 0114"
    X = 0x133

    def __init__(self, machine: Machine) -> None:
        buttons = [0x130, 0x131, self.X, 0x134, 0x136, 0x137, *range(0x13A, 0x13F)]
        super().__init__(machine, "xbox", buttons, dict.fromkeys([*range(6), 0x10, 0x11], (-1, 1)))


class Touchpad(Gadget):
    # It moves a pointer, and the whole of it is a button.
    PROPERTIES = 5
    BUTTON, ONE_FINGER, TWO_FINGERS = 0x110, 0x145, 0x14D

    def __init__(self, machine: Machine) -> None:
        axes = dict.fromkeys([0, 1, FINGER_X, FINGER_Y], (0, 500)) | {SLOT: (0, 1), TRACKING: (0, 65535)}
        super().__init__(
            machine, "touchpad", [self.BUTTON, self.ONE_FINGER, TOUCHING, self.TWO_FINGERS], axes
        )

    def scroll_down(self) -> None:
        def fingers(*axes: tuple[int, int]) -> list[Event]:
            return [(ABSOLUTE, *axis) for slot in (0, 1) for axis in ((SLOT, slot), *axes)]

        def touching(is_down: int) -> list[Event]:
            return [(KEY, TOUCHING, is_down), (KEY, self.TWO_FINGERS, is_down)]

        landing = [
            (ABSOLUTE, *axis)
            for slot in (0, 1)
            for axis in ((SLOT, slot), (TRACKING, slot), (FINGER_X, 200 + 80 * slot))
        ]
        slide = [(step / 50, fingers((FINGER_Y, 100 + 10 * step))) for step in range(1, 25)]
        self.play(
            [
                (0, landing + fingers((FINGER_Y, 100)) + touching(1)),
                *slide,
                (0.5, fingers((TRACKING, -1)) + touching(0)),
            ]
        )


class TouchScreen(Gadget):
    # It lies on the display.
    PROPERTIES = 2

    def __init__(self, machine: Machine) -> None:
        right, bottom = machine.width - 1, machine.height - 1
        axes = {0: right, 1: bottom, SLOT: 4, FINGER_X: right, FINGER_Y: bottom, TOOL: PALM, TRACKING: 65535}
        super().__init__(machine, "screen", [TOUCHING], {axis: (0, most) for axis, most in axes.items()})

    def at(self, slot: int, point: Place) -> list[Event]:
        x, y = self.machine.on_glass(point)
        # libinput judges a new touch by the tool that its slot has at that moment, so the tool comes first.
        axes = (SLOT, slot), (TOOL, 0), (TRACKING, slot), (FINGER_X, x), (FINGER_Y, y)
        return [(KEY, TOUCHING, 1), *((ABSOLUTE, *axis) for axis in axes)]

    def lifted(self, *slots: int) -> list[Event]:
        return [(ABSOLUTE, *axis) for slot in slots for axis in ((SLOT, slot), (TRACKING, -1))]

    def trace(self, steps: list[list[Place]], seconds: float, palm: bool = False) -> None:
        """Each step has a point for each finger. They lift at the end, and a palm is rejected first."""
        reports: list[Report] = [
            (seconds * step / (len(steps) - 1), [event for at in enumerate(points) for event in self.at(*at)])
            for step, points in enumerate(steps)
        ]
        reports += [(seconds + 0.005, [(ABSOLUTE, TOOL, PALM)])] * palm
        self.play([*reports, (seconds + 0.01, [*self.lifted(*range(len(steps[0]))), (KEY, TOUCHING, 0)])])

    def stroke(self, fingers: list[tuple[Place, Place]]) -> None:
        """Each finger comes down on its first point, and takes a second to reach its other one."""
        steps = [
            [(x + (to_x - x) * step // 8, y + (to_y - y) * step // 8) for (x, y), (to_x, to_y) in fingers]
            for step in range(9)
        ]
        self.trace(steps, 1)

    def tap(self, point: Place, seconds: float = 0.01) -> None:
        self.trace([[point], [point]], seconds)
