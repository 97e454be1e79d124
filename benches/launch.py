"""The time until an Expert board shows, and the memory then, beside Tatham's Mines. Use benches/compare-start."""

import mmap
import statistics
import struct
import sys
import time
from itertools import pairwise

from desktop import Desktop, desktop
from shipping import megabytes

RUNS, COLUMNS, SCREEN_WIDTH = 9, 30, 1600
# With no window manager, both windows open in the corner, and their boards lie across these rows of pixels.
ROWS = range(150, 330, 23)


def shows_a_board(screen: mmap.mmap) -> bool:
    header = struct.unpack_from(">25I", screen)
    starts = (header[0] + 12 * header[19] + 4 * SCREEN_WIDTH * row for row in ROWS)
    rows = (struct.unpack_from(f"{SCREEN_WIDTH}I", screen, start) for start in starts)
    return sum(sum(left != right for left, right in pairwise(row)) >= COLUMNS for row in rows) >= 3


def launch(session: Desktop, screen: mmap.mmap, command: list[str]) -> tuple[float, float]:
    """Returns milliseconds and megabytes."""
    time.sleep(0.3)
    assert not shows_a_board(screen), "the last board is still there"
    start = time.perf_counter()
    with session.running(*command) as program:
        while not shows_a_board(screen):
            assert program.poll() is None and time.perf_counter() < start + 20, f"{command} shows no board"
            time.sleep(0.002)
        milliseconds = 1000 * (time.perf_counter() - start)
        time.sleep(2)
        return milliseconds, megabytes(program.pid)


def main(binary: str) -> None:
    commands = {
        "Flipmine": [binary, "--level", "expert"],
        "Tatham's Mines": ["/usr/games/sgt-mines", "30x16n99"],
    }
    with desktop(f"{SCREEN_WIDTH}x1000") as session, (session.folder / "Xvfb_screen0").open("rb") as file:
        screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        session.environment["NO_AT_BRIDGE"] = "1"
        settings = session.folder / ".config/flipmine/settings.toml"
        settings.parent.mkdir(parents=True)
        settings.write_text('animation = "off"\n')
        rounds = [
            [launch(session, screen, command) for command in commands.values()] for _ in range(1 + RUNS)
        ]
    # The first round only fills the caches.
    for name, runs in zip(commands, zip(*rounds[1:], strict=True), strict=True):
        milliseconds, memory = map(statistics.median, zip(*runs, strict=True))
        print(f"{name}: {milliseconds:.0f} ms, {memory:.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
