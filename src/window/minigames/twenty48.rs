//! The markup's `Twenty48`.

use std::rc::Rc;

use minigames::twenty48::{Game, SIDE, Tiles, Travel};
use slint::{ComponentHandle, Model, VecModel};

use crate::controller::{Change, Controller};
use crate::window::markup::{AppWindow, Direction, TileData, Twenty48};
use crate::window::presenter::{Link, Presenter};

#[derive(Clone, Default)]
pub struct Twenty48Presenter {
    /// A tile keeps its row for as long as it lives, so that the markup can animate it.
    rows: Rc<VecModel<TileData>>,
}

impl Twenty48Presenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let (global, presenter) = (window.global::<Twenty48>(), Self::default());
        let [sliding, starting, undoing] = std::array::from_fn(|_| presenter.clone());
        global.set_tiles(presenter.rows.clone().into());
        let (slide, weak) = (
            link.handler(move |controller, direction| sliding.slide(controller, direction)),
            window.as_weak(),
        );
        global.on_slide(move |direction| {
            if let (Some(merged), Some(window)) = (slide(direction), weak.upgrade()) {
                window.global::<Twenty48>().invoke_slid(merged);
            }
        });
        global.on_new_game(link.action(move |controller| {
            controller.play_twenty48(|game, generator| {
                game.start_again(generator);
                starting.lay_out(game, true);
            });
        }));
        global.on_undo(link.action(move |controller| {
            controller.play_twenty48(|game, _| {
                game.undo();
                undoing.lay_out(game, false);
            });
        }));
        global.on_keep_going(
            link.action(|controller| _ = controller.play_twenty48(|game, _| game.keep_going())),
        );
        presenter
    }

    fn lay_out(&self, game: &Game, grows: bool) {
        self.rows.clear();
        self.add(game.tiles(), |_| true, grows);
    }

    fn add(&self, tiles: Tiles, is_new: impl Fn(usize) -> bool, grows: bool) {
        let squares = (0..tiles.0.len()).filter(|&square| tiles.0[square] != 0 && is_new(square));
        self.rows.extend(squares.map(|square| TileData { grows, ..tile_on(square, tiles) }));
    }

    /// Returns whether any tiles merged, or `None` if none moved.
    fn slide(&self, controller: &mut Controller, direction: Direction) -> Option<bool> {
        let travels =
            controller.play_twenty48(|game, generator| game.slide(direction.into(), generator))??;
        self.move_rows(&travels, controller.twenty48()?.tiles());
        Some(travels.iter().any(|travel| travel.merges))
    }

    fn move_rows(&self, travels: &[Travel], tiles: Tiles) {
        for at in (0..self.rows.row_count()).rev() {
            let Some(tile) = self.rows.row_data(at) else { continue };
            let square = tile.row as usize * SIDE + tile.col as usize;
            match travels.iter().find(|travel| !tile.absorbed && travel.from == square) {
                Some(travel) => {
                    let moved = tile_on(travel.to, tiles);
                    let value = if travel.merges { tile.value } else { moved.value };
                    self.rows.set_row_data(at, TileData { value, absorbed: travel.merges, ..moved });
                }
                None => _ = self.rows.remove(at),
            }
        }
        self.add(tiles, |square| travels.iter().all(|travel| travel.to != square), true);
    }
}

impl Presenter for Twenty48Presenter {
    fn show(&self, window: &AppWindow, controller: &Controller, _: &[Change]) {
        let (global, Some(game)) = (window.global::<Twenty48>(), controller.twenty48()) else { return };
        global.set_score(game.score() as i32);
        global.set_best(game.best() as i32);
        global.set_state(game.stage().into());
        global.set_can_undo(game.can_undo());
        let has_just_been_read = self.rows.row_count() == 0;
        if has_just_been_read {
            self.lay_out(game, false);
        }
    }
}

fn tile_on(square: usize, tiles: Tiles) -> TileData {
    TileData {
        row: (square / SIDE) as i32,
        col: (square % SIDE) as i32,
        value: tiles.0[square] as i32,
        ..TileData::default()
    }
}
