"""Lists the functions that starting and playing run, as a linker script. Usage: hot_code.py BINARY SCRIPT"""

import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from desktop import Desktop, desktop

HEADER = """/* Written by .ci/order-code. The kernel maps code in blocks of 64 KB, so scattered functions keep all of it in
   memory. This gathers those that starting on X11 runs, then starting on Wayland, then playing. */"""
# Small and used everywhere, but not named in a way that `prefixes` can read: the entry, std and the allocator.
ALWAYS = "*(.text .text.main .text.startup* .text._R* .text.unlikely.* .text.mi_* .text._mi_*)"
LEAST_USED_SHARE = 0.8


def without_hash(symbol: str) -> str:
    return re.sub(r"17h[0-9a-f]{16}E.*|[.']\d+$", "", symbol)


def prefixes(name: str) -> list[str]:
    """A mangled name's crate, modules and so on, each written as its length and its text, up to the whole."""
    ends, at = [], len("_ZN")
    while name.startswith("_ZN") and (length := re.match(r"\d+", name[at:])):
        at += length.end() + int(length[0])
        ends.append(at)
    return [name[:end] for end in ends[:-1]] + [name]


def functions_run(session: Desktop, binary: str, keys: list[str]) -> set[str]:
    profile = session.folder / "callgrind.out"
    tool = [
        "--quiet",
        "--tool=callgrind",
        "--demangle=no",
        "--compress-strings=no",
        f"--callgrind-out-file={profile}",
    ]
    with session.running("valgrind", *tool, binary, "--level", "expert", "--seed", "7") as game:
        grid = session.find_cards(16, 30)
        for key in keys:
            session.click(grid.point(8, 15))
            session.xdotool("search", "--name", "Flipmine", "windowfocus", "key", key)
            time.sleep(3)
        game.terminate()
        game.wait(60)
    return {without_hash(line[3:]) for line in profile.read_text().splitlines() if line.startswith("fn=")}


def function_sizes(binary: str) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for line in subprocess.check_output(["nm", "--print-size", binary], text=True).splitlines():
        match line.split():
            case [_, size, "t" | "T", symbol] if symbol.startswith("_ZN"):
                sizes[without_hash(symbol)] += int(size, 16)
    return sizes


def patterns_for(used: set[str], sizes: Counter[str]) -> set[str]:
    """A module that is mostly used is named as a whole, which keeps the list short."""
    spare: dict[str, float] = {}
    for name, size in sizes.items():
        for prefix in prefixes(name):
            spare[prefix] = spare.get(prefix, 0) + size * ((name in used) - LEAST_USED_SHARE)
    return {
        next(prefix for prefix in prefixes(name) if spare[prefix] >= 0 or prefix == name)
        for name in used & sizes.keys()
    }


def main(binary: str, script: str) -> None:
    with desktop() as screen:
        stages = [functions_run(screen, binary, [])]
        with screen.weston("x11") as session:
            stages.append(functions_run(session, binary, []))
        stages.append(functions_run(screen, binary, ["Right", "f", "h", "h", "o", "n"]))
    sizes = function_sizes(binary)
    lines, listed = [HEADER, "SECTIONS { .text.used : {", ALWAYS], set[str]()
    for used in stages:
        new = {name for name in used if listed.isdisjoint(prefixes(name))}
        patterns = patterns_for(new, sizes)
        lines += ["*(", *(f".text.{pattern}*" for pattern in sorted(patterns)), ")"]
        listed |= patterns
    Path(script).write_text("\n".join([*lines, "} } INSERT AFTER .text;\n"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
