"""Dealing, probabilities and reviews beside Tatham's Mines and ms_toollib, in one run. Use benches/compare-solver."""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ms_toollib

# Columns, rows, bombs, and how many boards each program deals.
BOARDS = [(30, 16, 99, 10000, 1000), (30, 16, 170, 3000, 100), (100, 100, 2000, 500, 30)]
FACE_DOWN = 10


def cpu_seconds(command: list[str]) -> tuple[float, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output(command, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def bomb_neighbours(rows: list[str]) -> float:
    bombs = {(r, c) for r, row in enumerate(rows) for c, card in enumerate(row) if card == "*"}
    touching = sum((r + dr, c + dc) in bombs for r, c in bombs for dr in (-1, 0, 1) for dc in (-1, 0, 1))
    return touching / len(bombs) - 1


def three_bv(rows: list[str]) -> int:
    return int(ms_toollib.cal_bbbv([[-1 if card == "*" else int(card) for card in row] for row in rows]))


def compare_dealing(binary: str) -> None:
    for cols, rows, bombs, our_count, their_count in BOARDS:
        options = f"generate --cols {cols} --rows {rows} --bombs {bombs} --count {our_count} --seed 1"
        ours, text = cpu_seconds([binary, *options.split()])
        theirs, _ = cpu_seconds(
            ["/usr/games/sgt-mines", "--generate", str(their_count), f"{cols}x{rows}n{bombs}#1"]
        )
        ours, theirs = ours / our_count, theirs / their_count
        boards = [board.split() for board in text.split("\n\n")]
        print(
            f"{cols}x{rows}/{bombs}: {ours * 1e3:.3f} ms a board, Tatham's {theirs * 1e3:.1f} ms,"
            f" ratio 1/{theirs / ours:.0f}; mean 3BV {statistics.mean(map(three_bv, boards)):.1f};"
            f" {statistics.mean(map(bomb_neighbours, boards)):.2f} bomb neighbours a bomb"
        )


def toollib_milliseconds(rows: list[str]) -> float:
    board = [[int(card) if card.isdigit() else FACE_DOWN for card in row] for row in rows]
    times = []
    for _ in range(5):
        start = time.perf_counter()
        ms_toollib.cal_probability_onboard(board, 99)
        times.append((time.perf_counter() - start) * 1e3)
    return statistics.median(times)


def compare_odds() -> None:
    cases = Path(os.environ.get("FLIPMINE_REFERENCE_DATA", "tests/fixtures"), "positions.jsonl").read_text()
    positions = [json.loads(case)["position"].split() for case in cases.splitlines()]
    expert = [rows for header, *rows in positions if header.endswith("x99")]
    ours = float(
        subprocess.check_output(["cargo", "bench", "-q", "--no-default-features", "--bench", "odds"])
    )
    theirs = statistics.median(map(toollib_milliseconds, expert))
    print(
        f"odds on {len(expert)} Expert positions: {ours:.3f} ms, ms_toollib {theirs:.2f} ms, {theirs / ours:.0f} times"
    )


def toollib_review_seconds(replay: Path) -> float:
    start = time.process_time()
    video = ms_toollib.EvfVideo(str(replay))
    video.parse()
    video.analyse()
    video.analyse_for_features(["pluck"])
    return time.process_time() - start


def compare_reviews(binary: str) -> None:
    """Both read the same EVF files of whole games. Our time is that of a whole process, and theirs of the calls alone."""
    data = Path(os.environ["FLIPMINE_REFERENCE_DATA"])
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder, "game.evf")
        for source in sorted([*data.glob("replays/*"), *data.glob("binary-replays/*.[are][vm][fv]")]):
            game = json.loads(cpu_seconds([binary, "analyze", "--json", str(source)])[1])
            if game["bombs"] == 99 and game["state"] == "won":
                subprocess.run([binary, "convert", "--force", source, replay], check=True)
                ours.append(
                    statistics.median(
                        cpu_seconds([binary, "analyze", "--json", str(replay)])[0] for _ in range(9)
                    )
                )
                theirs.append(toollib_review_seconds(replay))
    ratios = [slow / fast for slow, fast in zip(theirs, ours, strict=True)]
    print(
        f"reviews of {len(ours)} Expert games: {statistics.median(ours) * 1e3:.1f} ms, at most {max(ours) * 1e3:.1f};"
        f" ms_toollib {statistics.median(theirs) * 1e3:.0f} ms; {statistics.median(ratios):.0f} times, at least {min(ratios):.0f}"
    )


if __name__ == "__main__":
    compare_dealing(sys.argv[1])
    compare_odds()
    compare_reviews(sys.argv[1])
