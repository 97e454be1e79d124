"""A virtual machine with a display, a mouse, a keyboard, a disk and usually a root shell."""

import json
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from screens import Picture, Place, wait_for

PATIENCE = 180
SPEAKER = ("qemu-xhci", "usb-audio,audiodev=speaker")


@dataclass
class Hardware:
    size: Place = (800, 480)
    # A QEMU device. Any but the cirrus card is told the size.
    display: str = "bochs-display,vgamem=32M"
    kernel_options: str = ""
    is_read_only: bool = False
    # Time in the guest then goes by instructions, so that CPU figures repeat whatever the host's load.
    counts_instructions: bool = False
    more_devices: tuple[str, ...] = ()


def connect(path: Path) -> socket.socket:
    wait_for(f"QEMU open {path.name}", path.exists)
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(PATIENCE)
    connection.connect(str(path))
    return connection


class Machine:
    def __init__(self, folder: Path, size: Place) -> None:
        self.folder = folder
        self.width, self.height = size
        # How far the game turns its picture, clockwise. Pictures and points are always the player's way up.
        self.rotation = 0
        self.shell = connect(folder / "shell")
        self.monitor = connect(folder / "monitor").makefile("rw")
        self.monitor.readline()
        self.ask("qmp_capabilities")
        # QEMU's name for the display to look at, where there are several.
        self.display: dict[str, str] = {}

    def log_in(self) -> None:
        self.read_until(b"# ")
        self.shell.sendall(b"stty -echo; PS1=ready PS2= exec sh\n")
        self.read_until(b"\rready", b"\nready")
        self.run("PS1=")

    def read_until(self, *endings: bytes) -> bytes:
        received = b""
        while not received.endswith(endings):
            received += self.shell.recv(1) or b"\0"
            assert not received.endswith(b"\0"), "the machine has stopped"
        return received

    def run(self, command: str) -> str:
        self.shell.sendall(f"{command}\nprintf '\\004'\n".encode())
        return self.read_until(b"\4")[:-1].decode().replace("\r", "").strip()

    def write(self, path: str, lines: list[str]) -> None:
        self.run("\n".join([f"cat > {path} <<'END'", *lines, "END"]))

    def ask(self, command: str, **arguments: object) -> Any:  # noqa: ANN401
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor, flush=True)
        reply: dict[str, Any] = {"event": None}
        while "event" in reply:
            reply = json.loads(self.monitor.readline())
        assert "return" in reply, reply
        return reply["return"]

    def on_glass(self, point: Place) -> Place:
        x, y = point
        right, bottom = self.width - 1, self.height - 1
        return {0: (x, y), 90: (right - y, x), 180: (right - x, bottom - y), 270: (y, bottom - x)}[
            self.rotation
        ]

    def dump(self) -> bytes:
        self.ask("screendump", filename=str(self.folder / "screen.ppm"), **self.display)
        return (self.folder / "screen.ppm").read_bytes()

    def look(self) -> Picture:
        _, size, _, data = self.dump().split(b"\n", 3)
        if size.decode() != f"{self.width} {self.height}":
            return Picture(self.width, [0] * self.width * self.height)
        # QEMU pads each row to a multiple of four bytes.
        data = b"".join(
            data[row : row + 3 * self.width] for row in range(0, len(data), len(data) // self.height)
        )
        glass = [
            red << 16 | green << 8 | blue
            for red, green, blue in zip(data[::3], data[1::3], data[2::3], strict=True)
        ]
        if self.rotation in (0, 180):
            return Picture(self.width, glass[:: -1 if self.rotation else 1])
        upright = [pixel for x in reversed(range(self.width)) for pixel in glass[x :: self.width]]
        return Picture(self.height, upright[:: -1 if self.rotation == 270 else 1])

    def send(self, kind: str, *events: dict[str, object]) -> None:
        self.ask("input-send-event", events=[{"type": kind, "data": event} for event in events])

    def has_made_a_sound(self) -> bool:
        header = 44
        return any((self.folder / "heard.wav").read_bytes()[header:])

    def point_at(self, point: Place) -> None:
        x, y = self.on_glass(point)
        self.send(
            "abs",
            {"axis": "x", "value": x * 32768 // self.width},
            {"axis": "y", "value": y * 32768 // self.height},
        )

    def click(self, point: Place, button: str = "left") -> None:
        # The kernel drops a move to where the pointer already is, which a new run has not been told.
        self.point_at((point[0] + 2, point[1] + 2))
        self.point_at(point)
        for down in (True, False):
            self.send("btn", {"button": button, "down": down})
            # libinput takes anything quicker for a bouncing switch.
            time.sleep(0.06)

    def press(self, *keys: str, seconds: float = 0.3) -> None:
        for down, order in (True, keys), (False, keys[::-1]):
            for key in order:
                self.send("key", {"key": {"type": "qcode", "data": key}, "down": down})
        time.sleep(seconds)


@contextmanager
def emulated(program: str, options: dict[str, list[str]], folder: Path, size: Place) -> Iterator[Machine]:
    """The last serial port is for a shell. The power is cut at the end."""
    for name in ("monitor", "shell"):
        (folder / name).unlink(missing_ok=True)
    options = options | {
        "-accel": ["tcg"],
        "-nic": ["none"],
        "-audiodev": [f"wav,id=speaker,path={folder}/heard.wav"],
        "-display": ["none"],
        "-vga": ["none"],
        "-serial": [*options.get("-serial", []), f"unix:{folder}/shell,server=on,wait=on"],
        "-qmp": [f"unix:{folder}/monitor,server=on,wait=off"],
    }
    arguments = [
        word for option, values in options.items() for value in values for word in (option, value) if word
    ]
    with subprocess.Popen([program, *arguments], stderr=(folder / "qemu.log").open("w")) as qemu:
        try:
            yield Machine(folder, size)
        except OSError:
            print((folder / "qemu.log").read_text())
            raise
        finally:
            qemu.kill()


@contextmanager
def powered(system: Path, folder: Path, hardware: Hardware) -> Iterator[Machine]:
    """Boots `folder/disk` on a PC."""
    size = "" if hardware.display.startswith("cirrus") else ",xres={},yres={}".format(*hardware.size)
    mode, read_only = ("ro", "on") if hardware.is_read_only else ("rw", "off")
    kernel = f"root=/dev/vda rootfstype=ext4 {mode} quiet console=ttyS0 systemd.debug_shell=ttyS1"
    options = {
        "-m": ["256"],
        "-icount": ["shift=0"] if hardware.counts_instructions else [],
        "-kernel": [str(next(system.glob("boot/vmlinuz-*")))],
        "-initrd": [f"{system}/boot/initrd"],
        "-append": [f"{kernel} {hardware.kernel_options}"],
        "-drive": [f"file={folder}/disk,format=raw,if=virtio,readonly={read_only}"],
        "-device": [hardware.display + size, "virtio-tablet-pci", *hardware.more_devices],
        "-serial": [f"file:{folder}/console"],
    }
    with emulated("qemu-system-x86_64", options, folder, hardware.size) as machine:
        machine.log_in()
        try:
            yield machine
        except (AssertionError, SystemExit):
            machine.ask(
                "screendump",
                filename=f"{tempfile.gettempdir()}/flipmine-failure.png",
                format="png",
                **machine.display,
            )
            print(machine.run("journalctl --no-pager -u flipmine -n 15; cat /var/lib/flipmine/games-*"))
            raise
