//! The markup's `Twenty48`.

use std::rc::Rc;

use minigames::twenty48::{Game, SIDE, TileMove, Tiles};
use slint::{ComponentHandle, Model, VecModel};

use crate::controller::Minigames;
use crate::window::Link;
use crate::window::markup::{AppWindow, Direction, TileData, Twenty48};

#[derive(Default)]
pub struct TileRows {
    /// A tile keeps its row for as long as it lives, so that the markup can animate it.
    rows: Rc<VecModel<TileData>>,
}

impl TileRows {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let (global, sliding, starting) = (window.global::<Twenty48>(), link.clone(), link.clone());
        global.set_tiles(self.rows.clone().into());
        global.on_slide(move |direction| {
            sliding.with_app(|app| {
                if let Some(merged) =
                    app.act(|controller| app.presenters.tiles.slide(&mut controller.minigames, direction))
                {
                    app.window().global::<Twenty48>().invoke_slid(merged);
                }
            });
        });
        global.on_new_game(move || {
            starting.with_app(|app| {
                app.act(|controller| app.presenters.tiles.start_again(&mut controller.minigames))
            });
        });
        global
            .on_undo(link.action(|controller| _ = controller.minigames.play_twenty48(|game, _| game.undo())));
        global.on_keep_going(
            link.action(|controller| _ = controller.minigames.play_twenty48(|game, _| game.keep_going())),
        );
    }

    pub fn show(&self, window: &AppWindow, minigames: &Minigames) {
        let (global, Some(game)) = (window.global::<Twenty48>(), minigames.twenty48()) else { return };
        global.set_score(game.score() as i32);
        global.set_best(game.best() as i32);
        global.set_state(game.stage().into());
        global.set_can_undo(game.can_undo());
        // A slide and a new game have set the rows already, so that they animate.
        let mut shown = Tiles::default();
        for tile in self.rows.iter().filter(|tile| !tile.absorbed) {
            shown.0[tile.row as usize * SIDE + tile.col as usize] = tile.value as _;
        }
        if shown != game.tiles() {
            self.lay_out(game, false);
        }
    }

    fn start_again(&self, minigames: &mut Minigames) {
        minigames.play_twenty48(|game, generator| {
            game.start_again(generator);
            self.lay_out(game, true);
        });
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
    fn slide(&self, minigames: &mut Minigames, direction: Direction) -> Option<bool> {
        let travels =
            minigames.play_twenty48(|game, generator| game.slide(direction.into(), generator))??;
        self.move_rows(&travels, minigames.twenty48()?.tiles());
        Some(travels.iter().any(|travel| travel.merges))
    }

    fn move_rows(&self, travels: &[TileMove], tiles: Tiles) {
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

fn tile_on(square: usize, tiles: Tiles) -> TileData {
    TileData {
        row: (square / SIDE) as i32,
        col: (square % SIDE) as i32,
        value: tiles.0[square] as i32,
        ..TileData::default()
    }
}
