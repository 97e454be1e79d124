//! The designer's studio, which puts the live game in any state and holds its animations still.

mod curves;
#[cfg(all(feature = "live", feature = "desktop"))]
mod panel;
mod staging;

use slint::ComponentHandle;

pub use self::curves::{Curve, curves};
#[cfg(all(feature = "live", feature = "desktop"))]
pub use self::panel::Panel;
pub use self::staging::{State, stage};
use super::App;
use super::markup::Table;
pub use super::mines::Animation;
use super::mines::Still;

/// Makes the effect with that id the one that the animation uses.
pub fn choose(app: &App, animation: Animation, id: &str) {
    let prefer = |key| _ = app.act(|controller| controller.settings.set_preference(key, id));
    match animation {
        Animation::Flip => prefer("flip"),
        Animation::Wave => prefer("wave"),
        Animation::Deal => app.window().global::<Table>().invoke_deal(id.into()),
        Animation::Celebration => {}
    }
}

/// Holds the board at a `progress` from 0 to 1, until the next move or deal. `None` lets it go.
pub fn hold(app: &App, animation: Animation, progress: Option<f32>) {
    let still = progress.map(|progress| Still::new(app.window(), animation, progress));
    app.presenters.cards.painter.hold(app.window(), still);
}
