//! Checks the contrast between a theme's foreground and background colours.

use slint::{Color, Image, Model};

use super::fields::hex;
use crate::platform::pictures;
use crate::window::markup::Look;

/// WCAG's least contrast for text.
const FOR_TEXT: f32 = 4.5;
/// Enough to tell two fills apart in greyscale.
const FOR_FILLS: f32 = 1.4;
/// A picture shows if this share of what it paints has this contrast with its ground.
const FOR_PICTURES: (f32, f32) = (0.15, 2.0);

/// A warning for each pair of colours with too little contrast.
pub fn weak_pairs(look: &Look) -> Vec<String> {
    macro_rules! pairs {
        ($least:expr; $($ink:ident on $($ground:ident)&+),+) => {
            [$($((stringify!($ink).into(), look.$ink, stringify!($ground), look.$ground, $least)),+),+]
        };
    }
    let mut pairs: Vec<(String, Color, &str, Color, f32)> = pairs! { FOR_TEXT;
        text on table & panel & control,
        quiet_text on table & panel & card_unopened,
        accent_text on panel,
        danger_text on panel,
        on_accent on accent,
        on_card on card_safe & card_low_risk & card_high_risk
    }
    .into();
    if look.back_picture.size().is_empty() && look.bevel == 0.0 {
        pairs.extend(pairs! { FOR_FILLS; card_back on card_blank & card_face });
    }
    if look.table_fade.alpha() > 0 {
        pairs.extend(pairs! { FOR_TEXT; text on table_fade, quiet_text on table_fade });
    }
    let digits = (1..).zip(look.digits.iter()).filter(|(_, ink)| ink.alpha() > 0);
    pairs.extend(
        digits.map(|(digit, ink)| (format!("digit {digit}"), ink, "card_face", look.card_face, FOR_TEXT)),
    );
    let weak = pairs.into_iter().filter(|&(_, ink, _, ground, least)| contrast(ink, ground) < least);
    weak.map(|(ink_name, ink, ground_name, ground, least)| {
        let ratio = (contrast(ink, ground) * 10.0).floor() / 10.0;
        let pair = format!("{ink_name} ({}) on {ground_name} ({})", hex(ink), hex(ground)).replace('_', "-");
        format!("{pair} has a contrast of {ratio}, and needs {least}")
    })
    .collect()
}

/// A warning for each ground on which digits that keep their own colours cannot be seen.
pub fn vanishing_digits(look: &Look) -> Vec<String> {
    let face = colours_of(&look.face_picture)
        .into_iter()
        .zip(1u16..)
        .fold(look.card_face, |mean, (colour, count)| {
            over(colour, look.card_face).mix(&mean, 1.0 / f32::from(count))
        });
    let untinted = (1..)
        .zip(look.digit_pictures.iter().zip(look.digits.iter()))
        .filter(|(_, (_, ink))| ink.alpha() == 0);
    let digits = Vec::from_iter(untinted.map(|(digit, (picture, _))| (digit, colours_of(&picture))));
    let warning = |(ground, place): (Color, &str)| {
        let is_lost = |colours: &[Color]| {
            let seen = colours.iter().filter(|&&colour| contrast(colour, ground) >= FOR_PICTURES.1).count();
            seen as f32
                <= FOR_PICTURES.0 * colours.iter().filter(|colour| colour.alpha() > 127).count() as f32
        };
        let lost = digits.iter().filter(|(_, colours)| is_lost(colours)).map(|(digit, _)| format!("{digit}"));
        let lost = Vec::from_iter(lost).join(", ");
        (!lost.is_empty())
            .then(|| format!("the picture for {lost} can hardly be seen {place} ({})", hex(ground)))
    };
    let grounds = [(face, "on the face of a card"), (look.card_unopened, "after a loss, on card-unopened")];
    grounds.into_iter().filter_map(warning).collect()
}

/// Its pixels, at about the size of a card.
fn colours_of(picture: &Image) -> Vec<Color> {
    let Some(pixels) = pictures::drawn(picture, 48).to_rgba8() else { return Vec::new() };
    pixels.as_slice().iter().map(|pixel| Color::from_argb_u8(pixel.a, pixel.r, pixel.g, pixel.b)).collect()
}

fn over(ink: Color, ground: Color) -> Color {
    ink.with_alpha(1.0).mix(&ground.with_alpha(1.0), f32::from(ink.alpha()) / 255.0)
}

fn contrast(ink: Color, ground: Color) -> f32 {
    let (one, other) = (luminance(over(ink, ground)) + 0.05, luminance(ground) + 0.05);
    one.max(other) / one.min(other)
}

fn luminance(colour: Color) -> f32 {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(colour.red()) + 0.7152 * linear(colour.green()) + 0.0722 * linear(colour.blue())
}
