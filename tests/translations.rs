//! Every sentence of the window can be translated, and every character of it is in the embedded fonts.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use flipmine::store::Language;

fn markup_lines(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let for_designers = |path: &PathBuf| path.ends_with("preview") || path.ends_with("gallery.slint");
    let lines = paths.filter(|path| !for_designers(path)).flat_map(|path| match path.extension() {
        None if path.is_dir() => markup_lines(&path),
        Some(extension) if extension == "slint" => fs::read_to_string(path)
            .unwrap()
            .lines()
            .take_while(|line| !line.contains("inherits Preview"))
            .map(String::from)
            .collect(),
        _ => vec![],
    });
    lines
        .filter(|line| {
            !line.trim().starts_with("//") && !line.starts_with("import") && !line.contains(" } from ")
        })
        .collect()
}

/// Each string in the markup, with the code that comes before it.
fn strings() -> Vec<(String, String)> {
    let of_line = |line: String| {
        let parts: Vec<&str> = line.split('"').collect();
        parts.chunks_exact(2).map(|pair| (pair[0].to_string(), pair[1].to_string())).collect::<Vec<_>>()
    };
    // A setting is changed by the key and the value that its file has.
    let lines = markup_lines(Path::new("ui")).into_iter().filter(|line| !line.contains("Settings.set-"));
    lines.flat_map(of_line).collect()
}

#[test]
fn no_word_bypasses_translation() {
    for (code, text) in strings() {
        let outside_gaps: String = text
            .split("\\{")
            .enumerate()
            .map(|(at, part)| if at == 0 { part } else { part.split_once('}').unwrap().1 })
            .collect();
        let has_word = outside_gaps.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase));
        let is_name = ["id: ", "key: ", "string = ", "== ", "@image-url(", "allows("]
            .iter()
            .any(|before| code.ends_with(before));
        assert!(
            !has_word || is_name || code.ends_with("@tr(") || ["|", "=>"].contains(&code.trim()),
            "{text:?} is not in @tr"
        );
    }
}

#[test]
fn each_language_has_every_character_in_its_own_fonts() {
    let markup: String = strings().into_iter().map(|(_, text)| text).collect();
    for ((language, _), style) in
        Language::all().flat_map(|language| [(language, "Medium"), (language, "Bold")])
    {
        let folder = language.folder();
        let catalog = fs::read_to_string(format!("ui/lang/{folder}/LC_MESSAGES/flipmine.po"));
        let text = if language == Language::ENGLISH { markup.clone() } else { catalog.unwrap() };
        let files: Vec<Vec<u8>> = [".".into(), format!("regional/{folder}")]
            .iter()
            .flat_map(|place| fs::read(format!("ui/fonts/{place}/FlipmineSans-{style}.otf")))
            .collect();
        let fonts: Vec<_> = files.iter().map(|file| ttf_parser::Face::parse(file, 0).unwrap()).collect();
        let is_drawn = |character: char| {
            fonts
                .iter()
                .any(|font| font.glyph_index(character).and_then(|at| font.glyph_bounding_box(at)).is_some())
        };
        let missing: BTreeSet<char> =
            text.chars().filter(|&it| !it.is_whitespace() && !is_drawn(it)).collect();
        assert!(missing.is_empty(), "{folder} in {style} lacks {missing:?}; run ui/lang/update");
    }
}
