"""Plays a win and a loss in a real window, with xdotool. Usage: real_window.py BINARY"""

import json
import subprocess
import sys
import time

from desktop import CARD_BACK, Desktop, desktop, wait_for

OPTIONS = ["--level", "beginner", "--seed", "7"]
SIDE = 9
ACCENT, DANGER, CARD_FACE = 0xFFC145, 0xC9302F, 0xF7F2E7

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


def manage_window(screen: Desktop, binary: str) -> None:
    """What needs a window manager: the size, full screen and minimising."""

    def size() -> str:
        return screen.xdotool(
            "search", "--sync", "--onlyvisible", "--name", "Flipmine", "getwindowgeometry"
        ).split()[-1]

    with screen.running("openbox"):
        wait_for("a window manager", screen.has_window_manager)
        with screen.running(binary, *OPTIONS, "--fullscreen"):
            wait_for("a full screen", lambda: size() == "1280x800")
            screen.find_cards(SIDE, SIDE)
            screen.xdotool("key", "F11")
            wait_for("F11 leave the full screen", lambda: size() != "1280x800")
        with screen.running(binary, *OPTIONS):
            screen.find_cards(SIDE, SIDE)
            beginner = size()
            screen.xdotool("key", "--delay", 150, "l", "Tab", "Tab", "Tab", "Return")
            wait_for(
                "a window that suits Expert", lambda: int(size().split("x")[0]) > int(beginner.split("x")[0])
            )
            screen.xdotool("key", "Right", "space")
            wait_for("a card turned by keys", lambda: CARD_FACE in screen.look().pixels)
            window = screen.xdotool("getactivewindow")
            screen.xdotool("windowminimize", "--sync", window)
            time.sleep(1)
            screen.xdotool("windowactivate", "--sync", window)
            wait_for("the window again", lambda: ACCENT in screen.look().pixels)
            assert CARD_FACE not in screen.look().pixels, "minimising did not pause the game"
    print("real window: full screen, sizing and pause on minimising work")


def survive_a_kill(screen: Desktop, binary: str, first: Place) -> None:
    folder = screen.folder / "killed"
    options = ["--data-dir", str(folder)]

    def saved_clock() -> int:
        games = folder / "games-1.jsonl"
        return int(json.loads(games.read_text().splitlines()[1])["milliseconds"]) if games.exists() else 0

    with screen.running(binary, *OPTIONS, *options):
        screen.click(screen.find_cards(SIDE, SIDE).point(*first))
        wait_for("two seconds of play saved", lambda: saved_clock() > 2000)
        faces = screen.look().pixels.count(CARD_FACE)
    with screen.running(binary, *options):
        wait_for(
            "the game back, paused", lambda: {CARD_BACK, CARD_FACE} & set(screen.look().pixels) == {CARD_BACK}
        )
        screen.xdotool("search", "--name", "Flipmine", "windowfocus", "--sync", "key", "p")
        wait_for("the same cards", lambda: screen.look().pixels.count(CARD_FACE) == faces)
    print("real window: the game survived kill -9")


def main(binary: str) -> None:
    safe, bombs = board(binary)
    with desktop() as screen:
        play(screen, binary, safe, "a win", ACCENT, len(bombs))
        play(screen, binary, [safe[0], bombs[0]], "a loss", DANGER, 1)
        survive_a_kill(screen, binary, safe[0])
        manage_window(screen, binary)


if __name__ == "__main__":
    main(sys.argv[1])
