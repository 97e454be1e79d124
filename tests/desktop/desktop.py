"""A private X server to run programs on, look at and click."""

import os
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from screens import Cards, Picture, find_cards, wait_for

WESTON_WIDTH = 1270
MOST_SEARCHES = 20


@dataclass
class Desktop:
    folder: Path
    environment: dict[str, str]
    server: subprocess.Popen[bytes] | subprocess.Popen[str]
    launcher: tuple[str, ...] = ()

    @contextmanager
    def running(self, *command: str) -> Iterator[subprocess.Popen[bytes]]:
        program = subprocess.Popen([*self.launcher, *command], env=self.environment)
        try:
            yield program
        finally:
            program.kill()
            program.wait()

    @contextmanager
    def weston(self, backend: str) -> Iterator["Desktop"]:
        """A Wayland compositor, whose programs cannot see the X server. With "x11" it shows on this screen."""
        socket = self.folder / f"wayland-{backend}"
        runtime = f"XDG_RUNTIME_DIR={self.folder}"
        # Weston 10's Pixman renderer can crash when a window's title bar grows its memory pool.
        for_screenshots = ["--use-gl", "--debug"] if backend == "headless" else []
        options = [*for_screenshots, "--no-config", f"--width={WESTON_WIDTH}", "--height=780"]
        # Weston learns where the pointer is only when it comes in from outside.
        self.xdotool("mousemove", WESTON_WIDTH + 5, 790)
        with self.running(
            "env",
            runtime,
            "weston",
            f"--backend={backend}-backend.so",
            f"--socket={socket.name}",
            f"--log={socket}.log",
            *options,
        ) as compositor:
            wait_for("Weston's socket", socket.exists)
            yield replace(
                self,
                server=compositor,
                launcher=("env", "-u", "DISPLAY", runtime, f"WAYLAND_DISPLAY={socket.name}"),
            )

    def xdotool(self, *arguments: object) -> str:
        """A search walks every window, and fails if any is destroyed meanwhile, so it is then made again."""
        command = ["xdotool", *map(str, arguments)]
        for _ in range(MOST_SEARCHES):
            run = subprocess.run(
                command, env=self.environment, capture_output=True, text=True, timeout=60, check=False
            )
            if command[1] != "search" or "BadWindow" not in run.stderr:
                break
        assert run.returncode == 0, f"{command} failed: {run.stderr}"
        return run.stdout.strip()

    def has_window_manager(self) -> bool:
        query = ["xdotool", "get_num_desktops"]
        return subprocess.run(query, env=self.environment, capture_output=True, check=False).returncode == 0

    def click(self, point: tuple[int, int], button: int = 1) -> None:
        self.xdotool("mousemove", *point, "click", "--delay", 1, button)

    def frame(self) -> tuple[int, memoryview]:
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", dump)
        header_size, width, colours = header[0], header[4], header[19]
        return width, memoryview(dump)[header_size + 12 * colours :].cast("I")

    def look(self) -> Picture:
        width, pixels = self.frame()
        return Picture(width, [pixel & 0xFFFFFF for pixel in pixels])

    def find_cards(self, rows: int, cols: int) -> Cards:
        return find_cards(self.look, rows * cols)


@contextmanager
def desktop(size: str = "1280x800") -> Iterator[Desktop]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-fbdir", folder]
        with subprocess.Popen(
            [*command, "-nolisten", "tcp", "-noreset", "-nocursor"], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                display = f":{server.stdout.readline().strip()}"
                inherited = {
                    name: value
                    for name, value in os.environ.items()
                    if not name.startswith(("XDG_", "WAYLAND_"))
                }
                yield Desktop(
                    Path(folder),
                    inherited | {"DISPLAY": display, "HOME": folder, "LC_ALL": "C.UTF-8"},
                    server,
                )
            finally:
                server.terminate()
