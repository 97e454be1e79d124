use std::collections::BTreeMap;
use std::time::Duration;

use flipmine::Status;
use flipmine::controller::{Intent, Pointing};
use formats::replay::{Action, Outcome, Replay};
use mines::Button::{Left, Middle, Right};
use mines::{Deal, Mark, Move};
use proptest::prelude::*;
use support::{dealt, on_board, picture, seeded};

use super::{Run, make, retry, set_question_marks, undo};

impl Run {
    /// Does it with the mouse at that x and y, in cards, after that many milliseconds.
    fn mouse(&mut self, wait: u64, action: Action, (x, y): (f32, f32)) {
        self.now += Duration::from_millis(wait);
        let at = Pointing {
            row: y.floor() as i32,
            col: x.floor() as i32,
            place: [x, y],
            flag_mode: self.flag_mode,
        };
        let intent = self.act(|this| this.mines.use_mouse(action, at, this.settings.preferences()));
        self.follow(intent);
    }

    /// Makes the move, as the markup does.
    fn follow(&mut self, intent: Option<Intent>) {
        self.act(|this| match intent {
            Some(Intent::Play(play)) => _ = make(this, play),
            Some(Intent::FlagAround(number)) => this.mines.games.play.flag_around(number),
            None => {}
        });
    }

    fn click(&mut self, x: f32) {
        self.mouse(100, Action::Press(Left), (x, 0.25));
        self.mouse(50, Action::Release(Left), (x, 0.25));
    }

    fn replay(&self) -> Replay {
        self.controller.mines.games.play.replay().unwrap()
    }
}

/// If a game has any question mark, its replay has them on throughout, and a right click cannot skip a mark.
fn with_every_mark_step(moves: &[Move]) -> Vec<Move> {
    if !moves.iter().any(|play| matches!(play, Move::SetMark(_, Mark::Question))) {
        return moves.to_vec();
    }
    let (mut marks, mut steps) = (BTreeMap::new(), Vec::new());
    for &play in moves {
        if let Move::SetMark(card, mark) = play {
            match (marks.insert(card, mark), mark) {
                (Some(Mark::Flag), Mark::None) => steps.push(Move::SetMark(card, Mark::Question)),
                (Some(Mark::Question), Mark::Flag) => steps.push(Move::SetMark(card, Mark::None)),
                _ => {}
            }
        }
        steps.push(play);
    }
    steps
}

#[test]
fn a_mark_that_skipped_a_step_is_replayed_with_it() {
    let mut run = Run::new(on_board("*..*..*."));
    for question_marks in [true, true, false, false, false] {
        run.act(|this| set_question_marks(this, question_marks));
        run.follow(Some(Intent::Play(Move::Mark(0))));
    }
    let replayed: Vec<Move> = Outcome::of(&run.replay()).moves.iter().map(|made| made.play).collect();
    assert_eq!(
        replayed,
        [Mark::Flag, Mark::Question, Mark::None].map(|mark| Move::SetMark(0, mark)).repeat(2)
    );
}

#[test]
fn a_mouse_game_keeps_its_path_thinned_out_and_its_wasted_clicks() {
    let mut run = Run::new(on_board("*..*..*."));
    run.click(1.25);
    (1..=100).for_each(|step| run.mouse(8, Action::Move, (1.25 + step as f32 / 32.0, 0.25)));
    run.click(1.5);
    run.click(4.75);
    let replay = run.replay();
    let places = |action| {
        replay.inputs.iter().filter(|input| input.action == action).map(|input| input.x).collect::<Vec<_>>()
    };
    assert_eq!((places(Action::Release(Left)), places(Action::Move).len()), (vec![20, 24, 76], 20));
    assert_eq!(Outcome::of(&replay).moves.len(), 2);

    run.act(undo);
    assert_eq!(run.replay().inputs, replay.inputs[..replay.inputs.len() - 1]);
    run.act(retry);
    assert_eq!(run.replay().inputs, []);
}

#[test]
fn a_flag_in_flag_mode_is_one_right_click() {
    let mut run = Run::new(on_board("*..*..*."));
    run.click(1.25);
    run.flag_mode = true;
    run.click(0.25);
    let clicks =
        run.replay().inputs.into_iter().map(|input| input.action).filter(|&action| action != Action::Move);
    assert_eq!(
        Vec::from_iter(clicks),
        [Action::Press(Left), Action::Release(Left), Action::Press(Right), Action::Release(Right)]
    );
}

