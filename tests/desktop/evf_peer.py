"""Converts each replay to EVF, and has ms_toollib play that. Usage: evf_peer.py BINARY REPLAY..."""

import importlib
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path


def games_with_a_wrong_flag(binary: str, folder: str) -> list[str]:
    """Replays by Flipmine's own flood. Each flags a blank card, then clicks every safe one, and half hit a bomb."""
    boards = subprocess.check_output([binary, "generate", "--seed", "1", "--count", "150"], text=True)
    files = []
    for number, board in enumerate(boards.strip().split("\n\n")):
        rows, chance = board.split(), random.Random(number)
        cards = [(card, x, y) for y, row in enumerate(rows) for x, card in enumerate(row)]
        chance.shuffle(cards)
        first, flag = (
            next(card for card in cards if card[0] > "0"),
            next(card for card in cards if card[0] == "0"),
        )
        clicks = [("l", first), ("r", flag), *(("l", card) for card in cards if card[0] != "*")]
        if number % 2:
            clicks.insert(12, ("l", min(cards)))
        clicks += [("r", flag), ("l", flag)]
        events = [
            f"{at / 10} {button}{way} ({16 * x + 8} {16 * y + 8})"
            for at, (button, (_, x, y)) in enumerate(clicks)
            for way in "cr"
        ]
        header = ["Program: Flipmine", f"Width: {len(rows[0])}", f"Height: {len(rows)}", "Board:"]
        files.append(f"{folder}/{number}.rawvf")
        Path(files[-1]).write_text("\n".join([*header, *rows, *events]))
    return files


def main(binary: str, replays: list[str]) -> None:
    peer = importlib.import_module("ms_toollib")
    with tempfile.TemporaryDirectory() as folder:
        exported = str(Path(folder, "game.evf"))
        replays += games_with_a_wrong_flag(binary, folder)
        for replay in replays:
            ours = json.loads(subprocess.check_output([binary, "analyze", "--json", replay]))
            subprocess.run([binary, "convert", "--force", replay, exported], check=True)
            video = peer.EvfVideo(exported)
            video.parse()
            video.analyse()
            video.current_time = video.video_end_time
            theirs = (video.is_completed, video.bbbv_solved == video.bbbv, round(video.rtime, 3), video.bbbv)
            won = ours["state"] == "won"
            assert theirs == (won, won, ours["seconds"], ours["3bv"]), (replay, theirs, ours)
    print(f"ms_toollib agrees on all {len(replays)} replays")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
