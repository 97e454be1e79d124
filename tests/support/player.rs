//! Plays the real markup as a person does: by pointer and keys, finding controls by their names.

use std::ops::ControlFlow;
use std::rc::Rc;

use flipmine::OperateConnector;
use flipmine::controller::Launch;
use flipmine::platform::fingers::Fingers;
use flipmine::window::{App, markup};
use i_slint_core::accessibility::AccessibleStringProperty;
use i_slint_core::input::TouchPhase;
use i_slint_core::item_tree::{ItemRc, ParentItemTraversalMode};
use i_slint_core::items::AccessibleRole;
use i_slint_core::window::WindowInner;
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, SharedString};

use super::display::Display;

/// Something on screen that has a name.
#[derive(Clone, Debug)]
pub struct Element {
    pub label: String,
    pub role: AccessibleRole,
    pub position: LogicalPosition,
    pub size: LogicalSize,
}

impl Element {
    pub fn centre(&self) -> LogicalPosition {
        LogicalPosition::new(
            self.position.x + self.size.width / 2.0,
            self.position.y + self.size.height / 2.0,
        )
    }
}

pub struct Player {
    pub app: Rc<App>,
    pub display: Display,
    fingers: Fingers,
}

impl Player {
    /// A window whose cards have all arrived.
    pub fn new(connector: OperateConnector, width: u32, height: u32) -> Self {
        let mut player = Self::opening(Display::new(), connector, width, height);
        player.settle();
        player
    }

    /// A window that has drawn nothing yet.
    pub fn opening(mut display: Display, connector: OperateConnector, width: u32, height: u32) -> Self {
        let clock = display.clock.clone();
        let app = App::new(connector, move || clock.get(), display.clipboard.clone()).unwrap();
        app.window().show().unwrap();
        display.resize(width, height);
        Self { app, display, fingers: Fingers::default() }
    }

    /// A window that has been launched.
    pub fn launched(launch: Launch, width: u32, height: u32) -> Self {
        let mut player = Self::opening(Display::new(), OperateConnector::new(1), width, height);
        player.app.launch(launch).unwrap();
        player.settle();
        player
    }

    /// Turns every safe card of a game that has begun.
    pub fn clear_the_board(&mut self) {
        let values = self.game(|game| game.map_bomb().unwrap().to_vec());
        (0..values.len())
            .filter(|&card| values[card] >= 0)
            .for_each(|card| _ = self.connector().invoke_is_bomb(card as i32));
        self.settle();
    }

    /// Chooses a card that solves the puzzle on the table, or one that does not.
    pub fn answer_puzzle(&mut self, rightly: bool) {
        self.settle();
        let card = {
            let controller = self.app.controller();
            let solving = controller.mines.view.solving().unwrap();
            let mut cards = solving.connector().game().cards().iter().enumerate();
            cards.position(|(at, card)| card.can_turn() && solving.puzzle().answers.contains(&at) == rightly)
        };
        self.connector().invoke_is_bomb(card.unwrap() as i32);
        self.settle();
    }

