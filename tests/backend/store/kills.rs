use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use flipmine::store::{Request, Settings, ThemeName};
use rand::{RngExt, SeedableRng};
use support::storage::{ask, beginner_win, finished, open, played, statistics, version_1_folder};

use super::changed;

const VICTIM_FOLDER: &str = "FLIPMINE_VICTIM_FOLDER";

/// Writes all three files without a break, and prints the count of games whenever a save is confirmed.
fn save_until_killed(folder: &std::path::Path) {
    let (store, _, mut games, _) = open(folder);
    let mut count = played(&ask(&store, statistics()));
    loop {
        count += 1;
        Arc::make_mut(games.current.as_mut().unwrap()).clicks = count as u32;
        let settings = changed(&Settings::default(), |it| it.choices.theme = ThemeName(count.to_string()))
            .changes_from(&Settings::default());
        let reply =
            ask(&store, Request { games: Some(games.clone()), settings, ..finished(beginner_win(9)) });
        assert_eq!(reply.problems, []);
        println!("\nsaved {count}");
    }
}

#[test]
fn two_hundred_kills_during_saves_lose_nothing() {
    if let Some(folder) = std::env::var_os(VICTIM_FOLDER) {
        return save_until_killed(folder.as_ref());
    }
    let folder = version_1_folder();
    let mut generator = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["two_hundred_kills", "--nocapture"]).env(VICTIM_FOLDER, folder.path());
        let mut victim = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        let mut confirmations =
            lines.filter_map(|line| line.unwrap().strip_prefix("saved ")?.parse::<usize>().ok());
        let first = confirmations.next().unwrap();
        std::thread::sleep(Duration::from_micros(generator.random_range(0..8000)));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let confirmed = confirmations.last().unwrap_or(first);

        let (store, settings, games, problems) = open(folder.path());
        let reply = ask(&store, statistics());
        assert_eq!((&problems, &reply.problems, games.replaced.len()), (&vec![], &vec![], 1));
        for stored in [
            played(&reply),
            games.current.unwrap().clicks as usize,
            settings.choices.theme.0.parse().unwrap(),
        ] {
            assert!((confirmed..=confirmed + 1).contains(&stored), "{stored} stored, {confirmed} confirmed");
        }
    }
}
