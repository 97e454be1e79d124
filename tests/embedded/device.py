"""The game on a virtual machine, run by its systemd unit."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from machine import PATIENCE, Hardware, Machine, powered
from saves import SavedGame, current_game
from screens import ACCENT, Cards, Place, find_cards, seeded_board, wait_for

STATE = "/var/lib/flipmine"
SEEDED = ["--level", "beginner", "--seed", "7"]
TABLE, PANEL, WHITE = 0x0E1A2E, 0x182945, 0xFFFFFF
# The usual display, and where its strip for messages and the result begins.
WIDTH, HEIGHT = Hardware().size
STRIP_TOP = HEIGHT - 57
MEGABYTE = 1_000_000


@dataclass
class Workbench:
    system: Path
    folder: Path
    shots: Path | None

    @property
    def binary(self) -> Path:
        return self.system / "usr/local/bin/flipmine"

    def board(self, options: list[str]) -> tuple[list[Place], list[Place]]:
        return seeded_board(str(self.binary), options)

    def make_disk(self) -> None:
        (self.folder / "disk").unlink(missing_ok=True)
        subprocess.run(
            ["mke2fs", "-q", "-t", "ext4", "-d", self.system, self.folder / "disk", "1G"], check=True
        )

    @contextmanager
    def boot(self, hardware: Hardware | None = None, keep_disk: bool = False) -> Iterator["Device"]:
        if not keep_disk:
            self.make_disk()
        with powered(self.system, self.folder, hardware or Hardware()) as machine:
            yield Device(machine, self.shots)


class Device:
    def __init__(self, machine: Machine, shots: Path | None) -> None:
        self.machine, self.shots = machine, shots

    def passed(self, name: str, text: str) -> None:
        print(f"embedded: {text}", flush=True)
        if self.shots:
            self.machine.ask(
                "screendump", filename=str(self.shots / f"{name}.png"), format="png", **self.machine.display
            )

    def unit(self, name: str) -> str:
        return self.machine.run(f"systemctl show flipmine --value --property {name}")

    def journal(self) -> str:
        return self.machine.run("journalctl --no-pager --boot --unit flipmine --output cat")

    def wait_until_ready(self) -> None:
        wait_for("the unit report that it is ready", lambda: self.unit("ActiveState") == "active", PATIENCE)

    def restart(self, *options: str, rotation: int = 0, variables: tuple[str, ...] = ()) -> None:
        """Starts a run with no saved game."""
        self.machine.run(f"systemctl stop flipmine; rm -f {STATE}/games-*")
        words = " ".join([*options, *(["--rotate", str(rotation)] if rotation else [])])
        self.machine.write("/etc/default/flipmine", [f"FLIPMINE_OPTIONS={words}", *variables])
        self.machine.run("systemctl start flipmine")
        self.machine.rotation = rotation

    def start_afresh(self, *options: str, rotation: int = 0, variables: tuple[str, ...] = ()) -> Cards:
        self.restart(*options, rotation=rotation, variables=variables)
        return self.cards()

    def set_kiosk(self, *lines: str) -> None:
        self.machine.run("mkdir -p /etc/flipmine")
        self.machine.write("/etc/flipmine/kiosk.toml", list(lines))

    def cards(self) -> Cards:
        return find_cards(self.machine.look, 50, PATIENCE, rest=1)

    def count(self, colour: int) -> int:
        return self.machine.look().pixels.count(colour)

    def flag_pixels(self) -> int:
        picture = self.machine.look()
        return sum(
            picture.at(x, y) == ACCENT for x in range(20, WIDTH - 30) for y in range(70, STRIP_TOP - 20)
        )

    def records(self) -> list[dict[str, Any]]:
        text = self.machine.run(f"cat {STATE}/records.jsonl 2>/dev/null")
        return [json.loads(line) for line in text.splitlines()[1:]]

    def saved_game(self, folder: str = STATE) -> SavedGame:
        return current_game(self.machine.run(f"cat {folder}/games-1.jsonl 2>/dev/null") + "\n")

    def expect_moves(self, moves: str) -> None:
        wait_for(f"the moves {moves}", lambda: self.saved_game().moves == moves.split())

    def settle(self) -> None:
        time.sleep(3)

    def cpu_seconds(self, process: str) -> float:
        return sum(map(int, self.machine.run(f"cat /proc/{process}/task/*/schedstat").split()[::3])) / 1e9

    def uptime(self) -> float:
        return float(self.machine.run("cat /proc/uptime").split()[0])
