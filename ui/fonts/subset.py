"""Makes the embedded fonts from Inter and Noto Sans CJK. ui/lang/update runs it."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

HERE = Path(__file__).resolve().parent
UI = HERE.parent
INTER = Path("/usr/share/fonts/opentype/inter")
NOTO = Path("/usr/share/fonts/opentype/noto")
# The place of each language's glyph forms in Noto's font collections.
REGIONS = {"ja": 0, "ko": 1, "zh_CN": 2, "zh_TW": 3, "zh_HK": 4}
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


def save_part(font: TTFont, characters: set[int], family: str, style: str, folder: Path) -> None:
    options = subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"], desubroutinize=True)
    options.drop_tables += ["vhea", "vmtx", "VORG", "BASE"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    names = {1: family, 4: f"{family} {style}", 6: f"{family}-{style}".replace(" ", ""), 16: family}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    folder.mkdir(parents=True, exist_ok=True)
    font.save(folder / f"FlipmineSans-{style}.otf")


def take_line_spacing(font: TTFont, model: TTFont) -> None:
    """Noto's lines are much taller, and a label must be as high in every language."""
    scale = font["head"].unitsPerEm / model["head"].unitsPerEm
    for table, fields in [
        ("hhea", "ascent descent lineGap"),
        ("OS/2", "sTypoAscender sTypoDescender sTypoLineGap usWinAscent usWinDescent"),
    ]:
        for field in fields.split():
            setattr(font[table], field, round(getattr(model[table], field) * scale))


def make(style: str, noto_style: str) -> None:
    inter = TTFont(INTER / f"Inter-{style}.otf", recalcTimestamp=False)
    common = set(map(ord, CHARACTERS))
    for catalog in sorted(UI.glob("lang/*/LC_MESSAGES/*.po")):
        language, used = catalog.parts[-3], set(map(ord, catalog.read_text("utf-8-sig"))) - set(range(0x20))
        common |= used & inter.getBestCmap().keys()
        if not (rest := used - common):
            continue
        if language not in REGIONS:
            sys.exit(f"{language} needs another font for these: {''.join(map(chr, sorted(rest)))}")
        collection = NOTO / f"NotoSansCJK-{noto_style}.ttc"
        noto = TTFont(collection, fontNumber=REGIONS[language], recalcTimestamp=False)
        take_line_spacing(noto, inter)
        save_part(noto, rest, f"{FAMILY} {language}", style, HERE / "regional" / language)
    use_tabular_digits(inter)
    save_part(inter, common, FAMILY, style, HERE)


if __name__ == "__main__":
    make("Medium", "Regular")
    make("Bold", "Bold")
