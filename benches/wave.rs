//! Ten waves over an Expert board in a real window. Prints the frames drawn; `benches/compare-frames` times it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use flipmine::controller::{Change, Report, Signal};
use flipmine::window::{App, markup};
use flipmine::{Event, Layout, OperateConnector};
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, Timer, TimerMode};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROWS: usize = 16;
const COLS: usize = 30;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut connector = OperateConnector::new(1);
    connector.load(Layout::new(ROWS, COLS, (0..99).map(|bomb| (bomb * bomb * 3 + bomb * 77) % 479))?);
    let values = connector.map_bomb().unwrap_or_default().to_vec();
    let launched = Instant::now();
    let app = App::new(connector, move || launched.elapsed(), Rc::new(RefCell::new(String::new())))?;
    // The scene that this is compared with has a card every 34 pixels, and so has a window of this size.
    app.window().window().set_size(slint::PhysicalSize::new(1200, 700));
    // That scene also starts with its cards lying on the table.
    app.window().global::<markup::Table>().set_dealing(false);
    // Its waves run in columns too, so as many cards turn at once.
    app.act(|controller| controller.settings.set_preference("wave", "columns"));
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
        // Undoing a flag puts every card face down again, for a frame or two before the next wave.
        let connector = player.window().global::<markup::OperateConnector>();
        connector.invoke_cycle_mark(0);
        connector.invoke_undo();
        let (player, values) = (player.clone(), values.clone());
        Timer::single_shot(Duration::from_millis(40), move || turn_every_card(&player, &values));
    });
    app.window().run()?;
    println!("frames {}", frames.get());
    Ok(())
}

/// The wave of a loss in the middle column, without its dialog.
fn turn_every_card(app: &App, values: &[i8]) {
    let turned = values.iter().enumerate().map(|(index, &board)| {
        let duration = 200 + (1000 * (index % COLS).abs_diff(COLS / 2)).div_ceil(COLS) as u32;
        Signal::Connector(Event::BlankClearing { index, board, duration })
    });
    app.show(&Report { changes: [Change::Move].into(), signals: turned.collect() });
}
