"""How soon after the kernel's start the image takes a tap, in a machine whose time goes by instructions."""

import time
from typing import NamedTuple

from card import Card
from machine import Machine, connect
from screens import CARD_BACK, Cards

KERNEL_ENTRY = 0x1000000
# The chipset's timer, which counts the machine's time in 24 bits.
TIMER_PORT, TIMER_HERTZ = 0x608, 3_579_545
# libinput takes quicker clicks for a bouncing switch.
TAP_SECONDS = 0.04


class Elapsed(NamedTuple):
    """In seconds, with an instruction counted as a nanosecond."""

    instructions: float
    # It also runs while the machine waits, mostly for the host to read the disk.
    clock: float


class Stopwatch:
    """Lets a stopped machine run in short steps."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.seconds = machine, 0.0
        self.count, self.first_instruction = self.read(), self.instruction()

    def instruction(self) -> int:
        return int(self.machine.ask("query-replay")["icount"])

    def elapsed(self) -> Elapsed:
        return Elapsed((self.instruction() - self.first_instruction) / 1e9, self.seconds)

    def read(self) -> int:
        return int(
            self.machine.ask("human-monitor-command", **{"command-line": f"i/w {TIMER_PORT}"}).split()[-1], 16
        )

    def run_until(self, seconds: float) -> None:
        while self.seconds < seconds:
            self.machine.ask("cont")
            time.sleep(0.002)
            self.machine.ask("stop")
            count = self.read()
            self.seconds, self.count = self.seconds + (count - self.count) % (1 << 24) / TIMER_HERTZ, count


def run_to_the_kernel(machine: Machine) -> None:
    """Through QEMU's stub for debuggers. The firmware and the unpacking of the kernel come before this."""
    with connect(machine.folder / "debugger") as stub:
        for packet in f"Z1,{KERNEL_ENTRY:x},1", "c", f"z1,{KERNEL_ENTRY:x},1":
            stub.sendall(f"${packet}#{sum(packet.encode()) % 256:02x}".encode())
            while stub.recv(1) != b"#":
                pass


def first_tap(card: Card, cards: Cards) -> Elapsed:
    """Taps as soon as a card shows, and returns the time. The tap has to count."""
    options = {
        "-icount": ["shift=0"],
        "-gdb": [f"unix:{card.folder}/debugger,server=on,wait=off"],
        # With the same date at each boot, the clock is no random source either.
        "-rtc": ["base=2030-01-01,clock=vm"],
        "-S": [""],
    }
    with card.boot(options) as machine:
        run_to_the_kernel(machine)
        stopwatch = Stopwatch(machine)
        while CARD_BACK.to_bytes(3) not in machine.dump():
            assert stopwatch.seconds < 4, "no card appeared"
            stopwatch.run_until(stopwatch.seconds + 0.005)
        tapped = stopwatch.elapsed()
        for down in True, False:
            machine.ask("cont")
            machine.point_at(cards.point(0, 1))
            machine.send("btn", {"button": "left", "down": down})
            stopwatch.run_until(stopwatch.seconds + TAP_SECONDS)
        stopwatch.run_until(stopwatch.seconds + 2)
    assert card.saved_game().moves == ["t1"], f"the tap at {tapped.clock:.2f} s did not count"
    return tapped
