mod figures;
mod remarks;
mod risks;
mod verdicts;

use formats::replay::{MouseLog, Outcome, Replay};
use mines::{Game, Layout, Mark, Move, Snapshot};

use crate::Review;

/// A game in which `*` is a bomb, `o` is face up, `F` a flagged bomb and `f` a flagged safe card.
fn showing(rows: &str) -> Game {
    let (cards, height) = (rows.replace('/', ""), rows.split('/').count());
    let bombs = cards.match_indices(['*', 'F']).map(|(card, _)| card);
    let mut game = Game::loaded(Layout::new(height, cards.len() / height, bombs).unwrap());
    for (card, _) in cards.match_indices('o') {
        _ = game.apply(Move::Turn(card), false);
    }
    for (card, _) in cards.match_indices(['f', 'F']) {
        game.apply(Move::SetMark(card, Mark::Flag), false).unwrap();
    }
    game
}

/// Makes more moves, each after its own wait in milliseconds, and reviews the game's replay.
fn review(mut game: Game, moves: &[(u32, Move)]) -> (Review, Outcome) {
    let mut move_times = vec![0; game.moves().len()];
    for &(wait, play) in moves {
        game.apply(play, false).unwrap();
        move_times.push(move_times.last().unwrap_or(&0) + wait);
    }
    let played = Snapshot {
        game,
        move_times,
        elapsed: Default::default(),
        clicks: 0,
        wasted: vec![],
        assisted: false,
        try_id: 1,
    };
    let replay = Replay::of(&played, &MouseLog::default()).unwrap();
    let outcome = Outcome::of(&replay);
    (Review::of(&replay, &outcome, || true), outcome)
}
