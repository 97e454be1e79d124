"""The systemd unit, and life in a waiting room."""

from pathlib import Path

from device import SEEDED, STATE, STRIP_TOP, WIDTH, Device, Workbench
from machine import PATIENCE, SPEAKER, Hardware
from screens import CARD_BACK, CARD_FACE, wait_for
from uinput import TouchScreen

SAMPLE = Path(__file__).parents[2] / "packaging/kiosk.toml"


def first_boot(device: Device) -> None:
    cards = device.cards()
    device.wait_until_ready()
    assert device.unit("NRestarts") == "0", "the first start failed"
    backs = [index for index, pixel in enumerate(device.machine.look().pixels) if pixel == CARD_BACK]
    margins = cards.left, WIDTH - max(index % WIDTH for index in backs), STRIP_TOP - backs[-1] // WIDTH
    assert cards.pitch >= 44 and all(2 < margin < cards.pitch for margin in margins), (cards, margins)
    status = device.machine.run(f"grep ^Uid /proc/{device.unit('MainPID')}/status")
    assert "0" not in status.split(), "the game runs as root"
    assert not device.machine.run("find /usr/share/fonts -type f 2>/dev/null"), "the system has a font"
    assert "error" not in device.journal().lower(), device.journal()
    device.passed("first-boot", "it starts at boot, unprivileged, on a Fit screen level, with no system font")


def stop_and_restart(device: Device) -> None:
    cards, machine = device.start_afresh(*SEEDED), device.machine
    process = device.unit("MainPID")
    machine.run("echo 1 > /proc/sys/kernel/sysrq")
    machine.press("alt", "sysrq", "h")
    for keys in ("ctrl", "alt", "backspace"), ("ctrl", "alt", "delete"), ("ctrl", "c"), ("alt", "f2"):
        machine.press(*keys)
    assert machine.run("cat /sys/class/tty/tty0/active") == "tty1", "a key reached the console"
    assert "sysrq: HELP" not in machine.run("dmesg | grep -i sysrq"), "SysRq reached the kernel"
    machine.click(cards.point(4, 4))
    device.expect_moves("t40")
    assert device.unit("MainPID") == process, "a key quit the kiosk"
    machine.run(f"kill -TERM {process}")
    wait_for("it stop", lambda: device.unit("ActiveState") == "inactive")
    assert (device.unit("ExecMainCode"), device.unit("ExecMainStatus")) == ("1", "0"), (
        "it did not exit by itself"
    )
    machine.press("alt", "sysrq", "h")
    wait_for("SysRq work again", lambda: "sysrq: HELP" in machine.run("dmesg | grep -i sysrq"))
    device.start_afresh()
    machine.run(f"kill -KILL {device.unit('MainPID')}")
    wait_for("a restart", lambda: (device.unit("NRestarts"), device.unit("ActiveState")) == ("1", "active"))
    device.cards()
    device.passed("restarted", "no key quits the kiosk, SIGTERM ends it cleanly, and a failure restarts it")


def feed_the_watchdog(device: Device) -> None:
    device.start_afresh()
    process = device.unit("MainPID")
    device.machine.run("sleep 25")
    assert device.unit("MainPID") == process, "the watchdog bit a game at rest"
    device.machine.run(f"kill -STOP {process}")
    wait_for("the watchdog bite", lambda: device.unit("MainPID") not in (process, "0"), PATIENCE)
    assert "Watchdog timeout" in device.journal()
    device.cards()
    device.passed("watchdog", "a game at rest feeds the watchdog, and one that hangs is restarted")


def name_the_fix(device: Device) -> None:
    def complaint(groups: str, preparation: str = "true") -> str:
        game = f"timeout 12 setpriv --reuid 65534 --regid 65534 {groups} flipmine --data-dir /tmp/game"
        return device.machine.run(f"unshare --mount sh -c '{preparation}; {game}' 2>&1")

    device.machine.run("systemctl stop flipmine")
    for said, fix in [
        (complaint("--clear-groups"), "usermod -aG video"),
        (complaint("--groups video"), "usermod -aG input"),
        (complaint("--groups video,input", "mount -t tmpfs none /dev"), "no display was found"),
        (complaint("--groups video,input", "mount -t tmpfs -o ro none /tmp"), "fonts-dejavu-core"),
    ]:
        assert said.count(fix) == 1 and "panicked" not in said, said
    print("embedded: no permission, no display and no font each get a message that names the fix")


