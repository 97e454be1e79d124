//! 2048 and Snake. Each is read when it is first shown, and saved when it has changed.

use mines::Generator;
use minigames::snake::{self, Field};
use minigames::twenty48;

use super::on_demand::OnDemand;
use super::{Change, Controller};
use crate::store::{GameChoice, Request};

#[derive(Default)]
pub struct Minigames {
    pub twenty48: OnDemand<twenty48::Game>,
    pub snake: OnDemand<snake::Game>,
    /// The field that suits the screen, for the next game of Snake.
    snake_field: Field,
}

impl Controller {
    pub fn twenty48(&self) -> Option<&twenty48::Game> {
        self.minigames.twenty48.get()
    }

    pub fn play_twenty48<R>(
        &mut self,
        play: impl FnOnce(&mut twenty48::Game, &mut Generator) -> R,
    ) -> Option<R> {
        self.minigames.twenty48.change(play)
    }

    pub fn snake(&self) -> Option<&snake::Game> {
        self.minigames.snake.get()
    }

    /// A snake that has only moved on is not written, which spares a kiosk's flash. A power cut takes it back to its
    /// last meal, and so costs no points.
    pub fn play_snake<R>(&mut self, play: impl FnOnce(&mut snake::Game, &mut Generator) -> R) -> Option<R> {
        self.report(Change::Snake);
        let is_worth_saving = |before: &snake::Game, after: &snake::Game| {
            before != after && !after.has_only_moved_since(before)
        };
        let outcome = self.minigames.snake.change_and_judge(play, is_worth_saving);
        if self.snake().is_some_and(|game| game.stage() == snake::Stage::Playing) {
            self.hold_unwritten(Request { snake: self.minigames.snake.edit(), ..Request::default() });
        }
        outcome
    }

    pub fn pause_snake(&mut self) {
        if self.snake().is_some_and(|game| game.stage() == snake::Stage::Playing) {
            self.play_snake(|game, _| game.set_paused(true));
        }
    }

    pub fn snake_field(&self) -> Field {
        self.minigames.snake_field
    }

    pub fn set_snake_field(&mut self, field: Field) {
        self.minigames.snake_field = field;
    }

    /// The best scores stay, and in 2048 an undo brings the last visitor's game back.
    pub(super) fn start_minigames_again(&mut self) {
        [GameChoice::Twenty48, GameChoice::Snake].into_iter().for_each(|game| self.load_minigame(game));
        if self.twenty48().is_some_and(|game| game.score() > 0 || game.can_undo()) {
            self.play_twenty48(twenty48::Game::start_again);
        }
        let (field, options) = (self.snake_field(), snake::Options::default());
        if self.snake().is_some_and(|game| game.stage() != snake::Stage::Ready || game.wanted != options) {
            self.play_snake(|game, generator| {
                (game.wanted, game.curve) = (options, None);
                game.start_again(field, generator);
            });
        }
    }

    pub(super) fn load_minigame(&mut self, game: GameChoice) {
        match game {
            GameChoice::Twenty48 if self.twenty48().is_none() => {
                self.minigames.twenty48 = self.load_or(twenty48::Game::new);
            }
            GameChoice::Snake if self.snake().is_none() => {
                let field = self.snake_field();
                let new =
                    |generator: &mut Generator| snake::Game::new(field, snake::Options::default(), generator);
                self.minigames.snake = self.load_or(new);
                self.play_snake(|game, _| game.set_paused(true));
            }
            _ => {}
        }
    }
}
