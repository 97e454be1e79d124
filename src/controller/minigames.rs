//! 2048 and Snake. Each is read when it is first shown, and saved when it has changed.

use std::path::Path;

use minigames::snake::{self, Field};
use minigames::{Generator, twenty48};

use super::on_demand::OnDemand;
use super::{Change, Outbox};
use crate::store::{Edit, GameChoice, Request};

pub struct Minigames {
    twenty48: OnDemand<twenty48::Game>,
    snake: OnDemand<snake::Game>,
    /// The field that suits the screen, for the next game of Snake.
    snake_field: Field,
    snake_has_moved: bool,
    outbox: Outbox,
}

impl Minigames {
    pub fn new(outbox: &Outbox) -> Self {
        Self {
            twenty48: OnDemand::default(),
            snake: OnDemand::default(),
            snake_field: Field::default(),
            snake_has_moved: false,
            outbox: outbox.clone(),
        }
    }

    /// Does nothing if the game has been read already.
    pub fn load(&mut self, game: GameChoice, folder: Option<&Path>, seed: impl FnOnce() -> u64) {
        match game {
            GameChoice::Twenty48 if self.twenty48().is_none() => {
                self.twenty48 = OnDemand::load(folder, seed(), &self.outbox, twenty48::Game::new);
                self.outbox.changed(Change::Twenty48);
            }
            GameChoice::Snake if self.snake().is_none() => {
                let (field, options) = (self.snake_field, snake::Options::default());
                self.snake = OnDemand::load(folder, seed(), &self.outbox, |generator| {
                    snake::Game::new(field, options, generator)
                });
                self.play_snake(|game, _| game.set_paused(true));
            }
            _ => {}
        }
    }

    pub fn twenty48(&self) -> Option<&twenty48::Game> {
        self.twenty48.get()
    }

    pub fn play_twenty48<R>(
        &mut self,
        play: impl FnOnce(&mut twenty48::Game, &mut Generator) -> R,
    ) -> Option<R> {
        self.outbox.changed(Change::Twenty48);
        self.twenty48.change(play)
    }

    pub fn snake(&self) -> Option<&snake::Game> {
        self.snake.get()
    }

    /// A snake that has only moved on is not written, which spares a kiosk's flash. A power cut takes it back to its
    /// last meal, and so costs no points.
    pub fn play_snake<R>(&mut self, play: impl FnOnce(&mut snake::Game, &mut Generator) -> R) -> Option<R> {
        self.outbox.changed(Change::Snake);
        self.snake_has_moved = true;
        self.snake
            .change_and_save_if(play, |before, after| before != after && !after.has_only_moved_since(before))
    }

    pub fn pause_snake(&mut self) {
        if self.snake_is_running() {
            self.play_snake(|game, _| game.set_paused(true));
        }
    }

    pub fn snake_field(&self) -> Field {
        self.snake_field
    }

    pub fn set_snake_field(&mut self, field: Field) {
        self.snake_field = field;
    }

    /// The best scores stay, and in 2048 an undo brings the last visitor's game back.
    pub fn start_both_again(&mut self) {
        if self.twenty48().is_some_and(|game| game.score() > 0 || game.can_undo()) {
            self.play_twenty48(twenty48::Game::start_again);
        }
        let (field, options) = (self.snake_field, snake::Options::default());
        if self.snake().is_some_and(|game| game.stage() != snake::Stage::Ready || game.wanted != options) {
            self.play_snake(|game, generator| {
                (game.wanted, game.curve) = (options, None);
                game.start_again(field, generator);
            });
        }
    }

    /// Where the running snake is now, if it has moved since the last call.
    pub fn take_snake_step(&mut self) -> Option<Edit<snake::Game>> {
        (std::mem::take(&mut self.snake_has_moved) && self.snake_is_running()).then(|| self.snake.edit())?
    }

    pub fn take_unsaved(&mut self, request: &mut Request) {
        (request.twenty48, request.snake) = (self.twenty48.take_if_changed(), self.snake.take_if_changed());
    }

    fn snake_is_running(&self) -> bool {
        self.snake().is_some_and(|game| game.stage() == snake::Stage::Playing)
    }
}
