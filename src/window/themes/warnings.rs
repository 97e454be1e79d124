//! What is no error in a theme, but is unlikely to be what its author meant.

use std::collections::BTreeSet;

use formats::read_text;
use roxmltree::Node;
use slint::Window;

use super::contrast::{vanishing_digits, weak_pairs};
use super::loading::Theme;
use super::picture_files::parse_svg;
use crate::platform::fonts;
use crate::store::theme_folder::{ThemeErrorKind, ThemeFiles};
use crate::system::terminal::printable;

/// The smallest legible digit, as a fraction of the distance from one card to the next.
const SMALLEST_DIGIT: f32 = 0.3;

/// Call it once the theme has been loaded from `files`.
pub fn for_theme(
    Theme { look, errors, warnings, .. }: &Theme,
    files: &ThemeFiles,
    window: &Window,
) -> Vec<String> {
    let mut found: Vec<String> = warnings.iter().map(ToString::to_string).collect();
    for name in files.unused() {
        found.push(format!(
            "{} is not used; the starter of `flipmine theme new` lists the names",
            printable(name)
        ));
    }
    for folder in files.subfolders_with_media() {
        found.push(format!("the files in {}/ are not used; put them beside theme.toml", printable(folder)));
    }
    if !fonts::is_installed(window, &look.font) {
        found.push(format!(
            "the font {} is not installed; put it in the folder as font.ttf",
            printable(&*look.font)
        ));
    }
    // After an error a file may not have been through its trial.
    for name in files.used().iter().filter(|name| name.ends_with(".svg") && errors.is_empty()) {
        for font in fonts_of_text(files, name).iter().filter(|font| !fonts::is_installed(window, font)) {
            let (name, font) = (printable(name), printable(font));
            found.push(format!(
                "{name} has text in {font}, which is not installed; export it with the text outlined"
            ));
        }
    }
    if (1.0 - look.card_gap) * look.digit_size < SMALLEST_DIGIT {
        found.push("card-gap and digit-size leave the digits too small to read".into());
    }
    [found, weak_pairs(look), vanishing_digits(look)].concat()
}

/// The first font that each text of an SVG asks for by name.
fn fonts_of_text(files: &ThemeFiles, svg: &str) -> BTreeSet<String> {
    let family = |element: Node| {
        let in_style = element.attribute("style").and_then(|style| style.split_once("font-family:"));
        let families = in_style.map(|(_, rest)| rest).or(element.attribute("font-family"))?;
        Some(families.split([',', ';']).next()?.trim().trim_matches(['"', '\'']).to_owned())
    };
    let list = |bytes: Vec<u8>| {
        let text = read_text(&bytes[..]).map_err(ThemeErrorKind::unreadable)?;
        let document = parse_svg(&text)?;
        let texts = document.descendants().filter(|node| matches!(node.tag_name().name(), "text" | "tspan"));
        let fonts = texts.filter_map(|text| text.ancestors().find_map(family));
        Ok(fonts.filter(|font| !["serif", "sans-serif", "monospace"].contains(&font.as_str())).collect())
    };
    files.read(svg, 1, list).ok().flatten().unwrap_or_default()
}
