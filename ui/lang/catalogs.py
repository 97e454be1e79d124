"""Says what each .po file lacks or has wrong. With --update, it first gives each an entry for every sentence."""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import polib
from sentences import Sentence, find_all, translated_desktop_files

HERE = Path(__file__).resolve().parent


def path_of(language: str) -> Path:
    return HERE / language / "LC_MESSAGES/flipmine.po"


def begin(language: str) -> None:
    catalog = polib.POFile()
    catalog.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Language": language,
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
        "X-Locales": language,
        "X-Name": language,
    }
    path_of(language).parent.mkdir(parents=True)
    catalog.save(str(path_of(language)))


def merge(catalog: polib.POFile, places: dict[Sentence, list[Path]]) -> None:
    """Leaves one entry for each sentence, in the markup's order."""
    known = {Sentence(entry.msgid, entry.msgid_plural, entry.msgctxt): entry for entry in catalog}
    forms = int(re.findall(r"nplurals=(\d+)", catalog.metadata["Plural-Forms"])[0])
    catalog.clear()
    for sentence, paths in places.items():
        blank = polib.POEntry(msgid=sentence.english, msgid_plural=sentence.plural, msgctxt=sentence.context)
        blank.msgstr_plural = dict.fromkeys(range(forms), "") if sentence.plural else {}
        entry = known.get(sentence, blank)
        entry.occurrences = [(path.as_posix(), "") for path in dict.fromkeys(paths)]
        catalog.append(entry)


def gaps(text: str) -> set[str]:
    """The values that a text takes, apart from a plural's count, which one form may spell out."""
    names = [name for name in re.findall(r"\{(\w*)\}", text) if name != "n"]
    return {name for name in names if name} | {str(place) for place in range(names.count(""))}


def faults(catalog: polib.POFile) -> Iterator[str]:
    for entry in catalog:
        if not entry.translated():
            yield f"missing: {entry.msgid}"
        elif any(gaps(text) != gaps(entry.msgid) for text in entry.msgstr_plural.values() or [entry.msgstr]):
            yield f"has other {{}} gaps than the English: {entry.msgid}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", nargs="*", metavar="NEW_LANGUAGE")
    update = parser.parse_args().update
    for language in update or []:
        if not path_of(language).exists():
            begin(language)

    places: dict[Sentence, list[Path]] = defaultdict(list)
    for sentence, path in find_all():
        places[sentence].append(path)
    found: list[str] = []
    translations: dict[str, dict[str, str]] = defaultdict(dict)
    for language in sorted(path.parts[-3] for path in HERE.glob("*/LC_MESSAGES/flipmine.po")):
        catalog = polib.pofile(path_of(language).read_text(encoding="utf-8-sig"), wrapwidth=0)
        merge(catalog, places)
        found += [f"{language}: {fault}" for fault in faults(catalog)]
        for entry in catalog.translated_entries():
            translations[entry.msgid][language] = entry.msgstr
        if update is not None:
            catalog.save(str(path_of(language)))

    for path, text in translated_desktop_files(translations).items():
        if update is not None:
            path.write_text(text)
        elif text != path.read_text():
            found.append(f"{path.name} is out of date; run ui/lang/update")
    print("\n".join(found) or f"Every language has all {len(places)} sentences.")
    sys.exit(bool(found) and update is None)


if __name__ == "__main__":
    main()
