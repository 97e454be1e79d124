"""What the game writes, and what a power cut loses."""

import random
import time

from device import SEEDED, STATE, Device, Workbench
from machine import Machine
from screens import CARD_FACE, Cards, Place, wait_for

CUTS = 20
MOST_SECONDS_LOST = 1
MOST_BYTES_A_MINUTE = 500_000


def let_the_clock_run(device: Device) -> None:
    def written() -> tuple[int, int]:
        figures = device.machine.run("cat /sys/block/vda/stat").split()
        return int(figures[6]) * 512, int(figures[15])

    # The first wait lets the boot's own writes reach the disk.
    device.machine.run("sync; sleep 30; sync")
    before = written()
    device.machine.run("sleep 60")
    size, flushes = (after - start for start, after in zip(before, written(), strict=True))
    assert device.saved_game().milliseconds >= 75_000, "the clock is not saved"
    print(f"embedded: a running clock writes {size / 1000:.0f} KB and {flushes} flushes a minute")
    assert size <= MOST_BYTES_A_MINUTE


def play_for_a_while(
    machine: Machine, cards: Cards, bombs: list[Place], dice: random.Random
) -> list[tuple[int, float]]:
    """Flags come and go. Returns each one's card, and when it was clicked. Nothing reads or flushes the disk."""
    # A click just after Resume is taken for the second half of a double click.
    time.sleep(0.7)
    end, clicks = time.monotonic() + dice.uniform(1, 4), []
    while time.monotonic() < end:
        row, col = dice.choice(bombs)
        machine.click(cards.point(row, col), "right")
        clicks.append((row * 9 + col, time.monotonic()))
        time.sleep(dice.uniform(0.1, 0.7))
    return clicks


def check(bench: Workbench) -> None:
    (_, bombs), dice = bench.board(SEEDED), random.Random(1)
    with bench.boot() as device:
        device.wait_until_ready()
        cards = device.start_afresh(*SEEDED)
        device.machine.click(cards.point(4, 4))
        device.machine.run("rm /etc/default/flipmine")
        let_the_clock_run(device)
    kept, clicks, cut, oldest_lost = [40], list[tuple[int, float]](), 0.0, 0.0
    for cuts in range(CUTS + 1):
        with bench.boot(keep_disk=True) as device:
            device.wait_until_ready()
            saved = [int(move[1:]) for move in device.saved_game().moves]
            played = kept + [card for card, _ in clicks]
            assert len(saved) >= len(kept) and saved == played[: len(saved)], (saved, played)
            oldest_lost = max([oldest_lost, *(cut - when for _, when in clicks[len(saved) - len(kept) :])])
            assert "damaged" not in device.machine.run(f"udevadm settle; ls {STATE}")
            device.machine.press("p")
            wait_for("the game resumed", lambda: device.count(CARD_FACE) > 0)
            if cuts < CUTS:
                kept, clicks, cut = (
                    saved,
                    play_for_a_while(device.machine, cards, bombs, dice),
                    time.monotonic(),
                )
    print(f"embedded: {CUTS} power cuts in {len(saved)} moves lost none older than {oldest_lost:.2f} s")
    assert oldest_lost <= MOST_SECONDS_LOST
