"""Finds the English to translate, in the markup and in the desktop's files, and writes translations into those."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape, unescape

ROOT = Path(__file__).resolve().parents[2]
STRING = r'"((?:[^"\\]|\\.)*)"'
CALL = re.compile(rf"@tr\(\s*(?:{STRING}\s*=>\s*)?{STRING}(?:\s*\|\s*{STRING})?")
# For each kind of file: a line of English, and the translations that follow it.
ENTRY_LINE = re.compile(
    r"^(?P<key>GenericName|Comment|Keywords|Name)=(?!Flipmine$|2048$)(?P<text>.*)\n(?:(?P=key)\[.*\n)*",
    re.MULTILINE,
)
XML_LINE = re.compile(
    r"^(?P<indent> *)<(?P<key>summary|p|li|comment)>(?P<text>.*)</.*\n(?: *<(?P=key) xml:lang.*\n)*",
    re.MULTILINE,
)
DESKTOP_FILES = {
    path: ENTRY_LINE if path.suffix == ".desktop" else XML_LINE
    for path in sorted((ROOT / "packaging/desktop").iterdir())
    if path.suffix in (".desktop", ".xml")
}


@dataclass(frozen=True)
class Sentence:
    english: str
    plural: str = ""
    context: str | None = None


def find_all() -> Iterator[tuple[Sentence, Path]]:
    for path in sorted((ROOT / "ui").rglob("*.slint")):
        for call in CALL.findall(path.read_text()):
            context, english, plural = (re.sub(r"\\(.)", r"\1", text) for text in call)
            yield Sentence(english, plural, context or None), path.relative_to(ROOT)
    for path, pattern in DESKTOP_FILES.items():
        for line in pattern.finditer(path.read_text()):
            yield Sentence(unescape(line["text"])), path.relative_to(ROOT)


def translated_desktop_files(translations: dict[str, dict[str, str]]) -> dict[Path, str]:
    """`translations` goes by the English, and then by the language."""

    def with_translations(line: re.Match[str]) -> str:
        key, lines = line["key"], [line[0].splitlines()[0]]
        for language, text in translations.get(unescape(line["text"]), {}).items():
            lines.append(
                f"{key}[{language}]={text}"
                if line.re is ENTRY_LINE
                else f'{line["indent"]}<{key} xml:lang="{language}">{escape(text)}</{key}>'
            )
        return "\n".join(lines) + "\n"

    return {path: pattern.sub(with_translations, path.read_text()) for path, pattern in DESKTOP_FILES.items()}
