"""What the kms build has to do on a device. Usage: checks.py SYSTEM [FOLDER FOR SCREEN DUMPS]"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from machine import HEIGHT, PATIENCE, WIDTH, Machine, powered
from screens import ACCENT, CARD_BACK, CARD_FACE, Cards, Place, find_cards, seeded_board, wait_for
from touch import TouchScreen

STATE = "/var/lib/flipmine"
SEEDED = ["--level", "beginner", "--seed", "7"]
PANEL, WHITE = 0x182945, 0xFFFFFF
# Where the strip for messages and the result begins.
STRIP_TOP = HEIGHT - 57
MEGABYTE = 1_000_000


class Device:
    """The machine, with the game run by its systemd unit."""

    def __init__(self, machine: Machine, shots: Path | None) -> None:
        self.machine, self.shots = machine, shots

    def passed(self, name: str, text: str) -> None:
        print(f"embedded: {text}", flush=True)
        if self.shots:
            self.machine.ask("screendump", filename=str(self.shots / f"{name}.png"), format="png")

    def unit(self, name: str) -> str:
        return self.machine.run(f"systemctl show flipmine --value --property {name}")

    def start_afresh(self, *options: str, rotation: int = 0) -> Cards:
        self.machine.run(f"systemctl stop flipmine; rm -f {STATE}/games-*")
        self.machine.run(
            f"echo FLIPMINE_OPTIONS={' '.join(options)} --rotate {rotation} > /etc/default/flipmine"
        )
        # Without this, the framebuffer would go on showing the last game.
        self.machine.run("cat /dev/zero > /dev/fb0; systemctl start flipmine")
        self.machine.rotation = rotation
        return self.cards()

    def cards(self) -> Cards:
        return find_cards(self.machine.look, 50, PATIENCE, rest=1.5)

    def count(self, colour: int) -> int:
        return self.machine.look().pixels.count(colour)

    def flag_pixels(self) -> int:
        picture = self.machine.look()
        return sum(
            picture.at(x, y) == ACCENT for x in range(20, WIDTH - 30) for y in range(70, STRIP_TOP - 20)
        )

    def lines(self, name: str) -> list[dict[str, Any]]:
        text = self.machine.run(f"cat {STATE}/{name} 2>/dev/null")
        return [json.loads(line) for line in text.splitlines()[1:]]

    def expect_moves(self, moves: str) -> None:
        wait_for(
            f"the moves {moves}", lambda: [game["moves"] for game in self.lines("games-1.jsonl")] == [moves]
        )

    def settle(self) -> None:
        time.sleep(3)

    def cpu_share(self) -> float:
        def sample() -> tuple[float, float]:
            words = self.machine.run(f"cat /proc/uptime /proc/{process}/task/*/schedstat").split()
            return float(words[0]), sum(map(int, words[2::3])) / 1e9

        process = self.unit("MainPID")
        before = sample()
        time.sleep(10)
        after = sample()
        return (after[1] - before[1]) / (after[0] - before[0])


def first_boot(device: Device) -> None:
    cards = device.cards()
    backs = [index for index, pixel in enumerate(device.machine.look().pixels) if pixel == CARD_BACK]
    margins = cards.left, WIDTH - max(index % WIDTH for index in backs), STRIP_TOP - backs[-1] // WIDTH
    assert cards.pitch >= 44 and all(2 < margin < cards.pitch for margin in margins), (cards, margins)
    status = device.machine.run(f"grep ^Uid /proc/{device.unit('MainPID')}/status")
    assert "0" not in status.split(), "the game runs as root"
    assert not device.machine.run("find /usr/share/fonts -type f 2>/dev/null"), "the system has a font"
    device.passed("first-boot", "it starts at boot, unprivileged, on a Fit screen level, with no system font")


def win_with_a_mouse(device: Device, safe: list[Place]) -> None:
    cards, machine = device.start_afresh(*SEEDED), device.machine
    for x, y in (30, 200), (60, 400):
        machine.point_at((x, y))
        wait_for("the mouse pointer", lambda: machine.look().at(x + 3, y + 9) == WHITE)  # noqa: B023
    assert machine.look().at(33, 209) != WHITE, "the pointer leaves a trail"
    for place in safe:
        if machine.look().at(*cards.point(*place)) == CARD_BACK:
            machine.click(cards.point(*place))
    wait_for("the result", lambda: machine.look().at(16, 450) == PANEL and device.count(CARD_BACK) == 0)
    wait_for("the record", lambda: [game["won"] for game in device.lines("records.jsonl")] == [True])
    device.settle()
    device.passed("won", "a seeded game is won on DRM with a mouse, and recorded")


def use_fingers(device: Device, screen: TouchScreen, bomb: Place) -> None:
    cards = device.start_afresh(*SEEDED)
    screen.stroke([(cards.point(0, 0), cards.point(0, 0))], seconds=0.02, palm=True)
    screen.tap(cards.point(4, 4))
    device.expect_moves("t40")
    device.settle()
    screen.tap(cards.point(*bomb), seconds=1.5)
    device.expect_moves(f"t40 f{bomb[0] * 9 + bomb[1]}")
    wait_for("the flag", device.flag_pixels)
    device.passed("touch", "a palm does nothing, a tap turns a card over and a long press flags one")

    cards = device.start_afresh("--level", "expert")
    screen.stroke([((350, 260), (280, 260)), ((450, 260), (520, 260))], seconds=1, steps=8)
    device.settle()
    zoomed = device.cards()
    assert zoomed.pitch > cards.pitch * 1.5, f"a pinch took {cards} to {zoomed}"
    screen.stroke([((400, 260), (400 - zoomed.pitch * 5 // 2, 260))], seconds=1, steps=8)
    device.settle()
    shift = (zoomed.left - device.cards().left) % zoomed.pitch
    assert abs(shift - zoomed.pitch / 2) <= 2, f"a drag of two and a half cards left them {shift} px along"
    assert device.count(CARD_FACE) == 0 and device.flag_pixels() == 0, "a gesture made a move"
    device.passed("pinch", "a pinch zooms and a drag pans, and neither makes a move")


def rotate_and_scale(device: Device, screen: TouchScreen) -> None:
    for rotation in (90, 180, 270):
        cards = device.start_afresh(*SEEDED, rotation=rotation)
        screen.tap(cards.point(7, 1), seconds=1.5)
        device.machine.click(cards.point(8, 2), "right")
        screen.tap(cards.point(1, 6))
        device.expect_moves("f64 f74 t15")
        device.settle()
        device.passed(f"rotated-{rotation}", f"rotated by {rotation}, a click and a tap land on their cards")
    cards = device.start_afresh("--scale", "1.5")
    assert cards.pitch >= 66, f"cards did not grow with the scale: {cards}"
    screen.tap(cards.point(0, 3))
    device.expect_moves("t3")
    device.settle()
    device.passed("scaled", "at a scale of 1.5 the cards are larger, and a tap lands on its card")


def measure(device: Device, binary: Path) -> bool:
    """Returns whether the figures are within their limits."""
    cards = device.start_afresh("--level", "expert", "--seed", "7")
    device.settle()
    resting = device.cpu_share()
    safe, bombs = seeded_board(str(binary), ["--level", "expert", "--seed", "7"])
    device.machine.click(cards.point(*safe[0]))
    device.settle()
    ticking = device.cpu_share()
    device.machine.press("h")
    device.machine.press("o")
    device.settle()
    device.machine.click(cards.point(*bombs[len(bombs) // 2]))
    wait_for("the loss", lambda: device.count(CARD_BACK) == 0 and len(device.lines("records.jsonl")) == 2)
    device.settle()
    peak = int(device.machine.run(f"grep VmHWM /proc/{device.unit('MainPID')}/status").split()[1]) * 1024
    size = binary.stat().st_size
    device.passed("expert", f"binary {size / MEGABYTE:.2f} MB, peak RSS {peak / MEGABYTE:.1f} MB on Expert")
    print(f"embedded: CPU {resting:.2%} at rest, {ticking:.2%} with the clock running")
    return size <= 14 * MEGABYTE and peak <= 24 * MEGABYTE and resting < 0.01


def stop_and_restart(device: Device) -> None:
    cards, machine = device.start_afresh(*SEEDED), device.machine
    process = device.unit("MainPID")
    for keys in ("ctrl", "alt", "backspace"), ("ctrl", "alt", "delete"), ("ctrl", "c"), ("alt", "f2"):
        machine.press(*keys)
    assert machine.run("cat /sys/class/tty/tty0/active") == "tty1", "a key reached the console"
    machine.click(cards.point(4, 4))
    device.expect_moves("t40")
    assert device.unit("MainPID") == process, "a key quit the kiosk"
    machine.run(f"kill -TERM {process}")
    wait_for("it stop", lambda: device.unit("ActiveState") == "inactive")
    assert (device.unit("ExecMainCode"), device.unit("ExecMainStatus")) == ("1", "0"), (
        "it did not exit by itself"
    )
    device.start_afresh()
    machine.run(f"kill -KILL {device.unit('MainPID')}")
    wait_for("a restart", lambda: (device.unit("NRestarts"), device.unit("ActiveState")) == ("1", "active"))
    device.cards()
    device.passed("restarted", "no key quits the kiosk, SIGTERM ends it cleanly, and a failure restarts it")


def name_the_fix(device: Device) -> None:
    def complaint(groups: str, preparation: str = "true") -> str:
        game = f"setpriv --reuid 65534 --regid 65534 {groups} flipmine --data-dir /tmp/game; echo status $?"
        return device.machine.run(f"unshare --mount sh -c '{preparation}; {game}' 2>&1")

    device.machine.run("systemctl stop flipmine")
    for said, fix in [
        (complaint("--clear-groups"), "usermod -aG video"),
        (complaint("--groups video"), "usermod -aG input"),
        (complaint("--groups video,input", "mount -t tmpfs none /dev"), "no display was found"),
        (complaint("--groups video,input", "mount -t tmpfs -o ro none /tmp"), "fonts-dejavu-core"),
    ]:
        assert fix in said and said.endswith("status 1") and "panicked" not in said, said
    print("embedded: no permission, no display and no font each get a message that names the fix")


def use_the_framebuffer(device: Device) -> None:
    device.machine.run("systemctl stop flipmine; rm -r /dev/dri")
    for rotation in (0, 90):
        device.machine.click(device.start_afresh(*SEEDED, rotation=rotation).point(1, 6))
        device.expect_moves("t15")
        wait_for("its face", lambda: device.count(CARD_FACE) > 0)
        assert "/dev/fb0" in device.machine.run(f"cat /proc/{device.unit('MainPID')}/maps")
        device.settle()
        device.passed(f"framebuffer-{rotation}", f"it plays on the framebuffer, rotated by {rotation}")


def play_until_the_cut(device: Device, bomb: Place) -> int:
    """Nothing reads or flushes the disk after the last move. Returns how much of the cards' faces shows."""
    cards = device.start_afresh(*SEEDED)
    device.machine.run("rm /etc/default/flipmine; sync")
    device.machine.click(cards.point(4, 4))
    device.settle()
    device.machine.click(cards.point(*bomb), "right")
    device.machine.point_at((5, 470))
    wait_for("the flag", device.flag_pixels)
    time.sleep(1.5)
    return device.count(CARD_FACE)


