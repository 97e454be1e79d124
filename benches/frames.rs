//! Frame times and memory of the real markup under the software renderer, with no display.

use std::time::Instant;

use flipmine::window::markup::GameState;
use flipmine::{Deal, OperateConnector};
use support::display::Display;
use support::player::Player;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FRAME_MS: u64 = 16;
const ROUNDS: usize = 10;

type Board = (usize, usize, usize);
const EXPERT: Board = (16, 30, 99);
const LARGEST: Board = (255, 255, 13_400);

/// Frame times in milliseconds.
#[derive(Default)]
struct Times(Vec<f64>);

impl Times {
    fn add(&mut self, frame: impl FnOnce() -> bool) {
        let start = Instant::now();
        let drawn = frame();
        self.0.extend(drawn.then(|| start.elapsed().as_secs_f64() * 1e3));
    }

    /// Times an input together with its first frame, and each frame that is drawn in the next `frames` steps.
    fn follow(&mut self, player: &mut Player, frames: usize, input: impl FnOnce(&Player)) {
        self.add(|| {
            input(player);
            player.display.step(0)
        });
        for _ in 0..frames {
            self.add(|| player.display.step(FRAME_MS));
        }
    }

    fn quantile(&self, share: f64) -> f64 {
        let mut times = self.0.clone();
        times.sort_by(f64::total_cmp);
        times[((times.len() - 1) as f64 * share).round() as usize]
    }
}

/// Slint allows a thread one display.
fn on_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn game((rows, cols, bombs): Board) -> OperateConnector {
    support::dealt(1, rows, cols, bombs, Deal::Opening)
}

fn zoom_to(player: &mut Player, pitch: f32) {
    use slint::platform::{Key, WindowEvent};
    player.send(WindowEvent::KeyPressed { text: Key::Control.into() });
    for _ in 0..2000 {
        if player.pitch() != pitch {
            player.scroll(0.0, (pitch - player.pitch()).signum() * 2.0);
        }
    }
    player.send(WindowEvent::KeyReleased { text: Key::Control.into() });
    player.settle();
}

fn frames_of_a_win(player: &mut Player, values: &[i8]) -> Times {
    let mut times = Times::default();
    let safe = (0..values.len() as i32).filter(|&card| values[card as usize] >= 0);
    let turn = |player: &Player, card| _ = player.connector().invoke_is_bomb(card);
    player.connector().invoke_retry();
    let is_on = |player: &Player| player.connector().get_state() != GameState::Won;
    let moves = Vec::from_iter(safe.take_while(|_| is_on(player)).inspect(|&card| turn(player, card)));
    let Some((&last, others)) = moves.split_last() else { return times };
    for _ in 0..3 {
        player.connector().invoke_retry();
        others.iter().for_each(|&card| turn(player, card));
        player.settle();
        times.follow(player, 110, |player| turn(player, last));
    }
    times
}

/// First frame, one flip, a wave, a deal, a win and a pan, and the size of the cards.
fn measure(board: Board, width: u32, height: u32, pitch: Option<f32>) -> ([Times; 6], f32) {
    let [mut first, mut flip, mut wave, mut deal, mut pan] = <[Times; 5]>::default();
    for _ in 0..ROUNDS {
        on_thread(|| {
            first.add(|| Player::opening(Display::new(), game(board), width, height).display.step(0))
        });
    }
    let mut player = Player::new(game(board), width, height);
    pitch.inspect(|&pitch| zoom_to(&mut player, pitch));
    let (centre, pitch) = (board.0 / 2 * board.1 + board.1 / 2, player.pitch());
    player.connector().invoke_is_bomb(centre as i32);
    let values = player.game(|game| game.map_bomb().unwrap_or_default().to_vec());
    let nearest = |wanted: fn(i8) -> bool| {
        (0..values.len()).filter(|&card| wanted(values[card])).min_by_key(|card| card.abs_diff(centre))
    };
    for _ in 0..ROUNDS {
        player.connector().invoke_retry();
        player.settle();
        for (times, card) in
            [(&mut flip, nearest(|value| value > 0)), (&mut wave, nearest(|value| value < 0))]
        {
            let card = card.unwrap_or(0) as i32;
            // Up to the result dialog. By then a wave has left the view, or is past its widest.
            times.follow(&mut player, 30, |player| _ = player.connector().invoke_is_bomb(card));
        }
    }
    for effect in 0..4 {
        player.connector().set_anim_pinned(true);
        player.connector().set_anim_type(effect);
        // A quick restart has no deal.
        player.wait(30_000);
        deal.follow(&mut player, 55, |player| player.connector().invoke_retry());
    }
    let win = frames_of_a_win(&mut player, &values);
    player.connector().invoke_retry();
    player.connector().invoke_is_bomb(centre as i32);
    player.settle();
    // A board that fits has to be zoomed before it can pan.
    zoom_to(&mut player, (pitch * 1.25).round());
    for frame in 0..20 * ROUNDS {
        let step = if frame / 10 % 2 == 0 { 7.0 } else { -7.0 };
        pan.follow(&mut player, 0, |player| player.scroll(step, step / 2.0));
    }
    ([first, flip, wave, deal, win, pan], pitch)
}

fn report(name: &str, times: &[Times; 6]) {
    let cells = times.iter().map(|times| format!("{:.1} / {:.1}", times.quantile(0.5), times.quantile(0.99)));
    println!("| {name} | {} |", cells.collect::<Vec<_>>().join(" | "));
}

fn resident_kb() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(f64::NAN)
}

/// Each game is dealt, opened, hinted, lost and shown its dialog.
fn memory() {
    let mut player = Player::new(game(EXPERT), 800, 480);
    let mut after = Vec::new();
    for _ in 0..1000 {
        player.click(8, 15);
        player.key("h");
        player.finish_work();
        let bomb = player.game(|game| game.map_bomb()?.iter().position(|&value| value < 0));
        player.connector().invoke_is_bomb(bomb.unwrap_or(0) as i32);
        player.settle();
        player.key("n");
        after.push(resident_kb());
    }
    println!(
        "resident after game 100: {} kB, after game 1000: {} kB, ratio {:.3}",
        after[99],
        after[999],
        after[999] / after[99]
    );
}

fn main() {
    let wanted =
        |part: &str| std::env::args().skip(1).filter(|word| !word.starts_with('-')).all(|word| word == part);
    if wanted("memory") {
        on_thread(memory);
    }
    println!("| Median / p99, ms | First frame | One flip | Wave | Deal | Win | Pan |");
    println!("{}|", "| --- ".repeat(7));
    for (width, height) in
        [(480, 272), (1024, 600), (3840, 2160)].into_iter().filter(|(width, _)| wanted(&width.to_string()))
    {
        let (expert, pitch) = on_thread(|| measure(EXPERT, width, height, None));
        report(&format!("Expert, {width}x{height}"), &expert);
        if width == 1024 {
            let (largest, _) = on_thread(|| measure(LARGEST, width, height, Some(pitch)));
            report(&format!("255x255, {width}x{height}"), &largest);
            let ratios = largest
                .iter()
                .zip(&expert)
                .map(|(large, small)| format!("{:.2}", large.quantile(0.5) / small.quantile(0.5)));
            println!("| Ratio of medians | {} |", ratios.collect::<Vec<_>>().join(" | "));
        }
    }
}
