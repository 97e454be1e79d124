//! What `flipmine theme` does. It needs the markup for the built-in themes, but no display.

use std::path::Path;
use std::rc::Rc;

use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{Platform, WindowAdapter};
use slint::{ComponentHandle, Model, PlatformError};

use super::contrast::weak_pairs;
use super::fields::{FIELDS, Place, quoted};
use super::loading::{Theme, choices, load};
use super::media::Detail;
use crate::platform::{fonts, no_fonts, sounds};
use crate::store::Folders;
use crate::store::theme_folder::{ThemeError, ThemeFiles, VERSION};
use crate::system::terminal::printable;
use crate::window::markup::AppWindow;

/// The smallest legible digit, as a fraction of the distance from one card to the next.
const SMALLEST_DIGIT: f32 = 0.3;

pub(super) struct NoDisplay;

impl Platform for NoDisplay {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(MinimalSoftwareWindow::new(RepaintBufferType::NewBuffer))
    }
}

pub struct ThemeTool(AppWindow);

impl ThemeTool {
    pub fn open() -> Result<Self, PlatformError> {
        no_fonts::guard(&Folders::standard().unwrap_or_default().data, || {
            slint::platform::set_platform(Box::new(NoDisplay)).map_err(PlatformError::SetPlatformError)?;
            AppWindow::new().map(Self)
        })
    }

    /// Loads the theme, and returns its name and its warnings.
    pub fn check(&self, folder: &Path) -> Result<(String, Vec<String>), ThemeError> {
        let files = ThemeFiles::open(folder)?;
        let Theme { look, warnings, .. } = load(&self.0, &files, Detail::Whole, None)?;
        let mut warnings: Vec<String> = warnings.iter().map(ToString::to_string).collect();
        let unused = |name| {
            format!("{} is not used; the starter of `flipmine theme new` lists the names", printable(name))
        };
        warnings.extend(files.unused().into_iter().map(unused));
        if !fonts::is_installed(self.0.window(), &look.font) {
            warnings.push(format!(
                "the font {} is not installed; put it in the folder as font.ttf",
                printable(&*look.font)
            ));
        }
        if (1.0 - look.card_gap) * look.digit_size < SMALLEST_DIGIT {
            warnings.push("card-gap and digit-size leave the digits too small to read".into());
        }
        warnings.extend(weak_pairs(&look));
        Ok((look.name.into(), warnings))
    }

    /// A `theme.toml` with every key commented out, at the first theme's value.
    pub fn starter(&self, folder: &Path) -> String {
        let mut look = self.0.get_themes().row_data(0).unwrap_or_default();
        let name = folder.file_name().map_or("My theme".into(), |name| name.to_string_lossy());
        let mut lines = vec![
            format!("version = {VERSION}"),
            format!("name = {}", toml::Value::from(&*name)),
            "# author = \"\"\n".into(),
            format!("# Whatever you leave out comes from the base: {}.", quoted(choices(&self.0, "base"))),
            format!("base = \"{}\"\n", look.id),
            "# To change a value, take the # off its line. A colour is \"#rrggbb\", \"#rrggbbaa\" or a CSS name.".into(),
        ];
        let mut has_reached_pictures = false;
        for field in FIELDS.iter().skip_while(|field| field.name != "table") {
            let value = field.written(&mut look);
            if value.is_none() && !std::mem::replace(&mut has_reached_pictures, true) {
                lines.push(
                    "\n\n# Pictures are files beside this one, each an .svg or a .png. All are optional."
                        .into(),
                );
            }
            lines.extend(
                field
                    .help
                    .iter()
                    .enumerate()
                    .map(|(at, line)| format!("{}## {line}", if at == 0 { "\n" } else { "" })),
            );
            let allowed = choices(&self.0, field.name);
            lines.push(match (value, (field.place)(&mut look)) {
                (Some(value), _) if allowed.is_empty() => format!("# {} = {value}", field.name),
                (Some(value), _) => format!("# {} = {value}  # {}", field.name, quoted(allowed)),
                (None, Place::Images(pictures)) => {
                    format!("\n## The digits.\n##   1.svg to {}.svg", pictures.row_count())
                }
                (None, _) => format!("##   {}.svg", field.file_stem()),
            });
        }
        lines.push("\n## A font, as .ttf or .otf.\n##   font.ttf, font-bold.ttf".into());
        let sounds: Vec<&str> = sounds::ALL.iter().map(|&(_, name, _)| name).collect();
        lines.push(format!("\n## Sounds.\n##   {}\n", sounds.join(", ")));
        lines.join("\n")
    }
}
