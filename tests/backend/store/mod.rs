//! The stored files: old ones, damaged ones, shared ones, and ones cut off in mid-write.

mod faults;
mod growing;
mod history;
mod kills;
mod kiosk;
mod replays;
mod settings;
mod slots;
mod tallies;
mod themes;

use flipmine::Deal;
use flipmine::store::{Language, Request, Settings};
use support::storage::{BEGINNER, ask, beginner_win, finished, open, played, statistics, version_1_folder};

fn changed(settings: &Settings, change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = settings.clone();
    change(&mut settings);
    settings
}

#[test]
fn format_version_1_opens_whole() {
    let folder = version_1_folder();
    let (store, settings, games, problems) = open(folder.path());
    assert_eq!(problems, []);
    assert_eq!(settings.changes_from(&Default::default()).len(), 10);
    assert_eq!(
        (
            settings.next_deal.deal,
            settings.preferences.language,
            i32::from(settings.preferences.long_press_ms)
        ),
        (Deal::Opening, Language::ENGLISH, 600)
    );
    let current = games.current.unwrap();
    assert_eq!((current.elapsed.as_millis(), current.clicks, current.assisted), (61_500, 7, true));
    assert_eq!((current.game.moves().len(), games.replaced[0].game.moves().len()), (6, 3));

    let reply = ask(&store, statistics());
    let tally = reply.statistics.unwrap().tally(BEGINNER, Deal::NoGuess);
    assert_eq!((tally.played, tally.won, tally.assisted, tally.streak, tally.best_streak), (4, 3, 1, 1, 2));
    assert_eq!(tally.best.iter().map(|best| best.milliseconds).collect::<Vec<_>>(), [15_020, 18_500, 21_340]);
    let recent: Vec<u64> = tally.recent.iter().map(|win| win.milliseconds).collect();
    assert_eq!((recent, reply.problems), (vec![21_340, 15_020, 3000, 18_500], vec![]));
}

#[test]
fn two_copies_lose_no_record_game_or_setting() {
    let folder = version_1_folder();
    let (first, settings, games, _) = open(folder.path());
    let (second, _, second_games, _) = open(folder.path());
    assert!(second_games.current.is_none(), "one game must not be played twice");
    let changes = [
        changed(&settings, |it| it.preferences.long_press_ms = 900.into()),
        changed(&settings, |it| it.next_deal.deal = Deal::Classic),
    ];
    std::thread::scope(|scope| {
        for (store, changed) in [first, second].into_iter().zip(changes) {
            let (games, settings) = (games.clone(), changed.changes_from(&settings));
            scope.spawn(move || {
                for game in 0..100 {
                    let request = Request {
                        games: Some(games.clone()),
                        settings: settings.clone(),
                        ..finished(beginner_win(game))
                    };
                    assert_eq!(ask(&store, request).problems, []);
                }
            });
        }
    });
    let (store, settings, games, _) = open(folder.path());
    assert_eq!(
        (
            played(&ask(&store, statistics())),
            i32::from(settings.preferences.long_press_ms),
            settings.next_deal.deal
        ),
        (204, 900, Deal::Classic)
    );
    assert!(games.current.is_some());
    // Once one copy's game is over, the other's is the next to be resumed.
    ask(
        &store,
        Request { games: Some(flipmine::store::SavedGames { current: None, ..games }), ..Request::default() },
    );
    drop(store);
    assert!(open(folder.path()).2.current.is_some());
}
#[test]
fn the_designers_folders_share_only_the_themes() {
    let players = flipmine::store::Folders::all_in("home".into());
    let designers = players.clone().for_designing();
    assert!(designers.settings != players.settings && designers.data != players.data);
    assert_eq!(designers.theme_folder_parents(), players.theme_folder_parents());
}
