"""Loses Expert in a real 1024x600 window, and prints the CPU time of a frame in the busiest second, in milliseconds.

Usage: real_loss.py BINARY
"""

import mmap
import sys
import time
from pathlib import Path

from desktop import desktop
from screens import seeded_board

OPTIONS = ["--level", "expert", "--seed", "7"]


def cpu_seconds(process: int) -> float:
    threads = Path(f"/proc/{process}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def main(binary: str) -> None:
    safe, bombs = seeded_board(binary, OPTIONS)
    with desktop("1024x600") as screen, screen.running(binary, *OPTIONS, "--fullscreen") as game:
        cards = screen.find_cards(16, 30)
        screen.click(cards.point(*safe[0]))
        time.sleep(2)
        with (screen.folder / "Xvfb_screen0").open("rb") as file:
            picture = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        screen.click(cards.point(*min(bombs, key=lambda bomb: abs(bomb[0] - 8) + abs(bomb[1] - 15))))
        # The time of each frame, and the CPU time that the game had used by then.
        frames: list[tuple[float, float]] = []
        last, end = picture[::389], time.monotonic() + 2
        while time.monotonic() < end:
            if last != picture[::389]:
                frames.append((time.monotonic(), cpu_seconds(game.pid)))
                # The frame may have been caught half copied. The next is at least 16 ms away.
                time.sleep(0.008)
                last = picture[::389]
            time.sleep(0.002)
    seconds = [[cpu for at, cpu in frames if start <= at < start + 1] for start, _ in frames]
    busiest = max(seconds, key=lambda second: second[-1] - second[0])
    print(f"{1000 * (busiest[-1] - busiest[0]) / (len(busiest) - 1):.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
