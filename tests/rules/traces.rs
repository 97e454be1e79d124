use std::collections::BTreeSet;

use flipmine::{Event, Layout, OperateConnector};
use serde_json::from_value;
use support::fixture;

#[test]
fn recorded_qt_games_give_the_same_values_events_and_endings() {
    for game in fixture("connector-traces.jsonl") {
        let size = |key: &str| game[key].as_u64().unwrap() as usize;
        let bombs: Vec<usize> = from_value(game["bombs"].clone()).unwrap();
        let mut connector = OperateConnector::new(0);
        connector.load(Layout::new(size("rows"), size("cols"), bombs).unwrap());
        connector.take_events();
        let mut face_up = BTreeSet::new();
        for click in game["clicks"].as_array().unwrap() {
            let returned = connector.is_bomb(click["index"].as_u64().unwrap() as usize).unwrap();
            assert_eq!(click["returns"], returned);

            let mut expected: Vec<(usize, i8, u32)> = from_value(click["events"].clone()).unwrap();
            // The original sends events again for cards that are already face up.
            expected.retain(|event| face_up.insert(event.0));
            expected.sort();
            let events = connector.take_events();
            let mut turned = Vec::new();
            for event in &events {
                if let Event::BlankClearing { index, board, duration } = *event {
                    turned.push((index, board, duration));
                }
            }
            turned.sort();
            assert_eq!(turned, expected);

            let ending = match events.last() {
                Some(Event::GameWin) => "win",
                Some(Event::GameFailure) => "failure",
                _ => "",
            };
            assert_eq!(click["end"], ending);
        }
    }
}