def resume(device: Device, bomb: Place, faces: int) -> None:
    wait_for("the game, paused", lambda: device.count(CARD_BACK) > 0, PATIENCE)
    device.expect_moves(f"t40 f{bomb[0] * 9 + bomb[1]}")
    device.machine.run("udevadm settle")
    device.machine.press("p")
    wait_for("the same cards", lambda: device.count(CARD_FACE) == faces)
    device.passed("resumed", "after a power cut, the next boot resumes the game")


def main(system: Path, shots: Path | None) -> None:
    binary = system / "usr/local/bin/flipmine"
    safe, bombs = seeded_board(str(binary), SEEDED)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", system, folder / "disk", "1G"], check=True)
        with powered(system, folder) as machine:
            device = Device(machine, shots)
            first_boot(device)
            screen = TouchScreen(machine)
            win_with_a_mouse(device, safe)
            use_fingers(device, screen, bombs[0])
            rotate_and_scale(device, screen)
            stop_and_restart(device)
            name_the_fix(device)
            faces = play_until_the_cut(device, bombs[0])
        with powered(system, folder) as machine:
            device = Device(machine, shots)
            resume(device, bombs[0], faces)
            is_light = measure(device, binary)
            use_the_framebuffer(device)
    assert is_light, "the limits are 14 MB on disk, 24 MB in memory and 1% of the CPU at rest"


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve() if sys.argv[2:] else None)
