//! The games file grows by what changes.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use flipmine::store::{Problem, Request, SavedGames, Store};
use formats::text_board;
use mines::{Game, Move, Snapshot};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use support::storage::{ask, open};

const FILE: &str = "games-1.jsonl";
const VERSION_2: &str = include_str!("../../fixtures/v2/games-1.jsonl");

/// Every other row is bombs, so a click opens one card.
fn begun(side: usize) -> Arc<Snapshot> {
    let rows = [".".repeat(side), "*".repeat(side)].join("\n") + "\n";
    let game = Game::loaded(text_board::read(&rows.repeat(side / 2)).unwrap());
    let unplayed = Snapshot {
        game,
        elapsed: Duration::ZERO,
        clicks: 0,
        move_times: vec![],
        wasted: vec![],
        assisted: false,
        try_id: 0,
    };
    played(&unplayed, Move::Turn(0))
}

fn played(before: &Snapshot, play: Move) -> Arc<Snapshot> {
    let mut now = before.clone();
    now.game.apply(play, false).unwrap();
    (now.elapsed, now.clicks) = (now.elapsed + Duration::from_millis(700), now.clicks + 1);
    now.move_times.push(now.elapsed.as_millis() as u32);
    Arc::new(now)
}

fn save(store: &Store, games: &SavedGames) {
    assert_eq!(ask(store, Request { games: Some(games.clone()), ..Request::default() }).problems, []);
}

fn opened(text: &str) -> (SavedGames, Vec<Problem>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), text).unwrap();
    let (_, _, games, problems) = open(folder.path());
    (games, problems)
}

fn assert_holds(folder: &Path, games: &SavedGames) {
    let (read, problems) = opened(&fs::read_to_string(folder.join(FILE)).unwrap_or_default());
    assert_eq!((format!("{read:?}"), problems), (format!("{games:?}"), vec![]));
}

#[test]
fn format_version_2_opens_whole() {
    let (games, problems) = opened(VERSION_2);
    let current = games.current.unwrap();
    assert_eq!((current.elapsed.as_millis(), current.clicks, current.assisted), (19_200, 5, true));
    assert_eq!(current.game.moves().iter().map(|play| play.index()).collect::<Vec<_>>(), [0, 3, 10, 5]);
    assert_eq!(current.move_times, [0, 0, 1000, 4000]);
    assert_eq!(
        (games.replaced.len(), &games.replaced[0].move_times, problems),
        (1, &vec![0, 900, 1800], vec![])
    );
}

#[test]
fn games_of_version_1_lose_nothing_when_they_are_saved_again() {
    for saved in
        [include_str!("../../fixtures/v1/games-1.jsonl"), include_str!("../../fixtures/v1/games-timed.jsonl")]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), saved).unwrap();
        let (store, _, games, _) = open(folder.path());
        save(&store, &games);
        assert!(fs::read_to_string(folder.path().join(FILE)).unwrap().starts_with("{\"version\":3}"));
        assert_holds(folder.path(), &games);
    }
}

#[test]
fn a_move_adds_the_same_few_bytes_whatever_the_board_and_the_games_set_aside() {
    let added = |mut games: SavedGames| {
        let folder = tempfile::tempdir().unwrap();
        let (store, ..) = open(folder.path());
        save(&store, &games);
        let before = fs::read(folder.path().join(FILE)).unwrap();
        games.current = games.current.map(|game| played(&game, Move::Mark(1)));
        save(&store, &games);
        fs::read(folder.path().join(FILE)).unwrap().strip_prefix(&before[..]).unwrap().len()
    };
    let small = added(SavedGames { current: Some(begun(4)), replaced: vec![] });
    let large = added(SavedGames { current: Some(begun(200)), replaced: vec![begun(198), begun(200)] });
    assert!(small == large && small < 200, "{small} and {large} bytes");
}

#[test]
fn the_file_reads_back_the_same_after_every_kind_of_change() {
    let folder = tempfile::tempdir().unwrap();
    let (store, ..) = open(folder.path());
    let (mut games, mut random) = (SavedGames::default(), Xoshiro256PlusPlus::seed_from_u64(1));
    for _ in 0..400 {
        games.current = match (random.random_range(0..10), games.current.take()) {
            (0, _) => None,
            (1, current) | (_, current @ None) => {
                games.replaced.extend(current);
                games.replaced.drain(..games.replaced.len().saturating_sub(5));
                Some(begun(2 * random.random_range(2..4)))
            }
            (2, current) => {
                let brought_back = games.replaced.pop();
                games.replaced.splice(0..0, current);
                brought_back
            }
            (3, Some(current)) if current.move_times.len() > 1 => {
                let mut undone =
                    Snapshot { game: current.game.before_last_move().unwrap(), ..(*current).clone() };
                undone.move_times.pop();
                undone.wasted.retain(|click| click.moves <= undone.move_times.len());
                Some(undone.into())
            }
            (4 | 5, Some(mut current)) => {
                let (moves, milliseconds) = (current.move_times.len(), current.elapsed.as_millis() as u32);
                let click = mines::WastedClick { play: Move::Chord(0), moves, milliseconds };
                Arc::make_mut(&mut current).wasted.push(click);
                Some(current)
            }
            (_, Some(current)) => Some(played(&current, Move::Mark(random.random_range(1..16)))),
        };
        save(&store, &games);
        assert_holds(folder.path(), &games);
    }
}

