//! Maps a gamepad to a remote control's keys, plus flag and hint. It uses gilrs, because libinput ignores gamepads.

use std::{io, thread};

use gilrs::{Axis, Button, EventType, GilrsBuilder};
use slint::platform::Key;

use super::mailbox::{Mailbox, Message};

// The release threshold is below the press threshold, so that a stick's wobble is not a second press.
const STICK_PRESSES_AT: f32 = 0.6;
const STICK_RELEASES_AT: f32 = 0.4;

pub fn listen(mailbox: Mailbox) -> io::Result<()> {
    let listening = move || {
        let pads = GilrsBuilder::new().with_force_feedback(false).build();
        let Ok(mut pads) = pads else { return };
        let post = |text, is_down| mailbox.post(Message::Key { text, is_down });
        let (mut across, mut along) =
            (Stick::new(Key::LeftArrow, Key::RightArrow), Stick::new(Key::DownArrow, Key::UpArrow));
        loop {
            match pads.next_event_blocking(None).map(|event| event.event) {
                Some(EventType::ButtonPressed(button, _)) => {
                    key_for(button).into_iter().for_each(|key| post(key, true))
                }
                Some(EventType::ButtonReleased(button, _)) => {
                    key_for(button).into_iter().for_each(|key| post(key, false))
                }
                Some(EventType::AxisChanged(Axis::LeftStickX, lean, _)) => across.lean(lean, post),
                Some(EventType::AxisChanged(Axis::LeftStickY, lean, _)) => along.lean(lean, post),
                _ => {}
            }
        }
    };
    thread::Builder::new().name("gamepads".into()).spawn(listening).map(drop)
}

fn key_for(button: Button) -> Option<char> {
    Some(match button {
        Button::DPadUp => Key::UpArrow.into(),
        Button::DPadDown => Key::DownArrow.into(),
        Button::DPadLeft => Key::LeftArrow.into(),
        Button::DPadRight => Key::RightArrow.into(),
        Button::South => Key::Return.into(),
        Button::East => Key::Escape.into(),
        Button::Start | Button::Select => Key::Menu.into(),
        Button::West => 'f',
        Button::North => 'h',
        _ => return None,
    })
}

/// One axis of a stick, as two arrow keys.
struct Stick {
    keys: [char; 2],
    held: Option<char>,
}

impl Stick {
    fn new(negative: Key, positive: Key) -> Self {
        Self { keys: [negative.into(), positive.into()], held: None }
    }

    fn lean(&mut self, lean: f32, post: impl Fn(char, bool)) {
        let key = self.keys[usize::from(lean > 0.0)];
        if let Some(released) = self.held.take_if(|held| *held != key || lean.abs() < STICK_RELEASES_AT) {
            post(released, false);
        }
        if self.held.is_none() && lean.abs() > STICK_PRESSES_AT {
            post(*self.held.insert(key), true);
        }
    }
}
