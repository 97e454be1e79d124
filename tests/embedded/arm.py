"""The 64-bit Arm binary draws and takes a tap, on an emulated board. Usage: arm.py FOLDER"""

import sys
import time
from pathlib import Path

from device import SEEDED, Device
from displays import assert_square
from machine import emulated
from screens import CARD_FACE, wait_for
from uinput import TouchScreen


def main(folder: Path) -> None:
    """The folder has the kernel, and the whole system as its initrd."""
    options = {
        "-machine": ["virt"],
        "-cpu": ["cortex-a53"],
        "-m": ["768"],
        "-kernel": [f"{folder}/kernel"],
        "-initrd": [f"{folder}/initrd"],
        "-append": ["quiet loglevel=0 console=ttyAMA0 rdinit=/bin/sh"],
        "-device": ["virtio-gpu-pci,xres=800,yres=480"],
    }
    with emulated("qemu-system-aarch64", options, folder, (800, 480)) as machine:
        machine.run("export PATH=/bin:/sbin:/usr/bin:/usr/sbin")
        machine.run("mount -t proc none /proc; mount -t sysfs none /sys; mount -t devtmpfs none /dev")
        machine.run(
            "/lib/systemd/systemd-udevd --daemon --resolve-names=never; modprobe -a virtio_pci virtio_gpu evdev"
        )
        device, screen = Device(machine, folder), TouchScreen(machine)
        machine.run(f"/flipmine --data-dir /var/lib/flipmine {' '.join(SEEDED)} < /dev/null > /said 2>&1 &")
        cards = device.cards()
        assert_square(machine.look(), cards)
        screen.tap(cards.point(4, 4))
        device.expect_moves("t40")
        wait_for("the cards turn", lambda: device.count(CARD_FACE) > 0)
        time.sleep(2)
        assert machine.run("uname -m; cat /said") == "aarch64"
        device.passed("aarch64", "on an emulated Cortex-A53 it draws the board and takes a tap")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
