use flipmine::internal::{Button, Mouse, Move};

/// Runs steps such as `L1` (press left over card 1) and `l-` (release left off the board).
fn moves(steps: &str) -> Vec<Move> {
    let mut mouse = Mouse::default();
    let step = |step: &str| {
        let card = step[1..].parse().ok();
        let button = match step[..1].to_lowercase().as_str() {
            "l" => Button::Left,
            "r" => Button::Right,
            _ => Button::Middle,
        };
        if step.starts_with(char::is_uppercase) {
            mouse.press(button, card)
        } else {
            mouse.release(button, card)
        }
    };
    steps.split(' ').filter_map(step).collect()
}

#[test]
fn left_turns_the_card_where_it_is_released() {
    assert_eq!(moves("L1 l2"), [Move::Turn(2)]);
    assert_eq!(moves("L1 l-"), []);
    assert_eq!(moves("l1"), []);
}

#[test]
fn right_marks_as_it_goes_down_and_middle_chords_as_it_comes_up() {
    assert_eq!(moves("R1 r2"), [Move::Mark(1)]);
    assert_eq!(moves("M1 m2"), [Move::Chord(2)]);
}

#[test]
fn both_buttons_chord_once_and_leave_the_next_click_alone() {
    assert_eq!(moves("L1 R1 l1 r2 L3 l3"), [Move::Chord(1), Move::Turn(3)]);
    assert_eq!(moves("L1 R1 r1 l2 L3 l3"), [Move::Chord(1), Move::Turn(3)]);
    // Flagging and chording with one right press is a classic technique.
    assert_eq!(moves("R0 L1 l1 r1"), [Move::Mark(0), Move::Chord(1)]);
    assert_eq!(moves("R0 L1 r1 l2"), [Move::Mark(0), Move::Chord(1)]);
}
