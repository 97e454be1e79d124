"""Small screens, scales, keyboard layouts, workspaces and sudden endings, on X11. Usage: any_desktop.py BINARY"""

import json
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from desktop import Desktop, desktop
from plays import OPTIONS, SIDE
from saves import saved_game
from screens import ACCENT, CARD_BACK, CARD_FACE, seeded_board, wait_for

# X11's codes for the keys that have these letters on a US keyboard.
KEY_Q, KEY_W, KEY_F = 24, 25, 41
KEY_SHIFT, KEY_ALT = 50, 64


@contextmanager
def managed_desktop(size: str = "1280x800") -> Iterator[Desktop]:
    with desktop(size) as screen, screen.running("openbox"):
        wait_for("a window manager", screen.has_window_manager)
        yield screen


def window_box(screen: Desktop) -> tuple[int, int, int, int]:
    """Left, top, width and height, once the window has come to rest."""
    wait_for("the window", lambda: CARD_BACK in screen.look().pixels)
    time.sleep(0.6)
    report = subprocess.check_output(["xwininfo", "-name", "Flipmine"], env=screen.environment, text=True)
    left, top, width, height = map(
        int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", report)
    )
    return left, top, width, height


def fit_the_screen(binary: str) -> None:
    for width, height, factor, options, window in [
        (1024, 600, 1, [], "auto"),
        (1920, 1080, 2, [], "auto"),
        (1024, 600, 1, [], "3000x2000"),
        (1024, 600, 1, ["--scale", "4"], "auto"),
    ]:
        with managed_desktop(f"{width}x{height}") as screen:
            settings = screen.folder / "settings.toml"
            settings.write_text(f'window = "{window}"\n')
            command = [f"WINIT_X11_SCALE_FACTOR={factor}", binary, "--data-dir", str(screen.folder), *options]
            with screen.running("env", *command):
                for keys in [], ["l", "Right", "Right", "Return"]:
                    if keys:
                        screen.xdotool("key", "--delay", 150, *keys)
                    left, top, across, down = box = window_box(screen)
                    assert 0 <= left <= width - across and 0 < top <= height - down, (command, box)
                wait_for("Expert chosen", lambda: "expert" in settings.read_text())  # noqa: B023
                assert f'window = "{window}"' in settings.read_text(), settings.read_text()
    print("real window: it fits the screen, when it opens and when it grows")


def multiply_the_scale(binary: str) -> None:
    with managed_desktop("2560x1800") as screen:
        with screen.running("env", "WINIT_X11_SCALE_FACTOR=1.5", binary, *OPTIONS, "--scale", "1.5"):
            size = window_box(screen)[2:]
            assert size[0] == 820 * 2.25, size
            assert screen.find_cards(SIDE, SIDE).pitch > 120
            screen.xdotool("key", "n")
            assert window_box(screen)[2:] == size
        assert not (screen.folder / ".config/flipmine/settings.toml").exists(), "a size was saved"
    print("real window: --scale multiplies the display's factor, and a new game keeps the size")


def use_other_layouts(screen: Desktop, binary: str) -> None:
    folder = screen.folder / "layouts"
    subprocess.run(["setxkbmap", "ru"], env=screen.environment, check=True)
    with screen.running(binary, *OPTIONS, "--data-dir", str(folder)) as game:
        cards = screen.find_cards(SIDE, SIDE)
        screen.click(cards.point(4, 4))
        row, col = seeded_board(binary, OPTIONS)[1][0]
        screen.xdotool("mousemove", *cards.point(row, col), "sleep", 0.1, "key", KEY_F)
        screen.xdotool("keydown", "Control_L", "key", KEY_Q, "keyup", "Control_L")
        assert game.wait(30) == 0
    assert saved_game(folder).moves == ["t40", f"f{row * SIDE + col}"]

    subprocess.run(["setxkbmap", "fr"], env=screen.environment, check=True)
    moment = {"tiles": [0] * 15 + [64], "score": 0, "keeps_going": False}
    tiles = folder / "2048.jsonl"
    tiles.write_text(f'{{"version":1}}\n{json.dumps({"best": 0, "now": moment, "earlier": []})}\n')
    with screen.running(binary, "--game", "2048", "--data-dir", str(folder)):
        wait_for("2048", lambda: ACCENT in screen.look().pixels)
        screen.xdotool("sleep", 0.3, "key", KEY_W)
        wait_for(
            "the tile slide up",
            lambda: json.loads(tiles.read_text().splitlines()[1])["now"]["tiles"][3] == 64,
        )
    subprocess.run(["setxkbmap", "us"], env=screen.environment, check=True)
    print("real window: keys work on Russian and French layouts")


def change_workspace(screen: Desktop, binary: str) -> None:
    with screen.running(binary, *OPTIONS, "--data-dir", str(screen.folder / "workspaces")):
        screen.click(screen.find_cards(SIDE, SIDE).point(4, 4))
        wait_for("a card turn", lambda: CARD_FACE in screen.look().pixels)
        with screen.running("xev", "-geometry", "20x20+0+0", "-event", "owner_grab_button"):
            screen.xdotool(
                "search", "--sync", "--onlyvisible", "--name", "Event Tester", "windowactivate", "--sync"
            )
            time.sleep(0.6)
            assert CARD_FACE in screen.look().pixels, "a game that can still be seen was paused"
            screen.xdotool("set_desktop", 1)
            time.sleep(0.6)
            screen.xdotool("set_desktop", 0)
            wait_for("the window again", lambda: ACCENT in screen.look().pixels)
            assert CARD_FACE not in screen.look().pixels, "leaving the workspace did not pause the game"
    print("real window: leaving the workspace pauses the game")


