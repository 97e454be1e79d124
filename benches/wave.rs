//! Ten waves over an Expert board in a real 1024x600 window. Prints the frames drawn; `.ci/bench-frames` times it.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use flipmine::internal::App;
use flipmine::{Layout, OperateConnector};
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, Timer, TimerMode};

/// A bomb in the middle column: turning it over turns every card.
const FATAL: usize = 255;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut connector = OperateConnector::new(1);
    connector.load(Layout::new(16, 30, (0..99).map(|bomb| (FATAL + bomb * bomb * 240 + bomb * 77) % 480))?);
    let launched = Instant::now();
    let app = App::new(connector, move || launched.elapsed())?;
    app.window().window().set_size(slint::PhysicalSize::new(1024, 600));
    let frames = Rc::new(Cell::new(0));
    let counter = frames.clone();
    app.window().window().on_winit_window_event(move |_, event| {
        counter.set(counter.get() + usize::from(matches!(event, WindowEvent::RedrawRequested)));
        EventResult::Propagate
    });
    let (waves, player, mut count) = (Timer::default(), app.clone(), 0);
    waves.start(TimerMode::Repeated, Duration::from_millis(850), move || {
        count += 1;
        if count > 10 {
            _ = slint::quit_event_loop();
        }
        _ = player.with_connector(OperateConnector::undo);
        // The cards are face down again for a frame or two before the next wave.
        let player = player.clone();
        Timer::single_shot(Duration::from_millis(40), move || {
            _ = player.with_connector(|game| game.is_bomb(FATAL))
        });
    });
    app.window().run()?;
    println!("frames {}", frames.get());
    Ok(())
}
