use flipmine::learning::guide::{self, Step};
use flipmine::learning::{Attempt, Cell, Drill, Example, Lesson, Progress};
use mines::solver::{Advice, Pattern, Reason};
use mines::{Move, Status};
use support::{neighbours, on_board};

fn drill(rows: &[&str]) -> Drill {
    serde_json::from_value(serde_json::json!({ "rows": rows })).unwrap()
}

/// What every layout that fits the shown numbers, and the total if it is given, has in common.
fn by_trying_every_layout(drill: &Drill) -> Vec<Cell> {
    let (rows, cols, cells) = (drill.grid.rows(), drill.grid.cols(), &drill.cells);
    let mask = |cards: Vec<usize>| cards.iter().map(|card| 1u32 << card).sum::<u32>();
    let numbers: Vec<(u32, u32)> = (0..cells.len())
        .filter_map(|card| match cells[card] {
            Cell::Number(number) => Some((mask(neighbours(rows, cols, card)), number.into())),
            _ => None,
        })
        .collect();
    let flags = mask(drill.cards_of(Cell::Flag).collect());
    let reach =
        numbers.iter().fold(if drill.bombs_left.is_some() { u32::MAX } else { 0 }, |all, one| all | one.0);
    let free = mask((0..cells.len()).filter(|&card| cells[card].is_face_down()).collect()) & !flags & reach;
    let layouts: Vec<u32> = std::iter::successors(Some(free), |&set| (set != 0).then(|| (set - 1) & free))
        .filter(|set| drill.bombs_left.is_none_or(|left| set.count_ones() as usize == left))
        .filter(|set| numbers.iter().all(|&(around, number)| ((set | flags) & around).count_ones() == number))
        .collect();
    let cell = |card: usize| match layouts.iter().filter(|&&set| set >> card & 1 == 1).count() {
        _ if free >> card & 1 == 0 && !cells[card].is_provable() => cells[card],
        0 if free >> card & 1 == 1 => Cell::Safe,
        count if count == layouts.len() => Cell::Bomb,
        _ => Cell::Either,
    };
    assert!(!layouts.is_empty());
    (0..cells.len()).map(cell).collect()
}

#[test]
fn each_lesson_has_drills_that_ask_for_just_what_can_be_proved_and_need_that_lesson() {
    let first_steps = [
        (Reason::OneNumber, None),
        (Reason::TwoNumbers, Some(Pattern::OneOne)),
        (Reason::TwoNumbers, Some(Pattern::OneTwo)),
        (Reason::TwoNumbers, Some(Pattern::OneTwoOne)),
        (Reason::TwoNumbers, Some(Pattern::OneTwoTwoOne)),
        (Reason::TwoNumbers, None),
        (Reason::Group, None),
        (Reason::BombTotal, None),
    ];
    for (lesson, (reason, pattern)) in Lesson::ALL.into_iter().zip(first_steps) {
        for seed in 0..3 {
            let drill = lesson.find_drill(seed).unwrap();
            assert_eq!(drill.cells, by_trying_every_layout(&drill), "{lesson:?}");
            assert_eq!(
                serde_json::from_str::<Drill>(&serde_json::to_string(&drill).unwrap()).unwrap(),
                drill
            );
            let mut attempt = Attempt::new(drill);
            attempt.ask_for_help();
            let hint = attempt.explanation.unwrap();
            assert_eq!(hint.reason, reason, "{:?}", attempt.drill);
            assert!(pattern.is_none() || hint.pattern.map(|found| found.0) == pattern, "{:?}", attempt.drill);
        }
    }
}

#[test]
fn a_wrong_mark_is_explained_and_does_not_count() {
    let mut attempt = Attempt::new(drill(&["-121-", "sbsbs", "?????"]));
    attempt.mark(6, false);
    let why = attempt.explanation.clone().unwrap();
    assert_eq!((why.advice, why.cards[0], why.reason), (Advice::Bombs, 6, Reason::TwoNumbers));
    attempt.mark(10, true);
    assert_eq!(attempt.explanation.as_ref().unwrap().advice, Advice::Undecided);
    assert_eq!(attempt.left().count(), 5);
    for card in [0, 5, 6, 6, 7, 8, 99, 9] {
        attempt.mark(card, card % 2 == 0);
    }
    assert!(attempt.is_done() && attempt.explanation.is_none() && !attempt.is_clean);
}