#[test]
fn a_long_game_does_not_grow_the_file_without_end() {
    let folder = tempfile::tempdir().unwrap();
    let (store, ..) = open(folder.path());
    let mut games = SavedGames { current: Some(begun(4)), replaced: vec![] };
    for _ in 0..1200 {
        Arc::make_mut(games.current.as_mut().unwrap()).elapsed += Duration::from_secs(15);
        save(&store, &games);
        assert!(fs::metadata(folder.path().join(FILE)).unwrap().len() < 67_000);
    }
    assert_holds(folder.path(), &games);
}

#[test]
fn a_line_cut_short_costs_only_itself() {
    let (games, problems) = opened(&VERSION_2[..VERSION_2.len() - 9]);
    assert_eq!(games.current.unwrap().elapsed.as_millis(), 4200);
    assert!(matches!(problems[..], [Problem::Damaged { line: 8, .. }]));
}

#[test]
fn any_one_damaged_line_costs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (store, ..) = open(folder.path());
    let mut games = SavedGames { current: Some(begun(6)), replaced: vec![begun(4)] };
    for card in 1..5 {
        save(&store, &games);
        games.current = games.current.map(|game| played(&game, Move::Turn(card)));
        Arc::make_mut(games.current.as_mut().unwrap()).assisted = card > 1;
    }
    games.replaced.clear();
    save(&store, &games);
    let text = fs::read_to_string(folder.path().join(FILE)).unwrap();
    for damaged in 0..text.lines().count() {
        let lines = text.lines().enumerate().map(|(at, line)| if at == damaged { &line[..9] } else { line });
        let (read, problems) = opened(&lines.collect::<Vec<_>>().join("\n"));
        assert_eq!(format!("{read:?}"), format!("{games:?}"), "line {damaged}");
        assert!(matches!(problems[..], [Problem::Damaged { line, .. }] if line == damaged + 1));
    }
}

#[test]
fn the_moves_and_the_help_after_a_gap_are_kept() {
    let (games, problems) = opened(
        r#"{"version":2}
{"id":1,"current":true,"deal":"classic","board":["1*11*11*11*1"],"start":null,"moves":"t0","milliseconds":0,"clicks":1,"assisted":false}
{"id":1,"kept":1,"moves":"f1 t2","times":[100,200],"mill
{"id":1,"kept":3,"moves":"c2 t5 t6","times":[300,400,500],"milliseconds":600,"clicks":6,"assisted":true}
{"id":1,"kept":5,"moves":"f4","times":[700],"milliseconds":800,"clicks":7,"assisted":true}"#,
    );
    let current = games.current.unwrap();
    let face_up: Vec<usize> = (0..12).filter(|&card| current.game.cards()[card].value.is_some()).collect();
    assert_eq!((face_up, current.game.bombs_left()), (vec![0, 2, 3, 5], 3));
    assert_eq!((current.elapsed.as_millis(), current.assisted, problems.len()), (800, true, 1));
}

#[test]
fn format_version_3_opens_whole() {
    let (games, problems) = opened(include_str!("../../fixtures/v3/games-1.jsonl"));
    let (current, waiting) = (games.current.unwrap(), &games.replaced[..]);
    assert_eq!((current.try_id, &current.move_times, current.assisted), (77, &vec![0, 900, 1800], true));
    assert_eq!((waiting.len(), waiting[0].game.flood(), problems), (1, mines::Flood::StopsAtFlags, vec![]));
    assert_eq!((waiting[0].game.is_imported(), current.game.is_imported()), (true, false));
    let wasted = current.wasted.iter().map(|click| (click.play, click.moves, click.milliseconds));
    assert_eq!(Vec::from_iter(wasted), [(Move::Chord(1), 1, 500), (Move::Turn(0), 2, 1200)]);
}

#[test]
fn a_damaged_wasted_click_costs_only_itself_and_a_damaged_move_costs_none() {
    let whole = include_str!("../../fixtures/v3/games-1.jsonl");
    for (sound, damaged, moves, wasted) in [
        (r#""c1",1,500"#, r#""?1",1,500"#, 3, vec![1200]),
        (r#""c1",1,500"#, r#""c9",1,500"#, 3, vec![1200]),
        (r#""t0",2,1200"#, r#""t0",2,9200"#, 3, vec![500]),
        (r#""moves":"c1""#, r#""moves":"c9""#, 2, vec![500, 1200]),
    ] {
        let game = opened(&whole.replace(sound, damaged)).0.current.unwrap();
        let times = Vec::from_iter(game.wasted.iter().map(|click| click.milliseconds));
        assert_eq!((game.move_times.len(), times), (moves, wasted), "{damaged}");
    }
}
