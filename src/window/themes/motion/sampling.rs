//! Asks the markup for every pose of every effect that it has.

use slint::{ComponentHandle, Model, ModelRc, SharedString};

use crate::motion::{
    self, Around, Deal, DealtView, Effect, Flip, FlipParameters, Motion, Track, Wave, rounded,
};
use crate::window::markup::{
    AppWindow, CardRange, Celebration, FlipBook, Named, Preferences, Settings, Table, WavePlace,
};

/// A flip is sampled for each of these, in both directions. The stock waves push with all of them.
const FORCES: [f32; 7] = [1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0];
/// A wave that pushes every card differently would make a track for each.
const MOST_PUSHES: usize = 120;

/// `window` must have no game in it, since this chooses one effect after another.
pub fn sample(window: &AppWindow) -> Motion {
    let settings = window.global::<Settings>();
    settings.set_theme(0);
    let waves = effects(window.get_waves(), |wave| {
        settings.set_values(Preferences { wave, ..Preferences::default() });
        Wave { usual: turnings(window, false), losing: turnings(window, true) }
    });
    let pushes = pushes(&waves);
    let flips = effects(window.get_flips(), |flip| {
        settings.set_values(Preferences { flip, ..Preferences::default() });
        let track = |push: FlipParameters| {
            Track::sample(|progress| window.global::<FlipBook>().invoke_flip(progress, push.into()).into())
        };
        Flip(pushes.iter().map(|&push| (push, track(push))).collect())
    });
    let deals = effects(window.get_deal_effects(), |id| {
        window.global::<Table>().invoke_deal(id);
        Deal(Deal::VIEWS.map(|view| dealt(window, view)).into())
    });
    Motion { version: motion::VERSION, flips, waves, deals, celebration: Some(celebration(window)) }
}

fn effects<T>(list: ModelRc<Named>, mut sample: impl FnMut(SharedString) -> T) -> Vec<Effect<T>> {
    let effect = |Named { id, name }| Effect { id: (&id).into(), name: name.into(), samples: sample(id) };
    list.iter().map(effect).collect()
}

fn turnings(window: &AppWindow, lost: bool) -> Around<[f32; 5]> {
    let flip_time = window.get_themes().row_data(0).unwrap_or_default().flip_time.max(1);
    Around::sample(|down, across| {
        let [early, late] = Wave::COLUMN_TIMES.map(|time| {
            let place = WavePlace { down, across, column_time: time as i64, lost };
            window.global::<FlipBook>().invoke_turning(place)
        });
        let share = early.time as f32 / flip_time as f32;
        [early.wait as f32, late.wait as f32, share, early.way, early.force].map(rounded)
    })
}

/// The usual pushes, and then any other that a wave gives.
fn pushes(waves: &[Effect<Wave>]) -> Vec<FlipParameters> {
    let usual = [(true, 1.0), (false, 1.0), (false, -1.0)]
        .into_iter()
        .flat_map(|(clicked, way)| FORCES.map(|force| FlipParameters { clicked, way, force }));
    let places = (-8..=8)
        .flat_map(|down| (-8..=8).flat_map(move |across| [(down, across, false), (down, across, true)]));
    let given = places.flat_map(|(down, across, lost)| {
        waves.iter().map(move |wave| wave.samples.turn(down, across, 0.0, lost).push)
    });
    usual.chain(given).fold(Vec::new(), |mut pushes, push| {
        pushes.extend((pushes.len() < MOST_PUSHES && !pushes.contains(&push)).then_some(push));
        pushes
    })
}

fn dealt(window: &AppWindow, [rows, cols]: [u8; 2]) -> DealtView {
    let (book, view) =
        (window.global::<FlipBook>(), CardRange { row: 0, col: 0, rows: rows.into(), cols: cols.into() });
    window.global::<Table>().set_range(view.clone());
    let track = |card: i32| {
        let (row, col) = (card / view.cols, card % view.cols);
        Track::sample(|progress| book.invoke_held(row, col, false, false, progress, 0.0).pose.into())
    };
    DealtView { rows, cols, cards: (0..view.rows * view.cols).map(track).collect() }
}

fn celebration(window: &AppWindow) -> motion::Celebration {
    let markup = window.global::<Celebration>();
    let [card, flag] =
        [false, true].map(|is_flag| Track::sample(|swell| markup.invoke_pose(swell, is_flag).into()));
    motion::Celebration {
        milliseconds: markup.get_time().clamp(1, u16::MAX.into()) as u16,
        width: rounded(markup.get_width()),
        distances: Around::sample(|down, across| rounded(markup.invoke_distance(down, across))),
        card,
        flag,
    }
}
