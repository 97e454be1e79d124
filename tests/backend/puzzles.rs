use std::collections::{BTreeMap, BTreeSet};

use flipmine::learning::Lesson;
use flipmine::learning::puzzles::{Puzzle, PuzzleProgress, PuzzleRequest, Task};
use mines::Generator;
use mines::solver::{Advice, HintRequest};
use rand::{RngExt, SeedableRng};
use support::neighbours;

/// Counts a position's layouts by plain backtracking. It shares no code with the solver, and ignores the flags.
struct Checker {
    /// The face-down cards that touch a number, each with those numbers.
    frontier: Vec<(usize, Vec<usize>)>,
    loose: Vec<usize>,
    /// For each number, the bombs that it still needs and its cards that are still undecided.
    needs: Vec<(i32, i32)>,
    placed: Vec<usize>,
    layouts: f64,
    with_bomb: Vec<f64>,
}

impl Checker {
    fn chances(puzzle: &Puzzle) -> Vec<f64> {
        let position = &puzzle.seen.position;
        let (rows, cols, numbers) = (position.grid.rows(), position.grid.cols(), &position.numbers);
        let around = |card, open| {
            Vec::from_iter(
                neighbours(rows, cols, card).into_iter().filter(|&next| numbers[next].is_some() == open),
            )
        };
        let face_down =
            (0..rows * cols).filter(|&card| numbers[card].is_none()).map(|card| (card, around(card, true)));
        let (loose, frontier): (Vec<_>, _) = face_down.partition(|(_, numbers)| numbers.is_empty());
        let needs = (0..rows * cols)
            .map(|card| (numbers[card].unwrap_or(0).into(), around(card, false).len() as i32))
            .collect();
        let loose = loose.into_iter().map(|(card, _)| card).collect();
        let mut checker = Self {
            frontier,
            loose,
            needs,
            placed: Vec::new(),
            layouts: 0.0,
            with_bomb: vec![0.0; rows * cols],
        };
        checker.place(0, position.bombs);
        checker.with_bomb.iter().map(|layouts| layouts / checker.layouts).collect()
    }

    fn place(&mut self, next: usize, bombs_left: usize) {
        let Some((card, numbers)) = self.frontier.get(next).cloned() else {
            let ways: f64 = (0..bombs_left)
                .map(|bomb| (self.loose.len() as f64 - bomb as f64).max(0.0) / (bomb + 1) as f64)
                .product();
            self.layouts += ways;
            self.placed.iter().for_each(|&card| self.with_bomb[card] += ways);
            self.loose
                .iter()
                .for_each(|&card| self.with_bomb[card] += ways * bombs_left as f64 / self.loose.len() as f64);
            return;
        };
        for bombs in 0..=bombs_left.min(1) {
            let shift = |needs: &mut [(i32, i32)], way: i32| {
                numbers
                    .iter()
                    .for_each(|&at| needs[at] = (needs[at].0 + way * bombs as i32, needs[at].1 + way))
            };
            shift(&mut self.needs, -1);
            if numbers.iter().all(|&at| (0..=self.needs[at].1).contains(&self.needs[at].0)) {
                self.placed.extend((bombs == 1).then_some(card));
                self.place(next + 1, bombs_left - bombs);
                self.placed.truncate(self.placed.len() - bombs);
            }
            shift(&mut self.needs, 1);
        }
    }
}

