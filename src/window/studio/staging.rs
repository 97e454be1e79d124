//! Plays the real game up to the state that the designer wants to see.

use std::time::Duration;

use mines::{Deal, Game, Move};
use slint::ComponentHandle;

use crate::OperateConnector;
use crate::controller::Controller;
use crate::store::GameChoice;
use crate::window::App;
use crate::window::markup::{Designer, Page, Screen, StagedWin, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Dealing,
    Playing,
    Hint,
    Won,
    Lost,
    Record,
    Review,
}

/// A game that is under way has flags on so many bombs.
const FLAGS: usize = 3;
const TIME_A_MOVE: Duration = Duration::from_millis(640);

pub fn stage(app: &App, state: State) {
    let window = app.window();
    window.global::<Screen>().invoke_open(Page::Game);
    let Some(values) = app.act(deal) else { return };
    window.global::<Designer>().set_staged_win(match state {
        State::Won => StagedWin::Plain,
        State::Record => StagedWin::Record,
        _ => StagedWin::None,
    });
    if state == State::Dealing {
        return;
    }
    window.global::<Table>().set_dealing(false);
    let grid = app.controller().mines.own().game().grid();
    let make = |play: Move| {
        if app.controller().mines.own().cards()[play.index()].can_turn() {
            app.skip(TIME_A_MOVE);
            app.act(|controller| controller.mines.make(play));
        }
    };
    let (mut bombs, safe): (Vec<_>, Vec<_>) = (0..values.len()).partition(|&card| values[card] < 0);
    let (middle_row, middle_col) = grid.row_col(grid.centre());
    bombs.sort_by_key(|&bomb| {
        grid.row_col(bomb).0.abs_diff(middle_row) + grid.row_col(bomb).1.abs_diff(middle_col)
    });
    make(Move::Turn(grid.centre()));
    bombs.iter().skip(1).take(FLAGS).for_each(|&bomb| make(Move::Mark(bomb)));
    match state {
        State::Dealing | State::Playing => {}
        State::Hint => app.act(|controller| controller.mines.ask_for_hint(controller.settings.preferences())),
        State::Won | State::Record => safe.into_iter().for_each(|card| make(Move::Turn(card))),
        State::Lost | State::Review => bombs.iter().take(1).for_each(|&bomb| make(Move::Turn(bomb))),
    }
    if state == State::Review {
        app.act(|controller| controller.mines.review_this_game());
    }
}

/// Begins a game of the present shape whose middle card opens an area. Returns the value of each card.
fn deal(controller: &mut Controller) -> Option<Vec<i8>> {
    controller.settings.set_game(GameChoice::Mines);
    controller.notices.dismiss_all();
    let play = &mut controller.mines.games.play;
    let (setup, mut dealer) = (play.next_board(), OperateConnector::new(play.spare_seed()));
    dealer.set_shape(setup);
    dealer.set_deal(Deal::Opening);
    dealer.reconstruction().ok()?;
    dealer.is_bomb(setup.grid().centre()).ok()?;
    play.begin(Game::loaded(dealer.game().layout()?.clone()));
    // The last staged game is not worth keeping, nor a notice that it was kept.
    play.take_replaced();
    dealer.map_bomb().map(<[i8]>::to_vec)
}
