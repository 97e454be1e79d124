//! Makes a `Look` from a theme's folder and its base.

use std::path::Path;

use slint::{Color, ComponentHandle, Image, Model, ModelRc};

use super::fields::{FIELDS, Place, one_of, quoted, text};
use super::media::{Detail, Media};
use super::{EDITION, built_in_files, built_in_names};
use crate::motion::{Effect, Motion};
use crate::platform::fonts;
use crate::platform::sounds::{self, Sounds};
use crate::store::theme_folder::{Manifest, ThemeError, ThemeFiles};
use crate::window::convert::list;
use crate::window::markup::{AppWindow, Look, Named};

const FONT_FILES: [&str; 4] = ["font.ttf", "font.otf", "font-bold.ttf", "font-bold.otf"];
/// The size of a theme's own motif when its base theme has none.
const USUAL_MOTIF_SIZE: f32 = 0.4;

#[derive(Default)]
pub struct Theme {
    pub look: Look,
    pub sounds: Sounds,
    pub motion: Motion,
    /// The rest of the theme is as it would be without the keys and the files that these are about.
    pub errors: Vec<ThemeError>,
    pub warnings: Vec<ThemeError>,
}

/// `program` is the executable that runs the [trial](super::trial) of the theme's files. `None` means the running one.
pub fn load(
    window: &AppWindow,
    files: &ThemeFiles,
    detail: Detail,
    program: Option<&Path>,
) -> Result<Theme, ThemeError> {
    let (mut manifest, mut media) = (files.manifest()?, Media::new(files, detail, program));
    let mut theme = base(window, &mut manifest, detail)?;
    let look = &mut theme.look;
    let name = manifest
        .require("name", r#""…""#, |value| text(value).filter(|name| !name.is_empty()).map(Into::into));
    (look.name, look.author) = (name.unwrap_or_default(), Default::default());
    add_pictures(look, &mut media);
    if detail == Detail::Whole {
        theme.motion = media.motion().unwrap_or_default();
    }
    for field in FIELDS.iter().filter(|field| field.name != "id") {
        field.read(look, &mut manifest, &choices(window, field.name, &theme.motion));
    }
    if detail == Detail::Whole {
        add_font(window, look, &mut media);
        add_sounds(&mut theme.sounds, &mut media);
    }
    let [errors, warnings] = manifest.findings();
    Ok(Theme { errors: [errors, media.into_errors()].concat(), warnings, ..theme })
}

/// The ids that a field may have. Empty if any value is allowed.
pub fn choices(window: &AppWindow, field: &str, motion: &Motion) -> Vec<String> {
    fn ids<T>(stock: ModelRc<Named>, own: &[Effect<T>]) -> Vec<String> {
        stock.iter().map(|entry| entry.id.into()).chain(own.iter().map(|effect| effect.id.clone())).collect()
    }
    match field {
        "base" => {
            let folders = built_in_names().filter(|name| name != EDITION);
            window.get_themes().iter().map(|look| look.id.into()).chain(folders).collect()
        }
        "flip" => ids(window.get_flips(), &motion.flips),
        "wave" => ids(window.get_waves(), &motion.waves),
        "deal" => [vec![String::new()], ids(window.get_deal_effects(), &motion.deals)].concat(),
        _ => Vec::new(),
    }
}

fn base(window: &AppWindow, manifest: &mut Manifest, detail: Detail) -> Result<Theme, ThemeError> {
    let (bases, themes) = (choices(window, "base", &Motion::default()), window.get_themes());
    let name = manifest.take("base", &quoted(&bases), |value| one_of(value, &bases));
    let name = name.map_or("midnight", String::as_str);
    match (themes.iter().find(|look| look.id == name), built_in_files(name)) {
        (None, Some(files)) => load(window, &files, detail, None),
        (look, _) => Ok(Theme { look: look.or(themes.row_data(0)).unwrap_or_default(), ..Theme::default() }),
    }
}

/// Loads the theme's pictures, and clears the base's tint for each that is replaced. The manifest may set a new tint.
fn add_pictures(look: &mut Look, media: &mut Media) {
    let base = look.clone();
    for field in FIELDS {
        match (field.place)(look) {
            Place::Image(picture) => *picture = media.picture(field.file_stem()).unwrap_or(picture.clone()),
            Place::Images(pictures) => {
                let numbered = (1..)
                    .zip(pictures.iter())
                    .map(|(number, base)| media.picture(&format!("{number}")).unwrap_or(base));
                *pictures = list(numbered.collect::<Vec<_>>());
            }
            _ => {}
        }
    }
    let ink =
        |picture: &Image, base: &Image, ink: Color| if picture == base { ink } else { Color::default() };
    look.card_motif = ink(&look.motif_picture, &base.motif_picture, base.card_motif);
    if look.motif_picture != base.motif_picture && base.motif_size == 0.0 {
        look.motif_size = USUAL_MOTIF_SIZE;
    }
    look.flag = ink(&look.flag_picture, &base.flag_picture, base.flag);
    let digits = look.digit_pictures.iter().zip(base.digit_pictures.iter()).zip(base.digits.iter());
    look.digits =
        list(digits.map(|((picture, base), colour)| ink(&picture, &base, colour)).collect::<Vec<_>>());
    if look.won_flag_picture == base.won_flag_picture && look.flag_picture != base.flag_picture {
        look.won_flag_picture = look.flag_picture.clone();
    }
}

fn add_font(window: &AppWindow, look: &mut Look, media: &mut Media) {
    let mut family = Vec::new();
    for name in FONT_FILES {
        family.extend(media.font(name));
    }
    if !family.is_empty() {
        look.font = fonts::add_family(window.window(), family).into();
    }
}

fn add_sounds(sounds: &mut Sounds, media: &mut Media) {
    for &(sound, name, _) in sounds::ALL {
        // Inserted at the front, so that it overrides the base theme's sound.
        sounds.0.splice(..0, media.sound(name).map(|file| (sound, file)));
    }
}
