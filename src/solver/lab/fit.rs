//! Fits a judge by gradient descent. Only the differences among one position's guesses count, so the luck of the
//! layout, which they share, drops out.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::collect::Decision;
use crate::Generator;
use crate::solver::Odds;
use crate::solver::guess::Strategy;
use crate::solver::guess::candidates::Breadth;
use crate::solver::guess::judge::{BIASES, Judge, UNITS, VERDICT};
use crate::solver::guess::sign::{Outlook, SIGNS, Sign};
use crate::solver::guess::survey::Survey;

const PASSES: usize = 6;
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.1;
/// Guesses differ by a few percent, so the verdict is scaled down to let weights near one describe them.
const VERDICT_SCALE: f32 = 0.05;
/// One position in so many is kept out of the fit, to check it by.
const HELD_OUT: usize = 10;

/// The guesses of one position, each with the game's value after it.
type Rivals = Vec<(Outlook, f32)>;

pub fn run(files: &[PathBuf]) -> anyhow::Result<()> {
    let texts = files.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    let decisions = texts.iter().flat_map(|text| text.lines()).map(serde_json::from_str);
    let decisions: Vec<Decision> = decisions.collect::<Result<_, _>>()?;
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let positions: Vec<Rivals> = thread::scope(|scope| {
        let share =
            |first| decisions.iter().skip(first).step_by(threads).filter_map(rivals_of).collect::<Vec<_>>();
        let shares = Vec::from_iter((0..threads).map(|first| scope.spawn(move || share(first))));
        shares.into_iter().flat_map(|share| share.join().unwrap_or_default()).collect()
    });
    for (name, signs) in [("first-look", Sign::ThenGuess as usize), ("second-look", SIGNS.len())] {
        let judge = fit(
            positions.iter().enumerate().filter(|(at, _)| at % HELD_OUT > 0).map(|(_, rivals)| rivals),
            signs,
        );
        let held_out =
            Vec::from_iter(positions.iter().step_by(HELD_OUT).map(|rivals| explained(&judge, rivals)));
        println!(
            "{name}: explains {:.6} of variance a position",
            held_out.iter().sum::<f64>() / held_out.len() as f64
        );
        let rows = Judge::row_names().zip(judge.0).filter(|(_, row)| *row != [0.0; UNITS]);
        let lines = rows
            .map(|(name, row)| format!("{name} {}\n", row.map(|weight| format!("{weight:.6}")).join(" ")));
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/solver/guess/weights");
        fs::write(folder.join(name).with_extension("txt"), lines.collect::<String>())?;
    }
    Ok(())
}

/// Signs are read afresh, so that new ones can be fitted to old games.
fn rivals_of(decision: &Decision) -> Option<Rivals> {
    let (position, strategy) = (decision.position()?, Strategy::best());
    let deducer = position.deducer().ok()?;
    let odds = Odds::of(&deducer, position.bombs).ok()?;
    let survey = Survey::of(deducer, &odds, position.bombs, Breadth::WIDE.layouts)?;
    let candidates = strategy.candidates(&survey, Breadth::WIDE);
    let rivals = decision.tried.iter().filter_map(|&(card, value)| {
        let candidate = candidates.iter().find(|candidate| candidate.reveal.site == survey.sites.of(card))?;
        Some((strategy.look_again(&survey, candidate), value))
    });
    Some(rivals.collect::<Rivals>()).filter(|rivals| rivals.len() > 1)
}

/// How much nearer the judge comes to the values than their mean does, in squared error.
fn explained(judge: &Judge, rivals: &Rivals) -> f64 {
    let total: f64 = rivals.iter().map(|&(_, value)| f64::from(value)).sum();
    let level = total / rivals.iter().map(|(outlook, _)| judge.worth(outlook).exp()).sum::<f64>();
    let gain = |(outlook, value): &(Outlook, f32)| {
        let error = |estimate: f64| (f64::from(*value) - estimate).powi(2);
        error(total / rivals.len() as f64) - error(level * judge.worth(outlook).exp())
    };
    rivals.iter().map(gain).sum()
}

