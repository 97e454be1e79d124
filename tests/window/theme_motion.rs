//! Effects that travel in a theme, as samples of the markup's.

use std::fs;
use std::path::Path;

use flipmine::motion::{FILE, Motion, Track};
use flipmine::window::markup::AppWindow;
use flipmine::window::motion::sample;
use support::display::Display;

use crate::Player;
use crate::runs::run;

/// The stock effects, each under a name that the markup does not have.
fn renamed_samples() -> Motion {
    let sampled = || (Display::new(), AppWindow::new().unwrap()).1;
    let mut motion = std::thread::spawn(move || sample(&sampled())).join().unwrap();
    motion.flips.iter_mut().for_each(|flip| flip.id.insert_str(0, "my-"));
    motion.waves.iter_mut().for_each(|wave| wave.id.insert_str(0, "my-"));
    motion.deals.iter_mut().for_each(|deal| deal.id.insert_str(0, "my-"));
    motion
}

fn with_theme(keys: &str, motion: &[u8], play: impl FnOnce(&mut Player) + Send) {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("themes/own");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("theme.toml"), format!("version = 1\nname = 'Own'\n{keys}")).unwrap();
    fs::write(folder.join(FILE), motion).unwrap();
    run(data.path(), |launch| (launch.theme, launch.seeded) = (Some("own".into()), true), play);
}

/// The frames of a deal, a flood and a win.
fn film(keys: &str, motion: &Motion) -> [Vec<Vec<u32>>; 3] {
    let mut scenes: [Vec<_>; 3] = Default::default();
    with_theme(keys, &serde_json::to_vec(motion).unwrap(), |player| {
        type Act = fn(&mut Player);
        let acts: [(Act, u64); 3] = [
            (|player| player.choose(&["Menu", "Level", "Intermediate"]), 30),
            (|player| player.click(8, 8), 20),
            (
                |player| {
                    let values = player.game(|game| game.map_bomb().unwrap().to_vec());
                    (0..256)
                        .filter(|&card| values[card] >= 0)
                        .for_each(|card| _ = player.connector().invoke_is_bomb(card as i32));
                },
                90,
            ),
        ];
        for (scene, (act, milliseconds)) in scenes.iter_mut().zip(acts) {
            act(player);
            for _ in 0..20 {
                player.display.step(milliseconds);
                scene.push(player.board_pixels());
            }
            player.settle();
        }
    });
    scenes
}

/// The largest share of a frame's pixels that differ by more than an eye would miss.
fn difference(one: &[Vec<u32>], other: &[Vec<u32>]) -> f32 {
    let differ =
        |(a, b): &(&u32, &u32)| a.to_be_bytes().iter().zip(b.to_be_bytes()).any(|(a, b)| a.abs_diff(b) > 24);
    let share = |(one, other): (&Vec<u32>, &Vec<u32>)| {
        one.iter().zip(other).filter(differ).count() as f32 / one.len() as f32
    };
    one.iter().zip(other).map(share).fold(0.0, f32::max)
}

#[test]
fn a_theme_plays_its_samples_frame_for_frame_as_the_markup_does() {
    let keys = |own: &str, [flip, wave, deal]: [&str; 3]| {
        format!("flip = '{own}{flip}'\nwave = '{own}{wave}'\ndeal = '{own}{deal}'")
    };
    let (mut samples, none) = (renamed_samples(), Motion::default());
    let effects = [["tumble", "columns", "left-to-right"], ["page", "rings", "centre-to-sides"]];
    let in_markup = effects.map(|effects| film(&keys("", effects), &none));
    for (effects, in_markup) in effects.into_iter().zip(&in_markup) {
        let played = film(&keys("my-", effects), &samples);
        let differences = [0, 1, 2].map(|scene| difference(&played[scene], &in_markup[scene]));
        println!("{effects:?}: {differences:?}");
        assert!(differences.iter().all(|&share| share < 0.02), "{effects:?}: {differences:?}");
    }
    // Other effects are told apart by this measure.
    samples.celebration.as_mut().unwrap().card = Track::default();
    let played = film(&keys("my-", effects[1]), &samples);
    let others = [&in_markup[0][0], &in_markup[0][1], &in_markup[1][2]];
    let differences = [0, 1, 2].map(|scene| difference(&played[scene], others[scene]));
    assert!(differences.iter().all(|&share| share > 0.04), "{differences:?}");
}

#[test]
fn a_themes_effects_are_offered_in_settings_and_an_unknown_name_costs_only_itself() {
    let motion = fs::read(Path::new("tests/fixtures/v1").join(FILE)).unwrap();
    with_theme("flip = 'whirl'\ndeal = 'grow'\ncard-back = '#7a3fd0'", &motion, |player| {
        assert!(player.colour(0, 0) == 0x7a3fd0 && !player.sees("Dismiss"));
        assert_eq!(player.table().get_deal_effect(), "grow");
        player.choose(&["Menu", "Settings"]);
        player.choose_further_down(&["Twirl"]);
        assert_eq!(player.settings().get_values().flip, "twirl");
        player.key(slint::platform::Key::Escape);
        player.look();
        player.click(4, 4);
        player.settle();
        assert!(player.colour(4, 4) == crate::BLANK);
    });
}

#[test]
fn samples_that_make_no_sense_cannot_stop_the_game() {
    let motion = r#"{"version":1,"flips":[{"id":"page","name":"","samples":[]}],
        "waves":[{"id":"rings","name":"","samples":{"usual":[[1e38,-1e38,1e38,0,0]],"losing":[]}}],
        "deals":[{"id":"random","name":"","samples":[{"rows":0,"cols":0,"cards":[[[9,[1e38,0,0,0,0,0,0,0,0]],[9,[0,0,0,0,0,0,0,0,0]]]]}]}],
        "celebration":{"milliseconds":1,"width":0,"distances":[],"card":[],"flag":[]}}"#;
    with_theme("deal = 'random'", motion.as_bytes(), |player| {
        player.click(4, 4);
        player.clear_the_board();
        assert!(player.sees("Share"));
    });
    with_theme("", b"{", |player| assert!(player.sees("motion.json · it is damaged")));
}
