"""Makes the edits of docs/designing.md, and watches each appear. Usage: designing.py GAME DESIGNERS_BUILD"""

import mmap
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from desktop import Desktop, desktop
from screens import CARD_BACK, CARD_FACE, seeded_board, wait_for

PURPLE, ERROR, LOGO = 0x7A3FD0, 0xA3161B, (0xFF0088, 0x00CCFF)
WARNING, STUDIO, PLOT = 0x6B4A00, 0x1B1F2A, 0x11141C
STUDIO_FLIP = (30, 250)
OPTIONS = ["--level", "expert", "--seed", "7"]
SERIF = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"


def edit(file: Path, old: str, new: str) -> None:
    """Saves as many editors do, by renaming a new file over the old one."""
    text = file.read_text()
    assert old in text, f"{file} has no {old!r}"
    file.with_suffix(".new").write_text(text.replace(old, new, 1))
    file.with_suffix(".new").replace(file)


def count(screen: Desktop, colour: int) -> int:
    return screen.frame()[1].tobytes().count(colour.to_bytes(3, "little"))


def time_until(what: str, has_happened: Callable[[], object]) -> None:
    start = time.monotonic()
    wait_for(what, has_happened)
    print(f"design: {what} showed after {time.monotonic() - start:.1f} s")


def press(screen: Desktop, *keys: str) -> None:
    screen.xdotool("search", "--name", "Flipmine", "windowfocus", "--sync", "key", "--delay", 60, *keys)


def make_a_theme(screen: Desktop, game: str) -> None:
    theme = screen.folder / "plum"
    subprocess.run([game, "theme", "new", theme], check=True)
    shutil.copy("tests/fixtures/v1/theme/logo.svg", theme)
    with screen.running(game, *OPTIONS, "--theme", str(theme)):
        cards = screen.find_cards(16, 30)
        assert all(count(screen, colour) > 1000 for colour in LOGO)
        controls = screen.frame()[0] * (cards.top - 2)
        words = screen.frame()[1][:controls].tobytes()
        shutil.copy(SERIF, theme / "font.ttf")
        time_until("another font", lambda: screen.frame()[1][:controls].tobytes() != words)
        edit(theme / "theme.toml", '# card-back = "#2f6fe0"', 'card-back = "#7a3fd0"')
        time_until("a theme's new colour", lambda: count(screen, PURPLE))
        screen.click(cards.point(8, 15))
        wait_for("a move in the new theme", lambda: count(screen, CARD_FACE))


def survive_saves(screen: Desktop, markup: Path) -> None:
    themes, table, faces = (
        markup / "theme/themes.slint",
        markup / "backend/table.slint",
        count(screen, CARD_FACE),
    )

    def is_as_it_was() -> bool:
        return count(screen, CARD_FACE) == faces and not count(screen, ERROR)

    edit(themes, "card-back: #2f6fe0", "card-back: #7a3fd0")
    time_until("a new colour", lambda: count(screen, PURPLE) and is_as_it_was())
    for file in markup.glob("pages/*.slint"):
        edit(file, "import", "import")
    edit(themes, "card-back: #7a3fd0", "card-back: #2f6fe0")
    time_until("a save of many files", lambda: count(screen, CARD_BACK) and is_as_it_was())
    for file, good, bad in [
        (themes, "export global", "export globe"),
        (table, "callback moved();", "callback moved(); in property <int> cards;"),
        (markup / "backend/exports.slint", "export { Viewer }", "export { Viewer as Player }"),
        (markup / "art/motif.svg", "</svg>", "</sv"),
        (table, "unopened: bool,", "unopened: bool, shiny: bool,"),
    ]:
        edit(file, good, bad)
        wait_for(f"the error in {file.name}", lambda: count(screen, ERROR))
        edit(file, bad, good)
        wait_for("the game again", is_as_it_was)
    edit(markup / "theme/look.slint", "    snake: color,", "    snake: color,\n    glint: color = #7a3fd0,")
    edit(markup / "mines/card/sides.slint", "lip: look.card-edge,\n", "lip: look.glint,\n")
    wait_for("a new field of Look", lambda: count(screen, PURPLE) and is_as_it_was())
    press(screen, "F7")
    wait_for("the gallery", lambda: count(screen, CARD_FACE) != faces and not count(screen, ERROR))
    press(screen, "F7")
    wait_for("the game after the gallery", is_as_it_was)
    # Cards that have just been uncovered take no move.
    time.sleep(1)


def add_from_the_manual(file: Path, heading: str) -> None:
    """Puts the manual's three pieces where it says: in the list, in `pose`, and after `pose`."""
    section = Path("docs/designing.md").read_text().split(heading)[1]
    entry, branch, function = re.findall(r"```slint\n(.*?)```", section, re.DOTALL)[:3]
    edit(file, "    ];", f"{entry}    ];")
    edit(file, "        return { ", f"{branch}        return {{ ")
    file.write_text(file.read_text().rstrip().removesuffix("}") + function + "}\n")


