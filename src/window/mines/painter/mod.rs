//! The markup's `FlipBook`. The markup says what each side shows and how each card moves. This keeps its answers and the
//! pictures that come of them, and lays those out for one moment.

mod buffers;
mod convert;
mod flips;
mod sides;
mod stage;
mod still;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flipbook::Mosaic;
use slint::{ComponentHandle, Image, Model, VecModel};

use self::buffers::Buffers;
use self::stage::Stage;
pub use self::still::{Animation, Still};
use crate::window::Link;
use crate::window::markup::{AppWindow, FlipBook, Moment, Patch, WavePlace};

#[derive(Default)]
pub struct Painter {
    patches: Rc<VecModel<Patch>>,
    mosaic: RefCell<Mosaic>,
    stage: RefCell<Stage>,
    buffers: RefCell<Buffers>,
    revision: Cell<i32>,
}

impl Painter {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let (global, [showing, forgetting, composing]) =
            (window.global::<FlipBook>(), std::array::from_fn(|_| link.clone()));
        global.set_patches(self.patches.clone().into());
        global.set_draws_board(true);
        global.on_show(move |moment| {
            showing.with_app(|app| app.presenters.cards.painter.show(app.window(), moment))
        });
        global
            .on_forget(move || forgetting.with_app(|app| app.presenters.cards.painter.forget(app.window())));
        global.on_patch_picture(move |slot, _| {
            composing.with_app(|app| app.presenters.cards.painter.picture_of(slot as usize))
        });
        global.on_page(convert::lone_page);
    }

    /// The card is face up in the table's model, and its flip starts now.
    pub fn start_flip(&self, window: &AppWindow, row: i32, col: i32, place: WavePlace) {
        self.stage.borrow_mut().still = None;
        self.stage.borrow_mut().flips.start(row, col, window.global::<FlipBook>().invoke_turning(place));
    }

    pub fn end_flips(&self) {
        let mut stage = self.stage.borrow_mut();
        (stage.flips, stage.still) = Default::default();
    }

    /// `None` lets the board move again.
    pub fn hold(&self, window: &AppWindow, still: Option<Still>) {
        self.stage.borrow_mut().still = still;
        self.draw(window);
    }

    /// Lays the cards of the table's model out as they are now. Pixels are composed only when a frame asks for them.
    pub fn draw(&self, window: &AppWindow) {
        let scene = self.stage.borrow_mut().scene(window);
        window.global::<FlipBook>().set_is_turning(self.stage.borrow().flips.any());
        if self.stage.borrow().is_at_rest() {
            self.buffers.take();
        }
        self.revision.set(self.revision.get().wrapping_add(1));
        let mut mosaic = self.mosaic.borrow_mut();
        for slot in mosaic.arrange(scene) {
            let area = mosaic.patch(slot).map(|patch| patch.area).unwrap_or_default();
            let (x, y, width, height) =
                (area.left as f32, area.top as f32, area.width() as f32, area.height() as f32);
            let patch = Patch { x, y, width, height, revision: self.revision.get() };
            if slot < self.patches.row_count() {
                self.patches.set_row_data(slot, patch)
            } else {
                self.patches.push(patch)
            }
        }
    }

    fn show(&self, window: &AppWindow, moment: Moment) {
        self.stage.borrow_mut().go_to(moment);
        self.draw(window);
    }

    fn forget(&self, window: &AppWindow) {
        self.stage.borrow_mut().forget();
        self.draw(window);
    }

    fn picture_of(&self, slot: usize) -> Image {
        let mosaic = self.mosaic.borrow();
        mosaic.patch(slot).map(|patch| self.buffers.borrow_mut().compose(slot, patch)).unwrap_or_default()
    }
}
