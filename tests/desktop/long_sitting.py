"""Plays many games in a real window, and compares what partial repainting left with a full repaint.

Usage: long_sitting.py BINARY [GAMES]
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from desktop import Desktop, desktop
from saves import saved_game
from screens import CARD_BACK, Cards, Place, wait_for

ROWS, COLS = 16, 30
# Rounded edges are blended a little differently where a repainted rectangle cuts them.
TOLERANCE = 64


class Sitting:
    def __init__(self, screen: Desktop, process: int) -> None:
        self.screen, self.process, self.comparisons = screen, process, 0
        self.window = screen.xdotool("search", "--sync", "--onlyvisible", "--name", "Flipmine")
        self.width = screen.frame()[0]

    def grab(self, top: int = 0) -> bytes:
        return self.screen.frame()[1][top * self.width :].tobytes()

    def is_busy(self) -> bool:
        """On a loaded machine the picture can stand still while the game works through its input."""
        return Path(f"/proc/{self.process}/stat").read_text().rpartition(") ")[2][0] != "S"

    def at_rest(self, top: int = 0, seconds: float = 0.1) -> bytes:
        while True:
            before = self.grab(top)
            time.sleep(seconds)
            if not self.is_busy() and before == self.grab(top):
                return before

    def first_frame_after(self, action: Callable[[], object], top: int) -> bytes:
        before, deadline = self.grab(top), time.monotonic() + 30
        action()
        while self.grab(top) == before:
            assert time.monotonic() < deadline, "nothing changed on the screen"
        # The frame may have been caught half copied. The next is at least 16 ms away.
        time.sleep(0.006)
        return self.grab(top)

    def keep(self, **pictures: bytes) -> None:
        folder = tempfile.mkdtemp()
        for name, pixels in pictures.items():
            size = f"{self.width}x{len(pixels) // 4 // self.width}"
            command = [
                "convert",
                "-size",
                size,
                "-depth",
                "8",
                "bgra:-",
                "-alpha",
                "off",
                f"{folder}/{name}.png",
            ]
            subprocess.run(command, input=pixels, check=True)
        print(f"the pictures are in {folder}")

    def expect_fresh(self, picture: bytes, when: str, top: int = 0) -> None:
        """A window that is mapped again is painted whole."""
        self.screen.xdotool("windowunmap", "--sync", self.window, "windowmap", "--sync", self.window)
        wait_for("the window again", lambda: any(self.grab(top)[: 4 * self.width * 50]))
        fresh = self.at_rest(top)
        self.comparisons += 1
        if fresh != picture:
            stale = [
                at // 4
                for at, (a, b) in enumerate(zip(picture, fresh, strict=True))
                if abs(a - b) > TOLERANCE
            ]
            if stale:
                self.keep(stale=picture, fresh=fresh)
            assert not stale, f"{when}: stale from {divmod(stale[0], self.width)[::-1]}, below row {top}"


def saved_board(screen: Desktop) -> list[str]:
    wait_for("a saved game", lambda: saved_game(screen.folder / "data").board)
    return saved_game(screen.folder / "data").board


def play(sitting: Sitting, cards: Cards, board: list[str], dice: random.Random, check: bool) -> None:
    """Flags and turns some cards, with the odds on half the time, and then wins or loses."""
    screen = sitting.screen

    def click_all(places: list[Place], button: int) -> None:
        steps = [
            word
            for place in places
            for word in ("mousemove", *cards.point(*place), "click", "--delay", 2, button)
        ]
        screen.xdotool(*steps)

    places = [(row, col) for row in range(ROWS) for col in range(COLS)]
    dice.shuffle(places)
    bombs = [(row, col) for row, col in places if board[row][col] == "*"]
    safe = [(row, col) for row, col in places if board[row][col] != "*"]
    if dice.random() < 0.5:
        screen.xdotool("key", "o")
    click_all(bombs[1:8], 3)
    click_all(safe[:25], 1)
    if check:
        sitting.expect_fresh(sitting.at_rest(cards.top, 0.3), "in the middle of a game", cards.top)
    click_all(safe[25:] if dice.random() < 0.05 else bombs[:1], 1)
    if check:
        sitting.expect_fresh(sitting.at_rest(seconds=0.7), "at the end of a game")


def clock_goes_on(screen: Desktop, binary: str) -> None:
    """Scrolling with the odds on makes Slint sweep its cache of text."""
    options = ["--rows", "120", "--cols", "120", "--bombs", "2200", "--deal", "opening"]
    with screen.running(binary, *options) as program:
        wait_for("the board", lambda: CARD_BACK in screen.look().pixels)
        sitting = Sitting(screen, program.pid)
        screen.click((500, 350))
        screen.xdotool("windowfocus", "--sync", sitting.window, "key", "o")
        for button in (4, 5) * 3:
            screen.xdotool("click", "--repeat", 25, "--delay", 20, button)
        for _ in range(3):
            before = sitting.at_rest()
            wait_for("the clock move", lambda: sitting.grab() != before, seconds=5)  # noqa: B023
    print("real window: the clock goes on after scrolling with the odds on")


def main(binary: str, games: int) -> None:
    dice = random.Random(games)
    with desktop() as screen:
        clock_goes_on(screen, binary)
        (screen.folder / "data").mkdir()
        (screen.folder / "data/settings.toml").write_text('animation = "fast"')
        with screen.running(
            binary, "--level", "expert", "--data-dir", str(screen.folder / "data")
        ) as program:
            cards, sitting = screen.find_cards(ROWS, COLS), Sitting(screen, program.pid)
            for game in range(1, games + 1):
                screen.xdotool("windowfocus", "--sync", sitting.window, "key", "n")
                wait_for("the last game gone", lambda: not (screen.folder / "data/games-1.jsonl").exists())
                screen.click(cards.point(ROWS // 2, COLS // 2))
                board = saved_board(screen)
                # A full repaint heals what is stale, so most games go unchecked and faults have time to build up.
                check = game % 5 == 0
                if check:
                    sitting.first_frame_after(lambda: screen.xdotool("key", "p"), cards.top)
                    sitting.at_rest()
                    resumed = sitting.first_frame_after(
                        lambda: screen.xdotool("key", "--delay", 0, "p"), cards.top
                    )
                    sitting.expect_fresh(resumed, "in the first frame after a pause", cards.top)
                    screen.xdotool("windowfocus", "--sync", sitting.window)
                play(sitting, cards, board, dice, check)
    print(f"real window: {games} games, and {sitting.comparisons} pictures that match a full repaint")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 300)
