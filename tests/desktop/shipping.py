"""Ships an edition as docs/designing.md says, and plays it. Usage: shipping.py GAME DESIGNERS_BUILD FOLDER"""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

from designing import OPTIONS, add_from_the_manual, count, edit, frames_a_second, press
from desktop import Desktop, desktop
from screens import CARD_FACE, seeded_board, wait_for

# The edition's result has this colour, which only markup can give it.
RESULT = 0x4B2E1E
LANGUAGES = ["en", "de", "es", "fr", "ja", "ko", "pt-br", "ru", "zh", "zh-tw"]
TOOLBAR = 60
THEME = """version = 1
name = "Kaffa"
title = "Flipmine at Kaffa"
flip = "whirl"
deal = "rain"
win-words = "Have a coffee!"
"""


def make(game: str, design: str, folder: Path) -> None:
    """Leaves kaffa.zip and the edition Kaffa in the folder."""
    markup, theme = folder / "markup", folder / "kaffa"
    with desktop() as screen, screen.running(design, str(markup)):
        screen.find_cards(9, 9)
    add_from_the_manual(markup / "mines/card/flips.slint", "### Add a flip")
    add_from_the_manual(markup / "mines/card/deal-effects.slint", "### Add a deal effect")
    edit(markup / "mines/result/result.slint", "background: Theme.look.panel;", f"background: #{RESULT:x};")
    theme.mkdir()
    (theme / "theme.toml").write_text(THEME)
    shutil.copy("tests/fixtures/v1/theme/logo.svg", theme / "win.svg")
    said = subprocess.check_output([design, markup, "--export", theme], text=True)
    assert "with 2 effects." in said, said
    exported = (theme / "motion.json").read_text()
    for unreadable in (exported[:-9], '{"version": 99}'):
        (theme / "motion.json").write_text(unreadable)
        assert subprocess.run([design, markup, "--export", theme], check=False).returncode == 1
        assert (theme / "motion.json").read_text() == unreadable
    (theme / "motion.json").write_text(exported)
    subprocess.run([game, "theme", "pack", theme], check=True)
    subprocess.run([design, markup, "--theme", theme, "--edition", folder / "Kaffa"], check=True)
    earlier = shutil.copytree("tests/fixtures/v1/edition", folder / "Earlier")
    subprocess.run([design, markup, "--edition", earlier], check=True)
    assert (earlier / "markup/app.slint").read_text() == (markup / "app.slint").read_text()
    for mistake in (["--theme", str(theme), "--program", game], []):
        again = subprocess.run([design, markup, "--edition", folder / "Kaffa", *mistake], check=False)
        assert again.returncode == 1
    edited = folder / "Kaffa/markup/app.slint"
    edited.write_text(edited.read_text() + "// A note\n")
    remake = [design, str(markup), "--theme", str(theme), "--edition", str(folder / "Kaffa")]
    assert subprocess.run(remake, check=False).returncode == 1 and "A note" in edited.read_text()
    shutil.copy(edited, markup)
    subprocess.run(remake, check=True)


def megabytes(process: int) -> float:
    """Its proportional set size."""
    found = re.search(r"^Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
    assert found
    return int(found[1]) / 1024


def lose(screen: Desktop, what: str, game: str, *command: str) -> bytes:
    """Returns the picture of the result."""
    safe, bombs = seeded_board(game, OPTIONS)
    with screen.running(*command, *OPTIONS) as program:
        screen.xdotool("search", "--sync", "--onlyvisible", "--name", "Flipmine at Kaffa")
        cards = screen.find_cards(16, 30)
        time.sleep(2)
        memory = megabytes(program.pid)
        screen.click(cards.point(*safe[0]))
        time.sleep(2)
        faces = count(screen, CARD_FACE)
        press(screen, "F7", "F8", "F6")
        time.sleep(1)
        assert count(screen, CARD_FACE) == faces > 0, "a designer's key did something"
        fatal = min(bombs, key=lambda bomb: abs(bomb[0] - 8) + abs(bomb[1] - 15))
        rate = frames_a_second(screen, lambda: screen.click(cards.point(*fatal)))
        print(f"shipping: {what} held {memory:.0f} MB and drew {rate:.0f} frames a second")
        time.sleep(1)
        return screen.frame()[1].tobytes()


def main(game: str, design: str, folder: Path) -> None:
    make(game, design, folder)
    result = RESULT.to_bytes(3, "little")
    with desktop() as screen:
        settings = screen.folder / ".config/flipmine/settings.toml"
        with screen.running(game, str(folder / "kaffa.zip")):
            wait_for(
                "the theme chosen", lambda: settings.exists() and 'theme = "kaffa"' in settings.read_text()
            )
        assert result not in lose(screen, "the plain game with the theme", game, game)
    with desktop() as screen:
        edition = str(folder / "Kaffa/kaffa")
        assert result in lose(screen, "the edition", game, edition)
        wait_for("the player's own records", (screen.folder / ".local/share/flipmine/records.jsonl").exists)
        pictures = set()
        for language in LANGUAGES:
            with screen.running(edition, *OPTIONS, "--lang", language):
                screen.find_cards(16, 30)
                width, pixels = screen.frame()
                pictures.add(pixels[: width * TOOLBAR].tobytes())
        assert len(pictures) == len(LANGUAGES), f"only {len(pictures)} languages differ"
        print("shipping: the edition speaks ten languages")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