fn check(seeds: std::ops::Range<u64>) {
    let mut tasks = BTreeSet::new();
    for seed in seeds {
        let puzzle = Puzzle::make(PuzzleRequest {
            difficulty: 400.0 + (seed % 20) as f64 * 45.0 + f64::from(seed % 10 == 0) * 1000.0,
            lesson: None,
            seed,
        });
        let (chances, seen) = (Checker::chances(&puzzle), &puzzle.seen);
        let is = |card: usize, chance: f64| (chances[card] - chance).abs() < 1e-10;
        assert!(
            (0..chances.len()).all(|card| !seen.is_flagged[card] || is(card, 1.0)),
            "a flag is not sure: {seed}"
        );
        let choices = (0..chances.len())
            .filter(|&card| seen.position.numbers[card].is_none() && !seen.is_flagged[card]);
        let least = choices.clone().map(|card| chances[card]).fold(1.0, f64::min);
        let wanted = match puzzle.task {
            Task::Bomb => 1.0,
            Task::SafeCard | Task::UseTheTotal => 0.0,
            Task::BestGuess => least,
        };
        let (right, wrong): (Vec<usize>, Vec<usize>) = choices.partition(|&card| is(card, wanted));
        assert!(right == puzzle.answers && right.contains(&puzzle.solution.cards[0]), "seed {seed}");
        assert!(
            puzzle.task != Task::BestGuess
                || (least > 0.0 && wrong.iter().all(|&card| chances[card] > least + 0.0799))
        );

        let card = wrong[seed as usize % wrong.len()];
        let why = HintRequest::about(&seen.as_game().unwrap()).about_card(card).unwrap();
        let told = if why.advice == Advice::Bombs { 1.0 } else { why.risk };
        assert!(why.cards[0] == card && is(card, told), "seed {seed}");
        tasks.insert(puzzle.task);
    }
    assert_eq!(tasks.len(), 4);
}

#[test]
fn an_independent_checker_agrees_on_the_first_5000_puzzles() {
    check(0..5000);
}

#[test]
fn an_independent_checker_agrees_on_5000_more() {
    check(5000..10_000);
}

/// Answers with the chance that the difficulty gives someone of this skill. Returns whether the answer was right.
fn answer(progress: &mut PuzzleProgress, skill: f64, generator: &mut Generator) -> bool {
    let puzzle = Puzzle::make(progress.request(generator));
    let is_right = generator.random_bool(1.0 / (1.0 + 10_f64.powf((puzzle.difficulty - skill) / 400.0)));
    progress.rate(&puzzle, is_right);
    is_right
}

#[test]
fn a_player_of_fixed_skill_settles_within_30_puzzles_and_then_solves_three_in_four() {
    let generator = &mut Generator::seed_from_u64(1);
    let mut errors = Vec::new();
    for skill in [700.0, 1100.0, 1500.0, 2000.0] {
        let mut solved = 0;
        for _ in 0..10 {
            let mut progress = PuzzleProgress::default();
            (0..30).for_each(|_| _ = answer(&mut progress, skill, generator));
            errors.push((f64::from(progress.rating) - skill).abs());
            solved += (0..20).filter(|_| answer(&mut progress, skill, generator)).count();
        }
        println!("skill {skill}: solved {solved} of 200");
        assert!((130..=170).contains(&solved));
    }
    errors.sort_by(f64::total_cmp);
    println!("off by {} at the median, and {} at most", errors[20], errors[39]);
    assert!(errors[20] < 120.0 && errors[39] < 300.0);
}

#[test]
fn a_missed_pattern_comes_back_sooner_until_it_is_solved() {
    let generator = &mut Generator::seed_from_u64(2);
    let mut progress = PuzzleProgress::default();
    progress.rating = 1400;
    let mut lessons = |progress: &PuzzleProgress| {
        let mut counts = BTreeMap::<_, usize>::new();
        (0..60)
            .for_each(|_| *counts.entry(Puzzle::make(progress.request(generator)).lesson).or_default() += 1);
        counts.get(&Some(Lesson::OneTwoOne)).copied().unwrap_or(0)
    };
    progress.note_miss(Lesson::OneTwoOne);
    let while_due = lessons(&progress);
    (0..2).for_each(|_| progress.note_success(Lesson::OneTwoOne));
    let afterwards = lessons(&progress);
    assert!(while_due > 20 && afterwards < 10, "{while_due} and {afterwards}");
}

#[test]
fn a_streak_gets_harder() {
    let generator = &mut Generator::seed_from_u64(3);
    let difficulties = [0, 6, 12, 18, 24]
        .map(|solved| Puzzle::make(PuzzleProgress::request_in_a_streak(solved, generator)).difficulty);
    assert!(difficulties.is_sorted() && difficulties[4] > difficulties[0] + 1400.0, "{difficulties:?}");
}
