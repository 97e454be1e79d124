"""What only a real X11 window shows: signals, files and the window manager. Usage: real_window.py BINARY"""

import os
import sys
import time
from pathlib import Path

from desktop import Desktop, desktop
from plays import OPTIONS, SIDE
from saves import saved_game
from screens import ACCENT, CARD_BACK, CARD_FACE, Place, seeded_board, wait_for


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
            assert screen.xdotool("search", "--class", "^org.flipmine.Flipmine$"), (
                "no desktop entry would match"
            )
            beginner = size()
            screen.xdotool("key", "--delay", 150, "l", "Tab", "Tab", "Return")
            wait_for(
                "a window that suits Expert", lambda: int(size().split("x")[0]) > int(beginner.split("x")[0])
            )
            screen.xdotool("sleep", 0.6, "key", "Right", "space")
            wait_for("a card turned by keys", lambda: CARD_FACE in screen.look().pixels)
            window = screen.xdotool("getactivewindow")
            screen.xdotool("windowminimize", "--sync", window)
            time.sleep(1)
            screen.xdotool("windowactivate", "--sync", window)
            wait_for("the window again", lambda: ACCENT in screen.look().pixels)
            assert CARD_FACE not in screen.look().pixels, "minimising did not pause the game"
            screen.xdotool("windowsize", "--sync", window, 900, 500)
            settings = screen.folder / ".config/flipmine/settings.toml"
            wait_for("the size saved", lambda: '"900x500"' in settings.read_text())
        with screen.running(binary):
            wait_for("the size that was chosen", lambda: size() == "900x500")
        settings.write_text('window = "maximised"')
        with screen.running(binary):
            wait_for("a maximised window", lambda: size().startswith("1280x"))
    print("real window: full screen, sizing and pause on minimising work")


def survive_a_kill(screen: Desktop, binary: str, first: Place) -> None:
    folder = screen.folder / "killed"
    options = ["--data-dir", str(folder)]

    with screen.running(binary, *OPTIONS, *options):
        screen.click(screen.find_cards(SIDE, SIDE).point(*first))
        wait_for("the move saved", lambda: saved_game(folder).moves)
        time.sleep(2)
        faces = screen.look().pixels.count(CARD_FACE)
    with screen.running(binary, *options):
        wait_for(
            "the game back, paused", lambda: {CARD_BACK, CARD_FACE} & set(screen.look().pixels) == {CARD_BACK}
        )
        screen.xdotool("search", "--sync", "--onlyvisible", "--name", "Flipmine", "windowfocus", "--sync")
        screen.xdotool("key", "p")
        wait_for("the same cards", lambda: screen.look().pixels.count(CARD_FACE) == faces)
    print("real window: the game survived kill -9")


def start_without_fonts(screen: Desktop, binary: str) -> None:
    (screen.folder / "fonts.conf").write_text("<fontconfig/>")
    with screen.running(
        "env", f"FONTCONFIG_FILE={screen.folder}/fonts.conf", binary, *OPTIONS, "--scale", "0.5"
    ):
        assert screen.find_cards(SIDE, SIDE).pitch <= 30
    installed = list(screen.folder.rglob("FlipmineSans-Medium.otf"))
    assert installed, "Slint now starts with no font, so src/platform/no_fonts.rs can be deleted"
    print("real window: it starts with no system font, at half scale")


def columns(screen: Desktop) -> int:
    picture = screen.look()
    across = {index % picture.width for index, pixel in enumerate(picture.pixels) if pixel == CARD_BACK}
    return sum(x - 1 not in across for x in across)


def pass_boards_around(screen: Desktop, binary: str) -> None:
    """Opens a file from the command line and another through the dialog, and pastes a code from one into the other."""
    (screen.folder / "wide.txt").write_text("*" + "." * 11 + "\n" + ("." * 12 + "\n") * 2)
    dialog = screen.folder / "bin/zenity"
    dialog.parent.mkdir()
    dialog.write_text(f"#!/bin/sh\necho {Path('tests/fixtures/files/board.mbf').resolve()}\n")
    dialog.chmod(0o755)
    # With no session bus there is no portal, and the stand-in for zenity answers.
    settings = [f"PATH={dialog.parent}:{os.environ['PATH']}", "DBUS_SESSION_BUS_ADDRESS=disabled:"]

    with screen.running("env", *settings, binary, str(screen.folder / "wide.txt")):
        wait_for("the file's board", lambda: columns(screen) == 12)
        screen.xdotool("search", "--name", "Flipmine", "windowfocus", "--sync", "key", "ctrl+c", "ctrl+o")
        wait_for("the chosen board", lambda: columns(screen) == 5)
        screen.xdotool("key", "ctrl+v")
        wait_for("the pasted board", lambda: columns(screen) == 12)
    print("real window: files open, and a code goes through the clipboard")


def main(binary: str) -> None:
    safe, _ = seeded_board(binary, OPTIONS)
    with desktop() as screen:
        survive_a_kill(screen, binary, safe[0])
        start_without_fonts(screen, binary)
        pass_boards_around(screen, binary)
        manage_window(screen, binary)


if __name__ == "__main__":
    main(sys.argv[1])