/// With the first `signs` signs only.
fn fit<'a>(positions: impl Iterator<Item = &'a Rivals>, signs: usize) -> Judge {
    let mut positions: Vec<Rivals> = positions.cloned().collect();
    let standards = standardise(&mut positions, signs);
    let (mut judge, mut generator) = (Judge::BLANK, Generator::seed_from_u64(1));
    judge.0.as_flattened_mut().fill_with(|| generator.random_range(-0.1..0.1));
    let (mut mean, mut square) = (Judge::BLANK, Judge::BLANK);
    let (mut step, steps) = (0.0_f32, (PASSES * positions.len().div_ceil(BATCH)) as f32);
    for _ in 0..PASSES {
        positions.shuffle(&mut generator);
        for batch in positions.chunks(BATCH) {
            let mut slope = Judge::BLANK;
            batch.iter().for_each(|rivals| add_slope(&judge, rivals, &mut slope));
            // Adam, with a rate that rises quickly and then falls to nothing.
            step += 1.0;
            let rate = LEARNING_RATE * (1.0 - step / steps) * (step / 100.0).min(1.0);
            for (row, unit) in (0..=VERDICT).flat_map(|row| (0..UNITS).map(move |unit| (row, unit))) {
                let (mean, square, slope) =
                    (&mut mean.0[row][unit], &mut square.0[row][unit], slope.0[row][unit]);
                *mean += 0.1 * (slope - *mean);
                *square += step.recip().max(0.002) * (slope * slope - *square);
                let decay = if row == BIASES { 0.0 } else { WEIGHT_DECAY * judge.0[row][unit] };
                judge.0[row][unit] -= rate * (*mean / (square.sqrt() + 1e-8) + decay);
            }
        }
    }
    // The scales go into the weights, so that the judge reads signs as they come.
    for unit in 0..UNITS {
        for (sign, &(mean, scale)) in standards.iter().enumerate() {
            judge.0[sign][unit] *= scale;
            judge.0[BIASES][unit] -= judge.0[sign][unit] * mean;
        }
        judge.0[VERDICT][unit] *= VERDICT_SCALE;
    }
    judge
}

/// Gives each sign a mean of 0 and a variance of 1, and returns what was subtracted and the factor.
fn standardise(positions: &mut [Rivals], signs: usize) -> Vec<(f32, f32)> {
    let (mut sums, mut count) = (vec![(0.0, 0.0); SIGNS.len()], 0.0);
    for (outlook, _) in positions.iter().flatten() {
        count += 1.0;
        for (sums, &sign) in sums.iter_mut().zip(SIGNS) {
            *sums = (sums.0 + outlook.get(sign), sums.1 + outlook.get(sign).powi(2));
        }
    }
    let standard = |(sign, (sum, squares)): (usize, (f64, f64))| {
        let deviation = (squares / count - (sum / count).powi(2)).sqrt().max(1e-6);
        ((sum / count) as f32, if sign < signs { deviation.recip() as f32 } else { 0.0 })
    };
    let standards: Vec<(f32, f32)> = sums.into_iter().enumerate().map(standard).collect();
    for (outlook, _) in positions.iter_mut().flatten() {
        outlook
            .0
            .iter_mut()
            .zip(&standards)
            .for_each(|(value, (mean, scale))| *value = (*value - mean) * scale);
    }
    standards
}

/// The loss is that of a softmax: each guess should get the share of the values that its worth claims.
fn add_slope(judge: &Judge, rivals: &Rivals, slope: &mut Judge) {
    let units = Vec::from_iter(rivals.iter().map(|(outlook, _)| judge.units(outlook)));
    let claims = Vec::from_iter(units.iter().map(|units| (VERDICT_SCALE * judge.verdict(units)).exp()));
    let level = rivals.iter().map(|&(_, value)| value).sum::<f32>() / claims.iter().sum::<f32>();
    for (((outlook, value), units), claim) in rivals.iter().zip(&units).zip(claims) {
        let error = claim * level - value;
        let mut blame = [0.0; UNITS];
        for unit in 0..UNITS {
            blame[unit] = if units[unit] > 0.0 { error * judge.0[VERDICT][unit] } else { 0.0 };
            slope.0[VERDICT][unit] += error * units[unit];
        }
        for (row, input) in slope.0.iter_mut().zip(outlook.0.iter().chain([&1.0])) {
            row.iter_mut().zip(&blame).for_each(|(slope, blame)| *slope += blame * input);
        }
    }
}
