use crate::{Player, on_board};

fn card_states(player: &Player) -> Vec<String> {
    let labels = player.elements().into_iter().map(|element| element.label);
    let cards = (1..).zip(labels.filter(|label| label.starts_with("Row ")));
    cards
        .map(|(col, label)| label.strip_prefix(&format!("Row 1, column {col}: ")).unwrap().to_string())
        .collect()
}

#[test]
fn each_card_is_named_by_its_place_and_by_what_shows() {
    let mut player = on_board("*.**...");
    player.click(0, 1);
    player.right_click(0, 2);
    player.right_click(0, 4);
    assert_eq!(
        card_states(&player),
        ["face down", "2", "flagged", "face down", "flagged", "face down", "face down"]
    );
    player.click(0, 0);
    assert_eq!(
        card_states(&player),
        ["the fatal bomb", "2", "flagged bomb", "bomb", "wrong flag", "blank", "blank"]
    );
}
