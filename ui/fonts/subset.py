#!/usr/bin/env python3
"""Makes the embedded fonts from Inter and Noto Sans CJK.

Needs fonttools (PyPI), and fonts-inter and fonts-noto-cjk (Debian).
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

HERE = Path(__file__).resolve().parent
UI = HERE.parent
INTER = Path("/usr/share/fonts/opentype/inter")
NOTO = Path("/usr/share/fonts/opentype/noto")
SIMPLIFIED_CHINESE = 2  # Its place in Noto's font collections.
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


@dataclass
class Glyph:
    draw: Callable[[Any], None]
    advance: float
    transform: tuple[float, ...] = (1, 0, 0, 1, 0, 0)


def translated_characters(font: TTFont, donor: TTFont) -> dict[int, Glyph]:
    """One font holds both scripts, because a device may have no font to fall back on."""
    translations = "".join(path.read_text() for path in UI.glob("lang/**/*.po"))
    wanted = sorted(code for code in set(map(ord, translations)) - font.getBestCmap().keys() if code > 0x7F)
    scale = font["head"].unitsPerEm / donor["head"].unitsPerEm
    glyphs, names = donor.getGlyphSet(), donor.getBestCmap()
    return {
        code: Glyph(glyphs[names[code]].draw, glyphs[names[code]].width * scale, (scale, 0, 0, scale, 0, 0))
        for code in wanted
    }


def add_glyphs(font: TTFont, added: dict[int, Glyph], style: str) -> None:
    names = {code: f"uni{code:04X}" for code in added}
    glyphs = {name: Glyph(glyph.draw, glyph.width) for name, glyph in font.getGlyphSet().items()}
    glyphs = {name: glyphs[name] for name in font.getGlyphOrder()} | {
        names[code]: added[code] for code in added
    }
    outlines, metrics = {}, {}
    for name, glyph in glyphs.items():
        pen, bounds = T2CharStringPen(round(glyph.advance), None), BoundsPen(None)
        glyph.draw(TransformPen(pen, glyph.transform))
        glyph.draw(TransformPen(bounds, glyph.transform))
        outlines[name] = pen.getCharString()
        metrics[name] = round(glyph.advance), round(bounds.bounds[0]) if bounds.bounds else 0
    characters = font.getBestCmap() | names
    font.ensureDecompiled()
    builder = FontBuilder(font=font)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(characters)
    builder.setupCFF(f"FlipmineSans-{style}", {}, outlines, {})
    builder.setupHorizontalMetrics(metrics)


def rename(font: TTFont, style: str) -> None:
    names = {1: FAMILY, 4: f"{FAMILY} {style}", 6: f"FlipmineSans-{style}", 16: FAMILY}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)


def make(style: str, noto_style: str) -> None:
    font = TTFont(INTER / f"Inter-{style}.otf", recalcTimestamp=False)
    use_tabular_digits(font)
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"]))
    subsetter.populate(text=CHARACTERS)
    subsetter.subset(font)
    donor = TTFont(NOTO / f"NotoSansCJK-{noto_style}.ttc", fontNumber=SIMPLIFIED_CHINESE)
    add_glyphs(font, translated_characters(font, donor), style)
    rename(font, style)
    font.save(HERE / f"FlipmineSans-{style}.otf")


if __name__ == "__main__":
    make("Medium", "Regular")
    make("Bold", "Bold")
