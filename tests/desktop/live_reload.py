"""Edits the markup of the working directory under `cargo design`. Run it only in a scratch clone."""

import os
import time
from pathlib import Path

from desktop import Desktop, desktop
from screens import CARD_BACK, CARD_FACE, Cards, wait_for

PURPLE, DUSK = 0x7A3FD0, 0x2B1633
THEMES, CARD = Path("ui/theme/themes.slint"), Path("ui/mines/card/card.slint")
PATIENCE = 120
HOMES = {"CARGO_HOME": ".cargo", "RUSTUP_HOME": ".rustup"}


def edit(file: Path, old: str, new: str, by_rename: bool = False) -> None:
    text = file.read_text()
    assert old in text, f"{file} has no {old!r}"
    written = file.with_suffix(".new") if by_rename else file
    written.write_text(text.replace(old, new, 1))
    written.replace(file)


def count(screen: Desktop, colour: int) -> int:
    return screen.look().pixels.count(colour)


def tips_over(screen: Desktop, cards: Cards) -> bool:
    """Whether some frame of a new game's first wave shows a card that has lost its top but not its sides."""
    screen.xdotool("search", "--name", "Flipmine", "windowfocus", "--sync", "key", "n")
    wait_for("a new game", lambda: count(screen, CARD_FACE) == 0)
    time.sleep(2)
    x, y = cards.point(4, 4)
    screen.click((x, y))
    deadline = time.monotonic() + 3
    while time.monotonic() < deadline:
        side, top = screen.colours_at((x, y), (x + cards.pitch // 3, y - cards.pitch * 2 // 5))
        if side != DUSK and top == DUSK:
            return True
    return False


def main() -> None:
    with desktop() as screen:
        # The screen has a home folder of its own, where Cargo would not find itself.
        tools = {name: os.environ.get(name, str(Path.home() / folder)) for name, folder in HOMES.items()}
        screen.environment |= tools
        with screen.running("cargo", "design", "--seed", "7"):
            wait_for("the game", lambda: count(screen, CARD_BACK), PATIENCE)
            cards = screen.find_cards(9, 9)
            screen.click(cards.point(4, 4))
            time.sleep(3)
            faces = count(screen, CARD_FACE)
            assert faces > 0

            edit(THEMES, "card-back: #2f6fe0", "card-back: #7a3fd0", by_rename=True)
            wait_for(
                "purple cards", lambda: count(screen, PURPLE) and count(screen, CARD_FACE) == faces, PATIENCE
            )
            edit(THEMES, "export global", "export globe")
            time.sleep(5)
            assert count(screen, CARD_FACE) == faces
            edit(THEMES, "export globe", "export global")
            edit(THEMES, "card-back: #7a3fd0", "card-back: #2f6fe0")
            wait_for(
                "blue cards", lambda: count(screen, CARD_BACK) and count(screen, CARD_FACE) == faces, PATIENCE
            )
            print("design: the game survives a recolouring saved by rename, and a syntax error")

        text = THEMES.read_text()
        block = text[text.index("        {") : text.index("        },") + len("        },\n")]
        dusk = (
            block.replace('"midnight"', '"dusk"')
            .replace('"Midnight"', '"Dusk"')
            .replace("#0e1a2e", "#2b1633")
        )
        edit(THEMES, "        },\n    ];", f"        }},\n{dusk.replace('300ms', '1500ms', 1)}    ];")
        with screen.running("cargo", "design", "--seed", "7", "--theme", "dusk"):
            wait_for("the new theme", lambda: count(screen, DUSK) > 10_000, PATIENCE)
            cards = screen.find_cards(9, 9)
            assert not tips_over(screen, cards)
            edit(
                CARD,
                'HorizontalFlip as Flip } from "flips/horizontal',
                'VerticalFlip as Flip } from "flips/vertical',
            )
            wait_for("the vertical flip", lambda: tips_over(screen, cards), PATIENCE)
            print("design: a new theme and another flip need no Rust")


if __name__ == "__main__":
    main()
