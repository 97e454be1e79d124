"""An Arm binary draws, takes a tap and is heard, on an emulated board. Usage: arm.py aarch64|armv7 FOLDER"""

import sys
import time
from pathlib import Path

from device import SEEDED, Device
from displays import assert_square
from machine import SPEAKER, emulated
from screens import CARD_FACE, wait_for
from uinput import TouchScreen

BOARDS = {"aarch64": ("qemu-system-aarch64", "cortex-a53"), "armv7": ("qemu-system-arm", "cortex-a15")}


def main(processor: str, folder: Path) -> None:
    """The folder has the kernel, and the whole system as its initrd."""
    emulator, core = BOARDS[processor]
    options = {
        "-machine": ["virt,highmem=off"],
        "-cpu": [core],
        "-m": ["768"],
        "-kernel": [f"{folder}/kernel"],
        "-initrd": [f"{folder}/initrd"],
        "-append": ["quiet loglevel=0 console=ttyAMA0 rdinit=/bin/sh"],
        "-device": ["virtio-gpu-pci,xres=800,yres=480", *SPEAKER],
    }
    with emulated(emulator, options, folder, (800, 480)) as machine:
        machine.log_in()
        machine.run("export PATH=/bin:/sbin:/usr/bin:/usr/sbin")
        machine.run("mount -t proc none /proc; mount -t sysfs none /sys; mount -t devtmpfs none /dev")
        machine.run(
            "echo audio:x:29: > /etc/group; /lib/systemd/systemd-udevd --daemon --resolve-names=never"
        )
        machine.run("modprobe -a $(cat /modules)")
        device, screen = Device(machine, folder), TouchScreen(machine)
        machine.run(f"/flipmine --data-dir /var/lib/flipmine {' '.join(SEEDED)} < /dev/null > /said 2>&1 &")
        cards = device.cards()
        assert_square(machine.look(), cards)
        screen.tap(cards.point(4, 4))
        device.expect_moves("t40")
        wait_for("the cards turn", lambda: device.count(CARD_FACE) > 0)
        wait_for("a sound", machine.has_made_a_sound)
        time.sleep(2)
        assert machine.run("uname -m").startswith(processor)
        # An emulated processor is too slow to keep a sound card fed.
        said = [line for line in machine.run("cat /said").splitlines() if "underrun" not in line]
        assert not said, said
        device.passed(processor, f"on an emulated {core} it draws the board, takes a tap and is heard")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
