//! Keeps the markup's `Twenty48` global and the rules in step.

use std::rc::Rc;

use slint::{ComponentHandle, Model, VecModel};

use super::App;
use super::companions::Waiting;
use super::markup::{self, TileData, Way};
use crate::Generator;
use crate::companions::twenty48::{Game, SIDE, Tiles, Travel};

#[derive(Default)]
pub struct Twenty48 {
    pub game: Waiting<Game>,
    /// A tile keeps its row for as long as it lives, so that the markup can animate it.
    tiles: Rc<VecModel<TileData>>,
}

fn tile_on(square: usize, board: Tiles) -> TileData {
    TileData {
        row: (square / SIDE) as i32,
        col: (square % SIDE) as i32,
        value: board.0[square] as i32,
        ..TileData::default()
    }
}

impl Twenty48 {
    fn add_tiles(&self, board: Tiles, is_new: impl Fn(usize) -> bool, grows: bool) {
        let squares = (0..board.0.len()).filter(|&square| board.0[square] != 0 && is_new(square));
        self.tiles.extend(squares.map(|square| TileData { grows, ..tile_on(square, board) }));
    }

    fn slide_tiles(&self, travels: &[Travel], board: Tiles) {
        for at in (0..self.tiles.row_count()).rev() {
            let Some(tile) = self.tiles.row_data(at) else { continue };
            let square = tile.row as usize * SIDE + tile.col as usize;
            match travels.iter().find(|travel| !tile.absorbed && travel.from == square) {
                Some(travel) => {
                    let moved = tile_on(travel.to, board);
                    let value = if travel.merges { tile.value } else { moved.value };
                    self.tiles.set_row_data(at, TileData { value, absorbed: travel.merges, ..moved });
                }
                None => _ = self.tiles.remove(at),
            }
        }
        self.add_tiles(board, |square| travels.iter().all(|travel| travel.to != square), true);
    }
}

impl App {
    pub(super) fn load_twenty48(&self) {
        if !self.twenty48.game.load(self, Game::new) {
            return;
        }
        let global = self.window.global::<markup::Twenty48>();
        global.set_tiles(self.twenty48.tiles.clone().into());
        global.on_slide(self.handler(|app, way: Way| {
            if let Some((Some(travels), board)) =
                app.play_twenty48(|game, generator| game.slide(way.into(), generator))
            {
                app.twenty48.slide_tiles(&travels, board);
            }
        }));
        global.on_new_game(self.action(|app| app.lay_tiles(true, Game::start_again)));
        global.on_undo(self.action(|app| app.lay_tiles(false, |game, _| game.undo())));
        global.on_keep_going(self.action(|app| _ = app.play_twenty48(|game, _| game.keep_going())));
        self.lay_tiles(false, |_, _| ());
    }

    fn lay_tiles(&self, grows: bool, play: impl FnOnce(&mut Game, &mut Generator)) {
        if let Some(((), board)) = self.play_twenty48(play) {
            self.twenty48.tiles.clear();
            self.twenty48.add_tiles(board, |_| true, grows);
        }
    }

    fn play_twenty48<R>(&self, play: impl FnOnce(&mut Game, &mut Generator) -> R) -> Option<(R, Tiles)> {
        let (outcome, game) = self.twenty48.game.change(self, play)?;
        let global = self.window.global::<markup::Twenty48>();
        global.set_score(game.score() as i32);
        global.set_best(game.best() as i32);
        global.set_state(game.stage().into());
        global.set_can_undo(game.can_undo());
        Some((outcome, game.tiles()))
    }
}
