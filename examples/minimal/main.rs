//! A whole Minesweeper from the connector alone. docs/connector.md walks through it.

use std::cell::RefCell;
use std::rc::Rc;

use flipmine::Event;
use slint::{Model, ModelRc, PlatformError, VecModel};

slint::slint! {
    export { Game, OperateConnector } from "game.slint";
}

const FACE_DOWN: i32 = -2;

fn main() -> Result<(), PlatformError> {
    game_on(flipmine::OperateConnector::new(std::process::id().into()))?.run()
}

/// Joins the markup's connector to the library's.
fn game_on(connector: flipmine::OperateConnector) -> Result<Game, PlatformError> {
    let (game, connector) = (Game::new()?, Rc::new(RefCell::new(connector)));
    let markup = game.global::<OperateConnector>();

    let (window, backend) = (game.as_weak(), connector.clone());
    markup.on_is_bomb(move |index| {
        let value = backend.borrow_mut().is_bomb(index as usize);
        show_events(&window.unwrap(), &mut backend.borrow_mut());
        value.map_or(FACE_DOWN, i32::from)
    });
    let window = game.as_weak();
    markup.on_reconstruction(move || {
        _ = connector.borrow_mut().reconstruction();
        show_events(&window.unwrap(), &mut connector.borrow_mut());
    });

    markup.invoke_reconstruction();
    Ok(game)
}

fn show_events(game: &Game, connector: &mut flipmine::OperateConnector) {
    let markup = game.global::<OperateConnector>();
    for event in connector.take_events() {
        match event {
            Event::Dealt => {
                let (rows, cols) = connector.shape();
                markup.set_setup(GameSetup { rows: rows as i32, cols: cols as i32, ..GameSetup::default() });
                markup.set_map_bomb(ModelRc::new(VecModel::from(vec![FACE_DOWN; rows * cols])));
                markup.set_state(GameState::Ready);
            }
            Event::BlankClearing { index, board, .. } => {
                markup.get_map_bomb().set_row_data(index, board.into())
            }
            Event::GameWin => markup.set_state(GameState::Won),
            Event::GameFailure => markup.set_state(GameState::Lost),
            _ => {}
        }
    }
}

#[test]
fn it_is_won_dealt_again_and_lost_by_clicks_alone() {
    use slint::platform::{PointerEventButton, WindowEvent};

    let mut display = support::display::Display::new();
    let game = game_on(flipmine::OperateConnector::new(1)).unwrap();
    game.show().unwrap();
    display.resize(360, 360);
    let mut click = |card: usize| {
        let (position, button) = (
            slint::LogicalPosition::new((card % 9 * 40 + 20) as f32, (card / 9 * 40 + 20) as f32),
            PointerEventButton::Left,
        );
        game.window().dispatch_event(WindowEvent::PointerPressed { position, button });
        game.window().dispatch_event(WindowEvent::PointerReleased { position, button });
        [0, 400].into_iter().for_each(|milliseconds| _ = display.step(milliseconds));
        (game.global::<OperateConnector>().get_state(), display.pixel(position.x - 14.0, position.y))
    };
    // The same seed deals the same boards, which tells where the bombs are.
    let mut twin = flipmine::OperateConnector::new(1);
    let mut cards_where = |wanted: fn(i8) -> bool| {
        twin.reconstruction().and(Ok(twin.is_bomb(0))).unwrap().unwrap();
        Vec::from_iter((0..81).filter(|&card| wanted(twin.map_bomb().unwrap()[card])))
    };

    assert_eq!(click(0), (GameState::Ready, 0xf7f2e7));
    assert!(cards_where(|value| value >= 0).into_iter().any(|card| click(card).0 == GameState::Won));
    assert_eq!(click(40), (GameState::Ready, 0x2f6fe0));
    click(0);
    assert_eq!(click(cards_where(|value| value < 0)[0]).0, GameState::Lost);
}