#[test]
fn a_needless_guess_comes_back_until_it_is_solved_cleanly() {
    let mut game = on_board(".../*.*/.../*..");
    [0, 1, 2, 7].into_iter().for_each(|card| _ = game.is_bomb(card));
    let found = Drill::from_needless_guesses(
        game.game(),
        &review::Judge::all(game.game().restarted(), game.game().moves().iter().copied()),
    );
    let last = found.last().unwrap();
    assert_eq!(*last, drill(&["121", "bsb", "???", "???"]));

    let mut progress = Progress::default();
    [last, last].iter().for_each(|&drill| progress.add_own_drill(drill.clone()));
    progress.finish(Lesson::OwnGuesses, last, false);
    assert_eq!(progress.own_drills().len(), 1);
    progress.finish(Lesson::OwnGuesses, last, true);
    assert!(progress.own_drills().is_empty());
}

#[test]
fn the_guided_game_shows_each_move_in_turn_and_leaves_something_to_clear() {
    let (mut game, mut steps) = (guide::game().unwrap(), Vec::new());
    while steps.last() != Some(&Step::Finish) {
        let guidance = guide::guidance(&game, steps.contains(&Step::Read));
        let play = guidance.hint.map(|hint| match guidance.step {
            Step::Flag => Move::Mark(hint.cards[0]),
            Step::Chord => Move::Chord(hint.numbers[0]),
            _ => Move::Turn(hint.cards[0]),
        });
        if let Some(play) = play.filter(|_| guidance.step != Step::Read) {
            game.apply(play, false).unwrap();
        }
        steps.push(guidance.step);
    }
    assert_eq!(
        steps,
        [Step::Begin, Step::Read, Step::Flag, Step::Turn, Step::Flag, Step::Chord, Step::Finish]
    );
    assert_eq!(game.status(), Status::Playing);
}

#[test]
fn a_drill_that_was_edited_into_nonsense_can_still_be_worked_through() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let mut generator = mines::Generator::seed_from_u64(1);
    for _ in 0..1000 {
        let (rows, cols) = (generator.random_range(1..6), generator.random_range(1..7));
        let mut letter = || char::from(*b"0112238--FFssbb??".choose(&mut generator).unwrap());
        let rows: Vec<String> = (0..rows).map(|_| (0..cols).map(|_| letter()).collect()).collect();
        let mut attempt = Attempt::new(drill(&rows.iter().map(String::as_str).collect::<Vec<_>>()));
        for card in 0..30 {
            for as_bomb in [true, false] {
                attempt.ask_for_help();
                attempt.mark(card, as_bomb);
            }
        }
        assert!(attempt.is_done(), "{rows:?}");
    }
}

#[test]
fn each_worked_example_solves_itself_with_its_own_lessons_reasoning() {
    for lesson in Lesson::ALL.into_iter().filter(|&lesson| lesson != Lesson::OwnGuesses) {
        let (mut example, mut reasons, mut frames) = (Example::of(lesson).unwrap(), Vec::new(), 0);
        while !example.attempt.is_done() {
            example.go_on();
            reasons.extend(example.attempt.explanation.as_ref().map(|hint| hint.reason));
            frames += 1;
            assert!(!example.attempt.was_wrong && frames <= 14, "{lesson:?}");
        }
        let expected = match lesson {
            Lesson::OneNumber => Reason::OneNumber,
            Lesson::Group => Reason::Group,
            Lesson::BombTotal => Reason::BombTotal,
            _ => Reason::TwoNumbers,
        };
        assert!(
            frames >= 3 && reasons.iter().all(|&reason| reason <= expected) && reasons[0] == expected,
            "{lesson:?}: {reasons:?}"
        );
    }
}
