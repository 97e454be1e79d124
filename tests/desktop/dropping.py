"""Drops a file on a real X11 window, as a file manager would. Usage: dropping.py BINARY"""

import sys
from pathlib import Path

from desktop import Desktop, desktop
from plays import OPTIONS, SIDE
from screens import wait_for
from Xlib import X
from Xlib.display import Display
from Xlib.protocol import event

XDND_VERSION = 5


def drop(screen: Desktop, file: Path) -> None:
    display = Display(screen.environment["DISPLAY"])
    atom = display.intern_atom
    source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    target = display.create_resource_object("window", int(screen.xdotool("search", "--name", "Flipmine")))
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)

    def say(message: str, *words: int) -> None:
        data = (32, [source.id, *words])
        target.send_event(event.ClientMessage(window=target, client_type=atom(message), data=data))
        display.flush()

    say("XdndEnter", XDND_VERSION << 24, atom("text/uri-list"), 0, 0)
    say("XdndPosition", 0, 100 << 16 | 100, X.CurrentTime, atom("XdndActionCopy"))
    wait_for("the window's answer", display.pending_events)
    while (asked := display.next_event()).type != X.SelectionRequest:
        pass
    asked.requestor.change_property(asked.property, asked.target, 8, f"{file.as_uri()}\r\n".encode())
    fields = {name: getattr(asked, name) for name in ("time", "requestor", "selection", "target", "property")}
    asked.requestor.send_event(event.SelectionNotify(**fields))
    say("XdndDrop", 0, X.CurrentTime, 0, 0)
    display.sync()


def check(screen: Desktop, binary: str) -> None:
    with screen.running(binary, *OPTIONS):
        file = screen.folder / "a board 棋盘.txt"
        file.write_text("*...\n" * 4)
        before = screen.find_cards(SIDE, SIDE).pitch
        drop(screen, file)
        assert screen.find_cards(4, 4).pitch > before
    print("dropping: a dropped file opens")


if __name__ == "__main__":
    with desktop() as own_screen:
        check(own_screen, sys.argv[1])
