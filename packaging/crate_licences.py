"""Prints the licences of the crates in a desktop binary. Usage: crate_licences.py FEATURES [TARGET]"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LICENCE_FILES = ("licen", "copying", "notice")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", "--features", sys.argv[1]], text=True)


def licence_texts(folder: Path) -> list[str]:
    named = [path for path in folder.iterdir() if path.name.lower().startswith(LICENCE_FILES)]
    files = [file for path in named for file in (path.iterdir() if path.is_dir() else [path])]
    return [file.read_text(errors="replace").strip() for file in sorted(files)]


def main() -> None:
    target = sys.argv[2] if sys.argv[2:] else "host-tuple"
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))
    crates_by_text: dict[str, list[str]] = defaultdict(list)
    for package in metadata["packages"]:
        crate = f"{package['name']} v{package['version']}"
        if crate in linked and package["source"]:
            print(f"{crate}: {package['license']}")
            for text in licence_texts(Path(package["manifest_path"]).parent):
                crates_by_text[text].append(crate)
    for text, crates in crates_by_text.items():
        print(f"\n==== {', '.join(crates)}\n\n{text}")


if __name__ == "__main__":
    main()