def hold_modifiers(screen: Desktop, binary: str) -> None:
    folder, bombs = screen.folder / "modifiers", seeded_board(binary, OPTIONS)[1]
    flags = [f"f{row * SIDE + col}" for row, col in bombs[:2]]
    with screen.running(binary, *OPTIONS, "--data-dir", str(folder)):
        cards = screen.find_cards(SIDE, SIDE)
        screen.click(cards.point(4, 4))
        with screen.running("xev", "-geometry", "20x20+0+0", "-event", "owner_grab_button"):
            screen.xdotool(
                "search", "--sync", "--onlyvisible", "--name", "Event Tester", "windowactivate", "--sync"
            )
            screen.xdotool("keydown", "Control_L")
            screen.click(cards.point(*bombs[0]))
            wait_for("a flag by Ctrl+click", lambda: saved_game(folder).moves == ["t40", flags[0]])
            screen.xdotool("keyup", "Control_L")
        screen.xdotool("keydown", KEY_ALT, "keydown", KEY_SHIFT, "keyup", KEY_ALT, "keyup", KEY_SHIFT)
        screen.xdotool("keydown", KEY_ALT, "keydown", KEY_SHIFT, "keyup", KEY_SHIFT, "keyup", KEY_ALT)
        screen.xdotool("keydown", KEY_ALT, "keydown", KEY_SHIFT, "keyup", KEY_ALT, "keyup", KEY_SHIFT)
        screen.xdotool("mousemove", *cards.point(*bombs[1]), "sleep", 0.1, "key", KEY_F)
        wait_for("a flag by F", lambda: saved_game(folder).moves == ["t40", *flags])
    print("real window: modifiers count from another window, and none sticks")


def double_click_another_window(screen: Desktop, binary: str) -> None:
    folder, bombs = screen.folder / "covered", seeded_board(binary, OPTIONS)[1]
    with screen.running(binary, *OPTIONS, "--data-dir", str(folder)):
        cards = screen.find_cards(SIDE, SIDE)
        screen.click(cards.point(4, 4))
        x, y = cards.point(*bombs[0])
        with screen.running(
            "xev", "-geometry", f"80x80+{x - 40}+{y - 60}", "-event", "owner_grab_button"
        ) as other:
            screen.xdotool(
                "search", "--sync", "--onlyvisible", "--name", "Event Tester", "windowactivate", "--sync"
            )
            screen.click((x, y))
            other.kill()
            screen.xdotool("sleep", 0.2, "click", "--delay", 1, 1)
        screen.xdotool("sleep", 0.6, "click", 3)
        flag = f"f{bombs[0][0] * SIDE + bombs[0][1]}"
        wait_for("the game go on", lambda: saved_game(folder).moves == ["t40", flag])
    print("real window: a double click that closes another window turns no card beneath it")


def end_suddenly(
    screen: Desktop, binary: str, name: str, end: Callable[[subprocess.Popen[bytes]], object]
) -> int:
    """The flag comes too soon after the first save to have one of its own."""
    folder, (row, col) = screen.folder / name, seeded_board(binary, OPTIONS)[1][0]
    said = screen.folder / "said.log"
    with screen.running(
        "sh", "-c", f'exec "$@" 2>{said}', "sh", binary, *OPTIONS, "--data-dir", str(folder)
    ) as game:
        cards = screen.find_cards(SIDE, SIDE)
        screen.click(cards.point(4, 4))
        screen.click(cards.point(row, col), 3)
        time.sleep(0.3)
        end(game)
        status = game.wait(30)
    assert saved_game(folder).moves == ["t40", f"f{row * SIDE + col}"], name
    assert "panicked" not in said.read_text() and status in (0, 1), (status, said.read_text())
    print(f"real window: {name} saved the game")
    return status


def start_on_a_bare_display(binary: str) -> None:
    with desktop() as screen:
        said = screen.folder / "said.log"
        resources = [
            "xprop",
            "-root",
            "-f",
            "RESOURCE_MANAGER",
            "8s",
            "-set",
            "RESOURCE_MANAGER",
            "Xft.dpi: 0",
        ]
        subprocess.run(resources, env=screen.environment, check=True)
        no_bus = f"DBUS_SESSION_BUS_ADDRESS=unix:path={screen.folder}/none"
        with screen.running("env", no_bus, "sh", "-c", f'exec "$@" 2>{said}', "sh", binary, *OPTIONS):
            screen.find_cards(SIDE, SIDE)
        assert said.read_text() == "", said.read_text()
    print("real window: it opens quietly with Xft.dpi: 0 and no session bus")


def send(number: int, game: subprocess.Popen[bytes]) -> None:
    game.send_signal(number)


def main(binary: str) -> None:
    with desktop() as screen:
        for number in signal.SIGTERM, signal.SIGHUP:
            assert end_suddenly(screen, binary, number.name, partial(send, number)) == 0
        with screen.weston("x11") as session:
            end_suddenly(session, binary, "losing Wayland", lambda _: session.server.kill())
        end_suddenly(
            screen,
            binary,
            "losing the window",
            lambda _: screen.xdotool("search", "--name", "Flipmine", "windowclose"),
        )
        end_suddenly(screen, binary, "losing X11", lambda _: screen.server.terminate())
    with managed_desktop() as screen:
        use_other_layouts(screen, binary)
        change_workspace(screen, binary)
        hold_modifiers(screen, binary)
        double_click_another_window(screen, binary)
    start_on_a_bare_display(binary)
    fit_the_screen(binary)
    multiply_the_scale(binary)


if __name__ == "__main__":
    main(sys.argv[1])
