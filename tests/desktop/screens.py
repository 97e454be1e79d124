"""Finds the game in a picture of a screen."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass

CARD_BACK, CARD_FACE, ACCENT, DANGER = 0x2F6FE0, 0xF7F2E7, 0xFFC145, 0xC9302F

Place = tuple[int, int]


def wait_for(what: str, condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"never saw {what}")
        time.sleep(0.1)


@dataclass
class Picture:
    width: int
    pixels: list[int]

    def at(self, x: float, y: float) -> int:
        return self.pixels[int(y) * self.width + int(x)]


@dataclass
class Cards:
    """Where the cards lie on the screen."""

    left: int
    top: int
    pitch: int

    def point(self, row: float, col: float) -> Place:
        """A point on a card, clear of its symbol."""
        return int(self.left + (col + 0.1) * self.pitch), int(self.top + (row + 0.45) * self.pitch)


def find_cards(look: Callable[[], Picture], count: int, seconds: float = 30, rest: float = 0) -> Cards:
    """Waits until at least that many cards are dealt and at rest, all face down."""
    seen: list[list[int]] = [[]]

    def at_rest() -> bool:
        time.sleep(rest)
        seen[:] = seen[-1], [index for index, pixel in enumerate(look().pixels) if pixel == CARD_BACK]
        return len(seen[1]) > 100 * count and seen[0] == seen[1]

    wait_for("a dealt board", at_rest, seconds)
    width = look().width
    across = {index % width for index in seen[1]}
    starts = sorted(x for x in across if x - 1 not in across)
    return Cards(starts[1] - (starts[2] - starts[1]), seen[1][0] // width, starts[2] - starts[1])


def seeded_board(binary: str, options: list[str]) -> tuple[list[Place], list[Place]]:
    """The safe cards, centre first, and the bombs."""
    rows = subprocess.check_output([binary, "generate", *options], text=True).split()
    places = [(row, col) for row in range(len(rows)) for col in range(len(rows[0]))]
    bombs = [(row, col) for row, col in places if rows[row][col] == "*"]
    return [(len(rows) // 2, len(rows[0]) // 2), *(place for place in places if place not in bombs)], bombs
