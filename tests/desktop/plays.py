"""Plays a win and a loss with xdotool, on X11 and on Wayland. Usage: plays.py BINARY"""

import subprocess
import sys

from desktop import WESTON_WIDTH, Desktop, desktop
from screens import ACCENT, DANGER, Picture, Place, find_cards, seeded_board, wait_for

OPTIONS = ["--level", "beginner", "--seed", "7"]
SIDE = 9


def play(screen: Desktop, binary: str, clicks: list[Place], ending: str, colour: int, cards: int) -> None:
    """Clicks the cards, then waits until that many cards' worth of a colour has been added."""
    with screen.running(binary, *OPTIONS):
        grid = screen.find_cards(SIDE, SIDE)
        expected = screen.look().pixels.count(colour) + cards * grid.pitch**2 // 3
        for place in clicks:
            screen.click(grid.point(*place))
        wait_for(ending, lambda: screen.look().pixels.count(colour) > expected)
        print(f"real window: saw {ending}")


def screenshot(session: Desktop) -> Picture:
    subprocess.run([*session.launcher, "weston-screenshooter"], cwd=session.folder, check=True, timeout=60)
    (file,) = session.folder.glob("wayland-screenshot*.png")
    pixels = subprocess.check_output(["convert", file, "-depth", "8", "bgra:-"])
    file.unlink()
    return Picture(WESTON_WIDTH, [pixel & 0xFFFFFF for pixel in memoryview(pixels).cast("I")])


def main(binary: str) -> None:
    safe, bombs = seeded_board(binary, OPTIONS)

    def win_and_lose(session: Desktop, system: str) -> None:
        play(session, binary, safe, f"a win on {system}", ACCENT, len(bombs))
        play(session, binary, [safe[0], bombs[0]], f"a loss on {system}", DANGER, 1)

    with desktop() as screen:
        win_and_lose(screen, "X11")
        with screen.weston("headless") as session, session.running(binary, *OPTIONS):
            find_cards(lambda: screenshot(session), SIDE * SIDE)
            print("real window: headless Weston shows a dealt board")
        # Headless Weston has no input devices.
        with screen.weston("x11") as session:
            win_and_lose(session, "Wayland")


if __name__ == "__main__":
    main(sys.argv[1])
