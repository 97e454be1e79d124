"""Reads the game in progress from a games file, as docs/storage.md describes it."""

import json
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class SavedGame:
    board: list[str] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    milliseconds: int = 0


def current_game(text: str) -> SavedGame:
    """An empty game stands for none."""
    games: dict[int | None, SavedGame] = {}
    current = None
    # What follows the last line break is still being written.
    for line in map(json.loads, text.split("\n")[1:-1]):
        if "replaced" in line:
            current = line["current"]
            continue
        game = games.setdefault(line["id"], SavedGame(line.get("board")))
        game.moves = game.moves[: line.get("kept", 0)] + line["moves"].split()
        game.milliseconds = line["milliseconds"]
        current = line["id"] if line.get("current") else current
    return games.get(current, SavedGame())


def saved_game(folder: Path) -> SavedGame:
    try:
        return current_game((folder / "games-1.jsonl").read_text())
    except FileNotFoundError:
        return SavedGame()
