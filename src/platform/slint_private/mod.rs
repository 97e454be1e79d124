//! The one module that names Slint's private crates. Their API can change in any release, so Cargo.toml pins them.

#[cfg(feature = "kms")]
pub mod frame;
#[cfg(feature = "live")]
pub mod types;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use i_slint_core::accessibility::accessible_descendents;
pub use i_slint_core::animations::EasingCurve;
use i_slint_core::graphics::{ImageInner, SharedImageBuffer};
use i_slint_core::input::FocusReason;
pub use i_slint_core::input::TouchPhase;
use i_slint_core::item_tree::ItemRc;
use i_slint_core::items::{AccessibleRole, FocusScope};
use i_slint_core::lengths::{LogicalPoint, LogicalRect, logical_point_from_api};
use i_slint_core::platform::InternalEvent;
use i_slint_core::window::WindowInner;
use slint::platform::WindowEvent;
use slint::{Image, LogicalPosition, Rgba8Pixel, SharedPixelBuffer, Window};

use crate::window::markup::Direction;

/// When moving the focus, sideways distance counts this many times as much as distance straight ahead.
const SIDEWAYS_COST: f32 = 4.0;
/// A small weight that breaks ties in favour of the best-aligned control.
const OFF_CENTRE_COST: f32 = 0.01;

/// Longer than the frame that builds a page.
const LINGER: Duration = Duration::from_millis(250);

thread_local! {
    static ON_INPUT: RefCell<Option<Box<dyn Fn()>>> = const { RefCell::new(None) };
}

/// Calls `listener` after every key press, pointer move, click or scroll, whichever element handled it.
pub fn listen_to_input(listener: impl Fn() + 'static) {
    ON_INPUT.set(Some(Box::new(listener)));
    _ = i_slint_core::context::set_window_event_hook(Some(Box::new(|_, event, _| {
        use WindowEvent::{KeyPressed, PointerMoved, PointerPressed, PointerScrolled};
        if matches!(
            event,
            KeyPressed { .. } | PointerMoved { .. } | PointerPressed { .. } | PointerScrolled { .. }
        ) {
            note_input();
        }
    })));
}

/// Calls the input listener. Touch code must call this itself, because Slint's event hook omits touches.
pub fn note_input() {
    ON_INPUT.with_borrow(|listener| listener.iter().for_each(|listener| listener()));
}

/// Stops Slint from printing to standard error the log messages that start with `beginning`.
#[cfg(feature = "desktop")]
pub fn hide_log_message(beginning: &'static str) {
    let print_others = move |message: i_slint_core::debug_log::LogMessage| {
        let text = message.message_arguments().to_string();
        if !text.starts_with(beginning) {
            crate::system::terminal::complain(text);
        }
    };
    let no_platform = || Err(slint::PlatformError::NoPlatform);
    _ = i_slint_core::with_global_context(no_platform, |context| {
        context.set_log_message_handler(Some(Box::new(print_others)))
    });
}

/// Call it just before one page takes the place of another. Slint gives new elements the accessibility ids of those that
/// it has just dropped, and a screen reader can then lose the new page. A page that lingers unseen keeps its ids.
pub fn let_page_linger(window: &Window) {
    let root = ItemRc::new_root(WindowInner::from_pub(window).component());
    let is_panel = |element: &ItemRc| element.accessible_role() == AccessibleRole::Groupbox;
    let Some(page) = accessible_descendents(&root).filter(is_panel).last() else { return };
    let mut elements = vec![page.clone()];
    page.visit_descendants::<()>(|element| {
        elements.push(element.clone());
        ControlFlow::Continue(())
    });
    // Slint repaints where an element was only once it is dropped.
    let size = window.size().to_logical(window.scale_factor());
    let whole = LogicalRect::from_size([size.width, size.height].into());
    WindowInner::from_pub(window).window_adapter().renderer().mark_dirty_region(whole.into());
    slint::Timer::single_shot(LINGER, move || drop(elements));
}

/// The time on the clock that drives Slint's timers and animations.
pub fn now() -> Duration {
    i_slint_core::animations::current_tick().duration_since(Default::default())
}

