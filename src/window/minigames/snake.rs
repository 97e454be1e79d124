//! The markup's `Snake`.

use std::rc::Rc;

use minigames::snake::{Field, Game, Options, Outcome, Square};
use slint::{ComponentHandle, Model, VecModel};

use crate::controller::Minigames;
use crate::window::Link;
use crate::window::markup::{self, AppWindow, Direction, FieldSize, Segment, Snake, SnakeOptions};

#[derive(Default)]
pub struct Segments {
    /// Everything but the head, tail first.
    segments: Rc<VecModel<Segment>>,
}

impl Segments {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let snake = window.global::<Snake>();
        snake.set_segments(self.segments.clone().into());
        let set_field = link.handler(|controller, FieldSize { cols, rows }| {
            controller.minigames.set_snake_field(Field::near(cols, rows))
        });
        set_field(snake.get_wanted_field());
        snake.on_wanted_field_changed(set_field);
        let (stepping, weak) = (link.clone(), window.as_weak());
        snake.on_step(move || {
            let step = stepping.act(|controller| controller.minigames.play_snake(Game::step));
            let Some(window) = weak.upgrade() else { return };
            match step {
                Some(Outcome::Moved { ate }) => window.global::<Snake>().invoke_moved(ate),
                Some(Outcome::Crashed) => window.global::<Snake>().invoke_crashed(),
                Some(Outcome::StoodStill) | None => {}
            }
        });
        snake.on_steer(link.handler(|controller, direction: Direction| {
            _ = controller.minigames.play_snake(|game, _| game.steer(direction.into()))
        }));
        snake.on_set_paused(link.handler(|controller, paused| {
            _ = controller.minigames.play_snake(|game, _| game.set_paused(paused))
        }));
        snake.on_grow(link.action(|controller| _ = controller.minigames.play_snake(|game, _| game.grow())));
        snake.on_new_game(link.action(|controller| {
            let field = controller.minigames.snake_field();
            controller.minigames.play_snake(|game, generator| game.start_again(field, generator));
        }));
        snake.on_choose(link.handler(|controller, SnakeOptions { speed, wraps, practice }| {
            let (options, field) =
                (Options { speed: speed.max(0) as u32, wraps, practice }, controller.minigames.snake_field());
            controller.minigames.play_snake(|game, generator| game.choose(options, field, generator));
        }));
        let link = link.clone();
        snake.on_pick_curve(move |present, count| {
            link.act(|controller| {
                controller.minigames.play_snake(|game, generator| game.pick_curve(present, count, generator))
            });
        });
    }

    /// A step takes one row off the tail and adds one at the neck, and leaves the rest alone.
    fn update_segments(&self, game: &Game) {
        let pairs = game.body().iter().zip(game.body().iter().skip(1));
        let wanted: Vec<Segment> = pairs
            .map(|(&(col, row), &next)| {
                let (across, down) = game
                    .field()
                    .direction((col, row), next)
                    .map(|direction| direction.offset())
                    .unwrap_or_default();
                Segment { col, row, across, down }
            })
            .collect();
        let shown: Vec<Segment> = self.segments.iter().collect();
        match (0..=shown.len().min(1)).find(|&gone| wanted.starts_with(&shown[gone..])) {
            Some(gone) => {
                if gone == 1 {
                    self.segments.remove(0);
                }
                self.segments.extend_from_slice(&wanted[shown.len() - gone..]);
            }
            None => self.segments.set_vec(wanted),
        }
    }

    pub fn show(&self, window: &AppWindow, minigames: &Minigames) {
        let Some(game) = minigames.snake() else { return };
        let (snake, Field { cols, rows }) = (window.global::<Snake>(), game.field());
        snake.set_field(FieldSize { cols, rows });
        snake.set_state(game.stage().into());
        snake.set_head(square_of(game.head()));
        snake.set_heading(game.heading().into());
        snake.set_food(square_of(game.food().unwrap_or((-1, -1))));
        snake.set_score(game.score() as i32);
        snake.set_best(game.best() as i32);
        snake.set_step_ms(game.step_milliseconds() as i32);
        snake.set_options(options_of(game.options()));
        snake.set_wanted(options_of(game.wanted));
        snake.set_curve(game.curve.map_or(-1, i32::from));
        self.update_segments(game);
    }
}

fn square_of((col, row): Square) -> markup::Square {
    markup::Square { col, row }
}

fn options_of(Options { speed, wraps, practice }: Options) -> SnakeOptions {
    SnakeOptions { speed: speed as i32, wraps, practice }
}
