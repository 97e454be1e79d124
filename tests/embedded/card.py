"""A memory card with an image written to it, as a PC sees it and as the machine that boots it does."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from machine import Machine, emulated
from saves import SavedGame, current_game

SIZE = (480, 272)
SECTOR = 512


class Card:
    def __init__(self, image: Path, folder: Path) -> None:
        self.folder, self.path = folder, folder / "card"
        subprocess.run(["cp", image, self.path], check=True)
        os.truncate(self.path, 512 << 20)

    def partition(self, index: int) -> dict[str, int]:
        table = json.loads(subprocess.check_output(["sfdisk", "--json", self.path]))["partitiontable"]
        return {key: table["partitions"][index][key] * SECTOR for key in ("start", "size")}

    def mtools(self, command: str, *words: str | Path) -> None:
        subprocess.run([command, "-i", f"{self.path}@@{self.partition(0)['start']}", *words], check=True)

    def take(self, name: str) -> Path:
        """Copies a file off the boot partition."""
        self.mtools("mcopy", "-n", f"::{name}", self.folder)
        return self.folder / Path(name).name

    def put(self, path: Path, name: str) -> None:
        self.mtools("mcopy", "-o", "-s", path, f"::{name}")

    def set_kiosk(self, *lines: str) -> None:
        """It is written as Notepad would."""
        (self.folder / "typed").write_text("\r\n".join(lines), "utf-8-sig")
        self.put(self.folder / "typed", "kiosk.toml")

    def ask_the_data(self, request: str, writes: bool = False) -> str:
        """Runs debugfs on a copy of the data partition, once its journal is played. The file system has to be sound."""
        data, dd, start = self.folder / "data", ["dd", "status=none", "bs=64K"], self.partition(-1)["start"]
        subprocess.run([*dd, f"if={self.path}", f"of={data}", f"skip={start}B", "conv=sparse"], check=True)
        for options in ["-y", "-E", "journal_only"], ["-fn"]:
            checked = subprocess.run(["e2fsck", *options, data], capture_output=True, text=True, check=False)
            assert checked.returncode == 0, checked.stdout
        answer = subprocess.check_output(
            ["debugfs", "-wR", request, data], text=True, stderr=subprocess.DEVNULL
        )
        if writes:
            subprocess.run(
                [*dd, f"if={data}", f"of={self.path}", f"seek={start}B", "conv=notrunc"], check=True
            )
        return answer

    def saved_game(self) -> SavedGame:
        return current_game(self.ask_the_data("cat flipmine/games-1.jsonl"))

    @contextmanager
    def boot(self, more: dict[str, list[str]] | None = None) -> Iterator[Machine]:
        """Starts its kernel on a PC with 48 MB and no random source."""
        options = {
            "-machine": ["q35"],
            "-m": ["48"],
            "-serial": [f"file:{self.folder}/console"],
            "-kernel": [str(self.take("EFI/BOOT/BOOTX64.EFI"))],
            "-drive": [f"file={self.path},format=raw,if=virtio"],
            "-device": [
                "bochs-display,xres={},yres={}".format(*SIZE),
                "virtio-tablet-pci",
                "virtio-keyboard-pci",
            ],
        }
        for option, values in (more or {}).items():
            options[option] = [*options.get(option, []), *values]
        with emulated("qemu-system-x86_64", options, self.folder, SIZE) as machine:
            try:
                yield machine
            except (AssertionError, SystemExit):
                print((self.folder / "console").read_text())
                raise
