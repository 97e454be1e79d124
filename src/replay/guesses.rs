use super::Step;
use crate::mines::{Game, Layout, Move};
use crate::solver::Position;

/// The steps that turned over a card that could have been a bomb, while another was provably safe.
/// A large game takes long, so it stops early once the answer is no longer `wanted`.
pub fn needless_guesses(layout: &Layout, steps: &[Step], wanted: impl Fn() -> bool) -> Vec<Step> {
    let (mut game, mut guesses) = (Game::loaded(layout.clone()), Vec::new());
    // A card that is proved safe stays so, which spares most moves a count of their own.
    let mut proved = vec![false; layout.values().len()];
    for &step in steps.iter().take_while(|_| wanted()) {
        let turns = matches!(step.play, Move::Turn(_) | Move::Chord(_)) && game.started();
        let targets = if turns { game.targets(step.play).unwrap_or_default() } else { Vec::new() };
        let all_proved = |proved: &[bool]| targets.iter().all(|&card| proved[card]);
        if !all_proved(&proved)
            && let Ok(odds) = Position::of(&game).odds()
        {
            let is_safe = |card: usize| odds.chances[card] == 0.0 && game.cards()[card].value.is_none();
            proved = (0..proved.len()).map(is_safe).collect();
            // Estimated odds may have missed the proof that the player saw.
            if odds.exact && proved.contains(&true) && !all_proved(&proved) {
                guesses.push(step);
            }
        }
        _ = game.apply(step.play, false);
    }
    guesses
}
