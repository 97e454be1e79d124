"""Counts frames that are seen half drawn."""

import random
import time

from machine import Machine


def torn_frames(machine: Machine, dumps: int) -> int:
    """Opens and closes the menu over and over. With animation off, a whole frame is one of those two pictures."""
    whole, dice = set[bytes](), random.Random(1)
    for _ in range(4):
        machine.press("esc", seconds=2)
        whole.add(machine.dump())
    assert len(whole) == 2, f"the menu and the board make {len(whole)} pictures"
    seen = []
    for _ in range(dumps):
        machine.press("esc", seconds=0)
        time.sleep(dice.uniform(0, 0.1))
        # A real display is scanned while the machine runs, but a dump takes longer than a frame.
        machine.ask("stop")
        seen.append(hash(machine.dump()))
        machine.ask("cont")
    counts = [seen.count(hash(picture)) for picture in whole]
    assert min(counts) > dumps / 10, f"the picture hardly changed: {counts}"
    return dumps - sum(counts)
