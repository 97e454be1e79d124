#!/usr/bin/env python3
"""Makes the embedded fonts from Inter. Needs fonttools (PyPI) and fonts-inter (Debian)."""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

HERE = Path(__file__).parent
INTER = Path("/usr/share/fonts/opentype/inter")
# A name of its own, so that an installed Inter is never picked in its place.
FAMILY = "Flipmine Sans"
CHARACTERS = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)])) + "–—‘’“”…•←↑→↓−"


def use_tabular_digits(font: TTFont) -> None:
    """Slint cannot switch font features on, and a clock should not jitter."""
    substitutions = font["GSUB"].table
    tabular: dict[str, str] = {}
    for record in substitutions.FeatureList.FeatureRecord:
        if record.FeatureTag == "tnum":
            for index in record.Feature.LookupListIndex:
                for table in substitutions.LookupList.Lookup[index].SubTable:
                    tabular |= getattr(table, "ExtSubTable", table).mapping
    for table in font["cmap"].tables:
        for digit in set(range(ord("0"), ord("9") + 1)) & table.cmap.keys():
            table.cmap[digit] = tabular.get(table.cmap[digit], table.cmap[digit])


def rename(font: TTFont, style: str) -> None:
    names = {1: FAMILY, 4: f"{FAMILY} {style}", 6: f"FlipmineSans-{style}", 16: FAMILY}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)


def make(style: str) -> None:
    font = TTFont(INTER / f"Inter-{style}.otf", recalcTimestamp=False)
    use_tabular_digits(font)
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"]))
    subsetter.populate(text=CHARACTERS)
    subsetter.subset(font)
    rename(font, style)
    font.save(HERE / f"FlipmineSans-{style}.otf")


if __name__ == "__main__":
    make("Medium")
    make("Bold")
