"""Converts each replay to EVF, and has ms_toollib play that. Usage: evf_peer.py BINARY REPLAY..."""

import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path


def main(binary: str, replays: list[str]) -> None:
    peer = importlib.import_module("ms_toollib")
    with tempfile.TemporaryDirectory() as folder:
        exported = str(Path(folder, "game.evf"))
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
