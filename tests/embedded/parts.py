"""Runs every part of a long check, whichever of them fail."""

import traceback
from collections.abc import Callable


def run_each(names: list[str], run: Callable[[str], None]) -> None:
    failed = []
    for name in names:
        try:
            run(name)
        except (Exception, SystemExit):  # noqa: BLE001
            traceback.print_exc()
            failed.append(name)
    for name in names:
        print(f"{name}: {'FAILED' if name in failed else 'passed'}")
    if failed:
        raise SystemExit(1)