    pub fn connector(&self) -> markup::OperateConnector<'_> {
        self.app.window().global()
    }

    pub fn table(&self) -> markup::Table<'_> {
        self.app.window().global()
    }

    pub fn settings(&self) -> markup::Settings<'_> {
        self.app.window().global()
    }

    /// Takes a key and a value as the settings file has them.
    pub fn prefer(&self, key: &str, value: impl Into<toml::Value>) {
        assert!(self.app.act(|controller| controller.settings.set_preference(key, value)), "{key}");
    }

    /// Reads the player's own game, whatever is on the table.
    pub fn game<T>(&self, read: impl FnOnce(&OperateConnector) -> T) -> T {
        self.app.act(|controller| read(controller.mines.own()))
    }

    /// Starts a game on a text board.
    pub fn load(&self, board: &str) {
        let game = mines::Game::loaded(formats::text_board::read(board).unwrap());
        self.app.act(|controller| controller.mines.games.play.begin(game));
    }

    pub fn viewer(&self) -> markup::Viewer<'_> {
        self.app.window().global()
    }

    pub fn twenty48(&self) -> markup::Twenty48<'_> {
        self.app.window().global()
    }

    pub fn snake(&self) -> markup::Snake<'_> {
        self.app.window().global()
    }

    /// Goes round the four arrows until 2048 is over.
    pub fn slide_to_the_end(&mut self) {
        for key in [Key::LeftArrow, Key::DownArrow, Key::RightArrow, Key::UpArrow].into_iter().cycle() {
            if self.twenty48().get_state() != markup::TilesState::Playing {
                return self.wait(0);
            }
            self.send(WindowEvent::KeyPressed { text: key.into() });
        }
    }

    pub fn picture(&self) -> String {
        self.game(|connector| crate::picture(connector.game()))
    }

    pub fn wait(&mut self, milliseconds: u64) {
        self.display.step(0);
        for _ in 0..milliseconds / 100 {
            self.display.step(100);
        }
        self.display.step(milliseconds % 100);
    }

    /// Waits until cards that have just been uncovered take a move.
    pub fn look(&mut self) {
        self.wait(500);
    }

    /// Waits out every wave, deal and guard.
    pub fn settle(&mut self) {
        for milliseconds in [0, 700, 700, 1500, 100] {
            self.finish_work();
            self.display.step(milliseconds);
        }
    }

    pub fn finish_work(&mut self) {
        while self.app.controller().is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.app.take_answers();
        }
        self.display.step(0);
    }

    pub fn send(&self, event: WindowEvent) {
        self.display.window.dispatch_event(event);
    }

    pub fn pitch(&self) -> f32 {
        self.app.window().get_card_pitch()
    }

    pub fn card(&self, row: usize, col: usize) -> LogicalPosition {
        let (origin, pitch) = (self.app.window().get_board_origin(), self.pitch());
        LogicalPosition::new(origin.x + (col as f32 + 0.5) * pitch, origin.y + (row as f32 + 0.5) * pitch)
    }

    pub fn press(&self, position: LogicalPosition, button: PointerEventButton) {
        self.send(WindowEvent::PointerMoved { position });
        self.send(WindowEvent::PointerPressed { position, button });
    }

    pub fn release(&self, position: LogicalPosition, button: PointerEventButton) {
        self.send(WindowEvent::PointerMoved { position });
        self.send(WindowEvent::PointerReleased { position, button });
    }

    pub fn click_at(&mut self, position: LogicalPosition, button: PointerEventButton) {
        self.press(position, button);
        self.release(position, button);
        self.display.step(0);
    }

    pub fn click(&mut self, row: usize, col: usize) {
        self.click_at(self.card(row, col), PointerEventButton::Left);
    }

    pub fn right_click(&mut self, row: usize, col: usize) {
        self.click_at(self.card(row, col), PointerEventButton::Right);
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: LogicalPosition) {
        let (fingers, window) = (&mut self.fingers, &self.display.window);
        match phase {
            TouchPhase::Started => fingers.land(window, id, at),
            TouchPhase::Moved => fingers.slide(window, id, at),
            TouchPhase::Ended => fingers.lift(window, id),
            TouchPhase::Cancelled => fingers.cancel(window, id),
        }
        self.display.step(0);
    }

    /// Keeps a finger on a point for a time.
    pub fn hold(&mut self, at: LogicalPosition, milliseconds: u64) {
        self.touch(0, TouchPhase::Started, at);
        self.wait(milliseconds);
        self.touch(0, TouchPhase::Ended, at);
    }

    pub fn tap(&mut self, row: usize, col: usize) {
        self.hold(self.card(row, col), 50);
    }

    pub fn swipe(&mut self, from: LogicalPosition, across: f32, down: f32) {
        let to = LogicalPosition::new(from.x + across, from.y + down);
        for (phase, at) in [(TouchPhase::Started, from), (TouchPhase::Moved, to), (TouchPhase::Ended, to)] {
            self.touch(0, phase, at);
        }
    }

    pub fn scroll(&self, delta_x: f32, delta_y: f32) {
        self.send(WindowEvent::PointerScrolled {
            position: LogicalPosition::new(150.0, 150.0),
            delta_x,
            delta_y,
        });
    }

    pub fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.key(key));
    }

    pub fn key(&mut self, key: impl Into<SharedString>) {
        let text = key.into();
        self.send(WindowEvent::KeyPressed { text: text.clone() });
        self.send(WindowEvent::KeyReleased { text });
        self.display.step(0);
    }

    /// Does something with a modifier key held.
    pub fn holding(&mut self, modifier: Key, action: impl FnOnce(&mut Self)) {
        self.send(WindowEvent::KeyPressed { text: modifier.into() });
        action(self);
        self.send(WindowEvent::KeyReleased { text: modifier.into() });
    }

    /// Presses the key that types `text` on the player's layout and `us_letter` on a US one.
    pub fn key_at(&mut self, us_letter: &str, text: &str) {
        self.app.window().global::<markup::Keyboard>().set_us_letter(us_letter.into());
        self.key(text);
        self.app.window().global::<markup::Keyboard>().set_us_letter("".into());
    }

    /// The pixels of the board's area, or nothing while no board shows.
    pub fn board_pixels(&self) -> Vec<u32> {
        let is_board = |element: &Element| element.role == i_slint_core::items::AccessibleRole::Table;
        let Some(Element { position, size, .. }) = self.elements().into_iter().find(is_board) else {
            return Vec::new();
        };
        let row =
            |y: u32| (0..size.width as u32).map(move |x| (position.x + x as f32, position.y + y as f32));
        (0..size.height as u32).flat_map(row).map(|(x, y)| self.display.pixel(x, y)).collect()
    }

    /// Everything visible that has a name, back to front.
    pub fn elements(&self) -> Vec<Element> {
        let mut elements = Vec::new();
        let root = ItemRc::new_root(WindowInner::from_pub(self.app.window().window()).component());
        root.visit_descendants::<()>(|item| {
            if item.is_accessible()
                && item.is_visible()
                && let Some(label) = item.accessible_string_property(AccessibleStringProperty::Label)
            {
                let (corner, size) = (item.map_to_window(item.geometry().origin), item.geometry().size);
                elements.push(Element {
                    // It only keeps a Korean word on one line, and nobody reads it out.
                    label: label.replace('\u{2060}', ""),
                    role: item.accessible_role(),
                    position: LogicalPosition::new(corner.x, corner.y),
                    size: LogicalSize::new(size.width, size.height),
                });
            }
            ControlFlow::Continue(())
        });
        elements
    }

    /// The names of the cards that the markup holds, in the order of `Table.cards`, whether or not anything covers them.
    pub fn card_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        let root = ItemRc::new_root(WindowInner::from_pub(self.app.window().window()).component());
        root.visit_descendants::<()>(|item| {
            if item.is_accessible()
                && item.accessible_role() == AccessibleRole::Button
                && let Some(label) = item.accessible_string_property(AccessibleStringProperty::Label)
                && label.starts_with("Row ")
            {
                names.push(label.into());
            }
            ControlFlow::Continue(())
        });
        names
    }

    /// The name of the control that has the keyboard's focus.
    pub fn focused(&self) -> Option<String> {
        let focus = WindowInner::from_pub(self.app.window().window()).focus_item.borrow().upgrade();
        let mut outwards =
            std::iter::successors(focus, |item| item.parent_item(ParentItemTraversalMode::StopAtPopups));
        let named = outwards.find(ItemRc::is_accessible)?;
        named.accessible_string_property(AccessibleStringProperty::Label).map(Into::into)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.elements().iter().any(|element| element.label.contains(text))
    }

    /// The frontmost element with this name.
    pub fn find(&self, label: &str) -> Element {
        let elements = self.elements();
        let found = elements.iter().rfind(|element| element.label == label).cloned();
        found.unwrap_or_else(|| {
            panic!("no {label:?} among {:?}", elements.iter().map(|e| &e.label).collect::<Vec<_>>())
        })
    }

    /// Clicks each control in turn.
    pub fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.click_at(self.find(label).centre(), PointerEventButton::Left);
            self.finish_work();
        }
    }

    /// Scrolls the open page down to each control in turn, and clicks it.
    pub fn choose_further_down(&mut self, labels: &[&str]) {
        let position = LogicalPosition::new(self.display.width() as f32 / 2.0, 200.0);
        for label in labels {
            for _ in 0..40 {
                let has_come = self.elements().iter().any(|element| element.label == *label);
                self.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: -30.0 });
                self.wait(300);
                if has_come {
                    break;
                }
            }
            self.choose(&[label]);
        }
    }

    /// The colour near a card's upper left corner, clear of its symbol.
    pub fn colour(&self, row: usize, col: usize) -> u32 {
        let centre = self.card(row, col);
        self.display.pixel(centre.x - self.pitch() * 0.36, centre.y - self.pitch() * 0.25)
    }

    /// The pixels of a card's square, row by row.
    pub fn square(&self, row: usize, col: usize) -> Vec<Vec<u32>> {
        let (centre, pitch) = (self.card(row, col), self.pitch());
        let (left, top) = (centre.x - pitch / 2.0, centre.y - pitch / 2.0);
        let line =
            |y| (0..pitch as usize).map(|x| self.display.pixel(left + x as f32, top + y as f32)).collect();
        (0..pitch as usize).map(line).collect()
    }

    /// How many pixels of a card's square have this colour.
    pub fn count(&self, row: usize, col: usize, colour: u32) -> usize {
        self.square(row, col).concat().into_iter().filter(|&pixel| pixel == colour).count()
    }

    /// Saves a picture, if `FLIPMINE_SHOTS` names a folder for it.
    pub fn shot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("FLIPMINE_SHOTS") {
            let size = self.display.window.size();
            self.display.save(
                &std::path::Path::new(&folder).join(format!("{}x{}-{name}.png", size.width, size.height)),
            );
        }
    }
}
