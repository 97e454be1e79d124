//! A hint in the terminal game, in words and as JSON.

use mines::Grid;
use mines::solver::{Advice, Hint, Odds, Reason};
use serde_json::{Value, json};

/// A hint that rests on the bomb total can have thousands of cards.
const MOST_PLACES_NAMED: usize = 8;

pub fn sentence(hint: &Hint, grid: Grid) -> String {
    let places = |cards: &[usize]| {
        let named = cards.iter().take(MOST_PLACES_NAMED).map(|&card| grid.row_col(card));
        let named: Vec<String> = named.map(|(row, col)| format!("{row} {col}")).collect();
        named.join(", ") + if cards.len() > MOST_PLACES_NAMED { " and more" } else { "" }
    };
    let advice = match hint.advice {
        Advice::Safe => "Safe",
        Advice::Bombs => "Flag",
        Advice::WrongFlag => "Wrong flag",
        Advice::Guess | Advice::Undecided => "Best guess",
    };
    let pattern =
        hint.pattern.as_ref().map_or(String::new(), |(pattern, _)| format!(" (pattern {})", pattern.name()));
    let reason = match hint.reason {
        Reason::FirstCard => "The first card is never a bomb".into(),
        Reason::OneNumber => format!("See the number at {}", places(&hint.numbers)),
        Reason::TwoNumbers | Reason::Group => {
            format!("Compare the numbers at {}{pattern}", places(&hint.numbers))
        }
        Reason::BombTotal => "Count the bombs that are left".into(),
        Reason::NothingSafe => {
            format!("No card is sure to be safe, and its risk is {}%", Odds::percent(hint.risk))
        }
        Reason::TooTangled => format!("Its risk is about {}%", Odds::percent(hint.risk)),
    };
    format!("{advice}: {}. {reason}.", places(&hint.cards))
}

pub fn json(hint: &Hint, grid: Grid) -> Value {
    let places = |cards: &[usize]| Vec::from_iter(cards.iter().map(|&card| grid.row_col(card)));
    let advice = match hint.advice {
        Advice::Safe => "safe",
        Advice::Bombs => "bombs",
        Advice::WrongFlag => "wrong-flag",
        Advice::Guess | Advice::Undecided => "guess",
    };
    let risk = if hint.advice == Advice::Bombs { 1.0 } else { hint.risk };
    json!({"advice": advice, "cards": places(&hint.cards), "numbers": places(&hint.numbers), "risk": risk})
}
