//! The markup's `Pointer`, which says what move a click or a tap is.

use formats::replay::Action;
use mines::Move;
use slint::ComponentHandle;

use crate::controller::{self, Controller, Intent};
use crate::window::Link;
use crate::window::markup::{self, AppWindow, MoveKind, Pointer, Pointing};

pub fn bind(window: &AppWindow, link: &Link) {
    let (pointer, pressing, releasing) = (window.global::<Pointer>(), link.clone(), link.clone());
    pointer.on_mouse_pressed(move |button, at| {
        pressing.act(|controller| use_mouse(controller, Action::Press(button.into()), at))
    });
    pointer.on_mouse_released(move |button, at| {
        releasing.act(|controller| use_mouse(controller, Action::Release(button.into()), at))
    });
    pointer.on_mouse_moved(link.handler(|controller, at| _ = use_mouse(controller, Action::Move, at)));
    pointer.on_finger_down(link.handler(|Controller { mines, settings, .. }, at: Pointing| {
        mines.put_finger_on(at.into(), settings.preferences());
    }));
    pointer.on_let_go(link.action(|controller| controller.mines.pointer.let_go()));
    let link = link.clone();
    pointer.on_tap(move |at| {
        link.look(|_, Controller { mines, settings, .. }| {
            move_for(mines.tap(at.into(), settings.preferences()))
        })
    });
}

fn use_mouse(controller: &mut Controller, action: Action, at: Pointing) -> markup::Move {
    move_for(controller.mines.use_mouse(action, at.into(), controller.settings.preferences()))
}

fn move_for(intent: Option<Intent>) -> markup::Move {
    let (kind, index) = match intent {
        None => (MoveKind::None, 0),
        Some(Intent::Play(Move::Turn(card))) => (MoveKind::Turn, card),
        Some(Intent::Play(Move::Chord(card))) => (MoveKind::Chord, card),
        Some(Intent::Play(Move::Mark(card) | Move::SetMark(card, _))) => (MoveKind::Mark, card),
        Some(Intent::FlagAround(card)) => (MoveKind::FlagAround, card),
    };
    markup::Move { kind, index: index as i32 }
}

impl From<Pointing> for controller::Pointing {
    fn from(Pointing { row, col, place, flag_mode }: Pointing) -> Self {
        Self { row, col, place: [place.x, place.y], flag_mode }
    }
}
