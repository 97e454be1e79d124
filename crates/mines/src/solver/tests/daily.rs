use chrono::NaiveDate;

use super::reference::grade;
use crate::Level;
use crate::solver::daily_game;

#[test]
fn a_week_of_daily_boards_goes_from_easy_to_hard() {
    let monday = NaiveDate::from_ymd_opt(2027, 1, 4).unwrap();
    for (weekday, date) in monday.iter_days().take(7).enumerate() {
        let game = daily_game(date, Level::Intermediate);
        let needs = grade(16, game.layout().unwrap().values(), game.required_card().unwrap(), true).unwrap();
        let is_right = match weekday {
            0 | 1 => needs.pairs + needs.groups == 0,
            2..=4 => needs.groups == 0,
            _ => needs.groups >= 2,
        };
        assert!(is_right, "{date}: {needs:?}");
    }
}
