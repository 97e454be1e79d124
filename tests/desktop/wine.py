"""Plays the programs of the Windows zip under Wine. tests/checks/windows sets Wine up. Usage: wine.py ZIP"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import dropping
import sound
from desktop import Desktop, desktop
from plays import OPTIONS, SIDE, play
from real_window import columns, survive_a_kill
from saves import saved_game
from screens import ACCENT, DANGER, seeded_board, wait_for

DRIVE = Path(os.environ["WINEPREFIX"]) / "drive_c"
DATA = DRIVE / "users" / os.environ["USER"] / "AppData/Roaming/flipmine"
PURPLE = 0x7A3FD0


def inspect(folder: Path) -> None:
    for name, subsystem in ("flipmine.exe", "GUI"), ("flipmine.com", "CUI"), ("flipmine-design.exe", "CUI"):
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", folder / name], text=True)
        assert f"(Windows {subsystem})" in headers, name
        for library in re.findall(r"DLL Name: (.*)", headers):
            assert library.startswith("api-ms-") or (DRIVE / "windows/system32" / library.lower()).exists(), (
                library
            )
        # An icon, a version and a manifest.
        assert all(f"ID: 0x0000{kind}," in headers for kind in ("0e", "10", "18")), name
        assert b"PerMonitorV2" in (folder / name).read_bytes()
    print("wine: the programs need only the system's libraries, and have their resources")


def use_the_terminal(screen: Desktop, folder: Path) -> None:
    script = [
        "@echo off",
        "flipmine play --seed 7 --json < moves.txt",
        "echo status %errorlevel%",
        "flipmine analyze missing.txt",
        "echo status %errorlevel%",
        "flipmine generate --level nonsense",
        "echo status %errorlevel%",
        "flipmine.exe --version",
    ]
    (folder / "moves.txt").write_text("4 4\r\n")
    (folder / "try.bat").write_text("\r\n".join(script))
    said = subprocess.check_output(
        ["wine", "cmd", "/c", "try.bat"],
        cwd=folder,
        env=screen.environment,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert re.findall(r"status (\d)", said) == ["0", "1", "2"], said
    assert all(part in said for part in ('"returns":0', "missing.txt", "\nflipmine 0.")), said
    print("wine: in cmd the commands read, print and return their status")


def press(screen: Desktop, *keys: str) -> None:
    screen.xdotool("search", "--onlyvisible", "--name", "Flipmine", "windowactivate", "--sync")
    screen.xdotool("key", *keys)


def end_in_each_way(screen: Desktop, game: str) -> None:
    """The clock alone is saved only every 15 s, so a later time shows that the end saved it."""
    endings: dict[str, Callable[[], object]] = {
        "closing the window": lambda: press(screen, "alt+F4"),
        "the end of the session": lambda: subprocess.run(
            ["wineboot", "--end-session", "--force", "--kill", "--shutdown"],
            env=screen.environment,
            check=True,
        ),
    }
    for name, end in endings.items():
        shutil.rmtree(DATA, ignore_errors=True)
        with screen.running(game, *OPTIONS) as program:
            screen.click(screen.find_cards(SIDE, SIDE).point(4, 4))
            time.sleep(4)
            assert saved_game(DATA).moves == ["t40"] and saved_game(DATA).milliseconds < 2000
            end()
            program.wait(30)
        assert saved_game(DATA).milliseconds > 3000, name
        print(f"wine: {name} saves, in a profile with a space and Chinese in its name")


def pass_boards_around(screen: Desktop, game: str) -> None:
    shutil.copy("tests/fixtures/files/board.mbf", DRIVE)
    with screen.running(game, *OPTIONS):
        screen.find_cards(SIDE, SIDE)
        press(screen, "ctrl+o")
        wait_for("the dialog", lambda: screen.look().pixels.count(0xFFFFFF) > 100_000)
        time.sleep(1)
        screen.xdotool("type", "C:\\board.mbf")
        screen.xdotool("key", "Return")
        wait_for("the chosen board", lambda: columns(screen) == 5)
        press(screen, "ctrl+c")
        paste = ["xclip", "-out", "-selection", "clipboard"]
        wait_for(
            "the code on the clipboard",
            lambda: subprocess.run(
                paste, env=screen.environment, capture_output=True, check=False
            ).stdout.startswith(b"FM1"),
        )
        (screen.folder / "wide.txt").write_text(("*" + "." * 11 + "\n") * 3)
        with screen.running("xclip", "-quiet", "-selection", "clipboard", str(screen.folder / "wide.txt")):
            time.sleep(3)
            press(screen, "ctrl+v")
            wait_for("the pasted board", lambda: columns(screen) == 12)
    print("wine: the file dialog opens a board, and the clipboard works both ways")


def edit_live(screen: Desktop, game: str, design: str) -> None:
    def is_purple() -> bool:
        return screen.look().pixels.count(PURPLE) > 5000

    theme = DATA / "themes/Dusk/theme.toml"
    theme.parent.mkdir(parents=True)
    theme.write_text("version = 1\r\nname = 'Dusk'\r\n")
    with screen.running(game, *OPTIONS, "--theme", "dusk"):
        screen.find_cards(SIDE, SIDE)
        theme.write_text(f"{theme.read_text()}card-back = '#{PURPLE:x}'\r\n")
        wait_for("the theme's new colour", is_purple)
    shutil.rmtree(DRIVE / "markup", ignore_errors=True)
    with screen.running(design, "C:\\markup", *OPTIONS):
        screen.find_cards(SIDE, SIDE)
        themes = DRIVE / "markup/theme/themes.slint"
        themes.write_text(re.sub(r"card-back: #\w+", f"card-back: #{PURPLE:x}", themes.read_text()))
        # Under Wine a change in a subfolder goes unnoticed, so a file at its top is saved too.
        (DRIVE / "markup/app.slint").write_text((DRIVE / "markup/app.slint").read_text())
        wait_for("the markup's new colour", is_purple)
    print("wine: a theme folder and the designer's markup reload when they are saved")


def main(archive: str) -> None:
    with desktop() as screen, screen.running("openbox"):
        subprocess.run(["unzip", "-q", archive, "-d", screen.folder], check=True)
        folder = screen.folder / Path(archive).stem
        # Whichever program starts Wine gives it its display, and ALSA would complain of having no card.
        for environment in os.environ, screen.environment:
            environment.update(DISPLAY=screen.environment["DISPLAY"], ALSA_CONFIG_PATH="/dev/null")

        def launcher(name: str) -> str:
            script = screen.folder / name
            script.write_text(f'#!/bin/sh\nexec wine {shlex.quote(str(folder / name))} "$@"\n')
            script.chmod(0o755)
            return str(script)

        game = launcher("flipmine.exe")
        inspect(folder)
        use_the_terminal(screen, folder)
        shutil.rmtree(DATA, ignore_errors=True)
        safe, bombs = seeded_board(game, OPTIONS)
        play(screen, game, safe, "a win under Wine", ACCENT, len(bombs))
        play(screen, game, [safe[0], bombs[0]], "a loss under Wine", DANGER, 1)
        survive_a_kill(screen, game, safe[0])
        pass_boards_around(screen, game)
        edit_live(screen, game, launcher("flipmine-design.exe"))
        dropping.check(screen, game)
        sound.check(screen, game)
        end_in_each_way(screen, game)


if __name__ == "__main__":
    main(sys.argv[1])
