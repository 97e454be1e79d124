//! The window's scale and size. The size follows the board until the player chooses one, and always fits the screen.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use slint::platform::WindowEvent as SlintEvent;
use slint::winit_030::winit::dpi::PhysicalPosition;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::monitor::MonitorHandle;
use slint::winit_030::winit::window::Window;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, LogicalSize, Timer, TimerMode, Weak};

use crate::store::WindowChoice;
use crate::window::markup::{AppWindow, Levels, Screen};

const RESIZE_SETTLES: Duration = Duration::from_millis(300);
/// The screen space reserved for borders, a title bar and a task bar, in logical pixels before `--scale`.
const FRAME: LogicalSize = LogicalSize::new(16.0, 80.0);
/// The window's minimum size, as set in the markup.
const SMALLEST: LogicalSize = LogicalSize::new(320.0, 240.0);

pub struct Sizing {
    window: Weak<AppWindow>,
    /// The value of `--scale`.
    wanted_zoom: f32,
    /// Multiplies the display's scale factor. It is below `wanted_zoom` if the smallest window would not fit otherwise.
    zoom: Cell<f32>,
    chosen: Cell<WindowChoice>,
    /// The size that `give_size` last set, and the choice that it came from.
    given: Cell<(LogicalSize, WindowChoice)>,
    first_monitor: RefCell<Option<MonitorHandle>>,
    has_drawn: Cell<bool>,
    settling: Timer,
    on_chosen: Box<dyn Fn(WindowChoice)>,
}

impl Sizing {
    /// `on_chosen` is called when the player has resized the window.
    pub fn new(
        window: &AppWindow,
        zoom: f32,
        chosen: WindowChoice,
        on_chosen: impl Fn(WindowChoice) + 'static,
    ) -> Rc<Self> {
        let sizing = Rc::new(Self {
            window: window.as_weak(),
            wanted_zoom: zoom,
            zoom: Cell::new(zoom),
            chosen: Cell::new(chosen),
            given: Cell::default(),
            first_monitor: RefCell::default(),
            has_drawn: Cell::default(),
            settling: Timer::default(),
            on_chosen: Box::new(on_chosen),
        });
        let this = Rc::downgrade(&sizing);
        window.on_suited_size_changed(move || _ = this.upgrade().map(|sizing| sizing.suit_the_board()));
        sizing
    }

    /// Call it just before the native window is created.
    pub(super) fn open_on(&self, monitor: Option<MonitorHandle>) {
        self.first_monitor.replace(monitor);
        if let Some(window) = self.window.upgrade() {
            self.give_size(&window);
        }
    }

    pub(super) fn follow(self: &Rc<Self>, event: &WindowEvent) -> EventResult {
        let Some(window) = self.window.upgrade() else { return EventResult::Propagate };
        self.keep_scale(window.window());
        match event {
            // Slint would apply the display's scale factor without our zoom.
            WindowEvent::ScaleFactorChanged { .. } => return EventResult::PreventDefault,
            WindowEvent::Resized(_) => {
                let this = Rc::downgrade(self);
                let remember = move || _ = this.upgrade().map(|sizing| sizing.remember_size());
                self.settling.start(TimerMode::SingleShot, RESIZE_SETTLES, remember);
            }
            WindowEvent::RedrawRequested if !self.has_drawn.replace(true) => {
                // X11 ignores a request to maximise that comes before the window is shown.
                if self.chosen.get() == WindowChoice::Maximised {
                    window.window().set_maximized(true);
                } else if self.has_given_size(&window) {
                    // Which screen the window is on is not certain until its first frame.
                    self.give_size(&window);
                }
            }
            _ => {}
        }
        EventResult::Propagate
    }

    fn keep_scale(&self, window: &slint::Window) {
        let Some(display) = window.with_winit_window(Window::scale_factor) else { return };
        let scale_factor = display as f32 * self.zoom.get();
        if scale_factor != window.scale_factor() {
            window.dispatch_event(SlintEvent::ScaleFactorChanged { scale_factor });
            window.dispatch_event(SlintEvent::Resized { size: window.size().to_logical(scale_factor) });
        }
    }

