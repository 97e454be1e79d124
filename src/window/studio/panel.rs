//! The studio's window, beside the game's.

use std::cell::Cell;
use std::rc::Rc;

use slint::{
    CloseRequestResponse, ComponentHandle, LogicalSize, Model, ModelRc, PhysicalPosition, PlatformError,
    SharedString, Timer,
};
use slint_interpreter::{Compiler, ComponentInstance, Struct, Value};

use super::{Animation, Curve, State, choose, curves, hold, stage};
use crate::platform::quitting;
use crate::window::convert::list;
use crate::window::live::finished;
use crate::window::markup::{AppWindow, Designer, Named};
use crate::window::{App, Link};

const STATES: [State; 7] =
    [State::Dealing, State::Playing, State::Hint, State::Won, State::Lost, State::Record, State::Review];
const SIZES: [(u16, u16); 9] = [
    (320, 240),
    (480, 272),
    (272, 480),
    (320, 480),
    (800, 480),
    (480, 800),
    (1024, 600),
    (1280, 800),
    (1920, 1080),
];
/// Each with the state that shows it best.
const ANIMATIONS: [(Animation, State); 4] = [
    (Animation::Flip, State::Playing),
    (Animation::Wave, State::Lost),
    (Animation::Deal, State::Dealing),
    (Animation::Celebration, State::Won),
];
/// Between the two windows, in pixels.
const GAP: i32 = 12;
/// A window manager has placed or resized the game's window by then.
const PLACED: std::time::Duration = std::time::Duration::from_millis(300);

pub struct Panel {
    markup: ComponentInstance,
    /// The animation that is being studied, and whether it is being held.
    studied: Cell<Option<(Animation, bool)>>,
    link: Link,
}

impl Panel {
    pub fn open(app: &App) -> Result<Rc<Self>, PlatformError> {
        let compiled = finished(
            Compiler::default().build_from_source(include_str!("panel.slint").into(), "panel.slint".into()),
        )?;
        let definition =
            compiled.component("Studio").ok_or_else(|| format!("{:?}", compiled.diagnostics().next()))?;
        let panel = Rc::new(Self {
            markup: definition.create()?,
            studied: Cell::default(),
            link: app.link().clone(),
        });
        panel.set("states", words(STATES.map(|state| format!("{state:?}"))));
        panel.set("sizes", words(SIZES.map(|(width, height)| format!("{width}×{height}"))));
        panel.set("animations", words(ANIMATIONS.map(|(animation, _)| format!("{animation:?}"))));
        panel.on("stage", Self::stage);
        panel.on("resize", Self::resize);
        panel.on("study", Self::study);
        panel.on("choose", Self::choose);
        panel.on("hold", |panel, app, _| panel.hold(app, true));
        panel.on("let-go", |panel, app, _| panel.hold(app, false));

        let designer = app.window().global::<Designer>();
        let (opened, reloaded) = (Rc::downgrade(&panel), Rc::downgrade(&panel));
        designer.on_open_studio(move || opened.upgrade().iter().for_each(Self::show_soon));
        designer.on_reloaded(move || {
            reloaded.upgrade().iter().for_each(|panel| panel.link.with_app(|app| panel.refresh(app)))
        });
        // The program would otherwise run for as long as either window is open.
        app.window().window().on_close_requested(|| {
            quitting::quit();
            CloseRequestResponse::HideWindow
        });
        Ok(panel)
    }

    fn show_soon(self: &Rc<Self>) {
        let panel = self.clone();
        _ = self.markup.show();
        Timer::single_shot(PLACED, move || panel.link.with_app(|app| panel.go_beside(app.window().window())));
    }

    /// It goes to the left, and pushes the game over if there is no room. Wayland places windows by itself.
    fn go_beside(&self, game: &slint::Window) {
        let (corner, width) = (game.position(), self.markup.window().size().width as i32 + GAP);
        if (0..width).contains(&corner.x) {
            game.set_position(PhysicalPosition::new(width, corner.y));
        }
        let x = if corner.x < 0 { corner.x - width } else { (corner.x - width).max(0) };
        self.markup.window().set_position(PhysicalPosition::new(x, corner.y));
    }

