//! Keeps the markup's `Snake` global and the rules in step.

use std::rc::Rc;

use rand::RngExt;
use slint::{ComponentHandle, Model, VecModel};

use super::App;
use super::companions::Waiting;
use super::markup::{self, Segment, SnakeOptions, Way};
use crate::Generator;
use crate::companions::snake::{Field, Game, Options, SPEEDS, Square, Stage};

#[derive(Default)]
pub struct Snake {
    pub game: Waiting<Game>,
    /// Everything but the head, tail first.
    segments: Rc<VecModel<Segment>>,
}

fn place_of((col, row): Square) -> markup::Square {
    markup::Square { col, row }
}

fn options_of(Options { speed, wraps, practice }: Options) -> SnakeOptions {
    SnakeOptions { speed: speed as i32, wraps, practice }
}

impl Snake {
    /// A step takes one row off the tail and adds one at the neck, and leaves the rest alone.
    fn follow(&self, game: &Game) {
        let pairs = game.body().iter().zip(game.body().iter().skip(1));
        let wanted: Vec<Segment> = pairs
            .map(|(&(col, row), &next)| {
                let (across, down) =
                    game.field().way((col, row), next).map(|way| way.offset()).unwrap_or_default();
                Segment { col, row, across, down }
            })
            .collect();
        let shown: Vec<Segment> = self.segments.iter().collect();
        match (0..=shown.len().min(1)).find(|&gone| wanted.starts_with(&shown[gone..])) {
            Some(gone) => {
                (0..gone).for_each(|_| _ = self.segments.remove(0));
                self.segments.extend_from_slice(&wanted[shown.len() - gone..]);
            }
            None => self.segments.set_vec(wanted),
        }
    }
}

impl App {
    pub(super) fn snake_global(&self) -> markup::Snake<'_> {
        self.window.global()
    }

    fn wanted_field(&self) -> Field {
        let size = self.snake_global().get_wanted_field();
        Field::near(size.cols, size.rows)
    }

    pub(super) fn load_snake(&self) {
        if !self
            .snake
            .game
            .load(self, |generator| Game::new(self.wanted_field(), Options::default(), generator))
        {
            return;
        }
        let global = self.snake_global();
        global.set_segments(self.snake.segments.clone().into());
        global.on_step(self.action(|app| {
            if app.play_snake(Game::step) == Some(true) {
                app.snake_global().invoke_moved();
            }
        }));
        global.on_steer(self.handler(|app, way: Way| _ = app.play_snake(|game, _| game.steer(way.into()))));
        global
            .on_set_paused(self.handler(|app, paused| _ = app.play_snake(|game, _| game.set_paused(paused))));
        global.on_grow(self.action(|app| _ = app.play_snake(|game, _| game.grow())));
        global.on_new_game(self.action(|app| {
            let field = app.wanted_field();
            app.play_snake(|game, generator| game.start_again(field, generator));
        }));
        global.on_choose(self.handler(|app, SnakeOptions { speed, wraps, practice }| {
            let (speed, field) = (speed.clamp(1, SPEEDS.len() as i32) as u32, app.wanted_field());
            app.play_snake(|game, generator| {
                game.wanted = Options { speed, wraps, practice };
                if game.stage() != Stage::Paused || game.options().practice {
                    game.start_again(field, generator);
                }
            });
        }));
        let pick_curve = self.handler(|app, (present, count): (i32, i32)| {
            let count = count.clamp(2, 256);
            app.play_snake(|game, generator| {
                game.curve =
                    Some(((present.rem_euclid(count) + generator.random_range(1..count)) % count) as u8);
            });
        });
        global.on_pick_curve(move |present, count| pick_curve((present, count)));
        self.play_snake(|game, _| game.set_paused(true));
    }

    fn play_snake<R>(&self, play: impl FnOnce(&mut Game, &mut Generator) -> R) -> Option<R> {
        let (outcome, game) = self.snake.game.change(self, play)?;
        let (global, Field { cols, rows }) = (self.snake_global(), game.field());
        global.set_field(markup::FieldSize { cols, rows });
        global.set_state(game.stage().into());
        global.set_head(place_of(game.head()));
        global.set_heading(game.heading().into());
        global.set_food(place_of(game.food().unwrap_or((-1, -1))));
        global.set_score(game.score() as i32);
        global.set_best(game.best() as i32);
        global.set_step_ms(game.step_milliseconds() as i32);
        global.set_options(options_of(game.options()));
        global.set_wanted(options_of(game.wanted));
        global.set_curve(game.curve.map_or(-1, i32::from));
        self.snake.follow(&game);
        Some(outcome)
    }
}
