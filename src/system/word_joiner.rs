// build.rs includes this file too.

/// Slint may break a line between any two Korean syllables, so this holds each word together with word joiners.
pub fn join_korean_words(text: &str) -> String {
    let is_korean = |letter: char| ('가'..='힣').contains(&letter);
    let is_in_a_word = |letter: char| letter.is_alphanumeric() || "{}%".contains(letter);
    let (mut joined, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        let joins = (is_korean(last) || is_korean(letter)) && is_in_a_word(last) && is_in_a_word(letter);
        joined.extend(joins.then_some('\u{2060}').into_iter().chain([letter]));
        last = letter;
    }
    joined
}
