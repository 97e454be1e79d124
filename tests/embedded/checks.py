"""What the kms build has to do on a device."""

import argparse
import tempfile
from pathlib import Path

import costs
import displays
import flash
import inputs
import service
from device import Workbench
from parts import run_each

PARTS = {
    "service": service.check,
    "inputs": inputs.check,
    "sizes": displays.check,
    "displays": displays.check_kinds,
    "costs": costs.check,
    "flash": flash.check,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", type=Path)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)}; all by default")
    parser.add_argument("--shots", type=Path, help="a folder for screen dumps")
    asked = parser.parse_intermixed_args()
    if asked.shots:
        asked.shots.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(asked.system, Path(folder), asked.shots and asked.shots.resolve())
        run_each(asked.parts or list(PARTS), lambda part: PARTS[part](bench))


if __name__ == "__main__":
    main()