#[test]
fn a_review_counts_the_wasted_moves_of_keys_and_fingers_as_the_result_does() {
    let mut run = Run::under_way();
    run.click(1.25);
    [Move::Chord(1), Move::Turn(1), Move::Turn(2)]
        .into_iter()
        .for_each(|play| run.follow(Some(Intent::Play(play))));
    let replay = run.replay();
    let clicks = review::Figures::of(&replay, &Outcome::of(&replay)).clicks_within(replay.inputs.len());
    assert_eq!((clicks.total(), clicks.wasted, run.controller.mines.own().clicks()), (5, 3, 5));
}

#[test]
fn a_game_that_is_resumed_keeps_its_wasted_clicks_for_the_review() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.act(|this| this.paste("*..*..*."));
    for play in [Move::Turn(1), Move::Chord(1), Move::Turn(2), Move::Turn(2), Move::Turn(4), Move::Chord(4)] {
        run.wait(2);
        run.act(|this| make(this, play));
    }
    run.act(undo);
    let before = run.replay();
    drop(run);
    let replay = Run::launched(folder.path()).replay();
    let clicks = review::Figures::of(&replay, &Outcome::of(&replay)).clicks_within(replay.inputs.len());
    assert_eq!((clicks.total(), clicks.wasted, replay.inputs), (4, 2, before.inputs));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_mix_of_mouse_and_other_input_replays_to_the_same_cards_and_time(
        seed in any::<u64>(),
        inputs in prop::collection::vec((0..20u8, -1.0..7.0f32, -1.0..6.0f32, 0..300u64), 1..150),
    ) {
        let mut run = Run::new(dealt(seed, 5, 6, 3, [Deal::Classic, Deal::NoGuess][seed as usize % 2]));
        for (kind, x, y, wait) in inputs {
            let at = Pointing { row: y as i32, col: x as i32, flag_mode: run.flag_mode, ..Pointing::default() };
            let button = [Left, Right, Middle][usize::from(kind % 3)];
            match kind {
                0..3 => run.mouse(wait, Action::Press(button), (x, y)),
                3..6 => run.mouse(wait, Action::Release(button), (x, y)),
                6..11 => [Action::Press(button), Action::Release(button)].into_iter().for_each(|action| run.mouse(wait, action, (x, y))),
                11 => run.mouse(wait, Action::Move, (x, y)),
                12 => run.follow(run.controller.mines.tap(at, run.controller.settings.preferences())),
                13 => run.follow(Some(Intent::Play(Move::Mark(y as usize * 6 + x as usize)))),
                14 => run.act(|this| this.mines.pointer.let_go()),
                15 => run.flag_mode = wait % 4 == 0,
                16 => run.act(|this| this.mines.set_paused(wait % 4 == 0)),
                17 => run.act(|this| set_question_marks(this, wait % 2 == 0)),
                18 => run.act(|this| assert!(this.settings.set_preference("click-flags", x > 3.0) && this.settings.set_preference("left-click-chord", y > 2.0))),
                _ => run.act(undo),
            }
        }
        let Some(replay) = run.controller.mines.games.play.replay() else { return Ok(()) };
        let (game, again) = (run.controller.mines.own(), Outcome::of(&replay));
        prop_assert_eq!(picture(&again.game), picture(game.game()));
        // The replay also takes off the flags that a flood went through.
        let is_compared = |play: &Move| !matches!(*play, Move::SetMark(card, _) if game.cards()[card].value.is_some());
        let compared = |moves: &[Move]| moves.iter().copied().filter(is_compared).collect::<Vec<_>>();
        prop_assert_eq!(compared(again.game.moves()), compared(&with_every_mark_step(game.game().moves())));
        if game.status() != Status::Playing {
            prop_assert_eq!(again.elapsed, game.elapsed());
        }
    }
}

#[test]
fn after_an_undo_to_the_start_the_clock_and_the_replay_begin_again() {
    let mut run = Run::under_way();
    run.wait(7);
    run.act(undo);
    run.turn(1);
    run.wait(2);
    run.turn(0);
    let times = [run.controller.mines.own().elapsed(), Outcome::of(&run.replay()).elapsed];
    assert_eq!(times, [Duration::from_secs(2); 2]);
}