def wait_for_visitors(device: Device) -> None:
    def power() -> str:
        return machine.run("cat /sys/class/drm/card0-*/dpms")

    machine, screen = device.machine, TouchScreen(device.machine)
    device.set_kiosk(SAMPLE.read_text().replace("= 900", "= 50"))
    cards = device.start_afresh("--idle-reset", "15", "--level", "fit-screen")
    fresh = machine.look()
    screen.tap(cards.point(2, 2))
    wait_for("a move", lambda: device.saved_game().moves)
    machine.press("esc")
    device.settle()
    device.passed("kiosk-menu", "the operator's file is read")
    wait_for("the game put away", lambda: not device.saved_game().moves)
    saved = machine.run(f"ls -l --full-time {STATE}")
    wait_for("a demonstration", lambda: device.count(CARD_FACE) > 0)
    device.settle()
    device.passed("demonstration", "left alone, it deals afresh and the solver plays")
    wait_for("the display switched off", lambda: power() == "Off", 60)
    screen.tap(cards.point(2, 2))
    wait_for("a fresh board", lambda: power() == "On" and machine.look() == fresh)
    assert machine.run(f"ls -l --full-time {STATE}") == saved, "the demonstration or the touch was saved"
    device.passed("woken", "the display blanks, and the touch that wakes it makes no move")


def tell_the_operator(device: Device) -> None:
    device.set_kiosk("locked = ['colours']")
    device.restart()
    assert all("kiosk.toml: line 1" in said for said in (device.journal(), device.unit("StatusText")))
    wait_for("the reason in words", lambda: len(set(device.machine.look().pixels)) > 50)
    assert device.count(CARD_BACK) == 0
    device.passed("refused", "a mistake in the operator's file is named on the panel and in the journal")

    device.set_kiosk()
    device.start_afresh(*SEEDED)
    usual = device.machine.look()
    device.set_kiosk("theme = 'midnihgt'")
    device.start_afresh(*SEEDED)
    assert device.journal().count('no theme called "midnihgt"') == 1 and device.machine.look() == usual
    device.passed("no-theme", "a mistyped theme is named in the journal, and not to visitors")


def make_a_sound(device: Device) -> None:
    assert not device.machine.has_made_a_sound(), "a kiosk is silent unless it is told otherwise"
    device.set_kiosk("kiosk-sound = true")
    device.machine.click(device.start_afresh(*SEEDED).point(4, 4))
    wait_for("a sound", device.machine.has_made_a_sound)
    device.passed("sound", "with `kiosk-sound` the service is heard")


def play_from_the_console(device: Device) -> None:
    machine = device.machine
    machine.run(f"systemctl stop flipmine; rm -f {STATE}/games-*")
    game = f"flipmine --data-dir {STATE} {' '.join(SEEDED)}; echo ended $? > /run/ended"
    machine.run(f"setsid --fork --ctty sh -mc '{game}' <>/dev/tty1 >&0 2>&0")
    cards = device.cards()
    machine.press("ctrl", "z")
    machine.press("ctrl", "backslash")
    machine.click(cards.point(4, 4))
    device.expect_moves("t40")
    assert machine.run("grep -c -F '^' /dev/vcs1") == "0", "the console echoed a key"
    machine.press("ctrl", "c")
    wait_for("a clean end", lambda: machine.run("cat /run/ended") == "ended 0")
    device.passed(
        "console-keys", "outside a kiosk Ctrl+Z and Ctrl+\\ do not stop the game, and Ctrl+C ends it"
    )


def play_on_a_read_only_root(device: Device) -> None:
    cards = device.cards()
    device.wait_until_ready()
    assert "Read-only" in device.machine.run("touch /var/lib/probe 2>&1")
    device.machine.run("udevadm settle")
    device.machine.click(cards.point(0, 2))
    wait_for("a move, saved in memory", lambda: device.saved_game("/run/flipmine/data").moves == ["t2"])
    assert device.unit("NRestarts") == "0"
    device.settle()
    device.passed("read-only", "it starts and plays on a read-only root")


def check(bench: Workbench) -> None:
    with bench.boot(Hardware(more_devices=SPEAKER)) as device:
        first_boot(device)
        stop_and_restart(device)
        feed_the_watchdog(device)
        name_the_fix(device)
        play_from_the_console(device)
        wait_for_visitors(device)
        tell_the_operator(device)
        make_a_sound(device)
    with bench.boot(Hardware(is_read_only=True)) as device:
        play_on_a_read_only_root(device)
