"""Records what the game plays, from a PulseAudio server of its own. Usage: sound.py BINARY"""

import array
import subprocess
import sys
import time
import wave
from pathlib import Path

from desktop import Desktop, desktop
from plays import OPTIONS, SIDE
from screens import Place, seeded_board, wait_for

RATE = 24_000
SLICE = RATE // 100


def loudness(samples: bytes) -> list[float]:
    """For each hundredth of a second, from the first sound to the last."""
    numbers = array.array("h", samples[: len(samples) // 2 * 2])
    start = next((at for at, sample in enumerate(numbers) if abs(sample) > 30), len(numbers))
    levels = [sum(map(abs, numbers[at : at + SLICE])) / SLICE for at in range(start, len(numbers), SLICE)]
    while levels and levels[-1] == 0:
        levels.pop()
    return levels


def likeness(heard: list[float], file: Path) -> float:
    with wave.open(str(file)) as sound:
        levels = loudness(sound.readframes(sound.getnframes()))
    product = sum(a * b for a, b in zip(heard, levels, strict=False))
    return float(product / (sum(a * a for a in heard) * sum(b * b for b in levels)) ** 0.5)


def listen(screen: Desktop, point: Place, button: int) -> str:
    """Clicks, and names the file that sounds most like what was played."""
    recording = screen.folder / "recording"
    options = ["--device=null.monitor", f"--rate={RATE}", "--channels=1", "--latency-msec=30"]
    with recording.open("wb") as file:
        recorder = subprocess.Popen(["parec", *options], env=screen.environment, stdout=file)
        wait_for("the recorder start", lambda: recording.stat().st_size)
        screen.click(point, button)
        time.sleep(2)
        recorder.terminate()
        recorder.wait()
    heard = loudness(recording.read_bytes())
    if not heard:
        return "silence"
    return max(Path("ui/sounds").glob("*.wav"), key=lambda file: likeness(heard, file)).stem


def check(screen: Desktop, binary: str) -> None:
    safe, bombs = seeded_board(binary, OPTIONS)
    socket = screen.folder / "pulse"
    screen.environment["PULSE_SERVER"] = f"unix:{socket}"
    modules = ["null-sink norewinds=1", f"native-protocol-unix socket={socket} auth-anonymous=1"]
    server = ["pulseaudio", "-n", "--exit-idle-time=-1", "--log-target=file:/dev/null", "--disable-shm"]
    with screen.running(*server, *(f"--load=module-{module}" for module in modules)):
        wait_for("the sound server", socket.exists)
        with screen.running(binary, *OPTIONS):
            cards = screen.find_cards(SIDE, SIDE)
            heard = [listen(screen, cards.point(*safe[0]), 1)]
            screen.xdotool("search", "--name", "Flipmine", "windowfocus", "--sync", "key", "m")
            heard.append(listen(screen, cards.point(*bombs[0]), 3))
            screen.xdotool("key", "m")
            time.sleep(1)
            heard.append(listen(screen, cards.point(*bombs[1]), 1))
    assert heard == ["wave", "silence", "loss"], heard
    print("sound: a wave and a loss were recorded, and nothing while it was muted")


if __name__ == "__main__":
    with desktop() as own_screen:
        check(own_screen, sys.argv[1])
