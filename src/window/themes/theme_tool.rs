//! What `flipmine theme` does. It needs the markup for the built-in themes, but no display.

use std::path::Path;
use std::rc::Rc;

use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{Platform, WindowAdapter};
use slint::{ComponentHandle, Model, PlatformError};

use super::fields::{FIELDS, Place, quoted};
use super::loading::{choices, load};
use super::media::Detail;
use super::{motion, warnings};
use crate::motion::Motion;
use crate::platform::{no_fonts, sounds};
use crate::store::Folders;
use crate::store::theme_folder::{ThemeError, ThemeFiles, VERSION};
use crate::window::markup::AppWindow;

pub(super) struct NoDisplay;

impl Platform for NoDisplay {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(MinimalSoftwareWindow::new(RepaintBufferType::NewBuffer))
    }
}

pub struct ThemeReport {
    pub name: String,
    pub errors: Vec<ThemeError>,
    pub warnings: Vec<String>,
}

pub struct ThemeTool(AppWindow);

impl ThemeTool {
    pub fn open() -> Result<Self, PlatformError> {
        no_fonts::guard(&Folders::standard().unwrap_or_default().data, || {
            slint::platform::set_platform(Box::new(NoDisplay)).map_err(PlatformError::SetPlatformError)?;
            AppWindow::new().map(Self)
        })
    }

    /// With whatever markup the next window gets.
    #[cfg(feature = "live")]
    pub fn reopen(self) -> Result<Self, PlatformError> {
        AppWindow::new().map(Self)
    }

    pub fn check(&self, files: &ThemeFiles) -> Result<ThemeReport, ThemeError> {
        let theme = load(&self.0, files, Detail::Whole, None)?;
        let warnings = warnings::for_theme(&theme, files, self.0.window());
        Ok(ThemeReport { name: theme.look.name.into(), errors: theme.errors, warnings })
    }

    /// Every effect of the markup, as samples.
    pub fn sample(&self) -> Motion {
        motion::sample(&self.0)
    }

    /// A `theme.toml` with every key commented out, at the first theme's value.
    pub fn starter(&self, folder: &Path) -> String {
        let mut look = self.0.get_themes().row_data(0).unwrap_or_default();
        let name = folder.file_name().map_or("My theme".into(), |name| name.to_string_lossy());
        let mut lines = vec![
            format!("version = {VERSION}"),
            format!("name = {}", toml::Value::from(&*name)),
            "# author = \"\"\n".into(),
            format!("# Whatever you leave out comes from the base: {}.", quoted(choices(&self.0, "base", &Motion::default()))),
            format!("base = \"{}\"\n", look.id),
            "# To change a value, take the # off its line. A colour is \"#rrggbb\", \"#rrggbbaa\" or a CSS name.".into(),
        ];
        let mut has_reached_pictures = false;
        for field in FIELDS.iter().skip_while(|field| field.name != "table") {
            let value = field.written(&mut look);
            if value.is_none() && !std::mem::replace(&mut has_reached_pictures, true) {
                lines.push(
                    "\n\n# Pictures are files beside this one, each an .svg, a .png or a .jpg. All are optional."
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
            let allowed = choices(&self.0, field.name, &Motion::default());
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
