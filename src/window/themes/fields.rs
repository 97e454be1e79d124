//! The fields of the markup's `Look`, and how `theme.toml` spells each kind.

use slint::{Color, Image, Model, ModelRc, SharedString};
use toml::Value;

use crate::platform::slint_private::EasingCurve;
use crate::spelling::plain;
use crate::store::theme_folder::{Manifest, ThemeErrorKind};
use crate::window::convert::list;
use crate::window::markup::Look;

/// build.rs reads them from `ui/theme/look.slint`.
pub const FIELDS: &[Field] = include!(concat!(env!("OUT_DIR"), "/look_fields.rs"));

const COLOUR: &str = r##""#rrggbb""##;
const MOST_PIXELS: f32 = 22.0;
const MOST_MILLISECONDS: f32 = 5000.0;
/// A time up to this is more likely to be meant in seconds.
const MOST_SECONDS: f32 = 5.0;
const EASINGS: [(&str, EasingCurve); 6] = [
    ("linear", EasingCurve::Linear),
    ("ease-in", EasingCurve::CubicBezier([0.42, 0.0, 1.0, 1.0])),
    ("ease-out", EasingCurve::CubicBezier([0.0, 0.0, 0.58, 1.0])),
    ("ease-in-out", EasingCurve::CubicBezier([0.42, 0.0, 0.58, 1.0])),
    ("ease-out-back", EasingCurve::CubicBezier([0.34, 1.56, 0.64, 1.0])),
    ("ease-out-bounce", EasingCurve::EaseOutBounce),
];

pub struct Field {
    pub name: &'static str,
    /// The lines of the field's comment in `look.slint`.
    pub help: &'static [&'static str],
    pub place: fn(&mut Look) -> Place<'_>,
}

