"""Boots the Raspberry Pi image on QEMU's Pi 3, and does the work of the firmware, which QEMU cannot run. Usage: pi.py IMAGE"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from card import Card
from machine import emulated
from screens import CARD_BACK, CARD_FACE, Picture, find_cards, wait_for

# The display that QEMU has lit from the start. The firmware would describe its own in the same way.
SIZE = (640, 480)
FRAMEBUFFER = {
    "compatible": ("s", "simple-framebuffer"),
    "reg": ("x", "3c100000", "96000"),
    "width": ("u", "640"),
    "height": ("u", "480"),
    "stride": ("u", "1280"),
    "format": ("s", "r5g6b5"),
}
# QEMU has no HDMI and no VideoCore for these drivers. Its watchdog reboots as soon as it is armed.
NOT_EMULATED = "module_blacklist=vc4,vchiq,bcm2835_wdt"


def main(image: Path, folder: Path) -> None:
    def look() -> Picture:
        known = {colour & 0xF8FCF8: colour for colour in (CARD_BACK, CARD_FACE)}
        return Picture(SIZE[0], [known.get(pixel & 0xF8FCF8, pixel) for pixel in machine.look().pixels])

    card = Card(image, folder)
    firmware = dict(
        line.split("=") for line in card.take("config.txt").read_text().splitlines() if "=" in line
    )
    tree = card.take("bcm2837-rpi-3-b.dtb")
    for name, (kind, *values) in FRAMEBUFFER.items():
        subprocess.run(["fdtput", "-p", "-t", kind, tree, "/framebuffer", name, *values], check=True)
    options = {
        "-machine": ["raspi3b"],
        "-kernel": [str(card.take(firmware["kernel"]))],
        "-initrd": [str(card.take("root.cpio.zst"))],
        "-dtb": [str(tree)],
        "-append": [f"{card.take('cmdline.txt').read_text().strip()} {NOT_EMULATED}"],
        "-drive": [f"file={card.path},format=raw,if=sd"],
        "-device": ["usb-tablet"],
        "-serial": ["null", f"file:{folder}/console"],
    }
    with emulated("qemu-system-aarch64", options, folder, SIZE) as machine:
        cards = find_cards(look, 20, 240, rest=2)

        def a_click_turns_it() -> bool:
            machine.click(cards.point(0, 2))
            time.sleep(5)
            return CARD_FACE in look().pixels

        # The emulated USB bus can find its pointer well after the board shows.
        wait_for("a card turn", a_click_turns_it, 90)
        time.sleep(15)
    assert card.saved_game().moves == ["t2"] and card.partition(-1)["size"] == 256 << 20
    print(
        "image: on an emulated Pi 3 it reads its card, draws the board, takes a click over USB and saves it"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