    fn stage(self: &Rc<Self>, app: &App, place: usize) {
        self.hold(app, false);
        stage(app, STATES[place]);
    }

    fn resize(self: &Rc<Self>, app: &App, place: usize) {
        let (width, height) = SIZES[place];
        app.window().window().set_size(LogicalSize::new(width.into(), height.into()));
        self.show_soon();
    }

    fn study(self: &Rc<Self>, app: &App, place: usize) {
        let (animation, state) = ANIMATIONS[place];
        stage(app, state);
        self.studied.set(Some((animation, true)));
        self.set("animation", (place as i32).into());
        self.set("progress", 0.4.into());
        self.set("effect", (-1).into());
        if animation == Animation::Deal { self.choose(app, 0) } else { self.refresh(app) }
    }

    fn choose(self: &Rc<Self>, app: &App, place: usize) {
        let Some((animation, _)) = self.studied.get() else { return };
        choose(app, animation, &effects(app.window(), animation).row_data(place).unwrap_or_default().id);
        self.set("effect", (place as i32).into());
        self.studied.set(Some((animation, true)));
        self.refresh(app);
    }

    /// Reads the effects and their curves from the game's markup again.
    fn refresh(&self, app: &App) {
        let Some((animation, is_held)) = self.studied.get() else { return };
        self.set(
            "effects",
            words(Vec::from_iter(effects(app.window(), animation).iter().map(|effect| effect.name))),
        );
        self.set("plots", Value::Model(list(curves(app.window(), animation).iter().map(plot))));
        self.hold(app, is_held);
    }

    fn hold(&self, app: &App, is_held: bool) {
        let Some((animation, _)) = self.studied.get() else { return };
        self.studied.set(Some((animation, is_held)));
        let progress = self.markup.get_property("progress").ok().and_then(|value| value.try_into().ok());
        hold(app, animation, progress.filter(|_| is_held));
    }

    fn set(&self, property: &str, value: Value) {
        _ = self.markup.set_property(property, value);
    }

    /// `handle` gets the place that the callback was given, if it has one.
    fn on(self: &Rc<Self>, callback: &str, handle: fn(&Rc<Self>, &App, usize)) {
        let panel = Rc::downgrade(self);
        _ = self.markup.set_callback(callback, move |arguments| {
            let place = if let [Value::Number(place)] = arguments { *place as usize } else { 0 };
            panel.upgrade().iter().for_each(|panel| panel.link.with_app(|app| handle(panel, app, place)));
            Value::Void
        });
    }
}

fn effects(window: &AppWindow, animation: Animation) -> ModelRc<Named> {
    match animation {
        Animation::Flip => window.get_flips(),
        Animation::Wave => window.get_waves(),
        Animation::Deal => window.get_deal_effects(),
        Animation::Celebration => ModelRc::default(),
    }
}

fn words(words: impl IntoIterator<Item = impl Into<SharedString>>) -> Value {
    Value::Model(list(words.into_iter().map(|word| Value::String(word.into()))))
}

/// Each curve fills the height of a box that is 2 wide and 1 high.
fn plot(Curve { name, values }: &Curve) -> Value {
    let (least, most) =
        values.iter().fold((f32::MAX, f32::MIN), |(least, most), &value| (least.min(value), most.max(value)));
    let point = |(step, value): (usize, &f32)| {
        let (x, y) = (2.0 * step as f32 / (values.len() - 1) as f32, (most - value) / (most - least));
        format!("{} {x:.4} {y:.4}", if step == 0 { 'M' } else { 'L' })
    };
    let path = Vec::from_iter(values.iter().enumerate().map(point)).join(" ");
    let fields = [
        ("name", Value::String(name.into())),
        ("path", Value::String(path.into())),
        ("values", Value::Model(list(values.iter().map(|&value| Value::from(value))))),
    ];
    Value::Struct(Struct::from_iter(fields.map(|(field, value)| (field.to_owned(), value))))
}