/// A mutable reference to one field of a `Look`. Each variant is named after the field's type in the markup.
pub enum Place<'a> {
    #[allow(dead_code, reason = "a field of this type can be added in the markup alone")]
    Bool(&'a mut bool),
    Color(&'a mut Color),
    Colors(&'a mut ModelRc<Color>),
    /// A fraction, from 0 to 1.
    Float(&'a mut f32),
    Length(&'a mut f32),
    Duration(&'a mut i64),
    String(&'a mut SharedString),
    Strings(&'a mut ModelRc<SharedString>),
    Easing(&'a mut EasingCurve),
    Image(&'a mut Image),
    Images(&'a mut ModelRc<Image>),
}

impl Field {
    /// Sets the field if the manifest has it. `choices` are the only strings allowed, if there are any.
    pub fn read(&self, look: &mut Look, manifest: &mut Manifest, choices: &[String]) {
        manifest.warn_if(self.name, |value| match (self.place)(look) {
            Place::Duration(_) if number(value, "ms", MOST_SECONDS)? > 0.0 => {
                Some(ThemeErrorKind::TimeInSeconds(self.name))
            }
            Place::String(_) if !choices.is_empty() && one_of(value, choices).is_none() => {
                Some(ThemeErrorKind::UnknownEffect { key: self.name, name: text(value)?.into() })
            }
            _ => None,
        });
        let mut set = |allowed: &str, write: &mut dyn FnMut(&Value) -> Option<()>| {
            manifest.take(self.name, allowed, write);
        };
        let up_to = |most: f32| format!("0 … {most}");
        match (self.place)(look) {
            Place::Bool(place) => set("true, false", &mut |value| value.as_bool().map(|on| *place = on)),
            Place::Color(place) => set(COLOUR, &mut |value| colour(value).map(|colour| *place = colour)),
            Place::Colors(place) => set(&format!("[{COLOUR}, …] × {}", place.row_count()), &mut |value| {
                let colours: Vec<Color> = value.as_array()?.iter().map(colour).collect::<Option<_>>()?;
                (colours.len() == place.row_count()).then(|| *place = list(colours))
            }),
            Place::Float(place) => {
                set(&up_to(1.0), &mut |value| number(value, "", 1.0).map(|share| *place = share))
            }
            Place::Length(place) => set(&up_to(MOST_PIXELS), &mut |value| {
                number(value, "px", MOST_PIXELS).map(|pixels| *place = pixels)
            }),
            Place::Duration(place) => set(&up_to(MOST_MILLISECONDS), &mut |value| {
                number(value, "ms", MOST_MILLISECONDS).map(|milliseconds| *place = milliseconds as i64)
            }),
            Place::String(place) if choices.is_empty() => {
                set(r#""…""#, &mut |value| text(value).map(|text| *place = text.into()))
            }
            Place::String(place) => set(&quoted(choices), &mut |value| {
                // An effect that this game lacks costs only itself, and the base's stays.
                one_of(value, choices).map(|choice| *place = choice.into()).or(text(value).map(drop))
            }),
            Place::Strings(place) => set(r#"["…", …]"#, &mut |value| {
                let texts: Vec<&str> = value.as_array()?.iter().map(text).collect::<Option<_>>()?;
                *place = list(texts.into_iter().map(SharedString::from));
                Some(())
            }),
            Place::Easing(place) => {
                let allowed = quoted(EASINGS.map(|(name, _)| name)) + r#", "cubic-bezier(0.2, 0, 0, 1)""#;
                set(&allowed, &mut |value| easing(value.as_str()?).map(|curve| *place = curve))
            }
            // Pictures come from files, so the only value allowed is `false`, which removes the picture.
            Place::Image(place) => {
                set("false", &mut |value| (!value.as_bool()?).then(|| *place = Image::default()))
            }
            Place::Images(_) => {}
        }
    }

    /// The field's value as `theme.toml` would give it. `None` for a picture.
    pub fn written(&self, look: &mut Look) -> Option<String> {
        Some(match (self.place)(look) {
            Place::Bool(on) => on.to_string(),
            Place::Color(colour) => quoted([hex(*colour)]),
            Place::Colors(colours) => format!("[{}]", quoted(colours.iter().map(hex))),
            Place::Float(number) | Place::Length(number) => number.to_string(),
            Place::Duration(milliseconds) => milliseconds.to_string(),
            Place::String(text) => Value::from(text.as_str()).to_string(),
            Place::Strings(texts) => {
                Value::from(texts.iter().map(String::from).collect::<Vec<_>>()).to_string()
            }
            Place::Easing(curve) => quoted([EASINGS.iter().find(|easing| easing.1 == *curve)?.0]),
            Place::Image(_) | Place::Images(_) => return None,
        })
    }

    /// The name of a picture's file, without its extension.
    pub fn file_stem(&self) -> &str {
        self.name.trim_end_matches("-picture")
    }
}

pub fn quoted(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|word| format!("\"{}\"", word.as_ref())).collect::<Vec<_>>().join(", ")
}

pub fn one_of<'a>(value: &Value, choices: &'a [String]) -> Option<&'a String> {
    let word = plain(value.as_str()?);
    choices.iter().find(|choice| plain(choice) == word)
}

/// The value as a string, if it is one line and short enough for a label.
pub fn text(value: &Value) -> Option<&str> {
    value
        .as_str()
        .map(str::trim)
        .filter(|text| text.chars().count() <= 100 && !text.contains(char::is_control))
}

pub fn hex(colour: Color) -> String {
    let opaque = format!("#{:06x}", colour.as_argb_encoded() & 0xff_ffff);
    match colour.alpha() {
        0 => "transparent".into(),
        255 => opaque,
        alpha => format!("{opaque}{alpha:02x}"),
    }
}

fn easing(text: &str) -> Option<EasingCurve> {
    let Some(numbers) = text.trim().strip_prefix("cubic-bezier(") else {
        return EASINGS.into_iter().find(|easing| easing.0 == plain(text)).map(|(_, curve)| curve);
    };
    let numbers = numbers.strip_suffix(')')?.split(',').map(|number| number.trim().parse().ok());
    let points @ [x1, y1, x2, y2]: [f32; 4] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let is_sound = [x1, x2].iter().all(|x| (0.0..=1.0).contains(x)) && y1.abs() + y2.abs() < 10.0;
    is_sound.then_some(EasingCurve::CubicBezier(points))
}

/// Parses a colour in CSS syntax.
fn colour(value: &Value) -> Option<Color> {
    let svgtypes::Color { red, green, blue, alpha } = value.as_str()?.trim().parse().ok()?;
    Some(Color::from_argb_u8(alpha, red, green, blue))
}

/// A number, or a string of one with its unit, as the markup writes it.
fn number(value: &Value, unit: &str, most: f32) -> Option<f32> {
    let number = match value {
        Value::Integer(whole) => *whole as f32,
        Value::Float(number) => *number as f32,
        _ => value.as_str()?.trim().trim_end_matches(unit).trim().parse().ok()?,
    };
    (0.0..=most).contains(&number).then_some(number)
}
