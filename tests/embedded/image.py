"""What the PC image has to do."""

import argparse
import random
import tempfile
import time
from pathlib import Path

from card import Card
from device import MEGABYTE, TABLE
from first_tap import first_tap
from flash import MOST_SECONDS_LOST, play_for_a_while
from machine import PATIENCE, SPEAKER, Machine, emulated
from parts import run_each
from screens import CARD_BACK, CARD_FACE, Cards, find_cards, wait_for
from tearing import torn_frames

CUTS, DUMPS = 100, 1000
THEME = Path(__file__).parents[2] / "ui/theme/folders/classic"
# The image has no login, so this has the kernel start a shell beside /init.
WITH_A_SHELL = 'init=/bin/sh -- -c "(busybox stty -echo; sh -i) <>/dev/ttyS1 >&0 2>&0 & exec /init"'


def dealt(machine: Machine) -> Cards:
    return find_cards(machine.look, 20, PATIENCE, rest=0.5)


def turn_a_card(machine: Machine, cards: Cards) -> None:
    machine.click(cards.point(1, 1))
    wait_for("a card turn", lambda: CARD_FACE in machine.look().pixels)
    time.sleep(2)


def start(image: Path, folder: Path) -> None:
    card = Card(image, folder)
    with card.boot() as machine:
        cards = dealt(machine)
        turn_a_card(machine, cards)
    card, boards, times = Card(image, folder), set(), []
    for _ in range(3):
        times.append(first_tap(card, cards))
        boards.add("".join(card.saved_game().board))
        card.ask_the_data("rm flipmine/games-1.jsonl", writes=True)
    size = image.stat().st_size / MEGABYTE
    print(f"image: {size:.1f} MB, and it starts in 48 MB of memory")
    for at in times:
        print(
            f"image: it takes a tap after {at.instructions:.2f} s of instructions, {at.clock:.2f} s by its clock"
        )
    assert len(boards) == len(times), "two boots dealt the same board"
    assert size <= 24
    assert all(at.clock <= 1 for at in times), "the first tap takes more than a second"


def firmware(image: Path, folder: Path) -> None:
    """As a real PC starts it: from a USB stick, on the firmware's display, with everything else on USB too."""
    card = Card(image, folder)
    card.set_kiosk("kiosk-sound = true")
    options = {
        "-machine": ["q35"],
        "-m": ["256"],
        "-bios": ["/usr/share/ovmf/OVMF.fd"],
        "-drive": [f"file={card.path},format=raw,if=none,id=stick"],
        "-device": [*SPEAKER, "usb-storage,drive=stick", "ramfb"],
        "-serial": ["null"],
    }
    with emulated("qemu-system-x86_64", options, folder, (800, 600)) as machine:
        cards = dealt(machine)
        machine.ask("device_add", driver="usb-tablet")
        time.sleep(4)
        turn_a_card(machine, cards)
        wait_for("a sound", machine.has_made_a_sound)
        time.sleep(8)
    assert card.saved_game().moves and "Block count:              262144" in card.ask_the_data("stats")
    print(
        "image: it boots from USB through UEFI, takes a mouse that is plugged in, is heard, and grows its data"
    )


def operator(image: Path, folder: Path) -> None:
    card = Card(image, folder)
    card.mtools("mlabel", "::LOBBY")
    card.ask_the_data("set_super_value error_count 1", writes=True)
    card.set_kiosk("rotate = 90", "level = '5x5x3'")
    with card.boot() as machine:
        machine.rotation = 90
        turn_a_card(machine, dealt(machine))
    assert card.saved_game().moves == ["t6"] and "error count" not in card.ask_the_data("stats")

    card = Card(image, folder)
    card.put(THEME, "theme")
    # A theme has a budget of CPU time, which the host's load must not use up.
    with card.boot({"-icount": ["shift=0"]}) as machine:
        wait_for("the theme's grey", lambda: machine.look().pixels.count(0xC6C6C6) > 10_000, PATIENCE)

    card.set_kiosk("", "demo = yes please")
    with card.boot() as machine:
        wait_for("the reason in words", lambda: machine.look().pixels.count(TABLE) > 100_000, PATIENCE)
        time.sleep(2)
        assert len(set(pixels := machine.look().pixels)) > 50 and CARD_BACK not in pixels
    assert "/boot/kiosk.toml: line 2 is not understood" in (folder / "console").read_text()
    print("image: the kiosk file and the theme are read from the boot partition, and a mistake is shown")


def system(image: Path, folder: Path) -> None:
    options = {"-append": [WITH_A_SHELL], "-device": ["i6300esb"], "-action": ["watchdog=pause"]}
    with Card(image, folder).boot(options) as machine:
        machine.log_in()
        dealt(machine)
        assert "Read-only" in machine.run("echo > /probe") and "Read-only" in machine.run(
            "echo > /boot/probe"
        )
        assert machine.run("echo /proc/net/tcp* /proc/net/udp*") == "/proc/net/tcp* /proc/net/udp*"
        game = machine.run("busybox pidof flipmine")
        assert "Uid:\t1000" in machine.run(f"cat /proc/{game}/status")
        machine.run(f"kill -KILL {game}; sleep 40")
        assert machine.run("busybox pidof flipmine") not in (game, ""), "the game was not started again"
        machine.run("kill -STOP $(busybox pidof flipmine)")
        wait_for("the watchdog bite", lambda: machine.ask("query-status")["status"] == "watchdog", 60)
    print("image: it is read-only with no network, restarts a game that dies, and reboots if one hangs")


def tearing(image: Path, folder: Path) -> None:
    card = Card(image, folder)
    card.set_kiosk("animation = 'off'")
    with card.boot() as machine:
        dealt(machine)
        torn = torn_frames(machine, DUMPS)
    print(f"image: {torn} of {DUMPS} dumps are torn")
    assert torn == 0


def power(image: Path, folder: Path) -> None:
    card, dice, oldest_lost = Card(image, folder), random.Random(1), 0.0
    card.set_kiosk("level = '9x4x14'", "deal = 'classic'")
    with card.boot() as machine:
        cards = dealt(machine)
        turn_a_card(machine, cards)
    board, kept = card.saved_game().board, card.saved_game().moves
    bombs = [(row, col) for row, line in enumerate(board) for col, mark in enumerate(line) if mark == "*"]
    for _ in range(CUTS):
        with card.boot() as machine:
            wait_for("the game", lambda: TABLE in machine.look().pixels, PATIENCE)
            machine.press("p")
            wait_for("the game resumed", lambda: CARD_FACE in machine.look().pixels)
            clicks, cut = play_for_a_while(machine, cards, bombs, dice), time.monotonic()
        saved = card.saved_game().moves
        played = [int(move[1:]) for move in kept] + [index for index, _ in clicks]
        assert len(saved) >= len(kept) and [int(move[1:]) for move in saved] == played[: len(saved)], (
            saved,
            played,
        )
        oldest_lost = max([oldest_lost, *(cut - when for _, when in clicks[len(saved) - len(kept) :])])
        kept = saved
    print(f"image: {CUTS} power cuts in {len(kept)} moves lost none older than {oldest_lost:.2f} s")
    assert oldest_lost <= MOST_SECONDS_LOST and "damaged" not in card.ask_the_data("ls flipmine")


PARTS = {part.__name__: part for part in (start, firmware, operator, system, tearing, power)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)}; all by default")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        run_each(asked.parts or list(PARTS), lambda part: PARTS[part](asked.image, Path(folder)))


if __name__ == "__main__":
    main()