def add_a_flip_and_a_deal(screen: Desktop, markup: Path) -> None:
    add_from_the_manual(markup / "mines/card/flips.slint", "### Add a flip")
    add_from_the_manual(markup / "mines/card/deal-effects.slint", "### Add a deal effect")
    time.sleep(4)
    press(screen, "Escape", "Right", "Down", "Right", "Right", "Return")
    time.sleep(1)
    # Past the language, themes, speeds, volumes, deals and logic to the last effect, then the last flip.
    press(screen, *["Tab"] * (1 + 7 + 3 + 4 + 3 + 3 + 6), "space", *["Tab"] * 4, "space", "Escape")
    settings = screen.folder / ".local/share/flipmine/design/settings.toml"
    chosen = ['added-deal-effect = "rain"', 'flip = "whirl"']
    wait_for("a file of settings", settings.exists)
    wait_for("both choices saved", lambda: all(line in settings.read_text() for line in chosen))
    print("design: a new flip and a fifth deal effect were chosen in Settings")


def survive_a_wild_pose(screen: Desktop, markup: Path) -> None:
    edit(markup / "mines/card/flips.slint", "grow: 0.3 * lift", "grow: 0.1 / lift")
    time.sleep(3)
    faces = count(screen, CARD_FACE)
    press(screen, "F5")
    wait_for("the wild flips", lambda: count(screen, CARD_BACK))
    wait_for("their end", lambda: not count(screen, CARD_BACK) and count(screen, CARD_FACE) == faces)
    print("design: a pose that divides by zero did no harm")


def use_the_studio(screen: Desktop, design: str, markup: Path) -> None:
    press(screen, "F8")
    wait_for("the studio", lambda: count(screen, STUDIO) > 50_000)
    time.sleep(1)
    studio = screen.xdotool("search", "--name", "^Studio$")

    def click(x: int, y: int) -> None:
        screen.xdotool("mousemove", "--window", studio, x, y, "click", 1)

    click(*STUDIO_FLIP)
    wait_for("a flip's curves", lambda: count(screen, PLOT))
    click(11, 380)
    wait_for("the flip held at its start", lambda: not count(screen, CARD_FACE))
    click(289, 380)
    wait_for("the flip held at its end", lambda: count(screen, CARD_FACE))
    screen.xdotool("windowunmap", studio)
    board = markup / "mines/dialogs/pause-cover.slint"
    edit(board, "    TouchArea { }", "    TouchArea { transform-rotation: 3deg; }")
    wait_for("a warning of a rotation", lambda: count(screen, WARNING))
    said = subprocess.check_output([design, "--check", markup], text=True)
    assert re.search(r"pause-cover.slint:\d+: the game does not draw rotation", said), said
    edit(board, " transform-rotation: 3deg;", "")
    wait_for("the warning gone", lambda: not count(screen, WARNING))
    print("design: the studio held a flip, and a rotation got a warning")


def start_broken(screen: Desktop, design: str, markup: Path) -> None:
    """The game's own markup, which stands in, has neither the added flip nor the added deal effect."""
    menu, settings = markup / "pages/menu.slint", screen.folder / ".local/share/flipmine/design/settings.toml"
    chosen = settings.read_text()
    edit(menu, "export component", "export oops")
    with screen.running(design, str(markup), *OPTIONS):
        wait_for("the error at the start", lambda: count(screen, ERROR))
        edit(menu, "export oops", "export component")
        wait_for("the mended markup", lambda: not count(screen, ERROR))
        press(screen, "m")
        wait_for("the settings saved", lambda: "muted = true" in settings.read_text())
    assert all(line in settings.read_text() for line in chosen.splitlines() if "muted" not in line)
    print("design: both choices outlast a start with broken markup")


def frames_a_second(screen: Desktop, act: Callable[[], object]) -> float:
    """Over the time in which the picture keeps changing. Copying whole frames would slow the game down."""
    with (screen.folder / "Xvfb_screen0").open("rb") as file:
        picture = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    changes, last = [time.monotonic()], picture[::389]
    act()
    while time.monotonic() - changes[-1] < (0.3 if changes[1:] else 10):
        if last != picture[::389]:
            changes.append(time.monotonic())
            # The frame may have been caught half copied. The next is at least 16 ms away.
            time.sleep(0.008)
            last = picture[::389]
        time.sleep(0.002)
    return (len(changes) - 2) / (changes[-1] - changes[1])


def main(game: str, design: str) -> None:
    safe, bombs = seeded_board(game, OPTIONS)
    with desktop() as screen:
        make_a_theme(screen, game)
        markup = screen.folder / "markup"
        with screen.running(design, str(markup), *OPTIONS):
            cards = screen.find_cards(16, 30)
            screen.click(cards.point(*safe[0]))
            time.sleep(2)
            survive_saves(screen, markup)
            fatal = min(bombs, key=lambda bomb: abs(bomb[0] - 8) + abs(bomb[1] - 15))
            rate = frames_a_second(screen, lambda: screen.click(cards.point(*fatal)))
            print(f"design: the wave of an Expert loss ran at {rate:.0f} frames a second")
            time.sleep(1)
            add_a_flip_and_a_deal(screen, markup)
            survive_a_wild_pose(screen, markup)
            use_the_studio(screen, design, markup)
        start_broken(screen, design, markup)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
