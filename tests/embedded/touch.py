"""A multi-touch screen made with uinput inside the machine, so that fingers pass through the kernel and libinput."""

from machine import HEIGHT, WIDTH, Machine
from screens import Place, wait_for

KEY, ABSOLUTE = 1, 3
TOUCHING = 0x14A
SLOT, FINGER_X, FINGER_Y, TRACKING = 0x2F, 0x35, 0x36, 0x39
TOOL, PALM = 0x37, 2
AXES = {
    0: WIDTH - 1,
    1: HEIGHT - 1,
    SLOT: 4,
    FINGER_X: WIDTH - 1,
    FINGER_Y: HEIGHT - 1,
    TOOL: PALM,
    TRACKING: 65535,
}


def mask(kind: int, codes: list[int]) -> list[str]:
    bits = sum(1 << code for code in codes).to_bytes(max(codes) // 64 * 8 + 8, "little")
    return [f"B: {kind:02x} {bits[at : at + 8].hex(' ')}" for at in range(0, len(bits), 8)]


def write_file(machine: Machine, path: str, lines: list[str]) -> None:
    machine.run("\n".join([f"cat > {path} <<END", *lines, "END"]))


class TouchScreen:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        description = ["# EVEMU 1.3", "N: Test touch screen", "I: 0006 0001 0001 0001", "P: 02" + " 00" * 7]
        description += mask(0, [0, KEY, ABSOLUTE]) + mask(KEY, [TOUCHING]) + mask(ABSOLUTE, list(AXES))
        description += [f"A: {axis:02x} 0 {most} 0 0 5" for axis, most in AXES.items()]
        write_file(machine, "/run/screen", description)
        machine.run("modprobe uinput; stdbuf -oL evemu-device /run/screen > /run/node &")
        wait_for("a touch screen", lambda: "/dev/input" in machine.run("cat /run/node"))
        self.node = machine.run("udevadm settle; cat /run/node").split()[-1]

    def stroke(
        self, fingers: list[tuple[Place, Place]], seconds: float, steps: int = 1, palm: bool = False
    ) -> None:
        """Each finger comes down on its first point, moves to its second, and lifts. A palm is rejected first."""
        lines: list[str] = []

        def frame(time: float, events: list[tuple[int, int, int]]) -> None:
            lines.extend(
                f"E: {1 + time:.6f} {kind:04x} {code:04x} {value}"
                for kind, code, value in [*events, (0, 0, 0)]
            )

        for step in range(steps + 1):
            events = [(KEY, TOUCHING, 1)]
            for slot, (start, end) in enumerate(fingers):
                x, y = (a + (b - a) * step // steps for a, b in zip(start, end, strict=True))
                x, y = self.machine.on_glass((x, y))
                # libinput judges a new touch by the tool that its slot has at that moment, so the tool comes first.
                events += [
                    (ABSOLUTE, *axis)
                    for axis in ((SLOT, slot), (TOOL, 0), (TRACKING, slot), (FINGER_X, x), (FINGER_Y, y))
                ]
            frame(seconds * step / steps, events)
        if palm:
            frame(seconds + 0.005, [(ABSOLUTE, TOOL, PALM)])
        lifts = [(ABSOLUTE, *axis) for slot in range(len(fingers)) for axis in ((SLOT, slot), (TRACKING, -1))]
        frame(seconds + 0.01, [*lifts, (KEY, TOUCHING, 0)])
        write_file(self.machine, "/run/stroke", lines)
        self.machine.run(f"evemu-play {self.node} < /run/stroke")

    def tap(self, point: Place, seconds: float = 0.01) -> None:
        self.stroke([(point, point)], seconds)
