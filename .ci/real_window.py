"""Plays a win and a loss in a real window, with xdotool. Usage: real_window.py BINARY"""

import subprocess
import sys

from desktop import Desktop, desktop, wait_for

OPTIONS = ["--level", "beginner", "--seed", "7"]
SIDE = 9
ACCENT, DANGER = 0xFFC145, 0xC9302F

Place = tuple[int, int]


def board(binary: str) -> tuple[list[Place], list[Place]]:
    """The safe cards, centre first, and the bombs."""
    rows = subprocess.check_output([binary, "generate", *OPTIONS], text=True).split()
    places = [(row, col) for row in range(SIDE) for col in range(SIDE)]
    bombs = [(row, col) for row, col in places if rows[row][col] == "*"]
    return [(SIDE // 2, SIDE // 2), *(place for place in places if place not in bombs)], bombs


def play(screen: Desktop, binary: str, clicks: list[Place], ending: str, colour: int, cards: int) -> None:
    """Clicks the cards, then waits until that many cards' worth of a colour has been added."""
    with screen.running(binary, *OPTIONS):
        grid = screen.find_cards(SIDE, SIDE)
        expected = screen.look().pixels.count(colour) + cards * grid.pitch**2 // 3
        for place in clicks:
            screen.click(grid.point(*place))
        wait_for(ending, lambda: screen.look().pixels.count(colour) > expected)
        print(f"real window: saw {ending}")


def main(binary: str) -> None:
    safe, bombs = board(binary)
    with desktop() as screen:
        play(screen, binary, safe, "a win", ACCENT, len(bombs))
        play(screen, binary, [safe[0], bombs[0]], "a loss", DANGER, 1)


if __name__ == "__main__":
    main(sys.argv[1])
