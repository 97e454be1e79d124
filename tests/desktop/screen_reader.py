"""Reads and plays the real window through AT-SPI, as a screen reader does.

Usage: /usr/bin/python3 screen_reader.py BINARY
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from desktop import desktop
from plays import OPTIONS, SIDE
from screens import seeded_board, wait_for

# Each entry of the menu that opens a page, and something that only that page has.
PAGES = {
    "Level": "Expert",
    "Statistics": "History",
    "About": "It is made with Slint, under Slint's royalty-free licence on a desktop, "
    "and under GPL-3.0 or a commercial licence on a device.",
    "Settings": "Daylight",
    "Help": "How to play",
    "Daily board": "Previous month",
    "Learn": "Guided game",
    "This game": "Zoom in",
    "More": "Open and share",
}


@dataclass
class Node:
    remote: Any
    name: str
    role: str
    focused: bool


def enable_accessibility() -> None:
    for setting in ["IsEnabled", "ScreenReaderEnabled"]:
        call = "--session --print-reply --dest=org.a11y.Bus /org/a11y/bus org.freedesktop.DBus.Properties.Set"
        arguments = ["string:org.a11y.Status", f"string:{setting}", "variant:boolean:true"]
        subprocess.run(["dbus-send", *call.split(), *arguments], check=True, stdout=subprocess.DEVNULL)


class Reader:
    def __init__(self) -> None:
        # Importing it connects to the bus, which has to be running first.
        import pyatspi

        self.atspi = pyatspi
        self.spoken: list[str] = []
        pyatspi.Registry.registerEventListener(
            lambda event: self.spoken.append(str(event.any_data)), "object:announcement"
        )

    def nodes(self) -> Iterator[Node]:
        from gi.repository import GLib

        while GLib.MainContext.default().iteration(False):
            pass
        waiting = list(self.atspi.Registry.getDesktop(0))
        while waiting:
            node = waiting.pop()
            try:
                node.clearCache()
                waiting.extend(child for child in node if child)
                yield Node(
                    node, node.name, node.getRoleName(), node.getState().contains(self.atspi.STATE_FOCUSED)
                )
            except GLib.Error:
                pass  # It went away while it was being read.

    def names(self) -> list[str]:
        return [node.name for node in self.nodes()]

    def expect(self, name: str) -> None:
        wait_for(f"{name!r} through AT-SPI", lambda: name in self.names())

    def activate(self, name: str) -> None:
        self.expect(name)
        next(node for node in self.nodes() if node.name == name).remote.queryAction().doAction(0)

    def check_controls_are_named(self) -> None:
        nameless = [node.role for node in self.nodes() if "button" in node.role and not node.name]
        assert not nameless, f"controls with no name: {nameless}"


def card(place: tuple[int, int], state: str) -> str:
    return f"Row {place[0] + 1}, column {place[1] + 1}: {state}"


def main(binary: str) -> None:
    enable_accessibility()
    safe, bombs = seeded_board(binary, OPTIONS)
    with desktop() as screen, screen.running(binary, *OPTIONS):
        reader = Reader()
        reader.activate(card(safe[0], "face down"))
        reader.expect(card(safe[0], "blank"))
        names = reader.names()
        assert sum(name.startswith("Row ") for name in names) == SIDE * SIDE
        assert all(card(bomb, "face down") in names for bomb in bombs), "a hidden value is given away"

        screen.xdotool("search", "--name", "Flipmine", "windowfocus", "--sync", "key", "Right")
        beside = card((safe[0][0], safe[0][1] + 1), "")
        wait_for(
            "the cursor's card in focus",
            lambda: any(n.focused and n.name.startswith(beside) for n in reader.nodes()),
        )

        for page, sign in PAGES.items():
            reader.activate("Menu")
            reader.activate(page)
            reader.expect(sign)
            reader.check_controls_are_named()
            reader.activate("Close")

        reader.activate(card(bombs[0], "face down"))
        reader.expect(card(bombs[0], "the fatal bomb"))
        wait_for("the result announced", lambda: reader.names() and "That was a bomb" in reader.spoken)
        reader.expect("Review")
        reader.check_controls_are_named()
        time.sleep(1)
        for control, sign in [("Review", "Why?"), ("Why?", "Try again"), ("Figures", "Bombs left: 10")]:
            reader.activate(control)
            reader.expect(sign)
            reader.check_controls_are_named()
    print("screen reader: cards, focus, controls, the result and its review are all there")


if __name__ == "__main__":
    if "FLIPMINE_OWN_BUS" not in os.environ:
        # Unless the bus itself keeps settings in memory, the user's desktop would start a screen reader.
        private = os.environ | {"FLIPMINE_OWN_BUS": "1", "GSETTINGS_BACKEND": "memory"}
        os.execvpe("dbus-run-session", ["dbus-run-session", sys.executable, *sys.argv], private)
    main(sys.argv[1])