    fn has_given_size(&self, window: &AppWindow) -> bool {
        let (size, given) = (logical_size(window), self.given.get().0);
        (given.width - size.width).abs() + (given.height - size.height).abs() < 3.0
    }

    fn suit_the_board(&self) {
        if let Some(window) = self.window.upgrade()
            && self.chosen.get() == WindowChoice::Suited
            && !window.global::<Levels>().get_fits_screen()
            && self.has_given_size(&window)
        {
            self.give_size(&window);
        }
    }

    /// The largest window that fits on the screen, in logical pixels before `--scale`.
    fn room(&self, window: &slint::Window) -> LogicalSize {
        let monitor = window.with_winit_window(Window::current_monitor).flatten();
        let factor = window.with_winit_window(Window::scale_factor).filter(|_| monitor.is_some());
        match monitor.or_else(|| self.first_monitor.borrow().clone()) {
            Some(monitor) if monitor.size().width > 0 => {
                let size = monitor.size().to_logical::<f32>(factor.unwrap_or(monitor.scale_factor()));
                LogicalSize::new(size.width - FRAME.width, size.height - FRAME.height)
            }
            _ => LogicalSize::new(f32::INFINITY, f32::INFINITY),
        }
    }

    fn give_size(&self, window: &AppWindow) {
        let room = self.room(window.window());
        let most_zoom = (room.width / SMALLEST.width).min(room.height / SMALLEST.height).max(1.0);
        let zoom = self.wanted_zoom.min(most_zoom);
        self.zoom.set(zoom);
        let (choice, width, height) = match self.chosen.get() {
            choice @ WindowChoice::Size { width, height } => (choice, width.into(), height.into()),
            _ => (WindowChoice::Suited, window.get_suited_size().width, window.get_suited_size().height),
        };
        let size = LogicalSize::new(
            f32::min(width, room.width / zoom).max(SMALLEST.width),
            f32::min(height, room.height / zoom).max(SMALLEST.height),
        );
        self.given.set((size, choice));
        if !window.global::<Screen>().get_full() {
            // The window system applies only the display's scale factor, so the zoom is applied here.
            let size = LogicalSize::new(size.width * zoom, size.height * zoom);
            window.window().set_size(size);
            window.window().with_winit_window(|window| keep_on_screen(window, size));
        }
    }

    fn remember_size(&self) {
        let Some(window) = self.window.upgrade() else { return };
        let LogicalSize { width, height } = logical_size(&window);
        let choice = if window.global::<Screen>().get_full() {
            None
        } else if window.window().is_maximized() {
            Some(WindowChoice::Maximised)
        } else if self.has_given_size(&window) {
            Some(self.given.get().1)
        } else {
            WindowChoice::sized(width.round() as u16, height.round() as u16)
        };
        if let Some(choice) = choice {
            self.chosen.set(choice);
            (self.on_chosen)(choice);
        }
    }
}

fn logical_size(window: &AppWindow) -> LogicalSize {
    window.window().size().to_logical(window.window().scale_factor())
}

/// Moves the window if growing to `size` would take it off the screen. Wayland gives no position, and does this itself.
fn keep_on_screen(window: &Window, size: LogicalSize) {
    let (Ok(at), Some(monitor)) = (window.outer_position(), window.current_monitor()) else { return };
    let pixels = |length: f32| (length * window.scale_factor() as f32) as i32;
    let (corner, screen) = (monitor.position(), monitor.size());
    let within = PhysicalPosition::new(
        at.x.min(corner.x + screen.width as i32 - pixels(size.width + FRAME.width)).max(corner.x.min(at.x)),
        at.y.min(corner.y + screen.height as i32 - pixels(size.height + FRAME.height))
            .max(corner.y.min(at.y)),
    );
    if within != at {
        window.set_outer_position(within);
    }
}
