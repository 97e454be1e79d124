"""An edition on a panel. Usage: edition.py SYSTEM FOLDER, where shipping.py has filled the folder."""

import subprocess
import sys
import tempfile
from pathlib import Path

from device import SEEDED, Workbench
from screens import CARD_FACE, wait_for
from shipping import RESULT


def check(bench: Workbench, edition: Path) -> None:
    safe, bombs = bench.board(SEEDED)
    installed = bench.system / "opt" / edition.name
    subprocess.run(["cp", "--archive", "--no-target-directory", edition, installed], check=True)
    try:
        bench.make_disk()
    finally:
        subprocess.run(["rm", "--recursive", installed], check=True)
    with bench.boot(keep_disk=True) as device:
        device.machine.run(f"ln -sf /opt/{edition.name}/{edition.name.lower()} /usr/local/bin/flipmine")
        device.start_afresh(*SEEDED)
        english = device.machine.look()
        cards = device.start_afresh(*SEEDED, "--lang", "de")
        assert device.machine.look() != english
        device.machine.click(cards.point(*safe[0]))
        wait_for("a move", lambda: device.count(CARD_FACE))
        device.machine.press("f7")
        device.settle()
        device.machine.click(cards.point(*bombs[0]))
        wait_for("the edition's own result", lambda: device.count(RESULT) > 5000)
        wait_for("the game recorded", device.records)
        device.passed("edition", "an edition plays in the kiosk, with no designer's key")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        shipped = Path(sys.argv[2]).resolve()
        check(Workbench(Path(sys.argv[1]), Path(scratch), shipped), shipped / "Kaffa")
