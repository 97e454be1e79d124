//! Every sentence of the window is translated, and every character of it is in the embedded fonts.

mod support;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use support::chinese;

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
    markup_lines(Path::new("ui")).into_iter().flat_map(of_line).collect()
}

#[test]
fn every_sentence_has_a_translation_with_the_same_gaps() {
    let (strings, translations) = (strings(), chinese());
    let gaps = |text: &str| {
        let mut gaps: Vec<String> =
            text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap().into()).collect();
        gaps.sort();
        gaps.dedup_by(|a, b| a == b && !a.is_empty());
        gaps
    };
    let mut used = BTreeSet::new();
    for (at, (_, english)) in strings.iter().enumerate().filter(|(_, (code, _))| code.ends_with("@tr(")) {
        let chinese =
            translations.get(english.as_str()).unwrap_or_else(|| panic!("{english:?} is not translated"));
        let plural =
            strings.get(at + 1).filter(|(code, _)| code.trim() == "|").map_or(english, |(_, plural)| plural);
        assert!(!chinese.is_empty() && gaps(chinese) == gaps(plural), "{english:?} became {chinese:?}");
        used.insert(english.as_str());
    }
    assert_eq!(used, translations.into_keys().collect(), "a translation is no longer used");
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
        let is_name = ["id: ", "string = ", "== ", "@image-url(", "allows("]
            .iter()
            .any(|before| code.ends_with(before));
        assert!(
            !has_word || is_name || code.ends_with("@tr(") || code.trim() == "|",
            "{text:?} is not in @tr"
        );
    }
}

#[test]
fn both_fonts_have_every_character() {
    let text: String = strings()
        .into_iter()
        .map(|(_, text)| text)
        .chain(chinese().into_values().map(String::from))
        .collect();
    for style in ["Medium", "Bold"] {
        let bytes = fs::read(format!("ui/fonts/FlipmineSans-{style}.otf")).unwrap();
        let font = ttf_parser::Face::parse(&bytes, 0).unwrap();
        let drawn = |character: char| {
            font.glyph_index(character).and_then(|glyph| font.glyph_bounding_box(glyph)).is_some()
        };
        let missing: BTreeSet<char> =
            text.chars().filter(|&character| character != ' ' && !drawn(character)).collect();
        assert!(missing.is_empty(), "{style} lacks {missing:?}; run ui/fonts/subset.py");
    }
}
