//! Checks the contrast between a theme's foreground and background colours.

use slint::{Color, Model};

use super::fields::hex;
use crate::window::markup::Look;

/// WCAG's least contrast for text.
const FOR_TEXT: f32 = 4.5;
/// Enough to tell two fills apart in greyscale.
const FOR_FILLS: f32 = 1.4;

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

fn contrast(ink: Color, ground: Color) -> f32 {
    let seen = ink.with_alpha(1.0).mix(&ground.with_alpha(1.0), f32::from(ink.alpha()) / 255.0);
    let (one, other) = (luminance(seen) + 0.05, luminance(ground) + 0.05);
    one.max(other) / one.min(other)
}

fn luminance(colour: Color) -> f32 {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(colour.red()) + 0.7152 * linear(colour.green()) + 0.0722 * linear(colour.blue())
}