/// Sends a touch event, for which Slint has no public API.
pub fn send_touch(window: &Window, finger: i32, phase: TouchPhase, at: LogicalPosition) {
    if phase == TouchPhase::Cancelled {
        cancel_press(window);
    }
    let position = logical_point_from_api(at);
    window.dispatch_event(WindowEvent::internal(InternalEvent::Touch { id: finger, position, phase }));
}

/// Slint passes a cancelled touch on as a release, so whatever is pressed has to be let go of first.
fn cancel_press(window: &Window) {
    window.dispatch_event(WindowEvent::PointerExited);
}

/// Draws an SVG as large as fits a square of `side` pixels. `None` for any other picture.
pub fn draw_svg(picture: &Image, side: u32) -> Option<SharedPixelBuffer<Rgba8Pixel>> {
    let svg @ ImageInner::Svg(_) = <&ImageInner>::from(picture) else { return None };
    match svg.render_to_buffer(Some([side, side].into()))? {
        SharedImageBuffer::RGBA8Premultiplied(pixels) => Some(pixels),
        _ => None,
    }
}

/// `None` goes back to the markup's own English. The language decides between a decimal point and a comma.
#[cfg(feature = "live")]
pub fn set_translator(window: &Window, language: &str, translator: Option<tr::PoTranslator>) {
    let boxed = translator.map(|translator| Box::new(translator) as _);
    let context = WindowInner::from_pub(window).context();
    context.set_external_translator(boxed);
    context.set_locale(language);
}

pub fn with_fonts<T>(window: &Window, change: impl FnOnce(&mut fontique::Collection) -> T) -> T {
    change(&mut WindowInner::from_pub(window).context().font_context().borrow_mut().collection)
}

/// Focuses the nearest control in `direction`, or the first if none has the focus. Returns whether there is one.
///
/// Slint itself moves the focus only by Tab, which a device may not have.
pub fn move_focus(window: &Window, direction: Direction) -> bool {
    let (window, mut stops) = (WindowInner::from_pub(window), Vec::new());
    ItemRc::new_root(window.component()).visit_descendants::<()>(|item| {
        stops.extend(is_tab_stop(item).then(|| item.clone()));
        ControlFlow::Continue(())
    });
    let from = window.focus_item.borrow().upgrade().filter(|item| stops.contains(item));
    let reachable = stops
        .iter()
        .filter_map(|to| Some((from.as_ref().map_or(Some(0.0), |from| distance(from, to, direction))?, to)));
    let nearest = reachable.min_by(|one, other| one.0.total_cmp(&other.0));
    nearest.inspect(|(_, to)| window.set_focus_item(to, true, FocusReason::TabNavigation)).is_some()
}

fn is_tab_stop(item: &ItemRc) -> bool {
    item.downcast::<FocusScope>().is_some_and(|scope| {
        let scope = scope.as_pin_ref();
        scope.enabled() && scope.focus_on_tab_navigation() && item.is_visible()
    })
}

/// The weighted distance between the two items' edges. `None` unless all of `to` lies in `direction`.
fn distance(from: &ItemRc, to: &ItemRc, direction: Direction) -> Option<f32> {
    let centre = |item: &ItemRc| -> LogicalPoint { item.map_to_window(item.geometry().center()) };
    let step = centre(to) - centre(from);
    let gap = step.abs() - (from.geometry().size + to.geometry().size).to_vector() / 2.0;
    let (is_that_way, ahead, sideways, off_centre) = match direction {
        Direction::Up | Direction::Down => {
            ((step.y > 0.0) == (direction == Direction::Down), gap.y, gap.x, step.x)
        }
        Direction::Left | Direction::Right => {
            ((step.x > 0.0) == (direction == Direction::Right), gap.x, gap.y, step.y)
        }
    };
    let cost = ahead + SIDEWAYS_COST * sideways.max(0.0) + OFF_CENTRE_COST * off_centre.abs();
    (is_that_way && ahead > -1.0).then_some(cost)
}
