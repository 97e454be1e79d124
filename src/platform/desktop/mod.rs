//! What only a desktop window has to do.

mod modifiers;
mod sizing;
mod stray_clicks;
mod visibility;
#[cfg(windows)]
mod windows;
#[cfg_attr(not(target_os = "linux"), path = "no_x11.rs")]
mod x11;

use std::cell::{OnceCell, RefCell};
use std::ops::RangeInclusive;
use std::rc::Rc;

use modifiers::Modifiers;
use sizing::Sizing;
use slint::winit_030::winit::event::{Touch, TouchPhase, WindowEvent};
use slint::winit_030::winit::event_loop::ActiveEventLoop;
use slint::winit_030::winit::keyboard::{KeyCode, PhysicalKey};
use slint::winit_030::winit::window::{Window, WindowId};
use slint::winit_030::{CustomApplicationHandler, EventResult, WinitWindowAccessor};
use slint::{BackendSelector, ComponentHandle, LogicalPosition, PlatformError, Weak};
use stray_clicks::StrayClicks;
use visibility::Visibility;
use x11::X11;

use super::fingers::Fingers;
use super::{keyboard, quitting, restart, slint_private};
use crate::controller::Controller;
use crate::window::markup::{AppWindow, Designer, Page, Screen};
use crate::window::{App, Link};

/// The name of the desktop entry, by which a task bar finds the icon.
const APP_ID: &str = "org.flipmine.Flipmine";
const USABLE_SCALES: RangeInclusive<f64> = f64::MIN_POSITIVE..=f64::MAX;

/// Sees the window system's events before Slint does.
#[derive(Clone, Default)]
pub struct Desktop(Rc<OnceCell<Attached>>);

struct Attached {
    window: Weak<AppWindow>,
    sizing: Rc<Sizing>,
    visibility: Rc<Visibility>,
    fingers: RefCell<Fingers>,
    modifiers: Modifiers,
    stray_clicks: StrayClicks,
    x11: Rc<X11>,
    link: Link,
}

impl Desktop {
    /// Call it before the window is made.
    pub fn connect() -> Result<Self, PlatformError> {
        let desktop = Self::default();
        BackendSelector::new().with_winit_custom_application_handler(desktop.clone()).select()?;
        // Having no session bus is normal, and only means that the light or dark setting cannot be followed.
        slint_private::hide_log_message("Error watching for xdg desktop settings");
        slint::set_xdg_app_id(APP_ID)?;
        Ok(desktop)
    }

    /// Call it before the window is shown.
    pub fn attach(&self, app: &App, zoom: f32) {
        let remember = app.link().handler(|controller, choice| controller.settings.set_window(choice));
        let (chosen, x11) = (app.controller().settings.choices().window, Rc::<X11>::default());
        _ = self.0.set(Attached {
            window: app.window().as_weak(),
            sizing: Sizing::new(app.window(), zoom, chosen, remember),
            visibility: Visibility::new(app.link().clone(), x11.clone()),
            fingers: RefCell::default(),
            modifiers: Modifiers::default(),
            stray_clicks: StrayClicks::default(),
            x11,
            link: app.link().clone(),
        });
    }
}

impl CustomApplicationHandler for Desktop {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) -> EventResult {
        if let Some(attached) = self.0.get() {
            let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
            if event_loop.available_monitors().any(|monitor| !USABLE_SCALES.contains(&monitor.scale_factor()))
            {
                // winit would panic, as with `Xft.dpi: 0`, and only this variable overrides the display's word.
                attached.link.act(Controller::finish_and_wait);
                _ = restart::with_variables(&[("WINIT_X11_SCALE_FACTOR", "1".into())]);
            }
            attached.sizing.open_on(monitor);
        }
        EventResult::Propagate
    }

    /// After Cmd+Q, macOS ends the process without returning from the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) -> EventResult {
        self.0.get().inspect(|attached| attached.link.act(Controller::finish_and_wait));
        EventResult::Propagate
    }

    fn window_event(
        &mut self,
        _: &ActiveEventLoop,
        id: WindowId,
        native: Option<&Window>,
        _: Option<&slint::Window>,
        event: &WindowEvent,
    ) -> EventResult {
        let Some(Attached { window, sizing, visibility, fingers, modifiers, stray_clicks, x11, link }) =
            self.0.get()
        else {
            return EventResult::Propagate;
        };
        let Some(window) = window.upgrade() else { return EventResult::Propagate };
        // The only other window is the designer's studio.
        if window.window().with_winit_window(Window::id).is_some_and(|own| own != id) {
            return EventResult::Propagate;
        }
        #[cfg(windows)]
        native.inspect(|native| windows::save_when_session_ends(native, link));
        if matches!(
            modifiers.follow(window.window(), event, || x11.modifiers(native?)),
            EventResult::PreventDefault
        ) {
            return EventResult::PreventDefault;
        }
        match event {
            _ if stray_clicks.is_stray(event) => return EventResult::PreventDefault,
            WindowEvent::KeyboardInput { event, .. } => {
                keyboard::announce(&window, us_letter(event.physical_key));
            }
            WindowEvent::Touch(touch) => {
                pass_on(touch, &mut fingers.borrow_mut(), window.window());
                return EventResult::PreventDefault;
            }
            // A designer watches the game while typing in another window.
            WindowEvent::Focused(_) if window.global::<Designer>().get_present() => {}
            WindowEvent::Focused(focused) => visibility.focus_changed(*focused),
            // Another program has destroyed the window. Slint would run on without it.
            WindowEvent::Destroyed => quitting::quit(),
            WindowEvent::DroppedFile(path) if window.global::<Screen>().get_has_window() => {
                window.global::<Screen>().invoke_open(Page::Game);
                link.act(|controller| controller.sharing.open_file(path.clone()));
            }
            _ => {}
        }
        sizing.follow(event)
    }
}

fn pass_on(touch: &Touch, fingers: &mut Fingers, window: &slint::Window) {
    let at = touch.location.to_logical::<f32>(window.scale_factor().into());
    let at = LogicalPosition::new(at.x, at.y);
    match touch.phase {
        TouchPhase::Started => fingers.land(window, touch.id, at),
        TouchPhase::Moved => fingers.slide(window, touch.id, at),
        TouchPhase::Ended => fingers.lift(window, touch.id),
        TouchPhase::Cancelled => fingers.cancel(window, touch.id),
    }
}

fn us_letter(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    let letters = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ,
        KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    letters.into_iter().zip('a'..).find_map(|(code, letter)| (key == code).then_some(letter))
}
