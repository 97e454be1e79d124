use mines::solver::Position;
use mines::{Game, Move};

use super::TimedMove;

/// The solver's work budget for a whole game, in counting steps. It amounts to a few seconds.
const WORK_LIMIT: usize = 300_000_000;
/// The fixed cost of analysing a position, in steps for each card of the board.
const WORK_PER_CARD: usize = 4;

/// The moves that turned over a card that could have been a bomb, while another was provably safe.
#[derive(Debug, Default)]
pub struct NeedlessGuesses {
    pub found: Vec<TimedMove>,
    /// The first move that was not checked, if the work budget was used up.
    pub stopped_at: Option<TimedMove>,
}

/// `game` is the state before the first move. `go_on` is called before each move, and returns false to stop the search.
pub fn needless_guesses(mut game: Game, moves: &[TimedMove], go_on: impl Fn() -> bool) -> NeedlessGuesses {
    let mut guesses = NeedlessGuesses::default();
    // A card that is proved safe stays safe, so most moves need no new run of the solver.
    let mut proved = vec![false; game.cards().len()];
    let mut work = 0;
    for &made in moves.iter().take_while(|_| go_on()) {
        if work > WORK_LIMIT {
            guesses.stopped_at = Some(made);
            break;
        }
        let turns = matches!(made.play, Move::Turn(_) | Move::Chord(_)) && game.started();
        let targets = if turns { game.targets(made.play).unwrap_or_default() } else { Vec::new() };
        let all_proved = |proved: &[bool]| targets.iter().all(|&card| proved[card]);
        if !all_proved(&proved)
            && let Ok(odds) = Position::of(&game).odds()
        {
            work += odds.work + WORK_PER_CARD * proved.len();
            let is_safe = |card: usize| odds.chances[card] == 0.0 && game.cards()[card].value.is_none();
            proved = (0..proved.len()).map(is_safe).collect();
            // Estimated odds may have missed the proof that the player saw.
            if odds.exact && proved.contains(&true) && !all_proved(&proved) {
                guesses.found.push(made);
            }
        }
        _ = game.apply(made.play, false);
    }
    guesses
}
