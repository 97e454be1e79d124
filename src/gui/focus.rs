//! Arrow keys among a page's controls. Slint itself moves the focus only by Tab, which a device may not have.

use std::ops::ControlFlow;

use i_slint_core::input::FocusReason;
use i_slint_core::item_tree::ItemRc;
use i_slint_core::items::FocusScope;
use i_slint_core::lengths::LogicalPoint;
use i_slint_core::window::WindowInner;
use slint::ComponentHandle;

use super::App;
use super::markup::Way;

/// A control straight ahead wins over one that is this many times nearer but off to the side.
const SIDEWAYS_COST: f32 = 4.0;

fn is_tab_stop(item: &ItemRc) -> bool {
    item.downcast::<FocusScope>().is_some_and(|scope| {
        let scope = scope.as_pin_ref();
        scope.enabled() && scope.focus_on_tab_navigation() && item.is_visible()
    })
}

/// `None` unless `to` lies that way.
fn distance(from: &ItemRc, to: &ItemRc, way: Way) -> Option<f32> {
    let centre = |item: &ItemRc| -> LogicalPoint { item.map_to_window(item.geometry().center()) };
    let (step, size) = (centre(to) - centre(from), from.geometry().size);
    let (ahead, own_half, sideways) = match way {
        Way::Up => (-step.y, size.height / 2.0, step.x),
        Way::Down => (step.y, size.height / 2.0, step.x),
        Way::Left => (-step.x, size.width / 2.0, step.y),
        Way::Right => (step.x, size.width / 2.0, step.y),
    };
    (ahead > own_half).then_some(ahead + SIDEWAYS_COST * sideways.abs())
}

impl App {
    pub(super) fn bind_focus(&self) {
        self.screen().on_move_focus(self.handler(Self::move_focus));
    }

    /// With no control in focus, goes to the first.
    fn move_focus(&self, way: Way) -> bool {
        let (window, mut stops) = (WindowInner::from_pub(self.window.window()), Vec::new());
        ItemRc::new_root(window.component()).visit_descendants::<()>(|item| {
            stops.extend(is_tab_stop(item).then(|| item.clone()));
            ControlFlow::Continue(())
        });
        let from = window.focus_item.borrow().upgrade().filter(|item| stops.contains(item));
        let reachable = stops
            .iter()
            .filter_map(|to| Some((from.as_ref().map_or(Some(0.0), |from| distance(from, to, way))?, to)));
        let nearest = reachable.min_by(|one, other| one.0.total_cmp(&other.0));
        nearest.inspect(|(_, to)| window.set_focus_item(to, true, FocusReason::TabNavigation)).is_some()
    }
}
